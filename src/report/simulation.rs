//! Reports what `simulate` measured, as text and as JSON.

use serde_json::{Value, json};

use super::table::table;
use crate::game::Fixture;
use crate::opponent::{PlacementStrategy, Strategy};
use crate::simulate::Statistics;
use crate::wording::{grouped, one_line};

const MOST_BARS: usize = 20;
const LONGEST_BAR: u64 = 50;

pub struct Measured {
    pub strategy: Strategy,
    pub placement: PlacementStrategy,
    pub statistics: Statistics,
}

/// With a budget of shots, the length of a game says little, so strategies are compared by their
/// points if the rules give any.
fn has_points(fixture: &Fixture) -> bool {
    fixture.rules().shot_budget.is_some() && fixture.rules().scoring.is_some()
}

/// With a budget of shots and no points, strategies are compared by how often they win.
fn can_be_lost(fixture: &Fixture) -> bool {
    fixture.rules().shot_budget.is_some() && !has_points(fixture)
}

pub fn text(fixture: &Fixture, seed: u64, rows: &[Measured]) -> String {
    let mut header =
        vec!["Strategy", "Placement", "Games", "Mean", "Std. error", "Median", "Best", "Worst"];
    if can_be_lost(fixture) {
        header.push("Won");
    } else if has_points(fixture) {
        header.push("Points");
    }
    let mut table = table(&header, 2..header.len());
    for Measured { strategy, placement, statistics: it } in rows {
        let mut row = vec![
            strategy.to_string(),
            placement.to_string(),
            grouped(it.games()),
            format!("{:.2}", it.mean()),
            format!("{:.3}", it.standard_error()),
            it.median().to_string(),
            it.best().to_string(),
            it.worst().to_string(),
        ];
        if can_be_lost(fixture) {
            row.push(format!("{:.2}", it.share_cleared()));
        } else if has_points(fixture) {
            row.push(format!("{:.2}", it.mean_points()));
        }
        table.add_row(row);
    }
    let histograms: String = rows.iter().map(histogram).collect();
    format!("{histograms}Shots to finish {}, seed {seed}:\n{table}\n", one_line(fixture.name()))
}

fn histogram(Measured { strategy, placement, statistics }: &Measured) -> String {
    let width = (statistics.worst() + 1 - statistics.best()).div_ceil(MOST_BARS);
    let mut bars = vec![0; statistics.worst() / width + 1];
    for (shots, games) in statistics.histogram() {
        bars[shots / width] += games;
    }
    let most = bars.iter().copied().max().unwrap_or(1);
    let mut text = format!("{strategy} against {placement} placement\n");
    for (index, &games) in bars.iter().enumerate().skip(statistics.best() / width) {
        let shots = if width == 1 {
            index.to_string()
        } else {
            format!("{}-{}", index * width, statistics.worst().min((index + 1) * width - 1))
        };
        let bar = "#".repeat((games * LONGEST_BAR).div_ceil(most) as usize);
        text += &format!("{shots:>9} {bar} {}\n", grouped(games));
    }
    text + "\n"
}

pub fn json(fixture: &Fixture, seed: u64, rows: &[Measured]) -> Value {
    let row = |Measured { strategy, placement, statistics: it }: &Measured| {
        json!({
            "name": strategy,
            "placement": placement,
            "games": it.games(),
            "mean": it.mean(),
            "standard_error": it.standard_error(),
            "median": it.median(),
            "best": it.best(),
            "worst": it.worst(),
            "mean_points": has_points(fixture).then(|| it.mean_points()),
            "share_won": can_be_lost(fixture).then(|| it.share_cleared()),
            "histogram": it.histogram().map(|(shots, games)| (shots.to_string(), games)).collect::<Value>(),
        })
    };
    json!({"fixture": fixture.name(), "seed": seed, "strategies": rows.iter().map(row).collect::<Value>()})
}
