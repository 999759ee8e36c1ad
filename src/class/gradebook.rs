//! Fills one column of a gradebook that was exported from Canvas or Moodle, and leaves its other bytes alone.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use super::saved_grade::SavedGrade;
use crate::source::{Problem, Source};
use crate::wording::{list, spreadsheet_text};

/// A plain folder or a Gradescope submitter may be named by the text in any of these columns.
const ID_COLUMNS: &[&str] =
    &["id", "sis user id", "sis login id", "identifier", "id number", "username", "email address"];
/// A learner can write the text in these columns.
const TEXT_COLUMNS: &[&str] = &["student", "lastname", "firstname", "full name", "online text"];
const MOST_TITLE_ROWS: usize = 10;

pub struct Gradebook {
    text: String,
    separator: u8,
    has_byte_order_mark: bool,
    header: Vec<String>,
    is_canvas: bool,
    column: usize,
    learners: Vec<Learner>,
}

struct Row {
    cells: Vec<String>,
    /// Each span is the range of bytes that a cell takes up in the file's text.
    spans: Vec<Range<usize>>,
}

struct Learner {
    row: Row,
    /// The maximum grade is kept as it was written, because it also shows which decimal mark to
    /// use.
    maximum: String,
}

pub struct Filled {
    pub text: String,
    pub count: usize,
    pub warnings: Vec<String>,
}

impl Row {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }
}

fn rows(text: &str, separator: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut rows = Vec::new();
    let mut record = csv::StringRecord::new();
    let mut start = 0;
    while let Ok(true) = reader.read_record(&mut record) {
        let end = text[..reader.position().byte() as usize].trim_end_matches(['\r', '\n']).len();
        start = end - text[start..end].trim_start_matches(['\r', '\n']).len();
        // Only a quote that opens a cell makes separators text.
        let mut is_quoted = false;
        let mut spans = Vec::new();
        for (at, byte) in text.bytes().enumerate().take(end).skip(start) {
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
        rows.push(Row { cells: record.iter().map(String::from).collect(), spans });
    }
    rows
}

/// The last point or comma is the decimal mark, as both sites read it.
fn number(text: &str) -> Option<f64> {
    let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((text, "0"));
    format!("{}.{fraction}", whole.replace(['.', ',', ' '], ""))
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite() && *number >= 0.0)
}

fn participant(identifier: &str) -> &str {
    &identifier[identifier.trim_end_matches(|it: char| it.is_ascii_digit()).len()..]
}

fn lowercase_cells(row: &Row) -> Vec<String> {
    row.cells.iter().map(|cell| cell.trim().to_lowercase()).collect()
}

fn is_canvas_header(names: &[String]) -> bool {
    names.iter().any(|it| it == "id") && names.iter().any(|it| it == "student" || it == "lastname")
}

fn is_header(row: &Row, wanted: Option<&str>) -> bool {
    let names = lowercase_cells(row);
    // Moodle translates its headings, so there the column's own name has to find the header.
    let has_wanted =
        wanted.is_some_and(|wanted| names.iter().skip(1).any(|name| name.starts_with(wanted)));
    names.len() > 2
        && (is_canvas_header(&names) || names.iter().any(|it| it == "identifier") || has_wanted)
}

/// Tries each separator until one gives a header. Returns that separator, the index of the header
/// and all the rows.
fn find_header(text: &str, wanted: Option<&str>) -> Option<(u8, usize, Vec<Row>)> {
    for separator in [b',', b';', b'\t'] {
        let rows = rows(text, separator);
        if let Some(at) = rows.iter().take(MOST_TITLE_ROWS).position(|row| is_header(row, wanted)) {
            return Some((separator, at, rows));
        }
    }
    None
}

