//! A grade as Gradescope's `results.json`.

use serde_json::{Value, json};

use super::blocks::as_text;
use super::diagnostic;
use super::feedback::FeedbackPage;
use super::run_report::RunReport;
use super::table::totals;
use crate::grade::{GradedBy, GradingResult, LineVerdict};
use crate::source::Problem;
use crate::wording::one_line;

/// Every output is marked as text, since Gradescope would otherwise render HTML in it.
pub fn results(result: &GradingResult, page: &FeedbackPage<'_>) -> Value {
    let mut tests = Vec::new();
    for (played, line) in result.lines.iter().zip(&page.grade.lines) {
        let name = match result.graded_by {
            GradedBy::Rubric => played.name.clone(),
            GradedBy::Scenario => {
                let scenario = &result.run.scenarios[played.runs.start].scenario;
                format!("{} ({})", scenario.name, scenario.fixture.setup.name)
            }
        };
        tests.push(json!({
            "name": one_line(&name),
            "name_format": "text",
            "score": line.points.unwrap_or_default(),
            "max_score": line.weight.points,
            "status": if line.verdict == LineVerdict::Holds { "passed" } else { "failed" },
            "output": as_text(&page.line_blocks(line)),
            "output_format": "text",
        }));
    }
    let mut output = match result.graded_by {
        GradedBy::Rubric => as_text(&page.blocks()),
        GradedBy::Scenario => as_text(&page.trouble()) + &totals(&RunReport::of_grade(result)),
    };
    // Gradescope must be given a number, so the text has to say that it is not a grade.
    let review = &page.grade.review;
    if review.is_some() {
        output.insert_str(
            0,
            "The score shown here is not your grade. Please show this to the course's staff.\n\n",
        );
    }
    let extra_data = json!({"needs_review": review.is_some(), "review": review});
    json!({"output": output, "output_format": "text", "extra_data": extra_data, "tests": tests})
}

/// Without a document, a learner would see only that the autograder failed.
pub fn input_errors(problems: &[Problem]) -> Value {
    let output = format!(
        "Your work has not been graded, because the autograder is not set up correctly. Please show this to the course's staff.\n\n{}",
        diagnostic::plain(problems)
    );
    json!({"score": 0, "output": output, "output_format": "text", "tests": []})
}
