//! An export of many pictures, divided among workers that cannot talk to each other. Each goes through the whole
//! export, but draws only the pictures that fall to it.

use super::request::Request;
use crate::Diagnostic;
use crate::descriptor::Purpose;
use crate::saving::{Output, OutputFile};
use retile_model::Document;
use retile_render::{Progress, Raster, png_bytes};

/// With fewer for each, another worker takes longer to start than it saves.
const PICTURES_A_SHARE: usize = 4;

impl Request {
    /// How many workers it can keep busy.
    pub fn most_shares(&self) -> usize {
        let is_pictures = self.writer().is_ok_and(|it| it.purpose == Purpose::Pictures);
        (if is_pictures { (self.sheets() + self.maps()) / PICTURES_A_SHARE } else { 1 }).max(1)
    }

    /// As [`Request::run`], with the files of the other shares left empty.
    pub fn run_share(
        &self,
        document: &Document,
        (share, count): (usize, usize),
        progress: Progress,
    ) -> Result<Output, Diagnostic> {
        let (mut files, mut pixels) = (Vec::new(), vec![0; count.max(1)]);
        let mut sink = |path: &str, picture: &dyn Raster, progress: Progress| {
            // Every share sees the same pictures in the same order, so all agree on who has least to do.
            let idlest = (0..pixels.len()).min_by_key(|&share| pixels[share]).unwrap_or(0);
            pixels[idlest] += picture.size().area();
            let bytes = if idlest == share { png_bytes(picture, progress)? } else { Vec::new() };
            files.push(OutputFile { path: path.to_owned(), bytes });
            Ok(())
        };
        let mut output = self.stream(document, &mut sink, progress)?;
        output.files.append(&mut files);
        Ok(output)
    }
}
