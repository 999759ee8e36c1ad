//! The search for a fleet, as `replay` runs it on a shot list, against a SAT solver on the same lists.

#[expect(dead_code, reason = "its commands may fail")]
mod support;

use std::fmt::Write;
use std::path::Path;

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use support::{Failure, fleetcheck, is_peer, measure_any, peer};

const CLASSIC: &[usize] = &[5, 4, 3, 3, 2];
const WORDS: [&str; 3] = ["miss", "hit", "sunk"];

/// A cell's place in reading order, and its answer's place in `WORDS`.
type Shot = (usize, usize);

fn placements(side: usize, length: usize) -> Vec<Vec<usize>> {
    let starts = (0..side).flat_map(|line| (0..=side - length).map(move |start| (line, start)));
    let both = |(line, start): (usize, usize)| {
        let along = start..start + length;
        [
            along.clone().map(|at| line * side + at).collect(),
            along.map(|at| at * side + line).collect(),
        ]
    };
    starts.flat_map(both).collect()
}

/// Random shots, which follow up a hit half of the time. By its number, the game is whole or cut
/// short, and honest or with one answer changed.
fn game(side: usize, lengths: &[usize], number: u64) -> Vec<Shot> {
    let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(number);
    let mut ships: Vec<Vec<usize>> = Vec::new();
    for &length in lengths {
        let mut free = placements(side, length);
        free.retain(|cells| !ships.iter().flatten().any(|taken| cells.contains(taken)));
        ships.extend(free.choose(&mut random).cloned());
    }
    let (mut order, mut shots) = (Vec::from_iter(0..side * side), Vec::new());
    order.shuffle(&mut random);
    while let Some(cell) = order.pop().filter(|_| ships.iter().any(|ship| !ship.is_empty())) {
        let struck = ships.iter_mut().find(|ship| ship.contains(&cell));
        shots.push((
            cell,
            struck.map_or(0, |ship| {
                ship.retain(|&own| own != cell);
                if random.random() {
                    order.sort_by_key(|next| ship.contains(next));
                }
                1 + usize::from(ship.is_empty())
            }),
        ));
    }
    if number % 2 == 1 {
        shots.truncate(random.random_range(1..=shots.len()));
    }
    if number % 4 >= 2 {
        let changed = random.random_range(0..shots.len());
        shots[changed].1 = (shots[changed].1 + random.random_range(1..3)) % 3;
    }
    shots
}

/// One variable for each place of each ship that its own cells' answers allow.
fn is_satisfiable(shots: &[Shot]) -> bool {
    let (mut solver, mut over) = (BasicSolver::default(), vec![Vec::new(); 100]);
    let mut groups = Vec::new();
    for &length in CLASSIC {
        let mut own = Vec::new();
        for cells in placements(10, length) {
            let answers: Vec<_> = shots.iter().filter(|(cell, _)| cells.contains(cell)).collect();
            if (1..).zip(answers).all(|(nth, &(_, word))| word == 1 + usize::from(nth == length)) {
                let chosen = Lit::new(solver.new_var_default(), true);
                for &cell in &cells {
                    over[cell].push(chosen);
                }
                own.push(chosen);
            }
        }
        solver.add_clause_reuse(&mut own.clone());
        groups.push(own);
    }
    for &(cell, _) in shots.iter().filter(|(_, word)| *word > 0) {
        solver.add_clause_reuse(&mut over[cell].clone());
    }
    // At most one of each, by a running "one so far".
    for group in groups.iter().chain(&over) {
        let mut so_far = Lit::new(solver.new_var_default(), true);
        for &chosen in group {
            let next = Lit::new(solver.new_var_default(), true);
            for clause in [[!chosen, next], [!so_far, next], [!so_far, !chosen]] {
                solver.add_clause_reuse(&mut clause.into());
            }
            so_far = next;
        }
    }
    let is_over_early =
        shots.iter().rev().skip(1).filter(|(_, word)| *word == 2).count() >= CLASSIC.len();
    !is_over_early && solver.solve_limited(&[]) == lbool::TRUE
}

/// The seconds, the megabytes and the verdict.
fn audit(
    folder: &Path,
    side: usize,
    shots: &[Shot],
    flags: &[&str],
) -> Result<(f64, f64, String), Failure> {
    let mut list = String::new();
    for (cell, word) in shots {
        let word = if flags.is_empty() { *word } else { (*word).min(1) };
        writeln!(list, "{},{},{}", cell / side, cell % side, WORDS[word])?;
    }
    std::fs::write(folder.join("list.csv"), list)?;
    let arguments = ["replay", "list.csv", "--fixture", "fixture.yaml", "--format", "json"];
    let (cost, output, _) =
        measure_any(fleetcheck().args(arguments).args(flags).current_dir(folder))?;
    let found: serde_json::Value = serde_json::from_str(&output)?;
    Ok((cost.seconds, cost.megabytes, found["verdict"].as_str().unwrap_or_default().into()))
}

fn write_fixture(folder: &Path, side: usize, lengths: &[usize]) -> std::io::Result<()> {
    let ships = lengths
        .iter()
        .enumerate()
        .map(|(id, length)| format!("  - {{id: S{id}, length: {length}}}\n"));
    let text =
        format!("board: {{rows: {side}, cols: {side}}}\nships:\n{}", ships.collect::<String>());
    std::fs::write(folder.join("fixture.yaml"), text)
}

fn main() -> Result<(), Failure> {
    if is_peer() {
        let shots: Vec<Shot> = serde_json::from_str(&std::env::args().nth(1).ok_or("no game")?)?;
        print!("{}", if is_satisfiable(&shots) { "consistent" } else { "contradiction" });
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    write_fixture(folder.path(), 10, CLASSIC)?;
    let (mut own, mut solver, mut false_games) = (Vec::new(), Vec::new(), 0);
    for number in 0..1000 {
        let shots = game(10, CLASSIC, number);
        let (seconds, _, verdict) = audit(folder.path(), 10, &shots, &[])?;
        let (cost, expected, _) = measure_any(peer()?.arg(serde_json::to_string(&shots)?))?;
        assert_eq!(verdict, expected, "game {number}");
        false_games += usize::from(verdict == "contradiction");
        own.push(seconds * 1000.0);
        solver.push(cost.seconds * 1000.0);
    }
    own.sort_by(f64::total_cmp);
    solver.sort_by(f64::total_cmp);
    println!("10×10: 1,000 decided as the solver decides them, {false_games} as false");
    for (name, at) in [("median", 500), ("slowest", 999)] {
        println!(
            "  {name}: replay {:.2} ms, solver {:.2} ms, ratio {:.2}",
            own[at],
            solver[at],
            own[at] / solver[at]
        );
    }
    let large = CLASSIC.repeat(4);
    write_fixture(folder.path(), 26, &large)?;
    for flags in [&[][..], &["--silent-sinking"]] {
        let audits =
            (0..100).map(|number| audit(folder.path(), 26, &game(26, &large, number), flags));
        let audits: Vec<_> = audits.collect::<Result<_, _>>()?;
        let undecided = audits.iter().filter(|audit| audit.2 == "undecided").count();
        let (seconds, megabytes) =
            audits.iter().fold((0.0_f64, 0.0_f64), |most, it| (most.0.max(it.0), most.1.max(it.1)));
        println!(
            "26×26, 20 ships {flags:?}: {undecided} of 100 undecided; at most {seconds:.2} s and {megabytes:.0} MB"
        );
    }
    Ok(())
}
