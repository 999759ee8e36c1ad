//! The two players, and the possible winners of a game.

use std::ops::{Index, IndexMut};

use super::keywords;

keywords! {
    /// In a one-player game, player 1 shoots at a fleet that belongs to player 2.
    pub enum Player {
        One = "1",
        Two = "2",
    }
}

impl Player {
    pub fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }

    pub fn number(self) -> u8 {
        self as u8 + 1
    }
}

keywords! {
    pub enum Winner {
        One = "1",
        Two = "2",
        Tie = "tie",
    }
}

impl Winner {
    pub fn player(self) -> Option<Player> {
        match self {
            Self::One => Some(Player::One),
            Self::Two => Some(Player::Two),
            Self::Tie => None,
        }
    }
}

impl From<Player> for Winner {
    fn from(player: Player) -> Self {
        match player {
            Player::One => Self::One,
            Player::Two => Self::Two,
        }
    }
}

/// One value for each player.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct PerPlayer<T>(pub [T; 2]);

impl<T> PerPlayer<T> {
    pub fn from_fn(value: impl FnMut(Player) -> T) -> Self {
        Self([Player::One, Player::Two].map(value))
    }
}

impl<T> Index<Player> for PerPlayer<T> {
    type Output = T;

    fn index(&self, player: Player) -> &T {
        &self.0[player as usize]
    }
}

impl<T> IndexMut<Player> for PerPlayer<T> {
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self.0[player as usize]
    }
}
