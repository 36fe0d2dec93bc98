//! The warden: a second Plyhall process that stands between the referee and one outside program.
//!
//! It confines the program, watches its memory, keeps the end of its standard error, and ends its
//! whole process tree. The program inherits the warden's standard input and output, so moves pass
//! straight to the referee. In place of standard error the warden gets the *lifeline*, a pipe from
//! the referee. When that closes, by choice or because the referee was killed, the tree is ended.

#[cfg(target_os = "linux")]
mod confine;
#[cfg_attr(not(target_os = "linux"), path = "warden/tree_portable.rs")]
mod tree;

use std::{
    collections::VecDeque,
    ffi::OsString,
    fs::{self, File},
    io::{self, BufRead, BufReader, Read},
    process::{Child, Command, Stdio},
    sync::{Arc, mpsc},
    thread,
    time::Duration,
};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use tree::Tree;

/// The only argument of a warden process.
pub(crate) const ARGUMENT: &str = "--as-warden";
/// Bytes on the lifeline that suspend the program for its opponent's turn, and wake it.
pub(crate) const FREEZE: u8 = b'f';
pub(crate) const THAW: u8 = b't';

const STDERR_TAIL: usize = 2048;
const MOST_PROCESSES: usize = 128;
const WATCH_INTERVAL: Duration = Duration::from_millis(20);

/// The first line on the lifeline: what to run, and under what limits.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Orders {
    pub(crate) command: Vec<OsString>,
    pub(crate) folder: OsString,
    pub(crate) environment: Vec<(OsString, OsString)>,
    pub(crate) readable: Vec<OsString>,
    pub(crate) writable: Vec<OsString>,
    pub(crate) confined: bool,
    pub(crate) memory: u64,
    /// The file for the [`Report`], out of the program's reach.
    pub(crate) report: OsString,
}

/// How a program's run ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Exit {
    Finished,
    Failed(String),
    OverLimit(String),
    /// The referee ended it.
    Dismissed,
    /// The machine could not start it.
    NeverStarted(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Report {
    pub(crate) exit: Exit,
    pub(crate) stderr: String,
}

/// What confinement cannot do on this machine, if anything.
pub(crate) fn confinement_gap() -> Option<&'static str> {
    #[cfg(target_os = "linux")]
    return confine::gap();
    #[cfg(not(target_os = "linux"))]
    Some(
        "only Linux can confine programs: here they can read and write your files, use the network and take any memory",
    )
}

/// If this process was started as a warden, does that work and exits. Otherwise returns at once.
pub fn serve_as_warden() {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == ARGUMENT) {
        std::process::exit(i32::from(serve().is_err()));
    }
}

fn lifeline() -> io::Result<File> {
    #[cfg(unix)]
    return std::os::fd::AsFd::as_fd(&io::stderr()).try_clone_to_owned().map(File::from);
    #[cfg(windows)]
    return std::os::windows::io::AsHandle::as_handle(&io::stderr()).try_clone_to_owned().map(File::from);
}

fn serve() -> io::Result<()> {
    let (mut lifeline, mut line) = (BufReader::new(lifeline()?), String::new());
    lifeline.read_line(&mut line)?;
    let orders: Orders = serde_json::from_str(&line)?;
    let report = match start(&orders) {
        Ok(child) => watch(child, lifeline, orders.memory),
        // A file that is no program for this machine is the entrant's fault; a full machine is not.
        Err(error) if error.raw_os_error() == Some(8) => {
            Report { exit: Exit::Failed(error.to_string()), stderr: String::new() }
        }
        Err(error) => Report {
            exit: Exit::NeverStarted(format!("{}: {error}", orders.command[0].display())),
            stderr: String::new(),
        },
    };
    fs::write(&orders.report, serde_json::to_vec(&report)?)
}

fn start(orders: &Orders) -> io::Result<Child> {
    let mut command = Command::new(&orders.command[0]);
    command.args(&orders.command[1..]).current_dir(&orders.folder).stderr(Stdio::piped());
    command.env_clear().envs(orders.environment.iter().map(|(name, value)| (name, value)));
    Tree::prepare(&mut command)?;
    // Confinement binds one thread and its children, so a thread of its own leaves the warden free.
    let confined_start = || {
        #[cfg(target_os = "linux")]
        if orders.confined {
            confine::this_thread(&orders.readable, &orders.writable)?;
        }
        command.spawn()
    };
    thread::scope(|scope| scope.spawn(confined_start).join()).unwrap_or_else(search::rethrow)
}

fn watch(mut child: Child, lifeline: impl BufRead + Send + 'static, memory: u64) -> Report {
    let (leader, (events, ended)) = (child.id(), mpsc::channel());
    let tail = Arc::new(Mutex::new(VecDeque::new()));
    let (drained, is_drained) = mpsc::channel::<()>();
    if let Some(mut stderr) = child.stderr.take() {
        let tail = Arc::clone(&tail);
        thread::spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            while let Ok(count @ 1..) = stderr.read(&mut chunk) {
                let mut tail = tail.lock();
                tail.extend(&chunk[count.saturating_sub(STDERR_TAIL)..count]);
                let excess = tail.len().saturating_sub(STDERR_TAIL);
                tail.drain(..excess);
            }
            drop(drained);
        });
    }
    let dismissals = events.clone();
    thread::spawn(move || {
        lifeline.bytes().map_while(Result::ok).for_each(|byte| tree::freeze(leader, byte == FREEZE));
        dismissals.send(Exit::Dismissed)
    });
    thread::spawn(move || {
        child.wait().map(|status| {
            events.send(if status.success() { Exit::Finished } else { Exit::Failed(status.to_string()) })
        })
    });

    let mut tree = Tree::new(leader);
    let exit = loop {
        match ended.recv_timeout(WATCH_INTERVAL).map_err(|_| tree.usage()) {
            Ok(exit) => break exit,
            Err((bytes, _)) if bytes > memory => {
                break Exit::OverLimit(format!("it took more than {} MB", memory >> 20));
            }
            Err((_, processes)) if processes > MOST_PROCESSES => {
                break Exit::OverLimit(format!("it started more than {MOST_PROCESSES} processes"));
            }
            Err(_) => {}
        }
    };
    tree.end();
    // Where a stray process can survive, it may hold standard error open.
    let _ = is_drained.recv_timeout(Duration::from_millis(200));
    let stderr = String::from_utf8_lossy(tail.lock().make_contiguous()).into_owned();
    Report { exit, stderr }
}
