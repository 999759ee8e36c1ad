//! The class table as `class.csv`.

use super::report::{ClassReport, feedback_path};
use crate::class::rounded;
use crate::source::Problem;
use crate::wording::spreadsheet_text;

impl ClassReport<'_> {
    pub fn csv(&self) -> Result<Vec<u8>, Problem> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let names = || self.class.weights.lines.iter().map(|line| line.name.clone());
        let mut header =
            Vec::from(["submission", "score", "diagnosis", "feedback"].map(String::from));
        header.extend(names());
        header.extend(["notes", "id", "late", "total points"].map(String::from));
        header.extend(names().map(|name| format!("{name} points")));
        writer.write_record(header.iter().map(|it| spreadsheet_text(it))).map_err(Problem::new)?;
        let number =
            |points: Option<f64>| points.map_or(String::new(), |it| rounded(it).to_string());
        for grade in self.class.grades {
            let record = grade.record;
            let mut row = vec![
                spreadsheet_text(&record.learner.name),
                grade.share().map_or(String::new(), |share| format!("{share:.4}")),
                record.faults.join(" "),
                feedback_path(record),
            ];
            row.extend(grade.lines.iter().map(|line| self.verdict_word(grade, line).into()));
            row.extend([
                spreadsheet_text(&self.notes(grade)),
                spreadsheet_text(&record.learner.shown_id()),
                if grade.is_late { "yes" } else { "no" }.into(),
                number(grade.points),
            ]);
            row.extend(grade.lines.iter().map(|line| number(line.points)));
            writer.write_record(row).map_err(Problem::new)?;
        }
        let bytes = writer.into_inner().map_err(Problem::new)?;
        // Excel reads a file as UTF-8 only if it has the mark.
        Ok(if bytes.is_ascii() { bytes } else { ["\u{feff}".as_bytes(), &bytes].concat() })
    }
}
