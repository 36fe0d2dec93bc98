//! Finds what a command names, so that a mistyped one is reported before any game is scored.

use std::{
    env,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use input::{BadInput, quoted};

const SCRIPT_ENDINGS: [&str; 10] = ["py", "jar", "java", "js", "mjs", "rb", "pl", "sh", "lua", "jl"];
const SHELL_OPERATORS: [&str; 7] = ["&&", "||", "|", ";", ">", "<", "2>&1"];

/// What a command needs from the file system.
#[derive(Debug)]
pub(crate) struct Found {
    /// The program to start, and the interpreter that its first line names.
    pub(crate) executables: Vec<PathBuf>,
    /// The words that name a file or folder, by index, each with its absolute path.
    pub(crate) files: Vec<(usize, PathBuf)>,
}

fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    let may_run = |facts: &std::fs::Metadata| {
        std::os::unix::fs::PermissionsExt::mode(&facts.permissions()) & 0o111 != 0
    };
    #[cfg(not(unix))]
    let may_run = |_: &std::fs::Metadata| true;
    path.metadata().is_ok_and(|facts| facts.is_file() && may_run(&facts))
}

/// The absolute folders of `PATH`. Relative ones could find a program of the same name elsewhere.
pub(crate) fn search_path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).filter(|folder| folder.is_absolute()).collect()
}

pub(crate) fn on_path(name: &str) -> Option<PathBuf> {
    let names = [name.to_owned(), format!("{name}{}", env::consts::EXE_SUFFIX)];
    search_path()
        .iter()
        .flat_map(|folder| names.iter().map(|name| folder.join(name)))
        .find(|path| is_executable(path))
}

/// `folder/word` with the links and `..` of its folders resolved. A link in the last place stays,
/// since a virtual environment's Python is known by where that link lies.
fn locate(folder: &Path, word: &str) -> Option<PathBuf> {
    let path = folder.join(word);
    match (path.is_dir(), path.parent(), path.file_name()) {
        (false, Some(parent), Some(name)) => {
            Some(parent.canonicalize().ok()?.join(name)).filter(|path| path.exists())
        }
        _ => path.canonicalize().ok(),
    }
}

fn find_program(folder: &Path, word: &str) -> input::Result<PathBuf> {
    let here = locate(folder, word);
    let found =
        if word.contains('/') { here.clone().filter(|path| is_executable(path)) } else { on_path(word) };
    found.ok_or_else(|| match here {
        Some(path) if is_executable(&path) => BadInput::new(
            format!("{} is not on the PATH", quoted(word)),
            format!("write ./{word} for the one in the folder"),
        ),
        Some(_) => BadInput::new(
            format!("{} is not executable", quoted(word)),
            "put its interpreter before it, as in python3 bot.py",
        ),
        None => BadInput::new(
            format!("there is no program {}", quoted(word)),
            "install it, or check its spelling",
        ),
    })
}

/// The interpreter that a script's `#!` line names.
fn find_interpreter(folder: &Path, script: &Path) -> input::Result<Option<PathBuf>> {
    let mut start = Vec::new();
    let _ = File::open(script).and_then(|file| file.take(256).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    let Some(line) = start.strip_prefix("#!").and_then(|rest| rest.split('\n').next()) else {
        return Ok(None);
    };
    if line.ends_with('\r') {
        let cause = format!("the #! line of {} ends in a carriage return", script.display());
        return Err(BadInput::new(cause, "put its interpreter before it, as in python3 bot.py"));
    }
    let interpreter = line.split_whitespace().find(|word| !word.ends_with("/env") && !word.starts_with('-'));
    interpreter.map(|word| find_program(folder, word).map_err(|error| error.at(script.display()))).transpose()
}

/// Checks the command, which runs in the absolute `folder`.
pub(crate) fn check(words: &[String], folder: &Path) -> input::Result<Found> {
    if let Some(operator) = words.iter().find(|word| SHELL_OPERATORS.contains(&word.as_str())) {
        return Err(BadInput::new(
            format!("{} needs a shell, and none is used", quoted(operator)),
            "put the commands in a script, as in sh run.sh",
        ));
    }
    let program = find_program(folder, &words[0])?;
    let interpreter = find_interpreter(folder, &program)?;
    let mut files = Vec::from_iter(words[0].contains('/').then(|| (0, program.clone())));
    for (index, word) in words.iter().enumerate().skip(1).filter(|(_, word)| !word.is_empty()) {
        let is_script = !word.starts_with('-')
            && word.rsplit_once('.').is_some_and(|(_, ending)| SCRIPT_ENDINGS.contains(&ending));
        // Only the first script is surely input; a later file may be one that the program writes.
        let is_needed = is_script && files.iter().all(|&(index, _)| index == 0) && words[index - 1] != "-c";
        let is_class = index == 1
            && program.ends_with("java")
            && !word.starts_with('-')
            && !is_script
            && env::var_os("CLASSPATH").is_none();
        let name = if is_class { format!("{}.class", word.replace('.', "/")) } else { word.clone() };
        match locate(folder, &name) {
            Some(_) if is_class => {}
            Some(path) => files.push((index, path)),
            None if is_needed || is_class => {
                return Err(BadInput::new(
                    format!("there is no file {} in {}", quoted(&name), folder.display()),
                    "check its name, and compile it if it needs that",
                ));
            }
            None => {}
        }
    }
    Ok(Found { executables: [program].into_iter().chain(interpreter).collect(), files })
}
