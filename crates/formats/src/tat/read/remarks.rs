//! What is amiss in a file that can still be read.

use crate::reading::{InputFile, Reading};
use crate::tat::error::ReadError;
use crate::tat::xml::Element;

/// A file's first faults of each kind are told, and the rest counted.
const MOST_TOLD: usize = 5;

#[derive(Default)]
pub(super) struct Remarks {
    pub warnings: Vec<String>,
    /// What the file held and the project does not.
    pub left_out: Vec<String>,
}

/// Parses a file, has `read` use it, and reports what `read` found amiss or never looked at.
pub(super) fn with_xml(
    reading: &mut Reading,
    file: &InputFile,
    read: impl FnOnce(&mut Reading, &Element, &mut Remarks) -> Result<(), ReadError>,
) {
    reading.attempt(&file.path, |reading| {
        let (root, mut remarks) = (Element::parse(&file.bytes)?, Remarks::default());
        read(reading, &root, &mut remarks)?;
        remarks.left_out.extend(root.unread());
        first_few(remarks.warnings).into_iter().for_each(|warning| reading.warn(&file.path, warning));
        first_few(remarks.left_out).into_iter().for_each(|loss| reading.lose(&file.path, loss));
        Ok::<_, ReadError>(())
    });
}

fn first_few(mut faults: Vec<String>) -> Vec<String> {
    if let more @ 2.. = faults.len().saturating_sub(MOST_TOLD) {
        faults.truncate(MOST_TOLD);
        faults.push(format!("there are {more} more faults like these."));
    }
    faults
}
