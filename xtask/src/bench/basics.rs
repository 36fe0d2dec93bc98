use super::{median, number, plyhall};

pub(super) fn run() -> anyhow::Result<()> {
    for (what, arguments) in [
        ("start-up and a winning move", ["move", "connect4", "112288"]),
        ("a perfect L game move", ["move", "lgame", "start"]),
    ] {
        println!("{what}: {:.1} ms", 1000.0 * median(101, || Ok(plyhall(&arguments, "")?.1))?);
    }
    let rate = median(5, || {
        let report = &plyhall(&["move", "connect4", "--player", "alphabeta:depth=11"], "")?.0[0];
        Ok(number(report, "nodes") / number(report, "seconds"))
    })?;
    println!("plain alpha-beta on 8x12: {:.1} million nodes a second", rate / 1e6);
    Ok(())
}
