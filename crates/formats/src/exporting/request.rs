use crate::descriptor::{Purpose, Writer};
use crate::diagnostic::name_list_up_to;
use crate::linked::Place;
use crate::maker::ProjectFolder;
use crate::pictures::settings::{EACH_TILE, MAPS_ONLY, SHAPES};
use crate::pictures::{self, Preview};
use crate::saving::settings::{Kind, Setting};
use crate::saving::{Output, Scope, Settings, Sink, Writing, project_stem};
use crate::{Diagnostic, Severity, losses, table};
use retile_model::{CharacterId, Document, LayerId, Size, TileId};
use retile_render::Progress;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// An export that a user asks for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    /// The id of a format that has a writer.
    pub format: String,
    /// What the download, or a file made of `tiles`, is called.
    pub name: String,
    pub scope: Scope,
    /// The tiles to write instead of the scope's. `None` among them is a gap.
    pub tiles: Option<Vec<Option<TileId>>>,
    /// The characters to write instead of all that the scope has.
    pub characters: Option<Vec<CharacterId>>,
    /// The layers to draw instead of the visible ones.
    pub layers: Option<Vec<LayerId>>,
    pub settings: Settings,
    /// The project that maps are moved into.
    pub into: Option<Arc<ProjectFolder>>,
    /// The linked folder whose files are written back to their own paths.
    #[serde(skip)]
    pub place: Option<Arc<Place>>,
}

/// Why a request makes no sense.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Misuse {
    #[error("there is no format called “{0}”")]
    UnknownFormat(String),
    #[error("--{setting} is for {formats}")]
    Misplaced { setting: &'static str, formats: String },
    #[error("tiles are only enlarged by whole numbers; other scales are for maps alone")]
    FractionalScale,
}

impl Misuse {
    fn misplaced(setting: &'static str, takes: impl Fn(&Writer) -> bool) -> Self {
        let formats = table::writers().into_iter().filter(|(_, writer)| takes(writer)).map(|(id, _)| id);
        Self::Misplaced { setting, formats: name_list_up_to(usize::MAX, formats) }
    }
}

impl Request {
    pub fn new(format: &str, scope: Scope) -> Self {
        Self { format: format.to_owned(), scope, ..Self::default() }
    }

