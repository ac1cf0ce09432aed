//! The parts of an Aseprite file, with their pixels still packed.
//!
//! `aseprite-loader` parses each chunk without copying it. Frames are split into chunks here, since its parser of user
//! data panics on a wrong length and recurses without a limit.

use super::error::{Fault, Read};
use aseprite_loader::binary::chunk::{Chunk, parse_chunk};
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType};
use aseprite_loader::binary::chunks::palette::parse_palette_entry;
use aseprite_loader::binary::chunks::{tags::Tag, tileset::TilesetChunk};
use aseprite_loader::binary::header::{Header, parse_header};
use retile_model::{Rgba, Size, TRANSPARENT, limits};
use std::collections::BTreeMap;
use std::rc::Rc;

const FRAME_HEADER: usize = 16;
const PALETTE: u16 = 0x2019;
const USER_DATA: u16 = 0x2020;
const SLICE: u16 = 0x2022;
/// The other chunks that are read, each with what a message calls it.
const PARSED: [(u16, &str); 6] = [
    (0x0004, "a palette"),
    (0x0011, "a palette"),
    (0x2004, "a layer"),
    (0x2005, "a cel"),
    (0x2018, "the list of tags"),
    (0x2023, "a tileset"),
];

pub(super) type Palette = [Rgba; 256];

pub(super) struct Frame<'a> {
    pub milliseconds: u16,
    /// By the position of their layer.
    pub cels: BTreeMap<usize, CelChunk<'a>>,
    pub palette: Rc<Palette>,
}

pub(super) struct File<'a> {
    pub header: Header,
    /// Bottom first. A group comes before the layers in it.
    pub layers: Vec<LayerChunk<'a>>,
    /// There is at least one.
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag<'a>>,
    pub tilesets: Vec<TilesetChunk<'a>>,
    pub slices: usize,
    /// How many parts have a text or properties of the user's.
    pub annotations: usize,
    /// Old palettes are written beside the new for old programs, and lack alpha.
    has_new_palette: bool,
}

pub(crate) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5]) && matches!(bytes.get(12..14), Some([8 | 16 | 32, 0]))
}

pub(super) fn canvas(bytes: &[u8]) -> Read<Size> {
    let (_, header) = parse_header(bytes).map_err(|_| Fault::Header)?;
    Ok(Size::new(header.width.into(), header.height.into()))
}

fn word(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

fn long(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

/// Splits off a frame or a chunk, which starts with its length.
fn record<'a>(bytes: &mut &'a [u8], least: usize) -> Option<&'a [u8]> {
    bytes.split_off(..long(bytes, 0).filter(|length| *length >= least)?)
}

impl<'a> File<'a> {
    pub fn parse(bytes: &'a [u8]) -> Read<Self> {
        let (mut rest, header) = parse_header(bytes).map_err(|_| Fault::Header)?;
        header.color_depth.pixel_size().ok_or(Fault::Depth(header.color_depth.bpp()))?;
        if [header.frames, header.width, header.height].contains(&0) {
            return Err(Fault::Header);
        }
        let (layers, frames, tags, tilesets, slices, annotations, has_new_palette) = Default::default();
        let mut file = Self { header, layers, frames, tags, tilesets, slices, annotations, has_new_palette };
        limits::check_image(file.size())?;
        let mut palette = Rc::new([TRANSPARENT; 256]);
        for number in 1..=usize::from(header.frames) {
            let bytes = record(&mut rest, FRAME_HEADER).ok_or(Fault::EndsEarly(number))?;
            let damaged = |what| Fault::Chunk { what, frame: number };
            word(bytes, 4).filter(|mark| *mark == 0xf1fa).ok_or(damaged("the header"))?;
            let count = long(bytes, 12).filter(|count| *count > 0).or(word(bytes, 6).map(usize::from));
            let mut frame =
                Frame { milliseconds: word(bytes, 8).unwrap_or(0), cels: BTreeMap::new(), palette };
            let mut chunks = &bytes[FRAME_HEADER..];
            for _ in 0..count.unwrap_or(0) {
                let chunk = record(&mut chunks, 6).ok_or(damaged("the length of a part"))?;
                file.add(&mut frame, chunk).map_err(damaged)?;
                let is_deep = |layer: &LayerChunk| usize::from(layer.child_level) > limits::GROUP_DEPTH;
                if file.layers.len() > limits::SCENE_LAYERS || file.layers.last().is_some_and(is_deep) {
                    return Err(Fault::ManyLayers);
                }
            }
            palette = frame.palette.clone();
            file.frames.push(frame);
        }
        Ok(file)
    }

