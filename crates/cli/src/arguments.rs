//! The command line. The doc comments here are the help text.

use clap::{Args, Parser, ValueEnum, value_parser};
use retile_formats::Target;
use retile_model::maker::Slot;
use retile_model::{Rgb, Size, limits};
use retile_render::SheetOptions;
use std::path::PathBuf;

const OPENING: &str = "Changing what was opened";
const LAYOUT: &str = "Sheet layout";

/// Converts old 2D game tilesets and maps to PNG, Tiled and each other.
#[derive(Parser)]
#[command(name = "retile", version)]
#[command(
    after_help = "Exit status: 0, even with warnings; 1 where nothing could be read or written; 2 for wrong usage."
)]
pub enum Command {
    /// List the tilesets and maps in some files
    Info(Info),
    /// Save tiles as a PNG sheet
    Sheet(Sheet),
    /// Save a map as a PNG
    Render(Render),
    /// Save tilesets and maps in another format
    Convert(Convert),
}

#[derive(Args)]
pub struct Source {
    /// Files, zips and folders, opened together so that they can refer to each other
    #[arg(required = true, value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    /// A tileset, by its name, its file's stem or its number in `retile info`
    #[arg(long = "tileset", value_name = "NAME")]
    pub tilesets: Vec<String>,
    /// Draw this colour as transparent; `auto` takes the suggestion and `none` removes the key
    #[arg(long = "key", value_name = "[TILESET:]RRGGBB", value_parser = key, help_heading = OPENING)]
    pub keys: Vec<(Option<String>, Key)>,
    /// Cut images into tiles of this size, such as 16 or 16x24
    #[arg(long, value_name = "SIZE", value_parser = tile_size, help_heading = OPENING)]
    pub tile_size: Option<Size>,
    /// Pixels before the first tile of an image that is cut
    #[arg(long, value_name = "PIXELS", help_heading = OPENING)]
    pub cut_margin: Option<u32>,
    /// Pixels between the tiles of an image that is cut
    #[arg(long, value_name = "PIXELS", help_heading = OPENING)]
    pub cut_spacing: Option<u32>,
    /// Read a loose sheet as this RPG Maker slot: A1 to A5, B to E, or `none` for a plain image
    #[arg(long, value_parser = slot, help_heading = OPENING)]
    pub slot: Option<SlotChoice>,
    /// Replace the tileset's art with that of a newer self-describing sheet, keeping maps and flags
    #[arg(long, value_name = "FILE", help_heading = OPENING)]
    pub new_art: Option<PathBuf>,
    /// Rename the tileset
    #[arg(long, value_name = "NAME", help_heading = OPENING)]
    pub rename: Option<String>,
    /// Set an RPG Maker tileset's mode: 0 field, 1 area, 2 VX compatible
    #[arg(long, help_heading = OPENING)]
    pub mode: Option<u8>,
    /// Set an RPG Maker tileset's note
    #[arg(long, value_name = "TEXT", help_heading = OPENING)]
    pub note: Option<String>,
    /// Say where newer art for the tileset can be had
    #[arg(long, value_name = "URL", help_heading = OPENING)]
    pub update_address: Option<String>,
    /// Set an attribute or flag, as in 3-5:maker:ladder=true
    #[arg(long = "set", value_name = "TILES:FIELD=VALUE", help_heading = OPENING)]
    pub fields: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum Key {
    Colour(Option<Rgb>),
    Suggested,
}

/// `None` for a plain image.
#[derive(Clone, Copy)]
pub struct SlotChoice(pub Option<Slot>);

#[derive(Args)]
pub struct Info {
    #[command(flatten)]
    pub source: Source,
    /// Print JSON instead of text
    #[arg(long)]
    pub json: bool,
    /// Also list every attribute of these tiles; `1-` for all
    #[arg(long, value_name = "[TILESET:]LIST")]
    pub tiles: Vec<String>,
}

#[derive(Args)]
#[group(id = "layout")]
pub struct Layout {
    /// Tiles in a row [default: the source image's, else 18]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1 << 20), help_heading = LAYOUT)]
    pub columns: Option<u32>,
    /// Enlarge by a whole number
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=4096), help_heading = LAYOUT)]
    pub scale: Option<u32>,
    /// Pixels around the sheet
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32).range(..=4096), help_heading = LAYOUT)]
    pub margin: Option<u32>,
    /// Pixels between tiles
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32).range(..=4096), help_heading = LAYOUT)]
    pub spacing: Option<u32>,
    /// Repeat each tile's edge this far around it, against seams in a game
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32).range(..=1024), help_heading = LAYOUT)]
    pub extrude: Option<u32>,
    /// Fill what is transparent with this colour
    #[arg(long, value_name = "RRGGBB", help_heading = LAYOUT)]
    pub background: Option<Rgb>,
    /// Average each tile down to this many pixels a side, usually 2 or 4
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32).range(1..=64), help_heading = LAYOUT)]
    pub minimap: Option<u32>,
    /// Leave out wholly transparent tiles
    #[arg(long, help_heading = LAYOUT)]
    pub drop_empty: bool,
    /// Leave out tiles that repeat an earlier one
    #[arg(long, help_heading = LAYOUT)]
    pub drop_duplicates: bool,
    /// Write one PNG a tile, into a folder
    #[arg(long, help_heading = LAYOUT)]
    pub each_tile: bool,
}

