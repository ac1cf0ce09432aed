//! Object types in Tiled's project files, and their defaults in Phaser and Godot.

use crate::godot_runner::Godot;
use retile_editor::Editor;
use retile_editor::maps::{EnumEdit, FieldEdit, TypeEdit};
use retile_editor::properties::PropertyEdit;
use retile_model::types::{ObjectType, TypeOrigin, TypeShape};
use retile_model::{Document, Drawing, ObjectId, Owner, Property, Size, Value as Held};
use retile_tests::*;
use serde_json::{Value, json};

const PROJECT: &str = r##"{"folders": ["."], "later": 1, "propertyTypes": [
    {"id": 1, "name": "Enemy", "type": "class", "color": "#ffff0000", "drawFill": false, "useAs": ["object", "tile"], "members": [
        {"name": "health", "type": "int", "value": 10, "note": "kept"},
        {"name": "loot", "type": "class", "propertyType": "Loot", "value": {"chance": 1}},
        {"name": "side", "type": "int", "propertyType": "Side", "value": 2}]},
    {"id": 2, "name": "Loot", "type": "class", "useAs": ["property"], "members": [
        {"name": "chance", "type": "float", "value": 0.5}, {"name": "chest", "type": "object", "value": 0},
        {"name": "gold", "type": "int", "value": 3}]},
    {"id": 3, "name": "Side", "type": "enum", "storageType": "int", "values": ["left", "up", "right"], "valuesAsFlags": false},
    {"id": 7, "name": "Future", "type": "unknown"}]}"##;

/// The first enemy sets nothing. The second has its class and its health from its tile.
const MAP: &str = r#"{"width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, "orientation": "orthogonal",
    "tilesets": [{"firstgid": 1, "name": "art", "tilewidth": 8, "tileheight": 8, "tilecount": 2, "columns": 2,
        "image": "art.png", "imagewidth": 16, "imageheight": 8,
        "tiles": [{"id": 1, "type": "Enemy", "properties": [{"name": "health", "type": "int", "value": 20}]}]}],
    "layers": [{"type": "tilelayer", "name": "ground", "width": 2, "height": 2, "data": [1, 1, 1, 1]},
        {"type": "objectgroup", "name": "things", "objects": [
            {"id": 1, "type": "Enemy", "x": 0, "y": 0, "width": 8, "height": 8},
            {"id": 2, "gid": 2, "x": 8, "y": 8, "width": 8, "height": 8,
                "properties": [{"name": "loot", "type": "class", "propertytype": "Loot", "value": {"chest": 1}}]}]}]}"#;

fn files(project: &str) -> Vec<retile_formats::InputFile> {
    vec![
        text_file("quest.tiled-project", project),
        text_file("level.tmj", MAP),
        png("art.png", &art(16, 8, 1)),
    ]
}

fn quest() -> Document {
    document_of(files(PROJECT))
}

fn exported(document: &Document, format: &str, path: &str) -> Value {
    serde_json::from_slice(bytes(&convert(document, format), path)).unwrap()
}

#[test]
fn a_project_goes_back_unchanged_and_an_edit_keeps_what_retile_does_not_know() {
    let mut editor = Editor::new(quest());
    assert_eq!(bytes(&convert(editor.document(), "tiled"), "quest.tiled-project"), PROJECT.as_bytes());
    editor.edit_type(1, &TypeEdit::Rename("Drop".into())).unwrap();
    editor.edit_field(0, 0, &FieldEdit::Default(vec![0], PropertyEdit::SetValue("11".into()))).unwrap();
    editor.edit_enum(0, &EnumEdit::Remove(0)).unwrap();
    let mut expected: Value = serde_json::from_str(&PROJECT.replace("Loot", "Drop")).unwrap();
    let types = &mut expected["propertyTypes"];
    (types[0]["members"][0]["value"], types[0]["members"][2]["value"]) = (json!(11), json!(1));
    types[2]["values"] = json!(["up", "right"]);
    assert_eq!(exported(editor.document(), "tiled", "quest.tiled-project"), expected);
    editor.edit_type(0, &TypeEdit::Delete { with_objects: false }).unwrap();
    editor.new_type().unwrap();
    let project = exported(editor.document(), "tiled", "quest.tiled-project");
    let ids = project["propertyTypes"].as_array().unwrap().iter().map(|it| it["id"].clone());
    assert_eq!(Value::from_iter(ids), json!([2, 3, 7, 8]));
}

