//! Where a game's boat, ship and airship start. The model has no vehicles, so this is read from the game's kept files.

use super::Mover;
use super::project::Table;
use crate::maker::data::{self, Kind};
use crate::maker::lcf::{self, fields::start};
use crate::maker::sources;
use crate::paths;
use crate::reading::InputFile;
use retile_model::{Map, Point};
use serde_json::json;

/// What `System` calls the vehicles, in the order in which every version numbers them.
const VEHICLES: [&str; 3] = ["boat", "ship", "airship"];

/// Each vehicle's map, column and row, if the file is the one that states them.
fn starts_in(file: &InputFile) -> Option<[[i64; 3]; 3]> {
    if lcf::Kind::of(&file.path, &file.bytes) == Some(lcf::Kind::Tree) {
        let mut rest = lcf::TreeFile::parse(&file.bytes).ok()?.rest;
        let record = rest.number().and_then(|_last_edited| rest.record()).ok()?;
        return Some(
            start::VEHICLES.map(|first| [0, 1, 2].map(|step| record.number(first + step, 0).into())),
        );
    }
    let system = (Kind::of(file) == Some(Kind::System)).then(|| data::parse_kept(&file.bytes).ok())??;
    Some(VEHICLES.map(|name| ["startMapId", "startX", "startY"].map(|it| data::int(&system[name], it))))
}

impl Mover<'_, '_> {
    /// Moves or reports the starts of the vehicles that stand on these maps, which have just been moved.
    pub fn vehicle_starts(&mut self, maps: &[&Map], takes_start: bool) {
        let Some(story) = self.numbers.story else { return };
        let mut files =
            sources::kept(self.writing.document).filter(|it| paths::folder(&it.path) == story.folder);
        let starts = files.find_map(|file| starts_in(&file));
        for (name, [old, x, y]) in VEHICLES.into_iter().zip(starts.into_iter().flatten()) {
            let Some(&map) = maps.iter().find(|map| old > 0 && i64::from(map.number) == old) else {
                continue;
            };
            let cell = Point::new(x as i32, y as i32).offset(map.shift.x, map.shift.y);
            let Some((number, Point { x, y })) = self.place(Some(map), cell) else { continue };
            let own = self.project.new_values(Table::System).get_mut(name).filter(|it| it.is_object());
            match own.filter(|_| takes_start) {
                Some(own) => {
                    (own["startMapId"], own["startX"], own["startY"]) = (json!(number), json!(x), json!(y))
                }
                None => self.report.add_to_do(
                    &map.name,
                    vec![format!("map {number}: set the {name}'s starting position at ({x}, {y})")],
                ),
            }
        }
    }
}
