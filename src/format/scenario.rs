//! Reads the scenarios of one file.

use std::collections::HashSet;
use std::sync::Arc;

use super::action::{StepAction, StepKey};
use super::expect::ExpectReader;
use super::fixture_library::FixtureLibrary;
use crate::scenario::{Body, Check, FixtureFile, Scenario, Step, Subject, Value, Via};
use crate::source::yaml::{Content, Node};
use crate::source::{Fields, NodeId, Problem, Reader, Source};

use crate::game::{Action, ActionKind, Fixture, Keyword, SetupError, keywords};

/// Says whether a scenario that checks nothing is an error.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Expectations {
    Required,
    /// `--bless` accepts such a scenario, since it fills in the expectations.
    Optional,
}

keywords! {
    pub enum ScenarioKey {
        Name = "name",
        About = "about",
        Fixture = "fixture",
        Tags = "tags",
        Weight = "weight",
        Recorded = "recorded",
        Viewport = "viewport",
        Steps = "steps",
        SetupError = "setup_error",
        Manual = "manual",
    }
}

pub const VIEWPORTS: std::ops::RangeInclusive<i32> = 200..=4000;

pub struct ScenarioReader<'a> {
    source: Arc<Source>,
    file: Arc<str>,
    library: &'a FixtureLibrary,
    expectations: Expectations,
    reader: Reader,
    /// These problems are in the fixtures that this file names.
    elsewhere: Vec<Problem>,
}

impl<'a> ScenarioReader<'a> {
    pub fn new(
        source: Arc<Source>,
        file: Arc<str>,
        library: &'a FixtureLibrary,
        expectations: Expectations,
    ) -> Self {
        Self {
            source,
            file,
            library,
            expectations,
            reader: Reader::default(),
            elsewhere: Vec::new(),
        }
    }

    pub fn read(mut self, documents: &[Node]) -> Result<Vec<Arc<Scenario>>, Vec<Problem>> {
        let mut names = HashSet::new();
        let mut scenarios = Vec::with_capacity(documents.len());
        for (number, node) in (1..).zip(documents) {
            let stem = self.source.stem();
            // Nameless scenarios were not given one name, so they are told apart by number.
            let default_name = if number == 1 { stem } else { format!("{stem} ({number})") };
            let Some(scenario) = self.scenario(node, default_name) else { continue };
            if documents.len() > 1 && !names.insert(scenario.name.clone()) {
                let message =
                    format_args!("two scenarios in this file have the name `{}`", scenario.name);
                self.reader.note(node.id, message, || Some("give each its own name".into()));
            }
            scenarios.push(Arc::new(scenario));
        }
        let mut problems = self.reader.into_problems(&self.source);
        problems.extend(self.elsewhere);
        if problems.is_empty() { Ok(scenarios) } else { Err(problems) }
    }

    fn scenario(&mut self, node: &Node, default_name: String) -> Option<Scenario> {
        use ScenarioKey as K;

        let reader = &mut self.reader;
        let fields = reader.fields(node, "a scenario")?;
        let name = fields.optional(K::Name).and_then(|name| reader.name(name, "`name`"));
        let about = fields.optional(K::About).and_then(|about| reader.text(about, "`about`"));
        let tags = fields
            .get(K::Tags)
            .and_then(|tags| reader.one_or_more(tags, "`tags`"))
            .unwrap_or_default();
        let tags = reader.each(tags, |reader, tag| reader.name(tag, "a tag").map(str::to_owned));
        let weight = fields.get(K::Weight).and_then(|node| reader.amount(node, "`weight`"));
        let recorded = fields.get(K::Recorded).and_then(|node| reader.flag(node, "`recorded`"));
        let viewport = fields.get(K::Viewport).and_then(|node| viewport(reader, node));
        let fixture = reader
            .required(&fields, K::Fixture, "a scenario")
            .and_then(|node| self.library.read(reader, node, &self.source, &mut self.elsewhere));
        let mut body = self.body(&fields, fixture.as_deref())?;
        if let Some((width, node)) = viewport {
            let Body::Steps(_, steps) = &mut body else {
                return self.reader.fail(node, "`viewport` needs `steps`");
            };
            steps.first_mut()?.checks.push(Check {
                subject: Subject::Viewport,
                expected: Value::Number(width),
                node,
            });
        }
        let setup_steps = match &body {
            Body::Steps(_, steps) => steps.iter().take_while(|step| !step.has_expect()).count(),
            Body::SetupError(_) | Body::Manual(_) => 0,
        };
        Some(Scenario {
            source: self.source.clone(),
            file: self.file.clone(),
            node: node.id,
            name: name.map_or(default_name, str::to_owned),
            about: about.map(|about| about.trim().to_owned()),
            tags: tags?,
            weight: weight.unwrap_or(1.0),
            recorded: recorded.unwrap_or(false),
            viewport: viewport.map(|(width, _)| width),
            fixture: fixture?,
            body,
            setup_steps,
            is_extra: false,
            refused_ship: None,
        })
    }

    /// YAML joins a line that is indented too far to the unquoted text above it.
    fn refuse_swallowed_step(&mut self, step: &Node) {
        let Content::Map(entries) = &step.content else { return };
        for (_, value) in entries
            .iter()
            .filter(|(_, value)| value.as_text().is_some_and(|text| text.contains("- ")))
        {
            let written = self
                .source
                .outline()
                .ok()
                .and_then(|outline| outline.plain_text(value.id, &self.source.text));
            if written.is_some_and(|text| {
                text.split(['\r', '\n']).skip(1).any(|line| line.trim_start().starts_with("- "))
            }) {
                let help = || {
                    Some("line its `-` up with the other steps, or put the text in quotes".into())
                };
                self.reader.note(
                    value.id,
                    "the step below is indented too far, so it is read as part of this text",
                    help,
                );
            }
        }
    }

