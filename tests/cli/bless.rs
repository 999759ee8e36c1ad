//! These tests cover `fleetcheck verify --bless`.

use crate::support::{Folder, HIT, steps, utf16};

/// Blesses twice, since the second run must change nothing.
#[track_caller]
fn assert_blessed(before: impl AsRef<[u8]>, after: impl AsRef<[u8]>, code: i32) {
    let course = Folder::course(before);
    for _ in 0..2 {
        let run = course.run("verify --bless");
        let saved = std::fs::read(course.path("scenarios/a.yaml")).unwrap();
        assert!(saved == after.as_ref(), "{}\n{}", String::from_utf8_lossy(&saved), run.err);
        run.exits(code);
    }
}

#[test]
fn only_the_differing_values_change() {
    let before = "\
# Заметка
fixture:   'fleet-6x6'
steps:
- attack: 1,1   # why
  expect: { result: 'miss' , ship: S2, hits: 1.0, shots: \"7\" }  # so

- attack: [0, 0]
  expect:
    cells: {\"0,0\": hit}
    events:
    - ship-hit
    - ship-sunk
    board: |  # the marks
      ......
      .h..M.
      ......
      ......
      ......
      ......
";
    let mended = [
        ("'miss'", "'hit'"),
        ("steps:", "recorded: true\nsteps:"),
        ("S2", "S1"),
        ("\"7\"", "\"1\""),
        ("\": hit", "\": miss"),
        ("ship-hit\n    - ship-sunk", "shot-missed"),
        ("......\n      .h..M.", "M.....\n      .h...."),
    ];
    let after = mended.iter().fold(before.to_owned(), |text, (old, new)| text.replace(old, new));
    assert_blessed(before, &after, 0);
    let as_notepad =
        |text: &str| utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes);
    assert_blessed(as_notepad(before), as_notepad(&after), 0);
    Folder::course(before)
        .run("verify --bless")
        .says("-    cells: {\"0,0\": hit}\n")
        .says("+    cells: {\"0,0\": miss}\n");
}

#[test]
fn a_file_keeps_its_encoding_and_its_mark() {
    let after = format!("\u{feff}# Флот 🚢\n{HIT}");
    let before = after.replace("shots: 1", "shots: 2");
    assert_blessed(&before, &after, 0);
    assert_blessed(utf16(&before, u16::to_be_bytes), utf16(&after, u16::to_be_bytes), 0);
}

#[test]
fn whatever_is_accepted_can_be_blessed() {
    let after = "\
fixture: fleet-6x6
recorded: true
steps:
  - attack: [-, 0]
    expect: {result: invalid, shots: &a 0}
  - attack: [0, 0]
    expect: &a {result: miss}#ok
";
    for comment in ["", "# *new*\n"] {
        let after = format!("{comment}{after}");
        assert_blessed(after.replace("miss", "hit").replace("&a 0", "&a 7.0"), &after, 0);
    }
}

#[test]
fn bare_actions_are_filled_in_and_marked_as_recorded() {
    let before = "fixture: fleet-6x6\nsteps:\n  - attack: [0, 0] # water\n  - tick # now\n  - tick:\n\n  # last\n  - {tick: true}\n  - tick:\n    note: |\n      idle\n  - tick";
    let after = "\
fixture: fleet-6x6
recorded: true
steps:
  - attack: [0, 0] # water
    expect: {result: miss, shots: 1, hits: 0, sunk: 0, remaining: 2}
  - tick: # now
    expect: {result: announced, feedback: miss}
  - tick:
    expect: {result: idle}

  # last
  - {tick: true, expect: {result: idle}}
  - tick:
    note: |
      idle
    expect: {result: idle}
  - tick:
    expect: {result: idle}";
    for end in ["\n", "\r\n", "\r"] {
        assert_blessed(before.replace('\n', end), after.replace('\n', end), 0);
    }
    let idle = "{tick: true, expect: {result: idle}}";
    assert_blessed(
        steps("tick, tick: true"),
        steps(&format!("{idle}, {idle}")).replace("steps", "recorded: true\nsteps"),
        0,
    );
}

#[test]
fn a_rejection_is_never_written_unasked() {
    let typos = [format!("{HIT}  - attack: 1.1\n"), HIT.replace("[1, 1]", "[1, 11]")];
    for typo in &typos {
        assert_blessed(typo, typo, 1);
    }
    let asked =
        |reason| steps(&format!("{{attack: x, expect: {{result: invalid, reason: {reason}}}}}"));
    assert_blessed(asked("empty"), asked("malformed"), 0);
}

#[test]
fn nothing_is_edited_through_an_alias() {
    for (first, second) in [("[0, 0]", "[1, 1]"), ("[1, 1]", "[0, 0]")] {
        let shared = steps(&format!(
            "{{attack: {first}, expect: &e {{result: miss}}}}, {{attack: {second}, expect: *e}}"
        ));
        assert_blessed(&shared, &shared, 1);
        Folder::course(shared).run("verify --bless").says("shared through an alias");
    }
}

#[test]
fn what_follows_a_typo_and_a_rejection_of_another_kind_are_left_alone() {
    for left in [
        steps("{attack: 1.1}, {attack: [1, 2], expect: {hits: 2}}"),
        steps("{attack: x, expect: {result: refused, reason: wrong-turn}}"),
        steps("{attack: x, expect: {result: invalid}}, {expect: {result: hit}}"),
    ] {
        assert_blessed(&left, &left, 1);
    }
}

#[test]
fn a_comment_inside_a_list_or_a_step_is_never_lost() {
    let events = |list| {
        format!(
            "fixture: fleet-6x6\nsteps:\n- attack: 0,0\n  expect:\n    events: [ # why\n      {list}]\n"
        )
    };
    assert_blessed(events("ship-hit"), events("shot-missed"), 0);
    assert_blessed(events("ship-hit, ship-sunk"), events("ship-hit, ship-sunk"), 1);
    let open = "fixture: fleet-6x6\nsteps:\n  - {attack: [0, 0] # water\n    }\n";
    assert_blessed(open, open, 2);
    Folder::course(open).run("verify --bless").says("cannot be edited safely");
}

#[test]
fn a_passing_scenario_is_left_alone_and_check_only_shows_the_diff() {
    let course = Folder::new();
    course.run("init").exits(0);
    course.run("verify --bless --check").exits(0).says("would change 0 files");
    course.run("verify --bless").exits(0).says("Blessed 0 files");

    // One mistyped shot makes this a game that never ends.
    let file = "scenarios/fleet-6x6/terminal-guard.yaml";
    course.edit(file, file, "[1, 2]", "[2, 2]");
    let mistyped = course.read(file);
    course
        .run("verify --bless --check")
        .exits(1)
        .says("+recorded: true")
        .says("Nothing was written");
    assert_eq!(course.read(file), mistyped);
    course.run("verify --bless").says("Blessed 1 file.");
    assert!(course.read(file).contains("recorded: true"));
}
