//! A run as one JSON document.

use serde_json::{Map, Value, json};

use crate::class::Grade;
use crate::game::Keyword;
use crate::verify::Difference;
use crate::verify::{Diagnosed, Run, ScenarioRun, Tally};

pub fn results(run: &Run, why_not_green: Option<&str>) -> Value {
    let mut summary = tally(&run.verdicts());
    summary.insert("checks".into(), tally(&run.checks()).into());
    let keys = &run.selection.policy.keys;
    json!({
        "ok": why_not_green.is_none(),
        "why_not": why_not_green,
        "keys": (!keys.is_all()).then(|| keys.words()),
        "target": run.target.to_string(),
        "not_shown": run.keys_not_shown(),
        "diagnosis": faults(&run.diagnosis.faults),
        "unexplained": run.diagnosis.unexplained,
        "summary": summary,
        "scenarios": run.scenarios.iter().map(scenario).collect::<Value>(),
    })
}

pub fn faults(faults: &[Diagnosed]) -> Value {
    faults
        .iter()
        .map(|fault| json!({"name": fault.name, "sign": fault.shown_by, "advice": fault.advice}))
        .collect()
}

fn tally<V: Keyword>(tally: &Tally<V>) -> Map<String, Value> {
    let counts = tally.iter().map(|(verdict, count)| (verdict.word().to_owned(), count.into()));
    std::iter::once(("total".into(), tally.total().into())).chain(counts).collect()
}

fn scenario(run: &ScenarioRun) -> Value {
    let scenario = &run.scenario;
    let difference = |difference: Difference<'_>| {
        let place = scenario.source.locate(difference.judged.check.node);
        json!({
            "step": difference.step,
            "line": place.as_ref().map(|place| place.line),
            "column": place.as_ref().map(|place| place.column),
            "key": difference.subject(),
            "expected": difference.expected(),
            "performed": difference.performed(),
        })
    };
    json!({
        "name": scenario.name,
        "file": scenario.file,
        "fixture": scenario.fixture.setup.name,
        "tags": scenario.tags,
        "weight": scenario.weight,
        "recorded": scenario.recorded,
        "verdict": run.verdict,
        "verdict_when_reused": run.verdict_when_reused,
        "checks": tally(&run.tally),
        "differences": Difference::all(run).map(difference).collect::<Value>(),
        "error": run.error.as_ref().map(|error| json!({"cause": error.cause, "output": error.output})),
    })
}

pub fn criteria(grade: &Grade<'_>) -> Value {
    let mut all = Vec::new();
    for line in &grade.lines {
        let mut written = json!({"name": line.weight.name, "verdict": line.verdict, "points": line.points, "max_points": line.weight.points});
        if let Some(steps) = grade.saved_line(line).and_then(|saved| saved.steps.clone()) {
            written["steps"] = steps;
        }
        all.push(written);
    }
    all.into()
}
