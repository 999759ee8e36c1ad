//! House rules in each command, and `fleetcheck generate`.

use crate::support::Folder;

const SHIPS: &str = "ships: [{id: a, length: 2, at: [1, 1], orientation: horizontal}, {id: b, length: 1, cells: [[3, 3]]}]";

fn with_house(rules: &str, house: &str) -> Folder {
    let folder = Folder::new();
    let ships = if rules == "duel" { "ships: [{id: a, length: 2}]" } else { SHIPS };
    folder.write(
        "f.yaml",
        format!("rules: {rules}\nboard: {{rows: 4, cols: 4}}\nhouse: {{{house}}}\n{ships}\n"),
    );
    folder
}

#[test]
fn a_house_rule_that_is_unknown_or_makes_no_sense_is_an_error_at_its_line() {
    for (rules, house, message) in [
        ("hunt", "tuching: never", "did you mean `touching`?"),
        ("hunt", "touching: nevr", "did you mean `never`?"),
        ("hunt", "after_hit: again", "needs two players"),
        ("duel", "shots: 9", "is for one player"),
        ("hunt", "shots: 0", "from 1"),
        ("hunt", "around_wreck: miss", "needs `touching: never`"),
    ] {
        with_house(rules, house)
            .run("generate f.yaml --out out")
            .exits(2)
            .says(message)
            .says("f.yaml:3:");
    }
}

