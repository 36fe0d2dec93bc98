use serde_json::{Value, json};

use crate::{Report, Skill, report::Mark};

/// How many of a skill's mistakes its test shows.
const SHOWN: usize = 3;

/// The report as Gradescope's `results.json`: a test for each skill. Every output is marked as plain text.
pub fn gradescope_results(report: &Report) -> Value {
    let test = |mark: &Mark| {
        let mut output = vec![format!("{} of {} right.", mark.right, mark.asked)];
        output.extend((!mark.is_passed()).then(|| mark.skill.advice().to_owned()));
        output.extend(report.mistakes_at(mark.skill).take(SHOWN).map(|mistake| format!("\n{mistake}")));
        output.extend(report.deals.iter().filter(|_| mark.skill == Skill::Rows).map(ToString::to_string));
        json!({
            "name": mark.skill.title(),
            "score": mark.points,
            "max_score": mark.out_of,
            "status": if mark.is_passed() { "passed" } else { "failed" },
            "output": output.join("\n"),
        })
    };
    json!({
        "score": report.score,
        "output": report.reason.as_ref().map_or_else(|| format!("Graded at {}.", report.game), |reason| format!("No marks: {reason}")),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": report.marks.iter().map(test).collect::<Value>(),
    })
}
