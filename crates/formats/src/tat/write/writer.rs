//! What the parts of the writer share.

use super::super::assumed::VERSION;
use super::definitions::Definitions;
use super::sources::Sources;
use crate::Output;
use crate::converting::Conversion;
use retile_model::MapId;
use std::collections::BTreeSet;

pub(super) struct Writer<'a> {
    pub conversion: Conversion<'a>,
    /// The zip's files.
    pub zip: Output,
    pub sources: Sources,
    pub definitions: Definitions,
    pub written_maps: BTreeSet<MapId>,
}

pub(super) fn version(read: &str) -> &str {
    if read.is_empty() { VERSION } else { read }
}
