//! People who move over a map's picture. Each is drawn with the tiles that stand in front of it, so the picture
//! underneath never has to be drawn again.

use crate::compositor::tile_depth;
use crate::list::{Depth, Placing};
use crate::{EventArt, Sprite, Stacks, Time, draw_over};
use retile_model::{
    Bitmap, Blend, Document, Drawing, Look, Map, Point, Position, Priority, Projection, Rect, Size,
};

/// All that decides a moving person's pixels.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PersonArt {
    own: EventArt,
    /// The tiles in front, from the back, each with its cell's box counted from the person's corner.
    covers: Vec<(Sprite, Rect)>,
}

impl PersonArt {
    pub fn is_covered(&self) -> bool {
        !self.covers.is_empty()
    }

    pub fn draw(&self, document: &Document) -> Bitmap {
        let own = self.own.draw(document);
        let mut covered = own.clone();
        for (sprite, cell) in &self.covers {
            let tile = sprite.draw(document);
            let fits = tile.size() == cell.size() || tile.size().area() == 0;
            draw_over(
                &mut covered,
                &if fits { tile } else { crate::scaled(&tile, cell.size()) },
                cell.origin(),
            );
        }
        // The picture underneath has these tiles already, so they are wanted only where the person would hide them.
        covered.pixels_mut().iter_mut().zip(own.pixels()).for_each(|(pixel, own)| pixel[3] = own[3]);
        covered
    }
}

#[derive(Clone, Debug)]
pub struct PlacedPerson {
    pub art: PersonArt,
    /// The top left corner, in layout pixels.
    pub corner: Point,
    pub blend: Blend,
    depth: Option<Depth>,
}

impl PlacedPerson {
    pub fn size(&self) -> Size {
        self.art.own.size
    }

    /// Sorts people from the back.
    pub fn order(&self) -> impl Ord + use<> {
        self.depth
    }
}

/// Make it once for all the people of a frame.
pub struct PersonPlacer<'a> {
    placing: Placing<'a>,
    stacks: Stacks<'a>,
    /// Whether each tile layer is shown.
    shown: Vec<bool>,
    time: Time,
}

impl<'a> PersonPlacer<'a> {
    pub fn new(document: &'a Document, map: &'a Map, time: Time) -> Self {
        let shown =
            map.flat_layers().iter().filter(|flat| flat.position.is_some()).map(|flat| flat.shown).collect();
        Self { placing: Placing::plain(document, map), stacks: Stacks::new(document, map), shown, time }
    }

    /// `middle` is that of the cell-sized place where the person stands, and `height` that of a jump, in cells.
    pub fn place(
        &self,
        (look, priority): (Look, Priority),
        middle: Position,
        height: f64,
    ) -> Option<PlacedPerson> {
        let Placing { document, map, layout, .. } = self.placing;
        let side = f64::from(map.tile_size.height);
        let below = side / if layout.projection() == Projection::Orthogonal { 2.0 } else { 4.0 };
        let item = self.placing.standing(
            middle + Position::new(0.0, below),
            layout.cell_at(middle),
            look,
            priority,
        )?;
        let (own, corner) = (EventArt::of(document, map, &item), item.pivot + item.corner);
        (own.size.area() > 0).then(|| PlacedPerson {
            art: PersonArt { own, covers: Vec::new() },
            corner: (corner - Position::new(0.0, height * side)).rounded(),
            blend: look.blend,
            depth: item.depth,
        })
    }

    /// Adds the tiles of an RPG Maker map that stand in front of a person.
    pub fn cover(&self, mut person: PlacedPerson) -> PlacedPerson {
        let Placing { document, map, layout, .. } = self.placing;
        if map.drawing != Drawing::Maker || matches!(person.depth, Some(Depth::Above(_))) {
            return person;
        }
        let (corner, size) = (person.corner, person.size());
        let last = corner.offset(size.width as i32 - 1, size.height as i32 - 1);
        let cells = Rect::spanning(layout.cell_at(corner.into()), layout.cell_at(last.into()));
        let (mut sprites, mut covers) = (Vec::new(), Vec::new());
        for at in cells.intersection(map.size.rect()).into_iter().flat_map(Rect::points) {
            self.stacks.fill(at, &mut sprites);
            for stacked in sprites.iter().filter(|stacked| self.shown.get(stacked.layer) == Some(&true)) {
                let depth = tile_depth(map, stacked, at);
                if depth > person.depth {
                    let frame =
                        document.tilesets.tile(stacked.sprite.tile).map_or(0, |tile| self.time.frame(tile));
                    let cell = Rect::at(map.tile_size.cell(at).origin() - corner, map.tile_size);
                    covers.push(((depth, stacked.layer), (Sprite { frame, ..stacked.sprite }, cell)));
                }
            }
        }
        covers.sort_by_key(|(order, _)| *order);
        person.art.covers = covers.into_iter().map(|(_, cover)| cover).collect();
        person
    }
}
