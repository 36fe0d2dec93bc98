//! A report as HTML. It has no scripts, and the templates escape all text.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::{comparison::Comparison, figure::figure, report::Report};

/// The styles that a page needs for the trees in a [`section`].
pub const FIGURE_CSS: &str = include_str!("figure.css");

/// A page that is one file, and may neither run a script nor load anything. Every report has this frame.
pub fn inert_page(title: &str, styles: &[&str], body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
            title { (title) }
            style { (PreEscaped(styles.concat())) }
            (body)
        }
    };
    page.into_string()
}

/// A whole page about the program called `name`.
pub fn page(name: &str, report: &Report) -> String {
    let title = format!("The search of {name}");
    inert_page(&title, &[include_str!("page.css"), FIGURE_CSS], html! { h1 { (title) } (section(report)) })
}

/// The report as part of a page.
pub fn section(report: &Report) -> Markup {
    let explanation = report.explanation();
    html! {
        p .(if report.has_passed() { "right" } else { "wrong" }) { (report.summary()) }
        @if let Some(breakdown) = &report.breakdown {
            h3 { (breakdown.heading()) }
            @for (label, text) in breakdown.details() { p { (label) ":" } pre { (text) } }
        }
        @if let Some(name) = report.diagnosis().filter(|_| !explanation.is_empty()) {
            @if !report.is_unwritten() { h3 { "Diagnosis: " (name) } }
            @for sentence in &explanation { p { (sentence) } }
        }
        @if let Some(exchange) = &report.counterexample { (counterexample(&Comparison::new(exchange))) }
    }
}

fn counterexample(comparison: &Comparison) -> Markup {
    html! {
        h3 { (comparison.heading()) }
        @for flaw in &comparison.flaws { p { (flaw) } }
        div .paths { (figure(comparison, &comparison.yours)) (figure(comparison, &comparison.right)) }
        p .legend {
            "A filled node was read, and a dashed one skipped. The thick line is the move. All values are for MAX."
            @if comparison.has_windows() { " Beside a node is the window [alpha, beta] that it gets." }
        }
        p { "To try it again, give your program this line:" }
        pre { (comparison.question.line()) }
    }
}
