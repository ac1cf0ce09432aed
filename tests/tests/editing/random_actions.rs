//! Does one thing at random with the editor, often with arguments that must be refused.

mod collision;
mod maps;
mod scripts;
mod types;

use crate::image_file;
use fastrand::Rng;
use retile_editor::characters::LAYOUTS;
use retile_editor::maps::from_picture::{MapPicture, TraceOptions, trace};
use retile_editor::maps::{Act, Button, LayerKind, Pointer, Tool, Tools, Turn, stamp_of_tiles};
use retile_editor::properties::PropertyEdit;
use retile_editor::tiles::*;
use retile_editor::{Editor, Refusal};
use retile_formats::maker::SheetChange;
use retile_model::maker::Slot;
use retile_model::pace;
use retile_model::{
    Alignment, Bitmap, Document, Image, Owner, Point, Projection, Property, Rect, Rgb, Size, TileId,
    TilesetId, Value, Wait,
};

pub struct Actor {
    random: Rng,
    tools: Tools,
}

type Done = Result<(), Refusal>;

impl Actor {
    pub fn new(seed: u64) -> Self {
        Self { random: Rng::with_seed(seed), tools: Tools::new(seed) }
    }

    pub fn act(&mut self, editor: &mut Editor) {
        let actions = [
            Self::on_tileset,
            Self::on_tiles,
            Self::on_cut_up_art,
            Self::on_pixels,
            Self::on_frames,
            Self::on_attributes,
            Self::on_collision,
            Self::on_map,
            Self::on_cells,
            Self::on_cells,
            Self::on_tree,
        ];
        let project = editor.document().clone();
        let _done_or_refused = actions[self.random.usize(..actions.len())](self, editor, &project);
    }

    fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Result<T, Refusal> {
        Ok(self.random.choice(Vec::from_iter(items)).ok_or("there is nothing to choose")?)
    }

    fn tile(&mut self, project: &Document) -> Result<TileId, Refusal> {
        let set = self.pick(project.tilesets.iter())?;
        Ok(self.pick(&set.tiles)?.id)
    }

    fn tiles(&mut self, project: &Document) -> Result<Vec<TileId>, Refusal> {
        (0..self.random.usize(1..4)).map(|_| self.tile(project)).collect()
    }

    fn name(&mut self) -> String {
        ["", "a", "A", "b/c", "村", "12", "-5", "true", "Whole tile", "#102030"][self.random.usize(..10)]
            .to_owned()
    }

    fn size(&mut self) -> Size {
        Size::new(4 * self.random.u32(..5), 4 * self.random.u32(1..5))
    }

    fn point(&mut self) -> Point {
        Point::new(self.random.i32(-2..12), self.random.i32(-2..10))
    }

    fn image(&mut self) -> Image {
        let size = self.size().max(Size::square(3));
        image_file("added.png", &Bitmap::from_fn(size, |_| [self.random.u8(..), 7, 7, self.random.u8(..)]))
    }

    fn on_tileset(&mut self, editor: &mut Editor, project: &Document) -> Done {
        let (set, name) = (self.pick(project.tilesets.iter())?.id, self.name());
        match self.random.u8(..14) {
            12 | 13 => self.on_characters(editor, project, set),
            0 => editor.new_tileset(&name, self.size()).map(drop),
            1 => editor.rename_tileset(set, &name),
            2 => editor.hide_tileset(set, self.random.bool()),
            3 if project.tilesets.len() > 2 => pace::finish(editor.delete_tileset(set)),
            4 => editor.set_key_colour(set, self.pick([None, Some(Rgb::BLACK), Some(Rgb([255, 0, 255]))])?),
            5 => pace::finish(editor.change_sheet(
                set,
                &SheetChange::Cut {
                    tile: self.size(),
                    margin: self.random.u32(..2),
                    spacing: self.random.u32(..2),
                },
            ))
            .map(drop),
            6 => editor.set_maker_properties(set, self.random.u8(..4), &name),
            7 => editor.set_project_properties(ProjectProperties {
                name,
                tile_size: self.size(),
                ..ProjectProperties::of(project)
            }),
            8 => pace::finish(editor.change_sheet(
                set,
                &SheetChange::Correct {
                    from: None,
                    to: Some(self.pick([Slot::A2, Slot::A5])?),
                    side: Some(4),
                },
            ))
            .map(drop),
            9 => pace::finish(editor.change_sheet(set, &SheetChange::Put(Slot::A3, self.image()))).map(drop),
            10 => {
                pace::finish(editor.change_sheet(set, &SheetChange::Remove(self.pick([Slot::A2, Slot::A3])?)))
                    .map(drop)
            }
            _ => editor.add_images(set, vec![self.image(), self.image()], self.pick(Sizing::ALL)?).map(drop),
        }
    }

