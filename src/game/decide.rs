//! These functions are the rules: they say which events a move causes. None of them changes a
//! state.
//!
//! An attack is the inner loop of `simulate` and `explore`, so its path is always inlined.

use super::{
    AfterHit, Cell, Cost, Event, Events, Fixture, Mark, Move, Orientation, Phase, Placement,
    Player, Reason, Rules, ShipIndex, State, Winner,
};

#[inline(always)]
pub fn decide(fixture: &Fixture, state: &State, request: Move) -> Events {
    match request {
        Move::Attack { at, by } => attack(fixture, state, at, by),
        Move::Place { ship, at, orientation } => place(fixture, state, ship, at, orientation),
        Move::Ready => ready(state),
        Move::End => end(fixture, state),
        Move::Reset => match state.pending() {
            Some(result) => {
                Events::new(Event::AnnouncementCancelled { result }, [Some(Event::GameReset)])
            }
            None => Event::GameReset.into(),
        },
        Move::Tick => match state.pending() {
            Some(result) => Event::ResultAnnounced { result }.into(),
            None => Event::TickIdle.into(),
        },
    }
}

/// Every way of shooting comes through here. The first check that applies decides the result.
#[inline(always)]
fn attack(
    fixture: &Fixture,
    state: &State,
    at: Result<Cell, Reason>,
    by: Option<Player>,
) -> Events {
    let rules = fixture.rules();
    let shooter = state.turn();
    if state.phase() == Phase::Finished {
        return Event::AttackIgnored.into();
    }
    if state.phase().is_setup() {
        return refuse(Reason::WrongPhase);
    }
    if by.is_some_and(|by| by != shooter) {
        return refuse(Reason::WrongTurn);
    }
    let by = shooter;
    let cell = match at {
        Ok(cell) => cell,
        Err(reason) => {
            return with_cost(
                rules,
                state,
                Event::AttackInvalid { by, reason },
                rules.invalid_costs,
            );
        }
    };
    let ship =
        state.fleet(by.other()).index_at(cell).map(|index| ShipIndex { owner: by.other(), index });
    match (state.mark(rules, by, cell), ship) {
        (Mark::Unknown, None) => {
            Events::new(Event::ShotMissed { by, cell }, [after_shot(rules, state, false)])
        }
        (Mark::Unknown, Some(ship)) => hit_ship(rules, state, cell, ship),
        (previous, _) => with_cost(
            rules,
            state,
            Event::ShotRepeated { by, cell, previous, ship },
            rules.repeat_costs,
        ),
    }
}

/// Adds the events for what a repeat or a bad coordinate costs.
#[inline(always)]
fn with_cost(rules: Rules, state: &State, event: Event, cost: Cost) -> Events {
    match cost {
        Cost::Nothing => event.into(),
        Cost::Turn => Events::new(event, [pass_turn(rules, state)]),
        Cost::Shot => Events::new(
            event,
            [Some(Event::ShotWasted { by: state.turn() }), after_shot(rules, state, false)],
        ),
    }
}

/// Returns the events of a hit on a ship's cell that had not been shot before.
fn hit_ship(rules: Rules, state: &State, cell: Cell, ship: ShipIndex) -> Events {
    let by = state.turn();
    let struck = state.ship(ship);
    let is_last_cell = struck.hits(state.shots(by)) + 1 == struck.length;
    let sinks = is_last_cell && rules.can_sink(struck.length);
    // Asking the rules first saves counting an empty set at every sinking.
    let marks_water = sinks && rules.marks_water() && state.water_marked_by(rules, ship).len() > 0;
    let next = if is_last_cell && state.remaining(by) == 1 {
        Some(Event::GameFinished { winner: rules.has_winner.then_some(Winner::from(by)) })
    } else {
        after_shot(rules, state, rules.after_hit == AfterHit::Again)
    };
    let sinking = Event::ShipSunk { by, ship };
    let marking = Event::WaterMarked { by, ship };
    Events::new(
        Event::ShipHit { by, cell, ship },
        [sinks.then_some(sinking), marks_water.then_some(marking), next],
    )
}

/// Returns the event, if there is one, that follows a shot after which some ship is still afloat.
#[inline]
fn after_shot(rules: Rules, state: &State, keeps_turn: bool) -> Option<Event> {
    if rules.shot_budget.is_some_and(|most| state.shots_spent(state.turn()) + 1 == most) {
        return Some(Event::GameFinished { winner: None });
    }
    if keeps_turn { None } else { pass_turn(rules, state) }
}

fn pass_turn(rules: Rules, state: &State) -> Option<Event> {
    rules.two_players().then_some(Event::TurnPassed { to: state.turn().other() })
}

fn place(
    fixture: &Fixture,
    state: &State,
    ship: Option<u16>,
    at: Result<Cell, Reason>,
    orientation: Orientation,
) -> Events {
    let owner = state.turn();
    if !state.phase().is_setup() {
        return refuse(Reason::WrongPhase);
    }
    let Some(index) = ship else {
        return refuse(Reason::UnknownShip);
    };
    let start = match at {
        Ok(cell) => cell,
        Err(reason) => return Event::PlacementInvalid { by: owner, reason }.into(),
    };
    let ship = ShipIndex { owner, index };
    let ships = state.fleet(owner).ships();
    let Some(placement) =
        Placement::new(fixture.size(), start, orientation, state.ship(ship).length)
    else {
        return refuse(Reason::OutOfBounds);
    };
    // A ship is never in its own way.
    let others = || {
        (0..)
            .zip(ships)
            .filter(|(other, _)| *other != index)
            .filter_map(|(_, other)| other.placement)
    };
    if others().any(|other| other.overlaps(placement)) {
        return refuse(Reason::Overlap);
    }
    if others().any(|other| fixture.rules().touching.too_close(other, placement)) {
        return refuse(Reason::Touching);
    }
    Event::ShipPlaced { ship, placement }.into()
}

fn ready(state: &State) -> Events {
    let by = state.turn();
    if !state.phase().is_setup() {
        return refuse(Reason::WrongPhase);
    }
    if !state.fleet(by).is_placed() {
        return refuse(Reason::FleetIncomplete);
    }
    Event::PlayerReady { by }.into()
}

fn end(fixture: &Fixture, state: &State) -> Events {
    if !fixture.rules().referee_may_end {
        return refuse(Reason::NotInRules);
    }
    if state.phase() != Phase::Playing {
        return refuse(Reason::WrongPhase);
    }
    let winner = Some(state.leader(fixture.rules()));
    Events::new(Event::GameEnded, [Some(Event::GameFinished { winner })])
}

fn refuse(reason: Reason) -> Events {
    Event::ActionRefused { reason }.into()
}
