//! Actions and coordinates, as scenarios and traces write them.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::game::{Action, ActionKind, Coordinate, Keyword, Orientation, keywords};
use crate::source::yaml::{Content, Node};
use crate::source::{Field, Fields, Reader};

keywords! {
    pub enum StepKey {
        Attack = "attack",
        Place = "place",
        Ready = "ready",
        End = "end",
        Reset = "reset",
        Tick = "tick",
        By = "by",
        Via = "via",
        Note = "note",
        Expect = "expect",
    }
}

keywords! {
    pub enum PlaceKey {
        Ship = "ship",
        At = "at",
        Orientation = "orientation",
    }
}

keywords! {
    pub enum Axis {
        Row = "row",
        Col = "col",
    }
}

/// The action, if there is one, that a step asks for.
pub enum StepAction {
    Given(Action),
    OnlyLooks,
    /// The mistake has been noted.
    Unreadable,
}

impl Reader {
    pub fn action(&mut self, step: &Fields<'_, StepKey>) -> StepAction {
        self.read_action(step).unwrap_or(StepAction::Unreadable)
    }

    fn read_action(&mut self, step: &Fields<'_, StepKey>) -> Option<StepAction> {
        let kind = |field: &Field<'_, StepKey>| ActionKind::from_word(field.key.word());
        let mut actions = step.entries.iter().filter_map(|field| Some((kind(field)?, field)));
        let first = actions.next();
        if let (Some((first, _)), Some((second, field))) = (first, actions.next()) {
            let message = format_args!("two actions in one step: `{first}` and `{second}`");
            return self.fail_with_help(
                field.key_node,
                message,
                "start each step with its own `-`",
            );
        }
        let by = match step.field(StepKey::By) {
            Some(by) if step.get(StepKey::Attack).is_none() && !step.incomplete => {
                return self.fail(by.key_node, "`by` goes only with `attack`");
            }
            Some(by) => Some(self.keyword(by.value, "player")?),
            None => None,
        };
        let Some((kind, Field { value, .. })) = first else { return Some(StepAction::OnlyLooks) };
        let action = match Action::bare(kind) {
            Some(action) if value.is_null() || self.flag(value, kind.word())? => action,
            Some(_) => {
                return self.fail_with_help(
                    value.id,
                    format_args!("`{kind}: false` does nothing"),
                    "delete it",
                );
            }
            None if kind == ActionKind::Attack => {
                Action::Attack { at: self.coordinate(value)?, by }
            }
            None => self.place(value)?,
        };
        Some(StepAction::Given(action))
    }

    fn place(&mut self, node: &Node) -> Option<Action> {
        let fields = self.fields(node, "`place`")?;
        let [ship, at, orientation] = [PlaceKey::Ship, PlaceKey::At, PlaceKey::Orientation]
            .map(|key| self.required(&fields, key, "`place`"));
        let ship = ship.and_then(|ship| self.text(ship, "`ship`"));
        let at = at.and_then(|at| self.coordinate(at));
        let orientation = self.keyword::<Orientation>(orientation?, "orientation")?;
        Some(Action::Place { ship: ship?.to_owned(), at: at?, orientation })
    }

    /// Whatever was typed is a coordinate; only a misspelt `row` or `col` is a mistake.
    pub fn coordinate(&mut self, node: &Node) -> Option<Coordinate> {
        Some(match &node.content {
            Content::Null | Content::Text(_) => Coordinate::Text(as_typed(node)),
            Content::List(parts) => Coordinate::Parts(parts.iter().map(as_typed).collect()),
            Content::Map(_) => {
                let fields =
                    self.fields(node, "a coordinate").filter(|fields| !fields.incomplete)?;
                let part = |&axis| fields.get(axis).map(as_typed).unwrap_or_default();
                Coordinate::Parts(Axis::ALL.iter().map(part).collect())
            }
        })
    }
}

fn as_typed(node: &Node) -> String {
    match &node.content {
        Content::Null => String::new(),
        Content::Text(text) => text.as_str().into(),
        Content::List(items) => {
            format!("[{}]", items.iter().map(as_typed).collect::<Vec<_>>().join(", "))
        }
        Content::Map(_) => "{…}".into(),
    }
}

impl Serialize for Action {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Place<'a> {
            ship: &'a str,
            at: &'a Coordinate,
            orientation: Orientation,
        }

        let mut map = serializer.serialize_map(None)?;
        match self {
            Self::Attack { at, by } => {
                map.serialize_entry(&self.kind(), at)?;
                if let Some(by) = by {
                    map.serialize_entry(&StepKey::By, &by.number())?;
                }
            }
            Self::Place { ship, at, orientation } => {
                map.serialize_entry(&self.kind(), &Place { ship, at, orientation: *orientation })?;
            }
            _ => map.serialize_entry(&self.kind(), &true)?,
        }
        map.end()
    }
}
