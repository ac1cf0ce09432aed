//! Commands, tests and values that MV and MZ have, but that Retile keeps only by their names and words.

use super::commands::Lister;
use crate::maker::scripts::parameters::{Parameters, pick};
use crate::maker::{data, lcf, scripts};
use retile_model::SourceFormat::{Maker2000, MakerMv, MakerVx, MakerVxAce, MakerXp};
use retile_model::script::{Operand, SoundKind, Who};
use serde_json::{Value, json};

/// The background and position of a message box that nothing has changed.
pub(super) const USUAL_BOX: [i64; 2] = [0, 2];
/// Where the six statistics of 2000 and VX are among the eight of MV and MZ.
const STATISTICS: [i64; 6] = [0, 1, 2, 3, 4, 6];

/// The parameters of an `Action::Other`. Only 2000 and 2003 have a text before them.
struct Raw<'a> {
    text: &'a str,
    list: Value,
}

impl Parameters for Raw<'_> {
    fn int(&self, at: usize) -> i64 {
        data::whole(&self.list[at]).unwrap_or(0)
    }
}

impl Lister<'_, '_, '_> {
    /// Adds nothing and returns `None` for a command that MV and MZ lack, or whose file or record the project lacks.
    pub fn other(&mut self, name: &str, raw: &str) -> Option<()> {
        let is_2000 = self.format() == Maker2000;
        let (text, list) = raw.split_at(if is_2000 { raw.rfind('[')? } else { 0 });
        let raw = Raw { text: text.trim_end(), list: serde_json::from_str(list).ok()? };
        let (code, parameters) = match name {
            "Message Options" => return self.set_box(2 * i64::from(raw.int(0) != 0), raw.int(1)),
            "Change Text Options" => return self.set_box(2 * i64::from(raw.int(1) != 0), raw.int(0)),
            "Set Vehicle Location" => return self.place_vehicle(&raw),
            "Get on/off Vehicle" => (206, json!([])),
            "Save BGM" | "Memorize BGM" | "Memorize BGM/BGS" => (243, json!([])),
            "Replay BGM" | "Play Memorized BGM" | "Restore BGM/BGS" => (244, json!([])),
            // In MV and MZ a timer runs from when it is set.
            "Control Timer" => return (raw.int(0) == 1 && raw.int(5) == 0).then_some(()),
            "Wait until a Key Is Pressed" => {
                self.put(112, json!([]));
                self.branch(|it| {
                    it.put(230, json!([1]));
                    it.when(json!([11, "ok", 1]), |it| it.put(113, json!([])));
                });
                (413, json!([]))
            }
            _ if is_2000 => self.other_of_2000(name, &raw)?,
            _ => self.other_of_later(name, &raw)?,
        };
        self.put(code, parameters);
        Some(())
    }

    /// MV and MZ keep these options in each message.
    fn set_box(&mut self, background: i64, position: i64) -> Option<()> {
        (0..=2).contains(&position).then(|| self.message_box = [background, position])
    }

    fn place_vehicle(&mut self, raw: &Raw) -> Option<()> {
        let vehicle = pick(&[0, 1, 2], raw.int(0))?;
        if raw.int(1) != 0 {
            self.with_new_place(raw.variables(2), |[map, x, y]| (202, json!([vehicle, 1, map, x, y])));
            return Some(());
        }
        let (document, story) = (self.mover.writing.document, self.words.story?);
        let map = document.maps.iter().find(|map| {
            i64::from(map.number) == raw.int(2)
                && document.story_of(map).is_some_and(|it| it.folder == story.folder)
        });
        let (number, cell) = self.mover.place(map.map(|it| &**it), raw.point(3))?;
        self.put(202, json!([vehicle, 0, number, cell.x, cell.y]));
        Some(())
    }

    /// `kind` is 0 for the terrain tag, 1 for the event and 6 for the region.
    fn location_info(&mut self, variable: u32, kind: i64, cell: &[Operand; 2]) -> Option<(u16, Value)> {
        let [mode, x, y] = self.pair(cell)?;
        Some((285, json!([self.variable(variable), kind, mode, x, y])))
    }

    /// The project's number for an actor, where 0 is the whole party.
    fn actors(&self, old: u32) -> Option<u32> {
        if old == 0 { Some(0) } else { self.actor(old) }
    }

    fn has_picture(&self, folder: &str, name: &str) -> bool {
        name.is_empty() || self.mover.project.has(&format!("img/{folder}/{name}"))
    }

    fn other_of_2000(&mut self, name: &str, raw: &Raw) -> Option<(u16, Value)> {
        Some(match name {
            "Get Event ID" => self.location_info(raw.id(3), 1, &raw.pair(0))?,
            "Get Terrain ID" => {
                let what = "a terrain past the seventh reads as 0, since there are only seven terrain tags";
                self.count_loss("command", what);
                self.location_info(raw.id(3), 0, &raw.pair(0))?
            }
            "Change Hero Title" => (324, json!([self.actor(raw.id(0))?, raw.text])),
            "Change Parameters" => {
                let actor = self.actors(pick(&[0, raw.id(1)], raw.int(0))?)?;
                let (statistic, [kind, count]) =
                    (pick(&STATISTICS, raw.int(3))?, self.simple(&raw.operand(4, 5))?);
                (317, json!([0, actor, statistic, raw.int(2), kind, count]))
            }
            "Change System BGM" => {
                let code = pick(&[132, 133, 0, 140, 140, 140], raw.int(0)).filter(|&code| code > 0)?;
                let kind = if code == 133 { SoundKind::Jingle } else { SoundKind::Music };
                let sound = self.mover.sound(&lcf::scripts::sound(
                    kind,
                    raw.text.to_owned(),
                    raw.byte(2),
                    raw.byte(3),
                ));
                (code, if code == 140 { json!([raw.int(0) - 3, sound]) } else { json!([sound]) })
            }
            _ => return None,
        })
    }

    fn other_of_later(&mut self, name: &str, raw: &Raw) -> Option<(u16, Value)> {
        let format = self.format();
        let text = |at: usize| raw.list[at].as_str().unwrap_or_default();
        // Ruby's tones have fractions.
        let tone =
            |at: usize| [0, 1, 2, 3].map(|channel| raw.list[at][channel].as_f64().unwrap_or(0.0) as i64);
        let mut sound = |kind, at: usize| self.mover.sound(&scripts::sound(kind, &raw.list[at]));
        Some(match (name, format) {
            ("Change Battle BGM", _) => (132, json!([sound(SoundKind::Music, 0)])),
            ("Change Victory ME" | "Change Battle End ME", _) => (133, json!([sound(SoundKind::Jingle, 0)])),
            ("Change Defeat ME", _) => (139, json!([sound(SoundKind::Jingle, 0)])),
            ("Change Vehicle BGM", _) => (140, json!([raw.int(0), sound(SoundKind::Music, 1)])),
            ("Change Window Color", _) => (138, json!([tone(0)])),
            ("Change Map Name Display", _) => (281, json!([raw.int(0)])),
            ("Rotate Picture", _) => (233, json!([raw.int(0), raw.int(1)])),
            ("Tint Picture", _) => {
                // XP counts in twentieths of a second.
                let frames = u64::from(raw.id(2)) * if format == MakerXp { 3 } else { 1 };
                (234, json!([raw.int(0), tone(1), frames, raw.list[3] == true]))
            }
            ("Change Parallax", _) if self.has_picture("parallaxes", text(0)) => (284, raw.list.clone()),
            ("Change Battle Background", _)
                if self.has_picture("battlebacks1", text(0)) && self.has_picture("battlebacks2", text(1)) =>
            {
                (283, raw.list.clone())
            }
            ("Get Location Info", _) => {
                let region = if format == MakerMv { 6 } else { 5 };
                let kind = if raw.int(1) == region { 6 } else { pick(&[0, 1], raw.int(1))? };
                let who = match raw.int(3) {
                    ..0 => Who::Player,
                    0 => Who::This,
                    _ => Who::Event(raw.id(3)),
                };
                match raw.int(2) {
                    2 if self.mover.project.is_mz => {
                        (285, json!([self.variable(raw.id(0)), kind, 2, self.who(who)?, 0]))
                    }
                    2 => return None,
                    _ => self.location_info(raw.id(0), kind, &raw.pair(2))?,
                }
            }
            ("Change Nickname", _) => (324, json!([self.actor(raw.id(0))?, text(1)])),
            ("Change Profile", _) => (325, json!([self.actor(raw.id(0))?, text(1)])),
            ("Change TP", _) if raw.int(0) == 0 => {
                (326, self.amount(&[json!(0), json!(self.actors(raw.id(1))?)], &raw.amount(2), &[])?)
            }
            ("Change Parameter", MakerVxAce | MakerMv) if raw.int(0) == 0 => {
                let whose = [json!(0), json!(self.actors(raw.id(1))?), json!(raw.int(2))];
                (317, self.amount(&whose, &raw.amount(3), &[])?)
            }
            ("Change Parameter", MakerVx | MakerXp) => {
                // Of XP's statistics, only the first two have a match.
                let statistic = pick(&STATISTICS[..if format == MakerXp { 2 } else { 6 }], raw.int(1))?;
                let whose = [json!(0), json!(self.actors(raw.id(0))?), json!(statistic)];
                (317, self.amount(&whose, &raw.amount(2), &[])?)
            }
            _ => return None,
        })
    }

    /// The parameters of a branch for a `Condition::Other`, and whether it tests the opposite.
    pub fn other_test(&self, words: &str) -> Option<(Value, bool)> {
        let between = |start: &str, end: &str| words.strip_prefix(start)?.strip_suffix(end);
        let seconds = |start: &str| between(start, " s left")?.parse::<i64>().ok();
        if let Some(vehicle) = between("The party is in the ", "") {
            let vehicle = ["boat", "ship", "airship"].iter().position(|it| *it == vehicle)?;
            return Some((json!([13, vehicle]), false));
        }
        if let Some(button) = between("The ", " button is pressed") {
            let button = button.to_lowercase();
            let key = match button.as_str() {
                "a" => "shift",
                "b" => "cancel",
                "c" => "ok",
                "l" => "pageup",
                "r" => "pagedown",
                "x" | "y" | "z" | "unknown" => return None,
                named => named,
            };
            return Some((json!([11, key, 0]), false));
        }
        let least =
            seconds("The timer has at least ").or(seconds("Timer 1 has at least ").filter(|&it| it > 0));
        let least = least.map(|it| (json!([3, it, 0]), false));
        let most = seconds("The timer has at most ").map(|it| (json!([3, it, 1]), false));
        // In 2000 a timer that does not run has no time left. In MV and MZ it fails every test.
        let most_of_2000 =
            seconds("Timer 1 has at most ").map(|it| (json!([3, it.saturating_add(1), 0]), true));
        least.or(most).or(most_of_2000)
    }

    /// The kind of game data and its two details, for an `Operand::Other`.
    pub fn other_value(&self, words: &str) -> Option<[i64; 3]> {
        if let Some((figure, actor)) = words.split_once(" of actor ") {
            let figures = ["the level", "the experience", "the HP", "the MP", "the most HP", "the most MP"];
            let detail = figures.iter().position(|it| *it == figure)?;
            return Some([3, self.actor(actor.parse().ok()?)?.into(), detail as i64]);
        }
        let detail = match words.strip_prefix("the number of ")? {
            "seconds played" => 4,
            "seconds on the timer" | "seconds on timer 1" => 5,
            "saves" => 6,
            "battles" => 7,
            "victories" => 8,
            "escapes" => 9,
            _ => return None,
        };
        Some([7, detail, 0])
    }
}
