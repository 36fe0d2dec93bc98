//! A running program, as the referee sees it: lines in, lines out, in bounded memory and time.

use std::{
    fs,
    io::{self, PipeWriter, Read, Write},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use input::MAX_LINE_BYTES;
use search::Control;

use crate::{
    Abandoned, Failure, Fault, Reason,
    warden::{self, Exit, Orders, Report},
};

/// How soon a wait notices that the referee was told to stop.
const PATIENCE: Duration = Duration::from_millis(25);
const AT_ONCE: Duration = Duration::from_millis(5);
const OUT_OF_MEMORY_SIGNS: [&str; 4] = ["MemoryError", "bad_alloc", "memory allocation of", "out of memory"];

/// What came of waiting for a line.
pub(crate) enum Heard {
    /// A line that is not blank, without colours or surrounding spaces.
    Line(String),
    /// The program has ended, and every line has been heard.
    End,
    /// The deadline has passed.
    Late,
}

pub(crate) struct Process {
    warden: Child,
    lifeline: Option<PipeWriter>,
    report_file: PathBuf,
    input: Option<Sender<String>>,
    output: Receiver<Vec<u8>>,
    /// The chunk being split into lines, and how much of it has been.
    chunk: (Vec<u8>, usize),
    /// The start of the next line.
    partial: Vec<u8>,
    keeps_blank_lines: bool,
    /// Since when it has been its opponent's turn, and whether it is suspended.
    resting: Option<(Instant, bool)>,
    rests: u32,
    has_slow_opponent: bool,
}

fn own_executable() -> io::Result<PathBuf> {
    // This link still works after the binary has been replaced in the middle of a tournament.
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}

/// The text without ANSI escape sequences and surrounding space.
fn plain(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let mut pieces = text.split("\x1b[");
    let first = pieces.next().unwrap_or_default();
    let rest = pieces
        .map(|piece| piece.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, after)| after));
    std::iter::once(first)
        .chain(rest)
        .collect::<String>()
        .trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
        .to_owned()
}

