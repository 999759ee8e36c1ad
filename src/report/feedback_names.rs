//! The names of one submission's feedback files, which all lie in one folder.

use crate::grade::GradedLine;

pub struct FeedbackNames {
    pub page: String,
    /// The page only links to the full tables.
    pub tables: String,
    /// The names of the other files start with this.
    prefix: String,
}

impl FeedbackNames {
    pub fn of_submission(stem: &str) -> Self {
        Self {
            page: format!("{stem}.md"),
            tables: format!("{stem}.tables.md"),
            prefix: format!("{stem}."),
        }
    }

    /// These names are for a folder that holds the reports of just one submission.
    pub fn alone() -> Self {
        Self { page: "feedback.md".into(), tables: "test-results.md".into(), prefix: String::new() }
    }

    pub(super) fn start_screenshot(&self) -> String {
        format!("{}start.png", self.prefix)
    }

    pub(super) fn screenshot(&self, line: &GradedLine, place: usize) -> String {
        match line.criterion {
            Some(criterion) => format!("{}{criterion}.png", self.prefix),
            None => format!("{}line-{}.png", self.prefix, place + 1),
        }
    }

    /// The games on hidden fleets are saved as scenarios and as a trace.
    pub(super) fn games(&self) -> [String; 2] {
        ["games.yaml", "games.trace.jsonl"].map(|name| format!("{}{name}", self.prefix))
    }
}
