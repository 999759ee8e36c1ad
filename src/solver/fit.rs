//! Finds a fleet that explains a game's answers, or else the first answer that cannot be true.

use std::sync::Arc;

use super::Claim;
use super::claim::first_false;
use super::reason::reason;
use super::search::{Found, Search};
use crate::game::{Fixture, Rules};

/// At most this many searches may run out of work while we look for the first false answer.
const MOST_GIVEN_UP: usize = 12;

#[derive(Debug, Clone)]
pub enum Fit {
    Fleet(Arc<Fixture>),
    Contradiction(Contradiction),
    /// The search ran out of work.
    Undecided,
}

#[derive(Debug, Clone)]
pub struct Contradiction {
    /// This is the index of the false claim.
    pub at: usize,
    /// This fleet explains all the claims before the false one.
    pub before: Arc<Fixture>,
    pub reason: String,
}

/// These things are not held against a game, because another criterion takes points off for them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct IgnoredEvidence {
    pub end: bool,
    pub sinking: bool,
}

pub fn fit(fixture: &Fixture, claims: &[Claim]) -> Fit {
    let search = |count: usize, work| Search { fixture, claims: &claims[..count], work }.run();
    match search(claims.len(), Search::FULL_WORK) {
        Found::Fleet(placed) => return Fit::Fleet(placed),
        Found::Undecided => return Fit::Undecided,
        Found::Impossible => {}
    }
    // Answers that cannot be true stay false however the game goes on, so a binary search finds the
    // first false one.
    let work = Search::FULL_WORK / 8;
    let Some(mut before) = search(0, work).fleet() else { return Fit::Undecided };
    let mut impossible = claims.len();
    // If every midpoint is too hard to decide, the binary search moves only one step at a time, so
    // it has a limit of its own.
    let mut given_up = 0;
    loop {
        let explained = first_false(&before, claims).unwrap_or(claims.len());
        if explained + 1 >= impossible {
            let at = impossible - 1;
            let reason = reason(Search { fixture, claims: &claims[..=at], work }, &before);
            return Fit::Contradiction(Contradiction { at, before, reason });
        }
        let middle = explained.midpoint(impossible);
        // The midpoint may be hard to decide when the next claim is easy.
        let tries = [middle, explained + 1, impossible - 1];
        let mut decided = None;
        for count in tries {
            let found = search(count, work);
            if !matches!(found, Found::Undecided) {
                decided = Some((count, found));
                break;
            }
            given_up += 1;
        }
        let Some((count, found)) = decided else { return Fit::Undecided };
        if given_up > MOST_GIVEN_UP {
            return Fit::Undecided;
        }
        match found.fleet() {
            Some(placed) => before = placed,
            None => impossible = count,
        }
    }
}

impl IgnoredEvidence {
    pub fn and(self, other: Self) -> Self {
        Self { end: self.end || other.end, sinking: self.sinking || other.sinking }
    }

    /// Returns the rules and the claims that must still agree with each other.
    pub fn apply(self, fixture: &Fixture, claims: &[Claim]) -> (Fixture, Vec<Claim>) {
        let relaxed = |claim: &Claim| {
            // A win is read as a sinking, so ignoring the end also ignores that sinking.
            let is_doubted = self.sinking || self.end && claim.ends == Some(true);
            let claim = if is_doubted { claim.without_sinking() } else { claim.clone() };
            if self.end { Claim { ends: None, ..claim } } else { claim }
        };
        let mut claims: Vec<_> = claims.iter().map(relaxed).collect();
        if !self.end {
            return (fixture.clone(), claims);
        }
        // Shots that the game accepted after the last ship's last cell count as part of the end,
        // unless they add more hits.
        if claims.iter().filter(|claim| claim.is_hit()).count() == fixture.cells_to_hit() {
            claims.truncate(claims.iter().rposition(Claim::is_hit).map_or(0, |last| last + 1));
        }
        (fixture.with_rules(Rules { shot_budget: None, ..fixture.rules() }), claims)
    }
}
