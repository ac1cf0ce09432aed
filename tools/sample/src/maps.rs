//! Paints the maps with the editor's own tools.

use crate::draw::{TILE, noise};
use crate::palette::SKY;
use crate::tilesets::{INDOORS, Stamps};
use retile_editor::maps::{Act, LayerKind, Pointer, Tool, Tools};
use retile_editor::tiles::BlockLayout;
use retile_editor::{Editor, Refusal};
use retile_model::{
    Cell, Collision, MapId, ParallaxLayer, Placement, Point, Projection, Size, Stamp, Structure, pace,
};

/// `~` water, `o` deep water, `#` cliff, `!` waterfall, `=` path, `%` cobbles, `:` soil, `,` lush grass.
const VALLEY: [&str; 20] = [
    ",,,,,..~~..,,,,,,,,,.....,,,,,,,",
    ",,,....~~....,,,,..........,,,,,",
    ".......~~....###################",
    "#######!!#######################",
    "#######!!####..........,,.....,,",
    ",,,...~~~~....................,,",
    ",,,...~~~~.....................,",
    ",,....~~~~......................",
    ".......~~~......................",
    ".......~~~.....%%%%%%%%....=....",
    "====...~~~.....%%%%%%%%=====....",
    "...====~~~=====%%%%%%%%....=====",
    ".......~~~.....%%%%%%%%.........",
    ",,....~~~~~.......=.............",
    ",...~~~~~~~~~.....=....::::::...",
    "...~~~oooo~~~~....=====::::::...",
    "...~~~oooooo~~....=....::::::...",
    "...~~~oooooo~~..===....::::::..,",
    ",...~~~~ooo~~~..=.............,,",
    ",,,...~~~~~~~...=....,,,,...,,,,",
];

/// Each thing has the cells where its top left corner goes. Things that are lower on the map are drawn in front.
const THINGS: &[(&str, &[(i32, i32)])] = &[
    (
        "Pine",
        &[(0, -1), (2, -2), (4, -1), (10, -1), (13, -1), (17, -1), (19, -2), (27, -1), (29, -1), (30, 4)],
    ),
    ("Pine", &[(0, 4), (2, 5), (30, 16), (0, 16), (2, 18)]),
    ("Oak", &[(22, -1), (-1, 12), (19, 17)]),
    ("Cherry tree", &[(10, 5), (12, 12)]),
    ("Apple tree", &[(23, 4), (0, 7), (30, 12)]),
    ("Maple", &[(15, 0), (4, 6), (2, 12), (30, 7)]),
    ("Cottage", &[(14, 4)]),
    ("Cabin", &[(20, 6)]),
    ("Mill", &[(25, 4)]),
    ("Well", &[(19, 10)]),
    ("Lamp", &[(14, 9), (23, 11)]),
    ("Fence left", &[(22, 13)]),
    ("Fence right", &[(29, 13)]),
    ("Fence", &[(23, 13), (24, 13), (25, 13), (26, 13), (27, 13), (28, 13)]),
    ("Fence start", &[(22, 18)]),
    ("Fence end", &[(29, 18)]),
    ("Fence", &[(23, 18), (24, 18), (25, 18), (26, 18), (27, 18), (28, 18)]),
    ("Fence side", &[(22, 14), (29, 14), (29, 15), (29, 16), (29, 17), (22, 16), (22, 17)]),
    ("Wheat", &[(24, 14), (25, 14), (26, 14), (27, 14), (28, 14), (23, 14), (27, 15), (28, 15)]),
    ("Cabbage", &[(23, 16), (24, 16), (25, 16)]),
    ("Carrots", &[(23, 17), (24, 17), (25, 17)]),
    ("Pumpkin", &[(27, 16), (28, 17), (26, 17)]),
    ("Scarecrow", &[(26, 14)]),
    ("Hay", &[(29, 8), (25, 8), (24, 8)]),
    ("Barrel", &[(19, 8), (23, 8)]),
    ("Crate", &[(19, 7)]),
    ("Chest", &[(5, 5)]),
    ("Sign", &[(5, 9)]),
    ("Campfire", &[(15, 16)]),
    ("Log", &[(14, 18)]),
    ("Sheep", &[(20, 14), (25, 11), (20, 1)]),
    ("Boat", &[(9, 15)]),
    ("Duck", &[(6, 16), (8, 7)]),
    ("Lily", &[(5, 15), (11, 18)]),
    ("Lily pads", &[(4, 16), (7, 18), (12, 16)]),
    ("Reeds", &[(3, 14), (4, 18), (11, 13), (13, 19), (6, 8)]),
    ("Foam", &[(7, 5), (8, 5)]),
    ("Bush", &[(13, 4), (6, 1), (26, 1), (15, 13), (31, 10)]),
    ("Roses", &[(13, 9), (17, 13), (19, 5)]),
    ("Berries", &[(2, 9), (21, 4), (9, 2)]),
    ("Boulder", &[(10, 9), (12, 1), (2, 16), (5, 12)]),
    ("Stones", &[(3, 2), (11, 12), (17, 19)]),
    ("Stump", &[(17, 15)]),
    ("Mushrooms", &[(3, 8), (1, 15), (20, 4)]),
    ("Tall grass", &[(19, 16), (20, 16), (27, 19), (26, 19)]),
];

