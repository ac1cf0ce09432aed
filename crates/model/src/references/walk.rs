//! The one walk over all that a document refers to. Never write `..` in a pattern here.

use crate::maker::MakerSet;
use crate::script::{Action, Destination, Route, Script, Step, Wander};
use crate::terrain::{Piece, Terrain, TerrainSet};
use crate::types::ObjectType;
use crate::{
    Actor, Attributes, Cell, Content, Cut, Document, Event, Exit, Figure, Grid, ImageId, ImageLayer, Layer,
    LayerId, Look, Map, MapId, MapLink, Object, ObjectId, ObjectLayer, Page, ParallaxPreset, Point, Shape,
    Story, Structure, StructurePalette, Tile, TileId, TileLayer, Tileset, TilesetId,
};

/// The part of a document that holds a reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holder {
    /// The cells of a tile layer, or the picture of an image layer.
    Layer(MapId, LayerId),
    Object(MapId, LayerId, ObjectId),
    Event(MapId, LayerId, ObjectId),
    /// A map that leads to another over one of its edges.
    Neighbour(MapId),
    /// A map that lies under another in its game's tree.
    Child(MapId),
    /// The positions of its palette, and of the structure in that.
    Structure(usize, usize),
    /// A terrain set, by its position among those of its tileset.
    Terrain(TilesetId, usize),
    /// A tileset's art and sheets.
    Tileset(TilesetId),
    /// A parallax preset, by its position.
    Parallax(usize),
    /// A game's common events, actors and window skin, by the position of its story.
    Story(usize),
    /// An object type, by its position.
    Type(usize),
}

impl Holder {
    /// The map that it is part of.
    pub fn map(self) -> Option<MapId> {
        match self {
            Self::Layer(map, _) | Self::Object(map, ..) | Self::Event(map, ..) => Some(map),
            Self::Neighbour(map) | Self::Child(map) => Some(map),
            Self::Structure(..) | Self::Terrain(..) | Self::Tileset(_) | Self::Parallax(_) => None,
            Self::Story(_) | Self::Type(_) => None,
        }
    }
}

/// What is referred to.
#[derive(Clone, Copy)]
pub(super) enum Target<'a> {
    Tile(TileId),
    /// The tiles of a layer. They are handed over whole, because reading them all takes long enough to need pauses.
    Grid(&'a Grid<Cell>),
    Image(ImageId),
    Map(&'a MapLink),
    MapName(&'a str),
    /// A cell of a map.
    Place(&'a MapLink, Point),
}

impl Target<'_> {
    pub fn tile(self) -> Option<TileId> {
        if let Self::Tile(tile) = self { Some(tile) } else { None }
    }

    pub fn image(self) -> Option<ImageId> {
        if let Self::Image(image) = self { Some(image) } else { None }
    }
}

type Visit<'a, 'v> = &'v mut dyn FnMut(Holder, Target<'a>);

pub(super) fn document<'a>(document: &'a Document, visit: Visit<'a, '_>) {
    // The ids in `origin` only say how a file spelled things, and writers pass over those that are gone.
    // A character is known by its image, which `images_in_use` counts, and outlives the tilesets of its parts.
    let Document {
        tilesets,
        maps,
        structures,
        parallax,
        origin: _,
        name: _,
        author: _,
        description: _,
        tile_size: _,
        images: _,
        kept: _,
        code_groups: _,
        next_id: _,
        sources: _,
        losses: _,
        stories,
        characters: _,
        types,
    } = document;
    for (position, class) in types.classes.iter().enumerate() {
        let ObjectType { tile, name: _, colour: _, uses: _, shape: _, size: _, fields: _, origin: _ } = class;
        tile.iter().for_each(|&tile| visit(Holder::Type(position), Target::Tile(tile)));
    }
    for each in maps {
        map_with(each, true, visit);
    }
    for (position, each) in stories.iter().enumerate() {
        story(Holder::Story(position), each, visit);
    }
    for (palette, StructurePalette { structures, name: _, hidden: _ }) in structures.iter().enumerate() {
        for (position, Structure { stamp, layers: _, shadows: _, regions: _, name: _, starts_shifted: _ }) in
            structures.iter().enumerate()
        {
            for cell in &stamp.cells {
                let Cell { tile, shape: _, orientation: _, collision: _, codes: _, tile_type: _ } = *cell;
                tile.into_iter()
                    .for_each(|tile| visit(Holder::Structure(palette, position), Target::Tile(tile)));
            }
        }
    }
    for set in tilesets.iter() {
        tileset(set, visit);
    }
    for (position, ParallaxPreset { layers, name: _ }) in parallax.iter().enumerate() {
        layers.iter().for_each(|layer| visit(Holder::Parallax(position), Target::MapName(&layer.map)));
    }
}

