//! The manual is true: its commands run, in the order of each page, and its links lead somewhere.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{run::Folder, terminal::Terminal};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([Path::new(ROOT).join("README.md")]);
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// The lines of the shell blocks. Those that build and install are run by `scripts/test-install`.
fn commands(page: &str) -> Vec<&str> {
    let blocks = page.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let lines = blocks.flat_map(str::lines).map(|line| line.split(" # ").next().unwrap().trim());
    lines.filter(|line| line.starts_with("plyhall ") || line.starts_with("cd ")).collect()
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

#[test]
fn every_command_on_show_runs() {
    let mut count = 0;
    for (path, page) in pages() {
        let (folder, mut place) = (Folder::new(), "cd .");
        folder.shell(&format!("cp -R '{ROOT}/examples' .")).succeeded();
        for line in commands(&page) {
            count += 1;
            match line.strip_prefix("plyhall ") {
                None => place = line,
                Some(arguments) if let Some(text) = greeting(arguments) => {
                    _ = Terminal::open(arguments, false).expect(text).signal("TERM")
                }
                Some(arguments) if arguments.starts_with("serve") => {
                    let served = folder.shell(&format!("{line} --port 0 >url & until [ -s url ] || ! kill -0 $!; do sleep 0.1; done; kill $!; cat url"));
                    assert!(served.out.starts_with("http://localhost:"), "{line}: {}", served.err);
                }
                // `scripts/test-slurm` runs the rest of the way.
                Some(arguments) if arguments.contains("--slurm") => {
                    let refused = folder.shell(&format!("mkdir bin; ln -s \"$(command -v plyhall)\" \"$(python3 -c 'import sys; print(sys.executable)')\" bin; PATH=$PWD/bin {line}"));
                    assert!(
                        refused.err.contains("sbatch") && !refused.err.contains("example:"),
                        "{line}: {}",
                        refused.err
                    );
                }
                Some(_) => {
                    let ran = folder.shell(&format!("{place} && {line}"));
                    assert_eq!(ran.code, Some(0), "{}: {line}: {}", path.display(), ran.err);
                }
            }
        }
    }
    assert!(count > 40, "only {count} commands were found");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-")
            .replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for (path, page) in pages() {
        for link in page
            .split("](")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap())
            .filter(|link| !link.starts_with("https:"))
        {
            let (file, part) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_part = || {
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == part)
            };
            assert!(target.exists() && (part.is_empty() || has_part()), "{}: {link}", path.display());
        }
    }
}
