//! Defining object types, placing their objects, and references between objects.

use retile_editor::Editor;
use retile_editor::Refusal;
use retile_editor::maps::{EnumEdit, FieldEdit, ObjectPointer, ObjectTool, ObjectTools, TypeEdit};
use retile_editor::properties::PropertyEdit;
use retile_model::types::TypeShape;
use retile_model::{Drawing, MapId, Object, ObjectId, Owner, Position, Property, Shape, Size, Value, pace};
use retile_tests::*;

const HEALTH: usize = 0;
const MOOD: usize = 1;
const FRIEND: usize = 2;

/// A map, and the type Enemy with a number from 1 to 99, an enum and a reference.
struct Level {
    editor: Editor,
    tools: ObjectTools,
    map: MapId,
}

fn level() -> Level {
    let mut editor = Editor::new(varied_map(Drawing::BottomLeft));
    let map = editor.new_map("Level", Size::square(10), Size::square(16), Default::default()).unwrap();
    editor.new_type().unwrap();
    editor.edit_type(0, &TypeEdit::Rename("Enemy".into())).unwrap();
    editor.add_field(0, "health", Some(Property::new("", Value::Integer(10)))).unwrap();
    editor.edit_field(0, HEALTH, &FieldEdit::Limit(0, "1".into())).unwrap();
    editor.edit_field(0, HEALTH, &FieldEdit::Limit(1, "99".into())).unwrap();
    editor.add_field(0, "mood", None).unwrap();
    editor.edit_enum(0, &EnumEdit::Add("calm, angry, asleep".into())).unwrap();
    editor.add_field(0, "friend", Some(Property::new("", Value::Object(None)))).unwrap();
    Level { editor, tools: ObjectTools::default(), map }
}

impl Level {
    fn place(&mut self, x: f64) -> ObjectId {
        let pointer = ObjectPointer { at: Position::new(x, 40.0), ..ObjectPointer::default() };
        self.tools.follow(self.editor.document(), self.map);
        self.tools.choose(ObjectTool::Typed);
        self.tools
            .press(&mut self.editor, pointer)
            .and(self.tools.release(&mut self.editor, pointer))
            .unwrap();
        self.selected()[0]
    }

    fn select(&mut self, ids: &[ObjectId]) {
        self.tools.follow(self.editor.document(), self.map);
        self.tools.select(ids.iter().copied());
    }

    fn selected(&self) -> Vec<ObjectId> {
        self.tools.selection().iter().copied().collect()
    }

    fn object(&self, id: ObjectId) -> &Object {
        self.editor.document().map(self.map).unwrap().object(id).unwrap()
    }

    fn set(&mut self, id: ObjectId, field: usize, text: impl ToString) -> Result<(), Refusal> {
        let edit = PropertyEdit::SetValue(text.to_string());
        self.editor.edit_property(&[Owner::Object(self.map, id)], &[field], &edit)
    }

    /// All its values, as an engine gets them.
    fn values(&self, id: ObjectId) -> String {
        let mut document = self.editor.document().clone();
        document.fill_in_defaults();
        let all = document.properties(Owner::Object(self.map, id)).iter();
        Vec::from_iter(all.map(|it| format!("{}={}", it.name, it.value))).join(" ")
    }

    fn field(&mut self, at: usize, edit: FieldEdit) -> usize {
        self.editor.edit_field(0, at, &edit).unwrap()
    }
}

#[test]
fn an_object_follows_its_defaults_until_it_has_values_of_its_own() {
    let mut level = level();
    let (plain, boss) = (level.place(24.0), level.place(72.0));
    assert_eq!(
        (level.object(plain).at, level.object(plain).size),
        (Position::new(16.0, 32.0), Position::new(16.0, 16.0))
    );
    level.set(boss, HEALTH, 50).unwrap();
    assert_eq!(level.set(boss, HEALTH, 100).unwrap_err().0, "Enter a number from 1 to 99.");
    assert!(level.set(boss, MOOD, "hungry").is_err());
    level.field(HEALTH, FieldEdit::Default(vec![0], PropertyEdit::SetValue("12".into())));
    assert_eq!(level.values(plain), "health=12 mood=calm friend=0");
    assert_eq!(level.values(boss), "health=50 mood=calm friend=0");
    level.editor.edit_property(&[Owner::Object(level.map, boss)], &[HEALTH], &PropertyEdit::Remove).unwrap();
    assert_eq!(level.object(boss).properties, []);
}

#[test]
fn a_click_on_an_object_of_the_type_in_hand_selects_it() {
    let mut level = level();
    let (first, second) = (level.place(24.0), level.place(40.0));
    assert_ne!(first, second);
    assert_eq!(level.place(26.0), first);
}

#[test]
fn changes_to_a_type_follow_through_to_its_objects() {
    let mut level = level();
    let boss = level.place(24.0);
    level.set(boss, HEALTH, 50).and(level.set(boss, MOOD, "angry")).unwrap();
    level.editor.edit_type(0, &TypeEdit::Rename("Monster".into())).unwrap();
    level.field(HEALTH, FieldEdit::Rename("life".into()));
    level.editor.edit_enum(0, &EnumEdit::RenameValue(1, "wild".into())).unwrap();
    assert_eq!(level.field(HEALTH, FieldEdit::Limit(1, "20".into())), 1);
    assert_eq!(
        (level.object(boss).class.as_str(), level.values(boss).as_str()),
        ("Monster", "life=20 mood=wild friend=0")
    );
    level.field(HEALTH, FieldEdit::Retype(Some(Property::new("", Value::Text(String::new())))));
    level.editor.edit_enum(0, &EnumEdit::Remove(1)).unwrap();
    assert_eq!(level.object(boss).properties, [Property::new("life", Value::Text("20".into()))]);
    level.field(HEALTH, FieldEdit::Delete);
    level.editor.edit_type(0, &TypeEdit::Delete { with_objects: false }).unwrap();
    assert_eq!((level.object(boss).class.as_str(), level.values(boss).as_str()), ("", "mood=calm friend=0"));
    level.editor.undo();
    level.editor.edit_type(0, &TypeEdit::Delete { with_objects: true }).unwrap();
    assert_eq!(level.editor.document().map(level.map).unwrap().objects().count(), 0);
}