/// Leaves out the scripts, since nothing that they refer to is drawn on the map.
pub(super) fn map<'a>(map: &'a Map, visit: Visit<'a, '_>) {
    map_with(map, false, visit);
}

fn map_with<'a>(map: &'a Map, scripts: bool, visit: Visit<'a, '_>) {
    // `Document::remove_tileset` keeps `tilesets` true, and `places` lists a map's places on itself.
    let Map {
        id,
        tilesets: _,
        name: _,
        path: _,
        format: _,
        number: _,
        hidden: _,
        size: _,
        tile_size: _,
        background: _,
        drawing: _,
        shadows: _,
        regions: _,
        first_cell: _,
        parent,
        neighbours,
        layers: _,
        class: _,
        projection: _,
        render_order: _,
        origin: _,
        parallax_origin: _,
        loops: _,
        order: _,
        start: _,
        shift: _,
        world_place: _,
        last_object: _,
        code_page: _,
        properties: _,
        remainder: _,
    } = map;
    parent.iter().for_each(|link| visit(Holder::Child(*id), Target::Map(link)));
    neighbours.iter().for_each(|it| visit(Holder::Neighbour(*id), Target::Map(&it.map)));
    map.all_layers().for_each(|each| layer(*id, each, scripts, visit));
}

fn layer<'a>(map: MapId, layer: &'a Layer, scripts: bool, visit: Visit<'a, '_>) {
    let Layer {
        id,
        content,
        name: _,
        visible: _,
        locked: _,
        opacity: _,
        class: _,
        offset: _,
        parallax: _,
        tint: _,
        blend: _,
        in_game_only: _,
        properties: _,
        remainder: _,
    } = layer;
    match content {
        Content::Tiles(TileLayer { cells, tints: _ }) => visit(Holder::Layer(map, *id), Target::Grid(cells)),
        Content::Group(_) => {}
        Content::Image(ImageLayer { image, key: _, repeats: _ }) => {
            image.iter().for_each(|&image| visit(Holder::Layer(map, *id), Target::Image(image)));
        }
        Content::Objects(ObjectLayer { objects, in_list_order: _, colour: _ }) => {
            for each in objects.iter() {
                let holder = if each.event.is_some() { Holder::Event } else { Holder::Object };
                object(holder(map, *id, each.id), each, visit);
                if scripts {
                    scripts_of(holder(map, *id, each.id), each, visit);
                }
            }
        }
    }
}

fn object<'a>(holder: Holder, object: &'a Object, visit: Visit<'a, '_>) {
    let Object {
        shape,
        event,
        exits,
        look: own_look,
        // `scripts_of` has the scripts and routes.
        script: _,
        trigger: _,
        id: _,
        name: _,
        class: _,
        kind: _,
        at: _,
        size: _,
        rotation: _,
        opacity: _,
        visible: _,
        storey: _,
        properties: _,
        remainder: _,
    } = object;
    match shape {
        Shape::Tile { tile, shape: _, orientation: _ } => visit(holder, Target::Tile(*tile)),
        Shape::Rectangle | Shape::Ellipse | Shape::Capsule | Shape::Point => {}
        Shape::Polygon(_) | Shape::Line(_) | Shape::Text(_) => {}
    }
    for Exit { map, cell, page: _, scripted: _ } in exits {
        visit(holder, Target::Place(map, *cell));
    }
    own_look.iter().for_each(|each| look(holder, each, visit));
    let Some(Event { pages, shown: _, source: _ }) = event.as_deref() else { return };
    for Page { look: shown, conditions: _, priority: _, through: _, trigger: _, movement: _, script: _ } in
        pages
    {
        shown.iter().for_each(|each| look(holder, each, visit));
    }
}

fn look(holder: Holder, look: &Look, visit: Visit<'_, '_>) {
    let Look { figure, lift: _, depth: _, bush_depth: _, opacity: _, hue: _, blend: _ } = look;
    self::figure(holder, figure, visit);
}

fn figure(holder: Holder, figure: &Figure, visit: Visit<'_, '_>) {
    match *figure {
        Figure::Tile { tile, shape: _ } => visit(holder, Target::Tile(tile)),
        Figure::Frame { image, frames: _, frame: _ } => visit(holder, Target::Image(image)),
    }
}

