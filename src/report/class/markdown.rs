//! The class table as `class.md`.

use std::collections::BTreeSet;

use super::report::{ClassReport, feedback_path};
use crate::class::{Grade, SavedGrade, share_text};
use crate::grade::LineVerdict;
use crate::report::markdown::{Links, indented};
use crate::verify::Tally;
use crate::wording::markdown;

impl ClassReport<'_> {
    pub fn markdown(&self) -> String {
        let mut out = format!(
            "# Class table\n\n{}\n{}\n{}\n",
            markdown(&self.conditions),
            markdown(self.graded_keys()),
            markdown(&self.confinement.sentence)
        );
        out.extend(self.most_broken().map(|sentence| format!("\n{}\n", markdown(sentence))));
        for (record, review, sentences) in self.in_review() {
            out += &format!("\n**{} needs review:** {}\n", link(record), markdown(sentences));
            indented(&mut out, review.output.iter().cloned());
        }
        for warning in self.warnings() {
            out += &format!("\n**Warning:** {}\n", markdown(warning));
        }
        out += &self.by_submission();
        if self.is_by_scenario {
            out += &self.by_tag();
        }
        out + &self.by_rule()
    }

    fn by_submission(&self) -> String {
        let notes: Vec<_> = self.class.grades.iter().map(|grade| self.notes(grade)).collect();
        let has_notes = notes.iter().any(|notes| !notes.is_empty());
        let mut header = Vec::from(["Submission", "Score", "Diagnosis"].map(String::from));
        header.extend(self.class.weights.lines.iter().map(|line| markdown(&line.name).to_string()));
        let has_descriptions = self.class.grades.iter().any(|it| it.record.description.is_some());
        header.extend(has_descriptions.then(|| "Description".into()));
        header.extend(has_notes.then(|| "Notes".into()));
        let mut out = format!("\n{}|---|--:|{}\n", row(&header), "---|".repeat(header.len() - 2));
        for (grade, notes) in self.class.grades.iter().zip(notes) {
            let mut cells =
                vec![link(grade.record), share_text(grade.share()), grade.record.faults.join(", ")];
            for line in &grade.lines {
                let word = self.verdict_word(grade, line);
                cells.push(match line.verdict {
                    _ if line.is_adjusted => format!("{word}, adjusted to {}", line.points_text()),
                    LineVerdict::Broken => format!("**{word}**"),
                    _ => word.into(),
                });
            }
            if has_descriptions {
                let own = grade.record.description.as_ref();
                cells.push(
                    own.map(|it| {
                        Links::to_neighbours().to(it.status(), &it.file, None).to_string()
                    })
                    .unwrap_or_default(),
                );
            }
            cells.extend(has_notes.then(|| markdown(notes).to_string()));
            out += &row(&cells);
        }
        out
    }

    fn by_rule(&self) -> String {
        let class = &self.class;
        let mut out = String::from(
            "\n## By rule\n\n| Rule | Points | Broke it | Submissions |\n|---|--:|--:|---|\n",
        );
        for (index, line) in class.weights.lines.iter().enumerate() {
            let verdicts: Tally<_> =
                class.grades.iter().map(|it| it.lines[index].verdict).collect();
            let share = 100.0 * class.broken(index) as f64 / class.grades.len() as f64;
            out += &row(&[
                markdown(&line.name).to_string(),
                line.points.to_string(),
                format!("{share:.0}%"),
                verdicts.to_string(),
            ]);
        }
        out
    }

    /// Writes each submission's score on the scenarios of each tag.
    fn by_tag(&self) -> String {
        let mut tags = BTreeSet::new();
        for grade in self.class.grades {
            tags.extend(tagged_points(grade).filter(|&(.., most)| most > 0.0).map(|(tag, ..)| tag));
        }
        if tags.is_empty() {
            return String::new();
        }
        let mut header = vec![String::from("Submission")];
        header.extend(tags.iter().map(|tag| markdown(tag).to_string()));
        let mut out =
            format!("\n## Scores by tag\n\n{}|---|{}\n", row(&header), "--:|".repeat(tags.len()));
        for grade in
            self.class.grades.iter().filter(|it| it.lines.iter().all(|line| line.points.is_some()))
        {
            let mut cells = vec![markdown(&grade.record.learner.name).to_string()];
            for tag in &tags {
                let (mut earned, mut possible) = (0.0, 0.0);
                for (_, points, most) in tagged_points(grade).filter(|(own, ..)| own == tag) {
                    earned += points;
                    possible += most;
                }
                cells.push(format!("{:.2}", earned / possible));
            }
            out += &row(&cells);
        }
        out
    }
}

/// Returns each tag of each scenario, with the points that the scenario earned and could have earned.
fn tagged_points<'a>(grade: &'a Grade<'_>) -> impl Iterator<Item = (&'a String, f64, f64)> {
    grade.lines.iter().flat_map(|line| {
        let scenario = line.place.and_then(|place| grade.record.scenarios.get(place));
        let tags = scenario.into_iter().flat_map(|scenario| &scenario.tags);
        tags.map(|tag| (tag, line.points.unwrap_or_default(), line.weight.points))
    })
}

fn link(record: &SavedGrade) -> String {
    Links::to_neighbours().to(&record.learner.name, &feedback_path(record), None).to_string()
}

fn row(cells: &[String]) -> String {
    format!("| {} |\n", cells.join(" | "))
}
