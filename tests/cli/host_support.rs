//! The check that the Java and Ruby hosts share.

use crate::support::{Folder, lost_lines};

/// Each learner hands in `example` as `file`, with one edit. A row has their name, the old text, the
/// new text, the lines that they lose, and some words of their feedback.
pub fn assert_each_is_charged_for_their_own_fault(
    course: &Folder,
    grade: &str,
    example: &str,
    file: &str,
    class: &[[&str; 5]],
) {
    for [name, old, new, ..] in class {
        course.edit(example, &format!("class/{name}/{file}"), old, new);
    }
    let run = course.run(&format!("{grade} class/*")).exits(0).json();
    let root = course.path("");
    for (index, [name, _, _, lost, words]) in class.iter().enumerate() {
        assert_eq!(lost_lines(&run["submissions"][index]), *lost, "{name}");
        let feedback = course.read(&format!("grades/feedback/{name}.md"));
        assert!(feedback.contains(words), "{feedback}");
        assert!(!feedback.contains(root.file_name().unwrap().to_str().unwrap()), "{feedback}");
    }
}
