//! Describes a console game in which two players type in their ships.
//!
//! We lay both fleets, so the rules tell us what each reply must mean. What is left to guess is which word
//! means "across", and whether a hit earns another shot. Only the right guess lets patterns tell the
//! hits from the misses.

use std::sync::Arc;

use super::answer::{Answer, Rest};
use super::player::{Pause, Script};
use super::rounds::{Turn, WayIn};
use super::walk::ship_rounds;
use super::write::{read_description, read_so_far, write_script};
use crate::driver::{Description, Driver, Start};
use crate::game::{
    Action, AfterHit, Fixture, Game, Layout, PerPlayer, Phase, Player, ResultKind, RuleSet, Rules,
    Setup, Touching,
};
use crate::infer::aim::Aim;
use crate::infer::cell_forms::Axes;
use crate::infer::draft::{Draft, list, quote, quoted};
use crate::infer::examples::{Ending, Example};
use crate::infer::fleet::fixture_with;
use crate::infer::games::{Reply, Shot};
use crate::infer::job::{Found, Job};
use crate::infer::stuck::Stuck;
use crate::infer::text::Text;
use crate::infer::words::{Rejection, Words};
use crate::interrupt::lock;
use crate::opponent::{seeded, shuffled};
use crate::sandbox::Workspace;
use crate::scenario::Results;

const LEARNING_GAMES: u64 = 4;
const FRESH_GAMES: u64 = 3;
const ADVICE: &str = "Describe it with `place` and `says`, under a fixture with `rules: duel`.";

/// Returns the rounds of the first player's ships, if a second player was asked for the same ones.
pub fn first_fleet(way: &WayIn) -> Option<Vec<&[Turn]>> {
    let mut ships = ship_rounds(way);
    let second = ships.split_off(ships.len() / 2);
    let is_same = |(own, other): (&&[Turn], &&[Turn])| {
        own[0].length > 0
            && own[0].length == other[0].length
            && own[0].question.is_like(&other[0].question)
    };
    let has_several_lengths = ships.iter().any(|ship| ship[0].length != ships[0][0].length);
    (has_several_lengths && ships.len() == second.len() && ships.iter().zip(&second).all(is_same))
        .then_some(ships)
}

pub fn stuck(cause: &str) -> Stuck {
    Stuck::new(format_args!("two players type in their ships, and {cause}"), ADVICE)
}

pub fn describe(
    job: &Job<'_>,
    workspace: &Arc<Workspace>,
    way: &WayIn,
    mut script: Script,
    axes: Axes,
    found: &mut Found,
) -> Result<(), Stuck> {
    let ships = first_fleet(way).unwrap_or_default();
    let first_ship = script.setup.iter().position(|turn| turn.round > 0).unwrap_or(0);
    for turn in script.setup.split_off(first_ship) {
        let mut pauses = lock(&script.pauses);
        if let Answer::Fixed(line) = &turn.answer
            && !pauses.iter().any(|it| it.pattern.is_match(&turn.question.output))
        {
            pauses.extend(Pause::new(&turn.question, line));
        }
    }
    write_script(&script, &mut found.description);
    let lengths: Vec<_> = ships.iter().map(|ship| ship[0].length).collect();
    let words = write_place(ships[0], axes, &mut found.description)
        .ok_or_else(|| stuck("a ship is typed in a way that `place` cannot write"))?;
    if job.fixture.is_some_and(|given| !given.rules().two_players()) {
        return Err(stuck("the fixture is for one player"));
    }
    for is_swapped in [false, true].into_iter().take(1 + usize::from(words.is_some())) {
        let mut draft = found.description.clone();
        if let Some([across, down]) =
            words.clone().map(|[a, b]| if is_swapped { [b, a] } else { [a, b] })
        {
            draft.set(
                "directions",
                format!("{{horizontal: {}, vertical: {}}}", quoted(&across), quoted(&down)),
                "",
            );
        }
        let mut driver = job.open(&Description::Console(read_so_far(job, &draft)?), workspace)?;
        for after_hit in [AfterHit::Pass, AfterHit::Again] {
            let own =
                fixture_with(script.size, Rules { after_hit, ..RuleSet::Duel.rules() }, &lengths);
            let Some(mut fixture) = job.fixture.map(Fixture::unplaced).or(own) else { continue };
            let Some(words) = learn(&mut *driver, &fixture) else { continue };
            words.write(&mut draft);
            let mut driver =
                job.open(&read_description(job, &draft, &fixture, true)?, workspace)?;
            job.progress.advance(1);
            if !(LEARNING_GAMES..LEARNING_GAMES + FRESH_GAMES).all(|number| {
                play(&mut *driver, &fixture, number, None).is_some_and(|it| it.is_read_rightly)
            }) {
                return Err(stuck("the words that were found do not explain fresh games"));
            }
            if job.fixture.is_none() {
                fixture = fixture.with_rules(Rules {
                    touching: touching_rule(&mut *driver, &fixture),
                    ..fixture.rules()
                });
            }
            let fixture_draft = Draft::of_fixture(
                &fixture,
                &format!("asked for as in {}", quote(&ships[0][0].question.asked)),
            );
            found.note_fleet(job, fixture_draft, "given");
            found.description = draft;
            found.test =
                format!("It reads every shot of {FRESH_GAMES} fresh games as the rules do.");
            return Ok(());
        }
    }
    Err(stuck("no words were found that tell a hit from a miss"))
}

