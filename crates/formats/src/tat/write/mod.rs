//! Writes any tilesets and maps as one TaT zip.

mod definitions;
mod map;
mod pictures;
mod sources;
mod tileset;

use super::assumed::VERSION;
use super::extras::{self, Block, Extras, Group, NamedCode, Palette};
use super::{PROJECT_FILE, TILESET_FILE, parallax};
use crate::converting::Conversion;
use crate::saving::{Writing, stem_or_name};
use crate::xml;
use crate::{Diagnostic, Output, paths};
use definitions::Definitions;
use retile_model::{Document, MapId, ParallaxPreset, Size};
use sources::{Drawn, Sources};
use std::collections::BTreeSet;

const PARALLAX_FILE: &str = "parallax.xml";

struct Writer<'a> {
    conversion: Conversion<'a>,
    /// The zip's files.
    zip: Output,
    sources: Sources<'a>,
    definitions: Definitions,
    written_maps: BTreeSet<MapId>,
}

fn version(read: &str) -> &str {
    if read.is_empty() { VERSION } else { read }
}

pub(super) fn write(writing: Writing) -> Result<(), Diagnostic> {
    let Writing { document, scope, output, progress, .. } = writing;
    let conversion = Conversion::new(document, scope, progress);
    let maps = conversion.maps.iter().map(|map| stem_or_name(&map.path, &map.name));
    let Some(first) = maps.chain(conversion.sets.iter().map(|set| set.name.as_str())).next() else {
        return Ok(());
    };
    let name = if document.name.is_empty() { first } else { &document.name };

    let mut zip = Output::zipping();
    let renamed = keep_files(document, &mut zip);
    let (sources, definitions) = (Sources::new(document, &mut zip), Definitions::new(&conversion));
    let mut writer = Writer { conversion, zip, sources, definitions, written_maps: BTreeSet::new() };
    writer.conversion.losses.add(
        name,
        renamed,
        "file",
        "kept files whose names are taken get a number added",
    );
    writer.define_sets()?;
    for map in writer.conversion.maps.clone() {
        writer.map(map)?;
    }
    writer.extras()?;
    if !document.parallax.is_empty() || !document.origin.parallax_version.is_empty() {
        let xml = parallax::write(&writer.presets(), version(&document.origin.parallax_version));
        writer.add_xml(name, PARALLAX_FILE.to_owned(), xml::file(&xml));
    }
    let xml = writer.tileset_xml().map_err(|cause| Diagnostic::error(name, cause))?;
    writer.add_xml(name, TILESET_FILE.to_owned(), xml);

    let Writer { conversion, mut zip, sources, .. } = writer;
    sources.atlas.finish(&mut zip)?;
    let path = output.path("", name, "zip");
    output.lose(&path, "this zip is for game loaders: TaT's own project.xml is not documented, so its editor may not reopen it.");
    output.losses.append(&mut zip.losses);
    conversion.finish(output);
    let bytes = zip.into_zip().map_err(|cause| Diagnostic::error(&path, cause))?;
    output.add(path, bytes);
    Ok(())
}

/// Adds the unknown files before anything can take their names. Returns how many had to be renamed.
fn keep_files(document: &Document, zip: &mut Output) -> usize {
    let mut taken: BTreeSet<_> =
        [TILESET_FILE, PARALLAX_FILE, extras::FILE].into_iter().map(str::to_owned).collect();
    for name in taken.iter().map(String::as_str).chain([PROJECT_FILE]) {
        zip.path("", paths::stem(name), &paths::extension(name));
    }
    let mut renamed = 0;
    for file in document.kept.iter() {
        let names = file.path.split(['/', '\\']).filter(|name| !["", ".", ".."].contains(name));
        let exact = names.map(|name| name.replace(':', "_")).collect::<Vec<_>>().join("/");
        let mut free =
            || zip.path(&paths::safe_folders(&exact), paths::stem(&exact), &paths::extension(&exact));
        let mut path = free();
        if !exact.is_empty() && taken.insert(exact.to_lowercase()) {
            path = exact.clone();
        } else {
            while !taken.insert(path.to_lowercase()) {
                path = free();
            }
            renamed += 1;
        }
        zip.add(path, file.bytes.to_vec());
    }
    renamed
}

impl<'a> Writer<'a> {
    /// Adds what [`xml::file`] gives.
    fn add_xml(&mut self, subject: &'a str, path: String, (bytes, replaced): (Vec<u8>, bool)) {
        let what = "control characters, which XML cannot hold, are replaced";
        self.conversion.losses.add(subject, replaced, "file", what);
        self.zip.add(path, bytes);
    }

    /// The presets without the layers whose maps are not written. A layer whose map the project lacks too stays
    /// as it was read.
    fn presets(&mut self) -> Vec<ParallaxPreset> {
        let (document, losses) = (self.conversion.document, &mut self.conversion.losses);
        let shown = |name: &str| document.maps.iter().find(|map| map.name == name);
        let mut presets = Vec::new();
        for whole in document.parallax.iter() {
            let mut preset = whole.clone();
            preset
                .layers
                .retain(|layer| shown(&layer.map).is_none_or(|map| self.written_maps.contains(&map.id)));
            let left_out = whole.layers.len() - preset.layers.len();
            losses.add(
                &whole.name,
                left_out,
                "layer",
                "parallax layers whose maps are not in this export are left out",
            );
            let absent = preset.layers.iter().filter(|layer| shown(&layer.map).is_none()).count();
            losses.add(
                &whole.name,
                absent,
                "layer",
                "parallax layers name maps that the project does not have",
            );
            presets.extend((left_out == 0 || !preset.layers.is_empty()).then_some(preset));
        }
        presets
    }

    fn extras(&mut self) -> Result<(), Diagnostic> {
        let document = self.conversion.document;
        let mut extras = Extras {
            author: document.author.clone(),
            description: document.description.clone(),
            ..Extras::default()
        };
        for group in document.code_groups.iter() {
            let codes = group.codes.iter().map(|code| NamedCode {
                value: code.value.clone(),
                name: code.name.clone(),
                description: code.description.clone(),
            });
            let (name, description) = (group.name.clone(), group.description.clone());
            extras.code_groups.push(Group { name, description, codes: codes.collect() });
        }
        for palette in document.structures.iter() {
            let mut structures = Vec::new();
            for structure in &palette.structures {
                let Size { width: columns, height: rows } = structure.stamp.size;
                let ids = structure.stamp.size.rect().points().map(|at| {
                    let cell = structure.stamp.get(at);
                    let id = self.id(cell, Drawn::plain(cell), document.tile_size)?;
                    Ok(id.unwrap_or(self.definitions.empty[0]))
                });
                structures.push(Block {
                    name: structure.name.clone(),
                    columns,
                    rows,
                    tiles: ids.collect::<Result<_, Diagnostic>>()?,
                });
            }
            extras.structure_palettes.push(Palette {
                name: palette.name.clone(),
                hidden: palette.hidden,
                structures,
            });
        }
        // Without `project.xml` or images, only this file would show that the kept files are the project's.
        let needs_sign =
            !document.kept.is_empty() && document.kept.iter().all(|file| file.path != PROJECT_FILE);
        if extras != Extras::default() || needs_sign {
            let json = serde_json::to_vec_pretty(&Extras { version: extras::VERSION, ..extras });
            self.zip
                .add(extras::FILE.to_owned(), json.map_err(|cause| Diagnostic::error(extras::FILE, cause))?);
        }
        Ok(())
    }
}
