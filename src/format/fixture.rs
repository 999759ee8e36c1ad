//! Reads a fixture into a [`Setup`], and writes a [`Fixture`] back.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::house::{House, read_house};
use crate::game::{
    Cell, Coordinate, Fixture, Keyword, Layout, Notation, Orientation, Part, PerPlayer, Player,
    Position, RuleSet, Rules, Setup, ShipId, ShipSetup, keywords, whole_number,
};
use crate::scenario::Parts;
use crate::source::yaml::{Content, Node, NodeId};
use crate::source::{Fields, Reader};

keywords! {
    pub enum FixtureKey {
        Name = "name",
        Rules = "rules",
        House = "house",
        Notation = "notation",
        Board = "board",
        Ships = "ships",
        Scheme = "scheme",
        Fleets = "fleets",
    }
}

keywords! {
    pub enum BoardKey {
        Rows = "rows",
        Cols = "cols",
    }
}

keywords! {
    pub enum FleetKey {
        P1 = "p1",
        P2 = "p2",
    }
}

keywords! {
    pub enum ShipSetupKey {
        Id = "id",
        Length = "length",
        Cells = "cells",
        At = "at",
        Orientation = "orientation",
    }
}

/// This decides whether a one-player fixture must say where its ships lie.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Placing {
    #[default]
    Required,
    /// The caller lays the fleet itself.
    Optional,
}

pub fn read_setup(
    reader: &mut Reader,
    node: &Node,
    default_name: &str,
    placing: Placing,
) -> Option<(Setup, Parts)> {
    let before = reader.count();
    let mut fixture = FixtureReader { reader, parts: Parts::new(), placing };
    let setup = fixture.setup(node, default_name)?;
    if fixture.reader.count() == before { Some((setup, fixture.parts)) } else { None }
}

struct FixtureReader<'a> {
    reader: &'a mut Reader,
    parts: Parts,
    placing: Placing,
}