    /// The error is the name of what is damaged.
    fn add(&mut self, frame: &mut Frame<'a>, chunk: &'a [u8]) -> Result<(), &'static str> {
        let (kind, body) = (word(chunk, 4).unwrap_or(0), &chunk[6..]);
        match kind {
            PALETTE => {
                self.has_new_palette = true;
                return read_palette(body, Rc::make_mut(&mut frame.palette)).ok_or("a palette");
            }
            // The second bit stands for a colour in the timeline.
            USER_DATA => {
                self.annotations += usize::from(long(body, 0).is_some_and(|flags| flags & 0b101 != 0))
            }
            SLICE => self.slices += 1,
            _ => {}
        }
        let Some(&(_, name)) = PARSED.iter().find(|known| known.0 == kind) else { return Ok(()) };
        match parse_chunk(chunk).map_err(|_| name)?.1 {
            Chunk::Layer(layer) => self.layers.push(layer),
            Chunk::Cel(cel) => _ = frame.cels.insert(cel.layer_index.into(), cel),
            Chunk::Tags(list) => self.tags.extend(list.tags),
            Chunk::Tileset(set) => self.tilesets.push(set),
            Chunk::Palette0004(old) | Chunk::Palette0011(old) if !self.has_new_palette => {
                let (palette, mut index) = (Rc::make_mut(&mut frame.palette), 0);
                // The oldest palettes have six bits a channel.
                let widened = |value: u8| if kind == 0x0011 { value << 2 | value >> 4 } else { value };
                for packet in old.packets {
                    index += usize::from(packet.entries_to_skip);
                    for (entry, colour) in palette.iter_mut().skip(index).zip(&packet.colors) {
                        *entry = [widened(colour.red), widened(colour.green), widened(colour.blue), 255];
                    }
                    index += packet.colors.len();
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub fn size(&self) -> Size {
        Size::new(self.header.width.into(), self.header.height.into())
    }

    /// A layer's cel in a frame, or the cel of another frame that it is linked to.
    pub fn cel(&self, frame: usize, layer: usize) -> Option<&CelChunk<'a>> {
        let cel = self.frames[frame].cels.get(&layer)?;
        match cel.content {
            CelContent::LinkedCel { frame_position } => {
                self.frames.get(usize::from(frame_position))?.cels.get(&layer)
            }
            _ => Some(cel),
        }
    }

    /// The position of a tilemap layer's tileset.
    pub fn tileset_of(&self, layer: &LayerChunk) -> Read<usize> {
        let position = self.tilesets.iter().position(|set| Some(set.id) == layer.tileset_index);
        position.ok_or_else(|| Fault::NoTileset(layer.name.to_owned()))
    }

    /// Whether a group is drawn apart, and then mixed in with its own opacity and blend mode.
    pub fn composes_groups(&self) -> bool {
        self.header.flags & 2 != 0
    }

    pub fn opacity(&self, layer: &LayerChunk) -> u8 {
        let is_group = layer.layer_type == LayerType::Group;
        let is_stated = if is_group { self.composes_groups() } else { self.header.flags & 1 != 0 };
        if is_stated { layer.opacity } else { 255 }
    }

    /// The positions of the layers that lie directly in a group, or in none, bottom first.
    pub fn inside(&self, group: Option<usize>) -> Vec<usize> {
        let (first, level) = group.map_or((0, 0), |group| (group + 1, self.layers[group].child_level + 1));
        let within = (first..self.layers.len()).take_while(|&at| self.layers[at].child_level >= level);
        within.filter(|&at| self.layers[at].child_level == level).collect()
    }
}

/// Reads the entries that a chunk changes. The library's parser refuses partial palettes, and those past 256 colours.
fn read_palette(body: &[u8], palette: &mut Palette) -> Option<()> {
    let (first, last, mut entries) = (long(body, 4)?, long(body, 8)?, body.get(20..)?);
    for colour in palette.iter_mut().take(last.saturating_add(1)).skip(first) {
        let (rest, entry) = parse_palette_entry(entries).ok()?;
        (*colour, entries) =
            ([entry.color.red, entry.color.green, entry.color.blue, entry.color.alpha], rest);
    }
    Some(())
}

pub(super) fn is_shown(layer: &LayerChunk) -> bool {
    // The library has the wrong bits for a reference layer, which Aseprite leaves out of its pictures.
    const REFERENCE: u16 = 0x40;
    layer.flags.bits() & (1 | REFERENCE) == 1
}
