//! Random edits of object types, of their objects' values, and of references between objects.

use super::{Actor, Done};
use retile_editor::Editor;
use retile_editor::maps::{EnumEdit, FieldEdit, ObjectPointer, ObjectTool, ObjectTools, TypeEdit};
use retile_editor::properties::{PropertyEdit, joint_properties, kinds, property_rows};
use retile_model::types::TypeShape;
use retile_model::{Document, Owner, Point, Property, Rgb, Value};

impl Actor {
    pub fn on_types(&mut self, editor: &mut Editor, document: &Document, tools: &mut ObjectTools) -> Done {
        let Ok((at, class)) = self.pick(document.types.classes.iter().enumerate()) else {
            return editor.new_type().map(drop);
        };
        let (map, name) = (self.pick(&document.maps)?, self.name());
        let kind = self.pick(kinds(&document.types).into_iter().map(Some).chain([None, None]))?;
        match self.random.u8(..16) {
            0 if self.random.bool() => editor.duplicate_type(at).map(drop),
            0 => editor.type_from_object(map.id, self.pick(map.objects())?.id).map(drop),
            1 | 2 => {
                let edits = [
                    TypeEdit::Rename(name.clone()),
                    TypeEdit::Rename(format!("{name}{at}")),
                    TypeEdit::Colour(Rgb::WHITE),
                    TypeEdit::Picture(Some(self.tile(document)?)),
                    TypeEdit::Shape(self.pick([TypeShape::Point, TypeShape::Ellipse])?),
                    TypeEdit::Size(self.size()),
                    TypeEdit::Delete { with_objects: self.random.bool() },
                ];
                editor.edit_type(at, &self.pick(edits)?)
            }
            3..=5 => editor.add_field(at, &name, kind),
            6..=8 => {
                let edits = [
                    FieldEdit::Rename(name.clone()),
                    FieldEdit::Retype(kind),
                    FieldEdit::Default(vec![0], PropertyEdit::SetValue(name.clone())),
                    FieldEdit::Limit(self.random.usize(..2), self.random.i8(-9..9).to_string()),
                    FieldEdit::Target(class.name.clone()),
                    FieldEdit::MoveTo(0),
                    FieldEdit::Delete,
                ];
                editor.edit_field(at, self.pick(0..class.fields.len())?, &self.pick(edits)?).map(drop)
            }
            9 => {
                let edits = [
                    EnumEdit::Add(format!("{name}, x")),
                    EnumEdit::Rename(name.clone()),
                    EnumEdit::RenameValue(0, name),
                    EnumEdit::Remove(0),
                    EnumEdit::Flags(self.random.bool()),
                    EnumEdit::Delete,
                ];
                editor.edit_enum(self.pick(0..document.types.enums.len())?, &self.pick(edits)?)
            }
            10 | 11 => {
                let Point { x, y } = self.point();
                let pointer =
                    ObjectPointer { at: Point::new(8 * x, 8 * y).into(), ..ObjectPointer::default() };
                tools.follow(document, map.id);
                tools.choose(ObjectTool::Typed);
                tools.object_type = at;
                tools.press(editor, pointer).and(tools.release(editor, pointer))
            }
            12 => {
                let (from, to) = (self.pick(map.objects())?.id, self.pick(map.objects())?.id);
                let reference = PropertyEdit::Add(Property::new(name, Value::Object(Some(to))));
                editor.edit_property(&[Owner::Object(map.id, from)], &[], &reference)
            }
            _ => {
                let typed = self.pick(map.objects().filter(|it| document.type_of(it).is_some()))?;
                let owners = [Owner::Object(map.id, typed.id)];
                let (fields, own) = joint_properties(document, &owners);
                let row = self.pick(property_rows(&document.types, &fields, &own, 100))?;
                let digit = self.random.u8(..9).to_string();
                let text = self.pick([name, digit])?;
                let set = PropertyEdit::SetValue(text);
                editor.edit_property(
                    &owners,
                    &row.path,
                    &self.pick([set.clone(), set, PropertyEdit::Remove])?,
                )
            }
        }
    }
}
