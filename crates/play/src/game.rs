//! A game that is being played.

use crate::log::{Entry, EntryKind};
use crate::outcome::Transfer;
use crate::people::{PLAYER, Person};
use crate::player::{Controls, Keys};
use crate::threads::{Owner, Thread};
use crate::triggers::Due;
use crate::walk::{Walk, game_start};
use retile_model::{Document, Drawing, Fact, Figure, Layout, Look, Map, OrderBy, Point, Story};
use retile_story::State;
use retile_story::{Engine, TICK_MILLISECONDS};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

/// After a longer pause the game falls behind, rather than do so much at once.
const MOST_TICKS_AT_ONCE: f64 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// On this very cell, as a new game does.
    Game(Point),
    /// On the free cell that is nearest to this one.
    Near(Point),
}

#[derive(Clone, Debug)]
pub struct Game {
    pub state: State,
    /// The player's map, cell, vehicle, counts and log.
    pub walk: Walk,
    /// The clock of the tiles' animations in milliseconds, by which a step starts one.
    pub animation_time: u64,
    /// Whether steps count down to battles, as on M3's tiles in a project without a story.
    pub counts_battles: bool,
    pub(crate) map: Arc<Map>,
    /// A blank one where the project has none.
    pub(crate) story: Arc<Story>,
    pub(crate) engine: Engine,
    /// The player comes first, and then the events in the order of their ids.
    pub(crate) people: Vec<Person>,
    pub(crate) threads: Vec<Thread>,
    pub(crate) due: VecDeque<Due>,
    /// The events whose pages have changed, and whose parallel scripts end in the next tick.
    pub(crate) turned: Vec<Owner>,
    /// The scripts that the player has ended, and that do not start by themselves again.
    pub(crate) silenced: BTreeSet<Owner>,
    pub(crate) controls: Controls,
    /// The looks that scripts have given to actors.
    pub(crate) looks: BTreeMap<u32, Option<Look>>,
    pub(crate) face: Option<Figure>,
    pub(crate) guesses: Vec<Entry>,
    pub(crate) assumed: BTreeSet<String>,
    /// The sentences that have been logged on this map.
    pub(crate) told: BTreeSet<String>,
    pub(crate) prompts: u32,
    /// While a page is run by itself, transfers are only listed.
    pub(crate) transfers: Option<Vec<Transfer>>,
    pub(crate) chance: fastrand::Rng,
    /// The ticks that are owed.
    lag: f64,
}

impl Game {
    pub fn new(document: &Document, map: &Arc<Map>, start: Start, state: State, seed: u64) -> Self {
        let story = document.story_position(map).map(|position| document.stories[position].clone());
        let story = story.unwrap_or_else(|| Arc::new(Story { format: map.format, ..Story::default() }));
        let mut player = Person::player(Layout::new(map), if map.drawing == Drawing::Maker { 4 } else { 5 });
        player.is_hidden = story.starts_hidden && matches!(start, Start::Game(_));
        let mut game = Self {
            state,
            walk: Walk::new(map, seed),
            animation_time: 0,
            counts_battles: false,
            map: map.clone(),
            engine: Engine::of(story.format),
            story,
            people: vec![player],
            threads: Vec::new(),
            due: VecDeque::new(),
            turned: Vec::new(),
            silenced: BTreeSet::new(),
            controls: Controls::default(),
            looks: BTreeMap::new(),
            face: None,
            guesses: Vec::new(),
            assumed: BTreeSet::new(),
            told: BTreeSet::new(),
            prompts: 0,
            transfers: None,
            chance: fastrand::Rng::with_seed(seed),
            lag: 0.0,
        };
        let mut tiles = document.tilesets.iter().flat_map(|set| &set.tiles);
        game.counts_battles = !game.has_story() && tiles.any(|tile| tile.attributes.m3.is_some());
        game.dress_player();
        game.enter_map();
        match start {
            Start::Game(cell) => {
                game.walk.layer = start_layer(&game.map);
                game.walk.go_to(document, map.id, cell)
            }
            Start::Near(cell) => game.walk.place_near(document, &game.people[1..], cell),
        }
        game.people[PLAYER].at = game.walk.at;
        game
    }

    /// Starts a new game where the game does, or else here.
    pub fn restart(&mut self, document: &Document) {
        let start = game_start(document, &self.map).unwrap_or((self.map.id, self.walk.at));
        let map = document.maps.iter().find(|map| map.id == start.0).unwrap_or(&self.map);
        let state = State::new_game(Some(&*self.story));
        let new = Self::new(document, map, Start::Game(start.1), state, self.chance.u64(..));
        *self = Self { prompts: self.prompts, ..new };
    }

