//! Characters as `SpriteFrames` under their own names, and faces as pictures.

use super::code::snake_case;
use super::plan::look_of;
use super::resource;
use super::syntax::{Fields, File, quoted, rectangle};
use crate::Diagnostic;
use crate::baking::LookSheet;
use crate::paths::{safe_name, stem};
use crate::saving::Writing;
use retile_model::script::Facing;
use retile_model::{Character, Document, Figure, ImageId, Look, Map, Point, Pose, Size};
use retile_render::EventArt;
use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap, HashSet};

/// A character, or a tile that an event has for its picture.
struct Member<'a> {
    name: String,
    /// A map that shows it, which sizes tiles and markers.
    map: &'a Map,
    look: Look,
}

/// How an event's sprite shows a look.
pub(super) struct Costume {
    /// The `res://` path of the frames.
    pub path: String,
    /// The look's direction, and its position in that walk. `None` for a tile.
    pub pose: Option<(Facing, usize)>,
}

pub(super) struct Cast<'a> {
    document: &'a Document,
    /// The folder of all resources.
    folder: String,
    members: Vec<Member<'a>>,
    /// Each member's position, by its standing figure and how that is drawn.
    positions: HashMap<(Figure, EventArt), usize>,
    faces: Vec<(String, EventArt)>,
    pub missing_faces: BTreeSet<ImageId>,
    /// The names in use, in lower case and after their folders.
    taken: HashSet<String>,
}

pub(super) fn animation_name(pose: &Pose) -> String {
    snake_case(&pose.name())
}

impl<'a> Cast<'a> {
    pub fn new(document: &'a Document, folder: &str) -> Self {
        let (members, positions, faces, missing_faces, taken) = Default::default();
        Self { document, folder: folder.to_owned(), members, positions, faces, missing_faces, taken }
    }

    fn key(&self, map: &Map, look: Look) -> Option<(Figure, EventArt)> {
        let figure = self.document.character_of(look).map_or(look.figure, |it| it.look().figure);
        Some((figure, EventArt::of_look(self.document, map, Look { figure, ..look })?))
    }

    fn new_name(&mut self, folder: &str, wanted: &str) -> String {
        let wanted = safe_name(wanted);
        let mut names = std::iter::once(wanted.clone()).chain((2..).map(|copy| format!("{wanted}-{copy}")));
        names.find(|name| self.taken.insert(format!("{folder}/{name}").to_lowercase())).unwrap_or_default()
    }

    /// The name of a look's frames, which are then written. It is empty where there is nothing to show.
    pub fn name(&mut self, map: &'a Map, look: Option<Look>) -> String {
        let Some((look, key)) = look.and_then(|look| Some((look, self.key(map, look)?))) else {
            return String::new();
        };
        if let Some(&position) = self.positions.get(&key) {
            // A page under the hero's level does not sink into bushes, so its look does not say how far.
            let member = &mut self.members[position];
            member.look.bush_depth = member.look.bush_depth.max(look.bush_depth);
            member.look.depth = member.look.depth.max(look.depth);
            return member.name.clone();
        }
        let document = self.document;
        let own = document.character_of(look).map(|it| it.name.clone()).or_else(|| match look.figure {
            Figure::Tile { tile, .. } => {
                document.tilesets.locate(tile).map(|(set, position)| format!("{} tile {position}", set.name))
            }
            Figure::Frame { image, .. } => Some(stem(&document.image(image)?.path).to_owned()),
        });
        let hue = if look.hue == 0 { String::new() } else { format!(" hue {}", look.hue) };
        let name = self.new_name("characters", &(own.unwrap_or_default() + &hue));
        self.positions.insert(key, self.members.len());
        self.members.push(Member { name: name.clone(), map, look });
        name
    }

    /// The name of a face's picture, which is then written. It is empty where there is none, or that is missing.
    pub fn face(&mut self, map: &Map, face: Option<Figure>) -> String {
        let Some(figure @ Figure::Frame { image, frames, frame }) = face else { return String::new() };
        let sheet = self.document.image(image).filter(|image| !image.is_missing());
        self.missing_faces.extend(sheet.is_none().then_some(image));
        let Some((sheet, art)) = sheet.zip(EventArt::of_look(self.document, map, Look::new(figure))) else {
            return String::new();
        };
        if let Some((name, _)) = self.faces.iter().find(|(_, other)| *other == art) {
            return name.clone();
        }
        let number = frame.y * frames.width as i32 + frame.x + 1;
        let name = self.new_name("faces", &format!("{} {number}", stem(&sheet.path)));
        self.faces.push((name.clone(), art));
        name
    }

    /// `None` for a look that [`Cast::name`] was not given, or that shows nothing.
    pub fn costume(&self, map: &Map, look: Look) -> Option<Costume> {
        let member = &self.members[*self.positions.get(&self.key(map, look)?)?];
        let pose = self.document.character_of(look).and_then(|character| {
            let find = |pose: Pose| {
                character.motion(&pose)?.frames.iter().position(|it| character.figure(*it) == look.figure)
            };
            let in_way =
                |way| Some((way, find(Pose::Stand(way)).map(|_| 0).or_else(|| find(Pose::Walk(way)))?));
            Facing::ALL.into_iter().find_map(in_way)
        });
        Some(Costume { path: resource(&self.path(member)), pose })
    }

