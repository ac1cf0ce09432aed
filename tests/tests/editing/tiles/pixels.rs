//! The pixel editor.

use crate::sample::{TILE, sample};
use crate::*;
use retile_editor::Editor;
use retile_editor::tiles::{PixelEditor, PixelTool, ProjectProperties, Selection, Transform, colours};
use retile_formats::maker::SheetChange;
use retile_model::pace;
use retile_model::{Pixels, Point, Rgb, Rgba, Size};

const RED: Rgba = [255, 0, 0, 255];

struct Easel {
    editor: Editor,
    pixels: PixelEditor,
}

impl Easel {
    fn on(project: Document, tile: TileId) -> Self {
        let mut pixels = PixelEditor::new(tile);
        pixels.colour = RED;
        Self { editor: Editor::new(project), pixels }
    }

    /// A transparent tile of 5×4 px.
    fn blank() -> Self {
        let mut editor = Editor::new(ProjectProperties::of(&Document::default()).create().unwrap());
        let set = editor.new_tileset("new", Size::new(5, 4)).unwrap();
        let tile = editor.insert_tile(set, 0).unwrap();
        Self::on(editor.document().clone(), tile)
    }

    /// The given tiles of a set of transparent tiles of 2×2 px, in rows of three.
    fn of_tiles(positions: &[usize]) -> Self {
        let mut editor = Editor::default();
        let set = editor.new_tileset("new", Size::square(2)).unwrap();
        let tiles: Vec<_> = (0..6).map(|position| editor.insert_tile(set, position).unwrap()).collect();
        let selection: Selection = positions.iter().map(|&position| tiles[position]).collect();
        let mut pixels = PixelEditor::of_selection(editor.document(), &selection, 3).unwrap();
        pixels.colour = RED;
        Self { editor, pixels }
    }

    fn select(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        self.pixels.selects = true;
        self.stroke(PixelTool::Pencil, &[from, to])
    }

    fn stroke(&mut self, tool: PixelTool, path: &[(i32, i32)]) -> &mut Self {
        self.pixels.tool = tool;
        self.pixels.press(&mut self.editor, Point::new(path[0].0, path[0].1)).unwrap();
        path[1..].iter().for_each(|&(x, y)| self.pixels.drag(&mut self.editor, Point::new(x, y)).unwrap());
        self.pixels.release(&mut self.editor);
        self
    }

    fn transform(&mut self, transform: Transform) -> &mut Self {
        self.pixels.transform(&mut self.editor, transform).unwrap();
        self
    }

    fn bitmap(&self) -> Bitmap {
        self.pixels.pixels(self.editor.document()).unwrap()
    }

    /// Rows between spaces: `#` red, `.` transparent, `o` anything else.
    fn drawing(&self) -> String {
        let letter = |pixel: &Rgba| {
            if *pixel == RED {
                '#'
            } else if pixel[3] == 0 {
                '.'
            } else {
                'o'
            }
        };
        let bitmap = self.bitmap();
        (0..bitmap.size().height)
            .map(|y| bitmap.row(y).iter().map(letter).collect())
            .collect::<Vec<String>>()
            .join(" ")
    }
}

#[test]
fn a_fast_pencil_stroke_has_no_gaps_and_is_one_step() {
    let mut easel = Easel::blank();
    assert_eq!(
        easel.stroke(PixelTool::Pencil, &[(0, 0), (3, 3), (i32::MAX, 3)]).drawing(),
        "#.... .#... ..#.. ...##"
    );
    assert_eq!(easel.editor.document().images.len(), 1);
    assert_eq!(easel.stroke(PixelTool::Eraser, &[(0, 3), (3, 3)]).drawing(), "#.... .#... ..#.. ....#");
    assert_eq!(easel.editor.undo_name(), Some("Eraser"));
    assert!(easel.editor.undo() && easel.editor.undo() && !easel.editor.undo());
}

#[test]
fn shapes_follow_the_pointer_and_leave_no_trail() {
    let drawn = |tool| Easel::blank().stroke(tool, &[(3, 0), (4, 3), (1, 2)]).drawing();
    assert_eq!(drawn(PixelTool::Line), "...#. ..#.. .#... .....");
    assert_eq!(drawn(PixelTool::Rectangle), ".###. .#.#. .###. .....");
    assert_eq!(drawn(PixelTool::FilledRectangle), ".###. .###. .###. .....");
}

