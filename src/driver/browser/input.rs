//! This module sends the browser the same events that a mouse, a keyboard or a finger would send.

use serde_json::json;

use super::chromium::Chromium;
use crate::driver::DriverError;
use crate::driver::steps::KeyPress;

pub type Point = [f64; 2];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Key {
    name: &'static str,
    code: u8,
    /// This is the text that the key types, which may be empty.
    text: &'static str,
    shift: bool,
}

impl Key {
    pub const ENTER: Self = Self::typing("Enter", 13, "\r");
    pub const TAB: Self = Self::named("Tab", 9);
    pub const SHIFT_TAB: Self = Self { shift: true, ..Self::TAB };
    pub const BACKSPACE: Self = Self::named("Backspace", 8);
    pub const LEFT: Self = Self::named("ArrowLeft", 37);
    pub const UP: Self = Self::named("ArrowUp", 38);
    pub const RIGHT: Self = Self::named("ArrowRight", 39);
    pub const DOWN: Self = Self::named("ArrowDown", 40);

    pub const fn named(name: &'static str, code: u8) -> Self {
        Self::typing(name, code, "")
    }

    pub const fn typing(name: &'static str, code: u8, text: &'static str) -> Self {
        Self { name, code, text, shift: false }
    }
}

impl Chromium {
    /// `event` is `mouseMoved`, `mousePressed` or `mouseReleased`.
    pub fn mouse(&mut self, event: &str, point: Point, is_down: bool) -> Result<(), DriverError> {
        self.call("Input.dispatchMouseEvent", mouse_event(event, point, is_down)).map(drop)
    }

    pub fn click(&mut self, point: Point) -> Result<(), DriverError> {
        self.send("Input.dispatchMouseEvent", mouse_event("mouseMoved", point, false))?;
        self.send("Input.dispatchMouseEvent", mouse_event("mousePressed", point, true))?;
        self.mouse("mouseReleased", point, false)
    }

    /// Presses the button, and moves far enough for a drag to begin.
    pub fn begin_drag(&mut self, [x, y]: Point) -> Result<(), DriverError> {
        self.send("Input.setInterceptDrags", json!({"enabled": true}))?;
        self.mouse("mouseMoved", [x, y], false)?;
        self.mouse("mousePressed", [x, y], true)?;
        for step in [3.0, 8.0] {
            self.mouse("mouseMoved", [x + step, y + step], true)?;
        }
        Ok(())
    }

    /// In a drag of the browser's own, the page gets drag events in place of the mouse's.
    pub fn end_drag(&mut self, [x, y]: Point, is_native: bool) -> Result<(), DriverError> {
        if is_native && let Some(data) = self.await_drag_data()? {
            for kind in ["dragEnter", "dragOver", "dragOver", "drop"] {
                self.call(
                    "Input.dispatchDragEvent",
                    json!({"type": kind, "x": x, "y": y, "data": data}),
                )?;
            }
        } else {
            for step in [2.0, 0.0] {
                self.mouse("mouseMoved", [x - step, y - step], true)?;
            }
        }
        self.mouse("mouseReleased", [x, y], false)
    }

    /// Puts a finger down at the first point, moves it through the rest, and lifts it.
    pub fn touch(&mut self, points: &[Point]) -> Result<(), DriverError> {
        self.call("Emulation.setTouchEmulationEnabled", json!({"enabled": true}))?;
        let kinds = std::iter::once("touchStart").chain(std::iter::repeat("touchMove"));
        for (kind, [x, y]) in kinds.zip(points).chain(points.last().map(|last| ("touchEnd", last)))
        {
            self.call(
                "Input.dispatchTouchEvent",
                json!({"type": kind, "touchPoints": [{"x": x, "y": y}]}),
            )?;
        }
        Ok(())
    }

    pub fn press(&mut self, Key { name, code, text, shift }: Key) -> Result<(), DriverError> {
        self.press_key([name, name], code, text, shift)
    }

    pub fn press_one(&mut self, key: KeyPress) -> Result<(), DriverError> {
        match key {
            KeyPress::Named(("Enter", ..)) => self.press(Key::ENTER),
            KeyPress::Named(&(name, code, _)) => self.press(Key::named(name, code)),
            KeyPress::Character(character) => {
                let (place, code, shift) = key_that_types(character);
                let text = character.to_string();
                self.press_key([&text, &place], code, &text, shift)
            }
        }
    }

    /// `name` is what the key means, and `place` is which key of the keyboard it is.
    fn press_key(
        &mut self,
        [name, place]: [&str; 2],
        code: u8,
        text: &str,
        shift: bool,
    ) -> Result<(), DriverError> {
        let event = |kind| json!({"type": kind, "key": name, "code": place, "windowsVirtualKeyCode": code, "text": text, "modifiers": 8 * u8::from(shift)});
        self.send(
            "Input.dispatchKeyEvent",
            event(if text.is_empty() { "rawKeyDown" } else { "keyDown" }),
        )?;
        self.call("Input.dispatchKeyEvent", event("keyUp")).map(drop)
    }

    /// Replaces the text of the field that has the focus.
    pub fn retype(&mut self, text: &str) -> Result<(), DriverError> {
        self.send(
            "Input.dispatchKeyEvent",
            json!({"type": "rawKeyDown", "commands": ["selectAll"]}),
        )?;
        self.press(Key::BACKSPACE)?;
        // If a tab or a line break were sent as a key press, the focus would leave the field.
        if text.contains(char::is_control) {
            return self.call("Input.insertText", json!({"text": text})).map(drop);
        }
        for character in text.chars() {
            self.press_one(KeyPress::Character(character))?;
        }
        Ok(())
    }
}

fn mouse_event(event: &str, [x, y]: Point, is_down: bool) -> serde_json::Value {
    let button = if event == "mouseMoved" && !is_down { "none" } else { "left" };
    json!({"type": event, "x": x, "y": y, "button": button, "buttons": u8::from(is_down), "clickCount": 1})
}

/// Returns the name and the code of a key on a US keyboard, and whether it needs Shift.
fn key_that_types(character: char) -> (String, u8, bool) {
    let upper = character.to_ascii_uppercase();
    let (place, code, shift) = match character {
        'a'..='z' | 'A'..='Z' => return (format!("Key{upper}"), upper as u8, character == upper),
        '0'..='9' => return (format!("Digit{character}"), character as u8, false),
        ' ' => ("Space", 32, false),
        ';' | ':' => ("Semicolon", 186, character == ':'),
        ',' => ("Comma", 188, false),
        '-' | '_' => ("Minus", 189, character == '_'),
        '.' => ("Period", 190, false),
        '/' | '?' => ("Slash", 191, character == '?'),
        '[' => ("BracketLeft", 219, false),
        '@' => ("Digit2", b'2', true),
        _ => ("", 0, false),
    };
    (place.into(), code, shift)
}
