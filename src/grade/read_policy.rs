//! Reads what an assignment asks a submission to show, and which answers it takes for which.

use super::keys::{AssignmentKey as K, RepeatedMark};
use crate::driver::Description;
use crate::game::{Fixture, Keyword, Mark, ResultKind};
use crate::scenario::{Key, Results, Subject};
use crate::source::yaml::Node;
use crate::source::{Fields, Reader};
use crate::verify::{Keys, Tolerance};

/// Whether a fleet was refused always counts. A board shows its cells too.
pub fn shows(
    reader: &mut Reader,
    fields: &Fields<'_, K>,
    fixture: Option<&Fixture>,
    driver: Option<&Description>,
    is_hidden: bool,
    is_auto: bool,
) -> Option<Keys> {
    let key = |reader: &mut Reader, node: &Node| {
        let key: Key = reader.keyword(node, "`expect` key")?;
        let rules = fixture?.rules();
        match driver?.lacks_for(key) {
            _ if matches!(key, Key::P1 | Key::P2) => reader.fail_with_help(
                node.id,
                format_args!("`{key}` is a group of keys"),
                "name the keys, which then count for both players",
            ),
            _ if is_hidden && matches!(key, Key::Ships | Key::Revealed) => reader.fail(
                node.id,
                format_args!("`{key}` depends on where the ships lie, so it cannot be checked with `fleet: hidden`"),
            ),
            _ if !key.exists_in(rules) => {
                reader.fail(node.id, format_args!("the `{rules}` rules have no `{key}`"))
            }
            // A page with no word for a win then has its lines about the end left for review.
            Some(_) if is_auto && key == Key::Phase => Some(Key::Result),
            Some(lacking) => reader.fail(node.id, format_args!("showing `{key}` needs {lacking}")),
            None => Some(key),
        }
    };
    let mut keys = match fields.get(K::Shows) {
        None if is_auto && driver?.lacks_for(Key::Phase).is_none() => vec![Key::Result, Key::Phase],
        None => vec![Key::Result],
        Some(node) => match reader.one_or_more(node, "`shows`")? {
            [] => return reader.fail(node.id, "`shows` is empty, so nothing would be checked"),
            nodes => reader.each(nodes, key)?,
        },
    };
    if keys.contains(&Key::Board) && !keys.contains(&Key::Cells) {
        keys.push(Key::Cells);
    }
    Some(Keys::only(keys.into_iter().map(Keyword::word).chain([Subject::SetupError.key()])))
}

pub fn tolerance(
    reader: &mut Reader,
    fields: &Fields<'_, K>,
    driver: Option<&Description>,
) -> Option<Tolerance> {
    let mut tolerance = Tolerance::default();
    if let Some(node) = fields.get(K::Alike) {
        let groups = reader.list(node, "`alike`")?;
        // `alike: [hit, sunk]` can mean only one thing.
        let is_one_group =
            !groups.is_empty() && groups.iter().all(|group| group.as_text().is_some());
        for node in if is_one_group { std::slice::from_ref(node) } else { groups } {
            let group = results(reader, node, "a group of results")?;
            if tolerance.alike.iter().any(|other| other.meets(group)) {
                return reader.fail_with_help(
                    node.id,
                    "a result is in two groups",
                    "join them into one",
                );
            }
            tolerance.alike.push(group);
        }
    }
    if let Some(node) = fields.optional(K::RepeatSays) {
        for field in reader.fields::<RepeatedMark>(node, "`repeat_says`")?.entries {
            let said = results(reader, field.value, "what a repeat says")?;
            tolerance.repeat_says.push((Mark::from_word(field.key.word())?, said));
        }
    }
    // What the description has no word or mark for is not asked of the program.
    if !driver?.tells_sinking_in_results() {
        tolerance.alike.push(Results::HIT_OR_SUNK);
    }
    tolerance
        .alike
        .extend(driver?.alike_results().into_iter().filter(|group| !group.says_nothing()));
    tolerance.marks_alike = !driver?.tells_sinking_in_marks();
    Some(tolerance)
}

fn results(reader: &mut Reader, node: &Node, what: &str) -> Option<Results> {
    let nodes = reader.one_or_more(node, what)?;
    let results: Results = reader
        .each(nodes, |reader, node| reader.keyword::<ResultKind>(node, "result"))?
        .into_iter()
        .collect();
    match results {
        _ if nodes.is_empty() => reader.fail(node.id, format_args!("{what} is empty")),
        _ if results.says_nothing() => {
            reader.fail(node.id, "`hit` and `miss` must be told apart, or nothing would be checked")
        }
        _ => Some(results),
    }
}
