//! What this machine can give to a search.

use input::BadInput;
use search::Resources;

use crate::pool::cores;

/// More than any one machine has cores, so a larger number is a slip.
pub const MOST_THREADS: usize = 256;
/// Leaves room for the program itself within 256 MB.
const USUAL_TABLES: usize = 240 << 20;
const MEGABYTE: u64 = 1 << 20;

/// What a search uses when it runs alone: every core and the usual tables, unless these say otherwise.
pub fn resources(threads: Option<usize>, memory: Option<usize>, seed: u64) -> Resources {
    Resources {
        threads: threads.unwrap_or_else(cores),
        memory: memory.unwrap_or(USUAL_TABLES),
        seed,
        ..Resources::default()
    }
}

/// Reads an amount of memory that this machine can really give. An error shows `example`.
pub fn table_memory(text: &str, example: &str) -> input::Result<usize> {
    let wanted = input::megabytes(text)?;
    let refuse = |why: String| {
        let cause = format!("this machine cannot give {} MB: {why}", wanted / MEGABYTE);
        BadInput::new(cause, format!("ask for less, as in {example}"))
    };
    if let Some(available) = available_memory()
        && wanted > available
    {
        return Err(refuse(format!("{} MB are available", available / MEGABYTE)));
    }
    let bytes = usize::try_from(wanted).unwrap_or(usize::MAX);
    match search::Memory::new(bytes) {
        Ok(_) => Ok(bytes),
        Err(error) => Err(refuse(error.to_string())),
    }
}

/// The bytes that this process could take, if the system tells.
#[cfg(not(target_os = "macos"))]
pub fn available_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let mut available = system.available_memory();
    if let Some(limits) = system.cgroup_limits() {
        available = available.min(limits.total_memory);
    }
    (available > 0).then_some(available)
}

/// macOS is not asked.
#[cfg(target_os = "macos")]
pub fn available_memory() -> Option<u64> {
    None
}
