//! Reads a program's output as a person would, through a terminal emulator.
//!
//! Most programs print line after line, and then their text is just what they printed. Some move the
//! cursor, and write only the part of a row that has changed. For those we take the whole row from
//! the emulated screen, at the moment that the cursor leaves it. So a message is kept even if the
//! screen is cleared a moment later.

use std::num::NonZeroU16;
use std::sync::LazyLock;

use regex::Regex;

use super::colours::{ColouredText, Colours};

pub const ROWS: u16 = 50;
/// The terminal is wide, because a console on Windows wraps long lines.
pub const COLUMNS: u16 = 200;

/// This matches one escape sequence, or one control character other than a tab.
static CONTROL: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| {
    Regex::new(
        r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b[ -/]*[0-~]|[\x00-\x08\x0a-\x1f]",
    )
});

pub struct Screen {
    emulator: vt100::Parser,
    text: ColouredText,
    /// This has been printed on the cursor's row, and is not yet in `text`.
    line: ColouredText,
    /// The cursor was moved to or within this row, so `line` may be only a part of what the row says.
    is_moved: bool,
    has_returned: bool,
    has_ever_moved: bool,
}

impl Screen {
    pub fn new() -> Self {
        let length = |count| NonZeroU16::new(count).unwrap_or(NonZeroU16::MIN);
        Self {
            emulator: vt100::Parser::new(length(ROWS), length(COLUMNS), 0),
            text: ColouredText::default(),
            line: ColouredText::default(),
            is_moved: false,
            has_returned: false,
            has_ever_moved: false,
        }
    }

    /// Shows a typed line, as a terminal would. It is no part of what the program says.
    pub fn echo(&mut self, line: &str) {
        self.emulator.process(format!("{line}\r\n").as_bytes());
    }

    pub fn print(&mut self, bytes: &[u8]) {
        let printed = String::from_utf8_lossy(bytes);
        let mut done = 0;
        for control in CONTROL.iter().flat_map(|pattern| pattern.find_iter(&printed)) {
            self.print_text(&printed[done..control.start()]);
            self.obey(control.as_str());
            done = control.end();
        }
        self.print_text(&printed[done..]);
    }

    fn print_text(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        if std::mem::take(&mut self.has_returned) {
            self.leave_line();
        }
        let screen = self.emulator.screen();
        self.line.push(text, Colours::of(screen.fgcolor(), screen.bgcolor()));
        self.emulator.process(text.as_bytes());
    }

    fn obey(&mut self, control: &str) {
        let last = control.chars().last().unwrap_or_default();
        let is_sequence = control.starts_with("\x1b[");
        match control {
            "\n" => {
                self.keep_line();
                self.text.push("\n", Colours::default());
                self.is_moved = false;
                self.has_returned = false;
            }
            "\r" => self.has_returned = true,
            // This only erases the rest of the row, and often follows a colour.
            "\x1b[K" | "\x1b[0K" if !self.has_returned => {}
            _ if ["\x1bc", "\x1b8", "\x1bM", "\x1b[?1049h", "\x1b[?1049l"].contains(&control)
                || is_sequence && "ABEFGHJKLMSTdfu".contains(last) =>
            {
                self.leave_line();
                self.note_move();
            }
            _ if control == "\x08" || is_sequence && "CDPX@b".contains(last) => self.note_move(),
            _ => {}
        }
        self.emulator.process(control.as_bytes());
    }

    fn note_move(&mut self) {
        self.is_moved = true;
        self.has_ever_moved = true;
    }

    fn leave_line(&mut self) {
        if !self.line.text.is_empty() {
            self.keep_line();
            self.text.push("\n", Colours::default());
        }
    }

    fn keep_line(&mut self) {
        let line = std::mem::take(&mut self.line);
        if self.is_moved && (1..usize::from(COLUMNS)).contains(&line.text.len()) {
            self.text.append(&self.row(self.emulator.screen().cursor_position().0));
        } else {
            self.text.append(&line);
        }
    }

    fn row(&self, row: u16) -> ColouredText {
        let cells: Vec<_> =
            (0..COLUMNS).filter_map(|col| self.emulator.screen().cell(row, col)).collect();
        let end = cells.iter().rposition(|cell| cell.has_contents()).map_or(0, |last| last + 1);
        let mut line = ColouredText::default();
        for cell in cells[..end].iter().filter(|cell| !cell.is_wide_continuation()) {
            let text = if cell.has_contents() { cell.contents() } else { " " };
            line.push(text, Colours::of(cell.fgcolor(), cell.bgcolor()));
        }
        line
    }

    /// Returns what the program has said since the last call.
    pub fn take_text(&mut self) -> ColouredText {
        self.keep_line();
        self.is_moved = false;
        std::mem::take(&mut self.text)
    }

    /// Returns the whole screen, if the program draws with the cursor.
    pub fn drawing(&self) -> Option<ColouredText> {
        self.has_ever_moved.then(|| {
            let mut drawing = ColouredText::default();
            for row in 0..ROWS {
                drawing.append(&self.row(row));
                drawing.push("\n", Colours::default());
            }
            drawing
        })
    }

    /// Returns a terminal's reply to the question where the cursor is.
    pub fn cursor_report(&self) -> String {
        let (row, column) = self.emulator.screen().cursor_position();
        format!("\x1b[{};{}R", row + 1, column + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn said(screen: &mut Screen, output: &str) -> String {
        screen.print(output.as_bytes());
        screen.take_text().text
    }

    #[test]
    fn a_message_is_kept_though_it_is_wiped_and_a_changed_row_is_read_whole() {
        let mut screen = Screen::new();
        assert_eq!(said(&mut screen, "\x1b[31mHit\x1b[m\x1b[K!\r\nShot: "), "Hit!\nShot: ");
        assert!(screen.drawing().is_none());
        assert_eq!(
            said(&mut screen, "Sunk\r\x1b[KNext\x1b[2J\x1b[HYou missed"),
            "Sunk\nNext\nYou missed"
        );
        assert_eq!(said(&mut screen, "\x1b[1;5Hhit\x1b[K\x1b[2;1H"), "You hit\n");
        assert_eq!(screen.drawing().unwrap().text.trim(), "You hit");
    }
}
