//! A student's page of feedback. It is one file without scripts, and the templates escape all text.

use maud::{Markup, PreEscaped, html};

use crate::{deal::PUBLISHED, figure::figures, mistake::Mistake, report::Report, skills};

/// Boards past this many squares in all are left out, so that the page stays quick to open.
const MOST_SQUARES: usize = 300_000;
/// Most mistakes show the position and how it ends.
const BOARDS_A_MISTAKE: usize = 2;

fn marks_table(report: &Report) -> Markup {
    html! {
        table {
            tr { th { "Skill" } th { "Right" } th { "Points" } th { "Verdict" } }
            @for mark in &report.marks {
                tr {
                    td { (mark.skill.title) }
                    td { (mark.right) " of " (mark.asked) }
                    td { (mark.points) " of " (mark.out_of) }
                    @if let Some(advice) = &mark.advice {
                        td .wrong { "✕ " (advice) }
                    } @else {
                        td .right { "✓ Passed" }
                    }
                }
            }
        }
    }
}

fn deals_table(report: &Report) -> Markup {
    html! {
        h2 { "Rows on each deal" }
        table {
            tr {
                th { "Deal" }
                th { "Yours" }
                @for controller in PUBLISHED { th { (controller) } }
                th { "Notes" }
            }
            @for played in &report.deals {
                tr {
                    td { (played.number) }
                    td { strong { (played.rows) } }
                    @for baseline in &played.baselines { td { (baseline.rows) } }
                    td {
                        @if let Some(fault) = &played.fault {
                            p .wrong { (fault.reason) ": " (fault) }
                            @if let Some(hint) = &fault.hint { p { "Hint: " (hint) } }
                            @if !fault.stderr.is_empty() { pre { (fault.stderr) } }
                        }
                        @if let Some(command) = &played.command { code { (command) } }
                    }
                }
            }
        }
    }
}

fn games_list(report: &Report) -> Markup {
    html! {
        h2 { "Whole games" }
        p { "A game that is lost earns only the points for legal, timely answers." }
        @for game in &report.games {
            p { (game) "." }
            @if let Some(command) = &game.command { code { (command) } }
        }
    }
}

fn article(mistake: &Mistake, has_boards: bool) -> Markup {
    let stderr = mistake.fault().map_or("", |fault| &fault.stderr);
    html! {
        article {
            h3 { (mistake.heading()) }
            @if has_boards { div .boards { (figures(mistake)) } }
            @for sentence in mistake.sentences() { p { (sentence) } }
            @if !stderr.is_empty() { pre { (stderr) } }
            @if let Some(command) = &mistake.command { code { (command) } }
        }
    }
}

/// A heading for each skill with mistakes, and an article for each of them.
fn mistake_sections(report: &Report) -> Vec<Markup> {
    // A program that never moved has one thing wrong with it, however often it was asked.
    let most_shown = if report.reason.is_some() { 1 } else { usize::MAX };
    let mut squares = 0;
    let mut parts = Vec::new();
    for mark in &report.marks {
        let mistakes: Vec<&Mistake> = report.mistakes_at(&mark.skill).take(most_shown).collect();
        if !mistakes.is_empty() {
            parts.push(html! { h2 { (mark.skill.title) } });
        }
        for mistake in mistakes {
            if let Some(picture) = mistake.position.picture() {
                squares += BOARDS_A_MISTAKE * picture.squares.len();
            }
            parts.push(article(mistake, squares < MOST_SQUARES));
        }
    }
    parts
}

/// The whole page for the student or program called `name`.
pub fn feedback_page(name: &str, report: &Report) -> String {
    let body = html! {
        h1 { (name) }
        p .score { strong { (report.score) } " of " (report.out_of) " at " (report.game) }
        @if let Some(reason) = &report.reason { p .wrong { "No marks: " (reason) } }
        @for sentence in report.meaning() { p { (sentence) } }
        @for remark in &report.remarks { p { (remark) } }
        @if report.marks.iter().any(|mark| mark.asked > 0) { (marks_table(report)) }
        @if let Some(search) = report.failed_search() {
            style { (PreEscaped(checking::FIGURE_CSS)) }
            h2 { (skills::search().title) }
            (checking::section(search))
        }
        @if !report.deals.is_empty() { (deals_table(report)) }
        @if !report.games.is_empty() { (games_list(report)) }
        @for part in mistake_sections(report) { (part) }
    };
    checking::inert_page(&format!("Feedback for {name}"), &[include_str!("feedback.css")], body)
}
