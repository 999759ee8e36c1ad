//! Reads what people write before a shot, as in `Turn 1: B2 hit` and `Ann: B2 hit`.

use crate::game::{PerPlayer, Player};

const COUNTING_WORDS: &[&str] = &["turn", "shot", "move", "round", "step"];

/// Returns the player that a label names. A label such as `Turn 3` names nobody.
pub fn player_in(label: &[&str]) -> Option<String> {
    let name = without_count(label).join(" ");
    (!name.is_empty()).then_some(name)
}

/// Drops a number at the start, and a word such as `Turn` before it.
fn without_count<'a, 'b>(words: &'a [&'b str]) -> &'a [&'b str] {
    match without_counting_word(words) {
        [number, rest @ ..] if number.trim_start_matches('#').parse::<u64>().is_ok() => rest,
        _ => words,
    }
}

pub fn without_counting_word<'a, 'b>(words: &'a [&'b str]) -> &'a [&'b str] {
    match words {
        [first, rest @ ..] if COUNTING_WORDS.contains(&first.to_lowercase().as_str()) => rest,
        _ => words,
    }
}

/// The players of a list, in the order in which they first shoot.
#[derive(Default)]
pub struct Players(Vec<String>);

impl Players {
    /// Returns the player's place in that order.
    pub fn place_of(&mut self, name: &str) -> usize {
        let known = self.0.iter().position(|own| own.to_lowercase() == name.to_lowercase());
        known.unwrap_or_else(|| {
            self.0.push(name.into());
            self.0.len() - 1
        })
    }

    /// Returns who shot first, and both names, if there are two. The first to shoot is player 1, unless
    /// the list itself calls them player 2.
    pub fn seats(&self) -> Option<(Player, PerPlayer<String>)> {
        let [first, second] = <[String; 2]>::try_from(self.0.clone()).ok()?;
        if ["2", "p2", "player2"].contains(&first.to_lowercase().replace(' ', "").as_str()) {
            Some((Player::Two, PerPlayer([second, first])))
        } else {
            Some((Player::One, PerPlayer([first, second])))
        }
    }
}
