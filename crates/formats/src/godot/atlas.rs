//! Looks laid out on textures as Godot needs them: an animation's frames in the cells after its first.

use super::grid::GridShape;
use crate::baking::Look;
use crate::baking::Source;
use crate::losses::Tally;
use retile_model::maker::Slot;
use retile_model::{Bitmap, Document, Point, Project, Rect, Size, Tile, Tileset, TilesetId};
use retile_render::{Painter, Raster, Sprite};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

const USUAL_COLUMNS: u32 = 16;

pub(super) struct Atlas<'a> {
    project: &'a Project,
    pub name: String,
    pub room: Size,
    pub origin: Point,
    /// Whether its looks are those of objects, rather than tiles of a `TileSet`.
    pub is_for_objects: bool,
    columns: u32,
    /// In reading order, each look with one of its frames.
    cells: Vec<Option<(Look, u32)>>,
    /// Each look with its first cell and the frames that it shows.
    pub tiles: Vec<(Look, Point, Vec<u32>)>,
}

/// Godot has no frames without a duration.
fn frames(project: &Project, look: Look) -> Vec<u32> {
    let playing = look.tile(project).filter(|tile| tile.plays()).map_or(&[][..], Tile::frames);
    let frames: Vec<u32> =
        (0..).zip(playing).filter(|(_, frame)| frame.wait.mean() > 0).map(|(index, _)| index).collect();
    if frames.is_empty() { vec![0] } else { frames }
}

/// What the looks of one atlas have in common. Baked looks stay apart, so that the sheets that several tilesets
/// share come out alike.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Group {
    set: Option<TilesetId>,
    slot: Option<Slot>,
    room: Size,
    origin: Point,
    is_baked: bool,
    is_for_objects: bool,
}

impl Group {
    fn name(self, set: Option<&Tileset>) -> String {
        let mut words = vec![
            set.map_or(if self.is_for_objects { "Objects" } else { "Shadows" }, |set| &set.name).to_owned(),
        ];
        words.extend(self.slot.map(|slot| slot.name().to_owned()));
        words.extend(
            set.map_or(self.is_for_objects, |set| set.tile_size != self.room)
                .then(|| format!("{}x{}", self.room.width, self.room.height)),
        );
        words.extend((self.is_baked && set.is_some()).then(|| "variants".to_owned()));
        words.join(" ")
    }
}

pub(super) fn deal<'a>(
    document: &'a Document,
    grid: GridShape,
    looks: &[Look],
    largest: u32,
    lost: &mut Tally<'a>,
) -> Vec<Atlas<'a>> {
    let (mut groups, mut positions) = (Vec::<(Group, Vec<Look>)>::new(), HashMap::new());
    for &look in looks {
        let is_for_objects = matches!(look.source, Source::Event(_));
        let (room, origin) =
            if is_for_objects { (look.size, Point::default()) } else { grid.placing(document, look) };
        let is_baked = look
            .sprite()
            .is_none_or(|sprite| sprite != Sprite { shape: sprite.shape, ..Sprite::of(sprite.tile) });
        let group = Group {
            set: look.set(document).map(|set| set.id),
            slot: look.slot(document),
            room,
            origin,
            is_baked,
            is_for_objects,
        };
        let position = *positions.entry(group).or_insert(groups.len());
        groups.resize_with(groups.len().max(position + 1), || (group, Vec::new()));
        groups[position].1.push(look);
    }
    groups.sort_by_key(|(group, _)| (group.is_for_objects, group.is_baked, group.set, group.slot));
    let mut atlases = Vec::new();
    for (group, mut looks) in groups {
        looks.sort_by_cached_key(|look| look.order(document));
        let set = group.set.and_then(|id| document.tilesets.find(id));
        let mut looks: Vec<_> = looks.into_iter().map(|look| (look, frames(document, look))).collect();
        // Still tiles come first, so that they lie as in their sheet.
        looks.sort_by_key(|(_, frames)| frames.len() > 1);
        let most = Size::new((largest / group.room.width).max(1), (largest / group.room.height).max(1));
        let usual = group
            .slot
            .filter(|slot| !slot.has_autotiles())
            .map(Slot::columns)
            .or(set.filter(|_| group.slot.is_none()).and_then(|set| set.columns));
        let (count, longest) = looks.iter().fold((0, 1), |(count, longest), (_, frames)| {
            (count + frames.len() as u32, longest.max(frames.len() as u32))
        });
        let columns = usual
            .unwrap_or(USUAL_COLUMNS)
            .max(count.div_ceil(most.height))
            .max(longest)
            .min(count)
            .min(most.width);
        let name = set.map_or("", |set| &set.name);
        lost.add(
            name,
            looks.iter().filter(|(_, frames)| frames.len() > columns as usize).count(),
            "tile",
            "frames past the width of the largest texture are left out",
        );
        lost.add(
            name,
            group.room.width.max(group.room.height) > largest,
            "atlas",
            "a single tile is larger than the largest texture",
        );
        let empty = || Atlas {
            project: document,
            name: group.name(set),
            room: group.room,
            origin: group.origin,
            is_for_objects: group.is_for_objects,
            columns,
            cells: Vec::new(),
            tiles: Vec::new(),
        };
        let mut atlas = empty();
        for (look, mut frames) in looks {
            frames.truncate(columns as usize);
            let used = atlas.cells.len() as u32;
            let mut first = if used % columns + frames.len() as u32 > columns {
                used.next_multiple_of(columns)
            } else {
                used
            };
            if first / columns >= most.height {
                atlases.push(std::mem::replace(&mut atlas, empty()));
                first = 0;
            }
            atlas.cells.resize(first as usize, None);
            atlas.cells.extend(frames.iter().map(|&frame| Some((look, frame))));
            atlas.tiles.push((look, Point::new((first % columns) as i32, (first / columns) as i32), frames));
        }
        atlases.push(atlas);
    }
    atlases
}

impl Atlas<'_> {
    /// Equal for atlases with the same pixels.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.room, self.columns).hash(&mut hasher);
        self.cells
            .iter()
            .flatten()
            .for_each(|(look, frame)| look.hash_art(self.project, *frame, &mut hasher));
        hasher.finish()
    }

    pub fn rect(&self, cell: Point) -> Rect {
        Rect::at(Point::new(cell.x * self.room.width as i32, cell.y * self.room.height as i32), self.room)
    }
}

impl Raster for Atlas<'_> {
    fn size(&self) -> Size {
        Size::new(
            self.columns * self.room.width,
            (self.cells.len() as u32).div_ceil(self.columns) * self.room.height,
        )
    }

    fn row_step(&self) -> u32 {
        self.room.height
    }

    fn painter(&self) -> Painter<'_> {
        Box::new(|area| {
            let (mut target, cell) = (Bitmap::new(area.size()), |x: i32, y: i32| {
                Point::new(x / self.room.width as i32, y / self.room.height as i32)
            });
            for at in Rect::spanning(cell(area.x, area.y), cell(area.right() - 1, area.bottom() - 1)).points()
            {
                if let Some(Some((look, frame))) =
                    self.cells.get((at.y * self.columns as i32 + at.x) as usize)
                {
                    target.paste(&look.draw(self.project, *frame), self.rect(at).origin() - area.origin());
                }
            }
            target
        })
    }
}