#[test]
fn a_value_that_an_empty_enum_lacks_outlasts_changes_to_the_enum() {
    for edit in [EnumEdit::Rename("Teams".into()), EnumEdit::Add("red, blue".into()), EnumEdit::Delete] {
        let mut level = level();
        let boss = level.place(24.0);
        let own = PropertyEdit::Add(Property::new("team", Value::Text("blue".into())));
        level.editor.edit_property(&[Owner::Object(level.map, boss)], &[], &own).unwrap();
        level.editor.add_field(0, "team", None).unwrap();
        level.editor.edit_enum(1, &edit).unwrap();
        assert_eq!(level.values(boss), "health=10 mood=calm friend=0 team=blue", "{edit:?}");
    }
}

#[test]
fn an_object_keeps_its_own_values_when_a_type_is_made_of_it() {
    let mut level = level();
    let boss = level.place(24.0);
    level.set(boss, HEALTH, 50).unwrap();
    let own = level.object(boss).properties.clone();
    let at = level.editor.type_from_object(level.map, boss).unwrap();
    assert_eq!(level.editor.document().types.classes[at].fields[HEALTH].default, own[0]);
    assert_eq!(level.object(boss).properties, own);
}

#[test]
fn objects_take_a_new_picture_where_they_stand_and_a_deleted_tile_leaves_the_type() {
    let mut level = level();
    let enemy = level.place(24.0);
    let before = level.object(enemy).clone();
    let tile = level.editor.document().tilesets[0].tiles[0].id;
    level.editor.edit_type(0, &TypeEdit::Picture(Some(tile))).unwrap();
    let Object { shape, at, size, .. } = level.object(enemy);
    assert!(matches!(shape, Shape::Tile { tile: shown, .. } if *shown == tile));
    assert_eq!((at.x() + size.x() / 2.0, at.y()), (24.0, 48.0));
    level.editor.edit_type(0, &TypeEdit::Shape(TypeShape::Rectangle)).unwrap();
    assert_eq!(*level.object(enemy), before);
    level.editor.undo();
    let mut document = level.editor.document().clone();
    pace::finish(document.replace_tiles(&[(tile, None)].into()));
    assert_eq!(document.types.classes[0].tile, None);
}

#[test]
fn references_follow_duplicating_cutting_and_deleting() {
    let mut level = level();
    let (guard, king) = (level.place(24.0), level.place(72.0));
    level.set(guard, FRIEND, king.get()).unwrap();
    let friend = |level: &Level, id| level.object(id).properties[0].value.clone();

    level.select(&[guard, king]);
    level.tools.duplicate(&mut level.editor).unwrap();
    let copies = level.selected();
    assert_eq!(friend(&level, copies[0]), Value::Object(Some(copies[1])));
    level.select(&[guard]);
    level.tools.duplicate(&mut level.editor).unwrap();
    assert_eq!(friend(&level, level.selected()[0]), Value::Object(Some(king)));

    level.select(&[king]);
    level.tools.cut(&mut level.editor).and(level.tools.paste(&mut level.editor, Position::ZERO)).unwrap();
    assert_eq!((level.selected(), friend(&level, guard)), (vec![king], Value::Object(Some(king))));
    assert_eq!(level.tools.index().references().len(), 3);
    level.tools.delete(&mut level.editor).unwrap();
    assert_eq!(friend(&level, guard), Value::Object(None));
    level.editor.undo();
    assert_eq!(friend(&level, guard), Value::Object(Some(king)));

    let layer = level.tools.layer.unwrap();
    let copy = level.editor.copy_layer(level.map, layer).unwrap();
    let copied = level.editor.document().map(level.map).unwrap().layer(copy).unwrap().objects();
    assert_eq!(copied[0].properties[0].value, Value::Object(Some(copied[copied.len() - 1].id)));
}

#[test]
fn a_reference_that_is_pasted_on_another_map_does_not_point_to_a_stranger() {
    let mut level = level();
    let (guard, king) = (level.place(24.0), level.place(72.0));
    level.set(guard, FRIEND, king.get()).unwrap();
    level.select(&[guard]);
    level.tools.copy(level.editor.document()).unwrap();
    level.map = level.editor.duplicate_map(level.map).unwrap();
    level.select(&[]);
    level.tools.paste(&mut level.editor, Position::ZERO).unwrap();
    assert_eq!(level.values(level.selected()[0]), "health=10 mood=calm friend=0");
}

#[test]
fn a_reference_points_only_to_its_target_type() {
    let mut level = level();
    let (guard, king) = (level.place(24.0), level.place(72.0));
    level.editor.new_type().unwrap();
    level.field(FRIEND, FieldEdit::Target("Type".into()));
    level.editor.edit_type(1, &TypeEdit::Rename("Door".into())).unwrap();
    assert!(level.set(guard, FRIEND, king.get()).unwrap_err().0.contains("the type “Door”"));
    level.tools.object_type = 1;
    let door = level.place(100.0);
    level.set(guard, FRIEND, door.get()).unwrap();
}
