//! Text that keeps the colour of each character, for boards whose marks differ only in colour.

use vt100::Color;

/// A terminal numbers its colours in this order, with a bit each for red, green and blue.
pub const COLOUR_NAMES: [&str; 8] =
    ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

/// This has a bit for each of the eight colours that a character or its background has.
#[derive(Clone, Copy, Default)]
pub struct Colours(u8);

impl Colours {
    pub fn of(foreground: Color, background: Color) -> Self {
        Self(
            [foreground, background]
                .into_iter()
                .filter_map(nearest)
                .fold(0, |all, it| all | 1 << it),
        )
    }

    fn has(self, name: &str) -> bool {
        let number = COLOUR_NAMES.iter().position(|own| own.eq_ignore_ascii_case(name));
        number.is_some_and(|number| self.0 & 1 << number != 0)
    }
}

/// Bright colours count as their plain ones, and the rest go by their strongest parts.
fn nearest(colour: Color) -> Option<u8> {
    let parts = match colour {
        Color::Default => return None,
        Color::Idx(number @ ..16) => return Some(number % 8),
        Color::Idx(number @ 232..) => return Some(if number < 244 { 0 } else { 7 }),
        Color::Idx(number) => [(number - 16) / 36, (number - 16) / 6 % 6, (number - 16) % 6],
        Color::Rgb(red, green, blue) => [red, green, blue],
    };
    let strongest = parts.into_iter().max()?;
    Some((0..).zip(parts).map(|(bit, part)| u8::from(part > strongest / 2) << bit).sum())
}

#[derive(Clone, Default)]
pub struct ColouredText {
    pub text: String,
    /// There is one entry for each byte of the text, or none at all if it is plain.
    colours: Vec<Colours>,
}

impl ColouredText {
    pub fn plain(text: &str) -> Self {
        Self { text: text.into(), colours: Vec::new() }
    }

    pub fn push(&mut self, text: &str, colours: Colours) {
        self.text += text;
        self.colours.resize(self.text.len(), colours);
    }

    pub fn append(&mut self, other: &Self) {
        self.text += &other.text;
        self.colours.extend(&other.colours);
    }

    /// `part` must be a slice of this text. Anything else has no colour.
    pub fn has_colour(&self, part: &str, name: &str) -> bool {
        let start = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let colours = self.colours.get(start..start.saturating_add(part.len()));
        colours.unwrap_or_default().iter().any(|colours| colours.has(name))
    }
}
