//! The parts' names and what their JSON holds.

use retile_model::Blob;
use retile_model::stored::{Form, Storable};
use retile_model::toolkit::Detail;
use retile_model::{
    Art, Image, ImageId, LayerId, MapId, Picture, Pixels, Point, Project, Rect, Size, Tile, TileId, Tileset,
    TilesetId,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeSet;

pub(super) const VERSION: u32 = 3;
/// Stands in a file that has no runs of objects, so that earlier releases go on opening it.
pub(super) const WITHOUT_RUNS: u32 = 2;
pub(super) const MANIFEST: &str = "retile-project.json";
pub(super) const IMAGES: &str = "images.json";

pub(super) fn tileset_part(id: TilesetId) -> String {
    format!("tilesets/{}.json", id.get())
}

pub(super) fn map_part(id: MapId) -> String {
    format!("maps/{}.json", id.get())
}

pub(super) fn kept_part(position: usize) -> String {
    format!("kept/{}.bin", position + 1)
}

/// How the names of a grid's blocks start.
pub(super) fn grid_prefix(map: MapId, layer: Option<LayerId>, grid: &str) -> String {
    match layer {
        Some(layer) => format!("maps/{}/{}/{grid}-", map.get(), layer.get()),
        None => format!("maps/{}/{grid}-", map.get()),
    }
}

/// Read first, since a later version may lay out everything else differently.
#[derive(Deserialize)]
pub(super) struct Version {
    pub version: u32,
}

/// Two are quick to compare, however large the structures that they share.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Manifest {
    pub version: u32,
    /// Without what has parts of its own.
    #[serde(serialize_with = "store", deserialize_with = "restore")]
    pub project: Project,
    pub tilesets: Form<Vec<TilesetId>>,
    pub maps: Form<Vec<MapId>>,
    /// The paths of the kept files.
    pub kept: Vec<String>,
    /// The parts that `sections.rs` reads. Version 1 has none.
    #[serde(default)]
    pub sections: BTreeSet<String>,
}

impl Manifest {
    pub fn of(project: &Project, version: u32, sections: BTreeSet<String>) -> Self {
        let Project { images, tilesets, maps, kept, .. } = Project::default();
        Self {
            version,
            project: Project { images, tilesets, maps, kept, ..project.clone() },
            tilesets: project.tilesets.iter().map(|set| set.id.store()).collect(),
            maps: project.maps.iter().map(|map| map.id.store()).collect(),
            kept: project.kept.iter().map(|file| file.path.clone()).collect(),
            sections,
        }
    }
}

fn store<S: Serializer>(project: &Project, serializer: S) -> Result<S::Ok, S::Error> {
    project.store().serialize(serializer)
}

fn restore<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Project, D::Error> {
    Form::<Project>::deserialize(deserializer).map(Project::restore)
}

#[derive(Serialize, Deserialize)]
pub(super) struct ImageEntry {
    pub id: Form<ImageId>,
    pub path: String,
    pub pixels: Stored,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Stored {
    Missing,
    /// No pixels at all, which no image format can hold.
    Empty(Form<Size>),
    /// The file that was opened.
    Original {
        extension: String,
    },
    /// A PNG made for the project file.
    Encoded,
    Packed {
        detail: Form<Detail>,
        start: usize,
        count: u32,
    },
}

impl ImageEntry {
    pub fn of(id: ImageId, image: &Image) -> Self {
        let pixels = match &image.pixels {
            Pixels::Missing => Stored::Missing,
            Pixels::Decoded { file: Some(file), .. } => {
                let format = image::guess_format(file).ok();
                let extension = format.and_then(|format| format.extensions_str().first()).unwrap_or(&"bin");
                Stored::Original { extension: (*extension).to_owned() }
            }
            Pixels::Decoded { bitmap, .. } if bitmap.size().area() == 0 => {
                Stored::Empty(bitmap.size().store())
            }
            Pixels::Decoded { .. } => Stored::Encoded,
            Pixels::Packed(tiles) => {
                Stored::Packed { detail: tiles.detail.store(), start: tiles.start, count: tiles.count }
            }
        };
        Self { id: id.store(), path: image.path.clone(), pixels }
    }

    /// The part with its bytes, where it has one.
    pub fn part(&self) -> Option<String> {
        let extension = match &self.pixels {
            Stored::Missing | Stored::Empty(_) => return None,
            Stored::Original { extension } => extension,
            Stored::Encoded => "png",
            Stored::Packed { .. } => "tst",
        };
        Some(format!("images/{}.{extension}", self.id.get()))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct TilesetPart {
    pub tileset: Form<Tileset>,
    pub tiles: Vec<RunEntry>,
}

impl TilesetPart {
    pub fn of(set: &Tileset) -> Self {
        let entry = |Run { tile, more, step }| RunEntry {
            tile: tile.store(),
            more: (more > 0).then_some(more),
            step: (step != Point::default()).then(|| step.store()),
        };
        Self { tileset: set.store(), tiles: Run::all(&set.tiles).into_iter().map(entry).collect() }
    }

    /// The tileset without its tiles, and their runs.
    pub fn restore(self) -> (Tileset, Vec<Run>) {
        let run = |RunEntry { tile, more, step }| Run {
            tile: Tile::restore(tile),
            more: more.unwrap_or(0),
            step: step.map(Point::restore).unwrap_or_default(),
        };
        (Tileset::restore(self.tileset), self.tiles.into_iter().map(run).collect())
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct RunEntry {
    tile: Form<Tile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    more: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<Form<Point>>,
}

/// A tile and `more` after it, each with the next id and its picture `step` further on, but otherwise alike.
pub(super) struct Run {
    pub tile: Tile,
    pub more: u32,
    pub step: Point,
}

impl Run {
    pub fn count(runs: &[Self]) -> u64 {
        runs.iter().map(|run| u64::from(run.more) + 1).sum()
    }

    fn all(tiles: &[Tile]) -> Vec<Self> {
        let mut runs: Vec<Self> = Vec::new();
        for tile in tiles {
            if !runs.last_mut().is_some_and(|run| run.extend_with(tile)) {
                runs.push(Self { tile: tile.clone(), more: 0, step: Point::default() });
            }
        }
        runs
    }

    /// Adds the tile to the run if it is the one that comes next.
    fn extend_with(&mut self, tile: &Tile) -> bool {
        let (Art::Still(first), Art::Still(next)) = (&self.tile.art, &tile.art) else { return false };
        let gap = Point::new(next.rect.x.wrapping_sub(first.rect.x), next.rect.y.wrapping_sub(first.rect.y));
        let step = if self.more == 0 { gap } else { self.step };
        let follows =
            Self::stepped(&self.tile, step, self.more + 1).is_some_and(|expected| expected == *tile);
        if follows {
            (self.more, self.step) = (self.more + 1, step);
        }
        follows
    }

    /// The tile `count` places after `first`. `None` where there can be none.
    pub fn stepped(first: &Tile, step: Point, count: u32) -> Option<Tile> {
        let Art::Still(Picture { image, rect }) = first.art else { return None };
        let moved = |start: i32, step: i32| start.checked_add(step.checked_mul(count.try_into().ok()?)?);
        let rect = Rect { x: moved(rect.x, step.x)?, y: moved(rect.y, step.y)?, ..rect };
        let id = TileId(first.id.0.checked_add(count)?);
        Some(Tile { id, art: Art::Still(Picture { image, rect }), ..first.clone() })
    }
}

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
