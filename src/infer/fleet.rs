//! Finds the fleet that explains a choice of hits, and says how sure that is.

use super::games::{Games, PlayedGame};
use crate::game::{
    Cell, CellSet, Fixture, Layout, Notation, Player, ResultKind, RuleSet, Rules, Setup, ShipSetup,
    Size,
};
use crate::scenario::Results;
use crate::solver::{Claim, explains, likeliest_lengths, with_lengths};

/// It takes this many games to tell a longer ship from two that touch by chance, or a fault from a wrong guess.
const GAMES_WHEN_IN_DOUBT: usize = 16;
const GAMES_FOR_A_FLEET: usize = 6;

const WELL_KNOWN: [&[usize]; 4] =
    [&[5, 4, 3, 3, 2], &[4, 3, 3, 2, 2, 2, 1, 1, 1, 1], &[5, 4, 3, 2, 1], &[5, 4, 3, 2]];

pub struct Fleet {
    /// This has the board and the ships, and plain rules.
    pub fixture: Fixture,
    /// The games at these places have a hit for every cell of the fleet.
    pub whole_games: Vec<usize>,
    /// In the games at these places no ships touch, so each group of hits is one ship.
    pub clear_games: Vec<usize>,
    /// More games would hardly change the lengths.
    pub is_settled: bool,
    /// More games would be better, but the lengths will do if there is no time for them.
    pub is_likely: bool,
}

pub fn lengths_of(fixture: &Fixture) -> Vec<usize> {
    let mut lengths: Vec<_> =
        fixture.fleet(Player::Two).ships().iter().map(|it| it.length).collect();
    lengths.sort_unstable_by(|a, b| b.cmp(a));
    lengths
}

pub fn fixture_with(size: Size, rules: Rules, lengths: &[usize]) -> Option<Fixture> {
    let one_ship = vec![ShipSetup { id: "S".into(), length: "1".into(), position: () }];
    let setup = Setup {
        name: "worked out".into(),
        rules,
        notation: Notation::RowCol,
        rows: size.rows().to_string(),
        cols: size.cols().to_string(),
        layout: Layout::Roster(one_ship),
    };
    with_lengths(&setup.validate().ok()?, lengths)
}

impl Fleet {
    pub fn is_all_single_cells(&self) -> bool {
        lengths_of(&self.fixture).iter().all(|&length| length == 1)
    }
}

