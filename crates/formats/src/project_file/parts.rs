//! The parts' names, and the JSON of those that only list others.

use crate::stored::{self, Form, Id};
use retile_model::{Blob, Document, Image, ImageId, LayerId, MapId, Pixels, TilesetId};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

pub(super) const VERSION: u32 = 4;
pub(super) const MANIFEST: &str = "retile-project.json";
pub(super) const IMAGES: &str = "images.json";
pub(super) const SOURCES: &str = "sources.json";
pub(super) const STORIES: &str = "stories.json";
pub(super) const LOSSES: &str = "losses.json";
pub(super) const STRUCTURE_LAYERS: &str = "structure_layers.json";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// A relative path with forward slashes.
    pub name: String,
    pub bytes: Blob,
}

/// What turns the parts of one state of a project into those of another. No name is in both lists.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    pub write: Vec<Part>,
    pub remove: Vec<String>,
}

pub(super) fn tileset(id: TilesetId) -> String {
    format!("tilesets/{}.json", id.get())
}

pub(super) fn details(id: TilesetId) -> String {
    format!("details/{}.json", id.get())
}

pub(super) fn terrains(id: TilesetId) -> String {
    format!("terrains/{}.json", id.get())
}

pub(super) fn map(id: MapId) -> String {
    format!("maps/{}.json", id.get())
}

pub(super) fn scene(id: MapId) -> String {
    format!("scenes/{}.json", id.get())
}

pub(super) fn kept(position: usize) -> String {
    format!("kept/{}.bin", position + 1)
}

/// How the names of a grid's blocks start.
pub(super) fn grid_prefix(map: MapId, layer: Option<LayerId>, grid: &str) -> String {
    match layer {
        Some(layer) => format!("maps/{}/{}/{grid}-", map.get(), layer.get()),
        None => format!("maps/{}/{grid}-", map.get()),
    }
}

/// The manifest's version is read first, since a later version may lay out everything else differently.
#[derive(Deserialize)]
pub(super) struct Version {
    pub version: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    pub version: u32,
    pub project: stored::Project,
    pub tilesets: Vec<Id>,
    pub maps: Vec<Id>,
    /// The paths of the kept files.
    pub kept: Vec<String>,
    /// The parts that are only there when needed, so that a lost one is noticed. Version 1 has none.
    #[serde(default)]
    pub sections: BTreeSet<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SourceEntry {
    pub path: String,
    pub format: String,
    /// The part with the file's bytes.
    pub part: String,
}

impl SourceEntry {
    /// The entries, and the bytes by their parts. A part is named after its file's path, so that it keeps its name as
    /// other files come and go.
    pub fn all_of(document: &Document) -> (Vec<Self>, BTreeMap<String, &Blob>) {
        let (mut entries, mut files) = (Vec::new(), BTreeMap::new());
        for (path, source) in document.sources.iter() {
            let mut part = format!("sources/{:08x}.bin", crc32fast::hash(path.as_bytes()));
            if files.contains_key(&part) {
                part = format!("sources/number-{}.bin", entries.len());
            }
            files.insert(part.clone(), &source.bytes);
            entries.push(Self { path: path.clone(), format: source.format.clone(), part });
        }
        (entries, files)
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct ImageEntry {
    pub id: Id,
    pub path: String,
    pub pixels: StoredPixels,
}

#[derive(Serialize, Deserialize)]
pub(super) enum StoredPixels {
    Missing,
    /// No pixels at all, which no image format can hold.
    Empty(stored::Size),
    /// The file that was opened.
    Original {
        extension: String,
    },
    /// A PNG made for the project file.
    Encoded,
    Packed {
        detail: stored::Detail,
        start: usize,
        count: u32,
    },
}

impl ImageEntry {
    pub fn of(id: ImageId, image: &Image) -> Self {
        let pixels = match &image.pixels {
            Pixels::Missing => StoredPixels::Missing,
            Pixels::Decoded { file: Some(file), .. } => {
                let format = image::guess_format(file).ok();
                let extension = format.and_then(|format| format.extensions_str().first()).unwrap_or(&"bin");
                StoredPixels::Original { extension: (*extension).to_owned() }
            }
            Pixels::Decoded { bitmap, .. } if bitmap.size().area() == 0 => {
                StoredPixels::Empty(Form::of(&bitmap.size()))
            }
            Pixels::Decoded { .. } => StoredPixels::Encoded,
            Pixels::Packed(tiles) => StoredPixels::Packed {
                detail: Form::of(&tiles.detail),
                start: tiles.start,
                count: tiles.count,
            },
        };
        Self { id: id.0, path: image.path.clone(), pixels }
    }

    /// The part with the image's bytes, where it has one.
    pub fn part(&self) -> Option<String> {
        let extension = match &self.pixels {
            StoredPixels::Missing | StoredPixels::Empty(_) => return None,
            StoredPixels::Original { extension } => extension,
            StoredPixels::Encoded => "png",
            StoredPixels::Packed { .. } => "tst",
        };
        Some(format!("images/{}.{extension}", self.id))
    }
}
