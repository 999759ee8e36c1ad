//! Writes a run as JUnit XML.

use std::collections::HashSet;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::markdown::pages;
use crate::scenario::Body;
use crate::source::Problem;
use crate::verify::{Difference, open_checks};
use crate::verify::{Run, ScenarioRun, Verdict};
use crate::wording::{one_line, printable};

/// If the run as a whole did not succeed, `why_not_green` gives the reason.
pub fn results(run: &Run, strict: bool, why_not_green: Option<&str>) -> Result<String, Problem> {
    let mut report = Report::new("fleetcheck");
    let mut names = HashSet::new();
    for page in pages(run) {
        let mut suite = TestSuite::new(&*one_line(page.title()));
        for scenario in page.runs.iter().copied() {
            let file = one_line(&scenario.scenario.file);
            // GitLab drops a case whose name it has seen.
            let mut name = one_line(&scenario.scenario.name).into_owned();
            while !names.insert(name.clone()) {
                name = format!("{name} ({file})");
            }
            let mut case =
                TestCase::new(name, status(scenario, strict && run.is_incomplete(scenario)));
            // Jenkins would read a dot as a package.
            case.set_classname(file.replace('.', "_"));
            case.extra.insert("file".into(), (&*file).into());
            if scenario.verdict == Verdict::Partial {
                case.set_system_out(&*one_line(&open_checks(scenario)));
            }
            suite.add_test_case(case);
        }
        report.add_test_suite(suite);
    }
    // A reader of the XML alone must not see green when the exit code is not.
    if let Some(why) = why_not_green
        && report.failures + report.errors == 0
    {
        let mut suite = TestSuite::new("fleetcheck");
        suite.add_test_case(TestCase::new(
            "The run as a whole",
            non_success(NonSuccessKind::Failure, why),
        ));
        report.add_test_suite(suite);
    }
    report.to_string().map_err(|error| Problem::new(format!("cannot write the XML: {error}")))
}

fn status(run: &ScenarioRun, fails_strict: bool) -> TestCaseStatus {
    let skipped = |why: &str| {
        let mut status = TestCaseStatus::skipped();
        status.set_message(&*one_line(why));
        status
    };
    match (&run.error, &run.scenario.body, run.verdict) {
        (Some(error), ..) => non_success(
            NonSuccessKind::Error,
            &format!("{}\n{}", error.cause, error.output.join("\n")),
        ),
        (_, Body::Manual(text), _) => skipped(&format!("proposed: {text}")),
        (.., Verdict::Failed) => {
            let differences: Vec<_> =
                Difference::all(run).map(|difference| difference.in_full()).collect();
            non_success(NonSuccessKind::Failure, &differences.join("\n"))
        }
        _ if fails_strict => non_success(NonSuccessKind::Failure, &open_checks(run)),
        (.., Verdict::NotPerformed) => skipped(&open_checks(run)),
        _ => TestCaseStatus::success(),
    }
}

/// The text's first line is the message. GitLab shows only the text.
fn non_success(kind: NonSuccessKind, text: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    let text = printable(text);
    status.set_message(text.lines().next().unwrap_or_default()).set_description(&*text);
    status
}
