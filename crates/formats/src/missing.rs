//! Files that are named but not open, and the warnings that ask for them.

use crate::diagnostic::name_list_up_to;
use crate::paths::{file_name, key};
use crate::{Diagnostic, Scope, Subject};
use retile_model::{Bitmap, Content, Document, Figure, ImageId, Map, Shape, TileId, Tileset};
use std::collections::{BTreeMap, BTreeSet};

/// How a warning that asks for files ends.
pub(crate) const PURPOSE: &str = " to fill in the tiles.";
/// How it ends where the files are the pictures of characters or parallaxes.
pub(crate) const PICTURE_PURPOSE: &str = " to fill in the pictures.";
/// How many names a warning lists before it only counts. The user has to go and find each.
pub(crate) const MOST_NAMES: usize = 60;

/// The file that defines the tiles of a TaT project.
pub(crate) const TAT_DEFINITIONS: &str = "tileset.xml";

/// The kept loss that marks a placeholder whose file was there.
const UNREADABLE: &str = "it could not be read, so a placeholder stands in.";

/// Marks placeholders as standing for files that cannot be read, and forgets the marks of those that were filled in.
pub(crate) fn note_unreadable(document: &mut Document, mut failed: BTreeSet<String>) {
    if document.losses.iter().any(|loss| loss.message == UNREADABLE) {
        let awaited: BTreeSet<String> = paths(document).into_iter().map(str::to_owned).collect();
        let losses = std::sync::Arc::make_mut(&mut document.losses);
        losses.retain(|loss| loss.message != UNREADABLE || awaited.contains(&loss.file));
        losses
            .iter()
            .filter(|loss| loss.message == UNREADABLE)
            .for_each(|loss| _ = failed.remove(&loss.file));
    }
    failed.iter().for_each(|path| document.keep_loss(path, UNREADABLE.to_owned()));
}

fn unreadable(document: &Document) -> impl Iterator<Item = &str> {
    document.losses.iter().filter(|loss| loss.message == UNREADABLE).map(|loss| loss.file.as_str())
}

/// Whether the file that a placeholder stands in for was there, but could not be read.
pub fn is_unreadable(document: &Document, path: &str) -> bool {
    unreadable(document).any(|other| other == path)
}

/// Names the pictures that were opened by their headers alone, and have proved damaged since.
pub fn damaged(document: &Document) -> impl Iterator<Item = Diagnostic> {
    let damaged = document.images.values().filter(|image| image.bitmap().is_some_and(Bitmap::is_damaged));
    damaged.map(|image| Diagnostic::warning(&image.path, "the picture is damaged, so it is drawn blank."))
}

/// The word that marks a placeholder in a list.
pub fn label(document: &Document, path: &str) -> &'static str {
    if is_unreadable(document, path) { "unreadable" } else { "missing" }
}

/// The word that marks a character whose sheet is a placeholder.
pub fn image_label(document: &Document, image: ImageId) -> &'static str {
    label(document, document.image(image).map_or("", |image| &image.path))
}

/// The heading over the path of a placeholder.
pub fn heading(document: &Document, path: &str) -> &'static str {
    if is_unreadable(document, path) { "Unreadable" } else { "Missing" }
}

/// Why a placeholder stands in for a path: “is missing”, “cannot be read” or “lacks a tileset”.
pub fn cause(document: &Document, path: &str) -> &'static str {
    let is_database = || document.tilesets.iter().any(|set| set.missing && set.path == path);
    if is_unreadable(document, path) {
        "cannot be read"
    } else if is_database() && document.sources.keys().any(|open| open.ends_with(path)) {
        "lacks a tileset"
    } else {
        "is missing"
    }
}

/// The paths that placeholders stand in for, in order. Pictures that only scripts name are not among them.
pub fn paths(document: &Document) -> Vec<&str> {
    let missing =
        document.images.iter().filter(|(id, image)| image.is_missing() && !document.is_story_picture(**id));
    let images = missing.map(|(_, image)| image.path.as_str());
    let sets = document.tilesets.iter().filter(|set| set.missing).map(|set| set.path.as_str());
    images.chain(sets).collect::<BTreeSet<_>>().into_iter().collect()
}

fn images_of(document: &Document, tile: TileId) -> impl Iterator<Item = ImageId> {
    document.tilesets.tile(tile).into_iter().flat_map(|tile| tile.pictures()).map(|picture| picture.image)
}

/// The missing sheets of games' tilesets that no map shows a tile of. A game lists much stock art that it never uses.
pub(crate) fn unused_sheets(document: &Document) -> BTreeSet<ImageId> {
    let slots = document.tilesets.iter().flat_map(|set| &set.maker).flat_map(|maker| &maker.sheets);
    let sheets = slots.chain(document.tilesets.iter().flat_map(|set| &set.sheets)).flatten();
    let is_missing = |id: &ImageId| document.image(*id).is_some_and(|image| image.is_missing());
    let mut unused: BTreeSet<ImageId> = sheets.copied().filter(is_missing).collect();
    // Without maps, the tilesets are what the user came for.
    if document.maps.is_empty() || unused.is_empty() {
        return BTreeSet::new();
    }
    let used = Scope::all(document).used_tiles(document);
    used.into_iter().flat_map(|tile| images_of(document, tile)).for_each(|image| _ = unused.remove(&image));
    unused
}

