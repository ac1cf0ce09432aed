//! A page as a tileset: its tiles' properties, collision and animations, and its autotiles as terrains.

use super::element::Element;
use super::looks::Look;
use super::objects::{rectangle, zone};
use super::pages::Page;
use crate::tiled::OFFSET;
use crate::tiled::attributes::{integer, text, to_properties};
use retile_model::autotile::Style;
use retile_model::maker::Flags;
use retile_model::{Collision, Point, Project, Rect, Rgb, Size, Tile};
use retile_render::{Part, Raster, reduce};
use std::collections::HashMap;

/// A terrain's two colours. Tiled drops a tile whose colours are all 0, so "outside" needs one too.
const INSIDE: u8 = 1;
const OUTSIDE: u8 = 2;

type Ids = HashMap<(Look, u32), u32>;

pub(super) fn element(project: &Project, page: &Page, image: &str) -> Element {
    let ids: Ids = page.tiles.iter().copied().zip(0..).collect();
    let looks = || page.tiles.iter().take_while(|(_, frame)| *frame == 0).map(|(look, _)| *look);
    let picture = Element::new("image").text("source", image);
    let mut element = Element::new("tileset")
        .text("name", &page.name)
        .number("tilewidth", page.tile.width)
        .number("tileheight", page.tile.height)
        .number("spacing", 2 * page.extrude)
        .number("margin", page.extrude)
        .number("tilecount", page.places())
        .number("columns", page.columns);
    if page.offset != 0 {
        element = element.child(Element::new("tileoffset").number("x", 0).number("y", page.offset));
    }
    let mut properties = Vec::new();
    if let Some(set) = page.set {
        properties.extend(set.maker.iter().map(|maker| integer("rpg_maker_mode", maker.mode)));
        let note = set.maker.as_ref().map_or("", |maker| &maker.note);
        let texts = [("note", note), ("update_address", &set.update_address)];
        properties.extend(
            texts.iter().filter(|(_, value)| !value.is_empty()).map(|(name, value)| text(name, value)),
        );
        properties.extend(set.properties.iter().filter(|property| property.name != OFFSET).cloned());
    }
    let Size { width, height } = page.size();
    element
        .properties(&properties)
        .child(picture.number("width", width).number("height", height))
        .named("image", "")
        .text("image", image)
        .named("", "image")
        .number("imagewidth", width)
        .named("", "imagewidth")
        .number("imageheight", height)
        .named("", "imageheight")
        .list("tiles", looks().filter_map(|look| tile_element(project, look, &ids)).collect())
        .wrapped("wangsets", looks().filter_map(|look| terrain(project, look, &ids)).collect())
}

/// `None` for a tile that has nothing to say.
fn tile_element(project: &Project, look: Look, ids: &Ids) -> Option<Element> {
    let (tile, sprite) = (look.tile(project)?, look.sprite()?);
    let (mut properties, mut shapes) = (Vec::new(), Vec::new());
    if sprite.part == Part::Whole {
        properties = to_properties(&tile.attributes, sprite.shape);
        shapes = collision(tile, look)?;
    }
    let mut firsts = HashMap::new();
    let frames: Vec<(u32, _)> = (tile.frames().iter().zip(0..))
        .map(|(frame, index)| (ids[&(look, *firsts.entry(frame.picture).or_insert(index))], frame.wait))
        .collect();
    // What an animation of Tiled's cannot say: a range of waits, or frames that do not run by themselves.
    if frames.len() > 1 && (!tile.plays() || tile.has_random_waits()) {
        let frames = frames.iter().map(|(id, wait)| format!("{id}:{}:{}", wait.least, wait.greatest));
        properties.push(text("frames", &frames.collect::<Vec<_>>().join(",")));
    }
    // Tiled stops for good at a frame of no duration.
    let shown = frames.iter().filter(|(_, wait)| tile.plays() && wait.mean() > 0);
    let animation: Vec<Element> = shown
        .map(|(id, wait)| Element::new("frame").number("tileid", id).number("duration", wait.mean()))
        .collect();
    if properties.is_empty() && shapes.is_empty() && animation.is_empty() {
        return None;
    }
    let mut element = Element::new("tile").number("id", ids[&(look, 0)]).properties(&properties);
    if !shapes.is_empty() {
        let group = Element::new("objectgroup").typed("objectgroup").text("draworder", "index");
        element = element.child(group.list("objects", shapes));
    }
    Some(element.wrapped("animation", animation))
}

