use super::Composer;
use crate::Refusal;
use crate::tiles::Selection;
use retile_formats::export::picture_settings::{AREA, COLUMNS, MAPS_ONLY, SHAPES};
use retile_formats::export::{self, AppliesTo, ProjectFolder, Purpose, Request, Setting, Settings, Writer};
use retile_formats::{Diagnostic, Scope};
use retile_model::{Character, Document, LayerId, Map, MapId, Object, TileId, Tileset};
use std::collections::BTreeSet;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// The tileset, map or character in view.
    Current,
    Selection,
    SelectedCells,
    Numbers,
    Composed,
    AllTilesets,
    AllMaps,
    ChosenMaps,
    AllCharacters,
    Project,
}

/// What the user is looking at.
#[derive(Clone, Copy)]
pub struct InView<'a> {
    pub project: &'a Document,
    pub tileset: Option<&'a Tileset>,
    pub map: Option<&'a Map>,
    pub character: Option<&'a Character>,
    pub selection: &'a Selection,
    /// The tiles in a row of the tileset, as it is shown.
    pub columns: u32,
    /// The selected cells of the map.
    pub cells: Option<retile_model::Rect>,
    pub composer: &'a Composer,
}

/// Tiles, with their columns where they lie in a certain way.
type Arranged = (Vec<Option<TileId>>, Option<u32>);

#[derive(Clone)]
pub struct Form {
    format: &'static str,
    writer: &'static Writer,
    pub subject: Subject,
    /// The subject of the last export, while the form has its format.
    pub(super) remembered: Option<Subject>,
    pub numbers: String,
    pub layers: Option<Vec<LayerId>>,
    /// The settings of all formats, so that a value survives a look at another format.
    pub settings: Settings,
    /// The maps that are ticked.
    pub maps: BTreeSet<MapId>,
    /// The project that maps are moved into, or why the chosen folder is none.
    pub into: Option<Result<Arc<ProjectFolder>, Diagnostic>>,
}

impl Default for Form {
    fn default() -> Self {
        let mut settings = Settings::default();
        for setting in export::all_settings() {
            setting.page_default.into_iter().for_each(|value| settings.put(setting, value));
        }
        let writer = export::writer(export::PNG).expect("PNG can be written");
        Self {
            format: export::PNG,
            writer,
            subject: Subject::Current,
            remembered: None,
            numbers: String::new(),
            layers: None,
            maps: BTreeSet::new(),
            into: None,
            settings,
        }
    }
}

