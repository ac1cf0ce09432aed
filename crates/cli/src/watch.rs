//! `convert --watch`: converts again whenever an input changes.

use crate::arguments::Convert;
use crate::commands;
use crate::report::{self, Failure, file_error};
use notify_debouncer_mini::new_debouncer;
use notify_debouncer_mini::notify::RecursiveMode;
use retile_formats::{Diagnostic, worth_reading};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, SystemTime};
use walkdir::WalkDir;

/// Programs save a file in several steps, and several files in a row.
const QUIET: Duration = Duration::from_millis(200);

/// The time and size of each file that a conversion reads, by its real path.
type Versions = BTreeMap<PathBuf, (Option<SystemTime>, u64)>;

/// Returns only if the command line makes no sense, or the inputs cannot be watched.
pub fn run(mut arguments: Convert) -> Result<(), Failure> {
    let named = arguments.source.inputs.iter().chain(&arguments.source.new_art).chain(&arguments.into);
    let real = |path: &PathBuf| path.canonicalize().map_err(|cause| file_error(path, cause));
    let inputs = named.map(real).collect::<Result<Vec<_>, _>>()?;
    let (sender, events) = mpsc::channel();
    let unwatched = |path: &Path, cause| file_error(path, format!("it cannot be watched: {cause}."));
    let mut debouncer = new_debouncer(QUIET, sender).map_err(|cause| unwatched(&inputs[0], cause))?;
    let mut converted: Option<Versions> = None;
    loop {
        // Many programs save by renaming a new file over the old one, which ends a watch on the file itself.
        for input in &inputs {
            let beside =
                input.parent().filter(|folder| !inputs.iter().any(|other| folder.starts_with(other)));
            let watcher = debouncer.watcher();
            let watched = beside.map_or(Ok(()), |folder| watcher.watch(folder, RecursiveMode::NonRecursive));
            let watched =
                if input.is_dir() { watcher.watch(input, RecursiveMode::Recursive) } else { watched };
            if converted.is_none() {
                watched.map_err(|cause| unwatched(input, cause))?;
            }
        }
        let outputs = &mut arguments.source.outputs;
        outputs.extend(arguments.output.canonicalize().ok().filter(|folder| !holds_any(folder, &inputs)));
        // The versions are taken first, so that a change during the conversion leads to another.
        let mut now = versions(&inputs, outputs);
        if converted.as_ref() != Some(&now) {
            match commands::convert(&arguments) {
                Ok(written) => arguments
                    .source
                    .outputs
                    .extend(written.iter().filter_map(|path| path.canonicalize().ok())),
                Err(failure @ Failure::Usage(_)) if converted.is_none() => return Err(failure),
                Err(failure) => _ = failure.report(),
            }
            now.retain(|path, _| !is_output(path, &arguments.source.outputs));
            converted = Some(now);
            report::warn(&[Diagnostic::note("", "watching for changes; Ctrl+C ends it.")]);
        }
        if events.recv().is_err() {
            return Err(file_error(&inputs[0], "it can no longer be watched.").into());
        }
        events.try_iter().for_each(drop);
    }
}

fn holds_any(folder: &Path, inputs: &[PathBuf]) -> bool {
    inputs.iter().any(|input| input.starts_with(folder))
}

/// Whether a real path is one of the `outputs`, or lies in one.
pub fn is_output(path: &Path, outputs: &BTreeSet<PathBuf>) -> bool {
    !outputs.is_empty() && path.ancestors().any(|path| outputs.contains(path))
}

fn versions(inputs: &[PathBuf], outputs: &BTreeSet<PathBuf>) -> Versions {
    let mut versions = Versions::new();
    for input in inputs {
        let found = WalkDir::new(input).follow_links(true).into_iter();
        let found = found.filter_entry(|entry| !is_output(entry.path(), outputs)).flatten();
        let files = Vec::from_iter(found.filter(|entry| entry.file_type().is_file()));
        let names = Vec::from_iter(files.iter().map(|file| file.path().to_string_lossy()));
        let wanted = worth_reading(&Vec::from_iter(names.iter().map(AsRef::as_ref)));
        for (file, _) in files.iter().zip(wanted).filter(|(file, wanted)| *wanted || file.depth() == 0) {
            let version = file.metadata().ok().map(|it| (it.modified().ok(), it.len()));
            versions.extend(version.map(|version| (file.path().to_owned(), version)));
        }
    }
    versions
}