    fn body(
        &mut self,
        fields: &Fields<'_, ScenarioKey>,
        fixture: Option<&FixtureFile>,
    ) -> Option<Body> {
        use ScenarioKey as K;

        let mut kinds = fields
            .entries
            .iter()
            .filter(|field| matches!(field.key, K::Steps | K::SetupError | K::Manual));
        let field = match (kinds.next(), kinds.next()) {
            (Some(field), None) => field,
            (None, _) if fields.incomplete => return None,
            (None, _) => {
                return self
                    .reader
                    .fail(fields.node, "a scenario needs `steps`, `setup_error` or `manual`");
            }
            (Some(first), Some(second)) => {
                let message =
                    format_args!("a scenario has `{}` or `{}`, not both", first.key, second.key);
                return self.reader.fail(second.key_node, message);
            }
        };
        if field.key == K::SetupError {
            let error = self.reader.keyword::<SetupError>(field.value, "setup error")?;
            let check = Check {
                subject: Subject::SetupError,
                expected: Value::word(error),
                node: field.value.id,
            };
            return Some(Body::SetupError(check));
        }
        let valid = fixture.and_then(|fixture| {
            fixture.valid().map_err(|faults| self.elsewhere.extend(faults)).ok()
        });
        if field.key == K::Manual {
            return Some(Body::Manual(self.reader.name(field.value, "`manual`")?.to_owned()));
        }
        let before = self.reader.count();
        let nodes = self.reader.list(field.value, "`steps`")?;
        for node in nodes {
            self.refuse_swallowed_step(node);
        }
        let steps =
            self.reader.each(nodes, |reader, node| step(reader, node, valid.map(Arc::as_ref)))?;
        if self.reader.count() > before {
            return None;
        }
        let valid = valid?;
        let may_be_bare = self.expectations == Expectations::Optional && !steps.is_empty();
        if !may_be_bare && !steps.iter().any(Step::has_expect) {
            let message = "this scenario has no `expect`, so it would check nothing";
            return self.reader.fail_with_help(
                field.key_node,
                message,
                "add an `expect` to a step, or let `verify --bless` fill them in",
            );
        }
        Some(Body::Steps(valid.clone(), steps))
    }
}

/// With no fixture to read `expect` against, the rest of the step is still checked.
fn step(reader: &mut Reader, node: &Node, fixture: Option<&Fixture>) -> Option<Step> {
    if node.as_text().is_some() {
        let kind: ActionKind = reader.keyword(node, "action")?;
        let action = Action::bare(kind)
            .or_else(|| reader.fail(node.id, format_args!("`{kind}` needs a colon and a value")));
        return Some(Step { node: node.id, action: Some(action?), ..Step::default() });
    }
    let fields = reader.fields(node, "a step")?;
    let action = reader.action(&fields);
    let note = fields.optional(StepKey::Note).and_then(|note| reader.text(note, "`note`"));
    let only_looks = matches!(action, StepAction::OnlyLooks) && !fields.incomplete;
    let mut checks = Vec::new();
    match (fields.get(StepKey::Expect), fixture) {
        (Some(expect), _) if let Some(word) = expect.as_text() => {
            let help = format_args!("name what is expected, as in `expect: {{result: {word}}}`");
            return reader.fail_with_help(
                expect.id,
                format_args!("`expect` must be a mapping, but this is {}", expect.describe()),
                help,
            );
        }
        (Some(expect), Some(fixture)) => {
            let mut expecting = ExpectReader { reader, fixture, has_action: !only_looks, checks };
            expecting.read(expect, "`expect`", None);
            checks = expecting.checks;
        }
        (None, _) if only_looks => {
            return reader.fail(node.id, "a step needs an action or an `expect`");
        }
        _ => {}
    }
    let action = match action {
        StepAction::Given(action) => Some(action),
        StepAction::OnlyLooks => None,
        StepAction::Unreadable => return None,
    };
    let mut via = None;
    if let Some(field) = fields.field(StepKey::Via) {
        let way: Via = reader.keyword(field.value, "`via`")?;
        match (&action, way) {
            (Some(Action::Reset), Via::Form) => {
                return reader.fail(field.value.id, "the form attacks; it cannot reset");
            }
            (Some(Action::Attack { .. } | Action::Reset), _) => via = Some(way),
            _ => return reader.fail(field.key_node, "`via` goes only with `attack` or `reset`"),
        }
        checks.push(Check {
            subject: Subject::Via,
            expected: Value::Word(way.word()),
            node: field.value.id,
        });
    }
    Some(Step { node: node.id, action, via, note: note.map(|note| note.trim().to_owned()), checks })
}

fn viewport(reader: &mut Reader, node: &Node) -> Option<(i32, NodeId)> {
    let width = reader.number(node, "`viewport`")?;
    if !VIEWPORTS.contains(&width) {
        return reader.fail(
            node.id,
            format_args!(
                "`viewport` is a width from {} to {} pixels",
                VIEWPORTS.start(),
                VIEWPORTS.end()
            ),
        );
    }
    Some((width, node.id))
}