impl Form {
    pub fn format(&self) -> &'static str {
        self.format
    }

    pub fn writer(&self) -> &'static Writer {
        self.writer
    }

    pub fn is_picture(&self) -> bool {
        self.writer.purpose == Purpose::Pictures
    }

    /// An id that no writer has changes nothing.
    pub fn choose_format(&mut self, format: &'static str) {
        let Some(writer) = export::writer(format) else { return };
        (self.format, self.writer) = (format, writer);
        if self.remembered.take() == Some(self.subject) {
            self.subject = Subject::Current;
        }
        if writer.purpose == Purpose::Game
            && matches!(self.subject, Subject::Current | Subject::Selection | Subject::SelectedCells)
        {
            self.subject = Subject::Project;
        }
    }

    /// What this format can be made from, as things stand.
    pub fn subjects(&self, view: InView) -> Vec<(Subject, &'static str)> {
        let by_tile = view.tileset.is_some() && self.writer.purpose.takes_tiles();
        let in_parts = self.writer.purpose != Purpose::Project;
        let takes_characters = self.writer.purpose.takes_characters();
        let this_character =
            (view.character.is_some() && takes_characters, Subject::Current, "This character");
        let all_characters = (
            takes_characters && !view.project.characters.is_empty(),
            Subject::AllCharacters,
            "All characters",
        );
        let of_characters = [
            this_character,
            all_characters,
            (view.map.is_some(), Subject::Current, "The characters on this map"),
            (view.tileset.is_some(), Subject::Current, "The characters of this picture"),
        ];
        let takes_maps = matches!(self.writer.purpose, Purpose::Pictures | Purpose::Game);
        let all = [
            this_character,
            (
                view.tileset.is_some() && in_parts && self.format != export::MOVE,
                Subject::Current,
                "This tileset",
            ),
            (view.map.is_some() && in_parts, Subject::Current, "This map"),
            (by_tile, Subject::Selection, "Selected tiles"),
            (view.cells.is_some() && self.format == export::PNG, Subject::SelectedCells, "Selected cells"),
            (by_tile, Subject::Numbers, "Tiles by number"),
            (self.is_picture() && view.composer.has_tiles(), Subject::Composed, "The composed sheet"),
            all_characters,
            (in_parts && self.format != export::MOVE, Subject::AllTilesets, "All tilesets"),
            (self.is_picture() && !view.project.maps.is_empty(), Subject::AllMaps, "All maps"),
            (view.project.maps.len() > 1 && takes_maps, Subject::ChosenMaps, "Some maps…"),
            (true, Subject::Project, "The whole project"),
        ];
        let all = if self.writer.purpose == Purpose::Characters { &of_characters[..] } else { &all };
        all.iter().filter(|(offered, ..)| *offered).map(|&(_, subject, name)| (subject, name)).collect()
    }

    /// The chosen subject, or the first on offer where that one is not.
    pub fn subject(&self, view: InView) -> Subject {
        let subjects = self.subjects(view);
        let chosen = subjects.iter().find(|(subject, _)| *subject == self.subject);
        chosen.or(subjects.first()).map_or(Subject::Project, |found| found.0)
    }

    /// The map in view, if it is all that is exported.
    pub fn only_map<'a>(&self, view: InView<'a>) -> Option<&'a Map> {
        view.map.filter(|_| matches!(self.subject(view), Subject::Current | Subject::SelectedCells))
    }

    /// The settings that change anything for the chosen format and subject.
    pub fn fields(&self, view: InView) -> Vec<&'static Setting> {
        let subject = self.subject(view);
        let several_maps = matches!(subject, Subject::AllMaps | Subject::ChosenMaps | Subject::Project)
            && !view.project.maps.is_empty();
        let applies = |setting: &&Setting| match setting.applies_to {
            _ if !self.is_picture() => true,
            AppliesTo::All => true,
            AppliesTo::Sheets if setting.id == COLUMNS.id && subject == Subject::Composed => false,
            AppliesTo::Sheets => {
                self.only_map(view).is_none() && !matches!(subject, Subject::AllMaps | Subject::ChosenMaps)
            }
            AppliesTo::Maps if setting.id == AREA.id => subject == Subject::Current && view.map.is_some(),
            AppliesTo::Maps if setting.id == SHAPES.id => {
                let has_shapes = |&map| {
                    view.project.map(map).is_some_and(|map| map.objects().any(Object::is_text_or_shape))
                };
                self.scope(view).maps.iter().any(has_shapes)
            }
            AppliesTo::Maps => self.only_map(view).is_some() || several_maps,
            AppliesTo::Several => several_maps,
        };
        self.writer
            .settings
            .iter()
            .copied()
            .filter(|setting| !setting.label.is_empty())
            .filter(applies)
            .collect()
    }

    fn name(&self, view: InView) -> String {
        if let (Subject::Current, Some(character)) = (self.subject(view), view.character) {
            return character.name.clone();
        }
        match (self.subject(view), view.tileset, view.map) {
            (Subject::Composed, ..) => "sheet".to_owned(),
            (Subject::Current | Subject::Selection | Subject::Numbers, Some(set), _) => set.name.clone(),
            (Subject::Current | Subject::SelectedCells, _, Some(map)) => map.name.clone(),
            _ => view.project.name.clone(),
        }
    }

    /// `None` where the subject is no list of tiles.
    fn tiles(&self, view: InView) -> Result<Option<Arranged>, Refusal> {
        Ok(match (self.subject(view), view.tileset) {
            (Subject::Composed, _) => {
                Some((view.composer.tiles().to_vec(), Some(view.composer.grid().width)))
            }
            (Subject::Selection, _) => {
                let (block, columns) = view.selection.block(view.project, view.columns);
                let in_a_row: Vec<_> = view.selection.tiles().iter().copied().map(Some).collect();
                Some(if block.len() == in_a_row.len() { (block, Some(columns)) } else { (in_a_row, None) })
            }
            (Subject::Numbers, Some(set)) => {
                Some((export::parse_tiles(&self.numbers, set).map_err(Refusal::of)?, None))
            }
            _ => None,
        })
    }

    fn scope(&self, view: InView) -> Scope {
        let all = Scope::all(view.project);
        match (self.subject(view), self.only_map(view)) {
            (Subject::Project | Subject::AllMaps, _) => all,
            (Subject::ChosenMaps, _) => Scope {
                maps: all.maps.into_iter().filter(|it| self.maps.contains(it)).collect(),
                ..Scope::default()
            },
            (Subject::AllTilesets, _) => Scope { maps: Vec::new(), ..all },
            (_, Some(map)) => Scope { maps: vec![map.id], tilesets: Vec::new() },
            _ => Scope { maps: Vec::new(), tilesets: view.tileset.map(|set| set.id).into_iter().collect() },
        }
    }

    pub fn request(&self, view: InView) -> Result<Request, Refusal> {
        let mut request = Request::new(self.format, self.scope(view));
        request.name = self.name(view);
        if self.format == export::MOVE {
            let into = self.into.clone().ok_or("choose the folder of the project that the maps go into")?;
            let into = into.map_err(|refusal| Refusal(refusal.to_string()))?;
            (request.name, request.into) = (format!("For {}", into.name), Some(into));
        }
        if self.subject(view) == Subject::ChosenMaps && request.scope.maps.is_empty() {
            return Err("tick the maps to export".into());
        }
        request.characters = match self.subject(view) {
            Subject::AllCharacters => Some(view.project.characters.keys().copied().collect()),
            Subject::Current => view.character.map(|it| vec![it.id]),
            _ => None,
        };
        request.layers = self.layers.clone().filter(|_| self.only_map(view).is_some());
        for &setting in self.writer.settings {
            request.settings.put(setting, setting.page_default.unwrap_or(setting.default));
        }
        for setting in self.fields(view) {
            request.settings.put(setting, self.settings.text(setting));
        }
        if let Some(cells) = view.cells.filter(|_| self.subject(view) == Subject::SelectedCells) {
            request.settings.put(&AREA, format!("{},{},{},{}", cells.x, cells.y, cells.width, cells.height));
        }
        if self.subject(view) == Subject::AllMaps {
            request.settings.switch(&MAPS_ONLY, true);
        }
        if let Some((tiles, columns)) = self.tiles(view)? {
            if tiles.iter().all(Option::is_none) {
                return Err("there are no tiles to export".into());
            }
            request.tiles = Some(tiles);
            if let Some(columns) = columns.filter(|_| request.settings.given(&COLUMNS) == Some("")) {
                request.settings.put(&COLUMNS, columns);
            }
        }
        request.check().map_err(Refusal::of)?;
        Ok(request)
    }
}
