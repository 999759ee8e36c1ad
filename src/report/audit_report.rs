//! An audit of some files as a Markdown report, and as a page. The same files give the same bytes.

use super::audit::{AuditVerdict, FileAudit, totals};
use super::markdown::indented;
use crate::viewer::{Item, Part, Piece, TRACE_SIDES, View};
use crate::wording::markdown as escaped;

pub const MARK: &str = "<!-- Written by fleetcheck replay. Edits are overwritten. -->";

/// A file that cannot be read has no view.
type Files<'a> = [(&'a FileAudit, Option<View>)];

fn is_bad(files: &Files<'_>) -> bool {
    files.iter().any(|(audit, _)| audit.verdict != AuditVerdict::Consistent)
}

fn headline(files: &Files<'_>) -> &'static str {
    if is_bad(files) { "Not passed" } else { "Passed" }
}

pub fn markdown(files: &Files<'_>) -> String {
    let mut out = format!(
        "{MARK}\n# Audit\n\n**{}.** {}.\n\n| File | Verdict | Line | Reason |\n|---|---|--:|---|\n",
        headline(files),
        totals(files.iter().map(|(audit, _)| *audit))
    );
    for (audit, _) in files {
        let line = audit.line.map(|line| line.to_string()).unwrap_or_default();
        let reason = escaped(audit.reason.as_deref().unwrap_or_default());
        out += &format!("| {} | {} | {line} | {reason} |\n", escaped(&audit.file), audit.verdict);
    }
    for (audit, view) in files {
        out += &format!(
            "\n## {}: {}\n\n{}.\n",
            escaped(&audit.file),
            audit.verdict,
            escaped(&audit.closing)
        );
        out.extend(audit.help.as_ref().map(|help| format!("\nHelp: {}.\n", escaped(help))));
        if let Some(view) = view {
            for part in view.items.iter().flat_map(|item| &item.parts) {
                out += &run(part, view.sides);
            }
        }
        if audit.line.is_some() && !audit.board.is_empty() {
            out += "\nThe board before the wrong line:\n";
        }
        indented(&mut out, audit.board.iter().cloned());
    }
    out
}

fn run(part: &Part, [left, right]: [&str; 2]) -> String {
    let mut out = format!("\n### {}: {}\n", escaped(&part.name), part.verdict);
    out.extend(part.notes.iter().map(|note| format!("\n{}\n", escaped(note))));
    if part.steps.steps.len() > 1 {
        out += &format!("\n| Step | Action | {left} | {right} |\n|--:|---|---|---|\n");
    }
    let cell = |pieces: &[Piece]| {
        let texts = pieces.iter().map(|piece| {
            let text = escaped(&piece.text);
            if piece.is_bad { format!("**{text}**") } else { text.to_string() }
        });
        texts.collect::<Vec<_>>().join(", ")
    };
    for (number, step) in part.steps.steps.iter().enumerate().skip(1) {
        let [left, right] = step.sides.each_ref().map(|pieces| cell(pieces));
        out += &format!("| {number} | {} | {left} | {right} |\n", escaped(&step.action));
    }
    out
}

/// The page has an item for each run of each file.
pub fn page(files: &Files<'_>) -> String {
    let mut items = Vec::new();
    for (audit, view) in files {
        let mut parts: Vec<_> =
            view.iter().flat_map(|it| &it.items).flat_map(|it| it.parts.clone()).collect();
        if parts.is_empty() {
            let notes = audit.reason.iter().chain(&audit.help).cloned().collect();
            let (name, verdict) = (audit.file.clone(), audit.verdict.to_string());
            parts.push(Part { name, verdict, is_bad: true, notes, ..Part::default() });
        }
        for part in parts {
            items.push(Item {
                file: Some(audit.file.clone()),
                ..Item::of_one(items.len() + 1, part)
            });
        }
    }
    let summary =
        format!("{}. {}.", headline(files), totals(files.iter().map(|(audit, _)| *audit)));
    View {
        title: "Audit".into(),
        summary,
        is_bad: is_bad(files),
        noun: "Runs",
        sides: TRACE_SIDES,
        items,
    }
    .page()
}
