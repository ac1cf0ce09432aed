//! Finds a place in the zip for the picture of each tile.

use super::Writer;
use super::sources::{Drawn, File, ImagePlace, Source};
use crate::Diagnostic;
use crate::converting::{Draw, image_file};
use retile_model::{
    Art, Bitmap, Cell, Image, Orientation, Picture, Point, Rect, Size, SourceFormat, Tileset,
};
use std::collections::HashMap;
use std::sync::Arc;

impl<'a> Writer<'a> {
    /// Returns the source that shows a tile and the orientation that its definition must add, or `None` if it
    /// has no art.
    pub(super) fn source(&mut self, mut drawn: Drawn) -> Result<Option<(usize, Orientation)>, Diagnostic> {
        let document = self.conversion.document;
        let Some((set, position)) = document.tilesets.locate(drawn.sprite.tile) else { return Ok(None) };
        let tile = &set.tiles[position];
        let is_even = tile
            .pictures()
            .all(|picture| Some(picture.rect.size()) == tile.picture(0).map(|first| first.rect.size()));
        drawn.stretch =
            drawn.stretch.filter(|&cell| !is_even || cell != drawn.sprite.orientation.size(tile.size()));
        // Scaling and padding come after turning, so with either the turn is baked in too.
        let turns_itself = is_even && drawn.stretch.is_none();
        let orientation =
            if turns_itself { std::mem::take(&mut drawn.sprite.orientation) } else { Orientation::UPRIGHT };
        if !self.sources.by_look.contains_key(&drawn) {
            let source = self.new_source(set, position, drawn)?;
            self.sources.by_look.insert(drawn, source.as_ref().map(|_| self.sources.all.len()));
            self.sources.all.extend(source);
        }
        Ok(self.sources.by_look[&drawn].map(|source| (source, orientation)))
    }

    /// Returns the source that shows a bitmap, which goes into a sheet called `name` if it is new.
    pub(super) fn pixel_source(&mut self, name: &str, bitmap: Bitmap) -> Result<Option<usize>, Diagnostic> {
        if bitmap.is_blank() {
            return Ok(None);
        } else if let Some(&source) = self.sources.by_pixels.get(&bitmap) {
            return Ok(Some(source));
        }
        let (source, size, bitmap) = (self.sources.all.len(), bitmap.size(), Arc::new(bitmap));
        self.sources.by_pixels.insert(bitmap.clone(), source);
        let place = self.bake(name, None, size, Box::new(move || Bitmap::clone(&bitmap)))?;
        self.sources.all.push((Source::Still(place), size));
        Ok(Some(source))
    }

    fn bake(
        &mut self,
        name: &str,
        columns: Option<u32>,
        size: Size,
        draw: Draw<'a>,
    ) -> Result<ImagePlace, Diagnostic> {
        let (file, at) = self.sources.atlas.add(&mut self.zip, name, columns, size, draw)?;
        Ok(self.sources.in_sheet(file, Rect::at(at, size)))
    }

    fn new_source(
        &mut self,
        set: &'a Tileset,
        position: usize,
        drawn: Drawn,
    ) -> Result<Option<(Source, Size)>, Diagnostic> {
        let (document, tile) = (self.conversion.document, &set.tiles[position]);
        let animation = match &tile.art {
            Art::Animated(animation) if tile.plays() || set.format == SourceFormat::Tat => Some(animation),
            _ => None,
        };
        let own = Some(drawn.sprite.orientation.size(tile.size())).filter(|size| size.area() > 0);
        let Some(size) = own.map(|own| drawn.stretch.unwrap_or(own)).or(animation.map(|_| set.tile_size))
        else {
            return Ok(None);
        };
        let is_plain =
            Some(drawn) == Drawn::plain(Cell::of(tile.id)) && tile.autotile.is_none() && !set.missing;

        let losses = &mut self.conversion.losses;
        let is_halted = animation.is_none() && tile.frames().len() > 1;
        losses.add(
            &set.name,
            is_halted,
            "tile",
            "a tile that is not marked as animated keeps only its first frame",
        );
        let is_random = animation.is_some() && tile.has_random_waits();
        losses.add(&set.name, is_random, "tile", "a random wait becomes its mean");

        let (mut places, mut known) = (Vec::new(), HashMap::<Picture, ImagePlace>::new());
        for (picture, frame) in
            tile.pictures().zip(0..).take(if animation.is_some() { usize::MAX } else { 1 })
        {
            let direct =
                (is_plain && picture.rect.size() == size).then(|| self.direct(set, picture)).flatten();
            let place = match direct.or_else(|| known.get(&picture).cloned()) {
                Some(place) => place,
                None => {
                    let is_missing = document.image(picture.image).is_none_or(Image::is_missing);
                    self.conversion.losses.add(
                        &set.name,
                        is_missing,
                        "picture",
                        "tiles without their art are written as placeholder pictures",
                    );
                    if frame == 0 && is_plain && !set.runs.is_empty() {
                        self.sources.atlas.add_gap(&mut self.zip, set, position, size)?;
                    }
                    self.bake(
                        &set.name,
                        set.columns,
                        size,
                        Box::new(move || drawn.bitmap(document, frame, size)),
                    )?
                }
            };
            known.insert(picture, place.clone());
            places.push(place);
        }
        let Some(animation) = animation else {
            return Ok(places.pop().map(|place| (Source::Still(place), size)));
        };
        let name = self.sources.unique_name(match animation.name.as_str() {
            "" if set.format != SourceFormat::Tat => format!("{} {}", set.name, position + 1),
            name => name.to_owned(),
        });
        let durations = animation.frames.iter().map(|frame| match frame.wait {
            wait if wait.least == wait.greatest => wait.least,
            wait => wait.mean() as i32,
        });
        Ok(Some((Source::Animation { name, frames: places.into_iter().zip(durations).collect() }, size)))
    }

    /// Refers to the picture's own image file, if that shows it exactly or is missing.
    fn direct(&mut self, set: &'a Tileset, Picture { image: id, rect }: Picture) -> Option<ImagePlace> {
        let image = self.conversion.document.image(id)?;
        let was_read = self.sources.files.get(&id).is_some_and(|file| file.grids.is_some());
        let is_inside = image.size().is_some_and(|size| size.rect().intersection(rect) == Some(rect));
        let content = image_file(image).filter(|_| set.key.is_none() && (is_inside || was_read));
        if content.is_none() && !image.is_missing() {
            return None;
        }
        let file = self.sources.files.entry(id).or_insert_with(|| File::new(image, None, &mut self.zip));
        match (file.unwritten.take(), content) {
            (Some(path), Some((bytes, _))) => self.zip.add(path, bytes.to_vec()),
            (Some(_), None) => {
                let cause = crate::missing::cause(self.conversion.document, &image.path);
                self.zip.lose(&set.name, format!("{} {cause}, so the zip only names it.", file.name))
            }
            (None, _) => {}
        }
        let is_whole = rect.origin() == Point::default()
            && file
                .grids
                .as_ref()
                .map_or(image.size() == Some(rect.size()), |grids| !grids.contains(&rect.size()));
        let file = file.name.clone();
        Some(if is_whole { ImagePlace { file, at: None } } else { self.sources.in_sheet(file, rect) })
    }
}
