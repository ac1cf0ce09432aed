//! Games' scripts and stories, as they are read and stored.

use retile_formats::project_file::{Part, document_changes, document_from_parts};
use retile_formats::{InputFile, Opened, missing};
use retile_model::script::*;
use retile_model::{
    Alignment, Document, Drawing, Exit, Figure, Layer, MapLink, Object, Page, Point, Position, Shape, Size,
    Trigger, limits, pace,
};
use retile_tests::*;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// A game of each version with common events or a database.
pub const GAMES: [&str; 7] =
    ["real/2000", "real/2003", "real/xp", "real/vx", "real/vx-ace-whole", "real/mv", "real/mz"];

/// The scripts of all events, and then those of all common events.
pub fn scripts(document: &Document) -> Vec<&Script> {
    let of_maps = document.maps.iter().flat_map(|map| map.objects()).flat_map(Object::scripts);
    let common = document.stories.iter().flat_map(|story| story.common_events.values());
    of_maps.chain(common.map(|event| &event.script)).collect()
}

fn list(lines: &[(i32, i32, Value)]) -> Value {
    let line = |(code, indent, parameters): &(i32, i32, Value)| json!({"code": code, "indent": indent, "parameters": parameters});
    lines.iter().chain([&(0, 0, json!([]))]).map(line).collect()
}

/// A game of MV whose only event has these lines, each a code, an indent and parameters.
pub fn small_game(lines: &[(i32, i32, Value)], common_events: &[&[(i32, i32, Value)]]) -> Vec<InputFile> {
    let event =
        json!({"id": 1, "name": "Ann", "x": 0, "y": 0, "pages": [{"trigger": 3, "list": list(lines)}]});
    let common =
        common_events.iter().map(|lines| json!({"name": "Common", "trigger": 0, "list": list(lines)}));
    let files = [
        (
            "Map001",
            json!({"tilesetId": 1, "width": 2, "height": 1, "data": vec![0; 12], "events": [null, event]}),
        ),
        ("Tilesets", json!([null, {"id": 1, "name": "Plain", "flags": [], "tilesetNames": []}])),
        ("MapInfos", json!([null, {"id": 1, "name": "Town", "order": 1, "parentId": 0, "scrollX": 0}])),
        (
            "System",
            json!({"gameTitle": "Small", "switches": ["", "Gate open", ""], "partyMembers": [2], "currencyUnit": "G"}),
        ),
        ("Items", json!([null, {"name": "Potion", "price": 50}, {"name": ""}])),
        ("CommonEvents", [Value::Null].into_iter().chain(common).collect()),
    ];
    Vec::from(
        files.map(|(name, value)| {
            InputFile::found(&format!("game/data/{name}.json"), value.to_string().into())
        }),
    )
}

fn actions(script: &Script) -> Vec<&Action> {
    script.iter().map(|command| &command.action).collect()
}

fn own_script(opened: &Opened) -> &Script {
    &opened.document.maps[0].objects().next().unwrap().event.as_ref().unwrap().pages[0].script
}

fn stored_again(document: &Document) -> Document {
    document_from_parts(document_changes(None, document).write).unwrap()
}

#[test]
fn a_list_of_commands_becomes_a_tree_and_the_database_a_story() {
    let lines = [
        (102, 0, json!([["Yes", "No"], -2])),
        (402, 0, json!([0, "Yes"])),
        (111, 1, json!([0, 1, 1])),
        (126, 2, json!([1, 1, 0, 3])),
        (411, 1, json!([])),
        (230, 2, json!([30])),
        (412, 1, json!([])),
        (402, 0, json!([1, "No"])),
        (403, 0, json!([])),
        (282, 1, json!([4])),
        (404, 0, json!([])),
    ];
    let opened = opened(small_game(&lines, &[]));
    let [Action::Choose { choices, cancel: Cancel::Branch(cancelled) }] = actions(own_script(&opened))[..]
    else {
        panic!("{:?}", own_script(&opened))
    };
    let [Action::If { condition, then, otherwise }] = actions(&choices[0].branch)[..] else {
        panic!("{choices:?}")
    };
    let (item, amount) =
        (ItemId { kind: ItemKind::Item, number: 1 }, Amount { count: Operand::Number(3), lost: true });
    assert_eq!(*condition, Condition::Switch { switch: 1, on: false });
    assert_eq!(**then, [Command { line: Some(3), action: Action::Give { item, amount } }]);
    assert_eq!(actions(otherwise), [&Action::Wait { milliseconds: 500 }]);
    assert_eq!(actions(cancelled), [&Action::Other { name: "Change Tileset".into(), raw: "[4]".into() }]);

    let document = clean(opened);
    let story = &document.stories[0];
    assert_eq!(story.switches, BTreeMap::from([(1, "Gate open".to_owned())]));
    assert_eq!((story.items.len(), &*story.items[&item].name, story.items[&item].price), (1, "Potion", 50));
    assert_eq!((&story.party[..], &*story.currency), (&[2][..], "G"));
    assert_eq!(
        document.maps[0].objects().next().unwrap().event.as_ref().unwrap().pages[0].trigger,
        Trigger::Autorun
    );
    assert_eq!(stored_again(&document), document);
}

