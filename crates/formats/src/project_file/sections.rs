//! The parts that version 2 added: a document's sources, and the sections that `retile_model::stored` lists.

use super::read::Reader;
use super::{Changes, ReadError};
use retile_model::stored::{self, SectionReader, SectionWriter, Storable};
use retile_model::{Blob, Document, Source};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU32;
use std::sync::Arc;

const SOURCES: &str = "sources.json";

fn whole_part(section: &str) -> String {
    format!("{section}.json")
}

fn entry_part(section: &str, id: NonZeroU32) -> String {
    format!("{section}/{id}.json")
}

#[derive(Serialize, Deserialize)]
struct SourceEntry {
    path: String,
    format: String,
    /// The part with its bytes.
    part: String,
}

/// A source's part is named after its path, so that it keeps its name as others come and go.
fn source_entries(document: &Document) -> (Vec<SourceEntry>, BTreeMap<String, &Blob>) {
    let (mut entries, mut files) = (Vec::new(), BTreeMap::new());
    for (path, source) in document.sources().iter() {
        let mut part = format!("sources/{:08x}.bin", crc32fast::hash(path.as_bytes()));
        if files.contains_key(&part) {
            part = format!("sources/number-{}.bin", entries.len());
        }
        files.insert(part.clone(), &source.bytes);
        entries.push(SourceEntry { path: path.clone(), format: source.format.clone(), part });
    }
    (entries, files)
}

/// The JSON parts that a document has beyond its project's. The manifest lists them, so that a lost one is noticed.
pub(super) fn names(document: &Document) -> BTreeSet<String> {
    struct Names(BTreeSet<String>);

    impl SectionWriter for Names {
        fn whole<T: Storable + Default + PartialEq>(&mut self, section: &str, _: &T, now: &T) {
            self.0.extend((*now != T::default()).then(|| whole_part(section)));
        }

        fn by_id<Id, T>(&mut self, section: &str, _: &BTreeMap<Id, T>, now: &BTreeMap<Id, T>)
        where
            Id: Storable<Form = NonZeroU32> + Ord,
            T: Storable + PartialEq,
        {
            self.0.extend(now.keys().map(|id| entry_part(section, id.store())));
        }
    }

    let mut names = Names((!document.sources().is_empty()).then(|| SOURCES.to_owned()).into_iter().collect());
    stored::write_sections(document, document, &mut names);
    names.0
}

pub(super) fn write(saved: &Document, now: &Document, changes: &mut Changes) {
    stored::write_sections(saved, now, &mut Writer(changes));
    if !Arc::ptr_eq(saved.sources(), now.sources()) {
        let ((_, mut old), (entries, new)) = (source_entries(saved), source_entries(now));
        for (part, bytes) in new {
            if old.remove(&part).is_none_or(|old| !Arc::ptr_eq(old, bytes)) {
                changes.put(part, bytes.clone());
            }
        }
        changes.remove.extend(old.into_keys());
        if !entries.is_empty() {
            changes.put_json(SOURCES.to_owned(), &entries);
        }
    }
    changes.remove.extend(names(saved).difference(&names(now)).cloned());
}

struct Writer<'a>(&'a mut Changes);

impl SectionWriter for Writer<'_> {
    fn whole<T: Storable + Default + PartialEq>(&mut self, section: &str, saved: &T, now: &T) {
        if now != saved && *now != T::default() {
            self.0.put_json(whole_part(section), &now.store());
        }
    }

    fn by_id<Id, T>(&mut self, section: &str, saved: &BTreeMap<Id, T>, now: &BTreeMap<Id, T>)
    where
        Id: Storable<Form = NonZeroU32> + Ord,
        T: Storable + PartialEq,
    {
        for (id, entry) in now.iter().filter(|&(id, entry)| saved.get(id) != Some(entry)) {
            self.0.put_json(entry_part(section, id.store()), &entry.store());
        }
    }
}

/// Adds the parts that the manifest lists to a document. This is also the step from version 1, which lists none.
pub(super) fn read(
    document: &mut Document,
    part_names: &BTreeSet<String>,
    reader: &mut Reader,
) -> Result<(), ReadError> {
    if part_names.contains(SOURCES) {
        for SourceEntry { path, format, part } in reader.json::<Vec<_>>(SOURCES)? {
            document.keep_source(&path, Source::new(&format, reader.take(&part)?));
        }
    }
    stored::read_sections(document, &mut SectionParts { part_names, reader })
}

struct SectionParts<'a> {
    part_names: &'a BTreeSet<String>,
    reader: &'a mut Reader,
}

impl SectionReader for SectionParts<'_> {
    type Error = ReadError;

    fn whole<T: Storable>(&mut self, section: &str, field: &mut T) -> Result<(), ReadError> {
        if let Some(part) = self.part_names.get(&whole_part(section)) {
            *field = T::restore(self.reader.json(part)?);
        }
        Ok(())
    }

    fn by_id<Id, T, Field>(&mut self, section: &str, field: &mut Field) -> Result<(), ReadError>
    where
        Id: Storable<Form = NonZeroU32> + Ord,
        T: Storable,
        Field: std::ops::Deref<Target = BTreeMap<Id, T>> + From<BTreeMap<Id, T>>,
    {
        let id =
            |part: &str| part.strip_prefix(section)?.strip_prefix('/')?.strip_suffix(".json")?.parse().ok();
        let mut entries = BTreeMap::new();
        for (id, part) in self.part_names.iter().filter_map(|part| Some((id(part)?, part))) {
            entries.insert(Id::restore(id), T::restore(self.reader.json(part)?));
        }
        *field = entries.into();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use retile_model::MapId;

    #[test]
    fn a_section_by_id_rewrites_only_the_entry_that_changed_and_reads_back() {
        let section = |names: [&str; 2]| -> Arc<BTreeMap<_, _>> {
            Arc::new(
                [7, 12]
                    .map(|id| MapId(id.try_into().unwrap()))
                    .into_iter()
                    .zip(names.map(str::to_owned))
                    .collect(),
            )
        };
        let (saved, now, mut changes) = (section(["a", "b"]), section(["a", "c"]), Changes::default());
        Writer(&mut changes).by_id("names", &BTreeMap::new(), &saved);
        Writer(&mut changes).by_id("names", &saved, &now);
        let written: Vec<_> = changes.write.iter().map(|part| part.name.clone()).collect();
        assert_eq!(written, ["names/7.json", "names/12.json", "names/12.json"]);

        let mut read = Arc::<BTreeMap<MapId, String>>::default();
        let (part_names, reader) = (&written.into_iter().collect(), &mut Reader::new(changes.write, 0));
        SectionParts { part_names, reader }.by_id("names", &mut read).unwrap();
        assert_eq!(read, now);
    }
}
