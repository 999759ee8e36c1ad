//! The table of criteria. To add a criterion, name it here, and the compiler asks for its entry.

use std::sync::Arc;

use super::definition::{Aim, HiddenPlan, Need};
use super::draft::Draft;
use super::{
    FleetSource, Layouts, Limits, ending, fleets, moved_ships, rejections, shooting, sinking,
};
use crate::game::{Keyword, Mark, Outcome, Reason, ResultKind, Rules, keywords};
use crate::scenario::{Key, Scenario};

keywords! {
    /// Each criterion relies only on those before it, as far as that is possible.
    pub enum Criterion {
        HitAndMiss = "hit-and-miss",
        Edges = "edges",
        Sinking = "sinking",
        RepeatMiss = "repeat-miss",
        RepeatHit = "repeat-hit",
        RepeatSunk = "repeat-sunk",
        OffBoard = "off-board",
        BadInput = "bad-input",
        GameEnd = "game-end",
        AfterTheEnd = "after-the-end",
        Reset = "reset",
        NewGame = "new-game",
        Turns = "turns",
        Points = "points",
        LegalFleets = "legal-fleets",
        ShipOffBoard = "ship-off-board",
        ShipOverlap = "ship-overlap",
        ShipTouching = "ship-touching",
    }
}

/// All that fleetcheck knows about one criterion. No field has a default, so a new criterion must
/// answer every question.
pub struct Definition {
    /// The title says in a few plain words what is tried.
    pub title: &'static str,
    /// A learner who loses the line reads this sentence.
    pub rule: &'static str,
    /// An assignment that lacks one of these cannot ask for the criterion, since no program could
    /// be seen to break it. The first that is missing is reported.
    pub needs: &'static [Need],
    /// This writes the games for a program whose fleet we know.
    pub games: fn(&Layouts, Limits<'_>) -> Vec<Draft>,
    /// This says how to play a program that hides its fleet. It is `None` if that cannot be done.
    pub on_hidden_fleet: Option<HiddenPlan>,
    /// If this is false, a hit that is called a sinking, or the reverse, costs this line nothing.
    pub tells_hit_from_sunk: bool,
    /// `fuzz` always plays first shots. With this criterion in the rubric, it also plays the actions
    /// whose outcome by the rules passes this test.
    pub fuzzes: fn(Outcome) -> bool,
    /// When this line is lost, the known faults of that criterion are looked for too.
    pub also_suspects: Option<Criterion>,
}

impl Criterion {
    pub fn definition(self) -> Definition {
        match self {
            Self::HitAndMiss => Definition {
                title: "Hitting and missing",
                rule: "A first shot at water is a miss, and one at a ship is a hit. Either is counted and marked.",
                needs: &[Need::HitAndMissShown],
                games: shooting::hit_and_miss,
                on_hidden_fleet: Some(HiddenPlan {
                    aim: Aim::AnyShot,
                    keys: &[Key::Ship, Key::Shots, Key::Hits, Key::Board],
                }),
                tells_hit_from_sunk: false,
                fuzzes: |_| false,
                also_suspects: Some(Self::Turns),
            },
            Self::Edges => Definition {
                title: "Shooting at the border",
                rule: "Every cell of the border can be shot, and no two cells are taken for one.",
                needs: &[Need::HitAndMissShown],
                games: shooting::edges,
                on_hidden_fleet: Some(HiddenPlan { aim: Aim::Border, keys: &[Key::Board] }),
                tells_hit_from_sunk: false,
                fuzzes: |_| false,
                also_suspects: Some(Self::HitAndMiss),
            },
            Self::Sinking => Definition {
                title: "Sinking a ship",
                rule: "A ship sinks when its last unhit cell is shot, in any order, and no other ship sinks with it.",
                needs: &[Need::HitAndMissShown, Need::SinkingShown],
                games: sinking::sinking,
                on_hidden_fleet: Some(HiddenPlan {
                    aim: Aim::Sinking,
                    keys: &[Key::Ship, Key::Sunk, Key::Remaining, Key::Board],
                }),
                tells_hit_from_sunk: true,
                fuzzes: |_| false,
                also_suspects: None,
            },
            Self::RepeatMiss => Definition {
                title: "Shooting the same water twice",
                rule: "A second shot at a miss is answered as a repeat, and costs only what the rules say.",
                needs: &[Need::HitAndMissShown],
                games: rejections::repeat_miss,
                on_hidden_fleet: Some(HiddenPlan { aim: Aim::Repeat(Mark::Miss), keys: &[] }),
                tells_hit_from_sunk: false,
                fuzzes: |outcome| outcome.previous == Some(Mark::Miss),
                also_suspects: None,
            },
            Self::RepeatHit => Definition {
                title: "Shooting the same ship cell twice",
                rule: "A second shot at a hit is answered as a repeat, costs only what the rules say, and does no damage.",
                needs: &[Need::HitAndMissShown],
                games: rejections::repeat_hit,
                on_hidden_fleet: Some(HiddenPlan { aim: Aim::Repeat(Mark::Hit), keys: &[] }),
                tells_hit_from_sunk: true,
                fuzzes: |outcome| outcome.previous == Some(Mark::Hit),
                also_suspects: Some(Self::RepeatMiss),
            },
            Self::RepeatSunk => Definition {
                title: "Shooting at a sunk ship",
                rule: "A shot at a sunk ship is answered as a repeat, costs only what the rules say, and sinks nothing.",
                needs: &[Need::HitAndMissShown],
                games: rejections::repeat_sunk,
                on_hidden_fleet: Some(HiddenPlan { aim: Aim::Repeat(Mark::Sunk), keys: &[] }),
                tells_hit_from_sunk: true,
                fuzzes: |outcome| outcome.previous == Some(Mark::Sunk),
                also_suspects: Some(Self::RepeatMiss),
            },
            Self::OffBoard => Definition {
                title: "Shooting off the board",
                rule: "A shot past any side of the board is rejected, and costs only what the rules say.",
                needs: &[Need::HitAndMissShown, Need::RejectionShown(ResultKind::Invalid)],
                games: rejections::off_board,
                on_hidden_fleet: Some(HiddenPlan {
                    aim: Aim::BadInput(rejections::off_board_shots),
                    keys: &[],
                }),
                tells_hit_from_sunk: false,
                fuzzes: |outcome| {
                    outcome.result == ResultKind::Invalid
                        && outcome.reason == Some(Reason::OutOfRange)
                },
                also_suspects: None,
            },
            Self::BadInput => Definition {
                title: "Typing something that is not a cell",
                rule: "Input that is not a coordinate is rejected, and costs only what the rules say.",
                needs: &[Need::HitAndMissShown, Need::RejectionShown(ResultKind::Invalid)],
                games: rejections::bad_input,
                on_hidden_fleet: Some(HiddenPlan {
                    aim: Aim::BadInput(rejections::junk),
                    keys: &[],
                }),
                tells_hit_from_sunk: false,
                fuzzes: |outcome| {
                    outcome.result == ResultKind::Invalid
                        && outcome.reason != Some(Reason::OutOfRange)
                },
                also_suspects: Some(Self::OffBoard),
            },
            Self::GameEnd => Definition {
                title: "Ending the game",
                rule: "The game ends exactly at the last ship or the last shot, with the right winner.",
                needs: &[Need::EndShown],
                games: ending::game_end,
                on_hidden_fleet: Some(HiddenPlan {
                    aim: Aim::End,
                    keys: &[Key::Cells, Key::ShotsLeft],
                }),
                tells_hit_from_sunk: false,
                fuzzes: |_| false,
                also_suspects: None,
            },
            Self::AfterTheEnd => Definition {
                title: "Shooting after the end",
                rule: "A finished game takes no further shot.",
                needs: &[Need::HitAndMissShown, Need::RejectionShown(ResultKind::Ignored)],
                games: ending::after_the_end,
                on_hidden_fleet: Some(HiddenPlan { aim: Aim::ShotAfterTheEnd, keys: &[] }),
                tells_hit_from_sunk: false,
                fuzzes: |outcome| outcome.result == ResultKind::Ignored,
                also_suspects: Some(Self::GameEnd),
            },
            Self::Reset => Definition {
                title: "Resetting the game",
                rule: "After a reset nothing is marked, and the same cells can be shot again.",
                needs: &[Need::Reset, Need::HitAndMissShown],
                games: ending::reset,
                on_hidden_fleet: Some(HiddenPlan { aim: Aim::Reset, keys: &[] }),
                tells_hit_from_sunk: false,
                fuzzes: |outcome| outcome.result == ResultKind::Reset,
                also_suspects: None,
            },
            Self::NewGame => Definition {
                title: "Playing a second game",
                rule: "A second game in the same process starts clean, and shares nothing with the first.",
                needs: &[Need::SharedProcess, Need::HitAndMissShown],
                games: ending::new_game,
                on_hidden_fleet: Some(HiddenPlan { aim: Aim::SecondGame, keys: &[] }),
                tells_hit_from_sunk: false,
                fuzzes: |_| false,
                also_suspects: None,
            },
            Self::Turns => Definition {
                title: "Taking turns",
                rule: "The turn passes when the rules say, and each player shoots at the other's fleet.",
                needs: &[Need::TwoPlayers, Need::HitAndMissShown],
                games: shooting::turns,
                on_hidden_fleet: None,
                tells_hit_from_sunk: false,
                fuzzes: |_| false,
                also_suspects: None,
            },
            Self::Points => Definition {
                title: "Scoring points",
                rule: "Hits and sinkings earn the points that the rules give them.",
                needs: &[Need::RulesWithPoints, Need::PointsShown],
                games: shooting::points,
                on_hidden_fleet: Some(HiddenPlan { aim: Aim::Sinking, keys: &[Key::Points] }),
                tells_hit_from_sunk: false,
                fuzzes: |_| false,
                also_suspects: None,
            },
            Self::LegalFleets => Definition {
                title: "Placing ships in legal places",
                rule: "A game starts with any legal fleet, even along an edge or in a corner, and it never lays an illegal one.",
                needs: &[Need::ChangingFleet, Need::HitAndMissShown],
                games: |layouts, _| fleets::legal_fleets(layouts),
                on_hidden_fleet: Some(HiddenPlan { aim: Aim::AnyShot, keys: &[] }),
                tells_hit_from_sunk: false,
                fuzzes: |_| false,
                also_suspects: Some(Self::HitAndMiss),
            },
            Self::ShipOffBoard => Definition {
                title: "Placing a ship off the board",
                rule: "The game must refuse a ship that runs off the board.",
                needs: &[Need::GivenFleet, Need::HitAndMissShown, Need::RefusalShown],
                games: |layouts, limits| {
                    fleets::refusals(layouts, limits, &moved_ships::off_board(layouts))
                },
                on_hidden_fleet: None,
                tells_hit_from_sunk: false,
                fuzzes: |_| false,
                also_suspects: None,
            },
            Self::ShipOverlap => Definition {
                title: "Placing a ship on another",
                rule: "The game must refuse a ship that shares a cell with another.",
                needs: &[Need::GivenFleet, Need::HitAndMissShown, Need::RefusalShown],
                games: |layouts, limits| {
                    fleets::refusals(layouts, limits, &moved_ships::overlapping(layouts))
                },
                on_hidden_fleet: None,
                tells_hit_from_sunk: false,
                fuzzes: |_| false,
                also_suspects: None,
            },
            Self::ShipTouching => Definition {
                title: "Placing a ship too close to another",
                rule: "The game must refuse a ship that lies closer to another than the rules allow.",
                needs: &[
                    Need::RuleAgainstTouching,
                    Need::GivenFleet,
                    Need::HitAndMissShown,
                    Need::RefusalShown,
                ],
                games: |layouts, limits| {
                    fleets::refusals(layouts, limits, &moved_ships::too_close(layouts))
                },
                on_hidden_fleet: None,
                tells_hit_from_sunk: false,
                fuzzes: |_| false,
                also_suspects: None,
            },
        }
    }

    pub fn applies_under(self, rules: Rules) -> bool {
        !self.definition().needs.iter().any(|need| need.is_ruled_out_by(rules))
    }

    /// Returns whether the criterion tests which fleets a program accepts.
    pub fn is_about_fleets(self) -> bool {
        self.definition()
            .needs
            .iter()
            .any(|need| matches!(need, Need::GivenFleet | Need::ChangingFleet))
    }

    /// The scenarios are the same on every run. There are none if the criterion does not apply, or
    /// if the board, the fleet or the budget is too small.
    pub fn scenarios(self, layouts: &Layouts, limits: Limits<'_>) -> Vec<Arc<Scenario>> {
        let lacks_fleets = self.is_about_fleets() && layouts.source == FleetSource::Fixed;
        if lacks_fleets || !self.applies_under(layouts.fixture.rules()) {
            return Vec::new();
        }
        let definition = self.definition();
        let file = format!("{self} (generated)");
        let drafts = (definition.games)(layouts, limits).into_iter();
        drafts.map(|draft| draft.into_scenario(&file, self.word(), definition.rule)).collect()
    }
}
