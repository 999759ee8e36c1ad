//! A class's grades: a row for each submission and a column for each rubric line.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::json::criteria;
use super::markdown::{Links, indented};
use super::table::{cell, table};
use crate::class::{Class, SavedGrade, SavedLine, SavedReview, share_text};
use crate::driver::ConfinedLine;
use crate::game::Keyword;
use crate::grade::LineVerdict;
use crate::source::Problem;
use crate::verify::{Keys, Tally};
use crate::wording::{count, list, markdown, one_line, spreadsheet_text};

pub struct ClassReport<'a> {
    /// These are all the grades in the folder, from this run and of earlier ones.
    pub rows: Vec<&'a SavedGrade>,
    pub graded_now: Vec<&'a SavedGrade>,
    /// These rows were graded under the course's files as they are, and so can be compared.
    pub class: Class<'a>,
    pub version: &'a str,
    pub confinement: ConfinedLine,
    /// These warnings come from reading the submissions and the gradebook.
    pub other_warnings: Vec<String>,
    /// This sentence says what was run, and against what.
    pub conditions: String,
    pub keys: &'a Keys,
    /// Without an assignment each line is a scenario, and is shown with a scenario's verdict.
    pub is_by_scenario: bool,
}

pub fn feedback_path(stem: &str) -> String {
    format!("feedback/{stem}.md")
}

