//! Looks laid out on textures as Godot needs them: an animation's frames in the cells after its first.

use super::grid::GridShape;
use crate::baking::{Look, LookSheet, RunPlaces, Source, grouped};
use crate::losses::Tally;
use retile_model::maker::Slot;
use retile_model::{Document, OrderBy, Point, Size, Tile, Tileset, TilesetId};

const USUAL_COLUMNS: u32 = 16;

pub(super) struct Atlas<'a> {
    pub name: String,
    /// The `res://` path of the picture, once that is written.
    pub texture: String,
    pub group: Group,
    pub picture: LookSheet<'a>,
    /// Each look comes with its first cell and the frames that it shows.
    pub tiles: Vec<(Look, Point, Vec<u32>)>,
}

/// The frames that are exported. Godot allows none without a duration.
fn frames(document: &Document, look: Look) -> Vec<u32> {
    let playing = look.tile(document).filter(|tile| tile.plays()).map_or(&[][..], Tile::frames);
    let frames: Vec<u32> =
        (0..).zip(playing).filter(|(_, frame)| frame.wait.mean() > 0).map(|(index, _)| index).collect();
    if frames.is_empty() { vec![0] } else { frames }
}

/// What the looks of one atlas have in common. Baked looks stay apart, so that the sheets that several tilesets
/// share come out alike.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Group {
    set: Option<TilesetId>,
    slot: Option<Slot>,
    /// The size of a cell of the atlas.
    pub room: Size,
    /// Godot's `texture_origin`.
    pub origin: Point,
    is_baked: bool,
    /// Whether the looks belong to objects, rather than to the tiles of a `TileSet`.
    pub is_for_objects: bool,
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

pub(super) fn pack<'a>(
    document: &'a Document,
    grid: GridShape,
    looks: &[Look],
    largest: u32,
    lost: &mut Tally<'a>,
) -> Vec<Atlas<'a>> {
    let mut groups = grouped(looks, |look| {
        let is_for_objects = matches!(look.source, Source::Event(_));
        let (room, origin) =
            if is_for_objects { (look.size, Point::default()) } else { grid.placing(document, look) };
        Group {
            set: look.set(document).map(|set| set.id),
            slot: look.slot(document),
            room,
            origin,
            is_baked: look.is_baked(),
            is_for_objects,
        }
    });
    groups.order_by(|(group, _)| (group.is_for_objects, group.is_baked, group.set, group.slot));
    let mut atlases = Vec::new();
    for (group, mut looks) in groups {
        looks.sort_by_cached_key(|look| look.order(document));
        let set = group.set.and_then(|id| document.tilesets.find(id));
        let mut looks: Vec<_> = looks.into_iter().map(|look| (look, frames(document, look))).collect();
        // Still tiles come first, so that they lie as in their sheet.
        looks.order_by(|(_, frames)| frames.len() > 1);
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
        let too_long = looks.iter().filter(|(_, frames)| frames.len() > columns as usize).count();
        lost.add(name, too_long, "tile", "frames past the width of the largest texture are left out");
        let is_too_large = group.room.width.max(group.room.height) > largest;
        lost.add(name, is_too_large, "atlas", "a single tile is larger than the largest texture");
        let empty = || Atlas {
            name: group.name(set),
            texture: String::new(),
            group,
            picture: LookSheet { document, tile: group.room, extrude: 0, columns, cells: Vec::new() },
            tiles: Vec::new(),
        };
        let (mut atlas, runs) = (empty(), RunPlaces::new(document, set, looks.len(), most));
        for (look, mut frames) in looks {
            frames.truncate(columns as usize);
            let used = atlas.picture.cells.len().max(runs.least(look)) as u32;
            let fits_row = used % columns + frames.len() as u32 <= columns;
            let mut first = if fits_row { used } else { used.next_multiple_of(columns) };
            if first / columns >= most.height {
                atlases.push(std::mem::replace(&mut atlas, empty()));
                first = 0;
            }
            atlas.picture.cells.resize(first as usize, None);
            atlas.picture.cells.extend(frames.iter().map(|&frame| Some((look, frame))));
            atlas.tiles.push((look, Point::new((first % columns) as i32, (first / columns) as i32), frames));
        }
        atlases.push(atlas);
    }
    atlases
}
