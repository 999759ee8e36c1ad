//! Games a second on one core, beside a bare bit-mask game that shoots at random.

mod support;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use support::{Failure, fleetcheck, is_peer, measure, medians, peer};

const GAMES: u32 = 200_000;

fn main() -> Result<(), Failure> {
    if is_peer() {
        let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(1);
        println!("{}", (0..GAMES).map(|_| bare_game(&mut random)).sum::<f64>() / f64::from(GAMES));
        return Ok(());
    }
    let simulate = |strategy, games: u32| {
        let flags = ["simulate", "--strategy", strategy, "--games", &games.to_string()];
        measure(fleetcheck().args(flags).env("RAYON_NUM_THREADS", "1")).map(|(cost, _)| cost)
    };
    let played = [("random", GAMES), ("hunt-target", GAMES), ("best", GAMES / 5)];
    let [bare, ours @ ..] = medians(7, || {
        let (bare, mean) = measure(&mut peer()?)?;
        assert!((mean.trim().parse::<f64>()? - 95.39).abs() < 0.05, "{mean}");
        let [first, second, third] = played.map(|(strategy, games)| simulate(strategy, games));
        Ok([bare, first?, second?, third?])
    })?;
    let bare_rate = f64::from(GAMES) / bare.seconds;
    println!("bare random: {bare_rate:.0} games a second");
    for ((strategy, games), cost) in played.into_iter().zip(ours) {
        let rate = f64::from(games) / cost.seconds;
        println!("{strategy}: {rate:.0} games a second; {:.3} of the bare rate", rate / bare_rate);
    }
    Ok(())
}

/// The shots that it takes to cover the classic fleet.
fn bare_game(random: &mut impl RngExt) -> f64 {
    let mut afloat = loop {
        let ships = [5, 4, 3, 3, 2].map(|length| {
            let (along, across) =
                (random.random_range(0..=10 - length), random.random_range(0..10));
            let (start, step) =
                if random.random() { (across * 10 + along, 1) } else { (along * 10 + across, 10) };
            (0..length).fold(0_u128, |ship, cell| ship | 1 << (start + cell * step))
        });
        let fleet = ships.iter().fold(0, |fleet, ship| fleet | ship);
        if u128::count_ones(fleet) == 17 {
            break fleet;
        }
    };
    let mut cells: [u8; 100] = std::array::from_fn(|cell| cell as u8);
    cells.shuffle(random);
    let is_last = |cell: &u8| {
        afloat &= !(1 << cell);
        afloat == 0
    };
    cells.iter().position(is_last).map_or(0.0, |shot| shot as f64 + 1.0)
}
