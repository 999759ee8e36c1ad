//! `explore --no-symmetry` beside stateright with a bare bit-mask model, on one 4×5 board.

mod support;

use stateright::{Checker, Model, Property};
use support::{Failure, fleetcheck, is_peer, measure, medians, peer};

const FIXTURE: &str = "\
board: {rows: 4, cols: 5}
ships:
  - {id: S1, length: 3, at: [0, 0], orientation: horizontal}
  - {id: S2, length: 2, at: [2, 4], orientation: vertical}
";
const CELLS: u32 = 20;
const SHIPS: u32 = 0b111 | 1 << 14 | 1 << 19;

/// A state is the set of shots, and an action is a cell or a reset.
struct Hunt;

impl Model for Hunt {
    type State = u32;
    type Action = Option<u32>;

    fn init_states(&self) -> Vec<u32> {
        vec![0]
    }

    fn actions(&self, _: &u32, actions: &mut Vec<Option<u32>>) {
        actions.extend((0..CELLS).map(Some).chain([None]));
    }

    fn next_state(&self, &shots: &u32, action: Option<u32>) -> Option<u32> {
        Some(
            action.map_or(0, |cell| if shots & SHIPS == SHIPS { shots } else { shots | 1 << cell }),
        )
    }

    fn properties(&self) -> Vec<Property<Self>> {
        vec![Property::always("shots are on the board", |_, shots| shots >> CELLS == 0)]
    }
}

fn main() -> Result<(), Failure> {
    if is_peer() {
        let threads = std::env::args().nth(1).ok_or("no thread count")?.parse()?;
        println!("{}", Hunt.checker().threads(threads).spawn_bfs().join().unique_state_count());
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("board.yaml"), FIXTURE)?;
    let cores = std::thread::available_parallelism()?.get();
    for threads in [1, cores].map(|threads| threads.to_string()) {
        let [theirs, ours] = medians(5, || {
            let (theirs, count) = measure(peer()?.arg(&threads))?;
            let mut explore = fleetcheck();
            explore
                .args(["explore", "board.yaml", "--no-symmetry", "--format", "json"])
                .current_dir(&folder);
            let (ours, json) = measure(explore.env("RAYON_NUM_THREADS", &threads))?;
            let found: serde_json::Value = serde_json::from_str(&json)?;
            assert_eq!(
                [found["board_states"].to_string(), found["visited"].to_string()],
                [count.trim(); 2]
            );
            Ok([theirs, ours])
        })?;
        println!(
            "{threads} thread(s): stateright {theirs}; explore {ours}; {:.2} times as fast",
            theirs.seconds / ours.seconds
        );
    }
    Ok(())
}
