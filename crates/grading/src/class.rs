//! The students: a folder of submissions, and perhaps a list of who should be in it.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::BufReader,
    path::{Path, PathBuf},
};

use input::{BadInput, Lines};
use referee::{Arena, Entrant};

const MOST_STUDENTS: usize = 10_000;

/// One student.
#[derive(Debug)]
pub struct Student {
    /// The name of their folder, or their line in the roster.
    pub name: String,
    pub(crate) folder: PathBuf,
    /// Their program, or why it cannot start.
    pub program: Result<Entrant, String>,
}

/// Everyone who gets a mark, in order of name.
#[derive(Debug)]
pub struct Class {
    /// The students.
    pub students: Vec<Student>,
    /// What lies among the submissions and is nobody's working program. No program may read it.
    pub strays: Vec<PathBuf>,
}

fn read_roster(path: &Path) -> input::Result<Vec<String>> {
    let refuse =
        |cause: String| BadInput::new(cause, "give a text file with a name on each line").at(path.display());
    let file = File::open(path)
        .ok()
        .filter(|_| path.is_file())
        .ok_or_else(|| refuse("the roster cannot be read".to_owned()))?;
    let mut names = Vec::new();
    for (line, number) in Lines::new(BufReader::new(file)).zip(1..) {
        match line.map_err(|error| error.at(path.display()))? {
            line if line.contains(['\u{fffd}', '\0']) => {
                return Err(refuse(format!("line {number} is not UTF-8")));
            }
            _ if number > 2 * MOST_STUDENTS => {
                return Err(refuse(format!("a class has at most {MOST_STUDENTS} students")));
            }
            line => names.extend(Some(input::tidy(&line).to_owned()).filter(|name| !name.is_empty())),
        }
    }
    Ok(names)
}

impl Class {
    /// Runs `player` in each folder inside `folder`. A name in `roster` without a folder gets a zero.
    pub fn gather(folder: &Path, player: &Entrant, roster: Option<&Path>) -> input::Result<Self> {
        let refuse = |cause: String| {
            BadInput::new(cause, "give a folder that holds a folder for each student").at(folder.display())
        };
        let (mut students, mut strays) = (BTreeMap::new(), Vec::new());
        for path in fs::read_dir(folder)
            .map_err(|error| refuse(error.to_string()))?
            .flatten()
            .map(|entry| entry.path())
        {
            let entrant = player.in_folder(&path).ok_or_else(|| {
                BadInput::new(
                    "a built-in player has no folder",
                    "give the students' command, as in \"call:python3 bot.py\"",
                )
            })?;
            let name = entrant.name.clone();
            if !path.is_dir() || tournament::is_litter(&name) {
                strays.push(path);
                continue;
            }
            // The reason goes to the student, who has no use for the instructor's paths.
            let place = path.canonicalize().unwrap_or_default().display().to_string();
            let program = Arena::admits(&entrant)
                .map(|()| entrant)
                .map_err(|error| error.cause().replace(&place, "the submission"));
            strays.extend(program.is_err().then(|| path.clone()));
            students.insert((name.to_lowercase(), name.clone()), Student { name, folder: path, program });
        }
        for name in roster.map(read_roster).transpose()?.unwrap_or_default() {
            let key = (name.to_lowercase(), String::new());
            if students.range(key.clone()..).next().is_none_or(|((known, _), _)| *known != key.0) {
                students.insert(
                    key,
                    Student {
                        name,
                        folder: PathBuf::new(),
                        program: Err("there is no submission".to_owned()),
                    },
                );
            }
        }
        let students: Vec<Student> = students.into_values().collect();
        match students
            .iter()
            .find_map(|student| student.program.as_ref().err().filter(|_| student.folder.is_dir()))
        {
            _ if !(1..=MOST_STUDENTS).contains(&students.len()) => {
                Err(refuse(format!("a class has 1 to {MOST_STUDENTS} students, not {}", students.len())))
            }
            // If nobody can start, the fault is in the command.
            Some(reason) if students.iter().all(|student| student.program.is_err()) => Err(BadInput::new(
                format!("no submission can start: {reason}"),
                "check the PLAYER, which runs inside each folder",
            )),
            _ => Ok(Self { students, strays }),
        }
    }
}
