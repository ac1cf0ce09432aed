//! Commands, tests and values that MV and MZ have, but that Retile keeps only by their names and words.

use super::commands::Lister;
use crate::maker::scripts::parameters::{Parameters, pick};
use crate::maker::version::Version;
use crate::maker::{data, lcf, scripts};
use retile_model::SourceFormat::{Maker2000, MakerMv, MakerVx, MakerVxAce, MakerXp};
use retile_model::script::{MessageWindow, Operand, SoundKind, Who, WindowBackground, WindowPosition};
use serde_json::{Value, json};

/// The codes of the commands that are converted here, in 2000 and 2003.
const CODES_OF_2000: [i32; 12] =
    [10120, 10230, 10430, 10620, 10660, 10840, 10850, 10910, 10920, 11410, 11530, 11540];
/// The same for XP and later.
const LATER_CODES: [i32; 22] = [
    104, 132, 133, 138, 139, 140, 202, 206, 233, 234, 243, 244, 247, 248, 281, 283, 284, 285, 317, 324, 325,
    326,
];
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
        let (code, parameters) = match self.code_of(name)? {
            // The message options.
            10120 => return self.set_window(raw.int(0) != 0, raw.int(1)),
            104 => return self.set_window(raw.int(1) != 0, raw.int(0)),
            10850 | 202 => return self.place_vehicle(&raw),
            // XP has fog where the others have vehicles.
            206 if self.format() == MakerXp => return None,
            // Boarding, and saving and replaying the music.
            10840 | 206 => (206, json!([])),
            11530 | 243 | 247 => (243, json!([])),
            11540 | 244 | 248 => (244, json!([])),
            // In MV and MZ a timer runs from when it is set.
            10230 => return (raw.int(0) == 1 && raw.int(5) == 0).then_some(()),
            // Waiting for a key.
            11410 => {
                self.put(112, json!([]));
                self.branch(|it| {
                    it.put(230, json!([1]));
                    it.when(json!([11, "ok", 1]), |it| it.put(113, json!([])));
                });
                (413, json!([]))
            }
            old if is_2000 => self.other_of_2000(old, &raw)?,
            old => self.other_of_later(old, &raw)?,
        };
        self.put(code, parameters);
        Some(())
    }

    /// The old code of a command. It is looked up in the readers' own tables, so that their wording is free to change.
    fn code_of(&self, name: &str) -> Option<i32> {
        if self.format() == Maker2000 {
            return CODES_OF_2000.into_iter().find(|&code| lcf::scripts::names::name(code) == Some(name));
        }
        let version = [Version::Xp, Version::Vx, Version::VxAce, Version::Mv]
            .into_iter()
            .find(|it| it.format() == self.format())?;
        LATER_CODES.into_iter().find(|&code| scripts::names::name(code, version) == Some(name))
    }

    /// MV and MZ keep these options in each message.
    fn set_window(&mut self, is_clear: bool, position: i64) -> Option<()> {
        let background = if is_clear { WindowBackground::Clear } else { WindowBackground::Framed };
        self.window = MessageWindow { background, position: pick(&WindowPosition::ALL, position)? };
        Some(())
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

    fn other_of_2000(&mut self, code: i32, raw: &Raw) -> Option<(u16, Value)> {
        Some(match code {
            // The event and the terrain at a cell.
            10920 => self.location_info(raw.id(3), 1, &raw.pair(0))?,
            10910 => {
                let what = "a terrain past the seventh reads as 0, since there are only seven terrain tags";
                self.count_loss("command", what);
                self.location_info(raw.id(3), 0, &raw.pair(0))?
            }
            // A hero's title and statistics.
            10620 => (324, json!([self.actor(raw.id(0))?, raw.text])),
            10430 => {
                let actor = self.actors(pick(&[0, raw.id(1)], raw.int(0))?)?;
                let (statistic, [kind, count]) =
                    (pick(&STATISTICS, raw.int(3))?, self.simple(&raw.operand(4, 5))?);
                (317, json!([0, actor, statistic, raw.int(2), kind, count]))
            }
            // The system's music.
            10660 => {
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

    fn other_of_later(&mut self, code: i32, raw: &Raw) -> Option<(u16, Value)> {
        let format = self.format();
        let text = |at: usize| raw.list[at].as_str().unwrap_or_default();
        // Ruby's tones have fractions.
        let tone =
            |at: usize| [0, 1, 2, 3].map(|channel| raw.list[at][channel].as_f64().unwrap_or(0.0) as i64);
        let mut sound = |kind, at: usize| self.mover.sound(&scripts::sound(kind, &raw.list[at]));
        Some(match (code, format) {
            // The music of battles, victories, defeats and vehicles.
            (132, _) => (132, json!([sound(SoundKind::Music, 0)])),
            (133, _) => (133, json!([sound(SoundKind::Jingle, 0)])),
            (139, _) => (139, json!([sound(SoundKind::Jingle, 0)])),
            (140, _) => (140, json!([raw.int(0), sound(SoundKind::Music, 1)])),
            // The windows' colour, and whether maps show their names.
            (138, _) => (138, json!([tone(0)])),
            (281, _) => (281, json!([raw.int(0)])),
            // Turning and tinting a picture.
            (233, _) => (233, json!([raw.int(0), raw.int(1)])),
            (234, _) => {
                // XP counts in twentieths of a second.
                let frames = u64::from(raw.id(2)) * if format == MakerXp { 3 } else { 1 };
                (234, json!([raw.int(0), tone(1), frames, raw.list[3] == true]))
            }
            (284, _) if self.has_picture("parallaxes", text(0)) => (284, raw.list.clone()),
            (283, _)
                if self.has_picture("battlebacks1", text(0)) && self.has_picture("battlebacks2", text(1)) =>
            {
                (283, raw.list.clone())
            }
            // What lies at a cell.
            (285, _) => {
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
            // An actor's nickname, profile, TP and statistics.
            (324, _) => (324, json!([self.actor(raw.id(0))?, text(1)])),
            (325, _) => (325, json!([self.actor(raw.id(0))?, text(1)])),
            (326, _) if raw.int(0) == 0 => {
                (326, self.amount(&[json!(0), json!(self.actors(raw.id(1))?)], &raw.amount(2), &[])?)
            }
            (317, MakerVxAce | MakerMv) if raw.int(0) == 0 => {
                let whose = [json!(0), json!(self.actors(raw.id(1))?), json!(raw.int(2))];
                (317, self.amount(&whose, &raw.amount(3), &[])?)
            }
            (317, MakerVx | MakerXp) => {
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
