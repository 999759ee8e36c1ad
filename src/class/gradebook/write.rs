//! Writes a gradebook again with some cells changed. Every other cell that is kept keeps its bytes.

use std::collections::HashMap;

use super::sheet::Sheet;
use crate::wording::spreadsheet_text;

/// Canvas knows a learner by these columns.
const CANVAS_IDENTITY: &[&str] = &[
    "student",
    "lastname",
    "firstname",
    "id",
    "sis user id",
    "sis login id",
    "integration id",
    "root account",
    "section",
];
/// A learner can write the text in these columns.
const TEXT_COLUMNS: &[&str] = &["student", "lastname", "firstname", "full name", "online text"];

impl Sheet {
    /// `grades` maps the place of a row to the text for its grade.
    ///
    /// Canvas compares every column of an upload with the live gradebook, so an old column would undo
    /// newer grades. Its other columns are therefore left out.
    pub fn with_grades(&self, mut grades: HashMap<usize, String>) -> String {
        // Canvas's import reads `1,000` as 1, and would change the assignment's points to that.
        if let (Some(row), Some((_, maximum))) = (self.points_possible, self.learners.first())
            && maximum.points >= 1000.0
        {
            grades.insert(row, maximum.share_text(1.0));
        }
        let is_kept = |column: usize| {
            let heading = self.header.get(column).map_or("", String::as_str);
            !self.is_canvas() || column == self.column || CANVAS_IDENTITY.contains(&heading)
        };
        let mut out = String::new();
        let mut done = self.rows[0].spans[0].start;
        for (place, row) in self.rows.iter().enumerate() {
            out += &self.text[done..row.spans[0].start];
            let mut cells = Vec::new();
            for (column, span) in row.spans.iter().enumerate().filter(|&(it, _)| is_kept(it)) {
                let written = &self.text[span.clone()];
                let is_text =
                    self.header.get(column).is_some_and(|it| TEXT_COLUMNS.contains(&&**it));
                cells.push(match grades.get(&place) {
                    Some(grade) if column == self.column => self.quoted(grade, written),
                    _ if is_text && is_formula(row.cell(column)) => {
                        self.quoted(&spreadsheet_text(row.cell(column)), written)
                    }
                    _ => written.into(),
                });
            }
            out += &cells.join(&char::from(self.separator).to_string());
            done = row.spans.last().map_or(done, |span| span.end);
        }
        out += &self.text[done..];
        // Excel needs the byte order mark to read UTF-8, but Canvas does not skip a mark that comes
        // before `LastName`.
        if self.has_byte_order_mark || !out.is_ascii() && self.header[0] != "lastname" {
            out.insert(0, '\u{feff}');
        }
        out
    }

    fn quoted(&self, cell: &str, written: &str) -> String {
        if cell.contains([char::from(self.separator), '"']) || written.starts_with('"') {
            format!("\"{}\"", cell.replace('"', "\"\""))
        } else {
            cell.into()
        }
    }
}

/// Canvas writes `="text"` to keep a name text, and that is left as it is.
fn is_formula(cell: &str) -> bool {
    let is_literal = cell
        .strip_prefix("=\"")
        .and_then(|rest| rest.strip_suffix('"'))
        .is_some_and(|text| !text.replace("\"\"", "").contains('"'));
    cell.len() > 1 && cell.starts_with(['=', '+', '-', '@']) && !is_literal
}
