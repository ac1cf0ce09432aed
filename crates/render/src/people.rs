//! People who move over a map's picture. Each is drawn with the tiles that stand in front of it, so the picture
//! underneath never has to be drawn again.

use crate::compositor::tile_depth;
use crate::list::{Depth, Placing};
use crate::{EventArt, Sprite, Stacks, Time, draw_over, placed_events, storey_figures};
use retile_model::{
    Bitmap, Blend, Content, Document, Drawing, ImageLayer, Look, Map, Picture, Point, Position, Priority,
    Projection, Rect, Size,
};

/// All that decides a moving person's pixels.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PersonArt {
    own: EventArt,
    /// What stands in front, from the back, each with its corner counted from the person's.
    covers: Vec<(EventArt, Point)>,
}

impl PersonArt {
    pub fn is_covered(&self) -> bool {
        !self.covers.is_empty()
    }

    pub fn draw(&self, document: &Document) -> Bitmap {
        let own = self.own.draw(document);
        let mut covered = own.clone();
        self.covers.iter().for_each(|(art, corner)| draw_over(&mut covered, &art.draw(document), *corner));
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

    /// A tile in its present frame, which fills its cell.
    fn tile(&self, sprite: Sprite) -> EventArt {
        let frame = self.placing.document.tilesets.tile(sprite.tile).map_or(0, |tile| self.time.frame(tile));
        EventArt::of_tile(Sprite { frame, ..sprite }, self.placing.map.tile_size)
    }

    /// Adds what lies in front of a person on a layer of an RPG Toolkit board: the figures on that layer whose feet are
    /// lower, and the tiles, images and figures of higher layers.
    pub fn cover_on_storey(&self, mut person: PlacedPerson, storey: usize) -> PlacedPerson {
        let Placing { document, map, layout, .. } = self.placing;
        let area = Rect::at(person.corner, person.size());
        let mut add = |art: EventArt, corner: Point| {
            let meets = Rect::at(corner, art.size).intersection(area).is_some();
            person.art.covers.extend(meets.then_some((art, corner - area.origin())));
        };
        let (layers, figures, mut placed) =
            (map.flat_layers(), storey_figures(map), placed_events(document, map));
        placed.retain(|it| Rect::at(it.corner, it.art.size).intersection(area).is_some());
        let (mut is_above, mut sprites) = (false, Vec::new());
        for flat in &layers {
            for group in figures.iter().filter(|it| it.before == flat.layer.id && it.storey >= storey) {
                let is_shown = layers.iter().any(|it| it.layer.id == group.layer.id && it.shown);
                let own = placed
                    .iter()
                    .filter(|it| is_shown && group.objects.iter().any(|own| own.id == it.object));
                own.filter(|it| group.storey > storey || Some(Depth::Level(it.depth)) > person.depth)
                    .for_each(|it| add(it.art, it.corner));
            }
            is_above |= flat.position.is_some_and(|position| position > storey);
            match (&flat.layer.content, flat.position) {
                _ if !is_above || !flat.shown => {}
                (_, Some(position)) => {
                    let last = Point::new(area.right(), area.bottom());
                    let [first, last] =
                        [area.origin(), last].map(|at| layout.cell_at(Position::from(at) - flat.offset));
                    // The pictures of cells that are no rectangles reach into other rows and columns.
                    let spare = 1 + area.width.max(area.height) / map.tile_size.height.max(1);
                    let cells = Rect::spanning(first, last).grown(spare).intersection(map.size.rect());
                    for at in cells.into_iter().flat_map(Rect::points) {
                        self.stacks.fill(at, &mut sprites);
                        let corner = (layout.cell_origin(at) + flat.offset).rounded();
                        let own = sprites.iter().filter(|stacked| stacked.layer == position);
                        own.for_each(|stacked| add(self.tile(stacked.sprite), corner));
                    }
                }
                (&Content::Image(ImageLayer { image: Some(image), key, .. }), _) => {
                    let corner = (flat.offset + map.image_origin()).rounded();
                    let size = document.image(image).and_then(|image| image.size()).unwrap_or_default();
                    if let Some(part) = Rect::at(corner, size).intersection(area) {
                        let rect = Rect::at(part.origin() - corner, part.size());
                        add(EventArt::of_picture(Picture { image, rect }, key), part.origin());
                    }
                }
                _ => {}
            }
        }
        person
    }

    /// Adds the tiles of an RPG Maker map that stand in front of a person.
    pub fn cover(&self, mut person: PlacedPerson) -> PlacedPerson {
        let Placing { map, layout, .. } = self.placing;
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
                    let place = map.tile_size.cell(at).origin() - corner;
                    covers.push(((depth, stacked.layer), (self.tile(stacked.sprite), place)));
                }
            }
        }
        covers.sort_by_key(|(order, _)| *order);
        person.art.covers = covers.into_iter().map(|(_, cover)| cover).collect();
        person
    }
}
