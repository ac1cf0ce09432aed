//! The map editor, driven as the page drives it. Layers are written as rows of letters parted by spaces.

mod all_layers;
mod autotiles;
mod game_tilesets;
mod groups;
mod layer_dragging;
mod maker_painting;
mod maps_and_layers;
mod marks;
mod objects;
mod painting;
mod parallax;
mod projection;
mod random_gestures;
mod selecting;
mod shifted_rows;
mod terrain_layouts;
mod tile_collision;
mod tile_shapes;
mod walking;

use retile_editor::maps::{Act, Button, LayerKind, Outcome, Pointer, Tool, Tools, stamp_of_tiles};
use retile_editor::{Editor, Refusal};
use retile_model::autotile::Style;
use retile_model::pace::finish;
use retile_model::{
    Art, Attributes, Bitmap, Cell, CodeId, Collision, Document, Grid, Image, Layer, LayerId, Map, MapId,
    Object, Point, Position, Projection, Rect, Shape, Size, Stamp, Structure, Tile, TileId, Tileset,
};

/// The tiles: five plain ones, one that brings a collision zone, then a floor, a wall and a waterfall.
const LETTERS: &str = "abcde#~WF";

type Place = (i32, i32);

fn point((x, y): Place) -> Point {
    Point::new(x, y)
}

struct Desk {
    editor: Editor,
    tools: Tools,
    map: MapId,
    opened: Document,
    /// The button and keys for the next gesture.
    held: Pointer,
    /// What the last gesture or action answered.
    answer: Result<Outcome, Refusal>,
}

/// A map with these layers, bottom first, and nothing to undo.
fn open(layers: &[&str]) -> Desk {
    let mut document = Document::default();
    let picture = document.add_picture(Image::new(Bitmap::new(Size::square(12))));
    let mut set = Tileset::new(document.new_id(), "Town", Size::square(12));
    set.tiles = LETTERS.chars().map(|_| Tile::new(document.new_id(), Art::Still(picture))).collect();
    set.tiles[5].attributes_mut().collision = Collision::Full;
    for (tile, style) in set.tiles[6..].iter_mut().zip([Style::Floor, Style::Wall, Style::Waterfall]) {
        tile.autotile = Some(style);
    }
    document.tilesets.add(set);
    let mut map = Map::new(document.new_id(), "Town", stamp(&document, layers[0]).size, Size::square(10));
    for (rows, name) in layers.iter().zip(["Floor", "Roof", "Sky"]) {
        let cells = stamp(&document, rows);
        map.layers.push(Layer::of_cells(
            document.new_id(),
            name,
            Grid::from_fn(map.size, |at| cells.get(at)),
        ));
    }
    let (id, mut tools) = (map.id, Tools::new(1));
    document.add_map(map);
    tools.aim(id, None);
    let (editor, answer) = (Editor::new(document.clone()), Ok(Outcome::Nothing));
    Desk { editor, tools, map: id, opened: document, held: Pointer::default(), answer }
}

fn tile(document: &Document, letter: char) -> Option<TileId> {
    Some(document.tilesets[0].tiles[LETTERS.find(letter)?].id)
}

fn stamp(document: &Document, rows: &str) -> Stamp {
    let tiles: Vec<_> = rows.replace(' ', "").chars().map(|letter| tile(document, letter)).collect();
    stamp_of_tiles(document, &tiles, rows.find(' ').unwrap_or(rows.len()) as u32)
}

impl Desk {
    fn document(&self) -> &Document {
        self.editor.document()
    }

    fn map(&self) -> &Map {
        self.document().map(self.map).unwrap()
    }

    /// The cells of the tile layer at a position.
    fn cells(&self, position: usize) -> &Grid<Cell> {
        self.map().tile_layers().nth(position).unwrap().cells()
    }

    fn layer_id(&self, position: usize) -> LayerId {
        self.map().tile_layers().nth(position).unwrap().id
    }

    fn ghost(&self) -> Vec<(Point, Cell)> {
        self.tools.ghost(self.document(), self.map().size.rect(), u64::MAX)
    }

    fn tile(&self, letter: char) -> TileId {
        tile(self.document(), letter).unwrap()
    }

    fn cell(&self, at: Place) -> Cell {
        self.cells(0).get(point(at))
    }

    fn written(&self, word: impl Fn(Point) -> String) -> String {
        let Size { width, height } = self.map().size;
        let row = |y| (0..width as i32).map(|x| word(Point::new(x, y))).collect::<String>();
        (0..height as i32).map(row).collect::<Vec<_>>().join(" ")
    }

