//! The saved-game format.

use std::fs;

use proptest::prelude::*;
use referee::Record;

const VERSION_1: &str = include_str!("fixtures/version-1.plyhall");

#[test]
fn version_1_opens_whole() {
    let record = Record::parse(VERSION_1.as_bytes()).unwrap();
    assert_eq!(record.position().text(), "2 2 W 2 1 3 4 4 1 W");
    assert_eq!(record.ending_text().unwrap(), "A wins: B forfeits (timeout).");
    assert_eq!(record.to_string(), VERSION_1);
}

#[test]
fn a_retyped_file_reads_the_same() {
    let retyped = format!(
        "\u{feff}\r\n# a note\r\n{}",
        VERSION_1.replace(' ', "  ").replace('\n', " \r\n\r\n").replace("moves", "MOVES")
    );
    assert_eq!(Record::parse(retyped.as_bytes()).unwrap().to_string(), VERSION_1);
}

#[test]
fn a_damaged_or_newer_file_is_refused_with_its_line_and_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let (path, record) = (folder.path().join("game"), Record::parse(VERSION_1.as_bytes()).unwrap());
    for (old, new, cause) in [
        ("game 1", "game 2", "line 1: the file has format version 2"),
        ("plyhall game 1", "dear diary", "line 1: this is not a saved game"),
        ("second:", "secnod:", "line 5: there is no field `secnod`; did you mean `second`?"),
        ("2 2 W 4", "3 1 W 4", "line 9: the L overlaps"),
        ("end\n", "", "line 10: the file is cut short"),
        ("end\n", "end\n1 1 E\n", "line 12: text follows"),
    ] {
        let damaged = VERSION_1.replace(old, new);
        fs::write(&path, &damaged).unwrap();
        let error = Record::load(&path).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert!(record.save(&path).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), damaged);
    }
}

#[test]
fn saving_replaces_an_earlier_save_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut record) = (folder.path().join("game"), Record::parse(VERSION_1.as_bytes()).unwrap());
    record.save(&path).unwrap();
    record.rewind(1);
    record.save(&path).unwrap();
    assert_eq!(Record::load(&path).unwrap().moves().len(), 1);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

proptest! {
    #![proptest_config(conformance::seeded(500))]

    #[test]
    fn a_corrupted_file_is_refused_or_reads_back_as_itself(at in 0..VERSION_1.len(), noise in prop::collection::vec(any::<u8>(), 0..4)) {
        let mut bytes = VERSION_1.as_bytes().to_vec();
        bytes.splice(at..=at, noise);
        match Record::parse(&bytes[..]) {
            Ok(record) => prop_assert_eq!(Record::parse(record.to_string().as_bytes()).unwrap().moves().to_vec(), record.moves()),
            Err(error) => prop_assert!(error.cause().starts_with("line ")),
        }
    }
}
