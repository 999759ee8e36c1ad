//! Writes cells, rows and columns as a learner's own game does.

use super::Description;
use super::template::{Field, Template, Values};
use crate::game::{Notation, Setup, Size};

pub struct CellNames {
    size: Size,
    way: Way,
}

enum Way {
    /// A program is sent the fixture's own coordinates.
    Fixture(Notation),
    /// The templates write what a player types for a cell.
    Typed(Vec<Template>),
    /// A person counts a page's cells from the top left.
    Clicked,
}

impl CellNames {
    pub fn new(description: Option<&Description>, setup: &Setup) -> Self {
        let way = match description {
            Some(Description::Console(console)) => Way::Typed(console.cell_templates()),
            Some(Description::Page(page)) if let Some(markup) = &page.markup => {
                markup.fire.as_ref().map_or(Way::Clicked, |fire| Way::Typed(fire.texts.clone()))
            }
            _ => Way::Fixture(setup.notation),
        };
        Self { size: setup.size().unwrap_or(Size::LARGEST), way }
    }

    /// The numbers count from 0, and may be off the board.
    pub fn name(&self, (row, col): (i64, i64)) -> String {
        match &self.way {
            Way::Fixture(Notation::RowCol) => format!("({row},{col})"),
            Way::Fixture(notation) => notation.write_numbers((row, col)).to_string(),
            Way::Typed(templates) => {
                let values = Values::of_cell(self.size, (row, col));
                templates.iter().map(|it| it.fill(&values)).collect::<Vec<_>>().join(" ")
            }
            Way::Clicked => {
                format!("row {}, column {}", row.saturating_add(1), col.saturating_add(1))
            }
        }
    }

    pub fn row_labels(&self) -> Vec<String> {
        let label = |row| match &self.way {
            Way::Fixture(notation) => notation.row_label(row),
            _ => self.label(&[Field::Row, Field::RowUp], row),
        };
        (0..self.size.rows()).map(label).collect()
    }

    pub fn column_labels(&self) -> Vec<String> {
        let label = |col| match &self.way {
            Way::Fixture(notation) => notation.col_label(col).to_string(),
            _ => self.label(&[Field::Col], col),
        };
        (0..self.size.cols()).map(label).collect()
    }

    fn label(&self, fields: &[Field], number: usize) -> String {
        let templates = if let Way::Typed(templates) = &self.way { &templates[..] } else { &[] };
        let values = Values::of_cell(self.size, (number as i64, number as i64));
        let part = templates.iter().find_map(|template| template.first_of(fields));
        part.map_or((number + 1).to_string(), |part| part.fill(&values))
    }
}