impl Gradebook {
    /// `wanted` is the start of the column's name.
    pub fn read(path: &Path, wanted: Option<&str>) -> Result<Self, Problem> {
        let source = Source::read(path)?;
        let wanted = wanted.map(|name| name.trim().to_lowercase());
        let Some((separator, at, mut rows)) = find_header(&source.text, wanted.as_deref()) else {
            return Err(Problem::in_file(path, "this has the header of neither a Canvas gradebook (Student, ID) nor a Moodle grading worksheet (Identifier, Grade)")
                .help("for a worksheet in another language, name its grade column with --column"));
        };
        let rest = rows.split_off(at + 1);
        let header = lowercase_cells(&rows[at]);
        let is_canvas = is_canvas_header(&header);
        let possible = rest.iter().find(|row| {
            row.cells.iter().any(|cell| cell.trim().eq_ignore_ascii_case("points possible"))
        });
        if is_canvas && possible.is_none() {
            return Err(Problem::in_file(
                path,
                "there is no `Points Possible` row to scale the scores to",
            )
            .help("export the gradebook again"));
        }
        let is_gradable = |&column: &usize| match possible {
            Some(possible) => {
                number(possible.cell(column)).is_some() && header[column].ends_with(')')
            }
            None => wanted.is_some() || header[column] == "grade",
        };
        let column =
            choose(&rows[at], (0..header.len()).filter(is_gradable).collect(), wanted.as_deref())
                .map_err(|problem| Problem { path: Some(path.into()), ..problem })?;
        let possible = possible.map(|row| row.cell(column).to_owned());
        let named = |name: &str| header.iter().position(|it| it == name);
        let id_column = named(if is_canvas { "id" } else { "identifier" }).unwrap_or(0);
        let maximum_column = named("maximum grade").unwrap_or(column + 1);
        let mut learners = Vec::new();
        for row in rest {
            if row.cell(id_column).is_empty() {
                continue;
            }
            let maximum = possible.clone().unwrap_or_else(|| row.cell(maximum_column).into());
            let line = source.text[..row.spans[0].start].matches('\n').count() + 1;
            if number(&maximum).is_none() {
                let message = format!("line {line} has no maximum grade to scale the score to");
                return Err(Problem::in_file(path, message)
                    .help("the assignment must be graded in points, not on a scale"));
            }
            if column >= row.spans.len() {
                let message = format!("line {line} has fewer cells than the header");
                return Err(Problem::in_file(path, message));
            }
            learners.push(Learner { row, maximum });
        }
        Ok(Self {
            has_byte_order_mark: !source.encoding.encode("").is_empty(),
            text: source.text,
            separator,
            header,
            is_canvas,
            column,
            learners,
        })
    }