/// `hits` has the cells of each game, and a whole game has `total` of them.
pub fn find_fleet(
    games: &Games,
    hits: &[CellSet],
    total: usize,
    given: Option<&Fixture>,
) -> Option<Fleet> {
    let (size, rules) = (games.size, RuleSet::Hunt.rules());
    let whole_games: Vec<_> = (0..hits.len()).filter(|&place| hits[place].len() == total).collect();
    let claims: Vec<_> =
        whole_games.iter().map(|&place| claims(&games.played[place], hits[place])).collect();
    let explained = |fixture: &Fixture| {
        let has_only_single_cells = lengths_of(fixture).first() == Some(&1);
        claims.iter().filter(|it| has_only_single_cells || explains(fixture, it)).count()
    };
    let single_cells = fixture_with(size, rules, &vec![1; total])?;
    let given = given.and_then(|given| fixture_with(size, rules, &lengths_of(given)));
    let may_be_chance = touch_by_chance(size, whole_games.iter().map(|&place| hits[place]), total);
    let guess =
        likeliest_lengths(&single_cells, &claims).and_then(|it| with_lengths(&single_cells, &it));

    // Ships of one cell explain any hits, so they are taken only if the hits lie as chance would put them.
    let is_fair = |fixture: &Fixture| may_be_chance || lengths_of(fixture).first() != Some(&1);
    let given = given
        .filter(|it| it.cells_to_hit() == total && is_fair(it) && 2 * explained(it) > claims.len());
    let is_given = given.is_some();
    let guess = guess.filter(|it| is_fair(it) && (!may_be_chance || explained(it) == claims.len()));
    // If ships touch in most games, no guess may stand out. A well-known fleet is then worth a try.
    let explains_all =
        |fixture: &Fixture| !may_be_chance && claims.iter().all(|it| explains(fixture, it));
    let well_known = WELL_KNOWN
        .iter()
        .filter(|it| it.iter().sum::<usize>() == total)
        .filter_map(|it| with_lengths(&single_cells, it))
        .find(explains_all);
    let is_well_known = well_known.is_some();
    let guess = guess.filter(|it| !is_well_known || explained(it) == claims.len()).or(well_known);
    let fixture = given.or(guess).or(may_be_chance.then_some(single_cells))?;

    let lengths = lengths_of(&fixture);
    let mut clear_games = whole_games.clone();
    clear_games.retain(|&place| {
        let mut own: Vec<_> =
            groups(size, hits[place]).iter().map(|it| straight_length(it)).collect();
        own.sort_unstable_by(|a, b| b.cmp(a));
        own == lengths
    });
    let (whole, clear) = (whole_games.len(), clear_games.len());
    let is_all_explained = explained(&fixture) == whole;
    // In a clear game each group is one ship or more, and a guess that joined two would not explain them all.
    let is_plain = is_all_explained
        && (clear == whole && (lengths[0] > 1 || total == 1)
            || !may_be_chance && clear * whole >= 12
            || is_well_known && whole >= 10
            || games.has_one_fleet);
    // A fault may spoil some games, or chance may have put single cells side by side.
    let is_usual = may_be_chance || is_given && clear >= 2 || clear >= 3 && 3 * clear >= whole;
    let is_settled =
        is_plain && whole >= GAMES_FOR_A_FLEET || is_usual && whole >= GAMES_WHEN_IN_DOUBT;
    let is_likely = is_plain
        || is_all_explained
            && (is_given
                || !may_be_chance && clear >= 2
                || lengths[0] == 1 && whole >= GAMES_FOR_A_FLEET);
    (is_usual || is_all_explained).then_some(Fleet {
        fixture,
        whole_games,
        clear_games,
        is_settled,
        is_likely,
    })
}

/// The claims stop at the last hit, and say nothing about the end or about sinking.
fn claims(game: &PlayedGame, hits: CellSet) -> Vec<Claim> {
    let end =
        game.shots.iter().rposition(|shot| hits.contains(shot.cell)).map_or(0, |last| last + 1);
    let claim = |cell| {
        let results =
            if hits.contains(cell) { Results::HIT_OR_SUNK } else { ResultKind::Miss.into() };
        Claim::new(Notation::RowCol.write(cell), results)
    };
    game.shots[..end].iter().map(|shot| claim(shot.cell)).collect()
}

/// Returns whether the hits share a side no more often than cells that are picked at random.
fn touch_by_chance(size: Size, games: impl Iterator<Item = CellSet>, total: usize) -> bool {
    let pairs = |cells: CellSet| -> usize {
        cells
            .iter()
            .map(|cell| size.neighbours(cell).filter(|&it| cells.contains(it)).count())
            .sum()
    };
    let (area, total) = (size.area() as f64, total as f64);
    let in_one_game =
        pairs(size.cells().collect()) as f64 / 2.0 * total * (total - 1.0) / (area * (area - 1.0));
    let (mut seen, mut expected) = (0.0, 0.0);
    for hits in games {
        seen += pairs(hits) as f64 / 2.0;
        expected += in_one_game;
    }
    seen <= expected + 3.0 * f64::sqrt(expected)
}

/// Splits the cells into groups that share a side.
pub fn groups(size: Size, mut cells: CellSet) -> Vec<Vec<Cell>> {
    let mut groups = Vec::new();
    while let Some(first) = cells.iter().next() {
        let mut group = vec![first];
        let mut done = 0;
        while let Some(&cell) = group.get(done) {
            cells = cells - group.iter().copied().collect();
            group.extend(size.neighbours(cell).filter(|&it| cells.contains(it)));
            done += 1;
        }
        groups.push(group);
    }
    groups
}

/// A group that is bent has no length.
fn straight_length(group: &[Cell]) -> usize {
    let is_straight = [Cell::row, Cell::col]
        .iter()
        .any(|axis| group.iter().all(|&it| axis(it) == axis(group[0])));
    if is_straight { group.len() } else { 0 }
}
