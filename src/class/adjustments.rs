//! Reads `adjustments.yaml`, in which a teacher changes single grades.

use std::collections::BTreeMap;
use std::path::Path;

use super::weights::{Weight, Weights};
use crate::game::keywords;
use crate::source::yaml::Node;
use crate::source::{Problem, Reader, Source, nearest_word};

pub const ADJUSTMENTS: &str = "adjustments.yaml";

keywords! {
    enum Key {
        Lines = "lines",
        Points = "points",
        Late = "late",
        Reason = "reason",
    }
}

#[derive(Default, serde::Serialize)]
pub struct Adjustment {
    /// These points take the place of the verdicts' points.
    pub lines: BTreeMap<String, f64>,
    /// This is the whole grade.
    pub points: Option<f64>,
    pub is_late: Option<bool>,
    pub reason: Option<String>,
}

impl Adjustment {
    /// Returns the most points that this could give.
    pub fn out_of(&self, weights: &Weights) -> f64 {
        let is_set = |line: &&Weight| self.points.is_some() || self.lines.contains_key(&line.name);
        weights.lines.iter().filter(is_set).map(|line| line.points).sum()
    }
}

/// Returns each adjustment under its learner's stem. `stem_of` finds the stem that a key names, and
/// `stems` are all that there are.
pub fn read_adjustments(
    path: &Path,
    weights: &Weights,
    stems: &[&str],
    stem_of: impl Fn(&str) -> Option<String>,
) -> Result<BTreeMap<String, Adjustment>, Vec<Problem>> {
    let mut all = BTreeMap::new();
    if !path.exists() {
        return Ok(all);
    }
    let source = Source::read(path)?;
    let is_content = |line: &str| !line.trim().is_empty() && !line.trim_start().starts_with('#');
    if !source.text.lines().any(is_content) {
        return Ok(all);
    }
    let mut reader = Reader::default();
    for document in source.documents()?.iter().filter(|document| !document.is_null()) {
        for (key, value) in reader.mapping(document, "the adjustments").unwrap_or_default() {
            let Some(name) = reader.name(key, "a learner's name") else { continue };
            let adjustment = read_adjustment(&mut reader, value, weights, &source.text);
            let Some(stem) = stem_of(name.trim_end_matches(".md")) else {
                let help = || Some(nearest_word(name, stems.iter().copied()));
                reader.note(key.id, format_args!("no learner's feedback is named `{name}`"), help);
                continue;
            };
            if all.insert(stem, adjustment.unwrap_or_default()).is_some() {
                let message = format_args!("`{name}` has two adjustments");
                reader.fail_with_help::<()>(key.id, message, "join them into one");
            }
        }
    }
    let problems = reader.into_problems(&source);
    if problems.is_empty() { Ok(all) } else { Err(problems) }
}

fn read_adjustment(
    reader: &mut Reader,
    node: &Node,
    weights: &Weights,
    file_text: &str,
) -> Option<Adjustment> {
    let fields = reader.fields::<Key>(node, "an adjustment")?;
    let mut adjustment = Adjustment::default();
    for field in &fields.entries {
        let value = field.value;
        match field.key {
            Key::Lines => adjustment.lines = read_lines(reader, value, weights)?,
            Key::Points => {
                adjustment.points = Some(points(reader, value, weights.total(), "the rubric")?)
            }
            Key::Late => adjustment.is_late = Some(reader.flag(value, "`late`")?),
            Key::Reason => {
                let reason = reader.name(value, "`reason`")?;
                let commented = format!("{reason} #");
                if file_text
                    .split(&commented)
                    .skip(1)
                    .any(|comment| comment.starts_with(char::is_alphanumeric))
                {
                    let message = "` #` starts a comment, so the rest of this reason would be lost";
                    return reader.fail_with_help(value.id, message, "put the reason in quotes");
                }
                adjustment.reason = Some(reason.split_whitespace().collect::<Vec<_>>().join(" "));
            }
        }
    }
    match fields.field(Key::Points) {
        Some(whole) if !adjustment.lines.is_empty() => reader.fail_with_help(
            whole.key_node,
            "`points` is the whole grade, so `lines` would have no effect",
            "give one or the other",
        ),
        Some(whole) if adjustment.is_late == Some(true) => reader.fail_with_help(
            whole.key_node,
            "`points` is the whole grade, so `late: true` would take nothing off",
            "take the penalty off the points yourself",
        ),
        None if !fields.incomplete
            && adjustment.lines.is_empty()
            && adjustment.is_late.is_none() =>
        {
            reader.fail(node.id, "an adjustment needs `lines`, `points` or `late`")
        }
        _ => Some(adjustment),
    }
}

fn read_lines(
    reader: &mut Reader,
    node: &Node,
    weights: &Weights,
) -> Option<BTreeMap<String, f64>> {
    let mut lines = BTreeMap::new();
    for (key, value) in reader.mapping(node, "`lines`")? {
        let name = reader.name(key, "a rubric line")?;
        let plain = |text: &str| text.to_lowercase().replace(['_', ' '], "-");
        let Some(line) = weights.lines.iter().find(|line| plain(&line.name) == plain(name)) else {
            let names = weights.lines.iter().map(|line| line.name.as_str());
            return reader.unknown(key.id, "rubric line", name, names);
        };
        let given = points(reader, value, line.points, &line.name)?;
        if lines.insert(line.name.clone(), given).is_some() {
            reader.duplicate_key(key.id, name);
        }
    }
    Some(lines)
}

/// More than the most is probably meant on the gradebook's scale, and would be scaled up again.
fn points(reader: &mut Reader, node: &Node, most: f64, what: &str) -> Option<f64> {
    let points = reader.amount(node, "the points")?;
    if node.as_text().is_some_and(|text| text.starts_with('+')) {
        let message = "these points take the place of the earned ones, and are not added to them";
        return reader.fail_with_help(node.id, message, "write the new number of points");
    }
    if points > most + 1e-9 {
        let message = format_args!("{what} is worth only {most}, so it cannot give {points}");
        return reader.fail_with_help(
            node.id,
            message,
            "these are the rubric's points, not the gradebook's",
        );
    }
    Some(points)
}
