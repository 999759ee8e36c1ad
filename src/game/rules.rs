//! The settings of the one machine. A rule set is a preset of them, and a fixture's house rules
//! override some.

use std::fmt;

use super::{CellSet, Keyword, Notation, Placement, Player, Size, keywords};

keywords! {
    pub enum RuleSet {
        Hunt = "hunt",
        Scored = "scored",
        Duel = "duel",
        Rounds = "rounds",
    }
}

keywords! {
    /// This says how close one fleet's ships may lie. The variants run from the loosest rule to the
    /// strictest.
    pub enum Touching {
        Allowed = "allowed",
        Corners = "corners",
        Never = "never",
    }
}

keywords! {
    /// This says what a repeat or a bad coordinate costs. Losing a shot also loses the turn.
    pub enum Cost {
        Nothing = "nothing",
        Turn = "turn",
        Shot = "shot",
    }
}

keywords! {
    pub enum AfterHit {
        Pass = "pass",
        Again = "again",
    }
}

keywords! {
    pub enum AroundWreck {
        Unknown = "unknown",
        Miss = "miss",
    }
}

keywords! {
    /// The settings that a fixture may override.
    pub enum HouseRule {
        Touching = "touching",
        RepeatCosts = "repeat_costs",
        InvalidCosts = "invalid_costs",
        AfterHit = "after_hit",
        Shots = "shots",
        AroundWreck = "around_wreck",
    }
}

/// Rules are displayed and serialized as the name of their preset.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rules {
    pub preset: RuleSet,
    pub touching: Touching,
    pub repeat_costs: Cost,
    pub invalid_costs: Cost,
    pub after_hit: AfterHit,
    pub shot_budget: Option<u32>,
    pub around_wreck: AroundWreck,
    pub one_cell_ships_sink: bool,
    pub scoring: Option<Scoring>,
    pub has_winner: bool,
    pub referee_may_end: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Scoring {
    pub per_hit: u8,
    pub per_sinking: u8,
}

impl RuleSet {
    pub fn rules(self) -> Rules {
        let plain = Rules {
            preset: self,
            touching: Touching::Allowed,
            repeat_costs: Cost::Nothing,
            invalid_costs: Cost::Nothing,
            after_hit: AfterHit::Pass,
            shot_budget: None,
            around_wreck: AroundWreck::Unknown,
            one_cell_ships_sink: true,
            scoring: None,
            has_winner: true,
            referee_may_end: false,
        };
        match self {
            Self::Hunt | Self::Duel => plain,
            Self::Scored => Rules {
                touching: Touching::Corners,
                one_cell_ships_sink: false,
                scoring: Some(Scoring { per_hit: 1, per_sinking: 2 }),
                shot_budget: Some(6),
                has_winner: false,
                ..plain
            },
            Self::Rounds => Rules {
                repeat_costs: Cost::Turn,
                scoring: Some(Scoring { per_hit: 0, per_sinking: 1 }),
                referee_may_end: true,
                ..plain
            },
        }
    }

    pub fn default_notation(self) -> Notation {
        match self {
            Self::Hunt | Self::Duel => Notation::RowCol,
            Self::Scored | Self::Rounds => Notation::A1,
        }
    }
}

impl Rules {
    pub fn two_players(self) -> bool {
        matches!(self.preset, RuleSet::Duel | RuleSet::Rounds)
    }

    /// Returns the players who shoot.
    pub fn players(self) -> &'static [Player] {
        if self.two_players() { Player::ALL } else { &[Player::One] }
    }

    pub fn can_sink(self, length: usize) -> bool {
        length > 1 || self.one_cell_ships_sink
    }

    pub fn marks_water(self) -> bool {
        self.around_wreck == AroundWreck::Miss
    }

    pub fn can_waste_shots(self) -> bool {
        self.repeat_costs == Cost::Shot || self.invalid_costs == Cost::Shot
    }

    /// Returns the settings that differ from the preset, each with its value as a fixture writes
    /// it.
    pub fn house(self) -> impl Iterator<Item = (HouseRule, Setting)> {
        let preset = self.preset.rules();
        let setting = |rules: Self, rule| match rule {
            HouseRule::Touching => Setting::Word(rules.touching.word()),
            HouseRule::RepeatCosts => Setting::Word(rules.repeat_costs.word()),
            HouseRule::InvalidCosts => Setting::Word(rules.invalid_costs.word()),
            HouseRule::AfterHit => Setting::Word(rules.after_hit.word()),
            HouseRule::Shots => Setting::Number(rules.shot_budget.unwrap_or_default()),
            HouseRule::AroundWreck => Setting::Word(rules.around_wreck.word()),
        };
        let own = HouseRule::ALL.iter().map(move |&rule| (rule, setting(self, rule)));
        own.filter(move |&(rule, value)| value != setting(preset, rule))
    }

    pub fn has_house_rules(self) -> bool {
        self.house().next().is_some()
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.preset.fmt(f)
    }
}

impl serde::Serialize for Rules {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.preset.serialize(serializer)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(untagged)]
pub enum Setting {
    Word(&'static str),
    Number(u32),
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => f.write_str(word),
            Self::Number(number) => number.fmt(f),
        }
    }
}

impl Touching {
    /// Returns true if this rule forbids two ships of one fleet to lie like this.
    pub fn too_close(self, first: Placement, second: Placement) -> bool {
        let (down, across) = first.distance(second);
        match self {
            Self::Allowed => down + across == 0,
            Self::Corners => down + across <= 1,
            Self::Never => down.max(across) <= 1,
        }
    }

    /// Returns the cells on which no other ship may lie, including the ship's own cells.
    pub fn reserved(self, size: Size, ship: Placement) -> CellSet {
        let near = ship.surroundings(size).iter().chain(ship.cells());
        near.filter(|&cell| self.too_close(ship, cell.into())).collect()
    }
}