#[test]
fn fill_stops_at_a_diagonal_but_replace_colour_does_not() {
    for (tool, expected) in
        [(PixelTool::Fill, "#.... o#... oo#.. ooo#."), (PixelTool::ReplaceColour, "#oooo o#ooo oo#oo ooo#o")]
    {
        let mut easel = Easel::blank();
        easel.stroke(PixelTool::Line, &[(0, 0), (3, 3)]).pixels.colour = [0, 0, 255, 25];
        assert_eq!(easel.stroke(tool, &[(0, 3), (4, 0)]).drawing(), expected);
        easel.stroke(PixelTool::Eyedropper, &[(0, 3), (1, 1), (-1, 0)]);
        assert_eq!((easel.pixels.colour, easel.editor.undo_name()), (RED, Some(tool.name())));
    }
}

#[test]
fn flips_turns_and_shifts_move_the_pixels() {
    let mut easel = Easel::blank();
    easel.stroke(PixelTool::Pencil, &[(0, 0), (1, 0)]);
    assert_eq!(easel.transform(Transform::FlipHorizontally).drawing(), "...## ..... ..... .....");
    assert_eq!(easel.transform(Transform::Shift(1, -1)).drawing(), "..... ..... ..... #...#");
    assert_eq!(easel.transform(Transform::FlipVertically).drawing(), "#...# ..... ..... .....");
    assert_refused(easel.pixels.transform(&mut easel.editor, Transform::Rotate), "square");
    let mut square = Easel::on(sample(), tile(&sample(), "ground", 1));
    assert_eq!(
        square
            .stroke(PixelTool::Pencil, &[(1, 0)])
            .transform(Transform::Rotate)
            .bitmap()
            .get(Point::new(7, 1)),
        RED
    );
}

#[test]
fn tiles_that_form_no_rectangle_lose_no_pixel_to_a_flip_a_turn_or_a_shift() {
    let corner = || {
        let mut easel = Easel::of_tiles(&[0, 1, 3]);
        easel.stroke(PixelTool::Pencil, &[(1, 0), (2, 0)]).stroke(PixelTool::Pencil, &[(1, 3)]);
        easel
    };
    assert_eq!(corner().drawing(), ".##. .... .... .#..");
    assert_eq!(corner().transform(Transform::FlipHorizontally).drawing(), "#..# .... .... #...");
    assert_eq!(corner().transform(Transform::FlipVertically).drawing(), ".... .##. .#.. ....");
    assert_eq!(corner().transform(Transform::Rotate).drawing(), "...# .#.. .... #...");
    assert_eq!(corner().transform(Transform::Shift(1, 0)).drawing(), "..## .... .... #...");
    assert_eq!(corner().transform(Transform::Shift(0, -1)).drawing(), ".... ..#. .#.. .#..");
    let mut apart = Easel::of_tiles(&[0, 2]);
    apart.stroke(PixelTool::Pencil, &[(0, 0)]);
    assert_eq!(apart.transform(Transform::FlipHorizontally).drawing(), ".....# ......");
    let flipped = corner().select((0, 0), (3, 3)).transform(Transform::FlipHorizontally).drawing();
    assert_eq!(flipped, "#..# .... .... #...");
}

#[test]
fn flips_arrows_and_delete_change_only_the_selected_pixels() {
    let mut easel = Easel::blank();
    easel.stroke(PixelTool::Pencil, &[(0, 0), (0, 3)]).stroke(PixelTool::Pencil, &[(3, 0)]);
    assert_refused(easel.pixels.delete(&mut easel.editor), "Select the pixels");
    easel.select((0, 0), (1, 1));
    assert_eq!(easel.transform(Transform::FlipHorizontally).drawing(), ".#.#. .#... #.... #....");
    assert_eq!(easel.transform(Transform::Rotate).drawing(), "...#. ##... #.... #....");
    // What the selection passes over comes back.
    assert_eq!(easel.transform(Transform::Shift(0, 1)).drawing(), "...#. ..... ##... #....");
    assert_eq!(easel.transform(Transform::Shift(1, 0)).drawing(), "...#. ..... ###.. #....");
    easel.pixels.delete(&mut easel.editor).unwrap();
    assert_eq!(easel.drawing(), "...#. ..... #.... #....");
    assert!(easel.pixels.deselect() && !easel.pixels.deselect());
    assert_eq!(easel.transform(Transform::FlipVertically).drawing(), "#.... #.... ..... ...#.");
}

