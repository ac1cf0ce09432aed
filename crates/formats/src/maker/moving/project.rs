//! The MV or MZ project that maps are moved into.

use super::commands::List;
use crate::maker::data;
use crate::maker::version::Version;
use crate::maker::write_back::{DataFile, renew_version};
use crate::{Diagnostic, Output, paths};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The data files that a move reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Table {
    System,
    MapInfos,
    Tilesets,
    CommonEvents,
    Items,
    Weapons,
    Armors,
    Actors,
    Troops,
}

const FILES: [&str; 9] =
    ["System", "MapInfos", "Tilesets", "CommonEvents", "Items", "Weapons", "Armors", "Actors", "Troops"];
const LARGEST_FILE: u64 = 64 << 20;

/// What a move needs to know of a project's folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProjectFolder {
    /// The folder's own name.
    pub name: String,
    /// The path of every file in it.
    listing: Vec<String>,
    /// The path of the folder that holds `data`, with its closing slash.
    root: String,
    /// The path and text of each data file that is there.
    texts: Vec<(String, String)>,
}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("it is a packed game. Choose the project's folder, which has data/System.json")]
    Packed,
    #[error("it is a game of an older RPG Maker. Maps can be moved only into a project of MV or MZ")]
    Older,
    #[error("it is no project of RPG Maker MV or MZ, since it has no data/System.json")]
    NoProject,
    #[error("it holds several projects. Choose one of them")]
    Several,
    #[error("the project is damaged: it has no data/{0}.json")]
    Lacks(&'static str),
    #[error("the project is damaged: {0} {1}")]
    Damaged(String, String),
    #[error(
        "its pictures are scrambled, so it would not read new ones. Choose the project, not a deployed copy"
    )]
    Scrambled,
    #[error("its tiles are {0} px. Maps can be moved into a project whose tile size is even, from 8 to 128")]
    TileSize(i64),
}

impl ProjectFolder {
    /// Finds the project among the paths of a folder's files. [`ProjectFolder::wanted`] then says which to read.
    pub fn new(name: &str, listing: Vec<String>) -> Result<Self, Diagnostic> {
        let root_of = |path: &String| {
            let cut = path.len().checked_sub("data/System.json".len())?;
            let (root, rest) = path.split_at_checked(cut)?;
            (rest.eq_ignore_ascii_case("data/System.json") && (root.is_empty() || root.ends_with('/')))
                .then(|| (root.matches('/').count(), root.to_owned()))
        };
        let roots = Vec::from_iter(BTreeSet::from_iter(listing.iter().filter_map(root_of)));
        let has = |endings: &[&str]| listing.iter().any(|path| endings.contains(&&*paths::extension(path)));
        let root = match &roots[..] {
            [] if has(&["rvdata2", "rvdata", "rxdata", "ldb", "rgssad", "rgss2a", "rgss3a"]) => {
                Err(Refusal::Older)
            }
            [] if has(&["nw", "exe", "zip", "asar", "apk"]) => Err(Refusal::Packed),
            [] => Err(Refusal::NoProject),
            [first, second, ..] if first.0 == second.0 => Err(Refusal::Several),
            [first, ..] => Ok(first.1.clone()),
        };
        let root = root.map_err(|cause| refusal(name, &cause))?;
        Ok(Self { name: name.to_owned(), listing, root, texts: Vec::new() })
    }

    pub fn wanted(&self) -> Vec<String> {
        FILES.iter().filter_map(|stem| self.path_of(stem)).map(str::to_owned).collect()
    }

    /// Refuses a file that is too large to read.
    pub fn check_size(&self, path: &str, bytes: u64) -> Result<(), Diagnostic> {
        let cause = Refusal::Damaged(path.to_owned(), "is over the limit of 64 MiB".to_owned());
        if bytes > LARGEST_FILE { Err(refusal(&self.name, &cause)) } else { Ok(()) }
    }

    pub fn add(&mut self, path: &str, bytes: Vec<u8>) -> Result<(), Diagnostic> {
        let damaged =
            |_| refusal(&self.name, &Refusal::Damaged(path.to_owned(), "is not UTF-8 text".to_owned()));
        self.texts.push((path.to_owned(), String::from_utf8(bytes).map_err(damaged)?));
        Ok(())
    }

