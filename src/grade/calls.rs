//! Plays a failure once more, to write down the calls that the adapter makes to the learner's code.

use super::shorten::is_a_hang;
use crate::driver::{Driver, Transcript};
use crate::verify::{Failure, Reproduces};

/// The driver must be recording calls already. The failure stays as it is if the program tells of none.
pub fn add_calls(failure: &mut Failure, driver: &mut dyn Driver) {
    // A step that hangs would cost a timeout, and would tell nothing.
    let Some(steps) = failure.actions.len().checked_sub(usize::from(is_a_hang(failure))) else {
        return;
    };
    let mut dialogue = play(failure, steps, driver);
    // Games that share data mostly show it when one game is played twice.
    if failure.reproduces == Reproduces::AfterEarlierGame {
        let second = play(failure, steps, driver);
        let outputs =
            |step: &Transcript| Vec::from_iter(step.exchanges.iter().map(|it| it.output.clone()));
        let mut pairs = dialogue.iter().zip(&second);
        let Some(last) = pairs.position(|(first, second)| outputs(first) != outputs(second)) else {
            return;
        };
        dialogue.extend_from_slice(&second[..=last]);
    }
    if dialogue.iter().any(|step| !step.exchanges.is_empty()) {
        failure.transcript = if is_a_hang(failure) { None } else { dialogue.pop() };
        failure.earlier_dialogue = dialogue;
    }
}

fn play(failure: &Failure, steps: usize, driver: &mut dyn Driver) -> Vec<Transcript> {
    let mut has_failed = driver.start(&failure.fixture.setup, None).is_err();
    let mut dialogue = Vec::from_iter(driver.transcript());
    for action in &failure.actions[..steps] {
        if !has_failed {
            has_failed = driver.act(action, None).is_err();
            dialogue.extend(driver.transcript());
        }
    }
    dialogue
}
