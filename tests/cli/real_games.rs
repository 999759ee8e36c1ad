//! Correct games with the habits of real ones score 1, and each fault costs its own line.

use crate::class_support::course;
use crate::support::{Folder, lost_lines};

const GAME: &str = "adapter/example/battleship.py";

/// A variant has a name, what it changes in the example, and the lines that it loses.
type Variant<'a> = (&'a str, &'a [(&'a str, &'a str)], &'a str);

fn console_course(rubric: &str) -> Folder {
    let course = course("console");
    course.edit("assignment.yaml", "assignment.yaml", "repeat-miss: 1", rubric);
    course
}

#[track_caller]
fn assert_losses(course: &Folder, file: &str, variants: &[Variant<'_>]) {
    for (name, changes, _) in variants {
        for other in course.list("adapter/example") {
            course.write(
                &format!("class/{name}/{other}"),
                course.read(&format!("adapter/example/{other}")),
            );
        }
        let own = file.replace("adapter/example", &format!("class/{name}"));
        for (old, new) in *changes {
            course.edit(&own, &own, old, new);
        }
    }
    let run = course.grade("class/*");
    for (name, _, lost) in variants {
        assert_eq!(
            lost_lines(&run.learner(name)),
            *lost,
            "{}",
            course.read(&format!("grades/feedback/{name}.md"))
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn a_console_game_is_read_as_a_person_would_read_it() {
    let reader = "import queue, sys, threading, time\nlines = queue.Queue()\nthreading.Thread(target=lambda: [lines.put(line.strip()) for line in sys.stdin], daemon=True).start()\ndef input(prompt):\n    print(prompt, end='', flush=True)\n    line = lines.get()\n    time.sleep(0.005)\n    return line\nROWS =";
    let only_new_marks = "    if shots:\n        for row, col in shots: print(f'\\033[{row + 2};{2 * col + 3}H' + 'oX'[(row, col) in taken], end='')\n        return print('\\033[13H')\n    print('\\033[2J\\033[H  ' +";
    let caught = "import traceback\n            try: int('Hit!')\n            except ValueError as error: traceback.print_exception(ValueError, ValueError(), error.__traceback__)";
    assert_losses(
        &console_course("bad-input: 1"),
        GAME,
        &[
            ("thread", &[("ROWS =", reader)], ""),
            ("cursor", &[("    print(\"  \" +", only_new_marks)], ""),
            (
                "brackets",
                &[
                    (
                        "\".\" if (row, col) not in shots else \"X\"",
                        "\"[ ]\" if (row, col) not in shots else \"[X]\"",
                    ),
                    ("else \"o\"", "else \"[o]\""),
                ],
                "",
            ),
            (
                "prompt",
                &[
                    ("Your shot: ", "Where will you Hit! "),
                    ("    print(\"  \" +", "    print('X is a Hit!')\n    print(\"  \" +"),
                ],
                "",
            ),
            ("traceback", &[("print(\"That is not a cell.\")", caught)], ""),
            (
                "sleeps",
                &[(
                    "            shots.add(cell)",
                    "            shots.add(cell)\n            __import__('time').sleep(20)",
                )],
                "",
            ),
            (
                "late-marks",
                &[("            draw(shots, taken)", "            draw(shots - {cell}, taken)")],
                "hit-and-miss broken",
            ),
            (
                "lone-letter",
                &[("    found = re", "    if text.isalpha(): int(text[1:])\n    found = re")],
                "bad-input broken",
            ),
        ],
    );
}

#[test]
#[ignore = "needs Python"]
fn a_refused_ship_is_known_without_words_and_must_leave_nothing_behind() {
    let refuses = "        print(\"No room there.\")";
    assert_losses(
        &console_course("ship-overlap: 1"),
        GAME,
        &[
            ("silent", &[(refuses, "")], ""),
            ("one-prompt", &[(refuses, ""), ("Where is the {name}?", "Next?")], ""),
            ("leftovers", &[(refuses, "        taken |= ship & BOARD")], "ship-overlap broken"),
            ("skips", &[(refuses, "        return set()")], "ship-overlap broken"),
            (
                "last-column",
                &[("BOARD - taken", "BOARD - {cell for cell in taken if cell[1] < 9}")],
                "ship-overlap broken",
            ),
        ],
    );
}

#[test]
#[ignore = "needs Python"]
fn a_fault_on_the_border_costs_one_line() {
    let course = course("python");
    course.edit(
        "assignment.yaml",
        "assignment.yaml",
        "repeat-miss: 1",
        "edges: 1, sinking: 1, off-board: 1",
    );
    let subclass = |answer: &str| {
        format!(
            "class Base: pass\ndef wrap(guess):\n    def wrapped(self, row, col):\n        result = guess(self, row, col)\n        {answer}\n        return result\n    return wrapped\nclass Board"
        )
    };
    let [never_sinks, refuses, unwritten] = [
        "if result == 'sunk' and 9 in (row, col): return 'hit'",
        "if row == 9: return 'invalid'",
        "if result == 'invalid': raise NotImplementedError",
    ]
    .map(subclass);
    let wrapped = ("    def guess", "    @wrap\n    def guess");
    assert_losses(
        &course,
        GAME,
        &[
            ("never-sinks", &[("class Board", &never_sinks), wrapped], "sinking broken"),
            ("refuses", &[("class Board", &refuses), wrapped], "edges broken"),
            ("unwritten", &[("class Board", &unwritten), wrapped], "off-board broken"),
        ],
    );
}

#[test]
#[ignore = "needs Python"]
fn a_bad_layout_costs_legal_fleets_alone_and_the_same_every_time() {
    let course = Folder::with_programs("--adapter console");
    let settings = course.read("console/hidden.yaml");
    let settings: Vec<_> = settings
        .lines()
        .filter(|line| !line.starts_with("games:") && !line.starts_with("rubric:"))
        .collect();
    course.write("assignment.yaml", settings.join("\n") + "\nrubric: {legal-fleets: 1, hit-and-miss: 1, sinking: 1, repeat-hit: 1, game-end: 1}");
    let game = "adapter/example/game.py";
    course.write(game, course.read("console/hidden/game.py"));
    let is_clear = "not any(ship & other for other in ships)";
    assert_losses(
        &course,
        game,
        &[
            ("overlaps", &[(is_clear, "True")], "legal-fleets broken"),
            (
                "crashes",
                &[(is_clear, "1 / (not any(ship & other for other in ships))")],
                "legal-fleets broken",
            ),
            ("one-fleet", &[("import re", "import re\nrandom.seed(7)")], ""),
            ("repeats", &[("if cell in shots:", "if False:")], "repeat-hit broken"),
        ],
    );
    assert!(course.read("grades/class.md").contains("every game met the same fleet"));
    assert!(course.read("grades/feedback/one-fleet.md").contains("Every game met the same fleet"));
    let run = course.grade("class/overlaps class/repeats --out again");
    assert_eq!(
        course.read("again/feedback/overlaps.md"),
        course.read("grades/feedback/overlaps.md")
    );
    assert_eq!(run.learner("repeats")["criteria"][3]["steps"].as_array().unwrap().len(), 2);
}

#[test]
#[ignore = "needs Node and Ruby"]
fn node_and_ruby_are_seeded_and_do_not_sleep() {
    for (command, program) in [
        (
            "node game.mjs",
            "import readline from 'node:readline/promises';\nconst io = readline.createInterface({ input: process.stdin, output: process.stdout });\nconst ship = 'A' + (1 + Math.floor(Math.random() * 9));\nlet cell;\nwhile (cell !== ship) {\n  cell = await io.question('> ');\n  await new Promise((done) => setTimeout(done, 29000));\n  console.log(cell === ship ? 'Won' : 'Miss');\n}\nio.close();",
        ),
        (
            "ruby game.rb",
            "ship = \"A#{rand(1..9)}\"\nuntil gets.strip == ship\n  sleep 29\n  puts 'Miss'\nend\nputs 'Won'",
        ),
    ] {
        let course = Folder::new();
        course.write(&format!("a/{}", command.split(' ').nth(1).unwrap()), program).write(
            "assignment.yaml",
            format!("fixture: {{board: {{rows: 2, cols: 9}}, ships: [{{id: a, length: 1}}]}}\nfleet: hidden\ngames: 5\nrubric: {{hit-and-miss: 1}}\n\
                console: {{command: {command}, cell: '{{row:A}}{{col:1}}', says: {{won: Won, miss: Miss}}}}"),
        );
        let [first, second] = ["one", "two"].map(|out| {
            let run = course.grade(&format!("a --out {out}")).scores("a", 1.0);
            assert_eq!(run.learner("a")["hidden"]["is_one_fleet"], false);
            course.read(&format!("{out}/feedback/a.games.yaml"))
        });
        assert_eq!(first, second);
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn a_c_game_that_sleeps_is_played_side_by_side_and_one_that_waits_for_more_input_has_not_failed() {
    let course = Folder::new();
    course.write("a/game.c", "#include <stdio.h>\n#include <string.h>\n#include <unistd.h>\nint main(void) {\n  char row[80], col[80];\n  while (scanf(\"%79s %79s\", row, col) == 2) {\n    usleep(300000);\n    int is_cell = !row[1] && !col[1] && strchr(\"ABCD\", *row) && strchr(\"1234\", *col);\n    puts(!is_cell ? \"No\" : *row == 'B' && strchr(\"23\", *col) ? \"Hit\" : \"Miss\");\n  }\n}");
    course.write("assignment.yaml", "fixture: {notation: a1, board: {rows: 4, cols: 4}, ships: [{id: a, length: 2, cells: [B2, B3]}]}\nfleet: fixed\nbuild: cc -o game game.c\n\
        console: {command: ./game, cell: '{row:A} {col:1}', says: {hit: Hit, miss: Miss, invalid: 'No', repeat: 'No'}}\nrubric: {hit-and-miss: 1, off-board: 1, bad-input: 1}");
    course.grade("a").scores("a", 1.0);
    assert!(course.read("grades/logs/a.log").contains("played side by side"));
}

#[cfg(feature = "browser")]
#[test]
#[ignore = "needs Chromium"]
fn a_page_gets_a_real_devices_events_and_is_read_as_its_author_wrote_it() {
    let course = Folder::new();
    course.write("adapter/example/index.html", r#"<p id=log></p><script>
        let aimed, shots = new Set(), lines = [];
        const say = (text) => { log.textContent = text; };
        for (let cell = 0; cell < 16; cell++) {
          const button = document.body.appendChild(Object.assign(document.createElement("button"), { id: `c${cell}`, textContent: "?" }));
          const shoot = () => { say(shots.has(cell) ? "Again" : [5, 6].includes(cell) ? "Hit" : "Miss"); shots.add(cell); };
          button.onclick = shoot;
        }</script>"#);
    course.write("assignment.yaml", "fixture: {notation: a1, board: {rows: 4, cols: 4}, ships: [{id: a, length: 2, cells: [B2, B3]}]}\nfleet: fixed\n\
        page: {cell: '#c{index}', status: '#log', says: {repeat: Again, hit: Hit, miss: Miss}}\nrubric: {hit-and-miss: 1, repeat-miss: 1}");
    let says = "log.textContent = text;";
    let line = "Object.assign(document.createElement('div'), { textContent: text })";
    assert_losses(
        &course,
        "adapter/example/index.html",
        &[
            ("capitals", &[("id=log", "id=log style='text-transform: uppercase'")], ""),
            ("disabled", &[("shots.add(cell);", "shots.add(cell); button.disabled = true;")], ""),
            ("transition", &[("= shoot;", "= () => document.startViewTransition(shoot);")], ""),
            (
                "pointer",
                &[(
                    "= shoot;",
                    "= () => aimed === cell && shoot(); button.onmousemove = () => (aimed = cell);",
                )],
                "",
            ),
            ("moved", &[(says, &format!("log.replaceChildren({line}, ...log.children);"))], ""),
            (
                "rewritten",
                &[(
                    says,
                    &format!(
                        "lines.push(text); log.innerHTML = ''; for (const text of lines) log.append({line});"
                    ),
                )],
                "",
            ),
            ("ignores", &[("\"Again\"", "\"Miss\"")], "repeat-miss broken"),
        ],
    );
}

#[test]
#[ignore = "needs Python"]
fn a_game_may_wait_for_the_column_again_with_no_prompt() {
    let course = console_course("off-board: 1");
    let in_two_lines = "  attack: ['{row:A}', '{col:1}']\n  answer:";
    course.edit("assignment.yaml", "assignment.yaml", "  answer:", in_two_lines);
    let ask = "def ask(part, is_good):\n    print(f'Give a {part}')\n    while not is_good(text := input()):\n        print(f'With that {part} it is not a cell')\n    return text\nROWS =";
    let shot = "ask('row', lambda it: read_cell(it + '1')) + ask('column', lambda it: read_cell('A' + it))";
    assert_losses(
        &course,
        GAME,
        &[("waits", &[("ROWS =", ask), ("input(\"Your shot: \")", shot)], "")],
    );
}