    fn path_of(&self, stem: &str) -> Option<&str> {
        let wanted = format!("{}data/{stem}.json", self.root);
        self.listing.iter().find(|path| path.eq_ignore_ascii_case(&wanted)).map(String::as_str)
    }
}

fn refusal(name: &str, cause: &Refusal) -> Diagnostic {
    Diagnostic::error(name, format!("{cause}."))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct NewCommonEvent {
    id: u32,
    list: List,
    name: String,
    pub switch_id: u32,
    pub trigger: u8,
}

pub(super) struct Project<'a> {
    folder: &'a ProjectFolder,
    /// Each table's file, and its values with what the move has added.
    tables: Vec<(DataFile, Value)>,
    /// The new common events by their numbers. They stay out of `tables`, since their lists are text.
    pub common_events: BTreeMap<u32, NewCommonEvent>,
    /// The files' paths from the project's root, in lower case and without their endings.
    stems: BTreeSet<String>,
    pub side: u32,
    pub is_mz: bool,
}

impl<'a> Project<'a> {
    pub fn open(folder: &'a ProjectFolder) -> Result<Self, Diagnostic> {
        Self::read(folder).map_err(|cause| refusal(&folder.name, &cause))
    }

    fn read(folder: &'a ProjectFolder) -> Result<Self, Refusal> {
        let table = |(position, stem): (usize, &&'static str)| {
            let path = folder.path_of(stem);
            let text = match folder.texts.iter().find(|(own, _)| Some(own.as_str()) == path) {
                Some((_, text)) => text,
                None if position <= Table::Tilesets as usize => return Err(Refusal::Lacks(stem)),
                None => "[null]",
            };
            let damaged = |cause: String| Refusal::Damaged(path.unwrap_or(stem).to_owned(), cause);
            crate::json::check_limits(text).map_err(|cause| damaged(format!("cannot be read: {cause}")))?;
            let file = DataFile::open(&Arc::new(text.into())).map_err(|it| {
                damaged(format!("is faulty, since {}", it.to_string().trim_end_matches('.')))
            })?;
            let is_sound = match &file.old {
                Value::Array(records) => {
                    position > 0 && records.iter().all(|it| it.is_null() || it.is_object())
                }
                system => position == 0 && system["switches"].is_array() && system["variables"].is_array(),
            };
            let values = is_sound.then(|| file.old.clone());
            Ok((file, values.ok_or_else(|| damaged("does not hold what RPG Maker writes there".to_owned()))?))
        };
        let tables: Vec<_> = FILES.iter().enumerate().map(table).collect::<Result<_, _>>()?;
        let system = &tables[0].1;
        if system["hasEncryptedImages"] == true {
            return Err(Refusal::Scrambled);
        }
        let side = system.get("tileSize").and_then(data::whole).unwrap_or(48);
        if !(8..=128).contains(&side) || side % 2 != 0 {
            return Err(Refusal::TileSize(side));
        }
        let inside = folder.listing.iter().filter_map(|path| path.strip_prefix(&folder.root));
        let stems = inside.map(|path| path.rsplit_once('.').map_or(path, |it| it.0).to_lowercase()).collect();
        Ok(Self {
            folder,
            is_mz: system["advanced"].is_object(),
            side: side as u32,
            tables,
            common_events: BTreeMap::new(),
            stems,
        })
    }

    /// A table as the project has it.
    pub fn old(&self, table: Table) -> &Value {
        &self.tables[table as usize].0.old
    }

    pub fn new_values(&mut self, table: Table) -> &mut Value {
        &mut self.tables[table as usize].1
    }

    /// Adds a record after all others, since scripts may still name the gaps between those. Returns its number.
    pub fn append(&mut self, table: Table, mut record: Value) -> u32 {
        let number = self.new_values(table).as_array().map_or(0, Vec::len).max(1) as u32;
        record["id"] = json!(number);
        self.put(table, number, record);
        number
    }