impl FixtureReader<'_> {
    fn setup(&mut self, node: &Node, default_name: &str) -> Option<Setup> {
        let reader = &mut *self.reader;
        let fields = reader.fields(node, "a fixture")?;
        let name = fields.optional(FixtureKey::Name).and_then(|name| reader.name(name, "`name`"));
        let notation =
            fields.optional(FixtureKey::Notation).and_then(|node| reader.keyword(node, "notation"));
        let rules = fields
            .optional(FixtureKey::Rules)
            .map_or(Some(RuleSet::Hunt), |node| reader.keyword(node, "rule set"));
        let board = reader
            .required(&fields, FixtureKey::Board, "a fixture")
            .and_then(|node| self.board(node));
        let preset = rules?.rules();
        let house = fields
            .optional(FixtureKey::House)
            .and_then(|node| read_house(self.reader, node, preset));
        let rules = house.unwrap_or(preset);
        let layout = self.layout(&fields, rules)?;
        let [rows, cols] = board?;
        let name = name.unwrap_or(default_name).into();
        let notation = notation.unwrap_or(rules.preset.default_notation());
        Some(Setup { name, rules, notation, rows, cols, layout })
    }

    fn board(&mut self, node: &Node) -> Option<[String; 2]> {
        self.parts.insert(Part::Board, node.id);
        let fields = self.reader.fields(node, "`board`")?;
        let [rows, cols] = [BoardKey::Rows, BoardKey::Cols].map(|key| {
            let side = self.reader.required(&fields, key, "`board`")?;
            self.reader.text(side, key.word()).map(str::to_owned)
        });
        Some([rows?, cols?])
    }

    fn layout(&mut self, fields: &Fields<'_, FixtureKey>, rules: Rules) -> Option<Layout> {
        use FixtureKey::{Fleets, Scheme, Ships};

        let mut given =
            fields.entries.iter().filter(|field| matches!(field.key, Ships | Scheme | Fleets));
        let Some(field) = given.next() else {
            self.parts.insert(Part::Fleet(None), fields.node);
            return Some(Layout::Ships(Vec::new()));
        };
        if let Some(second) = given.next() {
            return self.reader.fail(
                second.key_node,
                format_args!("give `{}` or `{}`, not both", field.key, second.key),
            );
        }
        match field.key {
            Ships
                if rules.two_players()
                    || self.placing == Placing::Optional && is_unplaced(field.value) =>
            {
                self.ships(field.value, None, Self::unplaced).map(Layout::Roster)
            }
            Ships => self.ships(field.value, None, Self::position).map(Layout::Ships),
            Scheme if rules.preset == RuleSet::Scored => self.scheme(field.value),
            Fleets if rules.two_players() => self.fleets(field.value),
            key => self.reader.fail_with_help(
                field.key_node,
                format_args!("the `{rules}` rules have no `{key}`"),
                "use `ships`",
            ),
        }
    }

    fn fleets(&mut self, node: &Node) -> Option<Layout> {
        let fields = self.reader.fields(node, "`fleets`")?;
        let [first, second] =
            [(FleetKey::P1, Player::One), (FleetKey::P2, Player::Two)].map(|(key, owner)| {
                let ships = self.reader.required(&fields, key, "`fleets`")?;
                self.ships(ships, Some(owner), Self::position)
            });
        Some(Layout::Fleets(PerPlayer([first?, second?])))
    }

    fn scheme(&mut self, node: &Node) -> Option<Layout> {
        self.parts.insert(Part::Fleet(None), node.id);
        let cells = self.cells(node, "`scheme`")?;
        for (index, (node, _)) in cells.iter().enumerate() {
            self.parts.insert(Part::Item(None, index), *node);
        }
        Some(Layout::Scheme(cells.into_iter().map(|(_, at)| at).collect()))
    }

    fn ships<P>(
        &mut self,
        node: &Node,
        owner: Option<Player>,
        position: fn(&mut Self, &Fields<'_, ShipSetupKey>) -> Option<P>,
    ) -> Option<Vec<ShipSetup<P>>> {
        self.parts.insert(Part::Fleet(owner), node.id);
        let nodes = self.reader.list(node, "a fleet")?;
        // Every ship is read, so that a bad ship does not hide the mistakes in later ones.
        let mut ships = Vec::with_capacity(nodes.len());
        for (index, node) in nodes.iter().enumerate() {
            self.parts.insert(Part::Item(owner, index), node.id);
            ships.push(self.ship(node, position));
        }
        ships.into_iter().collect()
    }

    fn ship<P>(
        &mut self,
        node: &Node,
        position: fn(&mut Self, &Fields<'_, ShipSetupKey>) -> Option<P>,
    ) -> Option<ShipSetup<P>> {
        let fields = self.reader.fields(node, "a ship")?;
        let [id, length] = [ShipSetupKey::Id, ShipSetupKey::Length].map(|key| {
            let value = self.reader.required(&fields, key, "a ship")?;
            self.reader.name(value, key.word()).map(str::to_owned)
        });
        let position = position(self, &fields)?;
        Some(ShipSetup { id: id?, length: length?, position })
    }

    fn unplaced(&mut self, ship: &Fields<'_, ShipSetupKey>) -> Option<()> {
        let Some(field) = ship.entries.iter().find(|field| field.key > ShipSetupKey::Length) else {
            return Some(());
        };
        let message = format_args!(
            "with two players, `ships` are not yet placed and take no `{}`",
            field.key
        );
        self.reader.fail_with_help(
            field.key_node,
            message,
            "give placed ships as `fleets: {p1: […], p2: […]}`",
        )
    }

    fn position(&mut self, ship: &Fields<'_, ShipSetupKey>) -> Option<Position> {
        let length = ship.get(ShipSetupKey::Length).and_then(Node::as_text);
        let one_cell = length.is_some_and(|length| whole_number(length) == Ok(1));
        match [ShipSetupKey::Cells, ShipSetupKey::At, ShipSetupKey::Orientation]
            .map(|key| ship.get(key))
        {
            [Some(cells), None, None] => Some(Position::Cells(
                self.cells(cells, "`cells`")?.into_iter().map(|(_, at)| at).collect(),
            )),
            [None, Some(at), Some(orientation)] => Some(Position::From(
                self.reader.coordinate(at)?,
                self.reader.keyword(orientation, "orientation")?,
            )),
            [None, Some(at), None] if one_cell => {
                Some(Position::From(self.reader.coordinate(at)?, Orientation::Horizontal))
            }
            _ if ship.incomplete => None,
            _ => self
                .reader
                .fail(ship.node, "a ship needs either `cells`, or `at` with `orientation`"),
        }
    }

    fn cells(&mut self, node: &Node, what: &str) -> Option<Vec<(NodeId, Coordinate)>> {
        let mut nodes = self.reader.list(node, what)?.iter().peekable();
        let mut cells = Vec::new();
        while let Some(node) = nodes.next() {
            // To YAML, `[(1,1), (1,2)]` is four strings.
            let closes = |next: &&Node| next.as_text().is_some_and(|text| text.ends_with(')'));
            let at = if let Some(row) = node.as_text()
                && row.starts_with('(')
                && !row.ends_with(')')
                && let Some(col) = nodes.next_if(closes).and_then(Node::as_text)
            {
                Coordinate::Text(format!("{row},{col}"))
            } else {
                self.reader.coordinate(node)?
            };
            cells.push((node.id, at));
        }
        Some(cells)
    }
}

/// Returns true if no ship in this list says where it lies.
fn is_unplaced(ships: &Node) -> bool {
    let Content::List(ships) = &ships.content else { return false };
    ships
        .iter()
        .all(|ship| ["cells", "at", "orientation"].iter().all(|key| ship.entry(key).is_none()))
}

/// This serializes a cell as a fixture writes it in its notation.
struct WrittenCell(Notation, Cell);

impl Serialize for WrittenCell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self(Notation::RowCol, cell) => cell.serialize(serializer),
            Self(notation, cell) => notation.write(cell).serialize(serializer),
        }
    }
}

