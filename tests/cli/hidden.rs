//! Programs that lay their own fleet.

use serde_json::json;

use crate::support::{Folder, lost_lines};

const GAME: &str = "console/hidden/game.py";

#[test]
#[ignore = "needs Python"]
fn a_console_game_that_shoots_back_loses_only_what_it_breaks() {
    let course = Folder::with_programs("");
    let faults = [
        ("right", "Miss.", "Miss.", ""),
        (
            "sinks-at-two",
            "struck[0] <= shots else",
            "len(struck[0] & shots) >= 2 else",
            "sinking broken",
        ),
        (
            "wins-early",
            "if all(ship <= shots for",
            "if 1 < sum(ship <= shots for",
            "game-end broken, after-the-end blocked",
        ),
        ("wraps", "([A-F])([1-6])", "([A-F])([0-6])", "off-board broken"),
        ("no-last-row", "([A-F])(", "([A-E])(", "edges broken"),
        (
            "crashes-at-the-end",
            "print(\"You win.\")",
            "print(winner)",
            "game-end broken, after-the-end blocked",
        ),
    ];
    for (name, old, new, _) in faults {
        course.edit(GAME, &format!("class/{name}/game.py"), old, new);
    }
    let folders = faults.map(|(name, ..)| format!("class/{name}")).join(" ");
    let found = course
        .run(&format!("grade --assignment console/hidden.yaml {folders} --out out --format json"))
        .exits(0)
        .json();
    for (submission, (name, .., lost)) in
        found["submissions"].as_array().unwrap().iter().zip(faults)
    {
        assert_eq!(
            lost_lines(submission),
            lost,
            "{}",
            course.read(&format!("out/feedback/{name}.md"))
        );
    }
    assert_eq!(found["submissions"][0]["hidden"]["fleets"], 6);
    insta::assert_snapshot!(course.read("out/feedback/sinks-at-two.md"));
    course.run("replay out/feedback/sinks-at-two.games.trace.jsonl").exits(0);
    course.run("verify out/feedback/sinks-at-two.games.yaml --strict").exits(0);
}

#[test]
#[ignore = "needs Python"]
fn ships_that_overlap_are_found_by_counting_and_a_fleet_of_other_ships_blocks_the_rest() {
    let course = Folder::with_programs("");
    course.edit("console/hidden.yaml", "silent.yaml", "sunk: Sunk, hit: Hit", "hit: Hit|Sunk");
    course.edit("silent.yaml", "silent.yaml", " sinking: 1,", "");
    course.edit(
        GAME,
        "overlap/game.py",
        "not any(ship & other for other in ships)",
        "all(len(ship & other) == (len(ships) == 1) for other in ships)",
    );
    course
        .run_in("overlap", "verify --assignment ../silent.yaml")
        .exits(1)
        .says("6 hits, and the fleet has 7 cells: it ends too soon, or two ships overlap");
    course.edit(GAME, "other/game.py", "(3, 2, 2)", "(4, 3, 2, 2)");
    let run = course.run_in("other", "verify --assignment ../silent.yaml").exits(1);
    run.says("11 hits, and the fleet has 7 cells: the game may have other ships")
        .says("fix hit-and-miss first")
        .says("Score: 0.000");
    course
        .run_in("other", "fuzz --assignment ../silent.yaml --games 3 --save found.yaml")
        .exits(1)
        .says("cannot be true");
    course.run("verify other/found.yaml").exits(0);
    course.run_in("console/hidden", "fuzz --assignment ../hidden.yaml --games 3").exits(0);
}

#[test]
#[ignore = "needs Python"]
fn an_adapter_is_told_that_the_fleet_is_hidden_and_a_game_with_one_answer_earns_nothing() {
    let course = Folder::with_programs("--adapter python");
    let lay = "    assert request.hidden\n    for row, ship in enumerate(request.ships):\n        game.place(ship.id, ship.length, 2 * row, 1, False)\n    return game\n    for ship in";
    course.edit("adapter/adapter.py", "adapter/adapter.py", "    for ship in", lay);
    let assignment = "fixture: fleet-10x10\nfleet: hidden\nprogram: python3 {course}/adapter/host.py\nshows: [result, phase]\nrubric: {hit-and-miss: 1, sinking: 1, game-end: 1, new-game: 1}";
    course.write("a.yaml", assignment);
    course.edit(
        "adapter/example/battleship.py",
        "misses/battleship.py",
        "def guess(",
        "def guess(self, row, col):\n        return \"miss\"\n\n    def unused(",
    );
    let found = course
        .run("grade --assignment a.yaml adapter/example misses --format json")
        .exits(0)
        .json();
    assert_eq!(
        (lost_lines(&found["submissions"][0]), &found["submissions"][0]["hidden"]["fleets"]),
        (String::new(), &json!(1))
    );
    assert_eq!(
        lost_lines(&found["submissions"][1]),
        "hit-and-miss broken, sinking not-shown, game-end not-shown, new-game not-shown"
    );
}

#[test]
fn what_cannot_be_asked_of_a_hidden_fleet_is_an_input_error() {
    let course = Folder::with_programs("");
    for (text, says) in [
        ("fixture: duel-10x10\nfleet: hidden\nrubric: {edges: 1}", "needs rules for one player"),
        ("fixture: fleet-6x6\ngames: 3\nrubric: {edges: 1}", "`games` is only for `fleet: hidden`"),
        (
            "fixture: fleet-6x6\nfleet: hidden\ngames: 0\nrubric: {edges: 1}",
            "must be from 1 to 1000",
        ),
        (
            "fixture: fleet-6x6\nfleet: hidden\nshows: [revealed]\nrubric: {edges: 1}",
            "depends on where the ships lie",
        ),
        ("fixture: fleet-6x6\nfleet: hidden\nrubric: {ship-overlap: 1}", "it needs `fleet: given`"),
        (
            "fixture: fleet-6x6\nfleet: hidden\nrubric: {scenarios/fleet-6x6: 1}",
            "cannot be played with `fleet: hidden`",
        ),
    ] {
        course
            .write("a.yaml", format!("program: x\n{text}"))
            .run("verify --assignment a.yaml")
            .exits(2)
            .says(says);
    }
}
