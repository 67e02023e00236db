//! Many models from files, folders and archives, worked on in parallel and reported in order.

mod tally;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::{
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    thread,
};

use anyhow::{Result, ensure};
use riser::{
    Content,
    assets::{FileError, Listed, Opened, SearchPath, safe_path},
};

pub use tally::{Tally, written};

use crate::console::Progress;

/// A file that has not been read yet.
pub enum Input {
    /// As the user typed it.
    Named(PathBuf),
    Listed(Listed),
}

/// Whether a path stands for all the models in it.
pub fn is_collection(path: &Path) -> bool {
    path.is_dir() || riser::starts_like_archive(path)
}

/// The files that some paths stand for: in a folder or an archive, those with these extensions.
pub fn inputs(paths: &[PathBuf], extensions: &[&str]) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    for path in paths {
        if is_collection(path) {
            inputs.extend(Listed::list(path, extensions)?.into_iter().map(Input::Listed));
        } else {
            inputs.push(Input::Named(path.clone()));
        }
    }
    ensure!(
        !inputs.is_empty(),
        "{}: there is no .{} file in it",
        paths[0].display(),
        extensions.join(" or .")
    );
    Ok(inputs)
}

impl Input {
    pub fn content(&self, search: &SearchPath) -> Result<Content, riser::Error> {
        match self {
            Self::Named(path) => riser::open(search, path),
            Self::Listed(file) => Content::of(file.open(search)?),
        }
    }

    /// Its bytes, whatever they are.
    pub fn read(&self, search: &SearchPath) -> Result<Opened, FileError> {
        match self {
            Self::Named(path) => search.open(path),
            Self::Listed(file) => file.open(search),
        }
    }

    /// What messages call it.
    pub fn label(&self) -> String {
        match self {
            Self::Named(path) => path.display().to_string(),
            Self::Listed(file) => file.origin.to_string(),
        }
    }

    /// A relative path to name its output after.
    pub fn relative(&self) -> PathBuf {
        match self {
            Self::Named(path) if path.exists() => path.file_name().unwrap_or_default().into(),
            Self::Named(member) => safe_path(
                member
                    .as_os_str()
                    .as_encoded_bytes()
                    .rsplit(|byte| b":/\\".contains(byte))
                    .next()
                    .unwrap_or_default(),
            ),
            Self::Listed(file) => file.relative.clone(),
        }
    }
}

/// Runs `work` for each job on all cores, each thread with a `Tool` of its own, and hands the results to
/// `report` in the order of the jobs.
pub fn run<Job: Sync, Tool, Done: Send>(
    jobs: &[Job],
    unit: &str,
    tool: impl Fn() -> Tool + Sync,
    work: impl Fn(&mut Tool, &Job) -> Done + Sync,
    mut report: impl FnMut(&Job, Done) -> Result<()>,
) -> Result<()> {
    let (progress, taken) = (Progress::new(jobs.len(), unit), AtomicUsize::new(0));
    let (sender, results) = mpsc::channel();
    thread::scope(|scope| {
        // Plain threads: a rayon worker that waits inside one job would take up another, and memory would pile up.
        for sender in vec![sender; rayon::current_num_threads().min(jobs.len()).max(1)] {
            let (tool, work, taken) = (&tool, &work, &taken);
            scope.spawn(move || {
                let mut tool = tool();
                let mine = std::iter::repeat_with(|| taken.fetch_add(1, Relaxed))
                    .take_while(|&index| index < jobs.len());
                mine.into_iter().try_for_each(|index| sender.send((index, work(&mut tool, &jobs[index]))))
            });
        }
        let (mut early, mut next) = (BTreeMap::new(), 0);
        for (finished, (index, done)) in (1..).zip(results) {
            early.insert(index, done);
            while let Some(done) = early.remove(&next) {
                progress.aside(|| report(&jobs[next], done))?;
                next += 1;
            }
            progress.reach(finished);
        }
        Ok(())
    })
}
