//! A picture of looks in a grid, which is a tileset's image for Tiled and a texture for Godot.

use super::Look;
use retile_model::{Arrangement, Bitmap, Document, Point, Rect, Size, Tileset};
use retile_render::{Painter, Raster};
use std::hash::{DefaultHasher, Hash, Hasher};

pub(crate) struct LookSheet<'a> {
    pub document: &'a Document,
    pub tile: Size,
    /// How far each tile's edge is repeated around it.
    pub extrude: u32,
    pub columns: u32,
    /// The look and the frame in each place, row by row.
    pub cells: Vec<Option<(Look, u32)>>,
}

/// Where looks go in a sheet that keeps a tileset's runs.
pub(crate) struct RunPlaces<'a>(Option<(&'a Document, Arrangement)>);

impl<'a> RunPlaces<'a> {
    /// The runs are kept where all of a set's tiles are among so many `looks`, and fit into a sheet of `most` places.
    pub fn new(document: &'a Document, set: Option<&Tileset>, looks: usize, most: Size) -> Self {
        let set = set.filter(|set| !set.runs.is_empty() && looks >= set.tiles.len());
        let fits = |set: &&Tileset| {
            set.columns.is_some_and(|columns| {
                columns <= most.width
                    && set.arrangement().places() + looks <= columns as usize * most.height as usize
            })
        };
        Self(set.filter(fits).map(|set| (document, set.arrangement())))
    }

    /// The first place that a look may take.
    pub fn least(&self, look: Look) -> usize {
        let place = |(document, runs): &(&Document, Arrangement)| {
            Some(runs.place_of(document.tilesets.locate(look.tile(document)?.id)?.1))
        };
        self.0.as_ref().and_then(place).unwrap_or(0)
    }
}

impl LookSheet<'_> {
    /// The number of places, counting the blank ones that end the last row, as Tiled and Phaser do.
    pub fn places(&self) -> u32 {
        (self.cells.len() as u32).next_multiple_of(self.columns)
    }

    /// Sheets with the same pixels have the same fingerprint, so that they can share a file.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.tile, self.columns).hash(&mut hasher);
        self.cells.iter().for_each(|cell| cell.is_some().hash(&mut hasher));
        self.cells
            .iter()
            .flatten()
            .for_each(|(look, frame)| look.hash_art(self.document, *frame, &mut hasher));
        hasher.finish()
    }

    fn step(&self) -> Size {
        self.tile.rect().grown(self.extrude).size()
    }

    fn draw(&self, area: Rect) -> Bitmap {
        let (mut target, step) = (Bitmap::new(area.size()), self.step());
        let place = |x: i32, y: i32| Point::new(x / step.width as i32, y / step.height as i32);
        for at in Rect::spanning(place(area.x, area.y), place(area.right() - 1, area.bottom() - 1)).points() {
            let index = (at.y * self.columns as i32 + at.x) as usize;
            let Some(&Some((look, frame))) = self.cells.get(index) else { continue };
            let mut tile = look.draw(self.document, frame);
            if self.extrude > 0 {
                let inside = |at: i32, side: u32| (at - self.extrude as i32).clamp(0, side as i32 - 1);
                let Size { width, height } = self.tile;
                tile = Bitmap::from_fn(step, |at| {
                    tile.get(Point::new(inside(at.x, width), inside(at.y, height)))
                });
            }
            target.paste(&tile, step.cell(at).origin() - area.origin());
        }
        target
    }
}

impl Raster for LookSheet<'_> {
    fn size(&self) -> Size {
        let Size { width, height } = self.step();
        Size::new(self.columns.saturating_mul(width), (self.places() / self.columns).saturating_mul(height))
    }

    fn row_step(&self) -> u32 {
        self.step().height
    }

    fn painter(&self) -> Painter<'_> {
        Box::new(|area| self.draw(area))
    }
}
