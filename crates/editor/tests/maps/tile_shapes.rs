//! A tile's collision shapes: drawn with the object tools, or traced from its picture.

use super::*;
use retile_editor::maps::{ObjectPointer, ObjectTool};
use retile_editor::tiles::{FieldValue, ShapeEditor, tile_fields};
use retile_model::outlines::{encloses, is_simple};

impl Desk {
    fn tile_a(&self) -> &Tile {
        self.document().tilesets.tile(self.tile('a')).unwrap()
    }

    /// Drags as the page does, which asks for a change after every event.
    fn drag_shape(&mut self, shapes: &mut ShapeEditor, tool: ObjectTool, path: [Place; 3]) -> &mut Self {
        shapes.tools.choose(tool);
        let [from, by, to] =
            path.map(|at| ObjectPointer { at: point(at).into(), reach: 0.5, ..Default::default() });
        shapes.tools.press(&mut shapes.bench, from).unwrap();
        shapes.tools.drag(&mut shapes.bench, by).unwrap();
        assert!(shapes.take_change().is_none());
        shapes.follow(self.tile_a());
        shapes.tools.release(&mut shapes.bench, to).unwrap();
        finish(self.editor.set_shapes(shapes.take_change().unwrap())).unwrap();
        shapes.follow(self.tile_a());
        self
    }

    fn paint_a(&mut self, side: u32, is_opaque: &mut dyn FnMut(Point) -> bool) -> &mut Self {
        let mut document = self.document().clone();
        let art = Bitmap::from_fn(Size::square(side), |at| [9, 9, 9, if is_opaque(at) { 255 } else { 60 }]);
        let picture = document.add_picture(Image::new(art));
        document.tilesets.tile_mut(self.tile('a')).unwrap().art = Art::Still(picture);
        self.editor.replace("Arrange", document);
        self
    }

    fn traced(&mut self) -> Vec<Vec<Place>> {
        let tiles = [self.tile('a')];
        finish(self.editor.trace_shapes(&tiles)).unwrap();
        self.outlines()
    }

    fn outlines(&self) -> Vec<Vec<Place>> {
        let corners =
            |shape: &Object| shape.flat_outline().iter().map(|at| (at.x() as i32, at.y() as i32)).collect();
        self.tile_a().drawn_shapes().iter().map(corners).collect()
    }
}

#[test]
fn each_drag_is_one_step_and_the_editor_follows_undo() {
    let mut desk = open(&["a"]);
    let shapes = &mut ShapeEditor::new(desk.tile_a());
    desk.drag_shape(shapes, ObjectTool::Rectangle, [(1, 2), (3, 3), (7, 6)]);
    desk.drag_shape(shapes, ObjectTool::Select, [(3, 4), (4, 5), (5, 7)]);
    assert_eq!(desk.outlines(), [[(3, 5), (9, 5), (9, 9), (3, 9)]]);
    assert_eq!((desk.editor.steps(), desk.editor.undo_name()), (2, Some("Move shapes")));
    shapes.follow(desk.undo().tile_a());
    assert_eq!(shapes.shapes()[0].at, point((1, 2)).into());
    shapes.follow(desk.undo().tile_a());
    assert!(
        shapes.shapes().is_empty() && shapes.tools.selection().is_empty() && *desk.document() == desk.opened
    );
}

#[test]
fn a_shape_of_the_whole_tile_is_its_zone_until_it_is_resized_or_made_one_way() {
    let mut desk = open(&["a"]);
    let (shapes, tiles) = (&mut ShapeEditor::new(desk.tile_a()), [desk.tile('a')]);
    let zone =
        |desk: &Desk| (desk.cell((0, 0)).collision, tile_fields(desk.tile_a()).remove(1).value.unwrap());
    let named = |zone, name: &str| (zone, FieldValue::Text(name.to_owned()));
    desk.drag_shape(shapes, ObjectTool::Rectangle, [(0, 0), (3, 3), (12, 12)]);
    assert_eq!(zone(&desk), named(Collision::Full, "Whole tile"));
    finish(desk.editor.set_tiles_one_way(&tiles, true)).unwrap();
    assert_eq!(zone(&desk), named(Collision::None, "Drawn shapes"));
    desk.undo().drag_shape(shapes, ObjectTool::Select, [(6, 0), (6, 2), (6, 5)]);
    assert_eq!(zone(&desk), named(Collision::None, "Drawn shapes"));
    finish(desk.editor.set_field(&tiles, "collision", &FieldValue::Text("None".to_owned()))).unwrap();
    assert!(desk.tile_a().attributes.is_none());
}

#[test]
fn an_outline_has_slopes_for_steps_no_holes_and_no_specks() {
    let mut desk = open(&["a"]);
    assert_eq!(desk.paint_a(16, &mut |at| at.x + at.y >= 15).traced(), [[(16, 0), (16, 16), (0, 16)]]);
    assert_eq!(desk.cell((0, 0)).collision, Collision::BottomRight);
    let (frame, pane) = (Rect::new(2, 6, 12, 10), Rect::new(4, 8, 3, 3));
    desk.paint_a(16, &mut |at| {
        (frame.contains(at) && !pane.contains(at)) || at.y == 1 || at == point((0, 3))
    });
    assert_eq!(desk.traced(), [[(2, 6), (14, 6), (14, 16), (2, 16)], [(0, 1), (16, 1), (16, 2), (0, 2)]]);
    let tiles = [desk.paint_a(16, &mut |_| false).tile('a')];
    assert!(finish(desk.editor.trace_shapes(&tiles)).is_err() && desk.outlines().len() == 2);
}

#[test]
fn the_outline_of_any_blob_is_simple_and_close_to_its_pixels() {
    let mut desk = open(&["a"]);
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let discs = [(); 4].map(|()| (Point::new(random.i32(0..32), random.i32(0..32)), random.i32(4..9)));
        let is_in =
            |at: Point| discs.iter().any(|&(by, size)| (at - by).x.pow(2) + (at - by).y.pow(2) < size * size);
        desk.paint_a(32, &mut |at| is_in(at)).traced();
        let outlines = Vec::from_iter(desk.tile_a().drawn_shapes().iter().map(Object::flat_outline));
        let is_covered =
            |at: Point| outlines.iter().any(|it| encloses(it, Position::from(at) + Position::HALF));
        let (own, wrong) = Size::square(32).rect().points().fold((0, 0), |(own, wrong), at| {
            (own + usize::from(is_in(at)), wrong + usize::from(is_in(at) != is_covered(at)))
        });
        assert!(outlines.iter().all(|it| is_simple(it)) && wrong * 8 <= own, "seed {seed}: {wrong} of {own}");
        desk.paint_a(16, &mut |_| random.bool()).traced();
        assert!(desk.tile_a().drawn_shapes().iter().all(|it| is_simple(&it.flat_outline())), "seed {seed}");
    }
}