    /// As [`Project::append`], for a common event that is yet to get its list.
    pub fn add_common_event(&mut self, name: &str) -> u32 {
        let first = self.old(Table::CommonEvents).as_array().map_or(0, Vec::len).max(1);
        let id = (first + self.common_events.len()) as u32;
        let event =
            NewCommonEvent { id, list: List::default(), name: name.to_owned(), switch_id: 1, trigger: 0 };
        self.common_events.insert(id, event);
        id
    }

    pub fn set_list(&mut self, common_event: u32, list: List) {
        if let Some(event) = self.common_events.get_mut(&common_event) {
            event.list = list;
        }
    }

    pub fn put(&mut self, table: Table, number: u32, record: Value) {
        if let Value::Array(records) = self.new_values(table) {
            records.resize(records.len().max(number as usize + 1), Value::Null);
            records[number as usize] = record;
        }
    }

    /// The number of the project's own record with a name.
    pub fn named(&self, table: Table, name: &str) -> Option<u32> {
        let name = Some(name.trim().to_lowercase()).filter(|name| !name.is_empty())?;
        let records = data::records(self.old(table)).into_iter();
        records.filter(|(_, it)| data::text(it, "name").trim().to_lowercase() == name).map(|it| it.0).next()
    }

    /// Whether the project has a file of any ending, such as `audio/se/Door`.
    pub fn has(&self, stem: &str) -> bool {
        self.stems.contains(&stem.to_lowercase())
    }

    /// The number after those of all the maps that are listed or have a file.
    pub fn first_free_map(&self) -> u32 {
        let files = self.stems.iter().filter_map(|stem| stem.strip_prefix("data/map")?.parse::<u16>().ok());
        let listed = data::records(self.old(Table::MapInfos)).last().map_or(0, |it| it.0);
        files.map(u32::from).fold(listed, u32::max) + 1
    }

    /// Reserves the path of a picture in a folder of `img`, under a name that the project does not have.
    pub fn picture_path(&self, output: &mut Output, folder: &str, name: &str) -> String {
        let wanted = format!("{}img/{folder}/", self.folder.root);
        let own = self.folder.listing.iter().filter_map(|path| path.get(..wanted.len()));
        let own = own.into_iter().find(|start| start.eq_ignore_ascii_case(&wanted)).unwrap_or(&wanted);
        // MV puts these signs into an address as they are.
        let name = name.replace(['%', '#'], "_");
        loop {
            let path = output.path(own, &name, "png");
            if !self.has(&format!("img/{folder}/{}", paths::stem(&path))) {
                return path;
            }
        }
    }

    pub fn add_data(&self, output: &mut Output, stem: &str, bytes: Vec<u8>) {
        let beside =
            || format!("{}/{stem}.json", paths::folder(self.folder.path_of("System").unwrap_or("data/")));
        output.add(self.folder.path_of(stem).map_or_else(beside, str::to_owned), bytes);
    }

    /// The text of a file that lists common events, with the new ones after its own.
    fn with_common_events(&self, file: &DataFile) -> Vec<u8> {
        let end = file.original.iter().rposition(|&byte| byte == b']').unwrap_or(0);
        let mut bytes = file.original[..end].trim_ascii_end().to_vec();
        let rest = &file.original[bytes.len()..];
        if file.old == json!([]) {
            bytes.extend(b"null");
        }
        for event in self.common_events.values() {
            bytes.push(b',');
            serde_json::to_writer(&mut bytes, event).expect("all keys are text");
        }
        bytes.extend(rest);
        bytes
    }

    /// Adds the data files that have changed, each with all else spelled as it was.
    pub fn finish(mut self, output: &mut Output) -> Result<(), Diagnostic> {
        let checksum = crc32fast::hash(self.new_values(Table::MapInfos).to_string().as_bytes());
        for (position, (mut file, new)) in std::mem::take(&mut self.tables).into_iter().enumerate() {
            if position == Table::CommonEvents as usize && !self.common_events.is_empty() {
                self.add_data(output, FILES[position], self.with_common_events(&file));
            }
            if new != file.old {
                file.set("", new);
            }
            if position == Table::System as usize {
                renew_version(&mut file, Version::Mv, checksum);
            }
            if file.is_edited() {
                let bytes = file.to_bytes().map_err(|cause| Diagnostic::error(FILES[position], cause))?;
                self.add_data(output, FILES[position], bytes);
            }
        }
        Ok(())
    }
}