/// The tile's own zone, else all of a tile that blocks the way, else a bar along each side that RPG Maker blocks.
fn collision(tile: &Tile, look: Look) -> Option<Vec<Element>> {
    let (attributes, sprite, Size { width, height }) = (&tile.attributes, look.sprite()?, look.size);
    let flags = attributes.maker.as_ref().map(|maker| maker.flags_of(sprite.shape));
    let flags = flags.filter(|flags| !flags.has(Flags::STAR)).unwrap_or_default();
    let is_solid = flags.has(Flags::SIDES)
        || attributes.is_no_go()
        || attributes.m3.as_ref().is_some_and(|m3| !m3.walkable);
    let object = |id: u32| Element::new("object").number("id", id);
    if !attributes.collision.is_none() || is_solid {
        let own = Some(attributes.collision.oriented(sprite.orientation)).filter(|zone| !zone.is_none());
        return Some(vec![zone(
            object(1),
            own.unwrap_or(Collision::Full),
            Rect::at(Point::default(), look.size),
        )]);
    }
    let bar = (width.min(height) / 8).max(1);
    let sides = [
        (Flags::UP, Rect::new(0, 0, width, bar)),
        (Flags::RIGHT, Rect::new((width - bar) as i32, 0, bar, height)),
        (Flags::DOWN, Rect::new(0, (height - bar) as i32, width, bar)),
        (Flags::LEFT, Rect::new(0, 0, bar, height)),
    ];
    let blocked = sides.into_iter().filter(|(bit, _)| flags.has(*bit));
    Some(blocked.zip(1..).map(|((_, side), id)| rectangle(object(id), side)).collect())
}

/// A shape's colours, clockwise from the top.
fn wang_id(style: Style, shape: u8) -> [u8; 8] {
    let edges = style.edges(shape);
    let colour = |is_outside: bool| if is_outside { OUTSIDE } else { INSIDE };
    // `Edges` counts sides from the left and corners from the top left.
    std::array::from_fn(|place| {
        let (side, next) = ((place / 2 + 1) % 4, (place / 2 + 2) % 4);
        match (style, place % 2) {
            (Style::Waterfall, _) if place % 4 != 2 => 0,
            (_, 0) => colour(edges.open[side]),
            (Style::Floor, _) => colour(edges.open[side] || edges.open[next] || edges.corners[side]),
            _ => 0,
        }
    })
}

/// The terrain of the autotile whose plain shape 0 is `look`, if it has art and all its shapes are on the page.
fn terrain(project: &Project, look: Look, ids: &Ids) -> Option<Element> {
    let (set, position) = project.tilesets.locate(look.sprite()?.tile)?;
    let tile = &set.tiles[position];
    let style = tile.autotile.filter(|_| look == Look::plain(tile, 0))?;
    let id = |shape: u8| ids.get(&(look.with_shape(shape), 0)).copied();
    // A floor's last shape is only its icon: it has the edges of the one before.
    let (noun, kind, shapes) = match style {
        Style::Floor => ("Floor", "mixed", style.shapes() - 1),
        Style::Wall => ("Wall", "edge", style.shapes()),
        Style::Waterfall => ("Waterfall", "edge", style.shapes()),
    };
    if project.read(tile.picture(0)?).is_some_and(|block| block.is_blank()) {
        return None;
    }
    let wang_tile = |shape: u8| {
        let colours = wang_id(style, shape).map(|colour| colour.to_string()).join(",");
        Some(Element::new("wangtile").number("tileid", id(shape)?).raw(
            "wangid",
            &colours,
            &format!("[{colours}]"),
        ))
    };
    let name = match tile.attributes.name.as_str() {
        "" => format!("{noun} {}", position + 1),
        name => name.to_owned(),
    };
    let icon = id(style.icon())?;
    let colour = |name: &str, colour: Rgb, tile: i64| {
        let element = Element::new("wangcolor").text("name", name).text("color", colour);
        element.number("tile", tile).number("probability", 1)
    };
    let average = Rgb::of(reduce(&look.draw(project, 0), Size::square(1)).pixels()[0]);
    let colours = vec![colour(&name, average, icon.into()), colour("Outside", Rgb([255, 0, 255]), -1)];
    let element = Element::new("wangset").text("name", &name).text("type", kind).number("tile", icon);
    Some(
        element.list("colors", colours).list("wangtiles", (0..shapes).map(wang_tile).collect::<Option<_>>()?),
    )
}
