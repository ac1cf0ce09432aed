//! A picture as the file that its game reads: under that name, in that format, and scrambled if the game is.

use super::games::Game;
use crate::maker::data;
use crate::maker::data::Kind;
use crate::maker::picture_formats;
use crate::maker::version::{Use, Version};
use crate::paths;
use image::{ExtendedColorType, codecs::bmp::BmpEncoder};
use retile_model::{Bitmap, Image, Rgba};
use serde_json::Value;
use std::collections::HashMap;
use std::io::Write;

const SCRAMBLED_EXTENSIONS: [&str; 2] = ["rpgmvp", "png_"];

/// The part of a path below a folder of pictures, if it leads through that folder.
fn below<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    let at = format!("/{path}").to_ascii_lowercase().rfind(&format!("/{}/", folder.to_ascii_lowercase()))?;
    Some(&path[at + folder.len() + 1..])
}

fn without_extension(path: &str) -> &str {
    &path[..path.len() - paths::file_name(path).len() + paths::stem(path).len()]
}

/// Whether a picture came from the folder where games keep pictures for this purpose.
pub(super) fn is_from_art_folder(version: Version, purpose: Use, image: &Image) -> bool {
    below(&image.path, version.folder(purpose)).is_some()
}

/// The name that a game has for a picture. `stated` is the name in the game's data, and is kept while it still fits.
pub(super) fn name<'a>(version: Version, purpose: Use, image: &'a Image, stated: &'a str) -> &'a str {
    match paths::same_name(stated, paths::stem(&image.path)) {
        true => stated,
        false => {
            below(&image.path, version.folder(purpose)).map_or(paths::stem(&image.path), without_extension)
        }
    }
}

/// The indices and the 256 colours of a picture for RPG Maker 2000, whose first colour is transparent.
fn indexed(bitmap: &Bitmap) -> Option<(Vec<u8>, Vec<[u8; 3]>)> {
    let (mut palette, mut known) = (vec![[255, 0, 255]], HashMap::new());
    let mut index = |&[red, green, blue, alpha]: &Rgba| match alpha {
        ..128 => Some(0),
        _ => *known.entry([red, green, blue]).or_insert_with(|| {
            palette.push([red, green, blue]);
            u8::try_from(palette.len() - 1).ok()
        }),
    };
    let indices = bitmap.pixels().iter().map(&mut index).collect::<Option<_>>()?;
    palette.resize(256, [0; 3]);
    Some((indices, palette))
}

/// Encodes a picture for RPG Maker 2000. Returns `None` if it has too many colours.
fn for_2000(bitmap: &Bitmap, extension: &str) -> Option<Vec<u8>> {
    let ((indices, palette), size) = (indexed(bitmap)?, bitmap.size());
    match extension {
        "bmp" => {
            let mut bytes = Vec::new();
            BmpEncoder::new(&mut bytes)
                .encode_with_palette(&indices, size.width, size.height, ExtendedColorType::L8, Some(&palette))
                .ok()?;
            Some(bytes)
        }
        "xyz" => {
            let [width, height] = [size.width, size.height].map(|side| (side as u16).to_le_bytes());
            let header = [&b"XYZ1"[..], &width, &height].concat();
            let mut packer = flate2::write::ZlibEncoder::new(header, flate2::Compression::default());
            packer.write_all(&[palette.as_flattened(), &indices].concat()).ok()?;
            packer.finish().ok()
        }
        _ => crate::maker::paletted::indexed_png(size, palette.as_flattened(), &indices, false),
    }
}

pub(super) struct PictureFiles<'a, 'b> {
    game: &'b Game<'a>,
    system: Value,
}

impl<'a, 'b> PictureFiles<'a, 'b> {
    pub fn new(game: &'b Game<'a>) -> Self {
        let system = game.file(Kind::System).filter(|_| game.version == Version::Mv);
        Self { game, system: system.and_then(|file| data::parse_kept(&file.bytes).ok()).unwrap_or_default() }
    }

    /// The extension under which the game looks for a picture, if it expects that to be scrambled.
    fn scrambled_extension(&self, image: &Image) -> Option<&'static str> {
        let of =
            |image: &Image| SCRAMBLED_EXTENSIONS.into_iter().find(|it| *it == paths::extension(&image.path));
        match self.system["hasEncryptedImages"].as_bool() {
            Some(true) => {
                let own =
                    self.game.document.images.values().filter(|it| it.path.starts_with(&self.game.root));
                // Only MZ has advanced settings.
                let usual = SCRAMBLED_EXTENSIONS[usize::from(self.system["advanced"].is_object())];
                Some(own.filter_map(|it| of(it)).next().unwrap_or(usual))
            }
            Some(false) => None,
            None => of(image),
        }
    }

    /// A picture's path from the game's folder, without the extension. The game's own file keeps its spelling.
    fn stem(&self, purpose: Use, image: &Image, stated: &str) -> String {
        let version = self.game.version;
        let wanted = format!("{}/{}", version.folder(purpose), name(version, purpose, image, stated));
        let own = image.path.strip_prefix(&self.game.root).map(without_extension);
        own.filter(|own| paths::key(own) == paths::key(&wanted)).map_or(wanted.clone(), str::to_owned)
    }

    /// The file's path from the game's folder, and its bytes. The error is the loss to report.
    pub fn file(
        &self,
        (purpose, stated): (Use, &str),
        image: &Image,
        pixels: &Bitmap,
    ) -> Result<(String, Vec<u8>), &'static str> {
        let png = || {
            retile_render::png_bytes(pixels, &mut |_| {}).or(Err("pictures that are too large are left out"))
        };
        let own = image.path.rsplit('.').next().unwrap_or_default();
        // An older engine tries several extensions, so only a file of the same name is sure to win over the old one.
        let kept = |others: [&str; 3]| if others.contains(&&*own.to_lowercase()) { own } else { "png" };
        let (extension, bytes) = match (self.game.version, self.scrambled_extension(image)) {
            (Version::TwoThousand, _) => {
                let extension = kept(["png", "bmp", "xyz"]);
                let bytes = for_2000(pixels, &extension.to_lowercase());
                (extension, bytes.ok_or("a picture of more than 255 colours cannot be written")?)
            }
            (Version::Mv, Some(extension)) => {
                let key = picture_formats::key_in(&self.system).ok_or(
                    "the game reads only scrambled pictures, and their key is in System.json, which is missing or lacks it",
                )?;
                (extension, picture_formats::scrambled(&png()?, key))
            }
            (Version::Mv, None) => ("png", png()?),
            // RGSS tells a picture's format by its content.
            _ => (kept(["png", "bmp", "jpg"]), png()?),
        };
        Ok((format!("{}.{extension}", self.stem(purpose, image, stated)), bytes))
    }
}
