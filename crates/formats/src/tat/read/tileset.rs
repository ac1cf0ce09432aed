//! `tileset.xml` as it is stored.

use super::remarks::Remarks;
use crate::tat::assumed::{self, ANGLES, BOOLEANS, COLLISIONS, NO_CODE};
use crate::tat::error::{Fault, ReadError};
use crate::tat::xml::Element;
use retile_model::{Collision, Orientation, Point, Rect, Size, limits};
use std::collections::BTreeSet;

/// A part of an image file.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub file: &'a str,
    pub rect: Rect,
}

pub(super) enum Source<'a> {
    Nothing,
    Image(Part<'a>),
    Sheet(Part<'a>),
    Animation(&'a str),
}

pub(super) struct Definition<'a> {
    pub id: i32,
    pub size: Size,
    pub source: Source<'a>,
    pub orientation: Orientation,
    pub collision: Collision,
    pub codes: [&'a str; 2],
}

pub(super) struct Animation<'a> {
    pub name: &'a str,
    pub size: Size,
    /// In order, each with its duration.
    pub frames: Vec<(Part<'a>, i32)>,
}

pub(super) struct TilesetFile<'a> {
    pub version: &'a str,
    /// Each file with its tile size.
    pub sheets: Vec<(&'a str, Size)>,
    pub animations: Vec<Animation<'a>>,
    pub definitions: Vec<Definition<'a>>,
}

/// A faulty entry is left out with a warning, so that one slip does not cost the whole project.
pub(super) fn parse<'a>(root: &'a Element, remarks: &mut Remarks) -> TilesetFile<'a> {
    let Remarks { warnings, left_out } = remarks;
    let entries =
        |group: &'static [&str], names: &'static [&str]| root.all(group).flat_map(|group| group.all(names));
    let animations = || entries(&["tileAnimations"], &["animation"]);
    let tiles = || entries(&["tiles"], &["tilesetTile", "imageTile", "animatedTile", "nullTile"]);
    warnings.extend(root.miscount("animations", animations().count()));
    warnings.extend(root.miscount("tiles", tiles().count()));

    let sheet =
        |element: &'a Element| Ok((element.text("file")?, element.tile_size("tileWidth", "tileHeight")?));
    let sheets = sound(entries(&["tilesets"], &["tileset"]), sheet, left_out);
    let (mut names, mut ids) = (BTreeSet::new(), BTreeSet::new());
    let unique_animation = |element: &'a Element| match animation(element)? {
        animation if names.insert(animation.name) => Ok(animation),
        _ => Err(element.fault(Fault::RepeatedAnimation)),
    };
    let animations = sound(animations(), unique_animation, left_out);
    let usable_definition = |element: &'a Element| match definition(element)? {
        Definition { source: Source::Animation(name), .. } if !names.contains(name) => {
            Err(element.fault(Fault::UnknownAnimation))
        }
        definition if ids.insert(definition.id) => Ok(definition),
        Definition { id, .. } => Err(element.fault(Fault::RepeatedId(id))),
    };
    let definitions = sound(tiles(), usable_definition, left_out);
    TilesetFile { version: root.optional("version").unwrap_or_default(), sheets, animations, definitions }
}

fn sound<'a, T>(
    elements: impl Iterator<Item = &'a Element>,
    mut read: impl FnMut(&'a Element) -> Result<T, ReadError>,
    left_out: &mut Vec<String>,
) -> Vec<T> {
    let if_sound = |element: &'a Element| {
        let warn = |cause| {
            element.pass_over();
            left_out.push(format!("{cause} Left it out."));
        };
        read(element).map_err(warn).ok()
    };
    elements.filter_map(if_sound).collect()
}

fn part(element: &Element, size: Size, in_sheet: bool) -> Result<Part<'_>, ReadError> {
    let origin = if in_sheet {
        Point::new(element.number("posX")?, element.number("posY")?)
    } else {
        Point::default()
    };
    limits::verify_place(origin).map_err(|cause| element.fault(cause))?;
    Ok(Part { file: element.text("file")?, rect: Rect::at(origin, size) })
}

fn animation(element: &Element) -> Result<Animation<'_>, ReadError> {
    let size = element.tile_size("width", "height")?;
    let mut frames = Vec::new();
    for frame in element.all(&["frame", "tilesetFrame"]) {
        let shown = (part(frame, size, frame.is("tilesetFrame"))?, frame.number("duration")?);
        frames.push((frame.number::<i32>("index")?, shown));
    }
    frames.sort_by_key(|(index, _)| *index);
    Ok(Animation {
        name: element.text("name")?,
        size,
        frames: frames.into_iter().map(|(_, shown)| shown).collect(),
    })
}

fn definition(element: &Element) -> Result<Definition<'_>, ReadError> {
    let size = element.tile_size("width", "height")?;
    let child = |name| element.required_child(name);
    let source = match element.name.to_lowercase().as_str() {
        "tilesettile" => Source::Sheet(part(child("tilesetImage")?, size, true)?),
        "imagetile" => Source::Image(part(child("image")?, size, false)?),
        "animatedtile" => Source::Animation(child("tileAnimation")?.text("name")?),
        _ => Source::Nothing,
    };
    let flip = |name| element.choice("flip", name, &BOOLEANS);
    let code = |name| element.child("code").and_then(|code| code.optional(name)).unwrap_or(NO_CODE);
    Ok(Definition {
        id: element.number("id")?,
        size,
        source,
        orientation: assumed::orientation(
            element.choice("rotate", "angle", &ANGLES)?,
            flip("horizontally")?,
            flip("vertically")?,
        ),
        collision: element.choice("collision", "area", &COLLISIONS)?,
        codes: [code("first"), code("second")],
    })
}
