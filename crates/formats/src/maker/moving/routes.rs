//! Move routes as MV and MZ have them.

use super::commands::{Lister, direction, frames};
use retile_model::script::{Facing, Heading, Route, Step, Turn, Wander, Who};
use retile_model::{Figure, Look, SourceFormat};
use serde_json::{Value, json};

const SCRIPT: u8 = 45;

impl Lister<'_, '_, '_> {
    /// The name of a look's sheet and its column. The name is empty for no look.
    pub fn character(&mut self, look: Option<Look>) -> (String, usize) {
        let (mover, Some(look)) = (&mut *self.mover, look) else { return (String::new(), 1) };
        let side = self.map.map_or(mover.old_side, |map| map.tile_size.height);
        let sheet = mover.art.character(mover.writing, &mover.project, look, side);
        let is_missing = sheet.is_none() && matches!(look.figure, Figure::Frame { .. });
        let place = self.map.map_or("Common events", |map| &map.name);
        mover.report.lost.add(
            place,
            is_missing,
            "picture",
            "characters whose sheet is missing get none; open the sheets first",
        );
        sheet.unwrap_or((String::new(), 1))
    }

    /// Puts a frequency on the scale from 1 to 5.
    pub fn frequency(&self, own: u8) -> u8 {
        let scale: &[u8] = match self.format() {
            SourceFormat::Maker2000 => &[1, 2, 3, 4, 4, 4, 4, 5],
            SourceFormat::MakerXp => &[1, 1, 3, 4, 4, 5],
            _ => &[1, 2, 3, 4, 5],
        };
        scale[usize::from(own).clamp(1, scale.len()) - 1]
    }

    pub fn send(&mut self, who: Who, route: &Route, waits: bool) -> Option<()> {
        let (who, route_json) = (self.who(who)?, self.route(route, waits));
        let steps = route_json["list"].as_array().cloned().unwrap_or_default();
        self.put(205, json!([who, route_json]));
        steps.into_iter().filter(|step| step["code"] != 0).for_each(|step| self.put(505, json!([step])));
        self.walking.retain(|&other| other != who);
        self.walking.extend((!waits && !route.repeats).then_some(who));
        Some(())
    }

    /// A route can be waited for only as it is given. For earlier ones, a line of script does what that would.
    pub fn await_moves(&mut self) -> Option<()> {
        let last = self.list.iter_mut().rfind(|line| line.code != 505).filter(|it| it.code == 205);
        if let Some(last) = last.filter(|it| self.walking.last().is_some_and(|who| it.parameters[0] == *who))
        {
            last.parameters[1]["wait"] = json!(true);
            self.walking.pop();
        }
        for who in std::mem::take(&mut self.walking) {
            let line = format!(
                "this._characterId = {who}; this._character = this.character({who}); if (this._character) this.setWaitMode(\"route\");"
            );
            self.put(355, json!([line]));
        }
        Some(())
    }

    fn route(&mut self, route: &Route, waits: bool) -> Value {
        let mut list = Vec::new();
        for step in &route.steps {
            match self.step(step) {
                Some((code, parameters)) => {
                    list.push(json!({ "code": code, "indent": null, "parameters": parameters }))
                }
                None => self.to_do.push(format!("the step “{}” of a route", self.words.step(step))),
            }
        }
        list.push(json!({ "code": 0, "parameters": [] }));
        json!({ "list": list, "repeat": route.repeats, "skippable": route.skips_blocked, "wait": waits })
    }

    /// A page's type of movement, and its route.
    pub fn wander(&mut self, wander: &Wander) -> (u8, Value) {
        let repeated = |steps: Vec<Step>| Route { steps, repeats: true, skips_blocked: true };
        let (kind, route) = match wander {
            Wander::Stays => (0, repeated(Vec::new())),
            Wander::Random => (1, repeated(Vec::new())),
            Wander::Approaches => (2, repeated(Vec::new())),
            Wander::Flees => (3, repeated(vec![Step::Walk(Heading::AwayFromPlayer)])),
            Wander::Paces(_) => (3, repeated(Vec::new())),
            Wander::Route(route) => (3, route.clone()),
        };
        let mut route = self.route(&route, false);
        if let (Wander::Paces(facing), Value::Array(list)) = (wander, &mut route["list"]) {
            let first = direction(*facing);
            let line = format!(
                "this.moveStraight(this._pace = this._pace || {first}); if (!this.isMovementSucceeded()) this._pace = 10 - this._pace;"
            );
            list.insert(0, json!({ "code": SCRIPT, "indent": null, "parameters": [line] }));
        }
        (kind, route)
    }

    fn step(&mut self, step: &Step) -> Option<(u8, Value)> {
        let on_or_off = |code: u8, on: bool| code + u8::from(!on);
        let code = match step {
            Step::Walk(Heading::Straight(facing)) => 1 + *facing as u8,
            Step::Walk(Heading::Diagonal(across, along)) => {
                5 + u8::from(*across == Facing::Right) + 2 * u8::from(*along == Facing::Up)
            }
            Step::Walk(Heading::Random) => 9,
            Step::Walk(Heading::TowardsPlayer) => 10,
            Step::Walk(Heading::AwayFromPlayer) => 11,
            Step::Walk(Heading::Forwards) => 12,
            Step::Walk(Heading::Backwards) => 13,
            Step::Jump(by) => return Some((14, json!([by.x, by.y]))),
            Step::Wait { milliseconds } => return Some((15, json!([frames(*milliseconds)]))),
            Step::Turn(Turn::To(facing)) => 16 + *facing as u8,
            Step::Turn(Turn::Right) => 20,
            Step::Turn(Turn::Left) => 21,
            Step::Turn(Turn::Around) => 22,
            Step::Turn(Turn::RightOrLeft) => 23,
            Step::Turn(Turn::Random) => 24,
            Step::Turn(Turn::TowardsPlayer) => 25,
            Step::Turn(Turn::AwayFromPlayer) => 26,
            Step::SetSwitch { switch, on } => {
                return Some((on_or_off(27, *on), json!([self.switch(*switch)])));
            }
            Step::Speed(speed) => return Some((29, json!([speed]))),
            Step::Frequency(own) => return Some((30, json!([self.frequency(*own)]))),
            Step::SpeedBy(by) => {
                return Some((
                    SCRIPT,
                    json!([format!("this.setMoveSpeed((this.moveSpeed() + {by}).clamp(1, 6));")]),
                ));
            }
            Step::FrequencyBy(by) => {
                return Some((
                    SCRIPT,
                    json!([format!("this.setMoveFrequency((this.moveFrequency() + {by}).clamp(1, 5));")]),
                ));
            }
            Step::AnimateWalking(on) => on_or_off(31, *on),
            Step::AnimateStanding(on) => on_or_off(33, *on),
            Step::KeepFacing(on) => on_or_off(35, *on),
            Step::Through(on) => on_or_off(37, *on),
            Step::Hidden(on) => on_or_off(39, *on),
            Step::OnTop(on) => {
                return Some((SCRIPT, json!([format!("this.setPriorityType({});", 1 + u8::from(*on))])));
            }
            Step::Dress(look) => return Some((41, json!([self.character(*look).0, 0]))),
            Step::Opacity(opacity) => return Some((42, json!([opacity]))),
            Step::Play(sound) => return Some((44, json!([self.mover.sound(sound)]))),
            Step::Code(_) | Step::Other(_) => return None,
        };
        Some((code, json!([])))
    }
}
