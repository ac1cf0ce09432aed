//! Where the files of an export go. What came from Tiled keeps its name and folder; all else lies side by side.

use super::Form;
use crate::converting::image_file;
use crate::diagnostic::Diagnostic;
use crate::reading::IMAGE_EXTENSIONS;
use crate::saving::{Writing, stem_or_name};
use crate::tiled::json::{self, Embedded};
use crate::tiled::kind::Kind;
use crate::tiled::words::SIZE;
use crate::xml::Element;
use crate::{paths, xml};
use retile_model::{Image, ImageId, Rgb};
use std::collections::{HashMap, HashSet};

pub(crate) fn is_json_path(path: &str) -> bool {
    ["tmj", "tsj", "tj", "json"].contains(&&*paths::extension(path))
}

pub(super) struct Files<'a> {
    pub writing: Writing<'a>,
    pub form: Form,
    /// The folder that the files from Tiled have in common, with its closing slash.
    root: String,
    images: HashMap<(ImageId, Option<Rgb>), String>,
    /// The paths that [`Files::reserve`] has set aside, by source and extension.
    reserved: HashMap<(String, String), String>,
    /// The files of a linked folder that have been given back their paths.
    placed: HashSet<String>,
}

impl<'a> Files<'a> {
    /// `from_tiled` has the paths of the files that keep their folders.
    pub fn new<'b>(writing: Writing<'a>, form: Form, from_tiled: impl Iterator<Item = &'b str>) -> Self {
        let shared = |ours: String, theirs: String| {
            let same = ours.split_inclusive('/').zip(theirs.split_inclusive('/')).take_while(|(a, b)| a == b);
            same.map(|(name, _)| name).collect()
        };
        let root = from_tiled
            .filter(|path| !path.is_empty())
            .map(paths::safe_folders)
            .reduce(shared)
            .unwrap_or_default();
        Self { writing, form, root, images: HashMap::new(), reserved: HashMap::new(), placed: HashSet::new() }
    }

    /// Sets aside the paths of Tiled's files of one kind, before anything else can take their names. Where
    /// `level.tmx` and `level.json` want the same path, a file that already has it wins, and a `.json`, which is
    /// usually an older export, comes last.
    pub fn reserve<'b>(&mut self, sources: impl Iterator<Item = &'b str>, kind: Kind) {
        let extension = self.form.extension(kind);
        let mut sources = Vec::from_iter(sources.filter(|source| !source.is_empty()));
        sources.sort_by_cached_key(|source| {
            let own = paths::extension(source);
            (own == "json", own != extension, *source)
        });
        sources.dedup();
        for source in sources {
            let path = self.path(source, "", self.form != Form::Phaser, extension);
            if path != source && paths::stem(&path) != paths::safe_name(paths::stem(source)) {
                self.writing
                    .output
                    .lose(source, format!("it is written as {path}, since another file has its name."));
            }
            self.reserved.insert((source.to_owned(), extension.to_owned()), path);
        }
    }

    /// Gives out a path for what was read from `source`, or is called `name`.
    pub fn path(&mut self, source: &str, name: &str, from_tiled: bool, extension: &str) -> String {
        if let Some(path) = self.reserved.remove(&(source.to_owned(), extension.to_owned())) {
            return path;
        }
        if let Some(place) = self.writing.place {
            let fits = paths::extension(source) == extension || !IMAGE_EXTENSIONS.contains(&extension);
            if fits && place.homes.contains(source) && self.placed.insert(source.to_owned()) {
                return source.to_owned();
            }
            // A project spans the whole folder, and the paths in its types count from there.
            let top = place.folder.split_inclusive('/').next().unwrap_or_default();
            let folder = if extension == "tiled-project" { top } else { &place.folder };
            loop {
                let path = self.writing.output.path(folder, stem_or_name(source, name), extension);
                if !place.is_taken(&path) {
                    return path;
                }
            }
        }
        let folders = paths::safe_folders(source);
        let folder = folders.strip_prefix(&self.root).filter(|_| from_tiled).unwrap_or_default();
        self.writing.output.path(folder, stem_or_name(source, name), extension)
    }

    /// Writes an image once and returns its `<image>`. Its file is copied, unless `key` has to become alpha.
    pub fn image(
        &mut self,
        id: ImageId,
        name: &str,
        from_tiled: bool,
        key: Option<Rgb>,
    ) -> Result<Element, Diagnostic> {
        let (element, document) = (Element::new("image"), self.writing.document);
        let Some(image) = document.image(id) else { return Ok(element.with("source", "")) };
        let Some(size) = image.size() else {
            return Ok(element.with("source", &image.path));
        };
        if !self.images.contains_key(&(id, key)) {
            let path = self.write_image(image, name, from_tiled, key)?;
            self.images.insert((id, key), path);
        }
        Ok(element.linked("source", &self.images[&(id, key)]).with_size(SIZE, size))
    }

    fn write_image(
        &mut self,
        image: &Image,
        name: &str,
        from_tiled: bool,
        key: Option<Rgb>,
    ) -> Result<String, Diagnostic> {
        if let (Some((file, extension)), None) = (image_file(image), key) {
            let path = self.path(&image.path, name, from_tiled, &extension.to_lowercase());
            self.writing.output.add(path.clone(), file.to_vec());
            return Ok(path);
        }
        let mut bitmap = image.read(image.size().unwrap_or_default().rect()).unwrap_or_default();
        key.into_iter().for_each(|key| bitmap.apply_key(key));
        let path = self.path(&image.path, name, from_tiled, "png");
        self.writing.add_picture(&path, &bitmap, (1.0, 1.0))?;
        Ok(path)
    }

    pub fn add(&mut self, path: &str, root: Element) {
        self.add_embedding(path, root, Vec::new());
    }

    /// Only Phaser's maps have `embedded` tilesets.
    pub fn add_embedding(&mut self, path: &str, mut root: Element, embedded: Vec<Embedded>) {
        let mut targets = Vec::new();
        resolve_links(&mut root, path, &mut targets);
        if self.writing.place.is_some() {
            self.writing.output.links.extend(targets.into_iter().map(|target| (path.to_owned(), target)));
        }
        // In a linked folder, each file keeps the form that it has.
        let is_xml = if self.writing.place.is_some() { !is_json_path(path) } else { self.form == Form::Xml };
        let bytes = if is_xml {
            // Tiled indents by one space. With more, version control would show every line as changed.
            let (bytes, replaced) = xml::file_indented(&root, 1);
            if replaced {
                self.writing
                    .output
                    .lose(path, "XML cannot hold control characters, so each became “\u{fffd}”.");
            }
            bytes
        } else {
            json::print(&root, embedded)
        };
        self.writing.output.add(path.to_owned(), bytes);
    }
}

fn resolve_links(element: &mut Element, file: &str, targets: &mut Vec<String>) {
    if let Some((name, target)) = element.link.take().map(|link| *link) {
        element.set(name, paths::relative(file, &target));
        targets.push(target);
    }
    element.children.iter_mut().for_each(|child| resolve_links(child, file, targets));
}
