//! Takes one setup step on a page.

use super::place_ships::place_ships;
use super::tab::{Aim, Tab};
use crate::driver::page_steps::StepKind;
use crate::driver::{DriverError, Input};

/// A step gives what to tell a learner of it, or else what stood in its way.
pub type Taken = Result<Input, String>;

/// `ships` is the number of ships that the player has to place.
pub fn take_step(tab: &mut Tab, step: &StepKind, ships: usize) -> Result<Taken, DriverError> {
    tab.begin_action(None)?;
    Ok(match step {
        StepKind::Click(selector) => {
            let label: String = tab.probe("label", selector.as_str())?;
            let name = if label.is_empty() {
                selector.clone()
            } else {
                format!("{selector} (\"{label}\")")
            };
            click(tab, selector)?.map_or(Ok(Input::Clicked(name, None)), Err)
        }
        StepKind::Button(text) => match tab.click(&format!("text={text}"))? {
            Some(why) => Err(format!("the button \"{text}\" {why}")),
            None => Ok(Input::Clicked(format!("\"{text}\""), None)),
        },
        StepKind::Fill { field, text } => {
            fill(tab, field, text)?.map_or(Ok(Input::Typed(text.clone())), Err)
        }
        StepKind::Drag { from, to } => match tab.probe("grip", from.as_str())? {
            Aim::Blocked(why) => Err(format!("`{from}` {why}")),
            Aim::At(point) => match tab.drag(point, |tab| tab.probe("aim", to.as_str()))? {
                Some(why) => Err(format!("`{to}` {why}")),
                None => Ok(Input::Other(format!("drag {from} to {to}"))),
            },
        },
        StepKind::Key(key) => {
            tab.chromium.press_one(*key)?;
            Ok(Input::Other(key.to_string()))
        }
        StepKind::PlaceShips { board, from } => {
            match place_ships(tab, board, from.as_deref(), ships)? {
                0 => Err(format!("`{board}` does not take a ship, either by a click or by a drag")),
                _ => Ok(Input::Other("place your ships".into())),
            }
        }
    })
}

/// Returns what stood in the way, if anything did.
pub fn click(tab: &mut Tab, selector: &str) -> Result<Option<String>, DriverError> {
    Ok(tab.click(selector)?.map(|why| format!("`{selector}` {why}")))
}

/// Types into a field or chooses from a list, and returns what stood in the way, if anything did. A field
/// may refuse letters, or cut the text short.
pub fn fill(tab: &mut Tab, field: &str, text: &str) -> Result<Option<String>, DriverError> {
    let is_held = match tab.probe("choose", serde_json::json!([field, text]))? {
        Some(is_chosen) => is_chosen,
        None => {
            if let obstacle @ Some(_) = click(tab, field)? {
                return Ok(obstacle);
            }
            tab.chromium.retype(text)?;
            let held: Option<String> = tab.probe("value", ())?;
            held.is_some_and(|held| held.trim().eq_ignore_ascii_case(text.trim()))
        }
    };
    Ok((!is_held).then(|| format!("`{field}` does not take \"{text}\"")))
}