    fn on_characters(&mut self, editor: &mut Editor, project: &Document, set: TilesetId) -> Done {
        match (self.pick(project.characters.keys()), self.random.u8(..3)) {
            (Ok(&id), 0) => editor.rename_character(id, &self.name()),
            (Ok(&id), 1) => editor.delete_character(id),
            _ => editor.make_characters(set, &self.pick(LAYOUTS)?.0).map(drop),
        }
    }

    fn on_cut_up_art(&mut self, editor: &mut Editor, project: &Document) -> Done {
        let (set, position) = (self.pick(project.tilesets.iter())?.id, self.random.usize(..10));
        match self.random.u8(..6) {
            0 | 1 => editor.set_width(set, position, self.random.u32(..6)),
            2 | 3 => editor.start_run(set, position),
            4 => editor.join_run(set, position),
            _ => {
                let (reuse, extends) = (Some(set).filter(|_| self.random.bool()), self.random.bool());
                let tile_size = reuse.is_none().then(|| self.size());
                let options = TraceOptions { tile_size, reuse, extends, ..TraceOptions::default() };
                let pictures = [MapPicture::new(self.image().into())];
                let tracing = pace::finish(trace(project, &pictures, options)).map_err(Refusal::of)?;
                pace::finish(editor.add_tracing(&tracing, None)).map(drop)
            }
        }
    }

    fn on_tiles(&mut self, editor: &mut Editor, project: &Document) -> Done {
        let (set, tiles, position) =
            (self.pick(project.tilesets.iter())?, self.tiles(project)?, self.random.usize(..10));
        match self.random.u8(..6) {
            0 => editor.insert_tile(set.id, position).map(drop),
            1 => editor.duplicate_tiles(&tiles).map(drop),
            2 => pace::finish(editor.delete_tiles(&tiles)),
            3 => pace::finish(editor.merge_tiles(&pace::finish(duplicate_tiles(project, set)))),
            _ => editor.move_tiles(&tiles, set.id, position),
        }
    }

    fn on_pixels(&mut self, editor: &mut Editor, project: &Document) -> Done {
        let mut pixels = PixelEditor::new(self.tile(project)?);
        (pixels.tool, pixels.frame) = (self.pick(PixelTool::ALL)?, self.random.usize(..5) / 4);
        pixels.colour = [self.random.u8(..), 0, 99, self.pick([0, 25, 255])?];
        if self.random.u8(..4) == 0 {
            let shift = Transform::Shift(self.random.i32(..), self.random.i32(-9..9));
            return pixels
                .transform(editor, self.pick([Transform::FlipVertically, Transform::Rotate, shift])?);
        }
        pixels.press(editor, self.point())?;
        (0..3).try_for_each(|_| pixels.drag(editor, self.point()))?;
        pixels.release(editor);
        Ok(())
    }

    fn on_frames(&mut self, editor: &mut Editor, project: &Document) -> Done {
        let (tile, from, frame) = (self.tile(project)?, self.tiles(project)?, self.random.usize(..3));
        match self.random.u8(..9) {
            0 => editor
                .new_animation(self.pick(project.tilesets.iter())?.id, &self.name(), &from[1..])
                .map(drop),
            1 => editor.add_frames_from_tiles(tile, &from),
            2 => editor.add_frame_from_image(
                tile,
                self.pick(frame_sources(project))?.0,
                Rect::spanning(self.point(), self.point()),
            ),
            3 => editor.add_frames_from_images(tile, vec![self.image()], self.pick(Sizing::ALL)?).map(drop),
            4 => editor.move_frame(tile, frame, self.random.usize(..3)),
            5 => editor.copy_frame(tile, frame),
            6 => editor.delete_frame(tile, frame),
            7 => editor.set_wait(tile, &[frame], Wait { least: self.random.i32(-9..99), greatest: 80 }),
            _ => editor.rename_animation(tile, &self.name()),
        }
    }

    fn on_attributes(&mut self, editor: &mut Editor, project: &Document) -> Done {
        let tiles = self.tiles(project)?;
        let group = self.pick(form(project, &tiles))?;
        let owners = Vec::from_iter(tiles.iter().copied().map(Owner::Tile));
        match self.random.u8(..9) {
            0 => editor.add_attributes(&tiles, group.id),
            1 => editor.remove_attributes(&tiles, group.id),
            2 => {
                let values = [
                    Value::Bool(false),
                    Value::Integer(0),
                    Value::Number(0.5.into()),
                    Value::Text(String::new()),
                    Value::Colour(None),
                ];
                editor.edit_property(
                    &owners,
                    &[],
                    &PropertyEdit::Add(Property::new(self.name(), self.pick(values)?)),
                )
            }
            3 => {
                let edit = PropertyEdit::SetValue(self.name());
                editor.edit_property(&owners, &[0], &self.pick([edit, PropertyEdit::Remove])?)
            }
            4 | 5 => {
                let (shape, at) =
                    (self.pick([None, Some(3), Some(60)])?, (self.random.f32(), self.random.f32()));
                editor.click_flag(tiles[0], shape, self.pick(FlagMode::ALL)?, at, self.random.bool())
            }
            _ => pace::finish(editor.set_field(
                &tiles,
                &self.pick(group.fields)?.id,
                &FieldValue::Text(self.name()),
            )),
        }
    }

