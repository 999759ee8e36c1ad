//! Prepares a game's output for comparing: it keeps the lines that have words, and blanks out their numbers.

/// This stands for a number or a coordinate in the shape of a line.
pub const BLANK: char = '\u{FFFC}';
/// The two halves of a coordinate have at most this many other characters between them.
const LONGEST_GAP: usize = 3;

#[derive(Clone, Default)]
pub struct Text {
    pub lines: Vec<String>,
    /// Each line is here again with its numbers and coordinates blanked out.
    pub shapes: Vec<String>,
}

impl Text {
    pub fn new(output: &str) -> Self {
        let lines = output.lines().map(str::trim).filter(|line| has_words(line));
        let lines: Vec<String> = lines.map(|line| line.chars().take(300).collect()).collect();
        Self { shapes: lines.iter().map(|line| shape(line)).collect(), lines }
    }

    pub fn only(&self, range: std::ops::Range<usize>) -> Self {
        let range = range.start.min(self.lines.len())..range.end.min(self.lines.len());
        Self { lines: self.lines[range.clone()].into(), shapes: self.shapes[range].into() }
    }

    /// Returns the lines whose shapes `earlier` does not have.
    pub fn new_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = &'a str> {
        let pairs = self.lines.iter().zip(&self.shapes);
        pairs.filter(|(_, shape)| !earlier.shapes.contains(shape)).map(|(line, _)| line.as_str())
    }
}

/// A board may spell `XOOX` or `ABCDE`, but those are no words.
pub fn has_words(line: &str) -> bool {
    line.split(|it: char| !it.is_alphabetic()).any(|word| {
        let letters: Vec<_> = word.to_lowercase().chars().collect();
        let is_alphabet = letters.windows(2).all(|pair| pair[1] as u32 == pair[0] as u32 + 1);
        let is_marks = letters.iter().all(|it| "oxmhs".contains(*it) || *it == letters[0]);
        letters.iter().any(|&it| it > '\u{2E80}') || letters.len() > 2 && !is_alphabet && !is_marks
    })
}

/// Splits a line into runs of letters, runs of digits and single other characters.
pub fn tokens(line: &str) -> Vec<&str> {
    let kind = |it: char| (it.is_alphabetic(), it.is_ascii_digit());
    let mut tokens = Vec::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let end = match kind(first) {
            (false, false) => first.len_utf8(),
            own => rest.find(|it| kind(it) != own).unwrap_or(rest.len()),
        };
        tokens.push(&rest[..end]);
        rest = &rest[end..];
    }
    tokens
}

pub fn is_number(token: &str) -> bool {
    token.starts_with(|it: char| it.is_ascii_digit())
}

/// Returns the places of the tokens that are numbers, or letters of a coordinate.
pub fn variable_places(tokens: &[&str]) -> Vec<usize> {
    let has_number = tokens.iter().any(|token| is_number(token));
    let is_variable = |&place: &usize| {
        let is_beside_a_number =
            tokens[place.saturating_sub(1)..].iter().take(3).any(|it| is_number(it));
        match tokens[place].parse::<char>() {
            _ if is_number(tokens[place]) => true,
            Ok(letter) if letter.is_ascii_uppercase() => has_number,
            Ok(letter) => letter.is_ascii_lowercase() && is_beside_a_number,
            Err(_) => false,
        }
    };
    (0..tokens.len()).filter(is_variable).collect()
}

/// `Your shot on B, 10 missed` has the same shape as `Your shot on C, 3 missed`.
pub fn shape(line: &str) -> String {
    let tokens = tokens(line);
    let variable = variable_places(&tokens);
    let mut shape = String::new();
    for (place, token) in tokens.iter().enumerate() {
        if !variable.contains(&place) {
            shape += token;
            continue;
        }
        let gap = shape.rsplit_once(BLANK).map(|(_, gap)| gap);
        match gap.filter(|gap| gap.len() <= LONGEST_GAP && !gap.contains(char::is_alphabetic)) {
            Some(gap) => shape.truncate(shape.len() - gap.len()),
            None => shape = format!("{}{BLANK}", shape.strip_suffix('-').unwrap_or(&shape)),
        }
    }
    shape
}

/// Writes a regular expression for a piece of a line or of its shape.
pub fn as_pattern(piece: &str) -> String {
    let mut pattern = String::new();
    for character in piece.chars() {
        match character {
            BLANK => pattern += ".+",
            '\t' => pattern += r"\t",
            _ if r"\.+*?()|[]{}^$".contains(character) => pattern.extend(['\\', character]),
            _ => pattern.push(character),
        }
    }
    pattern
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn coordinates_are_blanked_and_boards_have_no_words() {
        assert_eq!(shape("Shot at (B, 10): a miss"), shape("Shot at (c3): a miss"));
        assert_eq!(shape("at -1,3"), shape("at 2,3"));
        assert_ne!(shape("A3 was a hit"), shape("A3 was a miss"));
        assert!(has_words("Мимо!") && has_words("HIT"));
        assert!(!has_words("  ABCDEFGH") && !has_words("3 ~~XOOX~") && !has_words("| M | H |"));
    }
}
