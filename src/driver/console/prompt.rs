//! Tells which question a program is asking, and keeps its questions out of its answers.

use crate::driver::patterns::Says;

/// These are the last two lines that a program printed before it waited.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Prompt {
    above: String,
    pub last: String,
}

impl Prompt {
    /// Returns `None` if the output is blank.
    pub fn at_end_of(output: &str) -> Option<Self> {
        let mut lines = output.lines().map(str::trim).rev().filter(|line| !line.is_empty());
        let last = lines.next()?.into();
        Some(Self { above: lines.next().unwrap_or_default().into(), last })
    }

    /// Returns the place of the one question that this prompt asks. Several may end in the same
    /// line, such as `>`, and then the line above decides.
    pub fn place_among(&self, questions: &[Self]) -> Option<usize> {
        let mut places: Vec<_> = (0..questions.len()).collect();
        places.retain(|&place| !self.last.is_empty() && questions[place].last == self.last);
        if places.len() > 1 {
            places.retain(|&place| questions[place].above == self.above);
        }
        if let [only] = places[..] { Some(only) } else { None }
    }

    /// Some programs complain about one line, and wait for it again with no prompt. A complaint such as
    /// "That column is off the board" then has a word that only one of the questions has.
    pub fn place_by_words(&self, questions: &[Self]) -> Option<usize> {
        let words = |prompt: &Self| -> Vec<String> {
            let words = prompt.last.split(|character: char| !character.is_alphabetic());
            words.filter(|word| word.len() > 2).map(str::to_lowercase).collect()
        };
        let asked: Vec<_> = questions.iter().map(words).collect();
        let mut places = Vec::new();
        for word in words(self) {
            let having: Vec<_> = (0..asked.len()).filter(|&at| asked[at].contains(&word)).collect();
            if let [only] = having[..] {
                places.push(only);
            }
        }
        places.dedup();
        if let [only] = places[..] { Some(only) } else { None }
    }
}

/// Returns the part of the output that answers a shot. `opening` is what the program printed last
/// before the first shot. Its prompt is no answer, and nor is a line such as "X = hit" that comes again.
pub fn answer_in(output: &str, opening: &str, says: &Says) -> String {
    let mut lines = without_tracebacks(output);
    let prompt = Prompt::at_end_of(opening).unwrap_or_default();
    if let Some(last) = lines.iter().rposition(|line| !line.trim().is_empty()) {
        let line = lines[last].trim();
        if is_same_but_for_numbers(line, &prompt.last) {
            lines[last] = "";
        } else if let Some(answer) = line.strip_suffix(&prompt.last) {
            lines[last] = answer.trim_end();
        }
    }
    let is_standing = |line: &str| {
        opening.lines().any(|old| is_same_but_for_numbers(line.trim(), old.trim()))
            && !says.until.as_ref().is_some_and(|until| until.is_match(line))
    };
    let new_lines: Vec<_> = lines.iter().copied().filter(|line| !is_standing(line)).collect();
    // The instructions, or the computer's first shot, may have used the very words of this answer.
    let answer = new_lines.join("\n");
    if says.finds_a_result(&answer) { answer } else { lines.join("\n") }
}

pub fn is_same_but_for_numbers(first: &str, second: &str) -> bool {
    let is_kept = |character: &char| !character.is_ascii_digit();
    first.chars().filter(is_kept).eq(second.chars().filter(is_kept))
}

/// A traceback that the program caught and printed quotes its source, which may hold any word.
fn without_tracebacks(output: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut is_in_traceback = false;
    for line in output.lines() {
        is_in_traceback = line.ends_with("Traceback (most recent call last):")
            || is_in_traceback && line.starts_with(' ');
        if !is_in_traceback && !line.starts_with("\tat ") {
            lines.push(line);
        }
    }
    lines
}