    fn path(&self, member: &Member) -> String {
        format!("{}characters/{}.tres", self.folder, member.name)
    }

    /// No side of a texture passes `largest`, unless a single frame's does.
    pub fn write(&self, largest: u32, writing: &mut Writing) -> Result<(), Diagnostic> {
        for (name, art) in &self.faces {
            let sheet = self.sheet(&[*art], 1);
            writing.add_picture(&format!("{}faces/{name}.png", self.folder), &sheet, (1.0, 1.0))?;
        }
        let mut written = HashMap::new();
        self.members.iter().try_for_each(|member| self.write_member(member, largest, &mut written, writing))
    }

    fn sheet(&self, frames: &[EventArt], columns: u32) -> LookSheet<'a> {
        let (tile, cells) = (frames[0].size, frames.iter().map(|art| Some((look_of(*art), 0))).collect());
        LookSheet { document: self.document, tile, extrude: 0, columns, cells }
    }

    /// `written` has the path of each texture so far, by its fingerprint. Characters whose sheets are missing share one.
    fn write_member(
        &self,
        member: &Member,
        largest: u32,
        written: &mut HashMap<u64, String>,
        writing: &mut Writing,
    ) -> Result<(), Diagnostic> {
        let (Member { name, map, look }, mut file) = (member, File::default());
        let character = self.document.character_of(*look);
        let animations = animations(character.as_deref());
        let places: BTreeSet<_> = animations.iter().flat_map(|it| &it.1).map(|at| (at.y, at.x)).collect();
        let art = |&(y, x): &(i32, i32)| {
            let figure = character.as_ref().map_or(look.figure, |it| it.figure(Point::new(x, y)));
            Some((Point::new(x, y), EventArt::of_look(self.document, map, Look { figure, ..*look })?))
        };
        let (points, arts): (Vec<Point>, Vec<EventArt>) = places.iter().filter_map(art).unzip();
        let size = arts.first().map_or(Size::square(1), |art| art.size);
        let across = BTreeSet::from_iter(points.iter().map(|at| at.x)).len() as u32;
        let columns = across.min(largest / size.width).max(1);
        let room = columns.saturating_mul((largest / size.height).max(1)) as usize;
        let image = character.as_ref().and_then(|it| self.document.image(it.id.image));
        let (mut textures, is_missing) = (HashMap::new(), image.is_some_and(|it| it.is_missing()));
        for (points, arts) in points.chunks(room).zip(arts.chunks(room)) {
            let sheet = self.sheet(arts, columns);
            let fingerprint = sheet.fingerprint();
            if let Entry::Vacant(entry) = written.entry(fingerprint) {
                let stem = if is_missing { "Marker" } else { name };
                let path = writing.output.path(&format!("{}characters/", self.folder), stem, "png");
                writing.add_picture(entry.insert(path), &sheet, (1.0, 1.0))?;
            }
            let atlas = file.external("Texture2D", &resource(&written[&fingerprint]));
            for (point, index) in points.iter().zip(0..) {
                let region = rectangle(size.cell(Point::new(index % columns as i32, index / columns as i32)));
                let mut fields = Fields::default();
                textures.insert(
                    point,
                    file.inner("AtlasTexture", fields.set("atlas", &atlas).set("region", region)),
                );
            }
        }
        let entries = animations.iter().map(|(name, frames, wait)| {
            let frames = frames.iter().filter_map(|at| textures.get(at));
            let frames: Vec<_> =
                frames.map(|it| format!("{{\"duration\": 1.0, \"texture\": {it}}}")).collect();
            let (name, speed) = (quoted(name), 1000.0 / f64::from((*wait).max(1)));
            format!(
                "{{\n\"frames\": [{}],\n\"loop\": true,\n\"name\": &{name},\n\"speed\": {speed:.2}\n}}",
                frames.join(", ")
            )
        });
        file.body.set("animations", format!("[{}]", entries.collect::<Vec<_>>().join(", ")));
        file.body.set_if(look.lift != 0, "metadata/lift", look.lift);
        file.body.set_if(look.depth != 0, "metadata/depth", look.depth);
        file.body.set_if(look.bush_depth != 0, "metadata/bush_depth", look.bush_depth);
        writing.output.add(self.path(member), file.into_resource("type=\"SpriteFrames\""));
        Ok(())
    }
}

/// Each animation has a name, frames and the milliseconds of one. What has no others has a still `default`.
fn animations(character: Option<&Character>) -> Vec<(String, Vec<Point>, u32)> {
    let motions = character.into_iter().flat_map(Character::motions).filter(|it| !it.frames.is_empty());
    let (mut animations, mut taken) = (Vec::new(), HashSet::new());
    for motion in motions {
        let own =
            Some(animation_name(&motion.pose)).filter(|name| !name.is_empty() && taken.insert(name.clone()));
        animations.push((
            own.unwrap_or(format!("animation {}", animations.len() + 1)),
            motion.frames,
            motion.wait,
        ));
    }
    if animations.is_empty() { vec![("default".to_owned(), vec![Point::default()], 200)] } else { animations }
}
