//! What the renderer and the editor take for granted, checked once for a project that came from outside.
//!
//! A cell whose tile or code is gone is allowed, as it is everywhere: it shows nothing.

use super::{ReadError, scene_checks};
use retile_model::autotile::Style;
use retile_model::{Document, Map, Project, Size, Tileset, limits};

/// Leaves room for all the ids that editing will need.
const LARGEST: u32 = 1 << 30;

pub(super) fn check(project: &Document) -> Result<(), ReadError> {
    limits::check_tile(project.tile_size).map_err(ReadError::invalid)?;
    ids(project)?;
    for set in project.tilesets.iter() {
        tileset(project, set).map_err(|cause| cause.inside("tileset", &set.name))?;
    }
    for each in &project.maps {
        map(each).map_err(|cause| cause.inside("map", &each.name))?;
    }
    for structure in project.structures.iter().flat_map(|palette| &palette.structures) {
        let (size, cells) = (structure.stamp.size, structure.stamp.cells.len());
        if size.area() != cells as u64 || size.width.max(size.height) > limits::MAP_SIDE {
            return Err(ReadError::Invalid(format!(
                "the structure “{}” cannot be {size} with {cells} cells",
                structure.name
            )));
        }
    }
    scene_checks::check(&Document::default(), project)
}

fn ids(project: &Project) -> Result<(), ReadError> {
    let mut ids: Vec<u32> = project.images.keys().map(|id| id.get()).collect();
    for set in project.tilesets.iter() {
        ids.push(set.id.get());
        ids.extend(set.tiles.iter().map(|tile| tile.id.get()));
    }
    for map in &project.maps {
        ids.push(map.id.get());
        ids.extend(map.layers.iter().map(|layer| layer.id.get()));
    }
    let next = project.next_id.get();
    if next > LARGEST || ids.iter().any(|&id| id >= next) {
        return Err(ReadError::Invalid(format!("the project's next id, {next}, is out of range")));
    }
    distinct(ids, "things")?;
    distinct(project.codes().map(|code| code.id.0.get().into()).collect(), "codes")
}

fn distinct(mut ids: Vec<u32>, what: &str) -> Result<(), ReadError> {
    ids.sort_unstable();
    let twice = ids.windows(2).find(|pair| pair[0] == pair[1]);
    twice.map_or(Ok(()), |pair| {
        Err(ReadError::Invalid(format!("two {what} in the project have the id {}", pair[0])))
    })
}

fn tileset(project: &Project, set: &Tileset) -> Result<(), ReadError> {
    limits::check_tile(set.tile_size).map_err(ReadError::invalid)?;
    limits::check_tileset(set.columns.unwrap_or(0).into()).map_err(ReadError::invalid)?;
    if let Some(image) = set.images().find(|&image| project.image(image).is_none()) {
        return Err(ReadError::Invalid(format!("image {} is not listed", image.get())));
    }
    for tile in &set.tiles {
        let block = tile.autotile.map_or(Size::square(1), Style::block);
        for picture in tile.pictures() {
            let rect = picture.rect;
            // Old formats allow frames of no pixels.
            let size = Size::new(rect.width / block.width, rect.height / block.height);
            limits::verify_picture(size.max(Size::square(1))).map_err(ReadError::invalid)?;
            limits::check_place(rect.origin()).map_err(ReadError::invalid)?;
        }
    }
    Ok(())
}

fn map(map: &Map) -> Result<(), ReadError> {
    limits::check_tile(map.tile_size).map_err(ReadError::invalid)?;
    match map.layers.iter().find(|layer| !(0.0..=1.0).contains(&layer.opacity.0)) {
        Some(layer) => {
            Err(ReadError::Invalid(format!("the opacity of the layer “{}” is not from 0 to 1", layer.name)))
        }
        None => Ok(()),
    }
}
