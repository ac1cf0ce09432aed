//! Runs an export, and sets each file aside as soon as it is finished, so that they are never all in memory.

use crate::destination::Destination;
use crate::report::file_error;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::iter::{IntoParallelIterator, ParallelIterator};
use retile_formats::export::Request;
use retile_formats::{Diagnostic, Output, OutputFile, OutputPicture};
use retile_model::Document;
use retile_render::{Progress, Raster, write_png};
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError, mpsc};

const STEPS: u64 = 1000;

/// Returns the export's losses. `name` turns a file's path in the export into its path in the destination.
pub fn export(
    request: &Request,
    document: &Document,
    destination: &mut Destination,
    name: &(dyn Fn(&str) -> PathBuf + Sync),
) -> Result<Vec<Diagnostic>, Diagnostic> {
    let (folder, destination) = (destination.folder, Mutex::new(destination));
    let destination = || destination.lock().unwrap_or_else(PoisonError::into_inner);
    // An export goes on past a picture that it cannot make, but a file that cannot be written ends it all.
    let mut drawn = Ok(());
    let write = |(name, file, picture): (PathBuf, File, &dyn Raster), progress: Progress| {
        let mut file = io::BufWriter::new(file);
        let written =
            write_png(picture, &mut file, progress).map_err(io::Error::other).and_then(|()| file.flush());
        written.map_err(|cause| file_error(&folder.join(name), cause))
    };
    let draw = |pictures: &[OutputPicture], progress: Progress| {
        // The files are made in turn, so that they are always listed in the same order.
        let mut jobs = Vec::new();
        for &(path, picture) in pictures {
            let name = name(path);
            let file = destination().create_picture(&name)?;
            jobs.push((name, file, picture));
        }
        match <[_; 1]>::try_from(jobs) {
            Ok([only]) => write(only, progress),
            Err(jobs) => {
                jobs.into_par_iter().try_for_each(|job| write(job, &mut |_| {})).map(|()| progress(1.0))
            }
        }
    };
    let mut sink = |pictures: &[OutputPicture], progress: Progress| {
        if drawn.is_ok() {
            drawn = draw(pictures, progress);
        }
        Vec::from_iter(pictures.iter().map(|_| Ok(())))
    };
    // Some files are huge, so none waits beside the one that is being written and the one that is being made.
    let (sender, files) = mpsc::sync_channel::<OutputFile>(0);
    let (output, written) = std::thread::scope(|scope| {
        let write = |file: OutputFile| destination().write(&name(&file.path), &file.bytes);
        let writer = scope.spawn(move || files.into_iter().try_for_each(write));
        let bar = progress_bar();
        let progress = &mut |share: f32| bar.set_position((share * STEPS as f32) as u64);
        let output = request.stream(document, Output::sending(sender), &mut sink, progress);
        (output, writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    let losses = output?.losses;
    drawn.and(written).map(|()| losses)
}

/// The bar shows only on a terminal.
fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%").expect("the template is valid");
    ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear)
}
