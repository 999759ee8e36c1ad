//! Sums up how many shots a set of games took.

/// Only whole numbers are stored, so the figures do not depend on the order in which games are
/// added.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Statistics {
    /// The number of games that took each number of shots.
    games_by_shots: Vec<u64>,
    points: u64,
    /// The number of games in which the whole fleet was hit.
    pub cleared: u64,
}

impl Statistics {
    pub fn add(&mut self, shots: usize, games: u64, points: u64) {
        self.games_by_shots.resize(self.games_by_shots.len().max(shots + 1), 0);
        self.games_by_shots[shots] += games;
        self.points += points;
    }

    pub fn merge(&mut self, other: &Self) {
        for (shots, games) in other.histogram() {
            self.add(shots, games, 0);
        }
        self.points += other.points;
        self.cleared += other.cleared;
    }

    /// Returns each number of shots that occurred, with how many games took that number.
    pub fn histogram(&self) -> impl DoubleEndedIterator<Item = (usize, u64)> {
        self.games_by_shots.iter().copied().enumerate().filter(|&(_, games)| games > 0)
    }

    pub fn games(&self) -> u64 {
        self.games_by_shots.iter().sum()
    }

    pub fn mean(&self) -> f64 {
        self.sum(|shots| shots) / self.games() as f64
    }

    pub fn share_cleared(&self) -> f64 {
        self.cleared as f64 / self.games() as f64
    }

    pub fn mean_points(&self) -> f64 {
        self.points as f64 / self.games() as f64
    }

    pub fn standard_error(&self) -> f64 {
        let mean = self.mean();
        let games = self.games() as f64;
        (self.sum(|shots| (shots - mean).powi(2)) / (games - 1.0).max(1.0) / games).sqrt()
    }

    pub fn median(&self) -> f64 {
        (self.ranked(self.games().saturating_sub(1) / 2) + self.ranked(self.games() / 2)) as f64
            / 2.0
    }

    pub fn best(&self) -> usize {
        self.ranked(0)
    }

    pub fn worst(&self) -> usize {
        self.ranked(self.games().saturating_sub(1))
    }

    fn sum(&self, term: impl Fn(f64) -> f64) -> f64 {
        self.histogram().map(|(shots, games)| term(shots as f64) * games as f64).sum()
    }

    /// Returns the shots of the game at this index, when the games are sorted from shortest to
    /// longest.
    fn ranked(&self, rank: u64) -> usize {
        let mut passed = 0;
        for (shots, games) in self.histogram() {
            passed += games;
            if passed > rank {
                return shots;
            }
        }
        0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_figures_are_those_of_their_definitions() {
        let mut games = Statistics::default();
        for shots in [2, 4, 5, 9] {
            games.add(shots, 1, 0);
        }
        assert_eq!((games.mean(), games.median(), games.best(), games.worst()), (5.0, 4.5, 2, 9));
        assert_eq!(games.standard_error(), (26.0_f64 / 3.0 / 4.0).sqrt());
    }
}