#[derive(serde::Serialize)]
struct WrittenShip<'a> {
    id: &'a ShipId,
    length: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cells: Vec<WrittenCell>,
}

#[derive(serde::Serialize)]
struct WrittenFleets<'a> {
    p1: Vec<WrittenShip<'a>>,
    p2: Vec<WrittenShip<'a>>,
}

/// A fixture is written in full, with no defaults left out, so that it stands alone.
impl Serialize for Fixture {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ships = |owner| -> Vec<_> {
            let ships = self.fleet(owner).ships().iter();
            let cell = |cell| WrittenCell(self.notation(), cell);
            ships
                .map(|ship| WrittenShip {
                    id: &ship.id,
                    length: ship.length,
                    cells: ship.cells().map(cell).collect(),
                })
                .collect()
        };
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry(&FixtureKey::Name, self.name())?;
        map.serialize_entry(&FixtureKey::Rules, &self.rules())?;
        if self.rules().has_house_rules() {
            map.serialize_entry(&FixtureKey::House, &House(self.rules()))?;
        }
        map.serialize_entry(&FixtureKey::Notation, &self.notation())?;
        map.serialize_entry(&FixtureKey::Board, &self.size())?;
        if self.rules().two_players() && self.is_placed() {
            map.serialize_entry(
                &FixtureKey::Fleets,
                &WrittenFleets { p1: ships(Player::One), p2: ships(Player::Two) },
            )?;
        } else {
            map.serialize_entry(&FixtureKey::Ships, &ships(Player::Two))?;
        }
        map.end()
    }
}

/// A file with any key that a fixture does not have is read as a scenario, so a scenario with a
/// typo is never skipped.
pub(super) fn is_fixture(document: &Node) -> bool {
    let Content::Map(entries) = &document.content else { return false };
    let is_fixture_key =
        |(key, _): &(Node, Node)| key.as_text().and_then(FixtureKey::from_word).is_some();
    document.entry("board").is_some() && entries.iter().all(is_fixture_key)
}
