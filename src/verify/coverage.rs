//! Compares the transitions that a fixture's rules allow with the steps that checked them.

use std::collections::BTreeMap;
use std::fmt;

use crate::game::{Cost, Fixture, Mark, Notation, Outcome, Phase, Reason, ResultKind, Touching};
use crate::verify::{Judged, ScenarioRun};

/// A transition is a result, with its reason or previous mark, in the phase where the action was
/// taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Transition {
    pub phase: Phase,
    pub result: ResultKind,
    pub reason: Option<Reason>,
    pub previous: Option<Mark>,
}

impl Transition {
    pub fn new(phase: Phase, Outcome { result, reason, previous, .. }: Outcome) -> Self {
        Self { phase, result, reason, previous }
    }
}

/// Writes the result and its detail, without the phase.
impl fmt::Display for Transition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.reason, self.previous) {
            (Some(reason), _) => write!(f, "{} ({reason})", self.result),
            (_, Some(previous)) => write!(f, "{} (of a {previous} cell)", self.result),
            _ => self.result.fmt(f),
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Exercised {
    pub steps: usize,
    /// The first of those steps is given by its scenario's index in the list, and by its own
    /// number.
    pub first: Option<(usize, usize)>,
}

/// A step, by its number, and the transition that it checked.
pub type CheckedStep = (usize, Transition);

/// A step counts only if something was checked after it, so setup steps do not count.
pub fn checked_steps(run: &ScenarioRun) -> Vec<CheckedStep> {
    let mut checked = Vec::with_capacity(run.steps.len());
    for step in &run.steps {
        if let Some(events) = &step.events
            && step.checks.iter().any(Judged::is_evidence)
        {
            checked.push((step.number, Transition::new(step.phase, events.outcome())));
        }
    }
    checked
}

/// `scenarios` gives the checked steps of each scenario on this fixture.
pub fn coverage<'a>(
    fixture: &Fixture,
    scenarios: impl Iterator<Item = &'a [CheckedStep]>,
) -> BTreeMap<Transition, Exercised> {
    let wanted = allowed(fixture).into_iter().filter(|it| !is_foreign(it, fixture));
    let mut table: BTreeMap<_, _> = wanted.map(|it| (it, Exercised::default())).collect();
    for (index, steps) in scenarios.enumerate() {
        for &(number, transition) in steps {
            let exercised = table.entry(transition).or_default();
            exercised.steps += 1;
            exercised.first.get_or_insert((index, number));
        }
    }
    table
}

/// The machine also refuses the actions of other rule sets, such as a second player's shot in a game
/// for one. A scenario may try those, but they are no gap.
fn is_foreign(transition: &Transition, fixture: &Fixture) -> bool {
    let rules = fixture.rules();
    match transition.reason {
        Some(Reason::NotInRules) => true,
        Some(Reason::WrongTurn) => !rules.two_players(),
        Some(Reason::WrongPhase) => fixture.is_placed(),
        _ => false,
    }
}

/// The transitions are worked out from the fixture's shape, because a search would be too slow for
/// every `verify`. A test compares them with what `explore` finds.
pub fn allowed(fixture: &Fixture) -> Vec<Transition> {
    use ResultKind as R;

    let rules = fixture.rules();
    let fleets = || rules.players().iter().map(|player| fixture.fleet(player.other()).ships());
    let any_ship = |wanted: &dyn Fn(usize, bool) -> bool| {
        fleets().any(|ships| ships.iter().any(|ship| wanted(ship.length, ships.len() > 1)))
    };
    let has_water = fleets()
        .any(|ships| ships.iter().map(|ship| ship.length).sum::<usize>() < fixture.size().area());
    let budget = rules.shot_budget.map_or(usize::MAX, |budget| budget as usize);

    let plain = |result: R| Outcome::from(result);
    let refused = |reason| Outcome { reason: Some(reason), ..plain(R::Refused) };
    let repeat = |mark| Outcome { previous: Some(mark), ..plain(R::Repeat) };
    let numeric = fixture.notation() == Notation::RowCol;
    let invalid = [
        (Reason::Empty, true),
        (Reason::Malformed, true),
        (Reason::NotANumber, numeric),
        (Reason::Fractional, numeric),
        (Reason::OutOfRange, true),
    ]
    .map(|(reason, possible)| (Outcome { reason: Some(reason), ..plain(R::Invalid) }, possible));
    let always = [
        (refused(Reason::WrongPhase), true),
        (refused(Reason::NotInRules), !rules.referee_may_end),
        (plain(R::Reset), true),
        (plain(R::Idle), true),
    ];
    let setup = [
        (plain(R::Placed), true),
        (plain(R::Ready), true),
        (refused(Reason::UnknownShip), true),
        (refused(Reason::FleetIncomplete), true),
        (refused(Reason::OutOfBounds), any_ship(&|length, _| length > 1)),
        (refused(Reason::Overlap), any_ship(&|_, has_other_ships| has_other_ships)),
        (
            refused(Reason::Touching),
            rules.touching != Touching::Allowed && any_ship(&|_, has_other_ships| has_other_ships),
        ),
    ];
    let playing = [
        (plain(R::Miss), has_water),
        (plain(R::Hit), any_ship(&|length, _| length > 1 || !rules.can_sink(length))),
        (plain(R::Sunk), any_ship(&|length, _| rules.can_sink(length) && length <= budget)),
        (repeat(Mark::Miss), has_water && budget > 1),
        (
            repeat(Mark::Hit),
            budget > 1
                && any_ship(&|length, has_other_ships| {
                    length > 1 || !rules.can_sink(length) && has_other_ships
                }),
        ),
        (
            repeat(Mark::Sunk),
            any_ship(&|length, has_other_ships| {
                rules.can_sink(length) && length < budget && has_other_ships
            }),
        ),
        (refused(Reason::WrongTurn), true),
        (plain(R::Ended), rules.referee_may_end),
        (plain(R::Announced), budget > 1 || rules.invalid_costs != Cost::Shot),
    ];
    let finished = [(plain(R::Ignored), true), (plain(R::Announced), true)];

    let setup =
        if fixture.is_placed() { Vec::new() } else { [&setup[..], &invalid, &always].concat() };
    let phases = [
        (Phase::SetupP1, setup.clone()),
        (Phase::SetupP2, setup),
        (Phase::Playing, [&playing[..], &invalid, &always].concat()),
        (Phase::Finished, [&finished[..], &always].concat()),
    ];
    let mut transitions = Vec::new();
    for (phase, outcomes) in phases {
        for (outcome, is_possible) in outcomes {
            if is_possible {
                transitions.push(Transition::new(phase, outcome));
            }
        }
    }
    transitions
}
