//! Events record what happens in a game. Every action logs at least one event.

use super::{
    Cell, Mark, Outcome, Placement, Player, Reason, ResultKind, ShipIndex, Winner, keywords,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    ShotMissed {
        by: Player,
        cell: Cell,
    },
    ShipHit {
        by: Player,
        cell: Cell,
        ship: ShipIndex,
    },
    ShipSunk {
        by: Player,
        ship: ShipIndex,
    },
    ShotRepeated {
        by: Player,
        cell: Cell,
        previous: Mark,
        ship: Option<ShipIndex>,
    },
    AttackInvalid {
        by: Player,
        reason: Reason,
    },
    AttackIgnored,
    /// A repeat or a bad coordinate has cost a shot.
    ShotWasted {
        by: Player,
    },
    /// The water around this wreck now shows as misses.
    WaterMarked {
        by: Player,
        ship: ShipIndex,
    },
    ActionRefused {
        reason: Reason,
    },
    TurnPassed {
        to: Player,
    },
    ShipPlaced {
        ship: ShipIndex,
        placement: Placement,
    },
    PlacementInvalid {
        by: Player,
        reason: Reason,
    },
    PlayerReady {
        by: Player,
    },
    GameEnded,
    GameFinished {
        winner: Option<Winner>,
    },
    AnnouncementCancelled {
        result: ResultKind,
    },
    GameReset,
    ResultAnnounced {
        result: ResultKind,
    },
    TickIdle,
}

keywords! {
    pub enum EventName {
        ShotMissed = "shot-missed",
        ShipHit = "ship-hit",
        ShipSunk = "ship-sunk",
        ShotRepeated = "shot-repeated",
        AttackInvalid = "attack-invalid",
        AttackIgnored = "attack-ignored",
        ShotWasted = "shot-wasted",
        WaterMarked = "water-marked",
        ActionRefused = "action-refused",
        TurnPassed = "turn-passed",
        ShipPlaced = "ship-placed",
        PlacementInvalid = "placement-invalid",
        PlayerReady = "player-ready",
        GameEnded = "game-ended",
        GameFinished = "game-finished",
        AnnouncementCancelled = "announcement-cancelled",
        GameReset = "game-reset",
        ResultAnnounced = "result-announced",
        TickIdle = "tick-idle",
    }
}

impl Event {
    pub fn name(self) -> EventName {
        match self {
            Self::ShotMissed { .. } => EventName::ShotMissed,
            Self::ShipHit { .. } => EventName::ShipHit,
            Self::ShipSunk { .. } => EventName::ShipSunk,
            Self::ShotRepeated { .. } => EventName::ShotRepeated,
            Self::AttackInvalid { .. } => EventName::AttackInvalid,
            Self::AttackIgnored => EventName::AttackIgnored,
            Self::ShotWasted { .. } => EventName::ShotWasted,
            Self::WaterMarked { .. } => EventName::WaterMarked,
            Self::ActionRefused { .. } => EventName::ActionRefused,
            Self::TurnPassed { .. } => EventName::TurnPassed,
            Self::ShipPlaced { .. } => EventName::ShipPlaced,
            Self::PlacementInvalid { .. } => EventName::PlacementInvalid,
            Self::PlayerReady { .. } => EventName::PlayerReady,
            Self::GameEnded => EventName::GameEnded,
            Self::GameFinished { .. } => EventName::GameFinished,
            Self::AnnouncementCancelled { .. } => EventName::AnnouncementCancelled,
            Self::GameReset => EventName::GameReset,
            Self::ResultAnnounced { .. } => EventName::ResultAnnounced,
            Self::TickIdle => EventName::TickIdle,
        }
    }

    /// Returns the outcome that this event stands for, or `None` if it only accompanies another
    /// event.
    fn outcome(&self) -> Option<Outcome> {
        let with_ship = |result: ResultKind, ship| Outcome { ship: Some(ship), ..result.into() };
        let with_reason =
            |result: ResultKind, reason| Outcome { reason: Some(reason), ..result.into() };
        Some(match *self {
            Self::ShotMissed { .. } => ResultKind::Miss.into(),
            Self::ShipHit { ship, .. } => with_ship(ResultKind::Hit, ship),
            Self::ShipSunk { ship, .. } => with_ship(ResultKind::Sunk, ship),
            Self::ShotRepeated { previous, .. } => {
                Outcome { previous: Some(previous), ..ResultKind::Repeat.into() }
            }
            Self::AttackInvalid { reason, .. } | Self::PlacementInvalid { reason, .. } => {
                with_reason(ResultKind::Invalid, reason)
            }
            Self::AttackIgnored => ResultKind::Ignored.into(),
            Self::ActionRefused { reason } => with_reason(ResultKind::Refused, reason),
            Self::ShipPlaced { ship, .. } => with_ship(ResultKind::Placed, ship),
            Self::PlayerReady { .. } => ResultKind::Ready.into(),
            Self::GameEnded => ResultKind::Ended.into(),
            Self::GameReset => ResultKind::Reset.into(),
            Self::ResultAnnounced { .. } => ResultKind::Announced.into(),
            Self::TickIdle => ResultKind::Idle.into(),
            Self::TurnPassed { .. }
            | Self::ShotWasted { .. }
            | Self::WaterMarked { .. }
            | Self::GameFinished { .. }
            | Self::AnnouncementCancelled { .. } => {
                return None;
            }
        })
    }
}

/// The longest action has four events: a hit, a sinking, the water marked around the wreck, and
/// either the change of turn or the end of the game.
const MOST_EVENTS: usize = 4;

/// The events that one action caused, in order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Events {
    /// The slots from `len` on are filler. A search makes millions of these lists, so they are not
    /// on the heap.
    slots: [Event; MOST_EVENTS],
    len: u8,
}

impl Events {
    /// Lists `first` and then each of the `others` that is present. A call with more events than
    /// fit does not compile.
    #[inline(always)]
    pub(super) fn new<const N: usize>(first: Event, others: [Option<Event>; N]) -> Self {
        const { assert!(N < MOST_EVENTS) };
        let mut events = Self::from(first);
        for event in others.into_iter().flatten() {
            events.slots[usize::from(events.len)] = event;
            events.len += 1;
        }
        events
    }

    /// Returns the ship that an attack landed on, whether the hit is new or repeated.
    pub fn struck_ship(&self) -> Option<ShipIndex> {
        match *self.first()? {
            Event::ShipHit { ship, .. } => Some(ship),
            Event::ShotRepeated { ship, .. } => ship,
            _ => None,
        }
    }

    #[inline]
    pub fn outcome(&self) -> Outcome {
        // We look from the end, because a sinking follows its hit and is the result to report.
        self.iter().rev().find_map(Event::outcome).unwrap_or(ResultKind::Idle.into())
    }
}

impl From<Event> for Events {
    fn from(first: Event) -> Self {
        Self { slots: [first; MOST_EVENTS], len: 1 }
    }
}

impl std::ops::Deref for Events {
    type Target = [Event];

    fn deref(&self) -> &[Event] {
        &self.slots[..self.len.into()]
    }
}
