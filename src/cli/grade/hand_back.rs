//! Writes each learner's feedback, and the zip that hands it all back through the course's site.

use std::fs;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::folder::GradesFolder;
use crate::class::SavedGrade;
use crate::grade::Block;
use crate::report::FeedbackPage;
use crate::report::blocks::{as_markdown, as_page};
use crate::source::Problem;

pub struct HandBack<'a> {
    record: &'a SavedGrade,
    /// Each file's name starts with the learner's stem and a dot, and ends like this.
    files: Vec<(&'static str, String)>,
}

impl<'a> HandBack<'a> {
    pub fn new(page: &FeedbackPage<'a>, out: &GradesFolder, with_html: bool) -> Self {
        let record = page.grade.record;
        let title = format!("Feedback for {}", record.learner.name);
        let mut blocks = page.blocks();
        let mut markdown = as_markdown(&title, &blocks, Some(&format!("{}.", record.learner.stem)));
        // Format 2 kept no blocks. Its sections follow the table, and they name no points.
        if let Some(old) = &record.markdown {
            let from = if record.is_stopped { "\n**Nothing" } else { "\n## " };
            let sections = old.find(from).map_or("", |start| &old[start..]);
            let sections = sections.split("\n**Score: ").next().unwrap_or_default();
            blocks.push(Block::Listing(sections.lines().map(String::from).collect()));
            markdown = if page.grade.is_as_played() && !old.is_empty() {
                old.clone()
            } else {
                markdown + sections
            };
        }
        let mut files = vec![("md", markdown)];
        if with_html {
            files.push(("html", as_page(&title, &blocks, |name| read_picture(out, record, name))));
        }
        Self { record, files }
    }

    /// Returns the paths from the folder of grades.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.files
            .iter()
            .map(|(ending, _)| format!("feedback/{}.{ending}", self.record.learner.stem))
    }

    pub fn write(&self, out: &GradesFolder) -> Result<(), Problem> {
        for (name, (_, contents)) in self.names().zip(&self.files) {
            out.outputs.write(&name, contents)?;
        }
        Ok(())
    }
}

fn read_picture(out: &GradesFolder, record: &SavedGrade, name: &str) -> Option<Vec<u8>> {
    fs::read(out.path.join(format!("feedback/{}.{name}", record.learner.stem))).ok()
}

/// Returns `None` if no submission came from a site that takes such a zip.
pub fn feedback_zip(
    all: &[HandBack<'_>],
    out: &GradesFolder,
) -> zip::result::ZipResult<Option<Vec<u8>>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut is_empty = true;
    for HandBack { record, files } in all {
        let Some(prefix) = &record.learner.upload_prefix else { continue };
        is_empty = false;
        for (ending, contents) in files {
            zip.start_file(format!("{prefix}feedback.{ending}"), options)?;
            zip.write_all(contents.as_bytes())?;
        }
        for name in record.feedback.picture_names() {
            if let Some(png) = read_picture(out, record, name) {
                zip.start_file(format!("{prefix}{}.{name}", record.learner.stem), options)?;
                zip.write_all(&png)?;
            }
        }
    }
    Ok(if is_empty { None } else { Some(zip.finish()?.into_inner()) })
}
