//! Random actions on tile objects, groups, locks, terrains, doors and the size of maps.

use super::{Actor, Done};
use retile_editor::Editor;
use retile_editor::maps::{
    ANCHORS, Act, Beside, LayerKind, ObjectPointer, ObjectTool, ObjectTools, TerrainChoice, Turn, layer_rows,
};
use retile_editor::tiles::unused_tiles;
use retile_model::terrain::TerrainKind;
use retile_model::{Cell, Document, Exit, MapLink, Point, Position, Rect, Size, pace};

impl Actor {
    /// As [`Actor::act`], but half of the actions are on objects, groups, locks, terrains and doors.
    pub fn act_on_document(&mut self, editor: &mut Editor, objects: &mut ObjectTools) {
        let document = editor.document().clone();
        let _done_or_refused = match self.random.u8(..13) {
            0 => self.on_objects(editor, &document, objects),
            1 => self.on_layers(editor, &document),
            2 => self.on_locks(editor, &document),
            3 => self.on_terrains(editor, &document),
            4 => self.on_places(editor, &document),
            5 => self.on_selection(editor, &document),
            6 => self.on_tiles(editor, &document),
            7 => self.on_scripts(editor, &document),
            8 => self.on_types(editor, &document, objects),
            _ => return self.act(editor),
        };
    }

    fn on_objects(&mut self, editor: &mut Editor, document: &Document, tools: &mut ObjectTools) -> Done {
        let map = self.pick(&document.maps)?.id;
        let layers = layer_rows(document, map).into_iter().filter(|row| row.kind == LayerKind::Objects);
        let layer = self.pick(layers.map(|row| Some(row.id)).chain([None]))?;
        tools.follow(document, map);
        tools.select(self.pick(document.map(map).unwrap().objects()).map(|object| object.id));
        tools.layer = layer;
        match self.random.u8(..11) {
            10 => editor.change_objects("Change object", map, tools.selection(), |object| {
                retile_editor::maps::ObjectField::Opacity.set(object, Size::square(8), "40")
            }),
            0 | 1 => {
                let Point { x, y } = self.point();
                let pointer =
                    ObjectPointer { at: Point::new(8 * x, 8 * y).into(), ..ObjectPointer::default() };
                tools.tile = Cell::of(self.tile(document)?);
                tools.choose(self.pick([ObjectTool::Tile, ObjectTool::Tile, ObjectTool::Capsule])?);
                tools.press(editor, pointer).and(tools.release(editor, pointer))
            }
            2 => {
                let target = self.pick(&document.maps)?;
                let exit = Exit::new(MapLink::Map(target.id), self.pick(target.size.rect().points())?);
                editor.change_objects("Make door", map, tools.selection(), |object| {
                    object.exits = vec![exit.clone()];
                    Ok(())
                })
            }
            3 => tools.copy(document),
            4 => tools.cut(editor),
            5 | 6 => tools.paste(editor, Position::new(16.0, 8.0)),
            7 => tools.nudge(editor, (1, 0), true),
            8 => editor.move_objects_to_layer(map, tools.selection(), layer.ok_or("no layer")?),
            _ => tools.delete(editor),
        }
    }

    fn on_layers(&mut self, editor: &mut Editor, document: &Document) -> Done {
        let map = self.pick(&document.maps)?.id;
        let rows = layer_rows(document, map);
        let (layer, other) = (self.pick(&rows)?.id, self.pick(&rows)?.id);
        match self.random.u8(..9) {
            8 => {
                let (blend, _) = self.pick(retile_model::Blend::OF_LAYERS)?;
                editor.change_layer("Change layer", map, layer, |layer| layer.blend = blend)
            }
            0 => editor.add_layer(map, LayerKind::Group, Some(layer)).map(drop),
            1 => editor.add_layer(map, LayerKind::Image, Some(layer)).map(drop),
            2 => editor.set_layer_image(map, layer, self.image()),
            3 => editor.copy_layer(map, layer).map(drop),
            4 => editor.delete_layer(map, layer),
            _ => editor.place_layer(map, layer, self.pick([Beside::Inside, Beside::Below])?, other),
        }
    }

    fn on_locks(&mut self, editor: &mut Editor, document: &Document) -> Done {
        let map = self.pick(&document.maps)?.id;
        let mut rows = layer_rows(document, map);
        if self.random.bool() {
            rows.retain(|row| row.kind == LayerKind::Group);
        }
        let row = self.pick(rows)?;
        match self.random.bool() {
            true => editor.set_layer_locked(map, row.id, !row.locked),
            false => editor.set_layer_visible(map, row.id, !row.visible),
        }
    }

    fn on_terrains(&mut self, editor: &mut Editor, document: &Document) -> Done {
        let set = self.pick(document.tilesets.iter())?;
        let choice = TerrainChoice { tileset: set.id, set: 0, terrain: self.random.u8(1..3) };
        match self.random.u8(..7) {
            0 => editor.add_terrain(set.id, TerrainKind::Mixed, &self.name()).map(drop),
            1 => editor.delete_terrain(choice),
            2 => pace::finish(editor.delete_tiles(&[self.pick(pace::finish(unused_tiles(document, set)))?])),
            3 => {
                self.tools.terrain = self.random.bool().then_some(choice);
                Ok(())
            }
            _ => editor.set_terrain_mark(choice, self.pick(&set.tiles)?.id, self.random.usize(..8), true),
        }
    }

    fn on_places(&mut self, editor: &mut Editor, document: &Document) -> Done {
        let map = self.pick(&document.maps)?;
        match self.random.u8(..8) {
            0 => editor.duplicate_map(map.id).map(drop),
            1 => editor.set_start(map.id, Some(self.pick(map.size.rect().points())?)),
            2 if document.maps.len() > 2 => editor.delete_map(map.id),
            _ => {
                let size = Size::new(self.random.u32(4..16), self.random.u32(3..12));
                pace::finish(editor.resize_map(map.id, size, self.pick(ANCHORS)?.0))
            }
        }
    }

    fn on_selection(&mut self, editor: &mut Editor, document: &Document) -> Done {
        let map = self.pick(&document.maps)?;
        let (layer, area) = (self.pick(map.tile_layers())?.id, Rect::spanning(self.point(), self.point()));
        let (turn, tools) = (self.pick(Turn::ALL)?, &mut self.tools);
        tools.aim(map.id, Some(layer));
        tools.all_layers = self.random.u8(..4) > 0;
        if tools.selection().is_none() || self.random.bool() {
            tools.select(area.intersection(map.size.rect()));
        }
        let acts = [
            Act::Copy,
            Act::Cut,
            Act::Paste(area.origin()),
            Act::TurnSelection(turn),
            Act::Delete,
            Act::Nudge(0, 1),
        ];
        pace::finish(tools.perform(editor, acts[self.random.usize(..acts.len())])).map(drop)
    }
}
