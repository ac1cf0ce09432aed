//! Gives new tiles their ids in one tileset of MV or MZ.

use super::floors::{FRAMES, Floor};
use super::tiles::{NewTile, Tiles, flags_of};
use crate::maker::layout::keyed;
use crate::maker::sets::{maker_id, places};
use crate::maker::sheet_blocks::Blocks;
use crate::maker::sheet_pages::{self, Page};
use retile_model::autotile::Style;
use retile_model::maker::{Block, Flags, Slot};
use retile_model::{Bitmap, Document, OrderBy, Point, Size, Tile, TileId, Tileset};
use retile_render::{Sprite, scaled};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The tiles of A5 and of B to E, but for the first of B, which is no tile.
pub(super) const MOST_PLAIN: usize = 128 + 1023;
const IDS: usize = 8192;
const PAGES: [Slot; 4] = [Slot::B, Slot::C, Slot::D, Slot::E];

/// How much of the old sheets' arrangement is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Keeping {
    Everything,
    UsedRows,
    UsedTiles,
}

/// What an autotile's block shows.
enum BlockArt<'a> {
    Own(&'a Tileset, &'a Tile),
    Drawn(Vec<Bitmap>),
    /// One animated tile, the same in every shape.
    Repeated(NewTile),
}

pub(super) struct NewTileset<'a> {
    document: &'a Document,
    tiles: &'a Tiles,
    ids: FxHashMap<NewTile, u16>,
    plain: BTreeMap<u16, NewTile>,
    blocks: BTreeMap<u16, BlockArt<'a>>,
    pub flags: Vec<u32>,
    /// How many of the tiles in use are animated and got other frames, and how many stand still.
    pub retimed: usize,
    pub stilled: usize,
}