/// Returns the words for the two directions, if the ship has one.
fn write_place(ship: &[Turn], axes: Axes, draft: &mut Draft) -> Option<Option<[String; 2]>> {
    let (mut lines, mut words) = (Vec::new(), None);
    for turn in ship {
        match &turn.answer {
            Answer::Fixed(_) => {}
            Answer::Direction(pair) => {
                lines.push("{direction}".into());
                words = Some(pair.clone());
            }
            Answer::Cell(cell) => lines.push(axes.apply(cell)),
            Answer::LastCell(cell) if turn.answer.parts().count_ones() == 2 => {
                draft.set("cell", quoted(&axes.apply(cell)), "");
                lines.push("{last}".into());
            }
            Answer::Ship(cell, gap, Rest::Direction(pair)) => {
                lines.push(format!("{}{gap}{{direction}}", axes.apply(cell)));
                words = Some(pair.clone());
            }
            Answer::Ship(cell, gap, Rest::LastCell) => {
                draft.set("cell", quoted(&axes.apply(cell)), "");
                lines.push(format!("{{first}}{gap}{{last}}"));
            }
            Answer::LastCell(_) | Answer::Ship(..) => return None,
        }
    }
    draft.set(
        "place",
        list(lines.iter().map(|it| quoted(it))),
        format!("it took {}", quote(&ship[0].typed)),
    );
    Some(words)
}

struct PlayedDuel {
    shots: Vec<(Shot, ResultKind)>,
    is_read_rightly: bool,
    rejection: Option<String>,
}

/// Both fleets keep their ships apart, which every game allows.
fn random_setup(fixture: &Fixture, number: u64) -> Option<Setup> {
    let apart = fixture.with_rules(Rules { touching: Touching::Never, ..fixture.rules() });
    let mut random = seeded(number);
    let mut fleet = || shuffled(&apart, &mut random)?.setup().layout.fleets().first().cloned();
    Some(Setup { layout: Layout::Fleets(PerPlayer([fleet()?, fleet()?])), ..fixture.setup() })
}

