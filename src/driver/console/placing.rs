//! Starts a console program, gives it its ships, and tells whether it has refused one.
//!
//! The `refused` pattern says so directly. But a program may use other words, or none, and just ask
//! again. To see that, we learn from legal fleets which prompt follows each ship that is accepted.

use std::cell::OnceCell;

use super::ConsoleDescription;
use super::dialogue::{Dialogue, ListState, Program, text_of};
use super::prompt::{Prompt, is_same_but_for_numbers};
use crate::driver::patterns::{Sign, Word};
use crate::driver::{Doubt, DoubtKind, DriverError, Exchange};
use crate::game::{Fixture, Rules, Setup, Touching};
use crate::opponent::{seeded, shuffled};

const MOST_SAMPLE_FLEETS: u64 = 5;
const MOST_TOSSES: u64 = 24;

/// These are the lines to type for one ship.
pub type ShipLines = Vec<String>;

/// Returns the lines for each placed ship, with player 1's ships first. The result is `None` if the
/// lines cannot describe this fleet.
pub fn fleet_lines(description: &ConsoleDescription, setup: &Setup) -> Option<Vec<ShipLines>> {
    let size = setup.size()?;
    if !description.places_ships() {
        return Some(Vec::new());
    }
    let ships = setup.layout.fleets().iter().flatten();
    ships.map(|ship| description.place_lines(&ship.id, ship.line(setup.notation)?, size)).collect()
}

/// Runs the program as far as its first ship, or to its end if it reads files.
pub fn launch(
    program: &Program,
    ships: &[ShipLines],
    shots: &str,
    log: &mut Vec<Exchange>,
) -> Result<Dialogue, DriverError> {
    let description = &program.description;
    program.workspace.put_files_back().map_err(DriverError::cannot_put_files_back)?;
    let fleet: String = ships.iter().flatten().map(|line| format!("{line}\n")).collect();
    for (name, text) in
        [(&description.fleet_file, fleet.as_str()), (&description.shots_file, shots)]
    {
        let Some(name) = name else { continue };
        program.workspace.write_file(name, text).map_err(|error| {
            DriverError::of_machine(format_args!("{name} cannot be written"), error)
        })?;
    }
    Dialogue::open(program, log)
}

/// Runs the program again, and gives it ships that it has accepted before.
pub fn relaunch(
    program: &Program,
    ships: &[ShipLines],
    shots: &str,
    log: &mut Vec<Exchange>,
) -> Result<Dialogue, DriverError> {
    loop {
        let mut dialogue = launch(program, ships, shots, log)?;
        if program.description.fleet_file.is_none() {
            for lines in ships {
                dialogue.say_list(program, lines, &mut ListState::default(), log)?;
            }
        }
        if !has_lost_the_toss(program, log)? {
            return Ok(dialogue);
        }
    }
}

/// The rules let player 1 start. If player 2 has won a toss, this clears the log for another start.
pub fn has_lost_the_toss(program: &Program, log: &mut Vec<Exchange>) -> Result<bool, DriverError> {
    let says = &program.description.says;
    if !says.has(Word::Second) || !says.finds(Word::Second, &text_of(log)) {
        return Ok(false);
    }
    log.clear();
    program.restarts.update(|count| count + 1);
    if program.restarts.get() > MOST_TOSSES {
        let cause = format_args!(
            "`second` was found in {MOST_TOSSES} starts in a row, so player 1 never began"
        );
        return Err(DriverError::in_doubt(Doubt::new(DoubtKind::Unreadable, cause)));
    }
    // The program may take its seed from the clock.
    if program.restarts.get().is_multiple_of(3) {
        std::thread::sleep(std::time::Duration::from_secs(1));
    }
    Ok(true)
}

/// Returns the line in which the `refused` pattern matches.
pub fn refusal(description: &ConsoleDescription, exchanges: &[Exchange]) -> Option<String> {
    let text = text_of(exchanges);
    let (_, Sign::Text(pattern)) = description.says.find(|word| word == Word::Refused, &text)?
    else {
        return None;
    };
    let at = pattern.find(&text)?.start();
    let line_start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    Some(text[line_start..].lines().next().unwrap_or_default().trim().chars().take(200).collect())
}

/// Holds the prompt before each ship and the one after the last, once they have been needed.
#[derive(Default)]
pub struct ShipPrompts(OnceCell<Vec<Prompt>>);

impl ShipPrompts {
    /// Returns the prompts before and after the ship at this place, if they can be learnt.
    fn around(&self, place: usize, program: &Program, fixture: &Fixture) -> Option<&[Prompt]> {
        self.0.get_or_init(|| learn_prompts(program, fixture)).get(place..place + 2)
    }

    /// `before` and `now` are the prompts before and after the ship at this place was typed.
    pub fn asks_again(
        &self,
        place: usize,
        [before, now]: [&Prompt; 2],
        program: &Program,
        fixture: &Fixture,
    ) -> bool {
        before.last == now.last
            && self
                .around(place, program, fixture)
                .is_some_and(|known| now.place_among(known) == Some(0))
    }

    /// Returns whether the program has surely not moved on from the ship at this place.
    pub fn has_not_moved_on(
        &self,
        place: usize,
        now: &Prompt,
        program: &Program,
        fixture: &Fixture,
    ) -> bool {
        self.around(place, program, fixture)
            .is_some_and(|known| !is_same_but_for_numbers(&known[1].last, &now.last))
    }

    /// Returns whether an accepted ship and a refused one are followed by the same prompt here.
    pub fn cannot_tell(&self, place: usize, program: &Program, fixture: &Fixture) -> bool {
        self.around(place, program, fixture).is_some_and(|known| known[0].last == known[1].last)
    }
}

/// Prompts may depend on the fleet or on chance, so we trust them only once two fleets have met the same.
fn learn_prompts(program: &Program, fixture: &Fixture) -> Vec<Prompt> {
    tracing::info!("Placing legal fleets, to learn which prompt follows each ship.");
    let apart = fixture.with_rules(Rules { touching: Touching::Never, ..fixture.rules() });
    let mut samples: Vec<Vec<Prompt>> = Vec::new();
    for seed in 0..MOST_SAMPLE_FLEETS {
        let mut random = seeded(seed);
        let fleet = shuffled(&apart, &mut random).or_else(|| shuffled(fixture, &mut random));
        let Some(prompts) = fleet.and_then(|fleet| sample_prompts(program, &fleet)) else {
            continue;
        };
        let is_alike = |other: &Vec<Prompt>| {
            other.iter().zip(&prompts).all(|(a, b)| is_same_but_for_numbers(&a.last, &b.last))
        };
        if samples.iter().any(is_alike) {
            return prompts;
        }
        samples.push(prompts);
    }
    Vec::new()
}

fn sample_prompts(program: &Program, fleet: &Fixture) -> Option<Vec<Prompt>> {
    let mut log = Vec::new();
    let mut dialogue = Dialogue::open(program, &mut log).ok()?;
    log.clear();
    let mut prompts = vec![dialogue.prompt.clone()];
    for lines in fleet_lines(&program.description, &fleet.setup())? {
        dialogue.say_list(program, &lines, &mut ListState::default(), &mut log).ok()?;
        prompts.push(dialogue.prompt.clone());
    }
    // If the last prompt is still one for a ship, then some ship was refused in silence.
    let (last, earlier) = prompts.split_last()?;
    let is_finished = refusal(&program.description, &log).is_none() && !earlier.contains(last);
    is_finished.then_some(prompts)
}
