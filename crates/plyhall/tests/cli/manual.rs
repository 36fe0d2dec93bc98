//! The manual is true: its commands run, in the order of each page, and its links lead somewhere.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{run::Folder, terminal::Terminal};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

struct Page {
    path: PathBuf,
    text: String,
}

fn pages() -> Vec<Page> {
    let mut paths = ["README.md", "CONTRIBUTING.md"].map(|name| Path::new(ROOT).join(name)).to_vec();
    for entry in fs::read_dir(format!("{ROOT}/docs")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|ending| ending == "md") {
            paths.push(path);
        }
    }
    paths.into_iter().map(|path| Page { text: fs::read_to_string(&path).unwrap(), path }).collect()
}

/// Each piece of `text` that stands between `open` and `close`.
fn between<'a>(text: &'a str, open: &str, close: &str) -> Vec<&'a str> {
    text.split(open).skip(1).map(|rest| rest.split(close).next().unwrap()).collect()
}

/// The lines of the shell blocks. Those that build and install are run by `scripts/test-install`.
fn commands(page: &Page) -> Vec<&str> {
    let lines = between(&page.text, "```sh\n", "```").into_iter().flat_map(str::lines);
    let without_comments = lines.map(|line| line.split(" # ").next().unwrap().trim());
    without_comments.filter(|line| line.starts_with("plyhall ") || line.starts_with("cd ")).collect()
}

/// What a command that waits for a person shows first.
fn greeting(arguments: &str) -> Option<&'static str> {
    match arguments.split(' ').collect::<Vec<_>>()[..] {
        ["play", "--load", ..] => None,
        ["play", ..] => Some("to move"),
        ["tetris", "human", ..] | ["tetris", _, "animated", ..] => Some("Score"),
        _ => None,
    }
}

fn check_server_starts(folder: &Folder, line: &str) {
    let wait_for_address = "until [ -s url ] || ! kill -0 $!; do sleep 0.1; done";
    let served = folder.shell(&format!("{line} --port 0 >url & {wait_for_address}; kill $!; cat url"));
    assert!(served.out.starts_with("http://localhost:"), "{line}: {}", served.err);
}

/// With no Slurm on the `PATH`, a sound command gets as far as `sbatch`. `scripts/test-slurm` runs the rest.
fn check_slurm_is_reached(folder: &Folder, line: &str) {
    let python = "$(python3 -c 'import sys; print(sys.executable)')";
    let make_bin = format!("mkdir bin; ln -s \"$(command -v plyhall)\" \"{python}\" bin");
    let refused = folder.shell(&format!("{make_bin}; PATH=$PWD/bin {line}"));
    assert!(refused.err.contains("sbatch"), "{line}: {}", refused.err);
    assert!(!refused.err.contains("example:"), "{line}: {}", refused.err);
}

fn run_commands(page: &Page) {
    let folder = Folder::new();
    folder.shell(&format!("cp -R '{ROOT}/examples' .")).succeeded();
    let mut change_folder = "cd .";
    for line in commands(page) {
        let Some(arguments) = line.strip_prefix("plyhall ") else {
            change_folder = line;
            continue;
        };
        if let Some(text) = greeting(arguments) {
            let arguments = arguments.replace("rules:examples", &format!("rules:'{ROOT}'/examples"));
            Terminal::open(&arguments, false).expect(text).signal("TERM");
        } else if arguments.starts_with("serve") {
            check_server_starts(&folder, line);
        } else if arguments.contains("--slurm") {
            check_slurm_is_reached(&folder, line);
        } else {
            let ran = folder.shell(&format!("{change_folder} && {line}"));
            assert_eq!(ran.code, Some(0), "{}: {line}: {}", page.path.display(), ran.err);
        }
    }
}

#[test]
fn every_command_on_show_runs() {
    let mut count = 0;
    for page in pages() {
        run_commands(&page);
        count += commands(&page).len();
    }
    assert!(count > 40, "only {count} commands were found");
}

/// The name by which a link reaches a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
}

fn has_heading(path: &Path, name: &str) -> bool {
    let text = fs::read_to_string(path).unwrap();
    text.lines().any(|line| line.starts_with('#') && anchor(line) == name)
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for Page { path, text } in pages() {
        for link in between(&text, "](", ")") {
            if link.starts_with("https:") {
                continue;
            }
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", path.display());
            assert!(heading.is_empty() || has_heading(&target, heading), "{}: {link}", path.display());
        }
    }
}
