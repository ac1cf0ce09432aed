//! A saved game holds a copy of its map, and loads the file again only if a counter in the game has changed.
//!
//! Each counter is derived from the edited bytes, so that a second round of edits is noticed too, while the same edits
//! always give the same files.

use super::data_file::DataFile;
use crate::maker::data;
use crate::maker::lcf::fields::{SAVE_COUNT, map};
use crate::maker::lcf::records::Record;
use crate::maker::version::Version;

/// The editors choose version ids below this.
const VERSION_IDS: i64 = 100_000_000;
/// The editor of 2000 counts up by one, so the step stays small.
const LONGEST_STEP: u32 = 4096;

pub(super) fn version_field(version: Version) -> &'static str {
    if version == Version::Xp { "magicNumber" } else { "versionId" }
}

pub(in crate::maker) fn renew_version(system: &mut DataFile, version: Version, checksum: u32) {
    let field = version_field(version);
    let old = data::whole(&system.old[field]).unwrap_or(0).rem_euclid(VERSION_IDS);
    system.set(field, (old + 1 + i64::from(checksum) % (VERSION_IDS - 1)) % VERSION_IDS);
}

fn count_up(record: &mut Record, field: i32, checksum: u32) {
    let step = 1 + checksum % LONGEST_STEP;
    record.set_number(field, record.number(field, 0).wrapping_add_unsigned(step), 0);
}

/// Marks a map of 2000 or 2003 as saved again.
pub(super) fn count_map_save(record: &mut Record) {
    let checksum = crc32fast::hash(&record.to_bytes());
    count_up(record, SAVE_COUNT, checksum);
    if record.number(map::SAVE_COUNT_2003, 0) > 0 {
        count_up(record, map::SAVE_COUNT_2003, checksum);
    }
}

/// Marks the system record of 2000 or 2003 as saved again. Its count says whether saved common events can go on.
pub(super) fn count_database_save(system: &mut Record, common_events: &[u8]) {
    count_up(system, SAVE_COUNT, crc32fast::hash(common_events));
}