    fn cell<'a>(&self, row: &'a Row, name: &str) -> Option<&'a str> {
        let cell = row.cell(self.header.iter().position(|it| it == name)?);
        if cell.is_empty() { None } else { Some(cell) }
    }

    fn ids(&self, row: &Row) -> Vec<String> {
        let (site, own) = match self.cell(row, "id") {
            // A spreadsheet may have saved it as a number.
            Some(id) if self.is_canvas => ("canvas", id.strip_suffix(".0").unwrap_or(id)),
            _ => ("moodle", participant(self.cell(row, "identifier").unwrap_or(row.cell(0)))),
        };
        let mut ids: Vec<_> =
            ID_COLUMNS.iter().filter_map(|name| self.cell(row, name)).map(String::from).collect();
        ids.push(own.into());
        ids.push(format!("{site}:{own}"));
        if !self.is_canvas
            && let Some(group) = self.cell(row, "group")
        {
            ids.push(format!("group:{}", group.replace('_', " ")));
        }
        ids.iter().map(|id| id.to_lowercase()).collect()
    }

    pub fn fill(&self, grades: &[&SavedGrade]) -> Filled {
        let all_ids: Vec<_> = self.learners.iter().map(|learner| self.ids(&learner.row)).collect();
        let mut by_id = HashMap::<&str, Vec<usize>>::new();
        for (index, grade) in grades.iter().enumerate() {
            // A group's id may equal some participant's.
            let group = grade.learner.ids.iter().find(|id| {
                id.starts_with("group:") && all_ids.iter().any(|ids| ids.last() == Some(id))
            });
            let ids = group.map_or(&grade.learner.ids[..], std::slice::from_ref);
            for id in ids {
                by_id.entry(id).or_default().push(index);
            }
        }
        let mut edits = Vec::new();
        let mut is_matched = vec![false; grades.len()];
        let mut count = 0;
        let mut absent = Vec::new();
        let mut with_several = Vec::new();
        let mut excused = Vec::new();
        let mut in_review = Vec::new();
        for (Learner { row, maximum }, ids) in self.learners.iter().zip(&all_ids) {
            let mut found: Vec<_> =
                ids.iter().filter_map(|id| by_id.get(id.as_str())).flatten().copied().collect();
            found.sort();
            found.dedup();
            for &index in &found {
                is_matched[index] = true;
            }
            let name = TEXT_COLUMNS[..4]
                .iter()
                .find_map(|name| self.cell(row, name))
                .unwrap_or(row.cell(0))
                .to_owned();
            match found[..] {
                [] => absent.push(name),
                [_] if ["EX", "N/A"].contains(&row.cell(self.column)) => excused.push(name),
                [only] if let Some(score) = grades[only].score => {
                    let points = format!("{:.2}", score * number(maximum).unwrap_or_default());
                    let has_comma = maximum.rfind(',') > maximum.rfind('.');
                    edits.push((
                        row.spans[self.column].clone(),
                        if has_comma { points.replace('.', ",") } else { points },
                    ));
                    count += 1;
                }
                [_] => in_review.push(name),
                _ => with_several.push(name),
            }
            for ((heading, text), span) in self.header.iter().zip(&row.cells).zip(&row.spans) {
                if TEXT_COLUMNS.contains(&heading.as_str()) && is_formula(text) {
                    edits.push((span.clone(), spreadsheet_text(text)));
                }
            }
        }
        let mut unlisted = Vec::new();
        for (grade, is_matched) in grades.iter().zip(is_matched) {
            if !is_matched {
                unlisted.push(grade.learner.name.clone());
            }
        }
        let lists = [
            (in_review, "Waiting for review, and left as they were in the gradebook"),
            (unlisted, "Graded, but not in the gradebook"),
            (absent, "In the gradebook with no submission, and left as they were"),
            (with_several, "In the gradebook with several submissions, and left as they were"),
            (excused, "Excused or not assigned in the gradebook, and left so"),
        ];
        let mut warnings = Vec::new();
        for (names, what) in lists {
            if !names.is_empty() {
                warnings.push(format!("{what}: {}.", names.join("; ")));
            }
        }
        Filled { text: self.edited(edits), count, warnings }
    }

    fn edited(&self, mut edits: Vec<(Range<usize>, String)>) -> String {
        edits.sort_by_key(|(span, _)| span.start);
        // Excel needs the byte order mark to read UTF-8, but Canvas does not skip a mark that comes
        // before `LastName`.
        let needs_mark =
            self.has_byte_order_mark || !self.text.is_ascii() && self.header[0] != "lastname";
        let mut out = String::from(if needs_mark { "\u{feff}" } else { "" });
        let mut done = 0;
        for (span, cell) in edits {
            let is_quoted = cell.contains([char::from(self.separator), '"'])
                || self.text[span.clone()].starts_with('"');
            out += &self.text[done.min(span.start)..span.start];
            out += &if is_quoted { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell };
            done = span.end;
        }
        out + &self.text[done..]
    }
}

/// Canvas writes `="text"` to keep a name text, and that is left as it is.
fn is_formula(cell: &str) -> bool {
    let is_literal = cell
        .strip_prefix("=\"")
        .and_then(|rest| rest.strip_suffix('"'))
        .is_some_and(|text| !text.replace("\"\"", "").contains('"'));
    cell.trim().len() > 1 && cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_literal
}

/// Picks the wanted column from `columns`. A whole name wins over other names that start with it.
fn choose(header: &Row, columns: Vec<usize>, wanted: Option<&str>) -> Result<usize, Problem> {
    let name = |column: &usize| header.cell(*column).to_lowercase();
    let starting: Vec<_> = columns
        .iter()
        .copied()
        .filter(|column| name(column).starts_with(wanted.unwrap_or_default()))
        .collect();
    let is_whole = |column: &usize| {
        Some(name(column).rsplit_once(" (").map_or(&*name(column), |(title, _)| title)) == wanted
    };
    let whole: Vec<_> = starting.iter().copied().filter(is_whole).collect();
    let (message, choices) = match (&whole[..], &starting[..], wanted) {
        (&[only], ..) | (_, &[only], _) => return Ok(only),
        _ if columns.is_empty() => return Err(Problem::new("no column takes a grade in points")),
        (_, [], Some(wanted)) => {
            (format!("no column that takes a grade starts with `{wanted}`"), &columns)
        }
        _ => ("several columns could take the grades".into(), &starting),
    };
    let choices: Vec<_> =
        choices.iter().map(|&column| format!("`{}`", header.cell(column))).collect();
    Err(Problem::new(message)
        .help(format_args!("give --column the start of one's name; there are {}", list(&choices))))
}
