//! Reads a gradebook that was exported from Canvas or Moodle, and finds the column to fill.

use std::path::Path;

use super::table::{Maximum, Row, rows};
use crate::source::{Problem, Source};
use crate::wording::list;

const MOST_TITLE_ROWS: usize = 10;
/// A workbook from Excel or LibreOffice starts with one of these.
const WORKBOOK_SIGNS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

pub struct Sheet {
    pub text: String,
    pub separator: u8,
    pub has_byte_order_mark: bool,
    /// The headings are in lower case.
    pub header: Vec<String>,
    /// The rows start with the header.
    pub rows: Vec<Row>,
    /// Only Canvas has a `Points Possible` row, and it is at this place.
    pub points_possible: Option<usize>,
    pub column: usize,
    /// Each learner's row is at this place, and has this maximum.
    pub learners: Vec<(usize, Maximum)>,
}

impl Sheet {
    /// `wanted` is the start of the column's name.
    pub fn read(path: &Path, wanted: Option<&str>) -> Result<Self, Problem> {
        let bytes = std::fs::read(path).map_err(|error| Problem::cannot("read", path, error))?;
        if WORKBOOK_SIGNS.iter().any(|sign| bytes.starts_with(sign)) {
            let message = "this is a spreadsheet's own file, such as an .xlsx, and not a CSV file";
            return Err(Problem::in_file(path, message)
                .help("export the gradebook as CSV, or save this file as \"CSV UTF-8\""));
        }
        let wanted = wanted.map(|name| name.trim().to_lowercase());
        let source = Source::from_bytes(path, bytes).map_err(|problem| {
            problem.help("save the file as UTF-8, which Excel calls \"CSV UTF-8\"")
        })?;
        Self::parse(source, wanted.as_deref())
            .map_err(|problem| Problem { path: Some(path.into()), ..problem })
    }

    fn parse(source: Source, wanted: Option<&str>) -> Result<Self, Problem> {
        let text = &source.text;
        let found = find_header(text, wanted);
        let (separator, at) = found.unwrap_or((b',', 0));
        let rows: Vec<_> = rows(text, separator).skip(at).collect();
        let checked = if found.is_some() { &rows[..] } else { &rows[..rows.len().min(1)] };
        if let Some(row) = checked.iter().find(|row| row.has_an_open_quote(text)) {
            let message = format!("line {} has a quote that is not closed", row.line_in(text));
            return Err(Problem::new(message).help("close it, or export the gradebook again"));
        }
        if found.is_none() {
            return Err(Problem::new("this has the header of neither a Canvas gradebook (Student, ID) nor a Moodle grading worksheet (Identifier, Grade)")
                .help("for a worksheet in another language, name its grade column with --column"));
        }
        let header = rows[0].lowercase_cells();
        let is_possible = |row: &Row| {
            row.cells.iter().any(|cell| cell.trim().eq_ignore_ascii_case("points possible"))
        };
        let is_canvas = is_canvas_header(&header);
        let points_possible = if is_canvas { rows.iter().position(is_possible) } else { None };
        if is_canvas && points_possible.is_none() {
            return Err(Problem::new("there is no `Points Possible` row to scale the scores to")
                .help("export the gradebook again"));
        }
        // Canvas groups thousands and writes two decimals. Moodle never groups, and may write three.
        let grouping = is_canvas.then_some(if separator == b';' { '.' } else { ',' });
        let possible = |column| Maximum::read(rows[points_possible?].cell(column), grouping);
        let is_gradable = |&column: &usize| {
            if is_canvas {
                possible(column).is_some() && header[column].ends_with(')')
            } else {
                wanted.is_some() || header[column] == "grade"
            }
        };
        let column = choose(&rows[0], (0..header.len()).filter(is_gradable).collect(), wanted)?;
        let named = |name: &str| header.iter().position(|it| it == name);
        let id_column = named(if is_canvas { "id" } else { "identifier" }).unwrap_or(0);
        let maximum_column = named("maximum grade").unwrap_or(column + 1);
        let mut learners = Vec::new();
        for (place, row) in rows.iter().enumerate().skip(1) {
            if row.cell(id_column).is_empty() {
                continue;
            }
            let own = || Maximum::read(row.cell(maximum_column), None);
            let Some(maximum) = possible(column).or_else(own) else {
                let line = row.line_in(text);
                return Err(Problem::new(format!(
                    "line {line} has no maximum grade to scale the score to"
                ))
                .help("the assignment must be graded in points, not on a scale"));
            };
            if maximum.points == 0.0 {
                let what = if is_canvas { "Points Possible" } else { "the maximum grade" };
                return Err(Problem::new(format!("{what} is 0 for `{}`, so every grade would be 0", rows[0].cell(column)))
                    .help("give the assignment its points on the course's site, and export the gradebook again"));
            }
            if column >= row.spans.len() {
                let line = row.line_in(text);
                return Err(Problem::new(format!("line {line} has fewer cells than the header")));
            }
            learners.push((place, maximum));
        }
        Ok(Self {
            has_byte_order_mark: !source.encoding.encode("").is_empty(),
            text: source.text,
            separator,
            header,
            rows,
            points_possible,
            column,
            learners,
        })
    }

    pub fn is_canvas(&self) -> bool {
        self.points_possible.is_some()
    }

    /// Finds the first column that has one of these headings.
    pub fn column_named(&self, names: &[&str]) -> Option<usize> {
        self.header.iter().position(|heading| names.contains(&heading.as_str()))
    }

    /// The text is empty if there is no such column.
    pub fn cell(&self, row: usize, names: &[&str]) -> &str {
        self.column_named(names).map_or("", |column| self.rows[row].cell(column))
    }
}

fn is_canvas_header(names: &[String]) -> bool {
    names.iter().any(|it| it == "id") && names.iter().any(|it| it == "student" || it == "lastname")
}

fn is_header(row: &Row, wanted: Option<&str>) -> bool {
    let names = row.lowercase_cells();
    // Moodle translates its headings, so there the column's own name has to find the header.
    let has_wanted =
        wanted.is_some_and(|wanted| names.iter().skip(1).any(|name| name.starts_with(wanted)));
    names.len() > 2
        && (is_canvas_header(&names) || names.iter().any(|it| it == "identifier") || has_wanted)
}

/// Tries each separator until one gives a header. Returns that separator and the header's place.
fn find_header(text: &str, wanted: Option<&str>) -> Option<(u8, usize)> {
    [b',', b';', b'\t'].into_iter().find_map(|separator| {
        let mut first_rows = rows(text, separator).take(MOST_TITLE_ROWS);
        Some((separator, first_rows.position(|row| is_header(&row, wanted))?))
    })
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
    Err(Problem::new(message).help(format_args!(
        "give --column the start of a column's name; there are {}",
        list(&choices)
    )))
}
