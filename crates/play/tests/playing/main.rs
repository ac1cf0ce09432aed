//! Games that are built by hand, and played by keys.

mod engines;
mod people;
mod scripts;
mod triggers;

use retile_model::script::*;
use retile_model::*;
use retile_play::{Answer, Direction, Game, Keys, Question, Start};
use retile_story::State;
use std::sync::Arc;

type Place = (i32, i32);

fn point((x, y): Place) -> Point {
    Point::new(x, y)
}

/// A game of two maps of 8×4 cells, “Town” and “Shop”, numbered 1 and 2.
struct Project(Document);

fn project(format: SourceFormat) -> Project {
    let mut document = Document::default();
    for (name, number) in [("Town", 1), ("Shop", 2)] {
        let mut map = Map::new(document.new_id(), name, Size::new(8, 4), Size::square(10));
        (map.number, map.format, map.path) = (number, format, format!("data/{name}"));
        let floor = Layer::of_tiles(document.new_id(), "Floor", map.size);
        map.layers = vec![floor, Layer::of_objects(document.new_id(), "Events", Vec::new())];
        document.add_map(map);
    }
    let actors =
        (1..=6).map(|number| (number, Actor { name: format!("Actor {number}"), ..Actor::default() }));
    let story =
        Story { folder: "data".into(), format, actors: actors.collect(), party: vec![1], ..Story::default() };
    document.stories.push(Arc::new(story));
    Project(document)
}

fn mv() -> Project {
    project(SourceFormat::MakerMv)
}

fn script<const N: usize>(actions: [Action; N]) -> Script {
    actions.into_iter().collect()
}

fn page<const N: usize>(trigger: Trigger, actions: [Action; N]) -> Page {
    let figure = Figure::Frame {
        image: std::num::NonZeroU32::MAX.into(),
        frames: Size::square(4),
        frame: Point::default(),
    };
    Page {
        trigger,
        look: Some(Look::new(figure)),
        priority: Priority::Level,
        script: script(actions),
        ..Page::default()
    }
}

fn when(switch: u32, page: Page) -> Page {
    Page { conditions: vec![Condition::Switch { switch, on: true }], ..page }
}

fn say(line: &str) -> Action {
    Action::Say(Box::new(Message { lines: vec![line.to_owned()], ..Message::default() }))
}

fn switch_on(switch: u32) -> Action {
    Action::SetSwitches { switches: Slots::Range(switch, switch), to: Switching::On }
}

fn change(variable: u32, operation: Operation, value: i64) -> Action {
    Action::SetVariables {
        variables: Slots::Range(variable, variable),
        operation,
        operand: Operand::Number(value),
    }
}

fn count(variable: u32) -> Action {
    change(variable, Operation::Add, 1)
}

fn if_at_least<const N: usize>(variable: u32, least: i64, then: [Action; N]) -> Action {
    let condition =
        Condition::Variable { variable, comparison: Comparison::AtLeast, to: Operand::Number(least) };
    Action::If { condition, then: script(then), otherwise: Script::default() }
}

fn gained(count: i64) -> Amount {
    Amount { count: Operand::Number(count), lost: false }
}

fn route(ways: &[Facing]) -> Route {
    Route { steps: ways.iter().map(|&way| Step::Walk(Heading::Straight(way))).collect(), ..Route::default() }
}

impl Project {
    fn object(mut self, at: Place, fill: impl FnOnce(&mut Object)) -> Self {
        let map = Arc::make_mut(&mut self.0.maps[0]);
        let mut object =
            Object::new(map.new_object_id(), Shape::Rectangle, Position::from(point((at.0 * 10, at.1 * 10))));
        (object.name, object.size) = (format!("EV{}", object.id.get()), Position::new(10.0, 10.0));
        fill(&mut object);
        map.layers[1].objects_mut().unwrap().push(object);
        self
    }

    fn event<const N: usize>(self, at: Place, pages: [Page; N]) -> Self {
        self.object(at, |object| {
            object.event = Some(Arc::new(Event { pages: pages.into(), ..Event::default() }))
        })
    }

    fn wall(mut self, at: Place) -> Self {
        let cells = &mut Arc::make_mut(&mut self.0.maps[0]).layers[0].tiles_mut().unwrap().cells;
        cells.set(point(at), Cell { collision: Collision::Full, ..Cell::default() });
        self
    }

    fn story(mut self, change: impl FnOnce(&mut Story)) -> Self {
        change(Arc::make_mut(&mut self.0.stories[0]));
        self
    }

    fn common(self, number: u32, event: CommonEvent) -> Self {
        self.story(|story| drop(story.common_events.insert(number, event)))
    }

    /// Starts in the town's top left corner.
    fn play(self) -> Player {
        let state = State::new_game(Some(&self.0.stories[0]));
        let game = Game::new(&self.0, &self.0.maps[0], Start::Game(Point::default()), state, 7);
        let mut player = Player { document: self.0, game };
        player.waits(1);
        player
    }

    /// Plays, and speaks to an event with this script.
    fn run<const N: usize>(self, actions: [Action; N]) -> Player {
        let mut player = self.event((0, 1), [page(Trigger::ActionKey, actions)]).play();
        player.talks();
        player
    }
}

struct Player {
    document: Document,
    game: Game,
}

impl Player {
    fn waits(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.game.update(&self.document, 1000.0 / 60.0, Keys::default()));
        self
    }

    fn goes(&mut self, ways: &[Direction]) -> &mut Self {
        for &way in ways {
            self.game.press_direction(way);
            self.waits(20);
        }
        self
    }

    fn talks(&mut self) -> &mut Self {
        self.game.press_action();
        self.waits(3)
    }

    fn answers(&mut self, answer: Answer) -> &mut Self {
        self.game.answer(&self.document, &answer);
        self.waits(2)
    }

    fn picks(&mut self, label: &str) -> &mut Self {
        let offers = self.game.offers(self.game.prompt().unwrap());
        let position = offers.iter().position(|offer| offer.label.starts_with(label));
        self.answers(Answer::Pick(position.unwrap_or_else(|| panic!("{offers:?} lacks {label}"))))
    }

    fn question(&self) -> Option<&Question> {
        self.game.prompt().map(|prompt| &prompt.question)
    }

    fn line(&self) -> Option<&str> {
        Some(&self.game.prompt()?.message.as_ref()?.lines[0])
    }

    /// Checks the message that is shown, and reads on.
    #[track_caller]
    fn hears(&mut self, line: &str) -> &mut Self {
        assert_eq!(self.line(), Some(line), "{:?}", self.game.walk.log);
        self.answers(Answer::Pick(0))
    }

    #[track_caller]
    fn reads_in_the_log(&mut self, words: &str) -> &mut Self {
        let log = &self.game.walk.log;
        assert_eq!(log.iter().filter(|entry| entry.text.contains(words)).count(), 1, "{words}: {log:?}");
        self
    }

    fn variable(&self, variable: u32) -> i64 {
        self.game.state.variable(variable)
    }

    fn at(&self) -> Place {
        (self.game.walk.at.x, self.game.walk.at.y)
    }

    fn event_at(&self, position: usize) -> Place {
        let Point { x, y } = self.game.events()[position].at;
        (x, y)
    }
}
