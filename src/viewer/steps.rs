//! This module lists a game's steps, each with the boards that the machine has after it.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::board_json::{grid, own_board};
use crate::game::{Action, Fixture, Game, Player};
use crate::wording;

#[derive(Serialize, Default, Clone)]
pub struct Steps {
    grid: Value,
    titles: Vec<String>,
    /// The first step is the start of the game.
    pub steps: Vec<Step>,
    /// These are the whole boards after the latest step, to which the next step is compared.
    #[serde(skip)]
    boards: Vec<Value>,
    /// This player has the turn in the next step.
    #[serde(skip)]
    turn: Option<Player>,
}

#[derive(Serialize, Default, Clone)]
pub struct Step {
    pub action: String,
    pub sides: [Vec<Piece>; 2],
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_bad: bool,
    /// These lines are shown under the board.
    pub details: Vec<String>,
    #[serde(skip_serializing_if = "Value::is_null")]
    ring: Value,
    /// These hold only what the step has changed, which keeps a long run's page small.
    boards: Vec<Map<String, Value>>,
}

#[derive(Serialize, Clone)]
pub struct Piece {
    pub text: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_bad: bool,
}

impl Piece {
    pub fn new(text: impl ToString, is_bad: bool) -> Self {
        Self { text: text.to_string(), is_bad }
    }
}

fn owners(game: &Game) -> &'static [Player] {
    if game.fixture().rules().two_players() { &[Player::One, Player::Two] } else { &[Player::Two] }
}

fn changed_fields(before: &Value, after: &Value) -> Map<String, Value> {
    let mut fields = after.as_object().cloned().unwrap_or_default();
    fields.retain(|key, value| before[key] != *value);
    fields
}

impl Steps {
    pub fn start(game: &Game) -> Self {
        let title = |owner| {
            if game.fixture().rules().two_players() {
                format!("Player {owner}'s fleet")
            } else if game.fixture().name() == Fixture::ONE_THAT_FITS {
                "A fleet that fits".into()
            } else {
                "By the rules".into()
            }
        };
        let titles: Vec<_> = owners(game).iter().map(title).collect();
        let mut steps = Self {
            grid: grid(game.fixture()),
            boards: vec![Value::Null; titles.len()],
            titles,
            ..Self::default()
        };
        steps.push(game, None).action = "Start".into();
        steps
    }

    /// `game` is as the action left it. The caller fills in what is compared.
    pub fn push(&mut self, game: &Game, action: Option<&Action>) -> &mut Step {
        let fixture = game.fixture();
        let turn = self.turn.unwrap_or(Player::One);
        self.turn = Some(game.state().turn());
        let mut boards = Vec::new();
        for (&owner, previous) in owners(game).iter().zip(&mut self.boards) {
            let board = own_board(fixture, &game.view(owner));
            boards.push(changed_fields(previous, &board));
            *previous = board;
        }
        let aimed = match action {
            Some(Action::Attack { at, by }) => Some((at, by.unwrap_or(turn).other())),
            Some(Action::Place { at, .. }) => Some((at, turn)),
            _ => None,
        };
        let mut ring = Value::Null;
        if let Some((at, owner)) = aimed
            && let Some(board) = owners(game).iter().position(|&it| it == owner)
            && let Ok(cell) = fixture.cell(at)
        {
            ring = json!({"board": board, "cell": cell});
        }
        let who =
            |player| if owners(game).len() > 1 { format!("P{player}: ") } else { String::new() };
        let counters = fixture
            .rules()
            .players()
            .iter()
            .map(|&player| who(player) + &wording::counters(&game.counters(player)));
        let action = match action {
            Some(action) => {
                format!("{}{}", who(action.actor(turn)), wording::action(action, fixture))
            }
            None => "Look".into(),
        };
        self.steps.push_mut(Step {
            action,
            details: counters.collect(),
            ring,
            boards,
            ..Step::default()
        })
    }
}
