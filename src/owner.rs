//! Which processes are using the data folder, and what each would leave behind if it were killed.
//!
//! An owner is alive for as long as its lock is held. The system frees a lock however its process
//! ends, and a lock means the same in every container, which a process id does not.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

const FOLDER: &str = "owners";
const LOCK: &str = "lock";
const STATUS: &str = "status.json";

#[derive(Debug)]
pub struct Owner {
    pub id: String,
    folder: PathBuf,
    _lock: File,
}

/// A line about something that must be cleared away. Dropping it says that this has been done.
#[derive(Debug)]
pub struct Note(PathBuf);

/// All owners at one moment. No new one can appear until this is dropped.
pub struct Census {
    pub living: Vec<String>,
    pub departed: Vec<Departed>,
    _gate: File,
}

pub struct Departed {
    pub notes: Vec<String>,
    folder: PathBuf,
}

impl Owner {
    pub fn register(data_dir: &Path) -> Result<Self> {
        let id = format!("{:016x}", fastrand::u64(..));
        let folder = data_dir.join(FOLDER).join(&id);
        let register = || {
            let _gate = gate(data_dir)?;
            fs::create_dir(&folder)?;
            lock(&folder.join(LOCK))
        };
        let lock = register().with_context(|| format!("cannot write {}", folder.display()))?;
        Ok(Self { id, folder, _lock: lock })
    }

    pub fn note(&self, text: &str) -> Result<Note> {
        let note = Note(self.folder.join(format!("{:016x}.note", fastrand::u64(..))));
        fs::write(&note.0, text).with_context(|| format!("cannot write in {}", self.folder.display()))?;
        Ok(note)
    }

    /// Says how it is doing, for [`statuses`].
    pub fn publish(&self, status: &str) -> io::Result<()> {
        let draft = self.folder.join(STATUS).with_extension("draft");
        fs::write(&draft, status).and_then(|()| fs::rename(&draft, self.folder.join(STATUS))).inspect_err(|_| {
            fs::remove_file(&draft).ok();
        })
    }
}

/// What the living owners have published. It changes nothing, so a reader needs no right to write.
pub fn statuses(data_dir: &Path) -> Vec<String> {
    let folders = fs::read_dir(data_dir.join(FOLDER)).into_iter().flatten().flatten().map(|entry| entry.path());
    folders.filter_map(|own| fs::read_to_string(own.join(STATUS)).ok().filter(|_| is_held(&own.join(LOCK)))).collect()
}

impl Drop for Owner {
    fn drop(&mut self) {
        fs::remove_file(self.folder.join(STATUS)).ok();
        // With a note left in it the folder stays, for the next run to deal with.
        fs::remove_file(self.folder.join(LOCK)).and_then(|()| fs::remove_dir(&self.folder)).ok();
    }
}

impl Note {
    /// In place, which a full disk allows as far as the note's old text went. That must have been spaces.
    pub fn fill(&self, text: &str) -> io::Result<()> {
        File::options().write(true).open(&self.0)?.write_all(text.as_bytes())
    }

    /// For the next run to deal with.
    pub fn leave(self) {
        std::mem::forget(self);
    }
}

impl Drop for Note {
    fn drop(&mut self) {
        fs::remove_file(&self.0).ok();
    }
}

impl Census {
    pub fn take(data_dir: &Path) -> Result<Self> {
        let take = || -> io::Result<Self> {
            let mut census = Self { _gate: gate(data_dir)?, living: Vec::new(), departed: Vec::new() };
            for entry in fs::read_dir(data_dir.join(FOLDER))?.flatten().filter(|entry| entry.path().is_dir()) {
                if is_held(&entry.path().join(LOCK)) {
                    census.living.push(entry.file_name().to_string_lossy().into_owned());
                } else {
                    let files = fs::read_dir(entry.path()).into_iter().flatten().flatten();
                    let notes = files.filter_map(|file| fs::read_to_string(file.path()).ok());
                    let notes = notes.filter(|note| !note.is_empty()).collect();
                    census.departed.push(Departed { notes, folder: entry.path() });
                }
            }
            Ok(census)
        };
        take().with_context(|| format!("cannot write in {}", data_dir.join(FOLDER).display()))
    }

    /// Ends the census, as clearing up can be slow.
    pub fn into_departed(self) -> Vec<Departed> {
        self.departed
    }
}

impl Departed {
    pub fn forget(self) {
        fs::remove_dir_all(self.folder).ok();
    }
}

/// In doubt, as with another user's file, its owner is taken to be alive.
fn is_held(lock: &Path) -> bool {
    match File::open(lock) {
        // Shared, so that two who ask at once do not take each other for the owner.
        Ok(file) => file.try_lock_shared().is_err(),
        Err(error) => error.kind() != io::ErrorKind::NotFound,
    }
}

/// Held while registering and during a census, so that no owner is seen before it has its lock.
fn gate(data_dir: &Path) -> io::Result<File> {
    lock(&data_dir.join(FOLDER).join(LOCK))
}

/// Waits for the lock at `path`. It lasts as long as the file is open.
pub fn lock(path: &Path) -> io::Result<File> {
    let file = lock_file(path)?;
    file.lock().map(|()| file)
}

/// Takes the lock at `path`, unless another has it.
pub fn try_lock(path: &Path) -> Result<Option<File>> {
    let lock = || {
        let file = lock_file(path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    };
    lock().with_context(|| format!("cannot lock {}", path.display()))
}

fn lock_file(path: &Path) -> io::Result<File> {
    fs::create_dir_all(path.with_file_name(""))?;
    File::create(path)
}