impl Layout {
    pub fn options(&self) -> SheetOptions {
        SheetOptions {
            columns: self.columns,
            scale: self.scale.unwrap_or(1),
            margin: self.margin.unwrap_or(0),
            spacing: self.spacing.unwrap_or(0),
            extrude: self.extrude.unwrap_or(0),
            background: self.background,
            minimap: self.minimap,
            drop_empty: self.drop_empty,
            drop_duplicates: self.drop_duplicates,
        }
    }
}

#[derive(Args)]
pub struct Sheet {
    #[command(flatten)]
    pub source: Source,
    /// The PNG to write; with --each-tile, the folder
    #[arg(short, long, value_name = "OUT.png")]
    pub output: PathBuf,
    /// Only these tiles, in this order, as in 41,42,110-111; 0 leaves a gap. Repeat it to mix tilesets
    #[arg(long, value_name = "[TILESET:]LIST", allow_hyphen_values = true)]
    pub tiles: Vec<String>,
    /// Add rows that carry the tileset's metadata and flags, so that the PNG opens again as it is
    #[arg(long, conflicts_with_all = ["layout", "tiles"])]
    pub self_describing: bool,
    #[command(flatten)]
    pub layout: Layout,
}

#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    pub source: Source,
    /// The PNG to write
    #[arg(short, long, value_name = "OUT.png")]
    pub output: PathBuf,
    /// The map, by its name, its file's stem or its number in `retile info`
    #[arg(long, value_name = "NAME")]
    pub map: Option<String>,
    /// Draw these layers, by name or by number from the bottom [default: the visible ones]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub layers: Vec<String>,
    /// Enlarge or reduce, as in 2 or 0.25
    #[arg(long, value_name = "FACTOR", value_parser = factor, default_value = "1")]
    pub scale: f64,
    /// Draw a minimap with this many pixels a cell, usually 2 or 4
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32).range(1..=64), conflicts_with = "scale")]
    pub minimap: Option<u32>,
    /// Draw animations as they are after this many milliseconds
    #[arg(long, value_name = "MS", default_value_t = 0)]
    pub time: u64,
    /// Leave out the map's background colour
    #[arg(long)]
    pub no_background: bool,
}

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    pub source: Source,
    /// The folder to write into
    #[arg(short, long, value_name = "FOLDER")]
    pub output: PathBuf,
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    pub to: Format,
    /// A map to convert. With neither --map nor --tileset, everything is converted
    #[arg(long = "map", value_name = "NAME")]
    pub maps: Vec<String>,
    /// For apng, gif and strip: only these tiles
    #[arg(long, value_name = "[TILESET:]LIST")]
    pub tiles: Vec<String>,
    /// For tiled and phaser: leave out the tiles that no map uses
    #[arg(long)]
    pub used_tiles_only: bool,
    /// For tiled and phaser: split sheets so that no side passes this size [default: 8192]
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32).range(1..))]
    pub largest_texture: Option<u32>,
    #[command(flatten)]
    pub layout: Layout,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// A sheet for each tileset and a picture for each map
    Png,
    /// .tst and .iso tilesets
    RpgToolkit,
    /// A .tile file for each tile
    M3,
    /// .tls tilesets and .map maps
    GameMapEditor,
    /// A TaT project zip
    Tat,
    /// .tsx, .tmx and PNG sheets
    Tiled,
    /// JSON maps with embedded tilesets
    Phaser,
    /// A project file that holds everything
    Retile,
    /// A PNG for each tileset, with its metadata and flags in extra rows
    SelfDescribing,
    /// An animated PNG for each animated tile
    Apng,
    /// A GIF for each animated tile
    Gif,
    /// Each animated tile's frames side by side, with a JSON atlas
    Strip,
}

impl Format {
    pub fn target(self) -> Target {
        match self {
            Self::Png => Target::Png,
            Self::RpgToolkit => Target::RpgToolkit,
            Self::M3 => Target::M3,
            Self::GameMapEditor => Target::GameMapEditor,
            Self::Tat => Target::Tat,
            Self::Tiled => Target::Tiled,
            Self::Phaser => Target::Phaser,
            Self::Retile => Target::Retile,
            Self::SelfDescribing => Target::DescribedSheet,
            Self::Apng => Target::Apng,
            Self::Gif => Target::Gif,
            Self::Strip => Target::Strip,
        }
    }
}

/// Splits `TILESET:VALUE`. A name may hold colons; a value never does.
pub fn prefixed(text: &str) -> (Option<&str>, &str) {
    text.rsplit_once(':').map_or((None, text), |(name, value)| (Some(name), value))
}

fn key(text: &str) -> Result<(Option<String>, Key), String> {
    let (name, value) = prefixed(text);
    let key = match value.to_lowercase().as_str() {
        "auto" => Key::Suggested,
        "none" => Key::Colour(None),
        _ => Key::Colour(Some(value.parse()?)),
    };
    Ok((name.map(str::to_owned), key))
}

fn tile_size(text: &str) -> Result<Size, String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |digits: &str| digits.trim().parse().map_err(|_| "write a size as 16 or 16x24");
    let size = Size::new(side(width)?, side(height)?);
    limits::check_tile(size).map(|()| size)
}

fn slot(text: &str) -> Result<SlotChoice, &'static str> {
    match Slot::ALL.into_iter().find(|slot| slot.name().eq_ignore_ascii_case(text)) {
        None if !text.eq_ignore_ascii_case("none") => Err("the slots are A1 to A5, B to E, and none"),
        slot => Ok(SlotChoice(slot)),
    }
}

fn factor(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|factor| *factor > 0.0 && *factor <= 4096.0)
        .ok_or("a scale is above 0 and at most 4096")
}