/// With `rejected`, the game stops at a repeat of a shot with that result, or at once at a cell off the board.
fn play(
    driver: &mut dyn Driver,
    fixture: &Fixture,
    number: u64,
    rejected: Option<ResultKind>,
) -> Option<PlayedDuel> {
    let setup = random_setup(fixture, number)?;
    driver.renew();
    let Ok(Start::Started(_)) = driver.start(&setup, None) else { return None };
    let mut game = Game::new(Arc::new(setup.validate().ok()?));
    let mut aims = PerPlayer::from_fn(|player| {
        Aim::new(fixture.size(), &mut seeded(2 * number + player as u64))
    });
    // Each player wins some games, since the words for a win may name the winner.
    aims[Player::One].plays_to_lose = number.is_multiple_of(2);
    aims[Player::Two].plays_to_lose = !number.is_multiple_of(2);
    let mut played = PlayedDuel { shots: Vec::new(), is_read_rightly: true, rejection: None };
    let mut to_repeat = PerPlayer::from_fn(|_| {
        (rejected == Some(ResultKind::Invalid)).then(|| (fixture.size().rows() as i64, 1))
    });
    while game.state().phase() != Phase::Finished {
        let shooter = game.state().turn();
        let (cell, is_blind) = aims[shooter].next()?;
        let action = Action::attack(
            fixture.notation().write_numbers(to_repeat[shooter].unwrap_or(cell.numbers())),
        );
        let seen = driver.act(&action, None);
        let output = Vec::from_iter(driver.transcript()?.exchanges.into_iter().map(|it| it.output))
            .join("\n");
        if to_repeat[shooter].is_some() {
            played.rejection = seen.is_ok().then_some(output);
            break;
        }
        let (seen, result) = (seen.ok()??, game.act(&action).outcome().result);
        let expected =
            if result == ResultKind::Miss { result.into() } else { Results::HIT_OR_SUNK };
        played.is_read_rightly &= seen.result.is_some_and(|it| it.is_within(expected));
        if result != ResultKind::Miss {
            aims[shooter].note_hit(cell);
        }
        to_repeat[shooter] = (rejected == Some(result)).then_some(cell.numbers());
        let text = Text::new(&output);
        played.shots.push((
            Shot {
                cell,
                is_blind,
                reply: Reply { output, ..Reply::default() },
                text,
                seems_a_hit: false,
            },
            result,
        ));
    }
    Some(played)
}

fn learn(driver: &mut dyn Driver, fixture: &Fixture) -> Option<Words> {
    let games: Vec<_> = (0..LEARNING_GAMES)
        .map(|number| play(driver, fixture, number, None))
        .collect::<Option<_>>()?;
    let mut examples = Vec::new();
    for (game, played) in games.iter().enumerate() {
        for (place, (shot, result)) in played.shots.iter().enumerate() {
            let ending = (place + 1 == played.shots.len()).then_some(Ending::Won);
            examples.push(Example { game, shot, result: (*result).into(), ending });
        }
    }
    let mut words = Words::learn(&examples, None, false);
    words.miss.as_ref()?;
    let mut rejections = Vec::new();
    for tried in [ResultKind::Miss, ResultKind::Hit, ResultKind::Sunk, ResultKind::Invalid] {
        let output = play(driver, fixture, 0, Some(tried)).and_then(|played| played.rejection);
        let result = if tried == ResultKind::Invalid { tried } else { ResultKind::Repeat };
        rejections.extend(output.map(|output| Rejection { result, output }));
    }
    words.learn_rejections(&examples, &rejections);
    Some(words)
}

/// Returns the loosest rule under which the game takes a second ship that lies as close as the rule allows.
fn touching_rule(driver: &mut dyn Driver, fixture: &Fixture) -> Touching {
    for (rule, stricter) in
        [(Touching::Allowed, Touching::Corners), (Touching::Corners, Touching::Never)]
    {
        let with = |touching| fixture.with_rules(Rules { touching, ..fixture.rules() });
        let mut random = seeded(1);
        let mut fleets = (0..200).filter_map(|_| {
            shuffled(&with(rule), &mut random)?.setup().layout.fleets().first().cloned()
        });
        let setup = |fleet: &Vec<_>, touching| Setup {
            layout: Layout::Fleets(PerPlayer([fleet.clone(), fleet.clone()])),
            ..with(touching).setup()
        };
        let Some(close) = fleets.find(|fleet| setup(fleet, stricter).validate().is_err()) else {
            continue;
        };
        driver.renew();
        let shot = Action::attack(fixture.notation().write_numbers((0, 0)));
        if matches!(driver.start(&setup(&close, rule), None), Ok(Start::Started(_)))
            && driver.act(&shot, None).is_ok_and(|seen| {
                seen.and_then(|it| it.result).is_some_and(|it| !it.meets(Results::REJECTIONS))
            })
        {
            return rule;
        }
    }
    Touching::Never
}
