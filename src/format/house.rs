//! Reads a fixture's `house:` over its rule set, and writes it back.

use serde::ser::{Serialize, Serializer};

use crate::game::{HouseRule, Rules, Touching, whole_number};
use crate::source::yaml::Node;
use crate::source::{Field, Reader};

pub const MOST_SHOTS: u32 = 1_000_000;

pub fn read_house(reader: &mut Reader, node: &Node, mut rules: Rules) -> Option<Rules> {
    let before = reader.count();
    let fields = reader.fields::<HouseRule>(node, "`house`")?;
    for &field in &fields.entries {
        rules = with_rule(reader, field, rules).unwrap_or(rules);
    }
    if rules.marks_water() && rules.touching != Touching::Never && reader.count() == before {
        return reader.fail_with_help(
            fields.get(HouseRule::AroundWreck)?.id,
            "`around_wreck: miss` needs `touching: never`, or it would mark other ships as water",
            "add `touching: never`",
        );
    }
    Some(rules)
}

fn with_rule(reader: &mut Reader, field: Field<'_, HouseRule>, mut rules: Rules) -> Option<Rules> {
    let Field { key, key_node, value } = field;
    let what = format!("value of `{key}`");
    match key {
        HouseRule::AfterHit if !rules.two_players() => {
            let message = format_args!("`{key}` needs two players, and `{rules}` has one");
            return reader.fail_with_help(key_node, message, "use `rules: duel`, or delete it");
        }
        HouseRule::Shots if rules.two_players() => {
            let message =
                format_args!("a budget of `{key}` is for one player, and `{rules}` has two");
            return reader.fail_with_help(key_node, message, "use `rules: hunt`, or delete it");
        }
        HouseRule::Touching => rules.touching = reader.keyword(value, &what)?,
        HouseRule::RepeatCosts => rules.repeat_costs = reader.keyword(value, &what)?,
        HouseRule::InvalidCosts => rules.invalid_costs = reader.keyword(value, &what)?,
        HouseRule::AfterHit => rules.after_hit = reader.keyword(value, &what)?,
        HouseRule::AroundWreck => rules.around_wreck = reader.keyword(value, &what)?,
        HouseRule::Shots => {
            let text = reader.text(value, "`shots`")?;
            let shots = whole_number(text).ok().and_then(|shots| u32::try_from(shots).ok());
            let message = format_args!(
                "`shots` must be a whole number from 1 to {MOST_SHOTS}, but this is `{text}`"
            );
            let shots = shots.filter(|shots| (1..=MOST_SHOTS).contains(shots));
            rules.shot_budget = Some(shots.or_else(|| reader.fail(value.id, message))?);
        }
    }
    Some(rules)
}

/// Serializes as the mapping under `house`.
pub struct House(pub Rules);

impl Serialize for House {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.house())
    }
}
