//! Reads a step's `expect` into checks.

use crate::game::{
    Cell, EventName, Fixture, Keyword, Mark, Phase, Player, Reason, ResultKind, Winner, keywords,
};
use crate::scenario::{Check, Focus, Key, Picture, Subject, Symbols, Value};
use crate::source::yaml::{Content, Node};
use crate::source::{Field, Reader};

keywords! {
    pub enum ShipKey {
        Hits = "hits",
        Sunk = "sunk",
    }
}

pub struct ExpectReader<'a> {
    pub reader: &'a mut Reader,
    pub fixture: &'a Fixture,
    pub has_action: bool,
    pub checks: Vec<Check>,
}

impl ExpectReader<'_> {
    /// Reads `expect` itself, or with a player, the mapping under `p1` or `p2`.
    pub fn read(&mut self, node: &Node, what: &str, player: Option<Player>) {
        let Some(node) = self.non_empty(node, what) else { return };
        let Some(fields) = self.reader.fields::<Key>(node, what) else { return };
        self.checks.reserve(fields.entries.len());
        for field in fields.entries {
            let key = field.key;
            let rules = self.fixture.rules();
            if !key.exists_in(rules) {
                self.reader.note(
                    field.key_node,
                    format_args!("the `{rules}` rules have no `{key}`"),
                    || None,
                );
            } else if player.is_some() && !key.is_per_player() {
                let help = || Some("move it up, directly under `expect`".into());
                self.reader.note(
                    field.key_node,
                    format_args!("`{key}` does not go under {what}"),
                    help,
                );
            } else {
                self.field(field, player.unwrap_or(Player::One));
            }
        }
    }

    fn field(&mut self, field: Field<'_, Key>, player: Player) {
        match field.key {
            Key::P1 => self.read(field.value, "`p1`", Some(Player::One)),
            Key::P2 => self.read(field.value, "`p2`", Some(Player::Two)),
            Key::Ships => self.ships(field.value, player),
            Key::Cells => self.cells(field.value, player),
            _ => {
                if let Some((subject, expected)) = self.single_check(field, player) {
                    self.add(subject, expected, field.value);
                }
            }
        }
    }

    /// Returns `None` for a mistake, and for a key that holds several checks.
    fn single_check(
        &mut self,
        Field { key, key_node, value: node }: Field<'_, Key>,
        player: Player,
    ) -> Option<(Subject, Value)> {
        let what = key.word();
        Some(match key {
            Key::P1 | Key::P2 | Key::Ships | Key::Cells => return None,
            Key::Unchanged if !self.has_action => {
                return self.reader.fail(key_node, "`unchanged` needs an action in the same step");
            }
            _ if node.is_null() => {
                return self.reader.fail(key_node, format_args!("`{key}` has no value"));
            }
            Key::Result => (Subject::Result, self.word::<ResultKind>(node, what)?),
            Key::Reason => (Subject::Reason, self.word_or_none::<Reason>(node, what)?),
            Key::Ship => (Subject::Ship, self.ship(node)?),
            Key::Previous => (Subject::Previous, self.word_or_none::<Mark>(node, "mark")?),
            Key::Shots | Key::Hits | Key::Sunk | Key::Remaining | Key::Points | Key::ShotsLeft => (
                Subject::Counter(player, key.counter()?),
                Value::Number(self.reader.number(node, what)?),
            ),
            Key::Board => (Subject::Board(player), self.picture(node, what, Symbols::BOARD)?),
            Key::Revealed => {
                (Subject::Revealed(player), self.picture(node, what, Symbols::REVEALED)?)
            }
            Key::Phase => (Subject::Phase, self.word::<Phase>(node, what)?),
            Key::Turn => (Subject::Turn, self.word::<Player>(node, "player")?),
            Key::Winner => (Subject::Winner, self.word_or_none::<Winner>(node, what)?),
            Key::Feedback => (Subject::Feedback, self.word_or_none::<ResultKind>(node, "result")?),
            Key::Unchanged => (Subject::Unchanged, Value::Flag(self.reader.flag(node, what)?)),
            Key::Events => (Subject::Events, self.events(node)?),
            Key::Focus => (Subject::Focus, self.focus(node)?.into()),
            Key::Overflow => (Subject::Overflow, Value::Flag(self.reader.flag(node, what)?)),
        })
    }

    fn add(&mut self, subject: Subject, expected: Value, node: &Node) {
        // This also catches one subject under two spellings, such as `shots` beside `p1: {shots}`.
        if self.checks.iter().any(|check| check.subject == subject) {
            self.reader.duplicate_key(node.id, subject.label(self.fixture.notation()));
        } else {
            self.checks.push(Check { subject, expected, node: node.id });
        }
    }

    /// Returns the node, or reports a mistake if it is empty.
    fn non_empty<'n>(&mut self, node: &'n Node, what: &str) -> Option<&'n Node> {
        let is_empty = match &node.content {
            Content::Null => true,
            Content::Text(_) => false,
            Content::List(items) => items.is_empty(),
            Content::Map(entries) => entries.is_empty(),
        };
        if is_empty {
            self.reader.fail(node.id, format_args!("{what} is empty, so it would check nothing"))
        } else {
            Some(node)
        }
    }

    fn word<K: Keyword>(&mut self, node: &Node, what: &str) -> Option<Value> {
        self.reader.keyword::<K>(node, what).map(Value::word)
    }

    fn word_or_none<K: Keyword>(&mut self, node: &Node, what: &str) -> Option<Value> {
        let word = self.reader.text(node, what)?;
        if word.trim().eq_ignore_ascii_case(Value::NONE) {
            return Some(Value::None);
        }
        match K::from_word(word) {
            Some(keyword) => Some(Value::word(keyword)),
            None => self.reader.unknown(node.id, what, word, K::words().chain([Value::NONE])),
        }
    }

    fn ship(&mut self, node: &Node) -> Option<Value> {
        let id = self.reader.name(node, "ship")?;
        let is_a_ship =
            || Player::ALL.iter().any(|&owner| self.fixture.fleet(owner).index_of(id).is_some());
        let is_none = id.eq_ignore_ascii_case(Value::NONE) && !is_a_ship();
        Some(if is_none { Value::None } else { Value::Text(id.into()) })
    }

    fn ships(&mut self, node: &Node, player: Player) {
        let enemy = self.fixture.fleet(player.other()).ships();
        let mut seen = Vec::new();
        for (key, value) in self.entries(node, "`ships`") {
            let Some(id) = self.reader.key_text(key, value) else { continue };
            let Some(ship) = enemy.iter().find(|ship| &*ship.id == id) else {
                self.reader.unknown::<()>(key.id, "ship", id, enemy.iter().map(|ship| &*ship.id));
                continue;
            };
            if seen.contains(&id) {
                self.reader.duplicate_key(key.id, id);
                continue;
            }
            seen.push(id);
            let Some(value) = self.non_empty(value, "this ship") else { continue };
            let Some(fields) = self.reader.fields(value, "a ship") else { continue };
            for Field { key, value, .. } in fields.entries {
                let (subject, expected) = match key {
                    ShipKey::Hits => (
                        Subject::ShipHits(player, ship.id.clone()),
                        self.reader.number(value, "hits").map(Value::Number),
                    ),
                    ShipKey::Sunk => (
                        Subject::ShipSunk(player, ship.id.clone()),
                        self.reader.flag(value, "sunk").map(Value::Flag),
                    ),
                };
                if let Some(expected) = expected {
                    self.add(subject, expected, value);
                }
            }
        }
    }

    /// Returns the entries of a mapping, and reports a mistake if there are none.
    fn entries<'n>(&mut self, node: &'n Node, what: &str) -> &'n [(Node, Node)] {
        self.non_empty(node, what)
            .and_then(|node| self.reader.mapping(node, what))
            .unwrap_or_default()
    }

    fn cells(&mut self, node: &Node, player: Player) {
        for (key, value) in self.entries(node, "`cells`") {
            if key.as_text().is_some() && self.reader.key_text(key, value).is_none() {
                return;
            }
            if let (Some(cell), Some(mark)) = (self.cell(key), self.word::<Mark>(value, "mark")) {
                self.add(Subject::Cell(player, cell), mark, value);
            }
        }
    }

    /// An expectation names a real cell: unlike an attack, it is not a player's input.
    fn cell(&mut self, node: &Node) -> Option<Cell> {
        let at = self.reader.coordinate(node)?;
        let fixture = self.fixture;
        match fixture.cell(&at) {
            Ok(cell) => Some(cell),
            Err(reason) => {
                let help = format!("the board has {}", fixture.notation().bounds(fixture.size()));
                self.reader.fail_with_help(
                    node.id,
                    format_args!("`{at}` is not a cell: it is {reason}"),
                    help,
                )
            }
        }
    }

    fn focus(&mut self, node: &Node) -> Option<Focus> {
        let is_reset = node.as_text().is_some_and(|text| text.trim().eq_ignore_ascii_case("reset"));
        if is_reset { Some(Focus::Reset) } else { self.cell(node).map(Focus::Cell) }
    }

    fn events(&mut self, node: &Node) -> Option<Value> {
        self.non_empty(node, "`events`")?;
        let names = self.reader.one_or_more(node, "`events`")?;
        let name =
            |reader: &mut Reader, node| reader.keyword::<EventName>(node, "event").map(Value::word);
        self.reader.each(names, name).map(Value::List)
    }

    fn picture(&mut self, node: &Node, what: &str, symbols: [char; 4]) -> Option<Value> {
        let texts = self.reader.one_or_more(node, what)?;
        let texts = self.reader.each(texts, |reader, row| reader.text(row, "a row"))?;
        let lines = texts.iter().flat_map(|text| text.lines());
        let rows: Vec<_> = lines.map(Picture::symbols_in).filter(|row| !row.is_empty()).collect();
        let size = self.fixture.size();
        if let Some(stray) = rows.iter().flatten().find(|symbol| !symbols.contains(symbol)) {
            let help = format!("its symbols are {}", symbols.map(String::from).join(" "));
            return self.reader.fail_with_help(
                node.id,
                format_args!("unknown symbol `{stray}` in `{what}`"),
                help,
            );
        }
        if rows.len() != size.rows() {
            let message =
                format!("`{what}` has {} rows, but the board has {}", rows.len(), size.rows());
            return self.reader.fail_with_help(
                node.id,
                message,
                format_args!("write `{what}: |`, then one line for each row"),
            );
        }
        if let Some((line, row)) = (1..).zip(&rows).find(|(_, row)| row.len() != size.cols()) {
            let message = format!(
                "line {line} of `{what}` has {} cells, but a row has {}",
                row.len(),
                size.cols()
            );
            return self.reader.fail(node.id, message);
        }
        Some(Value::Picture(Picture::from_rows(size, &rows)))
    }
}