impl ClassReport<'_> {
    /// Returns the verdict on each of today's lines, and whether it is broken. An older row may lack the line.
    fn verdicts(&self, grade: &SavedGrade) -> Vec<(&'static str, bool)> {
        let verdict = |(index, line): (usize, &SavedLine)| {
            let index = if grade.version == self.version {
                index
            } else {
                grade.lines.iter().position(|own| own.name == line.name)?
            };
            let own = grade.lines.get(index)?.verdict;
            let word = if self.is_by_scenario && own != LineVerdict::NeedsReview {
                grade.scenarios.get(index)?.verdict.word()
            } else {
                own.word()
            };
            Some((word, own == LineVerdict::Broken))
        };
        self.class
            .lines()
            .iter()
            .enumerate()
            .map(|line| verdict(line).unwrap_or_default())
            .collect()
    }

    fn notes(&self, grade: &SavedGrade) -> String {
        let standing = [
            (grade.version != self.version, "graded under another version of the assignment"),
            (
                grade.is_confined != self.confinement.is_confined,
                if grade.is_confined { "confined" } else { "not confined" },
            ),
            (grade.learner.is_late, "late"),
        ];
        let standing = standing.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note);
        let review = grade.review.iter().map(|review| review.cause.as_str());
        review
            .chain(standing)
            .chain(grade.notes.iter().map(String::as_str))
            .collect::<Vec<_>>()
            .join("; ")
    }

    /// Returns the heading of the column of notes, if any row has one.
    fn notes_heading(&self, heading: &'static str) -> Option<&'static str> {
        self.rows.iter().any(|grade| !self.notes(grade).is_empty()).then_some(heading)
    }

    /// Returns each submission that needs review, from this run or an earlier one.
    pub fn in_review(&self) -> Vec<(&SavedGrade, &SavedReview)> {
        let mut found: Vec<(&SavedGrade, _)> = Vec::new();
        for &grade in self.graded_now.iter().chain(&self.rows) {
            if let Some(review) = &grade.review
                && found.iter().all(|(other, _)| other.learner.stem != grade.learner.stem)
            {
                found.push((grade, review));
            }
        }
        found
    }

    fn review_sentences(&self, grade: &SavedGrade, review: &SavedReview) -> String {
        let mut text = format!("{}. {}", review.cause.trim_end_matches('.'), review.next_step);
        let saved = self.rows.iter().find(|row| row.learner.stem == grade.learner.stem);
        if let Some(score) = saved.and_then(|saved| saved.score) {
            text += &format!(" Its saved grade of {score:.3} is kept.");
        }
        text
    }

    fn graded_keys(&self) -> String {
        format!("Graded on these keys: {}.", self.keys.words().join(", "))
    }

    pub fn warnings(&self) -> Vec<String> {
        let (grades, all) = (&self.class.grades, self.class.grades.len());
        let is_never_shown = |key: &&&str| {
            !["p1", "p2", "setup_error"].contains(key)
                && grades
                    .iter()
                    .any(|grade| !grade.is_stopped && grade.score.is_some_and(|score| score < 1.0))
                && !grades.iter().any(|grade| grade.keys_shown.contains(**key))
        };
        let unshown = self
            .keys
            .words()
            .iter()
            .filter(is_never_shown)
            .map(|key| format!("No submission shows `{key}` where it is checked."));
        let common = self.class.common_failures().into_iter().map(|common| {
            let (how, lines, many) = (common.how, common.lines, common.submissions);
            let lines = if lines.len() > 4 { count(lines.len(), "line").to_string() } else { list(&lines).to_string() };
            format!("{many} of {all} submissions lose {lines} the same way ({how}). That is usually the adapter or the assignment, so check those first.")
        });
        let names = |grades: &[&SavedGrade], holds: &dyn Fn(&SavedGrade) -> bool| {
            let names: Vec<_> = grades
                .iter()
                .filter(|grade| holds(grade))
                .map(|grade| grade.learner.name.as_str())
                .collect();
            (!names.is_empty()).then(|| names.join("; "))
        };
        let hint = (self.is_by_scenario && self.graded_now.iter().all(|grade| grade.is_stopped)).then(|| {
            "No submission answered. The command runs in each one's folder, so start a path to the course's files with {course}/.".into()
        });
        let stopped = names(&self.graded_now, &|grade| grade.is_stopped && grade.score.is_some())
            .map(|names| format!("Scored 0, since nothing could be played: {names}."));
        let older = names(&self.rows, &|grade| grade.version != self.version)
            .map(|names| format!("Graded under another version of the assignment: {names}."));
        self.other_warnings
            .iter()
            .cloned()
            .chain(stopped)
            .chain(hint)
            .chain(older)
            .chain(unshown)
            .chain(common)
            .collect()
    }

    pub fn text(&self) -> String {
        let mut table = table(
            &[
                "Submission",
                "Score",
                if self.is_by_scenario { "Scenarios" } else { "Rubric lines" },
                "Diagnosis",
            ],
            [1],
        );
        let mut graded_now = self.graded_now.clone();
        graded_now.sort_by_key(|grade| grade.score.is_some());
        for grade in graded_now {
            let verdicts = if self.is_by_scenario {
                grade
                    .scenarios
                    .iter()
                    .map(|scenario| scenario.verdict)
                    .collect::<Tally<_>>()
                    .to_string()
            } else {
                grade.lines.iter().map(|line| line.verdict).collect::<Tally<_>>().to_string()
            };
            table.add_row([
                cell(&grade.learner.name),
                share_text(grade.score),
                verdicts,
                grade.faults.join("\n"),
            ]);
        }
        let earlier = self.rows.len().saturating_sub(self.graded_now.len());
        let kept = if earlier > 0 {
            format!("The class table keeps {} from earlier runs.\n", count(earlier, "row"))
        } else {
            String::new()
        };
        let mut reviews = String::new();
        for (grade, review) in self.in_review() {
            let sentences = self.review_sentences(grade, review);
            reviews += &format!(
                "{} needs review: {}\n",
                one_line(&grade.learner.name),
                one_line(&sentences)
            );
            for line in &review.output {
                reviews += &format!("    {}\n", one_line(line));
            }
            reviews += "\n";
        }
        format!("{reviews}{table}\n{}\n{}\n{kept}", self.graded_keys(), self.confinement.sentence)
    }

    pub fn json(&self) -> Value {
        let submission = |grade: &&SavedGrade| {
            let scenarios = grade.scenarios.iter().map(|scenario| json!({"name": scenario.name, "file": scenario.file, "verdict": scenario.verdict}));
            let mut submission = json!({"name": grade.learner.name, "score": grade.score, "review": grade.review, "scenarios": scenarios.collect::<Value>(), "diagnosis": grade.faults, "feedback": feedback_path(&grade.learner.stem), "notes": self.notes(grade)});
            if !self.is_by_scenario {
                submission["criteria"] = criteria(&grade.lines);
            }
            if let Some(games) = grade.hidden {
                submission["hidden"] = json!(games);
            }
            submission
        };
        json!({"submissions": self.graded_now.iter().map(submission).collect::<Value>(), "keys": self.keys.words(), "warnings": self.warnings(), "confined": self.confinement.is_confined})
    }

    pub fn markdown(&self) -> String {
        let (class, lines, links) = (&self.class, self.class.lines(), Links::to_neighbours());
        let mut out = format!(
            "# Class table\n\n{}\n{}\n{}\n",
            markdown(&self.conditions),
            markdown(self.graded_keys()),
            markdown(&self.confinement.sentence)
        );
        for (grade, review) in self.in_review() {
            let path = feedback_path(&grade.learner.stem);
            let name = links.to(&grade.learner.name, &path, None);
            out += &format!(
                "\n**{name} needs review:** {}\n",
                markdown(self.review_sentences(grade, review))
            );
            indented(&mut out, review.output.iter().cloned());
        }
        out.extend(
            self.warnings().iter().map(|warning| format!("\n**Warning:** {}\n", markdown(warning))),
        );
        let notes = self.notes_heading("Notes");
        let header = ["Submission", "Score", "Diagnosis"]
            .into_iter()
            .chain(lines.iter().map(|line| line.name.as_str()))
            .chain(notes);
        out += &format!(
            "\n{}|---|--:|---|{}\n",
            row(header.map(|title| markdown(title).to_string()).collect()),
            "---|".repeat(lines.len() + notes.iter().len())
        );
        for grade in &self.rows {
            let own = [
                links
                    .to(&grade.learner.name, &feedback_path(&grade.learner.stem), None)
                    .to_string(),
                share_text(grade.score),
                grade.faults.join(", "),
            ];
            let verdicts = self.verdicts(grade).into_iter().map(|(word, is_broken)| {
                if is_broken { format!("**{word}**") } else { word.into() }
            });
            out += &row(own
                .into_iter()
                .chain(verdicts)
                .chain(notes.map(|_| markdown(self.notes(grade)).to_string()))
                .collect());
        }
        if self.is_by_scenario {
            out += &self.by_tag();
        }
        out += "\n## By rule\n\n| Rule | Points | Broke it | Submissions |\n|---|--:|--:|---|\n";
        for (index, line) in lines.iter().enumerate() {
            let verdicts: Tally<_> =
                class.grades.iter().map(|grade| grade.lines[index].verdict).collect();
            let share =
                100.0 * class.count(index, LineVerdict::Broken) as f64 / class.grades.len() as f64;
            out += &row(vec![
                markdown(&line.name).to_string(),
                line.max_points.to_string(),
                format!("{share:.0}%"),
                verdicts.to_string(),
            ]);
        }
        out
    }

    /// Writes each submission's score on the scenarios of each tag.
    fn by_tag(&self) -> String {
        let scenarios = self
            .class
            .grades
            .iter()
            .take(1)
            .flat_map(|grade| grade.scenarios.iter().zip(&grade.lines));
        let tags: BTreeSet<_> = scenarios
            .filter(|(_, line)| line.max_points > 0.0)
            .flat_map(|(scenario, _)| &scenario.tags)
            .collect();
        if tags.is_empty() {
            return String::new();
        }
        let header = std::iter::once("Submission".into())
            .chain(tags.iter().map(|tag| markdown(tag).to_string()));
        let mut out = format!(
            "\n## Scores by tag\n\n{}|---|{}\n",
            row(header.collect()),
            "--:|".repeat(tags.len())
        );
        for grade in self.class.grades.iter().filter(|grade| grade.score.is_some()) {
            let score = |tag: &&String| {
                let tagged = grade
                    .scenarios
                    .iter()
                    .zip(&grade.lines)
                    .filter(|(scenario, _)| scenario.tags.contains(tag));
                let (earned, possible) =
                    tagged.fold((0.0, 0.0), |(earned, possible), (_, line)| {
                        (earned + line.points.unwrap_or_default(), possible + line.max_points)
                    });
                format!("{:.2}", earned / possible)
            };
            out += &row(std::iter::once(markdown(&grade.learner.name).to_string())
                .chain(tags.iter().map(score))
                .collect());
        }
        out
    }

    pub fn csv(&self) -> Result<Vec<u8>, Problem> {
        let (mut writer, notes) =
            (csv::Writer::from_writer(Vec::new()), self.notes_heading("notes"));
        let lines = self.class.lines().iter().map(|line| line.name.as_str());
        let header =
            ["submission", "score", "diagnosis", "feedback"].into_iter().chain(lines).chain(notes);
        writer.write_record(header.map(spreadsheet_text)).map_err(Problem::new)?;
        for grade in &self.rows {
            let own = [
                spreadsheet_text(&grade.learner.name),
                grade.score.map_or(String::new(), |score| format!("{score:.4}")),
                grade.faults.join(" "),
                feedback_path(&grade.learner.stem),
            ];
            writer
                .write_record(
                    own.into_iter()
                        .chain(self.verdicts(grade).into_iter().map(|(word, _)| word.into()))
                        .chain(notes.map(|_| spreadsheet_text(&self.notes(grade)))),
                )
                .map_err(Problem::new)?;
        }
        let bytes = writer.into_inner().map_err(Problem::new)?;
        // Excel reads a file as UTF-8 only if it has the mark.
        Ok(if bytes.is_ascii() { bytes } else { ["\u{feff}".as_bytes(), &bytes].concat() })
    }
}

fn row(cells: Vec<String>) -> String {
    format!("| {} |\n", cells.join(" | "))
}