fn scripts_of<'a>(holder: Holder, object: &'a Object, visit: Visit<'a, '_>) {
    object.scripts().filter(|it| !it.is_empty()).for_each(|it| script(holder, it, visit));
    for page in object.event.iter().flat_map(|event| &event.pages) {
        if let Wander::Route(own) = &page.movement.wander {
            route(holder, own, visit);
        }
    }
}

fn script<'a>(holder: Holder, script: &'a Script, visit: Visit<'a, '_>) {
    for command in script.all() {
        match &command.action {
            Action::Say(message) => message.face.iter().for_each(|face| figure(holder, face, visit)),
            Action::SetFace(face) => face.iter().for_each(|face| figure(holder, face, visit)),
            Action::DressActor { look: new, actor: _ } => new.iter().for_each(|new| look(holder, new, visit)),
            Action::Move { route: own, who: _, waits: _ } => route(holder, own, visit),
            Action::Transfer { to: Destination::Cell(map, cell), facing: _ } => {
                visit(holder, Target::Place(map, *cell));
            }
            // `shift_placings` has the cells at which events are placed.
            _ => {}
        }
    }
}

fn route(holder: Holder, route: &Route, visit: Visit<'_, '_>) {
    for step in &route.steps {
        if let Step::Dress(Some(new)) = step {
            look(holder, new, visit);
        }
    }
}

fn story<'a>(holder: Holder, story: &'a Story, visit: Visit<'a, '_>) {
    let Story {
        actors,
        common_events,
        window,
        folder: _,
        format: _,
        title: _,
        switches: _,
        variables: _,
        troops: _,
        items: _,
        party: _,
        starts_hidden: _,
        currency: _,
        moment: _,
        music: _,
        code_page: _,
        pictures: _,
    } = story;
    window.iter().for_each(|&image| visit(holder, Target::Image(image)));
    for Actor { look: own, face, name: _ } in actors.values() {
        own.iter().for_each(|own| look(holder, own, visit));
        face.iter().for_each(|face| figure(holder, face, visit));
    }
    common_events.values().for_each(|event| script(holder, &event.script, visit));
}

pub(super) fn tileset<'a>(set: &'a Tileset, visit: Visit<'a, '_>) {
    let Tileset {
        id,
        cut,
        former_cut,
        maker,
        sheets,
        tiles,
        terrains,
        class: _,
        terrain_types: _,
        numbering: _,
        offset: _,
        alignment: _,
        fills_cell: _,
        keeps_aspect: _,
        remainder: _,
        name: _,
        path: _,
        format: _,
        missing: _,
        hidden: _,
        tile_size: _,
        columns: _,
        runs: _,
        key: _,
        update_address: _,
        properties: _,
        origin: _,
    } = set;
    let mut last = None;
    // Nearly every tile is cut from the same image as the one before it.
    let mut show = |image: ImageId| {
        if last.replace(image) != Some(image) {
            visit(Holder::Tileset(*id), Target::Image(image));
        }
    };
    if let Some(Cut { image, margin: _, spacing: _ }) = cut.or(*former_cut) {
        show(image);
    }
    if let Some(MakerSet { sheets, number: _, mode: _, note: _, source: _, tile_size_stated: _ }) = maker {
        sheets.iter().flatten().copied().for_each(&mut show);
    }
    sheets.iter().flatten().copied().for_each(&mut show);
    for tile in tiles {
        let Tile { attributes, art: _, id: _, autotile: _ } = tile;
        // Collision shapes are plain outlines, which refer to nothing.
        let Attributes {
            own_art,
            shapes: _,
            name: _,
            key: _,
            behaviour: _,
            m3: _,
            maker: _,
            collision: _,
            class: _,
            probability: _,
            priority: _,
            terrain_type: _,
            properties: _,
            remainder: _,
        } = &**attributes;
        tile.pictures().chain(*own_art).for_each(|picture| show(picture.image));
    }
    for (position, set) in terrains.iter().enumerate() {
        terrain_set(Holder::Terrain(*id, position), set, visit);
    }
}

fn terrain_set<'a>(holder: Holder, set: &'a TerrainSet, visit: Visit<'a, '_>) {
    let TerrainSet {
        icon,
        terrains,
        pieces,
        friends,
        name: _,
        class: _,
        kind: _,
        by_cell: _,
        properties: _,
        remainder: _,
    } = set;
    let icons = terrains.iter().flat_map(|terrain| {
        let Terrain { icon, name: _, class: _, colour: _, probability: _, properties: _, remainder: _ } =
            terrain;
        icon
    });
    let pieces = pieces.iter().map(|Piece { tile, shape: _, marks: _ }| tile);
    icon.iter().chain(icons).chain(pieces).chain(friends).for_each(|&tile| visit(holder, Target::Tile(tile)));
}
