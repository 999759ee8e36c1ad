//! An assignment describes a learner's page with the selectors and patterns in this module.
#![cfg_attr(not(feature = "browser"), expect(dead_code, reason = "only a browser plays a page"))]

use serde_json::{Value, json};

use super::marks::Marks;
use super::page_steps::{Reset, Step, one_or_listed, read_steps, selector, steps_schema};
use super::patterns::{Says, Word, says_schema};
use super::template::{Field, Template, Values, attack_lines, name_a_cell};
use crate::game::{Coordinate, Fixture, Size, keywords};
use crate::source::schema::{any_of, object, one_or_more, text};
use crate::source::yaml::Node;
use crate::source::{Fields, Reader};

keywords! {
    pub enum PageKey {
        Open = "open",
        Start = "start",
        Cell = "cell",
        Marks = "marks",
        Fire = "fire",
        Status = "status",
        Says = "says",
        Until = "until",
        ShipsLeft = "ships_left",
        Reset = "reset",
        Auto = "auto",
    }
}

keywords! {
    enum FireKey {
        Field = "field",
        Text = "text",
        Button = "button",
    }
}

use PageKey as K;

#[derive(Debug)]
pub struct Markup {
    pub start: Vec<Step>,
    cell: Option<Template>,
    pub marks: Option<Marks>,
    /// This is `None` if a shot is a click on its cell.
    pub fire: Option<Fire>,
    pub status: Option<String>,
    pub says: Says,
    /// The elements with this selector change whenever a ship sinks.
    pub ships_left: Option<String>,
    pub reset: Option<Reset>,
}

#[derive(Debug)]
pub struct Fire {
    pub fields: Vec<String>,
    /// There is one template for each field.
    pub texts: Vec<Template>,
    /// If there is no button, Enter is pressed.
    pub button: Option<String>,
}

impl Markup {
    pub fn read(reader: &mut Reader, fields: &Fields<'_, K>) -> Option<Self> {
        let before = reader.count();
        let start = fields
            .get(K::Start)
            .and_then(|node| read_steps(reader, node, None))
            .unwrap_or_default();
        let reset = fields.get(K::Reset).and_then(|node| Reset::read(reader, node, &start));
        let cell = fields.get(K::Cell).and_then(|node| {
            selector(reader, node)?;
            Template::read(reader, node, "`cell`", Field::OF_A_CELL)
        });
        let marks = fields.optional(K::Marks).and_then(|node| Marks::read(reader, node, true));
        let fire = fields.optional(K::Fire).and_then(|node| Fire::read(reader, node));
        let [status, ships_left] = [K::Status, K::ShipsLeft]
            .map(|key| fields.get(key).and_then(|node| selector(reader, node)));
        let says = Says::read(reader, fields.optional(K::Says), fields.optional(K::Until))?;
        let markup = Self { start, cell, marks, fire, status, says, ships_left, reset };
        if reader.count() == before
            && fields.get(K::Auto).is_none()
            && let Some((key, message, help)) = markup.flaw()
        {
            let place = fields.get(key).map_or(fields.node, |node| node.id);
            return reader.fail_with_help(place, message, help);
        }
        Some(markup)
    }

    /// Checks that the keys work together. If they do not, this returns the key to point at, a
    /// message and a help text.
    fn flaw(&self) -> Option<(K, &'static str, &'static str)> {
        let needs_cell = self.cell.is_some() || self.marks.is_some() || self.fire.is_none();
        Some(if needs_cell && !name_a_cell(&self.cell.iter().collect::<Vec<_>>()) {
            (
                K::Cell,
                "`cell` must be a selector that says both a row and a column",
                r##"such as "#enemy [data-y='{row}'][data-x='{col}']""##,
            )
        } else if self
            .fire
            .as_ref()
            .is_some_and(|fire| !name_a_cell(&fire.texts.iter().collect::<Vec<_>>()))
        {
            (
                K::Fire,
                "the `text` of a shot must say both a row and a column",
                r#"such as "{row:A}{col:1}""#,
            )
        } else if self.marks.is_none() && !self.says.tells_hit_from_miss(false) {
            (
                K::Says,
                "there is no way to tell a hit from a miss",
                "give `marks`, or give `says` a `miss` and a `hit`",
            )
        } else if self.says.has(Word::Refused) {
            (
                K::Says,
                "a page is not given any ships, so it cannot refuse one",
                "for a shot that is rejected, use `invalid` or `repeat`",
            )
        } else if self.says.has(Word::Second) {
            (
                K::Says,
                "`second` is for two players",
                "if the computer starts, its turn is skipped anyway",
            )
        } else {
            return None;
        })
    }

