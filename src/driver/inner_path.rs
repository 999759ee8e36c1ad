//! This module reads the path of a file that an assignment expects inside each submission.

use std::path::{Component, Path};

use crate::source::Reader;
use crate::source::yaml::Node;

pub fn read_inner_path(reader: &mut Reader, node: &Node) -> Option<String> {
    let name = reader.name(node, "a file's name")?.replace('\\', "/");
    let is_inside = Path::new(&name)
        .components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    if is_inside {
        Some(name)
    } else {
        reader.fail(node.id, "this file must lie inside the submission's folder")
    }
}
