//! This module reads the `console:` section of an assignment.

use std::path::Path;

use regex::Regex;

use super::board::BoardPattern;
use super::colours::COLOUR_NAMES;
use super::line::{Typing, read_line};
use crate::driver::CommandLine;
use crate::driver::inner_path::read_inner_path;
use crate::driver::marks::Marks;
use crate::driver::patterns::{Says, Word, read_pattern};
use crate::driver::template::{Field, Template, Values, attack_lines, can_be_typed, name_a_cell};
use crate::game::{Coordinate, Fixture, Keyword, Line, Orientation, Setup, Size, keywords};
use crate::source::yaml::Node;
use crate::source::{Fields, Reader};

keywords! {
    pub enum ConsoleKey {
        Command = "command",
        Cell = "cell",
        Start = "start",
        Place = "place",
        Directions = "directions",
        Attack = "attack",
        FleetFile = "fleet_file",
        ShotsFile = "shots_file",
        Answer = "answer",
        Says = "says",
        Until = "until",
        Board = "board",
        Marks = "marks",
        ShipsLeft = "ships_left",
        Reset = "reset",
        Prompt = "prompt",
        Auto = "auto",
    }
}

use ConsoleKey as K;

const WHAT: &str = "`console`";

#[derive(Debug, Clone)]
pub struct ConsoleDescription {
    pub command: CommandLine,
    cell: Template,
    pub start: Vec<Typing>,
    /// These lines start another game, once one is over.
    pub reset: Vec<Typing>,
    /// This is empty if the program is not told its fleet.
    place: Vec<Template>,
    directions: [String; 2],
    attack: Vec<Template>,
    pub fleet_file: Option<String>,
    pub shots_file: Option<String>,
    /// Each entry is a question and what to type for it.
    pub answers: Vec<(Regex, Typing)>,
    pub says: Says,
    pub board: Option<BoardPattern>,
    /// What this finds changes whenever a ship sinks.
    pub ships_left: Option<Regex>,
    pub prompt: Option<Regex>,
}

impl ConsoleDescription {
    /// `is_given` says that the program must be told its fleet.
    pub fn read(
        reader: &mut Reader,
        node: &Node,
        course: &Path,
        fixture: Option<&Fixture>,
        is_given: bool,
    ) -> Option<Self> {
        let description = Self::read_keys(reader, node, course)?;
        let Some((key, message, help)) = description.flaw(fixture, is_given) else {
            return Some(description);
        };
        let place = node.entry(key.word()).map_or(node, |(_, value)| value);
        reader.fail_with_help(place.id, message, help)
    }

    /// Reads each key, and does not ask whether they are enough for a game. Beside `auto`, a missing
    /// `command` is no mistake, although there is then no description.
    pub fn read_keys(reader: &mut Reader, node: &Node, course: &Path) -> Option<Self> {
        let before = reader.count();
        let fields = reader.fields::<K>(node, WHAT)?;
        let command = match fields.get(K::Auto) {
            Some(_) => fields.get(K::Command),
            None => reader.required(&fields, K::Command, WHAT),
        };
        let command = command.and_then(|node| CommandLine::read(reader, node, "`command`", course));
        let cell = fields
            .optional(K::Cell)
            .and_then(|node| Template::read(reader, node, "`cell`", Field::OF_A_CELL));
        let mut typing =
            |key, start| fields.get(key).and_then(|node| Typing::read_all(reader, node, start));
        let start = typing(K::Start, None).unwrap_or_default();
        let reset = typing(K::Reset, Some(&start)).unwrap_or_default();
        let place = templates(reader, &fields, K::Place, Field::ALL);
        let attack = templates(reader, &fields, K::Attack, Field::OF_AN_ATTACK);
        let [fleet_file, shots_file] = [K::FleetFile, K::ShotsFile]
            .map(|key| fields.optional(key).and_then(|node| read_inner_path(reader, node)));
        let answers = fields.optional(K::Answer).and_then(|node| {
            let entries = reader.mapping(node, "`answer`")?;
            reader.each(entries, |reader, (question, typed)| {
                let question = read_pattern(reader, question, "a question");
                match <[Typing; 1]>::try_from(Typing::read_all(reader, typed, None)?) {
                    Ok([answer]) => Some((question?, answer)),
                    Err(_) => reader.fail(typed.id, "a question gets one line, or one key"),
                }
            })
        });
        let says = Says::read(reader, fields.optional(K::Says), fields.optional(K::Until));
        let [prompt, ships_left] = [K::Prompt, K::ShipsLeft].map(|key| {
            fields.optional(key).and_then(|node| read_pattern(reader, node, &format!("`{key}`")))
        });
        let board = board(reader, &fields);
        let directions = directions(reader, &fields);
        let description = Self {
            command: command?,
            cell: cell.unwrap_or_default(),
            start,
            reset,
            ships_left,
            attack: if attack.is_empty() { vec![Template::of(Field::Cell)] } else { attack },
            answers: answers.unwrap_or_default(),
            says: says?,
            place,
            directions,
            fleet_file,
            shots_file,
            board,
            prompt,
        };
        (reader.count() == before).then_some(description)
    }