impl Process {
    pub(crate) fn start(orders: &Orders) -> io::Result<Self> {
        let (far_end, mut lifeline) = io::pipe()?;
        let mut command = Command::new(own_executable()?);
        command.arg(warden::ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(far_end);
        // Ctrl-C goes to the referee alone, which then dismisses the warden in good order.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, 0x200);
        let mut warden = command.spawn()?;
        drop(command);
        lifeline.write_all((serde_json::to_string(orders)? + "\n").as_bytes())?;

        // Both pipes get a thread, so that a program that never reads or writes blocks nobody.
        let (mut stdin, mut stdout) = warden.stdin.take().zip(warden.stdout.take()).expect("both were piped");
        let ((input, to_write), (chunks, output)) = (mpsc::channel::<String>(), mpsc::sync_channel(4));
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while matches!(stdout.read(&mut buffer), Ok(count @ 1..) if chunks.send(buffer[..count].to_vec()).is_ok()) {}
        })?;
        let report_file = orders.report.clone().into();
        Ok(Self {
            warden,
            lifeline: Some(lifeline),
            report_file,
            input: Some(input),
            output,
            chunk: (Vec::new(), 0),
            partial: Vec::new(),
            keeps_blank_lines: false,
            resting: None,
            rests: 0,
            has_slow_opponent: false,
        })
    }

    /// Sends lines. If the program has gone, the next wait shows it.
    pub(crate) fn say(&self, lines: &str) {
        let _ = self.input.as_ref().map(|input| input.send(format!("{lines}\n")));
    }

    /// From now on a blank line is heard too.
    pub(crate) fn keep_blank_lines(&mut self) {
        self.keeps_blank_lines = true;
    }

    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }

    fn tell_warden(&mut self, order: u8) {
        let _ = self.lifeline.as_mut().map(|lifeline| lifeline.write_all(&[order]));
    }

    /// Suspends the program, so that it takes no time from its opponent. Against an opponent that
    /// has only ever answered at once, that would cost more than it saves.
    pub(crate) fn rest(&mut self) {
        let is_suspended = self.rests < 2 || self.has_slow_opponent;
        if is_suspended {
            self.tell_warden(warden::FREEZE);
        }
        self.resting = Some((Instant::now(), is_suspended));
    }

    pub(crate) fn wake(&mut self) {
        let Some((since, is_suspended)) = self.resting.take() else { return };
        // The first rest may hold the opponent's start-up.
        self.has_slow_opponent |= self.rests > 0 && since.elapsed() > AT_ONCE;
        self.rests += 1;
        if is_suspended {
            self.tell_warden(warden::THAW);
        }
    }

    /// The next line of the current chunk. Of an overlong line only the end is kept.
    fn buffered_line(&mut self) -> Option<String> {
        loop {
            let rest = &self.chunk.0[self.chunk.1..];
            let end =
                rest.iter().position(|&byte| byte == b'\n' || (byte == b'\r' && !self.keeps_blank_lines));
            self.partial.extend_from_slice(&rest[..end.unwrap_or(rest.len())]);
            self.chunk.1 += end.map_or(rest.len(), |end| end + 1);
            if self.partial.len() > 2 * MAX_LINE_BYTES {
                self.partial.drain(..self.partial.len() - MAX_LINE_BYTES);
            }
            end?;
            if let Some(line) = self.unfinished_line().or(self.keeps_blank_lines.then(String::new)) {
                return Some(line);
            }
        }
    }

    /// Takes the text after the last line break, such as a prompt.
    pub(crate) fn unfinished_line(&mut self) -> Option<String> {
        let line = (!self.partial.is_empty()).then(|| plain(&self.partial));
        self.partial.clear();
        line.filter(|line| !line.is_empty())
    }

    /// Throws away what has been printed so far.
    pub(crate) fn forget_output(&mut self) {
        self.output.try_iter().take(8).for_each(drop);
        (self.chunk, self.partial) = Default::default();
    }

    pub(crate) fn listen(&mut self, deadline: Instant, control: &Control) -> Result<Heard, Failure> {
        loop {
            if let Some(line) = self.buffered_line() {
                return Ok(Heard::Line(line));
            }
            if control.is_stopped() {
                return Err(Failure::Abandoned(Abandoned::Interrupted));
            }
            let Some(left) = deadline.checked_duration_since(Instant::now()) else { return Ok(Heard::Late) };
            match self.output.recv_timeout(left.min(PATIENCE)) {
                Ok(chunk) => self.chunk = (chunk, 0),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Ok(self.unfinished_line().map_or(Heard::End, Heard::Line));
                }
            }
        }
    }

    fn dismiss(&mut self) {
        self.lifeline = None;
        let _ = self.warden.wait();
    }

    /// Ends the program and all that it started, and says how its run went.
    pub(crate) fn finish(&mut self) -> io::Result<Report> {
        self.dismiss();
        let bytes = fs::read(&self.report_file)
            .map_err(|error| io::Error::other(format!("its warden left no report ({error})")))?;
        fs::remove_file(&self.report_file)?;
        let mut report: Report = serde_json::from_slice(&bytes)?;
        match &report.exit {
            Exit::NeverStarted(why) => return Err(io::Error::other(why.clone())),
            Exit::Failed(_) if OUT_OF_MEMORY_SIGNS.iter().any(|sign| report.stderr.contains(sign)) => {
                report.exit = Exit::OverLimit("it ran out of memory".to_owned());
            }
            _ => {}
        }
        Ok(report)
    }

    /// Ends the program for `fault`, unless its own end explains things better.
    pub(crate) fn condemn(&mut self, fault: Fault) -> Failure {
        self.finish().map_or_else(Failure::from, |report| explain(fault, report).into())
    }
}

/// Completes a fault with the warden's report. An illegal move stands whatever came after it.
pub(crate) fn explain(fault: Fault, Report { exit, stderr }: Report) -> Fault {
    let (reason, detail) = match exit {
        Exit::OverLimit(detail) => (Reason::Memory, detail),
        Exit::Failed(status) if fault.reason != Reason::Illegal => {
            (Reason::Crash, format!("it ended with {status}"))
        }
        _ => (fault.reason, fault.detail),
    };
    Fault { reason, detail, stderr, ..fault }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.dismiss();
    }
}
