//! What starts scripts: pages and switches, the action key, and touch.

use crate::game::Game;
use crate::people::{Person, facing_towards};
use crate::threads::{Owner, Thread};
use crate::walk::{Direction, Ground};
use retile_model::maker::Flags;
use retile_model::script::{Script, Who};
use retile_model::{Document, Figure, ObjectId, OrderBy, Point, Priority, Trigger};
use retile_story::Engine;

const TOUCH: &[Trigger] = &[Trigger::PlayerTouch, Trigger::EventTouch];
const ANY: &[Trigger] = &[Trigger::ActionKey, Trigger::PlayerTouch, Trigger::EventTouch];

/// A script that has been set off, and runs when the ones before it have ended.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Due {
    object: ObjectId,
    is_by_key: bool,
}

impl Person {
    fn script(&self, triggers: &[Trigger]) -> Option<&Script> {
        let page = self.page().filter(|page| triggers.contains(&page.trigger))?;
        Some(&page.script).filter(|script| !script.is_empty())
    }
}

impl Game {
    /// Gives each event the page that the state calls for.
    pub(crate) fn turn_pages(&mut self) {
        for person in &mut self.people[1..] {
            let id = (self.map.id, person.object.id);
            let event = person.object.event.as_ref().filter(|_| !person.is_erased);
            let shown = event.and_then(|event| self.state.page_of(id, event));
            if shown != person.shown {
                person.turn_to_page(shown);
                self.silenced.remove(&Owner::Object(id));
                self.turned.push(Owner::Object(id));
                if self.due.iter().any(|due| due.object == id.1) {
                    self.due.retain(|due| due.object != id.1);
                    person.unlock();
                }
            }
        }
    }

    pub(crate) fn is_switched_on(&self, common_event: u32) -> bool {
        let event = self.story.common_events.get(&common_event);
        event.is_some_and(|event| event.switch.is_none_or(|switch| self.state.switches.contains(&switch)))
    }

    /// The scripts that start by themselves in this way, with their names.
    fn self_starting(&self, trigger: Trigger) -> impl Iterator<Item = (Owner, &str, &Script)> {
        let events = self.events().iter().filter_map(move |person| {
            let owner = Owner::Object((self.map.id, person.object.id));
            Some((owner, person.object.name.as_str(), person.script(&[trigger])?))
        });
        let common = self.story.common_events.iter().filter(move |&(&number, event)| {
            event.trigger == Some(trigger) && !event.script.is_empty() && self.is_switched_on(number)
        });
        let common =
            common.map(|(&number, event)| (Owner::Common(number), event.name.as_str(), &event.script));
        let mut all =
            Vec::from_iter(events.chain(common).filter(|(owner, ..)| !self.silenced.contains(owner)));
        if self.engine == Engine::TwoThousand {
            all.order_by(|(owner, ..)| matches!(owner, Owner::Object(_)));
        }
        all.into_iter()
    }

    pub(crate) fn autorun(&self) -> Option<Thread> {
        self.self_starting(Trigger::Autorun)
            .next()
            .map(|(owner, name, script)| Thread::new(owner, name, script))
    }

    pub(crate) fn start_scripts(&mut self) {
        let turned = std::mem::take(&mut self.turned);
        self.threads.retain(|thread| !thread.is_parallel || !turned.contains(&thread.owner));
        if self.main_thread().is_none() {
            let main = self.due.pop_front().and_then(|due| self.thread_of(due)).or_else(|| self.autorun());
            self.threads.splice(..0, main);
        }
        let runs =
            |owner: Owner| self.threads.iter().any(|thread| thread.is_parallel && thread.owner == owner);
        let idle = self.self_starting(Trigger::Parallel).filter(|(owner, ..)| !runs(*owner));
        let new =
            Vec::from_iter(idle.map(|(owner, name, script)| Thread {
                is_parallel: true,
                ..Thread::new(owner, name, script)
            }));
        self.threads.extend(new);
    }

    fn thread_of(&self, due: Due) -> Option<Thread> {
        let (object, script) = match self.find(Who::Event(due.object.get()), None) {
            Some(index) => (&self.people[index].object, &self.people[index].page()?.script),
            None => self.map.object(due.object).map(|object| (object, &object.script))?,
        };
        let thread = Thread::new(Owner::Object((self.map.id, object.id)), &object.name, script);
        Some(Thread { is_started_by_key: due.is_by_key, ..thread })
    }

