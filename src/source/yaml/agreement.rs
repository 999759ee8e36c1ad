//! The outline changes neither which texts are accepted nor what they mean.
//! `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a run longer and different.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{Content, Node, Outline, Style, build, is_plain, parse};
use crate::game::arbitrary::seeded;

const SAMPLES: &[&str] = &[
    include_str!("../../../scenarios/fleet-6x6/partial-hit-reveals-nothing.yaml"),
    include_str!("../../../scenarios/rounds-10x10/move-a-ship.yaml"),
    include_str!("../../../scenarios/small-boards/placed-fleets.yaml"),
    "steps:\n- attack: [-, 0]\n  expect: {result: miss}#ok\n- note: |\n    idle",
    "a: &a # why\n  - &b 0x1\n  - [k: v, ? w]\nb: !!map {c: *a, d: *b}\n---\n&a e: &a f\n",
];

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "", " ", "  ", "\t", "\n", "\n", "\n  ", "\r", "\r\n", "---", "\n---\n", "\n...\n", "#", " # c",
    "-", "- ", "\n- ", ":", ": ", "?", "? ", ",", ", ", "[", "]", "{", "}", "\"", "'", "\\", "|",
    ">", "|+", ">2-", "|\n  t", "&a", "&a ", "&b ", "*a", "*b ", "!", "!!", "!!str", "!!float ",
    "!<", "!<a,b>", "!e!", "%", "%41", "%YAML 1.1\n---\n", "%TAG !e! x:\n---\n", "@", "<<",
];

#[rustfmt::skip]
const SCALARS: &[&str] = &[
    "", "a", "b c", "-", "~", "null", "0", "7", "-1", "007", "+1", "-0", "0x1", "1e0", "1.50", ".5",
    "true", "True", "99999999999999999999", "é", "\u{a0}", "\u{ff21}", "🚢", "'q'", "\"\\u00e9\"",
    "hi!", "a !:,b", "!!str", "!!float 1", "&a 0o7", "&b x", "*a",
];

fn piece() -> impl Strategy<Value = &'static str> {
    prop_oneof![2 => select(PIECES), 1 => select(SCALARS)]
}

/// Generates YAML that is mostly valid, in every style of collection.
fn generated() -> impl Strategy<Value = String> {
    select(SCALARS).prop_map(String::from).prop_recursive(3, 16, 3, |inner| {
        let items = prop::collection::vec((select(SCALARS), inner), 0..4);
        (items, 0..5).prop_map(|(items, style)| {
            let write = |(key, value): &(&str, String)| match style {
                0 => value.clone(),
                1 | 2 => format!("{key}: {value}"),
                3 => format!("\n- {}", value.replace('\n', "\n  ")),
                _ => format!("\n{key}: {}", value.replace('\n', "\n  ")),
            };
            let items: Vec<_> = items.iter().map(write).collect();
            match style {
                0 | 1 => format!("[{}]", items.join(", ")),
                2 => format!("{{{}}}", items.join(",")),
                _ => items.concat(),
            }
        })
    })
}

fn texts() -> impl Strategy<Value = String> {
    let random_pieces = prop::collection::vec(piece(), 0..10).prop_map(|pieces| pieces.concat());
    let whole = prop_oneof![select(SAMPLES).prop_map(String::from), generated(), random_pieces];
    let edits = prop::collection::vec((any::<Index>(), 0..3_usize, piece()), 0..3);
    (whole, edits).prop_map(|(mut text, edits)| {
        for (at, length, piece) in edits {
            let start = text.floor_char_boundary(at.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + length), piece);
        }
        text
    })
}

/// Returns the tree as text, with its ids, or `None` if the input was refused.
fn tree<E>(documents: Result<Vec<Node>, E>) -> Option<String> {
    documents.ok().map(|documents| format!("{documents:?}"))
}

fn as_users_read(text: &str) -> Option<String> {
    let outline = Outline::scan(text);
    tree(parse(text, || outline.as_ref().map_err(Clone::clone)))
}

/// Panics unless the outline has each node at a place where just that could be written.
fn assert_placed(node: &Node, outline: &Outline, text: &str) {
    let written = &text[outline.shown_at(node.id).unwrap()];
    let Some((_, style)) = outline.editable(node.id) else { return };
    let is_scalar = matches!(style, Style::Plain | Style::Delimited);
    assert_eq!(is_scalar, matches!(node.content, Content::Null | Content::Text(_)), "{node:?}");
    match &node.content {
        Content::Text(value) if style == Style::Plain && !written.contains(['\r', '\n']) => {
            assert_eq!(value, written)
        }
        Content::List(items) => {
            for item in items {
                assert_placed(item, outline, text);
            }
        }
        Content::Map(entries) => {
            for (key, value) in entries {
                assert_placed(key, outline, text);
                assert_placed(value, outline, text);
            }
        }
        _ => {}
    }
}

#[test]
fn a_key_that_is_not_plain_text_reads_the_same_the_quick_way() {
    for key in ["? ", "~", "null", "Null", "NULL", "'null'", "''", "7", "true", "[a]", "{a: b}"] {
        let text = format!("{{first: 1, {key}: 2, last: 3}}");
        let general = tree(build(&text, None));
        assert!(is_plain(&text) && general.is_some(), "{text}");
        assert_eq!(as_users_read(&text), general, "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_text_reads_the_same_with_and_without_the_outline(text in texts()) {
        let outline = Outline::scan(&text);
        let outlined = outline.as_ref().map_err(Clone::clone).and_then(|outline| build(&text, Some(outline)));
        match (&outline, &outlined) {
            (Ok(outline), Ok(nodes)) => {
                for node in nodes {
                    assert_placed(node, outline, &text);
                }
            }
            (_, Err(error)) => {
                prop_assert!(text.get(error.bytes.clone()).is_some(), "{error:?}");
                // The outline's own refusals are for aliases and limits, never for grammar.
                let is_broken_by_padding = text.split("!<").skip(1).any(|rest| {
                    rest.split('>').next().is_some_and(|tag| tag.contains('!') && tag.contains(','))
                });
                prop_assert!(!error.is_syntax || is_broken_by_padding || build(&text, None).is_err(), "{error:?}");
            }
            _ => {}
        }
        let outlined = tree(outlined);
        if is_plain(&text) {
            prop_assert_eq!(&tree(build(&text, None)), &outlined);
        }
        prop_assert_eq!(&as_users_read(&text), &outlined);
        prop_assert_eq!(&as_users_read(&format!("# *new*\n{text}")), &outlined);
    }
}