    /// Checks that the keys work together. If they do not, this returns the key to point at, a
    /// message and a help text.
    fn flaw(
        &self,
        fixture: Option<&Fixture>,
        is_given: bool,
    ) -> Option<(K, &'static str, &'static str)> {
        let names_a_cell = |lines: &[Template]| {
            let uses_cell =
                lines.iter().any(|line| line.uses(&[Field::Cell, Field::First, Field::Last]));
            name_a_cell(&lines.iter().chain(uses_cell.then_some(&self.cell)).collect::<Vec<_>>())
        };
        Some(if !names_a_cell(&self.attack) {
            (
                K::Cell,
                "an attack must say both a row and a column",
                r#"give `cell`, such as "{row:A}{col:1}""#,
            )
        } else if self.place.is_empty() && (is_given || self.fleet_file.is_some()) {
            (
                K::Place,
                "the program must be told its fleet, so this needs `place`",
                "if it places its own ships, say `fleet: hidden`. If they always lie as in the fixture, say `fleet: fixed`",
            )
        } else if !self.place.is_empty() && !names_a_cell(&self.place) {
            (
                K::Place,
                "`place` must say where a ship lies",
                "use `{first}`, with a `cell` that says both a row and a column",
            )
        } else if self.board.is_none()
            && !self.says.tells_hit_from_miss(fixture.is_some_and(|it| it.cells_to_hit() == 1))
        {
            (
                K::Says,
                "there is no way to tell a hit from a miss",
                "give `says` a `miss` and a `hit`, or give `board` and `marks`",
            )
        } else if !self.says.places().is_empty() {
            (K::Says, "`in` names an element of a page", "give just the pattern")
        } else if self.says.has(Word::Second) && fixture.is_some_and(|it| !it.rules().two_players())
        {
            (
                K::Says,
                "`second` is for two players",
                "if the computer starts, its turn is skipped anyway",
            )
        } else if !self.reset.is_empty() && (self.fleet_file.is_some() || self.shots_file.is_some())
        {
            (K::Reset, "a program that reads its game from files plays only once", "delete `reset`")
        } else if self.board.iter().flat_map(|board| board.marks.looks()).any(|look| {
            look.colour.as_ref().is_some_and(|name| !COLOUR_NAMES.contains(&&*name.to_lowercase()))
        }) {
            (
                K::Marks,
                "a terminal has no such colour",
                "use black, red, green, yellow, blue, magenta, cyan or white",
            )
        } else {
            return None;
        })
    }

    /// Returns the last thing that `ships_left` finds in this text.
    pub fn ships_left_in(&self, text: &str) -> Option<String> {
        Some(self.ships_left.as_ref()?.find_iter(text).last()?.as_str().into())
    }

    pub fn places_ships(&self) -> bool {
        !self.place.is_empty()
    }

    pub fn attack_lines(&self, at: &Coordinate, fixture: &Fixture) -> Option<Vec<String>> {
        attack_lines(&self.attack, &self.cell, at, fixture)
    }

    /// Returns the templates that together write one cell.
    pub fn cell_templates(&self) -> Vec<Template> {
        if self.attack.iter().any(|line| line.uses(&[Field::Cell])) {
            vec![self.cell.clone()]
        } else {
            self.attack.clone()
        }
    }

    /// Returns the name and the lines of the file of ships, if the program reads one.
    pub fn fleet_file_for(&self, setup: &Setup) -> Option<(&str, Vec<String>)> {
        let mut lines = Vec::new();
        for ship in setup.layout.fleets().iter().flatten() {
            lines.extend(self.place_lines(&ship.id, ship.line(setup.notation)?, setup.size()?)?);
        }
        Some((self.fleet_file.as_deref()?, lines))
    }

    /// Returns `None` if a ship that runs off the board would be mistaken for a ship that fits.
    pub fn place_lines(&self, id: &str, ship: Line, size: Size) -> Option<Vec<String>> {
        let fill = |ship: Line| {
            let [first, last] = [0, ship.length - 1]
                .map(|step| self.cell.fill(&Values::of_cell(size, ship.cell(step))));
            let others = &[
                (Field::Cell, first.clone()),
                (Field::First, first),
                (Field::Last, last),
                (Field::Id, id.into()),
                (Field::Length, ship.length.to_string()),
                (Field::Direction, self.directions[ship.orientation as usize].clone()),
            ];
            self.place
                .iter()
                .map(|line| line.fill(&Values { others, ..Values::of_cell(size, ship.start) }))
                .collect::<Vec<_>>()
        };
        let lines = fill(ship);
        let is_on_board = ship.cells().all(|(row, col)| size.cell(row, col).is_some());
        let is_mistaken = !is_on_board
            && size
                .placements(ship.length.max(1) as usize)
                .any(|legal| fill(legal.into()) == lines);
        (!is_mistaken && lines.iter().all(|line| can_be_typed(line))).then_some(lines)
    }
}

fn templates(
    reader: &mut Reader,
    fields: &Fields<'_, K>,
    key: K,
    allowed: &[Field],
) -> Vec<Template> {
    let what = format!("`{key}`");
    let nodes =
        fields.optional(key).and_then(|node| reader.one_or_more(node, &what)).unwrap_or_default();
    reader
        .each(nodes, |reader, node| Template::read(reader, node, &what, allowed))
        .unwrap_or_default()
}

fn directions(reader: &mut Reader, fields: &Fields<'_, K>) -> [String; 2] {
    let mut words = ["H", "V"].map(String::from);
    let given = fields
        .optional(K::Directions)
        .and_then(|node| reader.fields::<Orientation>(node, "`directions`"));
    for field in given.into_iter().flat_map(|given| given.entries) {
        words[field.key as usize] = read_line(reader, field.value).unwrap_or_default();
    }
    words
}

fn board(reader: &mut Reader, fields: &Fields<'_, K>) -> Option<BoardPattern> {
    match (fields.optional(K::Board), fields.optional(K::Marks)) {
        (Some(row), Some(marks)) => read_pattern(reader, row, "`board`")
            .zip(Marks::read(reader, marks, false))
            .map(|(row, marks)| BoardPattern { row, marks }),
        (Some(alone), None) | (None, Some(alone)) => reader.fail(
            alone.id,
            "`board` and `marks` go together: one finds the rows, and the other reads their cells",
        ),
        (None, None) => None,
    }
}