#[test]
fn types_that_were_made_here_come_back_whole_from_a_new_project() {
    let mut editor = Editor::new(varied_map(Drawing::BottomLeft));
    let tile = editor.document().tilesets[0].tiles[0].id;
    editor.new_type().unwrap();
    for (kind, number) in retile_editor::properties::kinds(&Default::default()).into_iter().zip(0..) {
        editor.add_field(0, &format!("field \"{number}\""), Some(kind)).unwrap();
    }
    editor.add_field(0, "mood", None).unwrap();
    editor.edit_enum(0, &EnumEdit::Add("calm, <wild>".into())).unwrap();
    editor.edit_field(0, 3, &FieldEdit::Limit(0, "0.5".into())).unwrap();
    editor.edit_field(0, 6, &FieldEdit::Target("Type".into())).unwrap();
    editor.edit_type(0, &TypeEdit::Shape(TypeShape::Ellipse)).unwrap();
    editor.edit_type(0, &TypeEdit::Picture(Some(tile))).unwrap();
    editor.edit_type(0, &TypeEdit::Size(Size::new(5, 7))).unwrap();
    let (ours, back) = (editor.document(), document_of(inputs(&convert(editor.document(), "tiled"))));
    let theirs = back.types.classes[0].clone();
    let look = |document, tile| retile_render::Sprite::of(tile).draw(document);
    assert_same_picture(&look(&back, theirs.tile.unwrap()), &look(ours, tile), 0, "the picture");
    assert_eq!(
        ObjectType { tile: Some(tile), origin: TypeOrigin::default(), ..theirs },
        ours.types.classes[0]
    );
    assert_eq!(back.types.enums[0].values, ["calm", "<wild>"]);
}

#[test]
fn the_members_of_a_nameless_class_are_reported_as_lost_in_tiled() {
    let mut editor = Editor::new(varied_map(Drawing::BottomLeft));
    editor.new_type().unwrap();
    let members = vec![Property::new("power", Held::Integer(3))];
    editor.add_field(0, "stats", Some(Property::new("", Held::Class(members)))).unwrap();
    assert_loses(&convert(editor.document(), "tiled"), "Tiled drops the members of “stats”");
}

#[test]
fn a_member_in_json_gets_the_type_of_its_field() {
    let document = quest();
    let loot = &document.properties(Owner::Object(document.maps[0].id, ObjectId::new(2)))[0];
    assert_eq!(loot.value, Held::Class(vec![Property::new("chest", Held::Object(Some(ObjectId::new(1))))]));
}

#[test]
fn phaser_gets_every_value() {
    let map = exported(&quest(), "phaser", "level.json");
    let values = |object: &Value| {
        let all = object["properties"].as_array().unwrap().iter().map(|it| it["value"].clone());
        Value::from_iter([object["type"].clone()].into_iter().chain(all))
    };
    let objects = Value::from_iter(map["layers"][1]["objects"].as_array().unwrap().iter().map(values));
    let loot = |chance: Value, chest: u8| json!({ "chance": chance, "chest": chest, "gold": 3 });
    assert_eq!(objects, json!([["Enemy", 10, loot(json!(1), 0), 2], ["Enemy", 20, loot(json!(0.5), 1), 2]]));
}

#[test]
#[cfg_attr(not(godot), ignore = "RETILE_GODOT is not set")]
fn godot_reads_every_value() {
    let output = convert(&quest(), "godot");
    let scene = output.files.iter().find(|file| file.path.ends_with("level.tscn")).unwrap();
    let printed =
        Godot::import(&output).script(&["--headless"], "objects", &[&format!("res://{}", scene.path)]);
    assert_eq!(
        printed,
        [
            r#"1 Enemy {"health":10,"loot":{"chance":1.0,"chest":0,"gold":3},"side":2}"#,
            r#"2 Enemy {"health":20,"loot":{"chance":0.5,"chest":1,"gold":3},"side":2}"#,
        ]
    );
}

#[test]
fn a_class_inside_itself_ends_and_one_that_multiplies_is_refused() {
    let class = |name: &str, inner: &str, count: usize| {
        let member =
            |at| json!({ "name": format!("m{at}"), "type": "class", "propertyType": inner, "value": {} });
        json!({ "name": name, "type": "class", "members": Vec::from_iter((0..count).map(member)) })
    };
    let project = |types: Vec<Value>| files(&json!({ "propertyTypes": types }).to_string());
    let map = exported(&document_of(project(vec![class("Enemy", "Enemy", 1)])), "phaser", "level.json");
    assert_eq!(map["layers"][1]["objects"][0]["properties"][0]["value"], json!({}));
    let nested = (0..10).map(|at| class(&format!("C{at}"), &format!("C{}", at + 1), 10)).collect();
    assert_says(&opened(project(nested)), "the type “C0” is over the limit of 1,024 fields");
}
