//! The sample's story: the miller is locked out, and Gran has the spare key.

use crate::objects::object;
use crate::people::{GRAN, MILLER, PEDLAR, Villager, WREN};
use retile_model::script::*;
use retile_model::*;
use std::sync::Arc;

const HONEY: ItemId = ItemId { kind: ItemKind::Item, number: 1 };
const APPLE: ItemId = ItemId { kind: ItemKind::Item, number: 2 };
const KEY: ItemId = ItemId { kind: ItemKind::Item, number: 3 };
const HONEY_PRICE: u32 = 8;
/// The switches, and the one variable.
const HELPING: u32 = 1;
const GRAN_PLEASED: u32 = 2;
const MILL_OPEN: u32 = 3;
const GUESS: u32 = 1;

/// A villager whose pictures are in the project.
pub struct Speaker {
    name: &'static str,
    look: Look,
    face: Figure,
}

impl Speaker {
    fn new(document: &mut Document, villager: Villager) -> Self {
        let mut add =
            |path: &str, bitmap| document.add_image(Image { path: path.to_owned(), ..Image::new(bitmap) });
        let path = format!("characters/${}.png", villager.name);
        let (image, face) =
            (add(&path, villager.sheet()), add(&format!("faces/{}.png", villager.name), villager.face()));
        let character = Character::on_sheet(
            CharacterId { image, slot: 0 },
            &path,
            SourceFormat::None,
            SheetLayout::Single,
        );
        let look = character.look();
        Arc::make_mut(&mut document.characters).insert(character.id, character);
        Self {
            name: villager.name,
            look,
            face: Figure::Frame { image: face, frames: Size::square(1), frame: Point::default() },
        }
    }

    fn says(&self, text: &str) -> Action {
        Action::Say(Box::new(Message {
            speaker: self.name.to_owned(),
            face: Some(self.face),
            ..message(text)
        }))
    }

    fn page<const N: usize>(&self, conditions: &[Condition], actions: [Action; N]) -> Page {
        let (look, priority) = (Some(self.look), Priority::Level);
        Page { conditions: conditions.to_vec(), look, priority, script: script(actions), ..Page::default() }
    }
}

fn message(text: &str) -> Message {
    Message { lines: text.lines().map(str::to_owned).collect(), ..Message::default() }
}

fn tell(text: &str) -> Action {
    Action::Say(Box::new(message(text)))
}

fn script<const N: usize>(actions: [Action; N]) -> Script {
    actions.into_iter().collect()
}

fn either<const A: usize, const B: usize>(
    condition: Condition,
    then: [Action; A],
    otherwise: [Action; B],
) -> Action {
    Action::If { condition, then: script(then), otherwise: script(otherwise) }
}

fn is_on(switch: u32) -> Condition {
    Condition::Switch { switch, on: true }
}

fn has(item: ItemId) -> Condition {
    Condition::Item { item, held: true }
}

fn turn_on(switch: u32) -> Action {
    Action::SetSwitches { switches: Slots::Range(switch, switch), to: Switching::On }
}

fn amount(count: i64) -> Amount {
    Amount { count: Operand::Number(count.abs()), lost: count < 0 }
}

fn give(item: ItemId, count: i64) -> Action {
    Action::Give { item, amount: amount(count) }
}

const DONE: Condition = Condition::SelfSwitch { letter: 'A', on: true };
const FINISH: Action = Action::SetSelfSwitch { letter: 'A', on: true };

fn event(name: &str, at: (i32, i32), pages: Vec<Page>) -> Object {
    let event = Some(Arc::new(Event { pages, shown: Some(0), source: None }));
    Object { kind: ObjectKind::Event, event, ..object(name, Shape::Rectangle, at) }
}

/// Adds the story and its people. It returns the hero, the miller, the pedlar and Gran.
pub fn add_story(document: &mut Document) -> [Speaker; 4] {
    let cast = [WREN, MILLER, PEDLAR, GRAN].map(|villager| Speaker::new(document, villager));
    let item = |name: &str, description: &str, price| Item {
        name: name.to_owned(),
        description: description.to_owned(),
        price,
    };
    let hero = Actor { name: cast[0].name.to_owned(), look: Some(cast[0].look), face: Some(cast[0].face) };
    document.stories.push(Arc::new(Story {
        title: "The Miller's Key".to_owned(),
        switches: [
            (HELPING, "Helping the miller"),
            (GRAN_PLEASED, "Gran has her honey"),
            (MILL_OPEN, "Mill open"),
        ]
        .map(|(number, name)| (number, name.to_owned()))
        .into(),
        variables: [(GUESS, "Sheep counted".to_owned())].into(),
        items: [
            (HONEY, item("Honey", "From the hives above the waterfall.", HONEY_PRICE)),
            (APPLE, item("Apple", "Only slightly pecked.", 2)),
            (KEY, item("Mill key", "Heavy, and white with flour.", 0)),
        ]
        .into(),
        actors: [(1, hero)].into(),
        party: vec![1],
        currency: "coins".to_owned(),
        ..Story::default()
    }));
    cast
}