    fn layer(&self, position: usize) -> String {
        self.written(|at| {
            let tile = self.cells(position).get(at).tile;
            LETTERS.chars().find(|&letter| Some(self.tile(letter)) == tile).unwrap_or('.').to_string()
        })
    }

    /// Changes the map in a way that the tools cannot.
    fn arrange(&mut self, change: impl FnOnce(&mut Map)) -> &mut Self {
        let mut document = self.document().clone();
        change(document.map_mut(self.map).unwrap());
        self.editor.replace("Arrange", document);
        self
    }

    /// Adds a layer with one object, which runs through some pixels. With more than two, it is closed.
    fn add_object(&mut self, points: &[Place], change: impl FnOnce(&mut Object)) -> &mut Self {
        let mut document = self.document().clone();
        let (layer, map) = (document.new_id(), document.map_mut(self.map).unwrap());
        let at = Position::from(point(points[0]));
        let corners = points.iter().map(|&place| Position::from(point(place)) - at).collect();
        let shape = match points.len() {
            1 => Shape::Point,
            2 => Shape::Line(corners),
            _ => Shape::Polygon(corners),
        };
        let mut object = Object::new(map.new_object_id(), shape, at);
        change(&mut object);
        map.layers.push(Layer::of_objects(layer, "Objects", vec![object]));
        self.editor.replace("Arrange", document);
        self
    }

    fn give(&mut self, letter: char, change: impl FnOnce(&mut Attributes)) -> &mut Self {
        let mut document = self.document().clone();
        change(document.tilesets.tile_mut(self.tile(letter)).unwrap().attributes_mut());
        self.editor.replace("Arrange", document);
        self
    }

    fn new_code(&mut self, value: &str) -> CodeId {
        let _ = self.editor.add_code_group("Marks", "");
        *self.tools.code.insert(self.editor.add_code(0, value, "", "").unwrap())
    }

    fn select(&mut self, tool: Tool) -> &mut Self {
        self.tools.tool = tool;
        self
    }

    fn brush(&mut self, rows: &str) -> &mut Self {
        self.tools.paint_with(stamp(self.document(), rows));
        self
    }

    fn right(&mut self) -> &mut Self {
        self.held.button = Button::Right;
        self
    }

    fn shift(&mut self) -> &mut Self {
        self.held.shift = true;
        self
    }

    fn drag(&mut self, path: &[Place]) -> &mut Self {
        let held = std::mem::take(&mut self.held);
        let pointer = |at: &Place| Pointer { cell: point(*at), ..held };
        let (press, release) = (Act::Press(pointer(&path[0])), Act::Release(pointer(&path[path.len() - 1])));
        let acts = [press].into_iter().chain(path.iter().map(|at| Act::Drag(pointer(at)))).chain([release]);
        let answers = Vec::from_iter(acts.map(|act| self.act(act).answer.clone()));
        self.answer = answers
            .into_iter()
            .find(|answer| *answer != Ok(Outcome::Nothing))
            .unwrap_or(Ok(Outcome::Nothing));
        self
    }

    fn click(&mut self, at: Place) -> &mut Self {
        self.drag(&[at])
    }

    fn act(&mut self, act: Act) -> &mut Self {
        self.answer = finish(self.tools.perform(&mut self.editor, act));
        self
    }

    fn paste_at(&mut self, at: Place) -> &mut Self {
        self.tools.hover(None);
        self.act(Act::Paste(point(at)))
    }

    /// The page does this after every event.
    fn follow(&mut self) -> &mut Self {
        self.tools.follow(self.editor.document());
        self
    }

    fn undo(&mut self) -> &mut Self {
        assert!(self.editor.undo());
        self
    }

    #[track_caller]
    fn shows(&mut self, rows: &str) -> &mut Self {
        assert_eq!(self.layer(0), rows, "after {:?}", self.answer);
        self
    }

    #[track_caller]
    fn is_as_opened(&mut self) -> &mut Self {
        assert_eq!(*self.document(), self.opened);
        assert_eq!(self.editor.undo_name(), None);
        self
    }

    #[track_caller]
    fn was_refused(&mut self, words: &str) -> &mut Self {
        refused(self.answer.clone(), words);
        self
    }
}

#[track_caller]
fn refused<T: std::fmt::Debug>(answer: Result<T, Refusal>, words: &str) {
    let Refusal(reason) = answer.unwrap_err();
    assert!(reason.contains(words), "“{reason}” does not say “{words}”");
}
