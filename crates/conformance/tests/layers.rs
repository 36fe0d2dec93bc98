//! The dependency graph keeps the layers of `docs/architecture.md`.

use std::{fs, path::Path, process::Command};

use serde_json::Value;
use walkdir::WalkDir;

/// In each list, a crate may use only those before it.
const CORE: [&str; 15] = [
    "input",
    "numerics",
    "search",
    "cohcoh",
    "connect4",
    "lgame",
    "tetris",
    "catalog",
    "contest",
    "session",
    "checking",
    "rulecheck",
    "marking",
    "similarity",
    "learning",
];
const HOST: [&str; 10] = [
    "files",
    "rulebook",
    "storage",
    "jobs",
    "proving",
    "sandbox",
    "referee",
    "intake",
    "tournament",
    "grading",
];
const DOORS: [&str; 4] = ["tui", "web", "plyhall", "python"];
const NOT_SHIPPED: [&str; 2] = ["conformance", "xtask"];

/// Libraries that touch no file, process or socket. `memmap2` is asked only for anonymous memory.
const PURE_LIBRARIES: [&str; 19] = [
    "anyhow",
    "base64",
    "encoding_rs",
    "encoding_rs_io",
    "maud",
    "memmap2",
    "parking_lot",
    "rand",
    "rand_pcg",
    "regex",
    "rustc-hash",
    "serde",
    "serde_json",
    "sha2",
    "shlex",
    "strsim",
    "strum",
    "thiserror",
    "toml",
];
/// How the standard library's files, processes and sockets are named in source.
const SYSTEM_CALLS: [&str; 8] =
    ["fs::", "File::", "process::", "net::", "stdin()", "stdout()", "stderr()", "println!"];

struct Package {
    name: String,
    folder: String,
    /// Without those of its tests.
    dependencies: Vec<String>,
}

fn workspace() -> Vec<Package> {
    let arguments = ["metadata", "--format-version=1", "--no-deps", "--offline"];
    let output = Command::new(env!("CARGO")).args(arguments).output().unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let mut packages = Vec::new();
    for package in metadata["packages"].as_array().unwrap() {
        let shipped = package["dependencies"].as_array().unwrap().iter().filter(|used| used["kind"] != "dev");
        packages.push(Package {
            name: text(&package["name"]),
            folder: text(&package["manifest_path"]).replace("Cargo.toml", ""),
            dependencies: shipped.map(|used| text(&used["name"])).collect(),
        });
    }
    packages
}

fn core() -> Vec<Package> {
    let core: Vec<Package> =
        workspace().into_iter().filter(|package| CORE.contains(&&*package.name)).collect();
    assert_eq!(core.len(), CORE.len());
    core
}

#[test]
fn a_crate_uses_only_crates_of_earlier_rows() {
    let order = [&CORE[..], &HOST, &DOORS, &NOT_SHIPPED].concat();
    let place = |name: &str| order.iter().position(|known| *known == name);
    for package in workspace() {
        let own_place = place(&package.name);
        assert!(own_place.is_some(), "{} is in no layer", package.name);
        for used in &package.dependencies {
            assert!(place(used) < own_place, "{} uses {used}", package.name);
        }
    }
}

#[test]
fn the_core_uses_no_library_that_touches_the_system() {
    for package in core() {
        for used in package.dependencies.iter().map(String::as_str) {
            assert!(CORE.contains(&used) || PURE_LIBRARIES.contains(&used), "{} uses {used}", package.name);
        }
    }
}

#[test]
fn the_core_opens_no_file_process_or_socket() {
    for package in core() {
        for entry in WalkDir::new(Path::new(&package.folder).join("src")) {
            let path = entry.unwrap().into_path();
            if path.extension().is_none_or(|extension| extension != "rs") {
                continue;
            }
            let source = fs::read_to_string(&path).unwrap();
            for call in SYSTEM_CALLS {
                assert!(!source.contains(call), "{} has {call}", path.display());
            }
        }
    }
}

#[test]
fn grading_needs_no_database() {
    let grading = workspace().into_iter().find(|package| package.name == "grading").unwrap();
    assert!(!grading.dependencies.iter().any(|used| used == "tournament" || used == "rusqlite"));
}
