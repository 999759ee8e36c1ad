//! Describes the rules in sentences.

use crate::game::{Cost, HouseRule, RuleSet, Rules, Touching};

pub fn rule_set(rules: RuleSet) -> &'static str {
    match rules {
        RuleSet::Hunt => "One player shoots until every ship is sunk. A repeat costs nothing.",
        RuleSet::Scored => {
            "One player has six shots, for 1 point a hit and 2 more a sinking. A one-cell ship never sinks, and a repeat costs nothing."
        }
        RuleSet::Duel => {
            "Two players shoot in turn until a fleet is sunk. After a repeat the same player goes on."
        }
        RuleSet::Rounds => {
            "Two players shoot in turn, for 1 point a sinking, until a fleet is sunk or the referee ends it. A repeat spends the turn."
        }
    }
}

/// Describes all the house rules in one sentence, or returns `None` if there are none.
pub fn house_rules(rules: Rules) -> Option<String> {
    let cost = |cost| match cost {
        Cost::Nothing => "nothing",
        Cost::Turn => "the turn",
        Cost::Shot => "a shot",
    };
    let clause = |(rule, value)| match rule {
        HouseRule::Touching => match rules.touching {
            Touching::Allowed => "ships may touch".into(),
            Touching::Corners => "ships may touch only at their corners".into(),
            Touching::Never => "ships may not touch, even at a corner".into(),
        },
        HouseRule::RepeatCosts => format!("a repeat costs {}", cost(rules.repeat_costs)),
        HouseRule::InvalidCosts => format!("a bad coordinate costs {}", cost(rules.invalid_costs)),
        HouseRule::AfterHit => "a hit earns another shot".into(),
        HouseRule::Shots => format!(
            "the game ends when a budget of {value} {} is spent",
            if rules.shot_budget == Some(1) { "shot" } else { "shots" }
        ),
        HouseRule::AroundWreck => "the water round a sunk ship is marked as misses".into(),
    };
    let clauses: Vec<String> = rules.house().map(clause).collect();
    if clauses.is_empty() {
        return None;
    }
    Some(format!("House rules, which come first: {}.", clauses.join("; ")))
}
