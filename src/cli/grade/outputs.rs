//! Writes and removes the files that are made from the records, and never loses a person's edit.
//!
//! A list in `records/` holds the hash of each file as we wrote it. A file with another hash has been
//! edited, so it is moved to `edited/` before it is replaced. The list is added to before each write,
//! and tidied only at the end, so a run that is killed leaves it true.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use crate::files::{folder_of, hash, write_whole};
use crate::interrupt::lock;
use crate::source::Problem;
use crate::wording::{count, shown};

pub const LIST: &str = "records/outputs.list";

pub struct Outputs {
    folder: PathBuf,
    /// Each file's path from the folder leads to the hashes that we have written there, newest last.
    written: Mutex<BTreeMap<String, Vec<String>>>,
    /// These are the paths of the copies that this run has kept.
    copies: Mutex<Vec<PathBuf>>,
}

impl Outputs {
    pub fn read(folder: &Path) -> Self {
        let mut written = BTreeMap::<_, Vec<_>>::new();
        for line in fs::read_to_string(folder.join(LIST)).unwrap_or_default().lines() {
            if let Some((hash, name)) = line.split_once(' ')
                && Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
            {
                written.entry(name.to_owned()).or_default().push(hash.to_owned());
            }
        }
        Self { folder: folder.into(), written: written.into(), copies: Mutex::default() }
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<(), Problem> {
        let path = self.folder.join(name);
        match self.contents(name)? {
            Some(old) if old == contents.as_ref() => return Ok(()),
            Some(old) => self.keep_if_edited(name, &old)?,
            None => {}
        }
        self.add_to_list(name, hash(&contents))?;
        write_whole(&path, contents)
    }

    /// Lists a file that an earlier release wrote. We cannot know that it is unedited, so it has no true hash.
    pub fn adopt(&self, name: &str) -> Result<(), Problem> {
        self.add_to_list(name, "unknown".into())
    }

    fn add_to_list(&self, name: &str, hash: String) -> Result<(), Problem> {
        let path = self.folder.join(LIST);
        let mut written = lock(&self.written);
        let list = File::options().append(true).create(true).open(&path);
        list.and_then(|mut list| list.write_all(format!("{hash} {name}\n").as_bytes()))
            .map_err(|error| Problem::cannot("write", &path, error))?;
        written.entry(name.into()).or_default().push(hash);
        Ok(())
    }

    fn contents(&self, name: &str) -> Result<Option<Vec<u8>>, Problem> {
        let path = self.folder.join(name);
        match fs::read(&path) {
            Ok(contents) => Ok(Some(contents)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(Problem::cannot("read", &path, error)),
        }
    }

    fn keep_if_edited(&self, name: &str, contents: &[u8]) -> Result<(), Problem> {
        let own = hash(contents);
        if lock(&self.written).get(name).is_some_and(|hashes| hashes.contains(&own)) {
            return Ok(());
        }
        let first = self.folder.join("edited").join(name);
        let mut copy = first.clone();
        for number in 2.. {
            if copy.symlink_metadata().is_err() {
                break;
            }
            let file = first.file_name().unwrap_or_default().display();
            copy = folder_of(&first).join(format!("{number}-{file}"));
        }
        write_whole(&copy, contents)?;
        lock(&self.copies).push(copy);
        Ok(())
    }

    pub fn remove(&self, name: &str) -> Result<(), Problem> {
        if let Some(contents) = self.contents(name)? {
            self.keep_if_edited(name, &contents)?;
            let path = self.folder.join(name);
            fs::remove_file(&path).map_err(|error| Problem::cannot("remove", &path, error))?;
        }
        lock(&self.written).remove(name);
        Ok(())
    }

    /// Removes each file that we once wrote and that is no longer wanted, and tidies the list.
    pub fn keep_only(&self, wanted: &HashSet<String>) -> Result<(), Problem> {
        let names: Vec<_> = lock(&self.written).keys().cloned().collect();
        for name in names.iter().filter(|name| !wanted.contains(*name)) {
            self.remove(name)?;
        }
        let mut list = String::new();
        for (name, hashes) in lock(&self.written).iter() {
            list.extend(hashes.last().map(|hash| format!("{hash} {name}\n")));
        }
        write_whole(&self.folder.join(LIST), list)
    }

    /// Tells of the copies that this run has kept, if there are any.
    pub fn message(&self) -> Option<String> {
        let mut copies = lock(&self.copies);
        copies.sort();
        let kept = match &copies[..] {
            [] => return None,
            few @ ([_] | [_, _] | [_, _, _]) => {
                few.iter().map(|it| shown(it)).collect::<Vec<_>>().join(", ")
            }
            _ => shown(&self.folder.join("edited")),
        };
        Some(format!(
            "Made again from the records: {} that may have been edited. What was there is kept as a copy: {kept}. To change a grade or give a reason, use adjustments.yaml.",
            count(copies.len(), "file")
        ))
    }
}
