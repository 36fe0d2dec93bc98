//! What release f036685 stored still opens whole. Its binary made the fixtures, by the commands here.

use std::fs;

use crate::run::Folder;

fn stored() -> Folder {
    let folder = Folder::new();
    folder.shell(concat!("cp -R '", env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/f036685/.' .")).succeeded();
    folder
}

#[test]
fn answers_of_version_2_with_overrides_of_version_1_give_the_same_mark_and_are_not_asked_again() {
    let line = "grade cohcoh:n=7,k=3 'call:python3 bot.py' --positions 8 --time 30 --class class \
        --overrides overrides.toml --out out --seed 5";
    let graded = stored().run(line).succeeded();
    assert!(graded.err.contains("Stored answers reused: 14. Answers to get: 0."), "{}", graded.err);
    assert!(graded.out.contains("The program earned 34.78. The instructor took 2 off."), "{}", graded.out);
}

#[test]
fn a_database_of_version_3_keeps_its_games_and_replaces_a_site_of_version_1() {
    let folder = stored();
    let games = folder.run("tournament games cup.db").succeeded().out;
    assert_eq!(games.lines().count(), 2);
    folder.run("tournament run cup.toml --db cup.db").succeeded();
    assert_eq!(folder.run("tournament games cup.db").succeeded().out, games);

    folder.run("tournament publish cup.db site").succeeded();
    assert!(fs::read_dir(folder.path().join("site/plyhall-files")).unwrap().count() > 2);
}
