//! A game written in Rust, verified in-process.

use fleetcheck::{Battleship, Ship, Shot, Verdict, verify_game};

/// Right about water and wounded ships, and it panics off the board.
struct Careless(Vec<Vec<bool>>);

impl Battleship for Careless {
    fn start(&mut self, rows: usize, cols: usize, ships: &[Ship]) -> bool {
        self.0 = vec![vec![false; cols]; rows];
        for ship in ships {
            for &(row, col) in &ship.cells {
                self.0[row as usize][col as usize] = true;
            }
        }
        true
    }

    fn attack(&mut self, row: i64, col: i64) -> Shot {
        if self.0[row as usize][col as usize] { Shot::Hit } else { Shot::Miss }
    }
}

#[test]
fn a_wrong_answer_fails_a_panic_is_an_error_and_other_rules_check_nothing() {
    let verify =
        |path: &str| verify_game(&mut Careless(Vec::new()), format!("scenarios/{path}")).unwrap();
    let first = |path| verify(path).scenarios.remove(0);
    assert_eq!(first("fleet-6x6/corners.yaml").verdict, Verdict::Partial);
    assert_eq!(
        first("fleet-6x6/repeat-on-miss.yaml").differences,
        ["step 2, result: expected repeat, performed miss"]
    );
    let panicked = first("fleet-6x6/invalid-out-of-range.yaml");
    assert_eq!(panicked.verdict, Verdict::Error);
    assert!(panicked.differences[0].starts_with("the game panicked: index out of bounds"));
    assert!(!verify("fleet-6x6").passed && !verify("duel-10x10").passed);
}
