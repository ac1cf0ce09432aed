//! The command line. The doc comments here are the help text.

use crate::settings::{self, Flags, OfAll, OfMap, OfSheet};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser};
use retile_formats::export;
use retile_model::maker::Slot;
use retile_model::{Rgb, Size, limits};
use std::path::PathBuf;

/// Clap prints the cause after the name of the flag.
pub type BadValue = Box<dyn std::error::Error + Send + Sync>;

const OPENING: &str = "Changing what was opened";

/// Converts old 2D game tilesets and maps to PNG, Tiled and each other.
#[derive(Parser)]
#[command(name = "retile", version)]
#[command(
    after_help = "Exit status: 0, even with warnings; 1 where nothing could be read or written; 2 for wrong usage."
)]
pub enum Command {
    /// List the tilesets and maps in some files
    Info(Info),
    /// Find words in a game, or where a switch, variable or item is used
    Search(Search),
    /// Save tiles as a PNG sheet
    Sheet(Sheet),
    /// Save a map as a PNG
    Render(Render),
    /// Save tilesets and maps in another format
    Convert(Convert),
    /// Run one page of an event, and print what it says and changes
    Play(Play),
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
    /// Read the text of RPG Maker 2000 and 2003 games in this code page, such as shift_jis or 1251 [default: guessed]
    #[arg(long, value_name = "NAME", help_heading = OPENING)]
    pub encoding: Option<retile_formats::CodePage>,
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
    #[command(flatten)]
    pub as_map: crate::as_map::AsMap,
    /// Draw or play a game in this state, as in switch:12=on or variable:3=5. A name can stand for the number
    #[arg(long, value_name = "KIND:WHICH=VALUE", help_heading = OPENING)]
    pub state: Vec<crate::state::Setting>,
    /// The real paths of what `--watch` writes, which are no inputs even where they lie among them.
    #[arg(skip)]
    pub outputs: std::collections::BTreeSet<PathBuf>,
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
pub struct Search {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub sought: Sought,
    /// Print JSON instead of text
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct Sought {
    /// Find these words in dialogue, events, items, switches, variables and maps
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    pub text: Option<String>,
    /// List who sets and who tests this switch, by its name or number
    #[arg(long, value_name = "NAME")]
    pub switch: Option<String>,
    /// List who sets, tests and reads this variable, by its name or number
    #[arg(long, value_name = "NAME")]
    pub variable: Option<String>,
    /// List who gives, sells, takes or wants this item, by its name or number
    #[arg(long, value_name = "NAME")]
    pub item: Option<String>,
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
    #[arg(long, conflicts_with_all = [settings::GROUP, "tiles"])]
    pub self_describing: bool,
    #[command(flatten)]
    pub settings: Flags<OfSheet>,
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
    #[command(flatten)]
    pub settings: Flags<OfMap>,
}

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    pub source: Source,
    /// The folder to write into
    #[arg(short, long, value_name = "FOLDER")]
    pub output: PathBuf,
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = formats())]
    pub to: String,
    /// A map to convert. With neither --map nor --tileset, everything is converted
    #[arg(long = "map", value_name = "NAME")]
    pub maps: Vec<String>,
    /// A map to leave out, such as one that would spoil an atlas
    #[arg(long = "without-map", value_name = "NAME")]
    pub left_out: Vec<String>,
    /// A character to convert, for walking sheets and animations
    #[arg(long = "character", value_name = "NAME", conflicts_with_all = ["maps", "tiles"])]
    pub characters: Vec<String>,
    /// Only these tiles, for pictures and animations
    #[arg(long, value_name = "[TILESET:]LIST")]
    pub tiles: Vec<String>,
    /// Also replace files of a Godot project that Retile did not write, or that were edited since
    #[arg(long)]
    pub overwrite: bool,
    /// With `--to rpg-maker`, move the maps into this project of MV or MZ. The output is the files to copy over it
    #[arg(long, value_name = "PROJECT")]
    pub into: Option<PathBuf>,
    /// Convert again whenever an input changes, until Ctrl+C
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub settings: Flags<OfAll>,
}

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    pub source: Source,
    /// The map, by its number in its game, its name or its file's stem
    #[arg(long, value_name = "MAP")]
    pub map: Option<String>,
    /// The id of the event, or of another object with a script
    #[arg(long, value_name = "ID")]
    pub event: u32,
    /// The page, from 1, whatever its conditions [default: the one whose conditions hold]
    #[arg(long, value_name = "N")]
    pub page: Option<usize>,
    /// The answers to choices, battles and shops in turn, from 1 [default: the first; a shop is left]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub choose: Vec<usize>,
    /// Print JSON instead of text
    #[arg(long)]
    pub json: bool,
}

fn formats() -> impl TypedValueParser<Value = String> {
    let values = export::writers()
        .into_iter()
        .map(|(id, writer)| PossibleValue::new(id).help(format!("{}: {}", writer.name, writer.about)));
    PossibleValuesParser::new(values).map(|id| id.to_lowercase())
}

/// Splits `TILESET:VALUE`. A name may hold colons; a value never does.
pub fn prefixed(text: &str) -> (Option<&str>, &str) {
    text.rsplit_once(':').map_or((None, text), |(name, value)| (Some(name), value))
}

fn key(text: &str) -> Result<(Option<String>, Key), BadValue> {
    let (name, value) = prefixed(text);
    let key = match value.to_lowercase().as_str() {
        "auto" => Key::Suggested,
        "none" => Key::Colour(None),
        _ => Key::Colour(Some(value.parse()?)),
    };
    Ok((name.map(str::to_owned), key))
}

fn tile_size(text: &str) -> Result<Size, BadValue> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |digits: &str| digits.trim().parse().map_err(|_| "write a size as 16 or 16x24");
    let size = Size::new(side(width)?, side(height)?);
    limits::check_tile(size)?;
    Ok(size)
}

fn slot(text: &str) -> Result<SlotChoice, BadValue> {
    match Slot::ALL.into_iter().find(|slot| slot.name().eq_ignore_ascii_case(text)) {
        None if !text.eq_ignore_ascii_case("none") => Err("the slots are A1 to A5, B to E, and none".into()),
        slot => Ok(SlotChoice(slot)),
    }
}
