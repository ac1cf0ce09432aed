//! A small game: a guard, a chest and a shop in a harbour, and a gate to a cave.

use retile_model::script::*;
use retile_model::{
    Actor, CommonEvent, Content, Document, Event, Item, Layer, Map, MapLink, Object, ObjectId, ObjectLayer,
    Page, Point, Position, Shape, Size, SourceFormat, Story,
};
use retile_story::{Address, Home};
use std::sync::Arc;

pub const POTION: ItemId = ItemId { kind: ItemKind::Item, number: 1 };
pub const KEY: ItemId = ItemId { kind: ItemKind::Item, number: 2 };
pub const GUARD: u32 = 1;
pub const CHEST: u32 = 2;
pub const TRAINER: u32 = 4;

pub fn script<const N: usize>(actions: [Action; N]) -> Script {
    actions.into_iter().zip(0..).map(|(action, line)| Command { line: Some(line), action }).collect()
}

pub fn message(text: &str) -> Message {
    Message { lines: text.lines().map(str::to_owned).collect(), ..Message::default() }
}

pub fn say(text: &str) -> Action {
    Action::Say(Box::new(message(text)))
}

pub fn give(item: ItemId, count: i64) -> Action {
    Action::Give { item, amount: Amount { count: Operand::Number(count.abs()), lost: count < 0 } }
}

pub fn when(condition: Condition, then: Script, otherwise: Script) -> Action {
    Action::If { condition, then, otherwise }
}

pub fn ruby(text: &str) -> Action {
    Action::Code { language: Language::Ruby, text: text.to_owned() }
}

/// A command on the first page of an event in the harbour.
pub fn address(document: &Document, event: u32, command: usize) -> Address {
    Address {
        home: Home::Object { map: document.maps[0].id, object: ObjectId::new(event), page: Some(0) },
        command,
    }
}

fn guard() -> Vec<Page> {
    let cave = MapLink::File { path: "data/Map022.json".into(), number: 22 };
    let enter = Action::Transfer { to: Destination::Cell(cave, Point::new(9, 13)), facing: None };
    let choices = [("Yes", script([enter])), ("No", script([]))]
        .map(|(text, branch)| Choice { text: text.into(), branch });
    let open = Action::SetSwitches { switches: Slots::Range(1, 3), to: Switching::On };
    let first = script([
        say("\\n<Guard>Halt, \\N[1]! The \\C[2]café\\C[0] is\nclosed today."),
        when(
            Condition::Switch { switch: 2, on: true },
            script([Action::Choose { choices: choices.into(), cancel: Cancel::Takes(1) }]),
            script([when(
                Condition::Item { item: KEY, held: true },
                script([give(KEY, -1), open]),
                script([]),
            )]),
        ),
    ]);
    let conditions =
        vec![Condition::Switch { switch: 2, on: true }, Condition::SelfSwitch { letter: 'A', on: true }];
    vec![page(first), Page { conditions, ..page(script([say("=1+1")])) }]
}

fn page(script: Script) -> Page {
    Page { script, ..Page::default() }
}

fn story() -> Story {
    let item = |name: &str, price| Item { name: name.into(), price, description: String::new() };
    let holds = |number| Condition::Variable {
        variable: 1,
        comparison: Comparison::Equal,
        to: Operand::Number(number),
    };
    let open_chest = script([
        when(holds(1), script([give(POTION, 1)]), script([])),
        when(holds(2), script([give(KEY, 1)]), script([])),
        say("Found number \\V[1]."),
        Action::Call(Callee::Common(1)),
    ]);
    Story {
        folder: "data".into(),
        format: SourceFormat::MakerMv,
        switches: [(2, "Gate open".into())].into(),
        variables: [(1, "Loot".into())].into(),
        items: [(POTION, item("Potion", 50)), (KEY, item("Rusty key", 0))].into(),
        actors: [(1, Actor { name: "Mira".into(), ..Actor::default() })].into(),
        common_events: [(
            1,
            CommonEvent { name: "Open chest".into(), script: open_chest, ..Default::default() },
        )]
        .into(),
        party: vec![1],
        currency: "G".into(),
        ..Story::default()
    }
}

pub fn harbour() -> Document {
    let mut document = Document { stories: vec![Arc::new(story())], ..Document::default() };
    let loot = Action::SetVariables {
        variables: Slots::Range(1, 1),
        operation: Operation::Set,
        operand: Operand::Number(2),
    };
    let wares = vec![Ware { item: POTION, price: None }, Ware { item: KEY, price: Some(7) }];
    let shop = Action::Shop { wares, buys_back: true, traded: script([]), left: script([]) };
    let fight =
        Condition::Code("pbTrainerBattle(PBTrainers::CAMPER,\"Jeff\",_I(\"Ow (really)!\"),false)".into());
    let events = [
        ("Guard", guard()),
        ("Chest", vec![page(script([loot, Action::Call(Callee::Common(1))]))]),
        ("@Shop", vec![page(script([shop]))]),
        (
            "Jeff",
            vec![page(script([when(
                fight,
                script([ruby("Kernel.pbItemBall(\n:POKEBALL, 5)")]),
                script([]),
            )]))],
        ),
    ];
    let objects = events.into_iter().zip(1..).map(|((name, pages), id)| Object {
        name: name.into(),
        kind: retile_model::ObjectKind::Event,
        size: Position::new(32.0, 32.0),
        event: Some(Arc::new(Event { pages, shown: Some(0), source: None })),
        ..Object::new(ObjectId::new(id), Shape::Rectangle, Position::new(f64::from(32 * id), 64.0))
    });
    let mut objects = Some(Arc::new(objects.collect()));
    for (name, number) in [("Harbour", 1), ("Cave", 22)] {
        let mut map = Map::new(document.new_id(), name, Size::square(20), Size::square(32));
        (map.path, map.number, map.last_object) = (format!("data/Map{number:03}.json"), number, 4);
        let layer = ObjectLayer { objects: objects.take().unwrap_or_default(), ..ObjectLayer::default() };
        map.layers.push(Layer::new(document.new_id(), "Events", Content::Objects(layer)));
        document.add_map(map);
    }
    retile_story::refresh_doors(&mut document);
    document
}
