//! The tiles that the moved maps need, before they have their places in a tileset.

use retile_model::maker::Flags;
use retile_model::{Bitmap, Collision, Document, Numbering, Size, Tile, Tileset};
use retile_render::{Sprite, draw_over, scaled, shadow};
use rustc_hash::FxHashMap;
use std::hash::BuildHasher;

pub(super) const VEHICLES: u32 = Flags::BOAT | Flags::SHIP | Flags::AIRSHIP;
/// The flags that only a cell's topmost tile without a star decides.
pub(super) const PASSAGE: u32 = Flags::SIDES | VEHICLES;
/// The editor offers the terrain tags up to this.
const LAST_TAG: u32 = 7;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Paint {
    Sprite(Sprite),
    /// A square of a drawn layer, by its position in [`Tiles::slices`].
    Slice(usize),
    Shadow(u8),
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct NewTile {
    /// Bottom first. A tile with none is invisible, and is there for its flags.
    pub paints: Vec<Paint>,
    pub flags: u32,
    /// An event can show only the tiles of sheets B to E.
    pub is_for_event: bool,
}

impl NewTile {
    /// A shape of a tile, upright and with its own flags.
    pub fn of(set: &Tileset, tile: &Tile, shape: u8) -> Self {
        let paints = vec![Paint::Sprite(Sprite { shape, ..Sprite::of(tile.id) })];
        Self { paints, flags: flags_of(set, tile, shape), is_for_event: false }
    }

    pub fn sprite(&self) -> Option<Sprite> {
        if let [Paint::Sprite(sprite)] = self.paints[..] { Some(sprite) } else { None }
    }

    pub fn is_starred(&self) -> bool {
        self.flags & Flags::STAR != 0
    }

    /// Bakes a tile onto this one.
    pub fn cover(&mut self, upper: Self) {
        let replaced = PASSAGE | if upper.flags & Flags::TERRAIN != 0 { Flags::TERRAIN } else { 0 };
        self.flags = self.flags & !replaced | upper.flags;
        self.paints.extend(upper.paints);
    }
}

/// The flags of MV and MZ that come nearest to what a tile does in its own program.
pub(super) fn flags_of(set: &Tileset, tile: &Tile, shape: u8) -> u32 {
    let (own, attributes) = (tile.flags(shape).0 & 0xffff, &tile.attributes);
    let when = |is_so: bool, bits: u32| if is_so { bits } else { 0 };
    let afloat = Flags::BOAT | Flags::SHIP;
    // Nobody stands in or behind a solid tile of XP's lowest priority, and who stands before it is drawn over it.
    let is_raised = attributes.priority > u8::from(own & Flags::SIDES == Flags::SIDES);
    match (set.numbering, &attributes.m3) {
        (Some(Numbering::Xp), _) => own | afloat | when(is_raised, Flags::STAR),
        (Some(Numbering::Chipset), _) => {
            let tag = Flags(own).terrain_tag();
            let number = if tag == 0 { attributes.terrain_type } else { tag.into() };
            let is_lower = crate::maker::numbered::number_of(tile).is_some_and(|it| it < super::FIRST_UPPER);
            let terrain = set.terrain_types.get(usize::from(number).wrapping_sub(1)).filter(|_| is_lower);
            let of_terrain = terrain.map_or(afloat, |it| {
                when(!it.boats, Flags::BOAT)
                    | when(!it.ships, Flags::SHIP)
                    | when(!it.landing, Flags::AIRSHIP)
                    | when(it.bush > 0, Flags::BUSH)
                    | when(it.damage > 0, Flags::DAMAGE)
                    | when(u32::from(number) <= LAST_TAG, u32::from(number) << 12)
            });
            own & !Flags::TERRAIN | of_terrain | when(is_raised, Flags::STAR)
        }
        _ if attributes.maker.is_some() => own,
        (_, Some(m3)) => {
            let stops = |vehicle: u8, bit: u32| when(m3.drives >> vehicle & 1 == 0, bit);
            when(!m3.walkable, Flags::SIDES)
                | when(m3.over_characters, Flags::STAR)
                | when(m3.damage > 0, Flags::DAMAGE)
                | stops(1, Flags::BOAT)
                | stops(2, Flags::SHIP)
        }
        _ => afloat | when(attributes.is_no_go() || attributes.collision == Collision::Full, Flags::SIDES),
    }
}

/// Every new tile of a move, numbered from 1.
#[derive(Default)]
pub(super) struct Tiles {
    list: Vec<NewTile>,
    numbers: FxHashMap<NewTile, u32>,
    slices: Vec<Bitmap>,
    slices_by_hash: FxHashMap<u64, Vec<usize>>,
}

impl Tiles {
    pub fn number(&mut self, tile: NewTile) -> u32 {
        *self.numbers.entry(tile).or_insert_with_key(|tile| {
            self.list.push(tile.clone());
            self.list.len() as u32
        })
    }

    pub fn get(&self, number: u32) -> &NewTile {
        &self.list[number as usize - 1]
    }

    pub fn slice(&mut self, pixels: Bitmap) -> usize {
        let alike =
            self.slices_by_hash.entry(rustc_hash::FxBuildHasher.hash_one(pixels.bytes())).or_default();
        alike.iter().copied().find(|&it| self.slices[it] == pixels).unwrap_or_else(|| {
            alike.push(self.slices.len());
            self.slices.push(pixels);
            self.slices.len() - 1
        })
    }

    /// Draws a tile at a step of its animation.
    pub fn draw(&self, document: &Document, tile: &NewTile, side: u32, step: u32) -> Bitmap {
        let size = Size::square(side);
        let pictures = tile.paints.iter().map(|paint| match *paint {
            Paint::Sprite(sprite) => scaled(&at_step(document, sprite, step), size),
            Paint::Slice(position) => self.slices[position].clone(),
            Paint::Shadow(bits) => shadow(bits, size),
        });
        let covered = |mut lower: Bitmap, upper: Bitmap| {
            draw_over(&mut lower, &upper, Default::default());
            lower
        };
        pictures.reduce(covered).unwrap_or_else(|| Bitmap::new(size))
    }
}

pub(super) fn at_step(document: &Document, sprite: Sprite, step: u32) -> Bitmap {
    let frames =
        document.tilesets.tile(sprite.tile).filter(|tile| tile.plays()).map_or(1, |it| it.frames().len());
    Sprite { frame: step % frames as u32, ..sprite }.draw(document)
}
