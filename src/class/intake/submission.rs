//! Unpacks one learner's submission, within limits on its size.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::canvas::earlier_names;
use super::files::{Entry, Stored, is_zip, zip_entries};
use super::learner::{Learner, Site};
use crate::driver::{Doubt, DoubtKind, DriverError};
use crate::files::{children, folder_of, lone_folder};
use crate::format::has_extension;
use crate::sandbox::{MOST_BYTES, MOST_FILES, Scratch, copy_folder};

const DEEPEST_ZIP: usize = 3;
/// We look for a zip inside at most this many nested folders that each hold only the next one.
const MOST_WRAPPING_FOLDERS: usize = 3;
pub(super) const OTHER_ARCHIVES: &[&str] = &["rar", "7z", "tar", "gz", "tgz", "bz2", "xz"];

pub struct Submission {
    pub learner: Learner,
    pub(super) contents: Contents,
    /// This is a hash of the files, if they can be read.
    pub files: Option<String>,
}

pub(super) enum Contents {
    Folder(PathBuf),
    Files(Vec<Entry>),
}

/// The folder to grade may be a temporary one, which is removed when this is dropped.
pub struct Unpacked {
    pub folder: PathBuf,
    _scratch: Option<Scratch>,
}

impl Submission {
    pub(super) fn new(learner: Learner, contents: Contents) -> Self {
        Self { learner, contents, files: None }
    }

    /// The error says why the submission is refused.
    pub fn unpack(&self) -> Result<Unpacked, DriverError> {
        let zipped;
        let entries = match &self.contents {
            Contents::Files(entries) => entries,
            Contents::Folder(folder) => match &children(folder)[..] {
                [(name, only)]
                    if (is_zip(only) || has_extension(only, OTHER_ARCHIVES))
                        && !only.is_symlink() =>
                {
                    zipped =
                        vec![Entry { path: name.clone(), stored: Stored::OnDisk(only.clone()) }];
                    &zipped
                }
                _ => return Ok(Unpacked { folder: folder.clone(), _scratch: None }),
            },
        };
        self.unpack_entries(entries).map_err(|error| {
            if matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded) {
                return DriverError::of_machine("the submission cannot be unpacked", error);
            }
            let cause = format_args!("the submission is refused: {error}");
            DriverError::in_doubt(Doubt::new(DoubtKind::Archive, cause))
        })
    }

    /// Returns whether this looks like a folder of submissions: most of what it holds is folders or zips.
    pub fn may_be_a_class(&self) -> bool {
        let Contents::Folder(folder) = &self.contents else { return false };
        let mut held = children(folder);
        held.retain(|(name, _)| !name.starts_with('.'));
        2 * held.iter().filter(|(_, path)| path.is_dir() || is_zip(path)).count() > held.len()
    }

    fn unpack_entries(&self, entries: &[Entry]) -> io::Result<Unpacked> {
        let scratch = Scratch::new()?;
        let folder = scratch.path().join("submission");
        fs::create_dir(&folder)?;
        let mut budget = UnpackBudget { files: MOST_FILES, bytes: MOST_BYTES };
        if self.learner.site_and_id().0 == Some(Site::Canvas) {
            budget.write_canvas_uploads(entries, &folder)?;
        } else {
            budget.write(entries, &folder)?;
        }
        budget.open_zips(&folder)?;
        Ok(Unpacked { folder, _scratch: Some(scratch) })
    }
}

/// One submission may still unpack this many files and bytes, from all its zips together.
struct UnpackBudget {
    files: usize,
    bytes: u64,
}

