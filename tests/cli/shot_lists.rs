//! `fleetcheck replay --fixture`, on lists as people save them.

use serde_json::{Value, json};

use crate::support::{Folder, utf16};

const SHIPS: &str = "board: {rows: 5, cols: 5}\nships: [{id: destroyer, length: 2}, {id: Patrol Boat, length: 3}]\n";

fn course(list: impl AsRef<[u8]>) -> Folder {
    let course = Folder::new();
    course.write("two.yaml", SHIPS).write("shots.csv", list);
    course
}

fn audit(list: impl AsRef<[u8]>) -> Value {
    course(list).run("replay shots.csv --fixture two.yaml --format json").json()
}

#[test]
fn every_way_to_save_a_list_gives_the_same_audit() {
    let plain =
        "A1 miss\nB2 hit\nB3 sunk destroyer\nB3 repeat\nD1 hit Patrol Boat\nE1 miss\nC1 miss\n";
    let expected = audit(plain);
    assert_eq!(
        expected["fleet"][0],
        json!({"id": "destroyer", "length": 2, "cells": [[1, 1], [1, 2]]})
    );
    assert_eq!(expected["fleet"][1]["cells"], json!([[3, 0], [3, 1], [3, 2]]));
    let lists = [
        "a1,Miss\r\nb2,HIT\r\nb3,Sunk,Destroyer\r\nb3,sunk\r\nd1,hit,\"patrol boat\"\r\ne1,miss,\r\nc1,miss,-",
        "\u{feff}Game 2, by Ada;;;\n;;;\nRow;Col;Result;Ship\n0;0;miss;\n1;1;hit;\n;;;\n1;2;sunk;destroyer\n1;2;hit;\n3;0;hit;Patrol Boat\n4;0;miss;\n2;0;miss;\n",
        "RESULT\tCOLUMN\tROW\tSHIP\tNote\nmiss\t0\t0\t\tfirst\nhit\t1\t1\nsunk\t2\t1\tdestroyer\nrepeat\t2\t1\nhit\t0\t3\tPatrol Boat\t\"two\nlines\"\nmiss\t0\t4\nmiss\t0\t2\n",
        "# turn order\n1. A1 miss\n2. B 2 hit!\n3. B3 hit and sunk destroyer\n\n4. B3 repeat\n(3, 0) hit Patrol Boat\n\"E1\" \"miss\"\n2 0 missed\n",
    ];
    for list in lists {
        assert_eq!(audit(list), expected, "{list}");
    }
    assert_eq!(audit(utf16(&format!("\u{feff}{plain}"), u16::to_le_bytes)), expected);
}

#[test]
fn the_first_line_that_cannot_be_true_is_named_with_a_reason() {
    for (list, line, reason) in [
        ("cell,result\n\nA1,miss\nA1,hit\nB2,miss", 4, "that cell was a miss before"),
        ("B2 hit\nB2 sunk", 2, "a second shot there sinks nothing"),
        (
            "B2 sunk",
            1,
            "make no whole ship of the fleet; after the earlier answers it can only be \"miss\" or \"hit\"",
        ),
        (
            "A1 hit\nA2 miss\nB1 miss\nC3 miss",
            3,
            "no room for the ship that was hit at (0,0); after the earlier answers it can only be \"hit\" or \"sunk\"",
        ),
        ("A1 hit\nA2 sunk Patrol Boat", 2, "it cannot be that ship"),
        (
            "A1 hit\nA2 sunk\nC1 hit\nC2 hit\nC3 sunk\nE5 miss",
            6,
            "the game was over before this shot",
        ),
        ("F1 miss", 1, "off the board, which has rows 0 to 4"),
    ] {
        let found = audit(list);
        assert_eq!(
            (&found["verdict"], &found["line"]),
            (&json!("contradiction"), &json!(line)),
            "{list}"
        );
        assert!(found["reason"].as_str().unwrap().contains(reason), "{found}");
    }
    insta::assert_snapshot!(
        course("Round 1\nA1 hit\nA2 miss\nB1 miss\n")
            .run("replay shots.csv --fixture two.yaml")
            .exits(1)
            .out
    );
}

#[test]
fn a_game_that_never_says_sunk_needs_the_flag_and_a_placed_fleet_is_compared_directly() {
    let course = course("B2 hit\nB3 hit\nB4 hit\nB5 miss\nB1 miss\nA2 miss\nC2 miss\n");
    course.run("replay shots.csv --fixture two.yaml").exits(1).says("add --silent-sinking");
    course
        .run("replay shots.csv --fixture two.yaml --silent-sinking")
        .exits(0)
        .says("one that fits");
    course
        .run("replay shots.csv --fixture fleet-6x6 --silent-sinking")
        .exits(0)
        .says("The fixture's fleet");
    course
        .run("replay shots.csv --fixture fleet-6x6")
        .exits(1)
        .says("the answer is \"Hit and sunk\"");
}

