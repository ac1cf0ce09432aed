//! What is drawn at a place of its own, rather than in a cell: tile objects, events and image layers.

use super::{Depth, FARTHEST};
use crate::Sprite;
use crate::blend::Mix;
use retile_model::{
    Blend, Document, Drawing, Figure, ImageLayer, Layout, Look, Map, Object, ObjectId, ObjectLayer, Picture,
    Point, Position, Priority, Projection, Rect, Rgb, Rgba, Shape, Size,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Art {
    Tile(Sprite),
    Picture {
        picture: Picture,
        key: Option<Rgb>,
        /// The hue is turned by this many degrees.
        hue: u16,
    },
    /// Stands for a character whose picture is missing.
    Marker,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Item {
    /// `None` for an image layer.
    pub object: Option<ObjectId>,
    pub art: Art,
    /// This colour multiplies the art's pixels.
    pub colour: Rgba,
    pub mix: Mix,
    /// The centre of rotation.
    pub pivot: Position,
    /// The offset from the pivot to the top left corner, before rotation.
    pub corner: Position,
    pub size: Position,
    pub degrees: f64,
    pub repeats: [bool; 2],
    /// Only events have a depth.
    pub depth: Option<Depth>,
    /// An event's cell, and how many of its lowest rows fade if a tile there has the bush flag.
    pub bush: Option<(Point, u32)>,
    /// The box around all the pixels of the item.
    pub bounds: Rect,
}

impl Item {
    /// An upright item. [`Item::measured`] sets its bounds.
    pub fn new(art: Art, pivot: Position, corner: Position, size: Position) -> Self {
        Self {
            object: None,
            art,
            colour: [255; 4],
            mix: Mix::NORMAL,
            pivot,
            corner,
            size,
            degrees: 0.0,
            repeats: [false; 2],
            depth: None,
            bush: None,
            bounds: Rect::default(),
        }
    }

    #[must_use]
    pub fn measured(self) -> Self {
        let corners = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(|(x, y)| {
            self.pivot + (self.corner + self.size.times(Position::new(x, y))).turned(self.degrees)
        });
        let span = |axis: fn(Position) -> f64, repeats: bool| {
            let places = corners.map(|corner| axis(corner).clamp(-FARTHEST, FARTHEST));
            let places = if repeats { [-FARTHEST, FARTHEST, 0.0, 0.0] } else { places };
            let first = places.into_iter().fold(FARTHEST, f64::min);
            let last = places.into_iter().fold(-FARTHEST, f64::max);
            (first.floor() as i32, (last.ceil() - first.floor()) as u32)
        };
        let ((x, width), (y, height)) =
            (span(Position::x, self.repeats[0]), span(Position::y, self.repeats[1]));
        Self { bounds: Rect::new(x, y, width, height), ..self }
    }
}

/// What the items of one layer have in common.
pub(crate) struct Placing<'a> {
    pub document: &'a Document,
    pub map: &'a Map,
    pub layout: Layout,
    pub offset: Position,
    pub colour: Rgba,
    pub blend: Blend,
}

impl<'a> Placing<'a> {
    /// Places items as a layer without an offset, a tint or a blend mode does.
    pub fn plain(document: &'a Document, map: &'a Map) -> Self {
        let (layout, offset) = (Layout::new(map), Position::ZERO);
        Self { document, map, layout, offset, colour: [255; 4], blend: Blend::Normal }
    }

    /// Gives `None` while the layer's image is missing, since its size is then unknown.
    pub fn image(&self, layer: &ImageLayer) -> Option<Item> {
        let image = layer.image?;
        let size = self.document.image(image)?.size()?;
        let art = Art::Picture { picture: Picture { image, rect: size.rect() }, key: layer.key, hue: 0 };
        let item = Item::new(art, self.offset, Position::ZERO, Position::from(size));
        let (mix, colour) = Mix::of_layer(self.blend, self.colour);
        Some(Item { colour, mix, repeats: layer.repeats, ..item }.measured())
    }

    /// The items of a layer's objects, in drawing order.
    pub fn objects(&self, layer: &ObjectLayer) -> Vec<Item> {
        let item = |object: &Object| match object.page() {
            Some(page) => self.event(object, page.look?, page.priority),
            None => object
                .look
                .map_or_else(|| self.tile(object), |look| self.event(object, look, Priority::Level)),
        };
        let has_art = |it: &&Object| {
            it.visible && (it.event.is_some() || it.look.is_some() || matches!(it.shape, Shape::Tile { .. }))
        };
        let mut objects = Vec::from_iter(layer.objects.iter().filter(has_art).map(|it| (it.at.y(), it)));
        if !layer.in_list_order {
            objects.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        let mut items = Vec::with_capacity(objects.len());
        for (_, object) in objects {
            items.extend(item(object).map(|item| Item { object: Some(object.id), ..item }.measured()));
        }
        items
    }

    fn tile(&self, object: &Object) -> Option<Item> {
        let Shape::Tile { tile, shape, orientation } = object.shape else { return None };
        let (set, position) = self.document.tilesets.locate(tile)?;
        let own = Position::from(orientation.size(set.tiles[position].size()));
        let room = if object.size == Position::ZERO { own } else { object.size };
        let (across, down) = (room.x() / own.x(), room.y() / own.y());
        let scale = match set.keeps_aspect {
            true => Position::new(across.min(down), across.min(down)),
            false => Position::new(across, down),
        };
        let size = if set.keeps_aspect { own.times(scale) } else { room };
        let anchor = set.alignment.unwrap_or(self.layout.usual_alignment()).anchor();
        // The offset is scaled as the tile is before it is turned.
        let is_turned = orientation.quarter_turns() % 2 == 1;
        let scale = if is_turned { Position::new(scale.y(), scale.x()) } else { scale };
        let mut corner = Position::from(set.offset).times(scale) + (room - size).times(Position::HALF)
            - anchor.times(room);
        let mut degrees = object.rotation.get();
        if orientation.sixths() > 0 && matches!(self.layout.projection(), Projection::Hexagonal(..)) {
            // The tile turns about its centre, and the item about the object's position.
            let (turn, half) = (60.0 * f64::from(orientation.sixths()), size.times(Position::HALF));
            (corner, degrees) = ((corner + half).turned(-turn) - half, degrees + turn);
        }
        let art = Art::Tile(Sprite { shape, orientation, ..Sprite::of(tile) });
        let item = Item::new(art, self.layout.to_picture(object.at) + self.offset, corner, size);
        let [red, green, blue, alpha] = self.colour;
        let alpha = (f64::from(alpha) * object.opacity.get()).round() as u8;
        let (mix, colour) = Mix::of_layer(self.blend, [red, green, blue, alpha]);
        Some(Item { colour, mix, degrees, ..item })
    }

    fn event(&self, object: &Object, look: Look, priority: Priority) -> Option<Item> {
        // A point is where a figure's feet are, and an event without a size has its cell.
        let has_cell = object.size == Position::ZERO && object.look.is_none();
        let room = if has_cell { Position::from(self.map.tile_size) } else { object.size };
        let cell = self.layout.cell_at(self.layout.to_picture(object.at + room.times(Position::HALF)));
        let feet = self.layout.to_picture(object.at + room.times(Position::new(0.5, 1.0))) + self.offset;
        self.standing(feet, cell, look, priority)
    }

    /// A figure whose feet are at a place of the picture, in `cell`.
    pub fn standing(&self, feet: Position, cell: Point, look: Look, priority: Priority) -> Option<Item> {
        let (art, size) = self.figure(look)?;
        let lift = if art == Art::Marker { 0 } else { look.lift };
        let feet = feet.rounded().offset(0, lift.saturating_neg());
        let y = feet.y.saturating_add(look.depth);
        let depth = match priority {
            Priority::Below => Depth::Below(y),
            Priority::Above => Depth::Above(y),
            Priority::Level => Depth::Level(y),
        };
        let corner = Position::new(-f64::from(size.width / 2), -f64::from(size.height));
        let [red, green, blue, alpha] = self.colour;
        Some(Item {
            colour: [red, green, blue, ((u32::from(alpha) * u32::from(look.opacity) + 127) / 255) as u8],
            mix: Mix::of(if look.blend == Blend::Normal { self.blend } else { look.blend }),
            depth: Some(depth),
            bush: (look.bush_depth > 0 || priority == Priority::Level).then_some((cell, look.bush_depth)),
            ..Item::new(art, feet.into(), corner, Position::from(size))
        })
    }

    pub fn figure(&self, look: Look) -> Option<(Art, Size)> {
        let document = self.document;
        match look.figure {
            Figure::Tile { tile, shape } => {
                let own = document.tilesets.tile(tile)?.size();
                let size = if self.map.drawing == Drawing::Maker { self.map.tile_size } else { own };
                Some((Art::Tile(Sprite { shape, ..Sprite::of(tile) }), size))
            }
            Figure::Frame { image, frames, frame } => {
                document.image(image)?;
                Some(
                    document
                        .frame_picture(image, frames, frame)
                        .map_or((Art::Marker, self.map.tile_size), |picture| {
                            (Art::Picture { picture, key: None, hue: look.hue }, picture.rect.size())
                        }),
                )
            }
        }
    }
}