#[test]
fn a_frame_taken_from_another_tileset_follows_each_redraw_whatever_the_key_colours() {
    for key in [None, set(&sample(), "ground").key, Some(Rgb::BLACK)] {
        let still = tile(&sample(), "ground", 1);
        let mut easel = Easel::on(sample(), still);
        let other = easel.editor.new_tileset("other", TILE).unwrap();
        easel.editor.set_key_colour(other, key).unwrap();
        let animated = easel.editor.new_animation(other, "", &[still, tile(&sample(), "ground", 2)]).unwrap();
        let project =
            easel.stroke(PixelTool::Pencil, &[(3, 3)]).stroke(PixelTool::Pencil, &[(0, 0)]).editor.document();
        assert_eq!(look(project, animated), look(project, still), "{key:?}");
        assert_eq!(look(project, animated).get(Point::new(0, 0)), RED);
        assert_eq!(
            Sprite { frame: 1, ..Sprite::of(animated) }.draw(project),
            look(project, tile(project, "ground", 2))
        );
    }
}

#[test]
fn cancelling_or_undoing_in_mid_stroke_ends_it() {
    for undo in [false, true] {
        let Easel { mut editor, mut pixels } = Easel::blank();
        let before = editor.document().clone();
        pixels.press(&mut editor, Point::new(0, 0)).unwrap();
        if undo {
            assert!(editor.undo())
        } else {
            pixels.cancel(&mut editor)
        }
        pixels.drag(&mut editor, Point::new(2, 2)).unwrap();
        assert_eq!((editor.document(), editor.undo_name()), (&before, None));
    }
}

#[test]
fn an_indexed_tile_keeps_to_its_palette_and_its_untouched_indices() {
    let mut easel = Easel::on(sample(), tile(&sample(), "indexed", 1));
    easel.pixels.colour = [250, 3, 3, 200];
    let project = easel.stroke(PixelTool::Line, &[(0, 1), (9, 9), (0, 2)]).editor.document();
    let picture = set(project, "indexed").tiles[0].picture(0).unwrap();
    let Pixels::Packed(packed) = &project.image(picture.image).unwrap().pixels else {
        panic!("it was unpacked")
    };
    let mut expected = [16; 256];
    expected[1..3].fill(40);
    assert_eq!(packed.tile(0).unwrap(), expected);
    let mut all = retile_editor::tiles::palette(set(project, "indexed")).unwrap();
    let mut offered = colours(project, set(project, "indexed"), 8);
    assert_eq!(all.len(), 255);
    all.sort();
    all.dedup();
    offered.sort();
    assert_eq!(offered, all);
}

#[test]
fn an_edit_changes_only_its_own_frame_and_tile() {
    let [water, wall] = [1, 2].map(|number| tile(&sample(), "things", number));
    let mut easel = Easel::on(sample(), water);
    easel.pixels.frame = 1;
    let project = easel.stroke(PixelTool::FilledRectangle, &[(0, 0), (7, 7)]).editor.document();
    assert_eq!(Sprite { frame: 1, ..Sprite::of(water) }.draw(project), Bitmap::filled(TILE, RED));
    assert_eq!([water, wall].map(|id| look(project, id)), [water, wall].map(|id| look(&sample(), id)));
}

#[test]
fn a_painted_sheet_cannot_be_cut_again_and_a_missing_image_cannot_be_painted() {
    let mut easel = Easel::on(sample(), tile(&sample(), "ground", 1));
    easel.stroke(PixelTool::Pencil, &[(0, 0)]);
    assert_refused(
        pace::finish(easel.editor.change_sheet(
            set(&sample(), "ground").id,
            &SheetChange::Cut { tile: Size::square(4), margin: 0, spacing: 0 },
        )),
        "no longer a grid",
    );
    easel.pixels.tile = tile(&sample(), "things", 4);
    assert_refused(easel.pixels.press(&mut easel.editor, Point::new(0, 0)), "placeholder");
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn one_pixel_painted_in_a_real_tileset_is_the_only_change_in_the_saved_file() {
    let path = corpus("real/rpg-toolkit/Tiles/default.tst");
    let project = open_path(&path).document;
    let mut easel = Easel::on(project.clone(), tile(&project, "default", 41));
    easel.stroke(PixelTool::Pencil, &[(5, 7)]);
    let mut expected = std::fs::read(path).unwrap();
    expected[6 + (40 * 1024 + 5 * 32 + 7) * 3..][..3].copy_from_slice(&RED[..3]);
    assert!(convert(easel.editor.document(), "rpg-toolkit").files[0].bytes == expected);
}