impl UnpackBudget {
    /// A zip's entry cannot be read past its stated size, so all is checked before anything is written.
    fn write(&mut self, entries: &[Entry], folder: &Path) -> io::Result<()> {
        for entry in entries {
            let has_drive = entry.path.as_bytes().get(1) == Some(&b':')
                || cfg!(windows) && entry.path.contains(':');
            if entry.path.starts_with('/')
                || has_drive
                || entry.path.split('/').any(|part| part == "..")
            {
                return Err(io::Error::other(format!("{} would leave its folder", entry.path)));
            }
            let size = if let Stored::InZip { size, .. } = entry.stored { size } else { 0 };
            if self.files == 0 || size > self.bytes {
                return Err(io::Error::other(format!(
                    "it unpacks to more than {MOST_FILES} files or {} MB",
                    MOST_BYTES >> 20
                )));
            }
            self.files -= 1;
            self.bytes -= size;
        }
        for entry in entries {
            let target = folder.join(&entry.path);
            if let Stored::OnDisk(path) = &entry.stored
                && path.is_dir()
            {
                copy_folder(&path.canonicalize()?, &target, None)?;
                continue;
            }
            fs::create_dir_all(folder_of(&target))?;
            // An earlier entry may have put a link there.
            _ = fs::remove_file(&target);
            let _is_program =
                entry.read(|reader| io::copy(reader, &mut File::create_new(&target)?))?;
            #[cfg(unix)]
            if _is_program {
                fs::set_permissions(&target, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
            }
        }
        Ok(())
    }

    /// The entries come oldest first, and may be of several attempts. So each takes the place of any
    /// earlier file that had its name.
    fn write_canvas_uploads(&mut self, entries: &[Entry], folder: &Path) -> io::Result<()> {
        let mut uploads = Vec::new();
        for (place, entry) in entries.iter().enumerate() {
            let aside = folder.with_file_name(format!("upload-{place}"));
            self.write(std::slice::from_ref(entry), &aside)?;
            uploads.push(aside.join(&entry.path));
        }
        let names = original_names(entries, &uploads);
        for (place, (entry, upload)) in entries.iter().zip(&uploads).enumerate() {
            let name = &names[place];
            let is_replaced = names[place + 1..].contains(name);
            if is_zip(upload) {
                if !is_replaced {
                    self.open_upload(upload, folder)
                        .map_err(|error| in_zip(&entry.path, &error))?;
                }
                continue;
            }
            // `part-1.py` and `part-2.py` may be two files of one attempt, so both keep those names too.
            // Java would not compile two copies of a class.
            let has_namesake = names.iter().filter(|other| *other == name).count() > 1;
            if has_namesake && !has_extension(upload, &["java", "c", "cpp", "cs"]) {
                fs::copy(upload, folder.join(&entry.path))?;
            }
            fs::rename(upload, folder.join(name))?;
        }
        Ok(())
    }

    /// A file in a zip also takes the place of an earlier upload of that name, in whatever folder it is.
    fn open_upload(&mut self, zip: &Path, folder: &Path) -> io::Result<()> {
        let entries = zip_entries(zip)?;
        for name in entries.iter().filter_map(|entry| Path::new(&entry.path).file_name()) {
            _ = fs::remove_file(folder.join(name));
        }
        self.write(&entries, folder)
    }

    /// Unpacks each zip that was uploaded, and then any zip that is the only thing in its folder.
    fn open_zips(&mut self, outer: &Path) -> io::Result<()> {
        for depth in 0..DEEPEST_ZIP {
            let mut folder = outer.to_owned();
            for _ in 0..MOST_WRAPPING_FOLDERS {
                let Some(inner) = lone_folder(&folder) else { break };
                folder = inner;
            }
            let found = children(&folder);
            if let [(name, only)] = &found[..]
                && has_extension(only, OTHER_ARCHIVES)
            {
                return Err(io::Error::other(format!("{name} is an archive, but not a zip")));
            }
            let are_uploads = depth == 0 && folder == outer;
            if !are_uploads && found.len() != 1 {
                continue;
            }
            for (name, path) in &found {
                if !is_zip(path) {
                    continue;
                }
                // The zip is moved aside, because it may hold a file with the zip's own name.
                let aside = outer.with_extension("zip");
                fs::rename(path, &aside)?;
                let opened = zip_entries(&aside).and_then(|entries| self.write(&entries, &folder));
                opened.map_err(|error| in_zip(name, &error))?;
            }
        }
        Ok(())
    }
}

fn in_zip(name: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("in {name}, {error}"))
}

/// Returns the name that each Canvas upload had before Canvas renamed it. A file such as `part-2.py`
/// keeps a name that another file mentions.
fn original_names(entries: &[Entry], uploads: &[PathBuf]) -> Vec<String> {
    let read = |path: &PathBuf| {
        let is_small = path.metadata().is_ok_and(|file| file.len() < 1 << 20);
        is_small.then(|| fs::read_to_string(path).ok()).flatten().unwrap_or_default()
    };
    let texts: Vec<_> = uploads.iter().map(read).collect();
    let mut names = Vec::new();
    for (place, entry) in entries.iter().enumerate() {
        let candidates = earlier_names(&entry.path);
        let is_mentioned = |name: &&String| {
            texts.iter().enumerate().any(|(other, text)| other != place && text.contains(*name))
        };
        let name = candidates.iter().find(is_mentioned).or(candidates.last());
        names.push(name.unwrap_or(&entry.path).clone());
    }
    names
}
