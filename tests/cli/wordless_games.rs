//! Games that need setup steps, or that show their answers in other ways than words.

use crate::support::{Folder, lost_lines, repository};

const BOARD: &str = "board: {rows: 5, cols: 5}, ships: [{id: A, length: 3}, {id: B, length: 2}]";

/// Each learner has the same files, and one more whose text names their fault.
fn class(assignment: &str, file: &str, learners: &[(&str, String)]) -> Folder {
    let course = Folder::new();
    course.write("assignment.yaml", assignment);
    for (name, text) in learners {
        for own in ["solo.py", "duel.py", "index.html", "game.js"] {
            let source = repository().join("tests/programs/wordless").join(own);
            course.write(&format!("class/{name}/{own}"), std::fs::read(source).unwrap());
        }
        course.write(&format!("class/{name}/{file}"), text);
    }
    course
}

#[track_caller]
fn assert_losses(course: &Folder, losses: &[(&str, &str)]) {
    let run = course.grade("class/*");
    for (name, lost) in losses {
        let feedback = course.read(&format!("grades/feedback/{name}.md"));
        assert_eq!(lost_lines(&run.learner(name)).replace(" broken", ""), *lost, "{feedback}");
    }
}

fn named_for_their_faults<'a>(names: &[&'a str]) -> Vec<(&'a str, String)> {
    names.iter().map(|&name| (name, name.into())).collect()
}

#[test]
#[cfg(unix)]
#[ignore = "needs Python"]
fn a_console_game_is_read_by_colours_and_a_count_and_is_played_again() {
    let assignment = format!(
        "fixture: {{{BOARD}}}
fleet: hidden
games: 8
console:
  command: python3 solo.py
  start: {{key: r}}
  cell: '{{row}} {{col}}'
  board: '^E (.*)  #'
  marks: {{hit: {{colour: red}}, miss: {{text: O, colour: blue}}}}
  ships_left: 'Afloat: \\d'
  says: {{won: Play again, lost: Play again}}
  reset: [y, {{then: start}}]
shows: [result, phase]
rubric: {{hit-and-miss: 1, sinking: 1, repeat-miss: 1, game-end: 1, reset: 1, new-game: 1}}"
    );
    let faults =
        ["right", "early-count", "costly-repeat", "keeps-shots", "plays-once", "other-fleet"];
    let course = class(&assignment, "fault.txt", &named_for_their_faults(&faults));
    assert_losses(
        &course,
        &[
            ("right", ""),
            ("early-count", "sinking"),
            ("costly-repeat", "repeat-miss"),
            ("keeps-shots", "reset, new-game"),
            ("plays-once", "reset, new-game"),
        ],
    );
    let feedback = course.read("grades/feedback/other-fleet.md");
    assert!(feedback.contains("ships of these lengths: 4 and 2."), "{feedback}");
}

#[test]
#[ignore = "needs Python"]
fn two_players_toss_a_coin_and_see_their_results_only_on_boards() {
    let assignment = format!(
        "fixture: {{rules: duel, {BOARD}}}
console:
  command: python3 duel.py
  cell: '{{row}} {{col}}'
  place: '{{first}} {{direction}}'
  board: '^<(.*)> <(.*)>$'
  marks: {{hit: X, miss: o}}
  says: {{won: Over, second: Player 2 starts}}
shows: [result, phase]
rubric: {{hit-and-miss: 1, repeat-miss: 1, game-end: 1, turns: 1, legal-fleets: 1}}"
    );
    let course =
        class(&assignment, "fault.txt", &named_for_their_faults(&["right", "shoots-again"]));
    let run = course.grade("class/*").scores("right", 1.0);
    assert!(lost_lines(&run.learner("shoots-again")).contains("turns"), "{}", run.out);
}

#[cfg(feature = "browser")]
fn page_class(placing: &str, learners: &[(&str, &str, &str)]) -> Folder {
    let assignment = format!(
        "fixture: {{{BOARD}}}
fleet: hidden
games: 3
page:
  start:
    - {{click: '#cookies', optional: true}}
    - {{field: '#level', text: easy}}
    - {{key: r}}
    - {placing}
    - {{button: let's go}}
  cell: '#enemy > :nth-child({{index:1}})'
  marks: {{hit: {{text: 💥}}, miss: {{colour: blue}}}}
  ships_left: '#afloat'
  says: {{won: {{in: '#left'}}, lost: {{in: '#right', text: Winner}}}}
  reset: {{then: start}}
shows: [result, phase]
rubric: {{hit-and-miss: 1, sinking: 1, repeat-miss: 1, game-end: 1, reset: 1}}"
    );
    let settings = |&(name, way, fault)| (name, format!("const way = '{way}', fault = '{fault}';"));
    class(&assignment, "settings.js", &learners.iter().map(settings).collect::<Vec<_>>())
}

#[test]
#[cfg(feature = "browser")]
#[ignore = "needs Chromium"]
fn a_page_has_its_ships_placed_and_is_read_by_text_colour_and_place() {
    let learners = [
        ("dragged", "html5", ""),
        ("costly", "click", "costly-repeat"),
        ("early", "click", "early-list"),
    ];
    let course = page_class("{place_ships: '#own'}", &learners);
    assert_losses(&course, &[("dragged", ""), ("costly", "repeat-miss"), ("early", "sinking")]);
}

#[test]
#[cfg(feature = "browser")]
#[ignore = "needs Chromium"]
fn either_kind_of_drag_works_and_a_page_that_never_gets_into_play_needs_review() {
    let drags =
        "{drag: .ship, to: '#own > :nth-child(7)'}\n    - {place_ships: '#own', from: .ship}";
    let course = page_class(drags, &[("html5", "html5", ""), ("pointer", "pointer", "")]);
    assert_losses(&course, &[("html5", ""), ("pointer", "")]);

    course.edit("assignment.yaml", "assignment.yaml", "key: r", "key: x");
    std::fs::remove_dir_all(course.path("grades")).unwrap();
    let run = course.grade("class/html5").exits(1);
    assert!(run.learner("html5")["score"].is_null(), "{}", run.out);
    assert!(course.read("grades/feedback/html5.md").contains("(html5.start.png)"));
    assert!(course.path("grades/feedback/html5.start.png").exists());
}