/// What a missing sheet does to an export.
pub const PLACEHOLDERS: &str = "its tiles are placeholders";

/// The missing pictures that a map shows beside its cells, each with what that does to an export.
pub fn beside_cells<'a>(document: &'a Document, map: &Map, in_game: bool) -> BTreeMap<&'a str, &'static str> {
    let (mut shown, mut tiles) = (Vec::new(), BTreeSet::new());
    let layers = map.flat_layers();
    for layer in layers.iter().filter(|it| it.shown && (in_game || !it.in_game_only)).map(|it| it.layer) {
        if let Content::Image(picture) = &layer.content {
            let outcome = if layer.in_game_only { "the parallax is left out" } else { "its layer is empty" };
            shown.extend(picture.image.map(|image| (image, outcome)));
        }
        for object in layer.objects().iter().filter(|object| object.visible) {
            if let Shape::Tile { tile, .. } = object.shape {
                tiles.insert(tile);
            }
            match object.event.as_ref().and_then(|event| event.page()?.look).map(|look| look.figure) {
                Some(Figure::Frame { image, .. }) => {
                    shown.push((image, "its characters are drawn as markers"))
                }
                Some(Figure::Tile { tile, .. }) => _ = tiles.insert(tile),
                _ => {}
            }
        }
    }
    shown.extend(
        tiles.into_iter().flat_map(|tile| images_of(document, tile)).map(|image| (image, PLACEHOLDERS)),
    );
    let missing =
        |(id, outcome)| Some((document.image(id).filter(|it| it.is_missing())?.path.as_str(), outcome));
    shown.into_iter().filter_map(missing).collect()
}

/// Whether a warning asks for files, and so goes out of date when they are opened.
pub fn asks_for_files(diagnostic: &Diagnostic) -> bool {
    diagnostic.subject == Subject::MissingFiles
}

/// A key that the tilesets defined by one file share.
fn source(set: &Tileset) -> String {
    match &set.maker {
        Some(maker) => format!("{:?}/{}", set.format, maker.source),
        None => key(file_name(&set.path)),
    }
}

/// One warning that asks for all that a project lacks and uses. A placeholder for a tile that an open file does not
/// have waits for nothing.
pub fn summary(document: &Document) -> Option<Diagnostic> {
    let sets = |missing: bool| document.tilesets.iter().filter(move |set| set.missing == missing);
    // The tilesets of a TaT project are named after its images, so only its definitions show that it is open.
    let tat = (!document.origin.definitions.is_empty()).then(|| TAT_DEFINITIONS.to_owned());
    let open: BTreeSet<String> = sets(false).map(|set| source(set)).chain(tat).collect();
    let mut answered: BTreeSet<&str> =
        sets(true).filter(|set| open.contains(&source(set))).map(|set| set.path.as_str()).collect();
    answered
        .extend(unused_sheets(document).into_iter().filter_map(|id| Some(document.image(id)?.path.as_str())));
    let unreadable: BTreeSet<&str> = unreadable(document).collect();
    let (damaged, absent): (Vec<&str>, Vec<&str>) = paths(document)
        .into_iter()
        .filter(|path| !answered.contains(path))
        .partition(|path| unreadable.contains(path));
    let [damaged, names] = [damaged, absent].map(|paths| Vec::from_iter(paths.into_iter().map(file_name)));
    let of_tiles: BTreeSet<ImageId> = document.tilesets.iter().flat_map(|set| set.images()).collect();
    let images = of_tiles.into_iter().filter_map(|id| document.image(id)).filter(|image| image.is_missing());
    let mut for_tiles = images.map(|image| &image.path).chain(sets(true).map(|set| &set.path));
    let purpose =
        if for_tiles.any(|path| !answered.contains(path.as_str())) { PURPOSE } else { PICTURE_PURPOSE };
    let unread = format!("{} cannot be read", name_list_up_to(MOST_NAMES, &damaged));
    let message = match (damaged.len(), names.len()) {
        (0, 0) => return None,
        (0, _) => warning_for("", &names, purpose).message,
        (_, 0) => format!("{unread}, so placeholders stand in. Open a sound copy{purpose}"),
        _ => format!("{unread}, and {}", warning_for("", &names, purpose).message),
    };
    Some(Diagnostic::warning(&document.name, message).about(Subject::MissingFiles))
}

/// Warns that placeholders stand in for the files that `file` names.
pub(crate) fn warning(file: &str, names: &[&str]) -> Diagnostic {
    warning_for(file, names, PURPOSE)
}

fn warning_for(file: &str, names: &[&str], purpose: &str) -> Diagnostic {
    let verb = if names.len() == 1 { "is" } else { "are" };
    let cause = format!("{} {verb} missing, so placeholders stand in.", name_list_up_to(MOST_NAMES, names));
    request(file, &cause, names.len(), purpose)
}

/// A warning that gives a cause, and then asks for `count` files.
pub(crate) fn request(file: &str, cause: &str, count: usize, purpose: &str) -> Diagnostic {
    let message = format!("{cause} Open {}{purpose}", if count == 1 { "it" } else { "them" });
    Diagnostic::warning(file, message).about(Subject::MissingFiles)
}