    pub fn writer(&self) -> Result<&'static Writer, Misuse> {
        table::writer(&self.format).ok_or_else(|| Misuse::UnknownFormat(self.format.clone()))
    }

    /// Refuses what the format would ignore.
    pub fn check(&self) -> Result<(), Misuse> {
        let writer = self.writer()?;
        let mut given = table::all_settings().into_iter().filter(|it| self.settings.given(it).is_some());
        if let Some(setting) = given.find(|setting| !writer.takes(setting)) {
            return Err(Misuse::misplaced(setting.id, |other| other.takes(setting)));
        }
        if self.tiles.is_some() && !writer.purpose.takes_tiles() {
            return Err(Misuse::misplaced("tiles", |other| other.purpose.takes_tiles()));
        }
        if self.characters.is_some() && !writer.purpose.takes_characters() {
            return Err(Misuse::misplaced("character", |other| other.purpose.takes_characters()));
        }
        let scales_tiles = writer.purpose != Purpose::Pictures || self.sheets() > 0;
        let is_fraction = |it: &&Setting| it.kind == Kind::Factor && self.settings.factor(it).fract() != 0.0;
        if scales_tiles && writer.settings.iter().any(is_fraction) {
            Err(Misuse::FractionalScale)
        } else {
            Ok(())
        }
    }

    /// How many sheets a request for pictures gives.
    pub fn sheets(&self) -> usize {
        match self.tiles {
            Some(_) => 1,
            None if self.settings.flag(&MAPS_ONLY) => 0,
            None => self.scope.tilesets.len(),
        }
    }

    /// How many maps a request for pictures draws.
    pub fn maps(&self) -> usize {
        if self.tiles.is_some() { 0 } else { self.scope.maps.len() }
    }

    pub(super) fn is_pictures(&self) -> bool {
        self.writer().is_ok_and(|it| it.purpose == Purpose::Pictures)
    }

    pub fn is_one_picture(&self) -> bool {
        let is_split = self.sheets() > 0 && self.settings.flag(&EACH_TILE);
        self.is_pictures() && self.sheets() + self.maps() == 1 && !is_split
    }

    /// The first picture of a request for pictures. With an empty `room`, only the size is worked out.
    pub async fn preview(&self, document: &Document, room: Size) -> Option<Preview> {
        let (tiles, layers) = (self.tiles.as_deref(), self.layers.as_deref());
        pictures::preview(document, &self.scope, tiles, layers, &self.plain_settings(), room).await
    }

    /// The PNG settings that are equivalent to this request.
    fn plain_settings(&self) -> Settings {
        match self.format == pictures::MINIMAP.id {
            true => pictures::as_minimap(&self.settings),
            false => self.settings.clone(),
        }
    }

    /// Whether the maps have text or shapes that the format could draw, but is not asked to.
    pub fn leaves_out_shapes(&self, document: &Document) -> bool {
        let has_shapes = |map| pictures::placed_shapes(map, self.layers.as_deref()).next().is_some();
        let could = self.maps() > 0 && self.writer().is_ok_and(|it| it.takes(&SHAPES));
        could && !self.settings.flag(&SHAPES) && self.scope.maps_of(document).into_iter().any(has_shapes)
    }

    /// Writes all the files in memory. It fails only where nothing could be written.
    pub fn run(&self, document: &Document, progress: Progress) -> Result<Output, Diagnostic> {
        self.run_share(document, (0, 1), progress)
    }

    /// Like [`Request::run`], but hands pictures to `sink`, and the other files to `output`.
    pub fn stream(
        &self,
        document: &Document,
        mut output: Output,
        sink: Sink,
        progress: Progress,
    ) -> Result<Output, Diagnostic> {
        let writer = self.writer().map_err(|cause| Diagnostic::error("", format!("{cause}.")))?;
        let mut pictures = 0;
        let writing = Writing {
            document: &writer.holds.fitted(document),
            scope: &self.scope,
            tiles: self.tiles.as_deref(),
            characters: self.characters.as_deref(),
            layers: self.layers.as_deref(),
            name: &self.name,
            settings: &self.settings,
            into: self.into.as_deref(),
            place: self.place.as_deref(),
            output: &mut output,
            sink: &mut |batch, progress| {
                let results = sink(batch, progress);
                pictures += results.iter().flatten().count();
                results
            },
            progress: &mut |share| progress(share),
        };
        (writer.write)(writing).map_err(|cause| named(document, cause))?;
        output.close();
        output.losses = output.losses.into_iter().map(|loss| named(document, loss)).collect();
        if pictures == 0 && output.count() == 0 {
            return Err(named(document, nothing_written(output.losses)));
        }
        let computed = losses::report(document, &self.scope, &self.format, &writer.holds);
        output.losses.extend(computed.into_iter().map(|loss| named(document, loss)));
        output.losses.extend(crate::missing::damaged(document));
        Ok(output)
    }
}

/// Writers speak of the project by its name, which one opened from files does not have.
fn named(document: &Document, diagnostic: Diagnostic) -> Diagnostic {
    match diagnostic.file.is_empty() {
        true => Diagnostic { file: project_stem(document).to_owned(), ..diagnostic },
        false => diagnostic,
    }
}

fn nothing_written(mut losses: Vec<Diagnostic>) -> Diagnostic {
    if losses.iter().any(|loss| loss.severity == Severity::Error) {
        losses.retain(|loss| loss.severity == Severity::Error);
    }
    let Some((first, others)) = losses.split_first() else {
        return Diagnostic::error("", "there is nothing that this format can hold.");
    };
    let causes = others.iter().take(4).fold(first.message.clone(), |causes, loss| format!("{causes} {loss}"));
    Diagnostic::error(&first.file, causes)
}
