//! Python, Node and Ruby each load a small file of ours as they start. It seeds the game's
//! randomness, so that the same work gets the same grade, and it skips the game's sleeps.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use super::environment::Variables;

pub const SEED_VARIABLE: &str = "FLEETCHECK_SEED";
const FILES: [(&str, &str); 3] = [
    ("sitecustomize.py", include_str!("hooks/sitecustomize.py")),
    ("hook.cjs", include_str!("hooks/hook.cjs")),
    ("fleetcheck_hook.rb", include_str!("hooks/fleetcheck_hook.rb")),
];

pub fn write(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    for (name, text) in FILES {
        fs::write(folder.join(name), text)?;
    }
    Ok(())
}

/// Makes each runtime load its file from this folder. What the variables held before still holds.
pub fn add_to(variables: &mut Variables, folder: &Path) {
    let list_separator = if cfg!(windows) { ";" } else { ":" };
    let node_hook = folder.join("hook.cjs").display().to_string();
    for (name, separator, first) in [
        ("PYTHONPATH", list_separator, OsString::from(folder)),
        ("RUBYLIB", list_separator, folder.into()),
        ("RUBYOPT", " ", "-rfleetcheck_hook".into()),
        ("NODE_OPTIONS", " ", format!("--require {}", serde_json::Value::from(node_hook)).into()),
    ] {
        let mut value = first;
        if let Some(old) = variables.get(&OsString::from(name)) {
            value.push(separator);
            value.push(old);
        }
        variables.insert(name.into(), value);
    }
}
