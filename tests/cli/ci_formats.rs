//! JUnit and GitHub output.

use crate::support::{Folder, HIT, Output};

fn mixed_course() -> Folder {
    let course = Folder::course(HIT);
    course
        .write("scenarios/b.v2.yaml", HIT)
        .write("scenarios/d.yaml", "fixture: fleet-6x6\nmanual: Listen.\n");
    course.write(
        "scenarios/c,1.yaml",
        HIT.replace("shots: 1", "shots: 2").replace("One hit", r#""<&>: 100%,\n::\e\0""#),
    );
    course
}

#[test]
fn junit_is_well_formed_with_a_distinct_name_for_each_case() {
    let xml = mixed_course().run("verify --format junit").exits(1).out;
    assert_eq!(
        roxmltree::Document::parse(&xml)
            .unwrap()
            .descendants()
            .filter(|node| node.has_tag_name("testcase"))
            .count(),
        4
    );
    insta::assert_snapshot!(xml);
}

#[test]
fn junit_is_not_green_when_the_run_is_not() {
    let only_proposed = Folder::course("fixture: fleet-6x6\nmanual: Listen.\n");
    only_proposed
        .run("verify --format junit")
        .exits(1)
        .says("<failure message=\"nothing was checked\"");
    Folder::course(HIT)
        .run("verify --check --format junit")
        .exits(1)
        .says("<failure message=\"the reports are stale");
}

#[test]
fn github_annotates_the_failing_line_and_appends_the_report() {
    let course = mixed_course();
    course.write("summary.md", "earlier\n");
    let output = course
        .command("verify --format github")
        .env("GITHUB_STEP_SUMMARY", "summary.md")
        .output()
        .unwrap();
    insta::assert_snapshot!(Output::from(output).exits(1).out);
    let summary = course.read("summary.md");
    assert!(
        summary.starts_with("earlier\n")
            && summary.contains("## Failures")
            && summary.lines().count() < 30,
        "{summary}"
    );
}

#[test]
fn no_earlier_pass_is_published_after_a_failure_or_an_input_error() {
    let course = Folder::course(HIT);
    course.run("verify --html").exits(0);
    course.write("scenarios/a.yaml", HIT.replace("shots: 1", "shots: 2")).run("verify").exits(1);
    assert!(course.read("reports/report.html").contains("Not passed"));

    course.write("scenarios/a.yaml", HIT).run("verify").exits(0);
    course.write("scenarios/a.yaml", HIT.replace("expect", "expetc"));
    let mut command = course.command("verify --format github");
    Output::from(command.env("GITHUB_STEP_SUMMARY", "summary.md").output().unwrap()).exits(2);
    assert_eq!(course.list("reports"), ["report.html", "test-results.md"]);
    for file in ["summary.md", "reports/test-results.md", "reports/report.html"] {
        let text = course.read(file);
        assert!(text.contains("expetc") && !text.contains("Passed"), "{file}: {text}");
    }

    course.write("scenarios/a.yaml", HIT).run("verify").exits(0);
    std::fs::remove_dir_all(course.path("scenarios")).unwrap();
    course.run("verify --format junit").exits(2);
    assert!(!course.read("reports/test-results.md").contains("Passed"));
}

#[test]
fn github_annotates_input_errors() {
    let run = Folder::course(HIT.replace("shots", "shot")).run("verify --format github").exits(2);
    assert_eq!(
        run.out,
        "::error file=scenarios/a.yaml,line=5,col=27,title=Input error::unknown key `shot`%0Adid you mean `shots`?\n"
    );
}

#[test]
fn each_failing_file_is_annotated_before_any_is_twice() {
    let wrong = HIT.replace("result: hit, shots: 1", "result: miss, shots: 2");
    let run = Folder::course(&wrong)
        .write("scenarios/b.yaml", &wrong)
        .run("verify --format github")
        .exits(1);
    let files: String = run
        .out
        .lines()
        .filter_map(|line| line.strip_prefix("::error file=scenarios/")?.chars().next())
        .collect();
    assert_eq!(files, "abab");
}