    /// Changes the state from outside the game. The events have their new pages at once.
    pub fn set(&mut self, fact: Fact, value: i64) {
        self.state.set(fact, value);
        if matches!(fact, Fact::Member(_)) {
            self.dress_player();
        }
        self.turn_pages();
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    pub fn story(&self) -> &Story {
        &self.story
    }

    /// Whether a game is played, rather than a map walked on.
    pub fn has_story(&self) -> bool {
        !self.story.actors.is_empty() || !self.events().is_empty()
    }

    pub fn player(&self) -> &Person {
        &self.people[PLAYER]
    }

    pub fn events(&self) -> &[Person] {
        &self.people[1..]
    }

    /// Lets some time pass.
    pub fn update(&mut self, document: &Document, milliseconds: f64, keys: Keys) {
        self.follow(document);
        self.controls.keys = keys;
        self.lag = (self.lag + milliseconds / TICK_MILLISECONDS).min(MOST_TICKS_AT_ONCE);
        // Rounding gives one tick to each frame of a 60 Hz screen, however its times jitter.
        while self.lag >= 0.5 {
            self.lag -= 1.0;
            self.turn_pages();
            self.start_scripts();
            self.run_threads(document);
            self.turn_pages();
            self.steer_player(document);
            (0..self.people.len()).for_each(|index| self.move_person(document, index));
        }
    }

    /// Whether nothing will happen until a key is pressed.
    pub fn is_still(&self) -> bool {
        !self.has_story() && self.threads.is_empty() && self.due.is_empty() && self.is_player_idle()
    }

    /// Call this after any change to the document. Events that were not edited stay where they have walked to.
    pub fn follow(&mut self, document: &Document) {
        let Some(map) = document.maps.iter().find(|map| map.id == self.walk.map) else { return };
        if let Some(position) = document.story_position(map) {
            self.story = document.stories[position].clone();
            self.engine = Engine::of(self.story.format);
        }
        if Arc::ptr_eq(map, &self.map) {
            return;
        }
        let has_left = std::mem::replace(&mut self.map, map.clone()).id != map.id;
        if has_left {
            return self.enter_map();
        }
        self.list_events();
        self.walk.follow(document);
        if self.walk.at != self.player().at {
            self.follow_walker(document);
        }
    }

    fn enter_map(&mut self) {
        self.people.truncate(1);
        (self.due, self.silenced, self.told, self.guesses, self.assumed) = Default::default();
        self.list_events();
        self.greet();
    }

    fn list_events(&mut self) {
        let mut old: BTreeMap<_, _> =
            self.people.drain(1..).map(|person| (person.object.id, person)).collect();
        let layout = Layout::new(&self.map);
        self.people.extend(self.map.objects().filter(|object| object.event.is_some()).map(|object| {
            old.remove(&object.id)
                .filter(|it| it.object == *object)
                .unwrap_or_else(|| Person::event(layout, object))
        }));
        self.people[1..].order_by(|person| person.object.id);
        self.turn_pages();
    }

    /// Puts the player where the walker is, which may be on another map.
    pub(crate) fn follow_walker(&mut self, document: &Document) {
        let player = &mut self.people[PLAYER];
        (player.at, player.stride) = (self.walk.at, None);
        self.controls.forget_steps();
        self.follow(document);
    }

    /// Puts someone on a cell at once.
    pub(crate) fn put(&mut self, document: &Document, index: usize, at: Point) {
        if index == PLAYER {
            self.walk.place(document, at);
            return self.follow_walker(document);
        }
        let person = &mut self.people[index];
        (person.at, person.stride, person.turned_from) = (at, None, None);
    }

    pub(crate) fn leaders_look(&self) -> Option<Look> {
        let look_of =
            |actor| self.looks.get(actor).copied().unwrap_or_else(|| self.story.actors.get(actor)?.look);
        self.state.party.first().and_then(look_of)
    }

    pub(crate) fn dress_player(&mut self) {
        self.people[PLAYER].page.look = self.leaders_look();
    }

    /// Whether a script has taken over, so that the player cannot walk.
    pub fn is_busy(&self) -> bool {
        self.main_thread().is_some()
            || !self.due.is_empty()
            || self.player().errand.is_some()
            || self.prompt().is_some()
            || self.autorun().is_some()
    }

    /// Ends the script that is in the player's way. It does not start by itself again until its page changes or the
    /// player comes back to the map. Returns false where there is none.
    pub fn end_event(&mut self) -> bool {
        let was_busy = self.is_busy();
        let shown = self.prompt().map(|prompt| prompt.number);
        let asking = self.threads.iter().find(|it| it.prompt().is_some_and(|it| Some(it.number) == shown));
        let running = asking.or(self.main_thread()).map(|thread| (thread.owner, thread.name.clone()));
        if let Some((owner, name)) = running.or_else(|| self.autorun().map(|it| (it.owner, it.name))) {
            self.threads.iter_mut().filter(|thread| thread.owner == owner).for_each(Thread::stop);
            self.silenced.insert(owner);
            self.walk.note(EntryKind::Note, format!("Ended {name}."));
            self.drop_finished_threads();
        }
        if self.main_thread().is_none() {
            self.due.clear();
            self.people.iter_mut().for_each(Person::unlock);
        }
        // A scene that is cut short never gets to undo what it did to the player.
        let player = &mut self.people[PLAYER];
        player.end_errand();
        (player.is_hidden, player.page.through, player.page.movement.keeps_facing) = (false, false, false);
        self.dress_player();
        was_busy
    }
}

/// The position of the layer that a game starts on. Only RPG Toolkit's boards name one, and they count from 1.
fn start_layer(map: &Map) -> usize {
    let number = map.properties.iter().find_map(|property| match property.value {
        retile_model::Value::Integer(number) if property.name == "start layer" => {
            usize::try_from(number).ok()
        }
        _ => None,
    });
    number.unwrap_or(1).min(map.tile_layers().count()).saturating_sub(1)
}
