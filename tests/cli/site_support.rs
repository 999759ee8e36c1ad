//! A course with a short rubric, and the downloads of its site.

use std::io::{Cursor, Write};

use crate::support::{Folder, Output};

pub const GRADE: &str = "grade --assignment assignment.yaml";

/// With a right game, and one that scores a half.
pub fn course() -> (Folder, Vec<u8>, Vec<u8>) {
    let course = Folder::with_programs("--adapter python");
    course.write("assignment.yaml", "fixture: fleet-10x10\nprogram: python3 {course}/adapter/host.py\nrubric: {hit-and-miss: 1, repeat-miss: 1}\n");
    let right = course.read("adapter/example/battleship.py");
    let half = right.replace(r#""repeat""#, r#""miss""#);
    (course, right.into(), half.into())
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub fn scores(run: &Output) -> Vec<String> {
    let submissions = run.json()["submissions"].as_array().unwrap().clone();
    submissions
        .iter()
        .map(|it| format!("{} {}", it["name"].as_str().unwrap(), it["score"]))
        .collect()
}

/// Returns one column of `class.csv`, with spaces between its cells.
pub fn column(course: &Folder, heading: &str) -> String {
    let mut reader = csv::Reader::from_path(course.path("grades/class.csv")).unwrap();
    let place = reader.headers().unwrap().iter().position(|it| it == heading).unwrap();
    reader.records().map(|row| row.unwrap()[place].to_owned()).collect::<Vec<_>>().join(" ")
}

/// Returns the names in `feedback.zip`.
pub fn handed_back(course: &Folder) -> Vec<String> {
    let file = std::fs::File::open(course.path("grades/feedback.zip")).unwrap();
    let mut archive = zip::ZipArchive::new(file).unwrap();
    (0..archive.len())
        .map(|index| archive.by_index(index).unwrap().name().unwrap().into())
        .collect()
}