#[test]
fn faults_of_scripts_get_one_message_that_names_their_events() {
    let call = |number: u32| (117, 0, json!([number]));
    let lines = [(411, 0, json!([])), (119, 3, json!(["nowhere"])), call(9), (125, 0, json!([0, 0, 5]))];
    let may_stop = [(111, 0, json!([0, 1, 0])), (115, 1, json!([])), (412, 0, json!([])), call(3)];
    let opened = opened(small_game(&lines, &[&[call(2)], &[call(1)], &may_stop]));
    assert_eq!(
        Vec::from_iter(complaints(&opened).into_iter().map(|it| &it.message)),
        ["some scripts have faults, and opened all the same. Indents are broken in event 1 of Map001. \
          A jump has no label in event 1 of Map001. An absent common event is called in event 1 of Map001. \
          Calls go on without end in common event 1 and common event 2."]
    );
    assert!(matches!(actions(own_script(&opened))[..], [Action::Jump(_), Action::Call(_), Action::Gold(_)]));
}

#[test]
fn branches_nest_only_up_to_the_limit_and_those_are_stored_and_written_back() {
    let mut lines = Vec::from_iter((0..5000).map(|indent| (111, indent, json!([0, 1, 0]))));
    lines.push((353, 0, json!([])));
    let files = small_game(&lines, &[]);
    let opened = opened(files.clone());
    assert_says(&opened, "Branches nested more than 100 deep are not shown in event 1 of Map001");
    assert_eq!(own_script(&opened).all().count(), limits::SCRIPT_DEPTH + 2);
    assert_eq!(stored_again(&opened.document), opened.document);
    assert_eq!(bytes(&convert(&opened.document, "rpg-maker"), "data/Map001.json"), *files[0].bytes);
}

#[test]
fn a_damaged_list_of_common_events_is_reported_and_the_rest_opens() {
    let mut files = small_game(&[(117, 0, json!([1]))], &[]);
    *files.last_mut().unwrap() = InputFile::found("game/data/CommonEvents.json", b"[null,{\"list".into());
    let opened = opened(files);
    assert_eq!(complaints(&opened).len(), 1);
    assert_says(&opened, "The game opened without it.");
    assert_eq!(bytes(&convert(&opened.document, "rpg-maker"), "data/CommonEvents.json"), b"[null,{\"list");
}

#[test]
fn what_an_object_says_goes_to_tiled_and_back_and_is_reported_elsewhere() {
    let say = |lines: &[&str], speaker: &str| {
        let lines = lines.iter().map(|&line| line.to_owned()).collect();
        Action::Say(Box::new(Message { lines, speaker: speaker.to_owned(), ..Message::default() }))
    };
    let speech = [say(&["<Keep> \"out\" & away", "", "Now"], ""), say(&["Please"], "Sign")];
    let mut document = varied_map(Drawing::BottomLeft);
    let layer = document.new_id();
    let map = document.map_mut(document.maps[0].id).unwrap();
    let sign = Object::new(map.new_object_id(), Shape::Point, Position::ZERO);
    let script = speech.iter().cloned().chain([Action::GameOver]).collect();
    map.layers.push(Layer::of_objects(layer, "Signs", vec![Object { script, ..sign }]));

    let output = convert(&document, "tiled");
    assert_loses(&output, "objects' scripts are not converted, except for what they say and their doors");
    let again = document_of(inputs(&output));
    let sign = again.maps[0].objects().find(|object| !object.script.is_empty()).unwrap();
    assert_eq!((&sign.script, sign.properties.len()), (&speech.into_iter().collect(), 0));
    assert_loses(&convert(&document, "tat"), "what objects say is not kept");
    assert_eq!(scripts(&stored_again(&document)), scripts(&document));
}