    /// Objects that are no events have no page to turn off, so those that start by themselves do so once a visit.
    pub(crate) fn greet(&mut self) {
        let greeters = self.map.objects().filter(|it| {
            it.event.is_none()
                && !it.script.is_empty()
                && matches!(it.trigger, Trigger::Autorun | Trigger::Parallel)
        });
        self.due.extend(greeters.map(|object| Due { object: object.id, is_by_key: false }));
    }

    /// Whether an event is set off from the next cell, rather than from its own.
    fn is_met_from_beside(&self, ground: &Ground, person: &Person) -> bool {
        if self.engine != Engine::Xp {
            return person.page.priority == Priority::Level;
        }
        let is_character = person.page.look.is_some_and(|look| matches!(look.figure, Figure::Frame { .. }));
        (is_character && !person.page.through) || ground.passage.closed_sides(person.at) == Flags::SIDES
    }

    /// The events and other objects on a cell that one of `triggers` would start.
    fn meeting(&self, ground: &Ground, at: Point, triggers: &[Trigger], is_beside: bool) -> Vec<ObjectId> {
        let events = self.events().iter().filter(|person| {
            person.at == at
                && person.script(triggers).is_some()
                && self.is_met_from_beside(ground, person) == is_beside
        });
        let others =
            ground.objects_at(at).filter(|it| !it.script.is_empty() && triggers.contains(&it.trigger));
        let all = events.map(|person| &person.object).chain(others);
        all.filter(|_| !ground.flies()).map(|object| object.id).collect()
    }

    /// Whom the action key would start now, and on which cell.
    pub(crate) fn within_reach(&self, document: &Document) -> Option<(Point, Vec<ObjectId>)> {
        let (here, ahead) = (self.walk.at, Direction::from(self.player().facing));
        let ground = self.walk.ground_near(document, self.events(), here)?;
        let is_counter = |at: Point| ground.flags(at).any(|(_, flags)| flags.has(Flags::COUNTER));
        let beyond = |&at: &Point| is_counter(at).then(|| ground.next(at, ahead));
        let front = std::iter::successors(Some(ground.next(here, ahead)), beyond)
            .take(1 + self.engine.widest_counter());
        let underfoot = (here, self.meeting(&ground, here, &[Trigger::ActionKey], false));
        let mut all =
            [underfoot].into_iter().chain(front.map(|at| (at, self.meeting(&ground, at, ANY, true))));
        all.find(|(_, met)| !met.is_empty())
    }

    pub(crate) fn talk(&mut self, document: &Document) {
        let met = self.within_reach(document).map(|(_, met)| met);
        met.into_iter().flatten().for_each(|object| self.set_off(object, true));
    }

    /// The player has arrived on a cell, or from beside has walked into it.
    pub(crate) fn touch(&mut self, document: &Document, at: Point, is_beside: bool) {
        let ground =
            self.walk.ground_near(document, self.events(), at).filter(|_| self.main_thread().is_none());
        let met = ground.map(|ground| self.meeting(&ground, at, TOUCH, is_beside));
        met.into_iter().flatten().for_each(|object| self.set_off(object, false));
    }

    /// An event has walked into the player, or has arrived on the player's cell.
    pub(crate) fn be_touched(&mut self, index: usize, is_beside: bool) {
        let person = &self.people[index];
        let counts = match is_beside {
            true => person.page.priority == Priority::Level || self.engine == Engine::Xp,
            false => self.engine <= Engine::Xp,
        };
        if counts && self.main_thread().is_none() && person.script(&[Trigger::EventTouch]).is_some() {
            self.set_off(person.object.id, false);
        }
    }

    /// Whether a step onto a cell would start a script.
    pub(crate) fn is_trap(&self, ground: &Ground, at: Point) -> bool {
        !self.meeting(ground, at, TOUCH, false).is_empty()
            || ground.objects_at(at).any(|it| !it.exits.is_empty())
    }

    fn set_off(&mut self, object: ObjectId, is_by_key: bool) {
        if self.due.iter().any(|due| due.object == object) {
            return;
        }
        self.due.push_back(Due { object, is_by_key });
        self.controls.forget_steps();
        if let Some(index) = self.find(Who::Event(object.get()), None) {
            let towards = facing_towards(self.way_to_player(index)).next();
            self.people[index].lock(towards);
        }
    }
}
