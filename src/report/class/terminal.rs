//! What `grade` prints: a table of the submissions that it was asked about, or JSON.

use serde_json::{Value, json};

use super::report::{ClassReport, feedback_path};
use crate::class::{Grade, share_text};
use crate::report::json::criteria;
use crate::report::table::{cell, table};
use crate::verify::Tally;
use crate::wording::{count, one_line};

impl ClassReport<'_> {
    pub fn text(&self) -> String {
        let mut out = String::new();
        for (record, review, sentences) in self.in_review() {
            let name = one_line(&record.learner.name);
            out += &format!("{name} needs review: {}\n", one_line(&sentences));
            for line in &review.output {
                out += &format!("    {}\n", one_line(line));
            }
            out += "\n";
        }
        out.extend(self.how_to_settle_reviews().map(|hint| format!("{hint}\n\n")));
        let lines = if self.is_by_scenario { "Scenarios" } else { "Rubric lines" };
        let mut table = table(&["Submission", "Score", lines, "Diagnosis"], [1]);
        let mut grades = self.asked_for.clone();
        grades.sort_by_key(|grade| grade.points.is_some());
        for grade in grades {
            let record = grade.record;
            let mut verdicts = if self.is_by_scenario {
                record.scenarios.iter().map(|it| it.verdict).collect::<Tally<_>>().to_string()
            } else {
                grade.lines.iter().map(|line| line.verdict).collect::<Tally<_>>().to_string()
            };
            verdicts += if grade.is_late { "; late" } else { "" };
            verdicts += if grade.adjustment.is_some() { "; adjusted" } else { "" };
            let name = cell(&record.learner.name);
            table.add_row([name, share_text(grade.share()), verdicts, record.faults.join("\n")]);
        }
        out += &format!("{table}\n");
        out.extend(self.descriptions().map(|sentence| sentence + "\n"));
        out.extend(self.most_broken().map(|sentence| format!("{}\n", one_line(&sentence))));
        out += &format!("{}\n{}\n", self.graded_keys(), self.confinement.sentence);
        if let earlier @ 1.. = self.class.grades.len().saturating_sub(self.asked_for.len()) {
            out += &format!("The class table keeps {} from earlier runs.\n", count(earlier, "row"));
        }
        out
    }

    pub fn json(&self) -> Value {
        json!({
            "submissions": self.asked_for.iter().map(|grade| self.submission(grade)).collect::<Value>(),
            "keys": self.keys.words(),
            "warnings": self.warnings(),
            "confined": self.confinement.is_confined,
        })
    }

    fn submission(&self, grade: &Grade<'_>) -> Value {
        let record = grade.record;
        let scenarios = record.scenarios.iter();
        let scenarios =
            scenarios.map(|it| json!({"name": it.name, "file": it.file, "verdict": it.verdict}));
        let mut submission = json!({
            "name": record.learner.name,
            "score": grade.share(),
            "late": grade.is_late,
            "review": grade.review,
            "scenarios": scenarios.collect::<Value>(),
            "diagnosis": record.faults,
            "feedback": feedback_path(record),
            "notes": self.notes(grade),
        });
        if !self.is_by_scenario {
            submission["criteria"] = criteria(grade);
        }
        if let Some(description) = &record.description {
            submission["description"] = json!(description);
        }
        if let Some(games) = record.hidden {
            submission["hidden"] = json!(games);
        }
        submission
    }
}