fn miller(wren: &Speaker, odo: &Speaker) -> Vec<Page> {
    let choice = |text: &str, branch| Choice { text: text.to_owned(), branch };
    let errand = script([
        odo.says("Gran keeps the spare, in the \\C[6]cottage\\C[0] behind me. She parts\nwith nothing before tea, so buy her some \\C[6]honey\\C[0] from the pedlar."),
        Action::Gold(amount(10)),
        tell("\\N[1] gets \\C[6]10 coins\\C[0]."),
        turn_on(HELPING),
    ]);
    let choices = vec![
        choice("I will help.", errand),
        choice("Later, perhaps.", script([odo.says("I am not going anywhere. I can't.")])),
    ];
    let hops = Route { steps: vec![Step::Jump(Point::default()); 2], ..Route::default() };
    let short_of_coins = Condition::Gold { comparison: Comparison::Under, amount: HONEY_PRICE.into() };
    let refill = either(
        short_of_coins,
        [
            odo.says("You spent it on apples? Here. \\C[6]Honey\\C[0], this time."),
            Action::Gold(amount(HONEY_PRICE.into())),
        ],
        [odo.says("The pedlar is the one in green, below the well.")],
    );
    let greeting = [
        odo.says("\\N[1]! Over here, quickly!"),
        tell(
            "Walk with the \\C[4]arrow keys\\C[0], or tap where you want to go.\nPress \\C[4]Enter\\C[0] to talk, or tap someone.",
        ),
        FINISH,
    ];
    vec![
        Page { trigger: Trigger::Autorun, ..odo.page(&[], greeting) },
        odo.page(&[DONE], [odo.says("I have dropped the key of the mill down the well,\nwith the whole harvest waiting."), Action::Choose { choices, cancel: Cancel::Takes(1) }]),
        odo.page(&[is_on(HELPING)], [either(has(HONEY), [odo.says("That is her favourite. In you go.")], [refill])]),
        odo.page(&[has(KEY)], [
            wren.says("One key, only a little sticky."),
            Action::Move { who: Who::This, route: hops, waits: true },
            odo.says("There will be bread tomorrow! Take this for your trouble."),
            Action::Gold(amount(25)),
            tell("\\N[1] gets \\C[6]25 coins\\C[0], and the quest is done.\nStop playing and click anyone, to read the script behind them."),
            turn_on(MILL_OPEN),
            give(KEY, -1),
        ]),
        odo.page(&[is_on(MILL_OPEN)], [odo.says("Have you tried the chest by the waterfall?")]),
    ]
}

fn pedlar(fen: &Speaker) -> Vec<Page> {
    let wares = [HONEY, APPLE].map(|item| Ware { item, price: None }).into();
    let shop = Action::Shop { wares, buys_back: true, traded: Script::default(), left: Script::default() };
    let ways = [Facing::Right, Facing::Right, Facing::Left, Facing::Left];
    let round = Route {
        steps: ways.map(|way| Step::Walk(Heading::Straight(way))).into(),
        repeats: true,
        skips_blocked: false,
    };
    let movement = Movement { wander: Wander::Route(round), ..Movement::default() };
    vec![Page { movement, ..fen.page(&[], [fen.says("Honey! Apples! All of it honestly come by."), shop]) }]
}

fn gran(gran: &Speaker) -> Vec<Page> {
    let swap = [
        gran.says("Honey! You good child. I suppose Odo wants his key."),
        give(HONEY, -1),
        give(KEY, 1),
        tell("\\N[1] gets the \\C[6]mill key\\C[0]."),
        turn_on(GRAN_PLEASED),
    ];
    let pages = [
        gran.page(&[], [either(has(HONEY), swap, [gran.says("Tea without \\C[6]honey\\C[0]. What a day.")])]),
        gran.page(&[is_on(GRAN_PLEASED)], [gran.says("That is the third key this year.")]),
    ];
    pages
        .map(|page| Page {
            movement: Movement { wander: Wander::Random, speed: 2, ..Movement::default() },
            ..page
        })
        .into()
}

fn chest() -> Vec<Page> {
    let is_right =
        Condition::Variable { variable: GUESS, comparison: Comparison::Equal, to: Operand::Number(3) };
    let riddle = script([
        tell("The lock has a dial, and a question:\nhow many sheep graze in the valley?"),
        Action::AskNumber { variable: GUESS, digits: 1 },
        either(
            is_right,
            [Action::Gold(amount(50)), tell("Click! It holds \\C[6]50 coins\\C[0]."), FINISH],
            [tell("Not \\V[1]. One of them has climbed the cliff.")],
        ),
    ]);
    let page = |conditions, script| Page { conditions, priority: Priority::Level, script, ..Page::default() };
    vec![page(Vec::new(), riddle), page(vec![DONE], script([tell("It is empty.")]))]
}

/// Those of the valley, and those of the cottage.
pub fn objects(cast: &[Speaker; 4]) -> [Vec<Object>; 2] {
    let [wren, odo, fen, old] = cast;
    let sign = Object {
        script: script([tell("East: the mill. North: the waterfall.")]),
        ..object("Sign", Shape::Rectangle, (5, 9))
    };
    let outside = vec![
        event(odo.name, (18, 10), miller(wren, odo)),
        event(fen.name, (20, 12), pedlar(fen)),
        event("Chest", (5, 5), chest()),
        sign,
    ];
    [outside, vec![event(old.name, (7, 4), gran(old))]]
}