    /// Returns a selector for each cell, in reading order.
    pub fn cell_selectors(&self, size: Size) -> Vec<String> {
        let all = |template: &Template| {
            size.cells().map(|cell| template.fill(&Values::of_cell(size, cell.numbers()))).collect()
        };
        self.cell.as_ref().map(all).unwrap_or_default()
    }

    /// Returns every selector in the description.
    pub fn selectors(&self, size: Size) -> Vec<String> {
        let steps = self.start.iter().chain(self.reset.iter().flat_map(|reset| &reset.steps));
        let form = self.fire.iter().flat_map(|fire| fire.fields.iter().chain(&fire.button));
        let marks =
            self.marks.iter().flat_map(Marks::looks).filter_map(|look| look.selector.as_ref());
        let others =
            form.chain(marks).chain(&self.status).chain(&self.ships_left).map(String::as_str);
        let named = steps.flat_map(Step::selectors).chain(others).chain(self.says.places());
        named.map(String::from).chain(self.cell_selectors(size)).collect()
    }

    pub fn can_send(&self, at: &Coordinate, fixture: &Fixture) -> bool {
        self.fire
            .as_ref()
            .map_or(fixture.cell(at).is_ok(), |fire| fire.texts(at, fixture).is_some())
    }
}

impl Fire {
    fn read(reader: &mut Reader, node: &Node) -> Option<Self> {
        let fields = reader.fields::<FireKey>(node, "`fire`")?;
        let [selectors, texts] = [FireKey::Field, FireKey::Text]
            .map(|key| reader.required(&fields, key, "`fire`").map(one_or_listed));
        let selectors = reader.each(selectors?, selector)?;
        let texts = reader.each(texts?, |reader, node| {
            Template::read(reader, node, "`text`", Field::OF_A_CELL)
        })?;
        if selectors.len() != texts.len() {
            return reader.fail(node.id, "`fire` needs one `text` for each `field`");
        }
        Some(Self {
            fields: selectors,
            texts,
            button: fields.get(FireKey::Button).and_then(|node| selector(reader, node)),
        })
    }

    /// Returns the text to type into each field.
    pub fn texts(&self, at: &Coordinate, fixture: &Fixture) -> Option<Vec<String>> {
        attack_lines(&self.texts, &Template::default(), at, fixture)
    }
}

pub fn page_schema() -> Value {
    let fire = object(&[FireKey::Field, FireKey::Text], |key| match key {
        FireKey::Field => ("The selector of each field.", one_or_more(text())),
        FireKey::Text => {
            ("What is typed in each, such as \"{row:A}{col:1}\".", one_or_more(text()))
        }
        FireKey::Button => {
            ("The selector of the button that fires the shot. Default: press Enter.", text())
        }
    });
    let mut schema = object(&[], |key| match key {
        K::Open => ("The file to open, as a path in the submission. Default: index.html.", text()),
        K::Start => ("The steps that start a game. A plain selector is clicked.", steps_schema()),
        K::Cell => ("The selector of one cell of the enemy's board, with {row} and {col}.", text()),
        K::Marks => Marks::schema("A selector for the cell or anything in it."),
        K::ShipsLeft => (
            "The selector of an element that changes when a ship sinks, such as a count of the ships.",
            text(),
        ),
        K::Fire => ("How a shot is typed. Default: click the cell.", fire.clone()),
        K::Status => ("The selector of the elements that show the page's messages.", text()),
        K::Says => says_schema(true),
        K::Until => ("A pattern that shows where the computer's own turn begins.", text()),
        K::Reset => ("The steps that start another game.", steps_schema()),
        K::Auto => {
            ("Play each page, to work out the keys that are not given.", json!({"const": true}))
        }
    });
    schema["minProperties"] = 0.into();
    any_of([schema, json!({"const": "auto"})])
}
