//! An export of many pictures, divided among workers that cannot talk to each other. Each goes through the whole
//! export, but draws only the pictures that fall to it.

use super::{Record, Request};
use crate::Diagnostic;
use crate::saving::{Output, OutputFile, OutputPicture};
use retile_model::{Document, OrderBy};
use retile_render::{Progress, png_bytes};
use std::cmp::Reverse;

/// With fewer pictures for each worker, another worker takes longer to start than it saves.
const PICTURES_A_SHARE: usize = 4;

/// Gives each picture to a share. The largest go first, each to the share that has least to do, so that all end together.
fn deal(areas: &[u64], count: usize) -> Vec<usize> {
    let (mut owners, mut pixels) = (vec![0; areas.len()], vec![0; count.max(1)]);
    let mut pictures = Vec::from_iter(0..areas.len());
    pictures.order_by(|&picture| Reverse(areas[picture]));
    for picture in pictures {
        owners[picture] = (0..pixels.len()).min_by_key(|&share| pixels[share]).unwrap_or(0);
        pixels[owners[picture]] += areas[picture];
    }
    owners
}

impl Request {
    /// The part of the document that a worker needs. Pictures do not depend on the files that a game was read from.
    pub fn needed_of(&self, document: &Document) -> Document {
        let mut needed = document.clone();
        if self.is_pictures() {
            needed.sources = Default::default();
        }
        needed
    }

    /// How many workers the export can keep busy.
    pub fn most_shares(&self) -> usize {
        (if self.is_pictures() { (self.sheets() + self.maps()) / PICTURES_A_SHARE } else { 1 }).max(1)
    }

    /// As [`Request::run`], for an output that is to become a download. Files of data are zipped as they come, since
    /// those of a large game would not fit into a worker's memory.
    pub fn run_for_download(&self, document: &Document, progress: Progress) -> Result<Output, Diagnostic> {
        let zips = self.writer().is_ok_and(|it| it.carries_data()) && !self.has_record();
        self.fill(document, if zips { Output::zipping() } else { Output::default() }, (0, 1), progress)
    }

    /// As [`Request::run`], with the files of the other shares left empty.
    pub fn run_share(
        &self,
        document: &Document,
        share: (usize, usize),
        progress: Progress,
    ) -> Result<Output, Diagnostic> {
        self.fill(document, Output::default(), share, progress)
    }

    fn fill(
        &self,
        document: &Document,
        output: Output,
        (share, count): (usize, usize),
        progress: Progress,
    ) -> Result<Output, Diagnostic> {
        // Every share sees the same pictures in the same order, so all deal them out alike.
        let mut areas = Vec::new();
        let mut measure = |pictures: &[OutputPicture], _: Progress| {
            areas.extend(pictures.iter().map(|(_, picture)| picture.size().area()));
            Vec::from_iter(pictures.iter().map(|_| Ok(())))
        };
        if count > 1 {
            self.stream(document, Output::default(), &mut measure, &mut |_| {})?;
        }
        let (mut owners, mut files) = (deal(&areas, count).into_iter(), Vec::new());
        let mut sink = |pictures: &[OutputPicture], progress: Progress| {
            let add = |(done, &(path, picture)): (usize, &OutputPicture)| {
                let progress = &mut |part: f32| progress((done as f32 + part) / pictures.len() as f32);
                let is_ours = owners.next().unwrap_or(0) == share;
                let bytes = if is_ours { png_bytes(picture, progress)? } else { Vec::new() };
                files.push(OutputFile { path: path.to_owned(), bytes });
                Ok(())
            };
            pictures.iter().enumerate().map(add).collect()
        };
        let mut output = self.stream(document, output, &mut sink, progress)?;
        output.files.append(&mut files);
        // With its record, an unzipped download can later be updated by the command.
        if self.has_record() {
            let mut record = Record::new(output.files.iter().map(|file| file.path.as_str()));
            output.files.iter().for_each(|file| record.add(&file.path, &file.bytes));
            output.files.push(record.to_file());
        }
        Ok(output)
    }
}