#[test]
fn a_game_under_house_rules_is_recorded_in_format_2_replayed_and_reported() {
    let folder =
        with_house("hunt", "touching: never, around_wreck: miss, repeat_costs: shot, shots: 3");
    let play = folder.pipe("play f.yaml --record game.jsonl", "3,3\n2,2\n0,0\n0,1\n").exits(0);
    play.says("The water round it is marked")
        .says("still a miss. That spends a shot")
        .says("Miss. Game over")
        .says("Ignored");
    let trace = folder.read("game.jsonl");
    assert!(trace.starts_with(r#"{"trace":2,"#), "{trace}");
    assert!(
        trace.contains(r#"{"event":"water-marked","by":1,"ship":"b","cells":[[2,2],[2,3],[3,2]]}"#),
        "{trace}"
    );
    folder.run("replay game.jsonl --to-scenario scenarios/game.yaml").exits(0);
    folder.run("verify --strict").exits(0);
    assert!(
        folder
            .read("reports/inline.md")
            .contains("ships may not touch, even at a corner; a repeat costs a shot;")
    );
    folder
        .edit("game.jsonl", "old.jsonl", r#""trace":2"#, r#""trace":1"#)
        .run("replay old.jsonl")
        .exits(2)
        .says("format 1");

    let plain = with_house("hunt", "touching: allowed");
    plain.pipe("play f.yaml --record game.jsonl", "").exits(0);
    assert!(plain.read("game.jsonl").starts_with(r#"{"trace":1,"#));
}

#[test]
fn the_computer_shoots_again_after_a_hit_and_never_at_marked_water() {
    let folder = Folder::new();
    let cells = ('A'..='J').flat_map(|row| (1..=10).map(move |col| format!("{row}{col}\n")));
    let input = format!("random\nready\n{}", cells.collect::<String>());
    folder
        .pipe("play again-10x10 --vs best --seed 3 --record game.jsonl", &input)
        .exits(0)
        .says("Player 2 wins");
    let trace = folder.read("game.jsonl");
    assert_eq!(trace.matches(r#""ship-hit","by":2"#).count(), 20);
    assert!(!trace.contains(r#""shot-repeated","by":2"#) && !trace.contains("wrong-turn"));
}

#[test]
fn explore_and_page_name_the_rule_that_they_cannot_handle() {
    let folder = with_house("hunt", "touching: never, around_wreck: miss");
    folder
        .run("explore f.yaml")
        .exits(0)
        .says("water-is-marked-round-wrecks")
        .says("No symmetry was assumed");
    folder.run("page f.yaml").exits(2).says("`around_wreck: miss`");
    folder
        .edit("f.yaml", "big.yaml", "rows: 4, cols: 4", "rows: 7, cols: 7")
        .run("explore big.yaml")
        .exits(2)
        .says("`around_wreck: miss`");
    folder.run("page apart-10x10").exits(0);
}

#[test]
fn simulate_says_how_often_a_budget_is_enough() {
    let found = Folder::new()
        .run("simulate budget-5x5 --strategy random,best --games 500 --format json")
        .exits(0)
        .json();
    let [random, best] = [0, 1].map(|row| found["strategies"][row]["share_won"].as_f64().unwrap());
    // Ten random shots of 25 cover five given cells once in 211 games.
    assert!(random < 0.02 && best > 0.2, "{random} {best}");
}

#[test]
fn generated_scenarios_pass_and_are_not_overwritten_unasked() {
    let folder = Folder::new();
    folder.write(
        "f.yaml",
        "board: {rows: 8, cols: 8}\nships: [{id: a, length: 4}, {id: b, length: 2}]\n",
    );
    let run = folder.run("generate f.yaml --out scenarios").exits(0);
    run.says(&format!("{} files", folder.list("scenarios").len()));
    assert!(
        folder.path("scenarios/sinking.yaml").exists()
            && !folder.path("scenarios/turns.yaml").exists()
    );
    insta::assert_snapshot!(folder.read("scenarios/repeat-hit.yaml"));
    folder.run("verify --strict --tag repeat-hit,ship-overlap").exits(0);
    folder.write("scenarios/sinking.yaml", "mine");
    folder.run("generate f.yaml --out scenarios").exits(2).says("--force");
    assert_eq!(folder.read("scenarios/sinking.yaml"), "mine");
    folder.run("generate f.yaml --out scenarios --force").exits(0);
    folder.run("verify --strict").exits(0);
    folder.run("play f.yaml").exits(2).says("needs either `cells`");
}

#[test]
fn the_smallest_and_the_largest_board_get_what_they_have_room_for() {
    let folder = Folder::new();
    folder.write("one.yaml", "board: {rows: 1, cols: 1}\nships: [{id: a, length: 1}]\n");
    folder.run("generate one.yaml --out one").exits(0).says("too small for hit-and-miss, edges");
    assert_eq!(folder.list("one"), ["after-the-end.yaml", "game-end.yaml", "reset.yaml"]);
    folder.write("big.yaml", "notation: a1\nboard: {rows: 26, cols: 26}\nships: [{id: a, length: 26}, {id: b, length: 3}]\n");
    assert!(!folder.run("generate big.yaml --out big").exits(0).out.contains("too small"));
    folder.run("verify one big --strict").exits(0);
}

#[test]
fn a_fleet_that_can_never_be_placed_does_not_fit() {
    let ships = "ships: [{id: a, length: 3}, {id: b, length: 3}, {id: c, length: 3}]";
    let folder = Folder::new();
    folder
        .write("f.yaml", format!("rules: duel\nboard: {{rows: 2, cols: 5}}\n{ships}"))
        .run("play f.yaml")
        .exits(2)
        .says("fleet-does-not-fit");
    folder.edit("f.yaml", "f.yaml", "cols: 5", "cols: 6").run("play f.yaml").exits(0);
    folder
        .edit("f.yaml", "f.yaml", "board:", "house: {touching: corners}\nboard:")
        .run("play f.yaml")
        .exits(2)
        .says("fleet-does-not-fit");
}

#[test]
fn faults_asks_for_no_catch_that_the_notation_rules_out() {
    let missed = |notation: &str| {
        let fixture = format!(
            "notation: {notation}, board: {{rows: 6, cols: 6}}, ships: [{{id: a, length: 2, at: @, orientation: vertical}}]"
        );
        let at = if notation == "a1" { "B2" } else { "[1, 1]" };
        let course =
            Folder::course(format!("fixture: {{{}}}\nmanual: x", fixture.replace('@', at)));
        course.run("faults --format json").exits(1).json()["missed"].to_string()
    };
    assert!(missed("row-col").contains("fraction-truncated"));
    assert!(!missed("a1").contains("fraction-truncated"));
    // With one ship, the first sinking is the last.
    assert!(!missed("a1").contains("wins-on-first-sinking"));
}
