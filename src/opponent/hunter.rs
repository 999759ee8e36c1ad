//! A hunter plays one strategy through one game.

use rand::seq::IteratorRandom;

use super::baseline::Baseline;
use super::best::Best;
use super::density::Density;
use super::knowledge::Knowledge;
use super::random::Random;
use crate::game::{Cell, EnemyView, Rules, ShotResult, Size, keywords};

keywords! {
    pub enum Strategy {
        Random = "random",
        Lattice = "lattice",
        Target = "target",
        HuntTarget = "hunt-target",
        Density = "density",
        Best = "best",
    }
}

#[derive(Clone)]
pub struct Hunter {
    known: Knowledge,
    method: Method,
}

#[derive(Clone)]
enum Method {
    Baseline(Baseline),
    Density(Box<Density>),
    Best(Box<Best>),
}

impl Hunter {
    pub fn new(strategy: Strategy, size: Size, rules: Rules, enemy_view: &EnemyView) -> Self {
        let known = Knowledge::of(size, rules, enemy_view);
        let method = match strategy {
            Strategy::Random => Method::Baseline(Baseline::anywhere(size)),
            Strategy::Lattice => Method::Baseline(Baseline::on_lattice(size)),
            Strategy::Target => Method::Baseline(Baseline::anywhere(size).targeting()),
            Strategy::HuntTarget => Method::Baseline(Baseline::on_lattice(size).targeting()),
            Strategy::Density => Method::Density(Box::new(Density::new(&known))),
            Strategy::Best => Method::Best(Box::new(Best::new(&known))),
        };
        Self { known, method }
    }

    /// Picks an untried cell, if there is one. Pass the shot's result to [`learn`](Self::learn)
    /// before aiming again.
    #[inline(always)]
    pub fn aim(&mut self, random: &mut Random) -> Option<Cell> {
        let known = &self.known;
        let chosen = match &mut self.method {
            Method::Baseline(baseline) => baseline.aim(known, random),
            Method::Density(density) => density.aim(known, random),
            Method::Best(best) => best.aim(known, random),
        };
        chosen.or_else(|| known.size.cells().filter(|&cell| known.is_untried(cell)).choose(random))
    }

    /// Returns true if the hunter has been told about this cell, or the rules have marked it.
    pub fn has_tried(&self, cell: Cell) -> bool {
        !self.known.is_untried(cell)
    }

    #[inline]
    pub fn learn(&mut self, shot_result: ShotResult) {
        self.record(shot_result);
        if let ShotResult::Sunk(wreck) = shot_result
            && self.known.rules.marks_water()
        {
            let marked = wreck.surroundings(self.known.size) - self.known.tried;
            for cell in marked.iter() {
                self.record(ShotResult::Miss(cell));
            }
        }
    }

    #[inline]
    fn record(&mut self, shot_result: ShotResult) {
        self.known.learn(shot_result);
        match &mut self.method {
            Method::Baseline(_) => {}
            Method::Density(density) => density.learn(&self.known, shot_result),
            Method::Best(best) => best.learn(&self.known, shot_result),
        }
    }
}
