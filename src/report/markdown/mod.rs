//! The Markdown reports. The same inputs give the same bytes, and no column is padded, so one
//! changed step is a few changed lines.

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($arguments:tt)*) => {{
        use std::fmt::Write as _;
        _ = write!($out, $($arguments)*);
    }};
}

mod boards;
mod closing;
mod coverage;
mod fixture;
mod fixture_report;
mod links;
mod page;
mod scenario;
mod steps;
mod summary;
mod tables;

pub use coverage::section as coverage_section;
pub use fixture_report::introduction;
pub use links::Links;
pub use page::{MARK, SUMMARY, Screenshot, pages, report_name, trace_name};
pub use scenario::section as scenario_section;
pub use summary::{conditions, diagnosis, first_failure, indented, input_errors, summary};
pub use tables::tables;