impl<'a> NewTileset<'a> {
    /// Returns `None` if the tiles do not fit. `counts` says how often the maps use each.
    pub fn plan(
        document: &'a Document,
        sets: &[&'a Tileset],
        tiles: &'a Tiles,
        counts: &BTreeMap<u32, usize>,
    ) -> Option<Self> {
        let used = Vec::from_iter(counts.iter().map(|(&number, &count)| (tiles.get(number), count)));
        let mut uses = FxHashMap::<TileId, usize>::default();
        for (sprite, count) in used.iter().filter_map(|(tile, count)| Some((tile.sprite()?, count))) {
            *uses.entry(sprite.tile).or_default() += count;
        }
        let uses = |tile: TileId| uses.get(&tile).copied().unwrap_or(0);
        let (ids, plain, blocks, mut flags) =
            (Default::default(), BTreeMap::new(), BTreeMap::new(), vec![0; IDS]);
        flags[0] = Flags::STAR;
        let mut new = Self { document, tiles, ids, plain, blocks, flags, retimed: 0, stilled: 0 };
        new.add_autotiles(sets, &uses);
        new.add_floors(sets, &uses);
        new.add_animated(&used);
        let in_blocks = new.ids.clone();
        let fits = [Keeping::Everything, Keeping::UsedRows, Keeping::UsedTiles].into_iter().any(|keeping| {
            (new.ids, new.plain) = (in_blocks.clone(), BTreeMap::new());
            new.add_arranged(sets, keeping, &uses);
            new.add_others(&used, keeping).is_some()
        });
        new.plain.iter().for_each(|(&id, tile)| new.flags[usize::from(id)] = tile.flags);
        new.stilled +=
            used.iter().filter(|(it, _)| new.moves(it) && new.plain.contains_key(&new.id(it))).count();
        fits.then_some(new)
    }

    pub fn id(&self, tile: &NewTile) -> u16 {
        self.ids.get(tile).copied().unwrap_or(0)
    }

    fn moves(&self, tile: &NewTile) -> bool {
        tile.sprite().and_then(|sprite| self.document.tilesets.tile(sprite.tile)).is_some_and(Tile::plays)
    }

    /// The first id of a block that is free. The editor paints the second to fourth of A1 over the sea, so they come last.
    fn free_block(&self, style: Style, moves: bool, slots: &[Slot]) -> Option<u16> {
        let suits = |id: &u16| {
            let block = Block::of(*id);
            !self.blocks.contains_key(id)
                && block.autotile == Some(style)
                && (block.frames.len() > 1) == moves
        };
        let over_the_sea = Slot::A1.first_id() + 1..Slot::A1.first_id() + 4 * 48;
        slots.iter().flat_map(|slot| slot.ids()).filter(suits).min_by_key(|id| over_the_sea.contains(id))
    }

    fn add_shape(&mut self, id: u16, tile: NewTile) {
        self.flags[usize::from(id)] = tile.flags;
        self.ids.entry(tile).or_insert(id);
    }

    /// Autotiles that are in use have the first claim to their own places.
    fn add_autotiles(&mut self, sets: &[&'a Tileset], uses: &dyn Fn(TileId) -> usize) {
        let all =
            sets.iter().flat_map(|&set| set.tiles.iter().filter_map(move |it| Some((set, it, it.autotile?))));
        let mut all = Vec::from_iter(all);
        all.order_by(|(_, tile, _)| uses(tile.id) == 0);
        for (set, tile, style) in all {
            let own = maker_id(tile).filter(|&id| Block::of(id).autotile == Some(style));
            let slots = own.and_then(Slot::of).map_or(Slot::ALL[..4].to_vec(), |slot| vec![slot]);
            let other = || self.free_block(style, tile.plays(), &slots).filter(|_| uses(tile.id) > 0);
            let Some(id) = own.filter(|id| !self.blocks.contains_key(id)).or_else(other) else { continue };
            self.blocks.insert(id, BlockArt::Own(set, tile));
            for shape in 0..48 {
                self.add_shape(id + u16::from(shape), NewTile::of(set, tile, shape));
            }
        }
    }

    fn add_floors(&mut self, sets: &[&'a Tileset], uses: &dyn Fn(TileId) -> usize) {
        let document = self.document;
        let of_set = |&set: &&'a Tileset| {
            set.terrains.iter().filter_map(move |it| Some((set, Floor::of(document, it)?)))
        };
        let total = |floor: &Floor| floor.shapes.iter().map(|tile| uses(tile.id)).sum::<usize>();
        let mut floors = Vec::from_iter(sets.iter().flat_map(of_set));
        floors.order_by(|(_, floor)| total(floor) == 0);
        for (set, floor) in floors {
            // A counter in sheet A2 would be drawn as a table.
            let is_counter = floor.shapes.iter().any(|tile| tile.flags(0).has(Flags::COUNTER));
            let still =
                || self.free_block(Style::Floor, false, &[Slot::A2, Slot::A4][usize::from(is_counter)..]);
            let waves = self.free_block(Style::Floor, true, &[Slot::A1]).filter(|_| floor.moves());
            let Some(id) = waves.or_else(still) else { continue };
            let fitted = floor.fit(document, if waves.is_some() { FRAMES } else { 1 }, uses);
            if total(&floor) == 0 && fitted.frames.iter().all(Bitmap::is_blank) {
                continue;
            }
            let count = if waves.is_some() { &mut self.retimed } else { &mut self.stilled };
            *count += usize::from(floor.moves() && total(&floor) > 0);
            for ((tile, is_exact), id) in floor.shapes.iter().zip(fitted.is_exact).zip(id..) {
                self.flags[usize::from(id)] = flags_of(set, tile, 0);
                if is_exact {
                    self.add_shape(id, NewTile::of(set, tile, 0));
                }
            }
            self.blocks.insert(id, BlockArt::Drawn(fitted.frames));
        }
    }

    /// The most used of the other animated tiles fill what is left of sheet A1.
    fn add_animated(&mut self, used: &[(&NewTile, usize)]) {
        let wants = |(tile, _): &&(&NewTile, usize)| {
            !tile.is_for_event && self.moves(tile) && !self.ids.contains_key(tile)
        };
        let mut waiting = Vec::from_iter(used.iter().filter(wants));
        waiting.order_by(|(_, count)| Reverse(*count));
        for &(tile, _) in waiting {
            let frames = tile
                .sprite()
                .and_then(|it| self.document.tilesets.tile(it.tile))
                .map_or(&[][..], Tile::frames);
            let goes_back = matches!(frames, [_, second, _, fourth] if second.picture == fourth.picture);
            let styles =
                if goes_back { [Style::Floor, Style::Waterfall] } else { [Style::Waterfall, Style::Floor] };
            let Some(id) = styles.into_iter().find_map(|style| self.free_block(style, true, &[Slot::A1]))
            else {
                break;
            };
            (id..id + 48).for_each(|id| self.add_shape(id, tile.clone()));
            self.blocks.insert(id, BlockArt::Repeated(tile.clone()));
            self.retimed += 1;
        }
    }

    fn add_plain(&mut self, id: u16, tile: NewTile) {
        if id != 0 && !self.plain.contains_key(&id) && !self.ids.contains_key(&tile) {
            self.ids.insert(tile.clone(), id);
            self.plain.insert(id, tile);
        }
    }

    /// Puts plain tiles where their own sheets have them: by their ids, or page by page on the sheets that are left.
    fn add_arranged(&mut self, sets: &[&'a Tileset], keeping: Keeping, uses: &dyn Fn(TileId) -> usize) {
        let mut pages = Vec::new();
        for &set in sets {
            let own = set.tiles.iter().filter(|it| it.autotile.is_none() && set.maker.is_some());
            for tile in own.filter(|tile| keeping == Keeping::Everything || uses(tile.id) > 0) {
                maker_id(tile).into_iter().for_each(|id| self.add_plain(id, NewTile::of(set, tile, 0)));
            }
            pages.extend(Blocks::of(set).pages.into_iter().filter(|_| keeping != Keeping::UsedTiles));
        }
        for Page { columns, tiles } in &mut pages {
            let is_wanted =
                |it: &Sprite| it.frame == 0 && (keeping == Keeping::Everything || uses(it.tile) > 0);
            let rows =
                tiles.chunks((*columns).max(1) as usize).filter(|row| row.iter().flatten().any(is_wanted));
            *tiles = rows.flatten().map(|it| it.filter(|it| it.frame == 0)).collect();
        }
        let is_empty =
            |slot: &Slot| self.plain.range(slot.first_id()..slot.first_id() + 256).next().is_none();
        let (mut free, sheets) =
            (Vec::from_iter(PAGES.into_iter().filter(is_empty)), sheet_pages::sheets(&pages));
        if sheets.len() > free.len() {
            return;
        }
        // The first tile of B is no tile, so B is filled last.
        free.order_by(|&slot| slot == Slot::B);
        for (slot, placed) in free.into_iter().zip(sheets) {
            let ids = Vec::from_iter(slot.ids());
            for (at, sprite) in placed {
                let Some((set, position)) = self.document.tilesets.locate(sprite.tile) else { continue };
                self.add_plain(
                    ids[(at.y * 16 + at.x) as usize],
                    NewTile::of(set, &set.tiles[position], sprite.shape),
                );
            }
        }
    }

    /// Gives free ids to the tiles in use that have none yet, in the order of their tilesets.
    fn add_others(&mut self, used: &[(&NewTile, usize)], keeping: Keeping) -> Option<()> {
        let place = |tile: &NewTile| {
            let (set, position) = self.document.tilesets.locate(tile.sprite()?.tile)?;
            Some((set.id, position))
        };
        let mut waiting =
            Vec::from_iter(used.iter().map(|(tile, _)| *tile).filter(|it| !self.ids.contains_key(it)));
        waiting.sort_by_cached_key(|tile| (!tile.is_for_event, place(tile).is_none(), place(tile)));
        let free =
            |ids: std::ops::Range<u16>| Vec::from_iter(ids.rev().filter(|id| !self.plain.contains_key(id)));
        let (mut on_pages, mut on_a5) = (free(1..1024), free(Slot::A5.first_id()..Slot::A5.first_id() + 128));
        let mut by_pixels = FxHashMap::default();
        for tile in waiting {
            // Where room is short, tiles that look and act alike share an id.
            let sprite = tile.sprite().filter(|_| keeping == Keeping::UsedTiles && !tile.is_for_event);
            let look = sprite.map(|sprite| (sprite.draw(self.document).into_pixels(), tile.flags));
            let twin =
                self.ids.get(&NewTile { is_for_event: false, ..tile.clone() }).filter(|&&id| id < 1024);
            if let Some(&id) = twin.or(look.as_ref().and_then(|look| by_pixels.get(look))) {
                self.ids.insert(tile.clone(), id);
                continue;
            }
            let id = on_pages.pop().or_else(|| on_a5.pop().filter(|_| !tile.is_for_event))?;
            self.add_plain(id, tile.clone());
            by_pixels.extend(look.map(|look| (look, id)));
        }
        Some(())
    }

    /// Returns `None` for a slot with no tile.
    pub fn draw(&self, slot: Slot, side: u32) -> Option<Bitmap> {
        let is_here = |id: &u16| self.plain.contains_key(id) || self.blocks.contains_key(id);
        let ids = Vec::from_iter(slot.ids().filter(is_here));
        ids.first()?;
        let mut sheet = Bitmap::new(Size::new(slot.sheet().width * side, slot.sheet().height * side));
        for id in ids {
            for (place, step) in places(id, side).into_iter().zip(0..FRAMES) {
                let whole = |pixels: &Bitmap| scaled(pixels, place.size());
                match self.blocks.get(&id) {
                    None => sheet
                        .paste(&self.tiles.draw(self.document, &self.plain[&id], side, 0), place.origin()),
                    Some(BlockArt::Drawn(frames)) => {
                        sheet.paste(&whole(&frames[step as usize]), place.origin())
                    }
                    Some(BlockArt::Own(set, tile)) => {
                        let picture = tile.picture(step as usize).or(tile.picture(0));
                        let pixels = picture.and_then(|picture| keyed(self.document, set, picture));
                        pixels.into_iter().for_each(|pixels| sheet.paste(&whole(&pixels), place.origin()));
                    }
                    Some(BlockArt::Repeated(tile)) => {
                        let pixels = self.tiles.draw(self.document, tile, side, step);
                        let corner = |at: Point| place.origin() + Size::square(side).cell(at).origin();
                        Block::of(id).size().rect().points().for_each(|at| sheet.paste(&pixels, corner(at)));
                    }
                }
            }
        }
        Some(sheet)
    }
}
