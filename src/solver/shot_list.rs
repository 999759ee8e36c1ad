//! Audits a list of shots: whether any legal fleet explains it, and where it goes wrong if none does.

use std::sync::Arc;

use super::two_players::fit_both;
use super::{Claim, Fit, fit};
use crate::game::{
    AfterHit, CellSet, Cost, Fixture, Keyword, Notation, PerPlayer, ResultKind, Rules,
};
use crate::source::Problem;
use crate::trace::{ListedShot, ShotList, trace_of};

pub struct ListAudit {
    pub fit: Fit,
    pub shots: Vec<ListedShot>,
    /// If a line cannot be true, this points to the line and says why.
    pub objection: Option<Problem>,
    /// The fixture places its own ships, so no other fleet was tried.
    pub uses_fixture_fleet: bool,
    pub fixture_name: String,
    players: Option<PerPlayer<String>>,
}

#[derive(Clone, Copy)]
pub struct ListOptions {
    /// A `hit` may have been a sinking.
    pub silent_sinking: bool,
    /// The ships may lie anywhere, whatever the fixture says.
    pub any_fleet: bool,
}

pub fn audit_list(list: ShotList, fixture: &Fixture, options: ListOptions) -> ListAudit {
    let fit = fit_list(&list, fixture, options);
    let mut objection = None;
    if let Fit::Contradiction(found) = &fit {
        let message = format_args!("this cannot be true: {}", found.reason);
        let help = other_reading(&list, fixture, options);
        objection = Some(Problem { help, ..list.problem(&list.shots[found.at], message) });
    }
    let uses_fixture_fleet = fixture.is_placed() && !options.any_fleet;
    ListAudit {
        fixture_name: fixture.name().into(),
        fit,
        shots: list.shots,
        objection,
        uses_fixture_fleet,
        players: list.players,
    }
}

fn fit_list(list: &ShotList, fixture: &Fixture, options: ListOptions) -> Fit {
    let searched = fixture.unplaced().named(Fixture::ONE_THAT_FITS);
    let fixture = if fixture.is_placed() && !options.any_fleet { fixture } else { &searched };
    let claims = list.shots.iter().map(|shot| {
        let claim = Claim { ship: shot.ship, ..Claim::new(shot.at.clone(), shot.result) };
        let is_vague = options.silent_sinking && shot.result == ResultKind::Hit;
        if is_vague { claim.without_sinking() } else { claim }
    });
    match &list.players {
        Some(names) => {
            let shooters = list.shots.iter().filter_map(|shot| shot.by);
            fit_both(fixture, &shooters.zip(claims).collect::<Vec<_>>(), names)
        }
        None => fit(fixture, &claims.collect::<Vec<_>>()),
    }
}

/// An honest list is called false if it is audited with the wrong options. This looks for the right ones.
fn other_reading(list: &ShotList, fixture: &Fixture, given: ListOptions) -> Option<String> {
    let may_be_silent =
        !given.silent_sinking && list.shots.iter().all(|it| it.result != ResultKind::Sunk);
    let may_be_elsewhere = !given.any_fleet && fixture.is_placed();
    let silent = "it never says `sunk`; if the game says only hit or miss, add --silent-sinking";
    let elsewhere = "the fixture's own fleet does not explain this shot list, but another fleet would; to audit against any fleet, add --any-fleet";
    let readings = [
        (may_be_silent, ListOptions { silent_sinking: true, ..given }, silent.into()),
        (may_be_elsewhere, ListOptions { any_fleet: true, ..given }, elsewhere.into()),
        (
            may_be_silent && may_be_elsewhere,
            ListOptions { silent_sinking: true, any_fleet: true },
            format!("{elsewhere}. Also, {silent}"),
        ),
    ];
    for (is_worth_trying, options, help) in readings {
        if is_worth_trying && matches!(fit_list(list, fixture, options), Fit::Fleet(_)) {
            return Some(help);
        }
    }
    counts_from_one(list, fixture).or_else(|| other_rules(list, fixture, given))
}

/// A spreadsheet usually numbers its rows and columns from 1, and its last ones are then off the board.
fn counts_from_one(list: &ShotList, fixture: &Fixture) -> Option<String> {
    let size = fixture.size();
    let numbers = list.shots.iter().map(|shot| fixture.notation().numbers(&shot.at).ok());
    let numbers: Vec<_> = numbers.collect::<Option<_>>()?;
    let fits = |first| {
        numbers.iter().all(|&(row, col)| {
            size.cell(row.saturating_sub(first), col.saturating_sub(first)).is_some()
        })
    };
    let help = "this fixture counts rows and columns from 0; if the shot list counts from 1, subtract 1 from each number";
    (fixture.notation() == Notation::RowCol && !fits(0) && fits(1)).then(|| help.into())
}

/// People play by house rules without knowing it, and may not say whose each shot is.
fn other_rules(list: &ShotList, fixture: &Fixture, given: ListOptions) -> Option<String> {
    let rules = fixture.rules();
    if list.players.is_none() {
        let help = "if the shot list holds both players' shots, name the player in each line, as in `Ann: B2 hit`";
        // Two players' shots together would meet some cell twice, or hit more than one fleet has.
        let cells: CellSet =
            list.shots.iter().filter_map(|shot| fixture.cell(&shot.at).ok()).collect();
        let on_board = list.shots.iter().filter(|shot| fixture.cell(&shot.at).is_ok()).count();
        let hits = list.shots.iter().filter(|shot| shot.result != ResultKind::Miss).count();
        let may_be_both = cells.len() < on_board || hits > fixture.cells_to_hit();
        return (rules.two_players() && may_be_both).then(|| help.into());
    }
    for &after_hit in AfterHit::ALL {
        for repeat_costs in [rules.repeat_costs, Cost::Nothing, Cost::Turn] {
            let other = fixture.with_rules(Rules { after_hit, repeat_costs, ..rules });
            if other.rules() != rules && matches!(fit_list(list, &other, given), Fit::Fleet(_)) {
                return Some(format!(
                    "other house rules would explain this shot list; if the game had them, write a fixture with `house: {{after_hit: {after_hit}, repeat_costs: {repeat_costs}}}`"
                ));
            }
        }
    }
    None
}

impl ListAudit {
    pub fn players_sentence(&self) -> Option<String> {
        let PerPlayer([first, second]) = self.players.as_ref()?;
        Some(format!("Player 1 is {first}, and player 2 is {second}."))
    }

    /// Returns a fleet and the shots that it explains, counting from the start of the list.
    pub fn explained(&self) -> Option<(&Arc<Fixture>, &[ListedShot])> {
        match &self.fit {
            Fit::Fleet(placed) => Some((placed, &self.shots)),
            Fit::Contradiction(found) => Some((&found.before, &self.shots[..found.at])),
            Fit::Undecided => None,
        }
    }

    /// Returns a trace of the explained shots, as the machine plays them on the fleet that explains
    /// them.
    pub fn trace(&self, name: &str) -> Option<Vec<u8>> {
        let (placed, shots) = self.explained()?;
        let actions: Vec<_> = shots.iter().map(ListedShot::action).collect();
        Some(trace_of(name, placed, &actions))
    }
}
