//! Audits a list of shots: whether any legal fleet explains it, and where it goes wrong if none does.

use std::sync::Arc;

use super::{Claim, Fit, Search, fit};
use crate::game::{Fixture, ResultKind};
use crate::source::Problem;
use crate::trace::{ListedShot, ShotList, trace_of};

pub struct ListAudit {
    pub fit: Fit,
    pub shots: Vec<ListedShot>,
    /// If a line cannot be true, this points to the line and says why.
    pub objection: Option<Problem>,
    /// The fixture places its own ships, so no other fleet was tried.
    pub uses_fixture_fleet: bool,
}

/// With `silent_sinking`, a `hit` may have been a sinking.
pub fn audit_list(list: ShotList, fixture: &Fixture, silent_sinking: bool) -> ListAudit {
    let uses_fixture_fleet = fixture.is_placed();
    let fixture =
        &fixture.named(if uses_fixture_fleet { fixture.name() } else { Fixture::ONE_THAT_FITS });
    let claims = |silent_sinking: bool| -> Vec<Claim> {
        let claim = |shot: &ListedShot| {
            let claim = Claim { ship: shot.ship, ..Claim::new(shot.at.clone(), shot.result) };
            let is_vague = silent_sinking && shot.result == ResultKind::Hit;
            if is_vague { claim.without_sinking() } else { claim }
        };
        list.shots.iter().map(claim).collect()
    };
    let fit = fit(fixture, &claims(silent_sinking));
    let objection = if let Fit::Contradiction(found) = &fit {
        let message = format_args!("this cannot be true: {}", found.reason);
        let problem = list.problem(&list.shots[found.at], message);
        let may_be_silent = !silent_sinking
            && list.shots.iter().all(|shot| shot.result != ResultKind::Sunk)
            && Search { fixture, claims: &claims(true), work: Search::FULL_WORK / 8 }
                .run()
                .fleet()
                .is_some();
        let help = "it never says `sunk`; if the game says only hit or miss, add --silent-sinking";
        Some(if may_be_silent { problem.help(help) } else { problem })
    } else {
        None
    };
    ListAudit { fit, shots: list.shots, objection, uses_fixture_fleet }
}

impl ListAudit {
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