    fn on_map(&mut self, editor: &mut Editor, project: &Document) -> Done {
        let (map, name) = (self.pick(&project.maps)?, self.name());
        let (id, layer) = (map.id, self.pick(map.tile_layers())?.id);
        match self.random.u8(..13) {
            0 => editor.new_map(&name, self.size(), self.size(), Projection::Orthogonal).map(drop),
            1 => editor.rename_map(id, &name),
            2 if project.maps.len() > 1 => editor.delete_map(id),
            3 => editor.set_map_background(id, self.pick([None, Some([1, 2, 3, 4])])?),
            4 | 5 => {
                let size = Size::new(self.pick([3, 128, 129, 140])?, self.random.u32(1..6));
                pace::finish(editor.resize_map(
                    id,
                    size,
                    self.pick([Alignment::TopLeft, Alignment::Centre, Alignment::BottomRight])?,
                ))
            }
            6 => editor.add_layer(id, LayerKind::Tiles, Some(layer)).map(drop),
            7 => editor.copy_layer(id, layer).map(drop),
            8 => editor.shift_layer(id, layer, self.random.bool()),
            9 => editor.delete_layer(id, layer),
            10 => editor.set_layer_locked(id, layer, self.random.u8(..4) == 0),
            11 => editor.rename_layer(id, layer, &name),
            _ => editor.set_layer_opacity(id, layer, self.random.f64() * 1.2),
        }
    }

    fn on_cells(&mut self, editor: &mut Editor, project: &Document) -> Done {
        let map = self.pick(&project.maps)?;
        let layer = self.pick(map.tile_layers())?.id;
        let brush: Vec<_> = self.tiles(project)?.into_iter().map(Some).collect();
        let (tool, turn) = (self.pick(Tool::ALL)?, self.pick(Turn::ALL)?);
        let button = self.pick([Button::Left, Button::Left, Button::Right])?;
        let path = [(); 3].map(|()| {
            let x = self.random.i32(0..12) + if self.random.u8(..5) == 0 { 122 } else { -1 };
            let (cell, quarter) = (Point::new(x, self.random.i32(0..4)), self.random.u8(..4));
            Pointer { cell, quarter, button, shift: self.random.u8(..4) == 0, ..Pointer::default() }
        });
        let tools = &mut self.tools;
        tools.aim(map.id, Some(layer));
        // Now and then the brush stays, though its tiles may have been deleted since.
        if self.random.bool() {
            tools.brush = stamp_of_tiles(project, &brush, 2);
        }
        (tools.tool, tools.random, tools.code) =
            (tool, self.random.bool(), project.codes().last().map(|code| code.id));
        let acts = match self.random.u8(..14) {
            0 => {
                tools.select(Some(Rect::spanning(path[0].cell, path[1].cell)));
                Vec::new()
            }
            1 => vec![Act::Cut],
            2 => vec![Act::Paste(path[0].cell)],
            3 => vec![Act::TurnSelection(turn)],
            4 => vec![Act::Nudge(1, 0)],
            _ => vec![Act::Press(path[0]), Act::Drag(path[1]), Act::Release(path[2])],
        };
        // The button is released even after a refusal.
        acts.into_iter().for_each(|act| _ = pace::finish(tools.perform(editor, act)));
        Ok(())
    }

    fn on_tree(&mut self, editor: &mut Editor, project: &Document) -> Done {
        let (name, position) = (self.name(), self.random.usize(..2));
        match self.random.u8(..9) {
            0 => editor.add_code_group(&name, "").map(drop),
            1 => editor.add_code(position, &name, &name, "").map(drop),
            2 => pace::finish(editor.delete_code(self.pick(project.codes())?.id)),
            3 => {
                let (map, area) = (self.pick(&project.maps)?, Rect::spanning(self.point(), self.point()));
                self.tools.aim(map.id, None);
                self.tools.select(area.intersection(map.size.rect()));
                self.tools.save_structure(editor, &name, "saved").map(drop)
            }
            4 => editor.delete_structure(position, 0),
            5 => editor.add_parallax_preset(&name).map(drop),
            6 => editor.add_parallax_layer(position, self.pick(&project.maps)?.id).map(drop),
            7 => editor.move_parallax_layer(position, 0, 1),
            _ => editor.delete_parallax_preset(position),
        }
    }
}
