//! A class's grades: a row for each submission and a column for each rubric line.

mod csv;
mod markdown;
mod report;
mod terminal;

pub use report::ClassReport;