#[test]
fn a_game_of_2000_with_plain_names_is_known_by_its_dialogue() {
    let line = "Здравствуй, путник! Куда ты держишь путь в такую ночь?";
    // Windows-1251 has the Russian letters in Unicode's order.
    let text = Vec::from_iter(
        line.chars().map(|it| if it.is_ascii() { it as u8 } else { (it as u32 - 0x350) as u8 }),
    );
    let field = |id: u8, bytes: &[u8]| [&[id, bytes.len() as u8], bytes].concat();
    let only = |record: &[u8]| [&[1, 1], record, &[0]].concat();
    let script = [&[0xce, 0x7e, 0, text.len() as u8], &text[..], &[0; 5]].concat();
    let events = only(&field(5, &only(&field(0x34, &script))));
    let map = [&b"\x0aLcfMapUnit"[..], &field(0x51, &events), &[0]].concat();
    let opened = opened([InputFile::new("Map0001.lmu", map)]);
    assert!(matches!(&own_script(&opened)[0].action, Action::Say(message) if message.lines == [line]));
}

fn speaking_game() -> Vec<InputFile> {
    small_game(&[(101, 0, json!(["Actor1", 5, 0, 2])), (401, 0, json!(["Hello"]))], &[])
}

fn face_of(opened: &Opened) -> &retile_model::Image {
    let Action::Say(message) = &own_script(opened)[0].action else { panic!("it says nothing") };
    let Some(Figure::Frame { image, frame, .. }) = message.face else { panic!("it has no face") };
    assert_eq!(frame, Point::new(1, 1));
    opened.document.image(image).unwrap()
}

fn picture(path: &str) -> InputFile {
    InputFile { direct: false, ..png(path, &art(16, 8, 1)) }
}

#[test]
fn a_face_is_taken_from_its_own_folder_and_decoded_only_when_it_is_drawn() {
    let is_there = opened(speaking_game().into_iter().chain([picture("game/img/faces/Actor1.png")]));
    assert!(face_of(&is_there).bitmap().unwrap().is_deferred());
    assert_eq!(face_of(&is_there).bitmap(), Some(&art(16, 8, 1)));

    let absent = opened(speaking_game().into_iter().chain([picture("game/img/characters/Actor1.png")]));
    assert!(face_of(&absent).is_missing());
    assert_eq!((complaints(&absent).len(), missing::paths(&absent.document).len()), (0, 0));
    assert!(face_of(&drop_on(&absent.document, [png("Actor1.png", &art(16, 8, 1))])).is_missing());
    assert!(!face_of(&drop_on(&absent.document, [picture("stock/img/faces/Actor1.png")])).is_missing());
}

