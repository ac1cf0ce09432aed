use super::FORMAT;
use super::file::{ReadError, SIGNATURE, TileFile};
use crate::reading::{Reading, by_name};
use crate::{InputFile, counted, paths};
use retile_model::{Animation, Art, Frame, ImageId, Picture, Size, Tile, Tileset};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The only size that the M3 editor makes.
const USUAL_SIZE: Size = Size::square(16);
/// What a frame costs at most, with the placeholder that it may need.
const FRAME_BYTES: u64 = 512;

/// The files of one folder form one tileset.
pub(crate) fn read(reading: &mut Reading) {
    let mut folders: BTreeMap<String, Vec<InputFile>> = BTreeMap::new();
    for (_, file) in reading.claim(|file| file.bytes.starts_with(SIGNATURE)) {
        folders.entry(paths::folder(&file.path).to_owned()).or_default().push(file);
    }
    for (folder, files) in folders {
        let files = by_name(&files);
        let (mut tiles, mut images) = (Vec::new(), BTreeSet::new());
        for file in &files {
            reading
                .attempt(&file.path, |reading| tile(reading, file, &mut images).map(|tile| tiles.push(tile)));
        }
        let path = match (&files[..], folder.as_str()) {
            _ if tiles.is_empty() => continue,
            ([only], _) => &only.path,
            (_, "") => "tiles",
            (_, folder) => folder,
        };
        reading.report_missing(path, &images);
        let largest = tiles.iter().map(Tile::size).fold(Size::default(), Size::max);
        let size = if largest.area() == 0 { USUAL_SIZE } else { largest };
        let set = Tileset::new(reading.document.new_id(), paths::stem(path), size);
        reading.document.tilesets.add(Tileset {
            path: path.to_owned(),
            format: FORMAT.to_owned(),
            tiles,
            ..set
        });
    }
}

fn tile(reading: &mut Reading, file: &InputFile, images: &mut BTreeSet<ImageId>) -> Result<Tile, ReadError> {
    let (TileFile { frames, attributes }, spare) = TileFile::parse(&file.bytes)?;
    reading.spend(frames.len() as u64 * FRAME_BYTES)?;
    if spare > 0 {
        reading.lose(&file.path, format!("left out {} after the tile's end.", counted(spare, "byte")));
    }
    let frames = frames.into_iter().zip(&attributes.origin.paths).map(|((rect, wait), path)| Frame {
        picture: Picture { image: reading.image(path, &file.path), rect },
        wait,
    });
    let frames: Vec<Frame> = frames.collect();
    let is_outside = |&Frame { picture: Picture { image, rect }, .. }: &Frame| {
        let size = reading.document.image(image).and_then(|image| image.size());
        size.is_some_and(|size| size.rect().intersection(rect) != Some(rect))
    };
    if let Some(position) = frames.iter().position(is_outside) {
        let message =
            format!("frame {} is not wholly inside its image; the rest is transparent.", position + 1);
        reading.warn(&file.path, message);
    }
    images.extend(frames.iter().map(|frame| frame.picture.image));
    reading.pass_over(&attributes.battle_background, &file.path);

    let name = paths::stem(&file.path).to_owned();
    let animation = Animation { name: name.clone(), frames };
    let mut tile = Tile::new(reading.document.new_id(), Art::Animated(Arc::new(animation)));
    (tile.attributes_mut().name, tile.attributes_mut().m3) = (name, Some(attributes));
    Ok(tile)
}
