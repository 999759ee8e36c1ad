use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use super::*;
use crate::driver::process::connection::reply_to;
use crate::game::arbitrary::seeded;
use crate::game::{Counter, Phase};
use crate::scenario::Subject;

fn parse(reply: Value) -> Result<Observation, String> {
    let board = Board { notation: Notation::A1, size: Size::new(2, 2).unwrap(), own_size: None };
    read(reply.as_object().unwrap(), board).map(|reply| reply.seen).map_err(|error| error.cause)
}

#[test]
fn what_is_absent_or_self_reported_is_not_shown() {
    assert_eq!(
        parse(json!({"id": 1, "shots": null, "unchanged": true, "focus": "reset", "extra": 1})),
        Ok(Observation::default())
    );
}

#[test]
fn a_wrongly_typed_value_is_named() {
    let wrong = json!({"result": true, "shots": "1", "hits": 1.5, "board": "..", "ships": {"S1": 2}, "phase": "over", "turn": 3, "p2": [], "cells": {"x": "hit"}, "error": 1, "unsupported": "yes", "size": {"rows": 0}});
    for (key, value) in wrong.as_object().unwrap() {
        assert!(
            parse(json!({key: value})).unwrap_err().contains(&format!("`{key}` must be")),
            "{key}"
        );
    }
    assert!(parse(json!({"result": []})).is_err());
}

#[test]
fn an_error_stands_for_a_rejection_unless_there_is_a_result() {
    assert_eq!(parse(json!({"error": "no"})).unwrap().result, Some(Results::REJECTIONS));
    assert_eq!(
        parse(json!({"error": "no", "result": "HIT"})).unwrap().sure_result(),
        Some(ResultKind::Hit)
    );
}

#[test]
fn a_board_of_the_wrong_size_matches_nothing_at_that_edge() {
    let rows = |reply| {
        parse(reply).unwrap().sides[Player::One].board.as_ref().unwrap().rows().collect::<Vec<_>>()
    };
    assert_eq!(rows(json!({"board": ["..M", "h"]})), [". ?", "H ?"]);
    assert_eq!(
        rows(json!({"board": ["..M", "H..", "..."], "size": {"rows": 3, "cols": 3}})),
        [". .", "H ."]
    );
}

#[test]
fn a_reply_is_not_lost_for_a_deep_state_or_half_a_character() {
    let line = format!(
        r#"{{"id": 1, "state": {}{}, "error": "\ud83d"}}"#,
        "[".repeat(5000),
        "]".repeat(5000)
    );
    assert!(parse(reply_to(1, line.as_bytes()).unwrap().into()).unwrap().result.is_some());
}

fn words() -> impl Strategy<Value = String> {
    let own = [
        "id",
        "error",
        "size",
        "rows",
        "cols",
        "state",
        "note",
        "unsupported",
        "none",
        "A1",
        "9,9",
        "1",
        "MH",
        "",
    ];
    select(
        Key::words()
            .chain(ResultKind::words())
            .chain(Phase::words())
            .chain(own)
            .collect::<Vec<_>>(),
    )
    .prop_map(String::from)
}

fn replies() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        (-1..28).prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        words().prop_map(Value::from),
        ".{0,6}".prop_map(Value::from)
    ];
    let fields = |values: BoxedStrategy<Value>| {
        prop::collection::vec((words(), values), 0..4).prop_map(Value::from_iter)
    };
    fields(
        leaf.prop_recursive(3, 20, 4, move |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
                fields(inner)
            ]
        })
        .boxed(),
    )
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_line_panics_and_no_value_is_invented(mut reply in replies(), damage in any::<Option<(prop::sample::Index, u8)>>()) {
        reply["id"] = 1.into();
        let mut line = reply.to_string().into_bytes();
        if let Some((at, byte)) = damage {
            *at.get_mut(&mut line) = byte;
        }
        let Some(fields) = reply_to(1, &line) else { return Ok(()) };
        let Ok(seen) = parse(fields.clone().into()) else { return Ok(()) };
        let (shots, board) = (Subject::Counter(Player::One, Counter::Shots), Subject::Board(Player::One));
        for (subject, other_source) in [(Subject::Result, "error"), (Subject::Phase, "phase"), (shots, "p1"), (board, "p1")] {
            let is_sent = fields.contains_key(subject.key()) || fields.contains_key(other_source);
            prop_assert!(is_sent || seen.value(&subject).is_none());
        }
    }
}