#[test]
fn a_project_with_a_damaged_face_opens_again() {
    let mut face = picture("game/img/faces/Actor1.png");
    face.bytes = face.bytes[..face.bytes.len() - 30].to_vec().into();
    let opened = opened(speaking_game().into_iter().chain([face]));
    assert!(!face_of(&opened).is_missing());
    assert_eq!(scripts(&stored_again(&opened.document)), scripts(&opened.document));
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn nearly_all_real_commands_are_understood_and_the_rest_have_their_names() {
    let (mut all, mut others) = (0, 0);
    for name in GAMES {
        let document = game(name);
        let commands = scripts(&document).into_iter().flat_map(Script::all).map(|command| &command.action);
        let mut unknown = BTreeMap::<&str, usize>::new();
        let counted = commands.filter(|action| !matches!(action, Action::Code { .. })).inspect(|action| {
            if let Action::Other { name, .. } = action {
                *unknown.entry(name).or_default() += 1;
            }
        });
        let count = counted.count();
        println!("{name}: {} of {count} are not understood: {unknown:?}", unknown.values().sum::<usize>());
        assert!(count > 0 && unknown.keys().all(|it| !it.starts_with("Command ")), "{name}: {unknown:?}");
        (all, others) = (all + count, others + unknown.values().sum::<usize>());
    }
    assert!(others * 20 <= all, "{others} of {all}");
}

/// The parts that version 3 would have stored: no stories or scripts, and a door for each transfer.
fn as_version_3(document: &Document) -> Vec<Part> {
    let mut old = Document { stories: Vec::new(), ..document.clone() };
    for id in document.maps.iter().map(|map| map.id) {
        for object in old.map_mut(id).unwrap().leaves_mut().filter_map(|it| it.objects_mut()).flatten() {
            object.exits.clear();
            for (position, page) in
                std::sync::Arc::make_mut(object.event.as_mut().unwrap()).pages.iter_mut().enumerate()
            {
                let door = |(map, cell): (&MapLink, Point)| Exit {
                    page: Some(position),
                    ..Exit::new(map.clone(), cell)
                };
                object.exits.extend(page.script.destinations().map(door));
                *page = Page {
                    look: page.look,
                    priority: page.priority,
                    through: page.through,
                    ..Default::default()
                };
            }
        }
    }
    let mut parts = document_changes(None, &old).write;
    for part in
        parts.iter_mut().filter(|it| it.name == "retile-project.json" || it.name.starts_with("scenes/"))
    {
        let mut value: Value = serde_json::from_slice(&part.bytes).unwrap();
        if value.as_object_mut().unwrap().remove("has_scripts").is_none() {
            value["version"] = 3.into();
        }
        part.bytes = value.to_string().into_bytes().into();
    }
    parts
}

/// Shifts the content of the map that most doors lead to, and copies an event with a door to another map.
fn resize_and_copy(document: &mut Document) {
    let target = document.maps.iter().max_by_key(|map| document.doors_into(map.id).len()).unwrap().clone();
    let mut editor = retile_editor::Editor::new(document.clone());
    let size = Size::new(target.size.width + 2, target.size.height + 3);
    pace::finish(editor.resize_map(target.id, size, Alignment::BottomRight)).unwrap();
    *document = editor.document().clone();
    let events = || document.maps.iter().flat_map(|map| map.objects());
    let mut copy = events().max_by_key(|event| event.exits.len()).unwrap().clone();
    let other = document.maps.iter().rfind(|map| map.id != target.id && map.objects().next().is_some());
    let map = document.map_mut(other.unwrap_or(&target).id).unwrap();
    copy.id = map.new_object_id();
    map.leaves_mut().find_map(|layer| layer.objects_mut()).unwrap().push(copy);
    retile_story::refresh_doors(document);
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn older_projects_gain_their_scripts_and_their_autosaves_keep_them() {
    for name in ["real/2003", "real/xp", "real/vx", "real/mv"] {
        let mut document = game(name);
        resize_and_copy(&mut document);
        let mut parts = as_version_3(&document);
        let gained = document_from_parts(parts.clone()).unwrap();
        assert!(gained.maps == document.maps, "{name}");
        let (new, old) = (&gained.stories[0], &document.stories[0]);
        assert!(
            (&new.common_events, &new.switches, &new.music)
                == (&old.common_events, &old.switches, &old.music),
            "{name}"
        );

        // Only the edited map's parts and the manifest are written anew.
        let mut edited = gained.clone();
        edited.map_mut(gained.maps[0].id).unwrap().name = "Renamed".to_owned();
        let changes = document_changes(Some(&gained), &edited);
        parts.retain(|part| {
            !changes.remove.contains(&part.name) && changes.write.iter().all(|it| it.name != part.name)
        });
        parts.extend(changes.write);
        let again = document_from_parts(parts).unwrap();
        assert!((&again.maps, &again.stories) == (&edited.maps, &edited.stories), "{name}");
    }
}

#[test]
fn the_released_project_gains_its_scripts() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/release-12bd3b9/project.retile");
    let document = open_path(path.as_ref()).document;
    assert!(!document.stories.is_empty());
    assert!(scripts(&document).iter().any(|script| script.destinations().next().is_some()));
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn each_version_has_a_hero_and_names_and_is_stored_whole() {
    for name in GAMES.into_iter().filter(|name| *name != "real/mz") {
        let document = game(name);
        let [story] = &document.stories[..] else { panic!("{name}: {} stories", document.stories.len()) };
        assert!(!story.actors.is_empty() && !story.items.is_empty() && story.window.is_some(), "{name}");
        assert!(story.actors.contains_key(&story.party[0]), "{name}");
        let again = stored_again(&document);
        assert!((&again.maps, &again.stories) == (&document.maps, &document.stories), "{name}");
    }
}
