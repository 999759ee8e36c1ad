//! These tests cover `fleetcheck simulate` and `play --vs`.

use crate::support::{Folder, Output};

#[test]
fn the_figures_for_a_seed_are_the_same_on_any_number_of_threads() {
    let run = |seed, threads| {
        let arguments = format!(
            "simulate --strategy hunt-target,best --placement uniform,adaptive --games 250 --seed {seed} --format json"
        );
        Output::from(
            Folder::new().command(&arguments).env("RAYON_NUM_THREADS", threads).output().unwrap(),
        )
        .exits(0)
        .json()["strategies"]
            .clone()
    };
    let figures = run(1, "1");
    assert_eq!(figures, run(1, "3"));
    assert_ne!(figures, run(2, "1"));
    assert_eq!(figures[3]["games"], 250);
}

#[test]
fn recorded_games_replay_clean_and_took_the_shots_that_were_reported() {
    for fixture in ["fleet-6x6", "patrol-5x5", "rounds-10x10"] {
        let folder = Folder::new();
        let figures = folder
            .run(&format!("simulate {fixture} --games 4 --record g.jsonl --format json"))
            .exits(0)
            .json();
        let shots: f64 = figures["strategies"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| 4.0 * row["mean"].as_f64().unwrap())
            .sum();
        folder
            .run("replay g.jsonl --run 1")
            .exits(0)
            .says(&format!("OK: {shots} actions in 24 runs"));
        folder.run("simulate --record g.jsonl").exits(2).says("already exists");
    }
}

#[test]
fn the_table_comes_with_a_histogram() {
    insta::assert_snapshot!(
        Folder::new().run("simulate fleet-6x6 --strategy random --games 200").exits(0).out
    );
}

#[test]
fn a_fleet_that_will_not_fit_is_an_error_that_leaves_no_trace() {
    let folder = Folder::new();
    folder.write(
        "tight.yaml",
        "rules: duel\nboard: {rows: 2, cols: 3}\nships: [{id: a, length: 3}, {id: b, length: 3}]",
    );
    folder.run("simulate tight.yaml --games 5").exits(0);
    folder.write("tight.yaml", "rules: duel\nboard: {rows: 2, cols: 5}\nships: [{id: a, length: 3}, {id: b, length: 3}, {id: c, length: 3}]");
    folder.run("simulate tight.yaml --record g.jsonl").exits(2).says("does-not-fit");
    folder.write("tight.yaml", "rules: duel\nboard: {rows: 3, cols: 3}\nships: [{id: a, length: 3}, {id: b, length: 3}, {id: c, length: 3}]");
    folder
        .run("simulate tight.yaml --placement edge --record g.jsonl")
        .exits(2)
        .says("does not fit");
    assert_eq!(folder.list(""), ["tight.yaml"]);
}

fn in_reading_order(cells: std::ops::Range<usize>) -> String {
    cells.map(|index| format!("{},{}\n", index / 10, index % 10)).collect()
}

#[test]
fn a_game_against_the_computer_is_recorded_resumed_and_hides_its_fleet() {
    let folder = Folder::new();
    let opening = folder.pipe(
        "play --vs best --seed 3 --record g.jsonl",
        &format!("random\nready\n{}", in_reading_order(0..2)),
    );
    let opening = opening
        .exits(0)
        .says("has placed its fleet")
        .says("The computer: ")
        .says("Player 2: Shots 2");
    assert!(!opening.out.contains("Player 2's fleet") && !opening.out.contains("Hand over"));
    folder
        .pipe("play --vs best --seed 3 --resume g.jsonl", &in_reading_order(2..100))
        .exits(0)
        .says("Player 2 wins");
    folder.run("replay g.jsonl").exits(0);
    assert!(!folder.read("g.jsonl").contains("shot-repeated"));
    folder.run("play fleet-6x6 --vs best --record h.jsonl").exits(2).says("two players");
    assert_eq!(folder.list(""), ["g.jsonl"]);
}

#[test]
fn the_computer_hides_a_ship_where_earlier_games_were_shot_last() {
    let folder = Folder::new();
    folder.write(
        "sea.yaml",
        "rules: duel\nboard: {rows: 10, cols: 10}\nships: [{id: tug, length: 2}]",
    );
    folder.write(
        "old.yaml",
        "board: {rows: 10, cols: 10}\nships: [{id: tug, length: 2, cells: [[9, 8], [9, 9]]}]",
    );
    folder.pipe("play old.yaml --record old.jsonl", &in_reading_order(0..100)).exits(0);
    for seed in 1..4 {
        let play = format!(
            "play sea.yaml --vs random --seed {seed} --learn old.jsonl --record g.jsonl --force"
        );
        folder.pipe(&play, "random\nready\n").exits(0).says("learnt from 1 game");
        assert!(folder.read("g.jsonl").contains(r#""by":2,"ship":"tug","cell":[9,"#));
    }
}