struct Painter<'a> {
    editor: &'a mut Editor,
    stamps: &'a Stamps,
    tools: Tools,
    map: MapId,
}

impl<'a> Painter<'a> {
    fn new(editor: &'a mut Editor, stamps: &'a Stamps, name: &str, size: Size) -> Result<Self, Refusal> {
        let map = editor.new_map(name, size, Size::square(TILE as u32), Projection::default())?;
        Ok(Self { editor, stamps, tools: Tools::new(0), map })
    }

    fn name_layers(&mut self, names: &[&str]) -> Result<(), Refusal> {
        let mut first = self.editor.document().map(self.map).map(|map| map.layers[0].id);
        names.iter().try_for_each(|name| {
            let layer =
                first.take().map_or_else(|| self.editor.add_layer(self.map, LayerKind::Tiles, None), Ok)?;
            self.editor.rename_layer(self.map, layer, name)
        })
    }

    fn click(&mut self, tool: Tool, layer: usize, cell: Point) -> Result<(), Refusal> {
        self.drag(tool, layer, cell, cell)
    }

    fn drag(&mut self, tool: Tool, layer: usize, from: Point, to: Point) -> Result<(), Refusal> {
        self.tools.tool = tool;
        self.tools.aim(self.map, self.editor.document().map(self.map).map(|map| map.layers[layer].id));
        let pointer = |cell: Point| Pointer { cell, ..Pointer::default() };
        pace::finish(self.tools.perform(self.editor, Act::Press(pointer(from))))?;
        pace::finish(self.tools.perform(self.editor, Act::Release(pointer(to)))).map(drop)
    }

    fn put(&mut self, cell: Cell, layer: usize, at: Point) -> Result<(), Refusal> {
        self.tools.brush = Stamp { size: Size::square(1), cells: vec![cell] };
        self.click(Tool::Brush, layer, at)
    }

    /// Each tile goes on the lowest layer that is free from there up.
    fn pile(&mut self, stamp: &Stamp, corner: Point) -> Result<(), Refusal> {
        for part in stamp.size.rect().points().filter(|&part| stamp.get(part).tile.is_some()) {
            let at = corner.offset(part.x, part.y);
            let layers = &self.editor.document().map(self.map).ok_or("no map")?.layers;
            let layer = layers
                .iter()
                .rposition(|layer| layer.cells().get(at).tile.is_some())
                .map_or(0, |top| top + 1);
            if layer == layers.len() {
                return Err(format!("too many things stand on {at:?}").into());
            }
            self.put(stamp.get(part), layer, at)?;
        }
        Ok(())
    }

    fn add(&mut self, name: &str, x: i32, y: i32) -> Result<(), Refusal> {
        self.pile(&self.stamps[name], Point::new(x, y))
    }
}

fn grass(x: i32, y: i32) -> &'static str {
    let flowers = ["Daisies", "Poppies", "Buttercups", "Pinks"][(noise(x / 5, y / 4 + 50) * 4.0) as usize];
    match noise(x, y) {
        ..0.15 => flowers,
        ..0.32 => "Tufts",
        ..0.5 => "Blades",
        ..0.56 => "Clover",
        _ => "Grass",
    }
}

