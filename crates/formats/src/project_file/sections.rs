//! The parts that version 2 added: a document's sources, and the sections that `retile_model::stored` lists.

use super::read::Reader;
use super::{Changes, ReadError};
use retile_model::pace;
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

fn entry_id(section: &str, part: &str) -> Option<NonZeroU32> {
    part.strip_prefix(section)?.strip_prefix('/')?.strip_suffix(".json")?.parse().ok()
}

pub(super) async fn write(saved: &Document, now: &Document, changes: &mut Changes) {
    let part_names = names(now);
    for (done, part) in part_names.iter().enumerate() {
        stored::write_sections(saved, now, &mut PartWriter { part, changes });
        pace::pause(done, part_names.len()).await;
    }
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
    changes.remove.extend(names(saved).difference(&part_names).cloned());
}

/// Writes one part, if it has changed.
struct PartWriter<'a> {
    part: &'a str,
    changes: &'a mut Changes,
}

impl SectionWriter for PartWriter<'_> {
    fn whole<T: Storable + Default + PartialEq>(&mut self, section: &str, saved: &T, now: &T) {
        if self.part == whole_part(section) && now != saved {
            self.changes.put_json(self.part.to_owned(), &now.store());
        }
    }

    fn by_id<Id, T>(&mut self, section: &str, saved: &BTreeMap<Id, T>, now: &BTreeMap<Id, T>)
    where
        Id: Storable<Form = NonZeroU32> + Ord,
        T: Storable + PartialEq,
    {
        let Some(id) = entry_id(section, self.part).map(Id::restore) else { return };
        if let Some(entry) = now.get(&id).filter(|&entry| saved.get(&id) != Some(entry)) {
            self.changes.put_dense_json(self.part.to_owned(), &entry.store());
        }
    }
}

/// Adds the parts that the manifest lists to a document. This is also the step from version 1, which lists none.
pub(super) async fn read(
    document: &mut Document,
    part_names: &BTreeSet<String>,
    reader: &mut Reader,
) -> Result<(), ReadError> {
    let base = reader.base.clone();
    if part_names.contains(SOURCES) && reader.is_left_out(SOURCES) {
        base.sources().iter().for_each(|(path, source)| document.keep_source(path, source.clone()));
    } else if part_names.contains(SOURCES) {
        let (_, old) = source_entries(&base);
        for SourceEntry { path, format, part } in reader.json::<Vec<_>>(SOURCES)? {
            let bytes = match old.get(&part).filter(|_| reader.is_left_out(&part)) {
                Some(&bytes) => bytes.clone(),
                None => reader.take(&part)?,
            };
            document.keep_source(&path, Source::new(&format, bytes));
        }
    }
    for (done, part) in part_names.iter().enumerate() {
        stored::read_sections(&base, document, &mut PartReader { part, reader })?;
        pace::pause(done, part_names.len()).await;
    }
    Ok(())
}

/// Reads one part.
struct PartReader<'a> {
    part: &'a str,
    reader: &'a mut Reader,
}

impl PartReader<'_> {
    fn read<T: Storable + Clone>(&mut self, base: Option<&T>) -> Result<T, ReadError> {
        match base.filter(|_| self.reader.is_left_out(self.part)) {
            Some(base) => Ok(base.clone()),
            None => self.reader.json(self.part).map(T::restore),
        }
    }
}

impl SectionReader for PartReader<'_> {
    type Error = ReadError;

    fn whole<T: Storable + Clone>(
        &mut self,
        section: &str,
        base: &T,
        field: &mut T,
    ) -> Result<(), ReadError> {
        if self.part == whole_part(section) {
            *field = self.read(Some(base))?;
        }
        Ok(())
    }

    fn by_id<Id, T>(
        &mut self,
        section: &str,
        base: &BTreeMap<Id, T>,
        field: &mut Arc<BTreeMap<Id, T>>,
    ) -> Result<(), ReadError>
    where
        Id: Storable<Form = NonZeroU32> + Ord + Clone,
        T: Storable + Clone,
    {
        if let Some(id) = entry_id(section, self.part).map(Id::restore) {
            let entry = self.read(base.get(&id))?;
            Arc::make_mut(field).insert(id, entry);
        }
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
        let parts = ["names/7.json", "names/12.json"];
        for (old, new) in [(&BTreeMap::new(), &saved), (&saved, &now)] {
            parts.iter().for_each(|part| PartWriter { part, changes: &mut changes }.by_id("names", old, new));
        }
        let written: Vec<_> = changes.write.iter().map(|part| part.name.clone()).collect();
        assert_eq!(written, ["names/7.json", "names/12.json", "names/12.json"]);

        let mut read = Arc::<BTreeMap<MapId, String>>::default();
        let reader = &mut Reader::new(changes.write, 0);
        for part in parts {
            PartReader { part, reader }.by_id("names", &BTreeMap::new(), &mut read).unwrap();
        }
        assert_eq!(read, now);
    }
}
