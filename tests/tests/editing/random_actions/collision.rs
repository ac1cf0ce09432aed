//! Random edits of tiles' collision shapes, and terrains of random tiles.

use super::{Actor, Done};
use retile_editor::Editor;
use retile_editor::maps::{ObjectPointer, ObjectTool, Turn};
use retile_editor::tiles::{BlockLayout, ShapeEditor};
use retile_model::{Document, pace};

impl Actor {
    pub(super) fn on_collision(&mut self, editor: &mut Editor, project: &Document) -> Done {
        let tiles = self.tiles(project)?;
        match self.random.u8(..7) {
            0 => pace::finish(editor.trace_shapes(&tiles)),
            1 => pace::finish(editor.copy_shapes(self.tile(project)?, &tiles)),
            2 => pace::finish(editor.set_tiles_one_way(&tiles, self.random.bool())),
            3 => {
                let set = self.pick(project.tilesets.iter())?;
                let selection = set.tiles.iter().take(self.pick([2, 9, 16])?).map(|tile| tile.id).collect();
                let layout = self.pick(BlockLayout::ALL.into_iter().take(2))?;
                editor.mark_terrain_block(&selection, self.random.u32(..5), layout, &self.name()).map(drop)
            }
            _ => {
                let mut shapes = ShapeEditor::new(project.tilesets.tile(tiles[0]).unwrap());
                for _ in 0..3 {
                    let _done_or_refused = self.use_shape_tool(&mut shapes);
                }
                pace::finish(editor.set_shapes(shapes.take_change().ok_or("nothing has changed")?))
            }
        }
    }

    fn use_shape_tool(&mut self, ShapeEditor { tools, bench, .. }: &mut ShapeEditor) -> Done {
        use ObjectTool::*;
        tools.choose(self.pick([Select, Points, Rectangle, Ellipse, Capsule, Polygon, Line])?);
        for _ in 0..3 {
            let [from, to] = [(); 2].map(|()| ObjectPointer {
                at: self.point().into(),
                reach: 0.5,
                ..ObjectPointer::default()
            });
            tools.press(bench, from)?;
            tools.release(bench, to)?;
        }
        match self.random.u8(..4) {
            0 => tools.delete(bench),
            1 => tools.turn(bench, self.pick(Turn::ALL)?),
            _ => tools.finish_draft(bench),
        }
    }
}