pub fn valley(editor: &mut Editor, stamps: &Stamps) -> Result<MapId, Refusal> {
    let size = Size::new(VALLEY[0].len() as u32, VALLEY.len() as u32);
    let mut painter = Painter::new(editor, stamps, "Mill Valley", size)?;
    painter.name_layers(&["Ground", "Things", "Things in front"])?;

    for Point { x, y } in size.rect().points() {
        let pile: &[&str] = match VALLEY[y as usize].as_bytes()[x as usize] {
            b'~' => &["Water"],
            b'o' => &["Water", "Deep water"],
            b'!' => &["Water", "Waterfall"],
            b'#' => &["Grass", "Cliff"],
            b'=' => &["Path"],
            b'%' => &["Path", "Cobbles"],
            b':' => &["Soil"],
            b',' => &["Lush grass"],
            _ => &[grass(x, y)],
        };
        pile.iter().try_for_each(|name| painter.add(name, x, y))?;
    }
    let mut things: Vec<_> =
        THINGS.iter().flat_map(|&(name, places)| places.iter().map(move |&(x, y)| (name, x, y))).collect();
    things.sort_by_key(|&(name, _, y)| y + stamps[name].size.height as i32);
    things.into_iter().try_for_each(|(name, x, y)| painter.add(name, x, y))?;

    let bridge = |at: Point| stamps["Bridge"].get(Point::new([0, 1, 1, 1, 2][at.x as usize], at.y));
    painter.pile(&Stamp::from_fn(Size::new(5, 3), bridge), Point::new(6, 10))?;
    painter.tools.collision = Collision::None;
    (7..10).try_for_each(|x| painter.click(Tool::Collision, 0, Point::new(x, 11)))?;
    let map = painter.map;

    let group = painter.editor.add_code_group("Places", "Marks for the game to read.")?;
    for (value, name, description, x, y) in [
        ("sign", "Sign", "Shows the way to the mill.", 5, 9),
        ("treasure", "Treasure", "The chest by the waterfall.", 5, 5),
    ] {
        painter.tools.code = Some(painter.editor.add_code(group, value, name, description)?);
        painter.click(Tool::Code, 0, Point::new(x, y))?;
    }
    for (palette, names) in [
        ("Buildings", &["Cottage", "Cabin", "Mill", "Well", "Bridge"]),
        ("Trees", &["Oak", "Cherry tree", "Pine", "Apple tree", "Maple"]),
    ] {
        for &name in names {
            editor.add_structure(palette, Structure::new(name.to_owned(), stamps[name].clone()))?;
        }
    }
    Ok(map)
}

pub fn cottage(editor: &mut Editor, stamps: &Stamps) -> Result<MapId, Refusal> {
    const SIZE: Size = Size::new(13, 10);
    let tiles = stamps["Rug"].cells.iter().filter_map(|cell| cell.tile).collect();
    let rug = editor.mark_terrain_block(&tiles, INDOORS.width, BlockLayout::ALL[0], "Rug")?;
    let mut painter = Painter::new(editor, stamps, "Cottage", SIZE)?;
    painter.name_layers(&["Floor", "Things"])?;
    for Point { x, y } in SIZE.rect().points() {
        match (x, y) {
            (6, 9) => painter.add("Boards", x, y)?,
            (0 | 12, _) | (_, 0 | 9) => painter.add("Beam", x, y)?,
            (3 | 6 | 9, 1) => painter.add("Window", x, y)?,
            (_, 1) => painter.add("Wall", x, y)?,
            (_, 2) => {}
            _ => painter.add("Boards", x, y)?,
        }
    }
    for (name, x, y) in [("Bed", 1, 3), ("Table", 9, 7), ("Barrel", 11, 3), ("Crate", 10, 3), ("Hay", 1, 8)] {
        painter.add(name, x, y)?;
    }
    painter.tools.paint_terrain(rug);
    painter.drag(Tool::Rectangle, 1, Point::new(4, 4), Point::new(8, 6))?;
    Ok(painter.map)
}

/// Four side views, and the preset that scrolls them.
pub fn journey(editor: &mut Editor, stamps: &Stamps) -> Result<(), Refusal> {
    const SIZE: Size = Size::new(24, 12);
    let band = |name: &'static str, rows: std::ops::Range<i32>| {
        let step = stamps[name].size.width as usize;
        rows.flat_map(move |y| (0..SIZE.width as i32).step_by(step).map(move |x| (name, x, y)))
    };
    let clouds =
        [("Large cloud", 1, 2), ("Small cloud", 7, 1), ("Large cloud", 12, 4), ("Small cloud", 19, 3)];
    let trees = [("Oak", 1, 9), ("Pine", 6, 9), ("Mill", 9, 7), ("Maple", 15, 10), ("Cherry tree", 19, 9)];
    let views: [(&str, f64, Vec<_>); 4] = [
        ("Sky", 240.0, clouds.into()),
        ("Mountains", 120.0, band("Mountains", 6..7).chain(band("Mist", 9..12)).collect()),
        ("Hills", 45.0, band("Hills", 8..9).chain(band("Grass", 10..12)).collect()),
        ("Wayside", 18.0, trees.into()),
    ];
    let preset = editor.add_parallax_preset("Journey")?;
    for (name, speed, things) in views {
        let mut painter = Painter::new(editor, stamps, name, SIZE)?;
        things.into_iter().try_for_each(|(name, x, y)| painter.add(name, x, y))?;
        let map = painter.map;
        editor.set_map_background(map, (name == "Sky").then_some(SKY))?;
        let position = editor.add_parallax_layer(preset, map)?;
        let added = editor.document().parallax[preset].layers[position].clone();
        let layer = ParallaxLayer { speed: speed.into(), placement: Placement::BottomLeft, ..added };
        editor.set_parallax_layer(preset, position, layer)?;
    }
    Ok(())
}
