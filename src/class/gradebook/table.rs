//! Reads a gradebook's rows, and remembers where in its text each cell lies.

use std::ops::Range;

pub struct Row {
    pub cells: Vec<String>,
    /// Each span is the range of bytes that a cell takes up in the file's text.
    pub spans: Vec<Range<usize>>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    pub fn lowercase_cells(&self) -> Vec<String> {
        self.cells.iter().map(|cell| cell.trim().to_lowercase()).collect()
    }

    pub fn line_in(&self, text: &str) -> usize {
        text[..self.spans[0].start].matches('\n').count() + 1
    }

    /// A cell whose quote is not closed swallows the rows after it, as far as the next quote.
    pub fn has_an_open_quote(&self, text: &str) -> bool {
        self.spans.iter().any(|span| {
            let Some(rest) = text[span.clone()].trim_end().strip_prefix('"') else { return false };
            rest.strip_suffix('"').is_none_or(|inside| inside.replace("\"\"", "").contains('"'))
        })
    }
}

pub fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let mut start = 0;
    std::iter::from_fn(move || {
        if !reader.read_record(&mut record).ok()? {
            return None;
        }
        let end = text[..reader.position().byte() as usize].trim_end_matches(['\r', '\n']).len();
        start = end - text[start..end].trim_start_matches(['\r', '\n']).len();
        // Only a quote that opens a cell makes separators text.
        let mut is_quoted = false;
        let mut spans = Vec::new();
        for (at, byte) in (start..).zip(text[start..end].bytes()) {
            if byte == b'"' && text.as_bytes()[start] == b'"' {
                is_quoted = !is_quoted;
            }
            if byte == separator && !is_quoted {
                spans.push(start..at);
                start = at + 1;
            }
        }
        spans.push(start..end);
        start = end;
        Some(Row { cells: record.iter().map(String::from).collect(), spans })
    })
}

/// The most points that a grade can have, as a gradebook writes them.
#[derive(Clone, Copy)]
pub struct Maximum {
    pub points: f64,
    has_decimal_comma: bool,
}

impl Maximum {
    /// The last point or comma is the decimal mark, unless it is `grouping` and three digits follow it.
    pub fn read(text: &str, grouping: Option<char>) -> Option<Self> {
        let text = text.replace([' ', '\u{a0}', '\u{202f}'], "");
        let (whole, fraction, has_decimal_comma) = match text.rfind(['.', ',']) {
            Some(at) if text.len() - at == 4 && text[at..].chars().next() == grouping => {
                (&text[..], "0", grouping == Some('.'))
            }
            Some(at) => (&text[..at], &text[at + 1..], text[at..].starts_with(',')),
            None => (&text[..], "0", false),
        };
        let points: f64 = format!("{}.{fraction}", whole.replace(['.', ','], "")).parse().ok()?;
        let is_number = !text.is_empty() && points.is_finite() && points >= 0.0;
        is_number.then_some(Self { points, has_decimal_comma })
    }

    /// Writes this share of the points, with the gradebook's own decimal mark.
    pub fn share_text(self, share: f64) -> String {
        let text = format!("{:.2}", share * self.points);
        if self.has_decimal_comma { text.replace('.', ",") } else { text }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_maximum_is_read_with_its_own_marks() {
        let half = |text, grouping| Maximum::read(text, grouping).map(|it| it.share_text(0.5));
        assert_eq!(half("1,000", Some(',')).unwrap(), "500.00");
        assert_eq!(half("1,000.00", Some(',')).unwrap(), "500.00");
        assert_eq!(half("1.000,00", Some('.')).unwrap(), "500,00");
        assert_eq!(half("1.000", Some('.')).unwrap(), "500,00");
        assert_eq!(half("10,000", None).unwrap(), "5,00");
        assert_eq!([half("", None), half("(read only)", None)], [None, None]);
    }
}