#[test]
fn what_is_ambiguous_or_empty_is_an_input_error() {
    for (list, says) in [
        ("", "the shot list is empty"),
        ("My game\ncell,result\n", "the shot list is empty"),
        ("B3 mis\nB4 hit", "shots.csv:1:1"),
        ("B3 miss\nB4 hti", "did you mean `hit`?"),
        ("3B miss\nB4 hit", "`3B` is not a coordinate"),
        ("B3 miss\nB4", "this shot has no result"),
        ("B3 miss\nTotal: 1", "this line is not a shot"),
        ("x,y,result\n1,2,hit", "do not say which is the row"),
        ("1,1,2,hit", "more numbers than a row and a column"),
        ("B3 hit carrier", "the fixture has no ship `carrier`"),
        ("player,cell,result\nAda,B3,hit\nBo,B3,miss", "another player's shot"),
        ("cell,result,note\nB3,hit,\"good\nB3,miss,\n", "a quote is opened here"),
        (&"B3 miss\n".repeat(10_001), "limit of 10,000 shots"),
    ] {
        course(list).run("replay shots.csv --fixture two.yaml").exits(2).says(says);
    }
    course("1,2,hit")
        .run("replay shots.csv --fixture rounds-10x10")
        .exits(2)
        .says("could count from 0 or from 1");
    course("B3 hit").run("replay shots.csv").exits(2).says("--fixture");
}

#[test]
fn a_list_can_be_stepped_through_and_kept_as_a_scenario() {
    let course = course("A1 miss\nB2 hit\nB3 sunk\n");
    course
        .run("replay shots.csv --fixture two.yaml --step 2")
        .exits(0)
        .says("step 2: Attack (1,1). Hit");
    course.run("replay shots.csv --fixture two.yaml --step 4").exits(2).says("there is no step 4");
    course.run("replay shots.csv --fixture two.yaml --to-scenario kept.yaml").exits(0);
    course.run("verify kept.yaml --strict").exits(0);
    course
        .write("shots.csv", "B3 sunk")
        .run("replay shots.csv --fixture two.yaml --to-scenario bad.yaml")
        .exits(1);
    course.run("verify bad.yaml --strict").exits(0);
    assert!(course.read("bad.yaml").contains("recorded: true"));
}

#[test]
fn an_honest_list_that_a_placed_fleet_denies_is_pointed_to_any_fleet() {
    let course = course("Turn 1: J-10 H\nTurn 2: J-9 S\nTurn 3: E5 M\n");
    course.run("replay shots.csv --fixture fleet-10x10").exits(1).says("--any-fleet");
    let run = course.run("replay shots.csv --fixture fleet-10x10 --any-fleet").exits(0);
    assert!(!run.out.contains("destroyer"), "{}", run.out);
    run.says("explains the 3 shots");
}

#[test]
fn a_list_of_both_players_needs_two_fleets_and_the_right_turns() {
    let audit = |list: &str| {
        let found = course(list).run("replay shots.csv --fixture duel-10x10 --format json").json();
        format!("{} {} {}", found["verdict"], found["line"], found["reason"])
    };
    let honest = "Ann: A1 hit\nBen: A1 miss\nAnn: A2 sunk\nBen: B1 hit\n";
    assert_eq!(audit(honest), "\"consistent\" null null");
    let columns = format!("player,cell,result\n{}", honest.replace(": ", ",").replace(' ', ","));
    assert_eq!(audit(&columns), "\"consistent\" null null");
    assert_eq!(
        audit(&format!("{honest}Ben: C1 miss")),
        "\"contradiction\" 5 \"it was Ann's turn\""
    );
    for merged in ["name,cell,result\nAnn,B2,hit\nBen,B3,sunk", "1: B2 hit\n2: B3 sunk\n1: C3 miss"]
    {
        assert!(audit(merged).starts_with("\"contradiction"), "{merged}");
    }
    let again = course("Ann: B2 hit\nAnn: B3 miss\nBen: B2 miss");
    again.run("replay shots.csv --fixture duel-10x10").exits(1).says("after_hit: again");
    let false_answer = audit(&format!("{honest}Ann: J1 miss\nBen: A1 hit"));
    assert!(false_answer.starts_with("\"contradiction\" 6"), "{false_answer}");
}

#[test]
fn a_hint_about_numbering_or_two_players_comes_only_where_it_could_be_the_cause() {
    let hints = |list: &str| {
        let run = course(list).run("replay shots.csv --fixture duel-10x10").exits(1);
        ["counts from 1", "both players' shots"]
            .map(|hint| format!("{}{}", run.out, run.err).contains(hint))
    };
    assert_eq!(hints("row,col,result\n1,1,miss\n10,10,miss\n"), [true, false]);
    assert_eq!(hints("A1 miss\nA1 hit\n"), [false, true]);
    assert_eq!(hints("A1 sunk\n"), [false, false]);
}
