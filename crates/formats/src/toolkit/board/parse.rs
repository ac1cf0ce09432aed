//! A board as its file stores it.

use super::layout::{self, Field, Layout};
use crate::binary::Fields;
use crate::counted;
use crate::reading::Spend;
use crate::toolkit::error::ReadError;
use retile_model::{ObjectKind, Point, Projection, Property, Size, Stagger, Tint, Value, VectorType, limits};
use std::ops::Range;

pub(super) const SIGNATURE: &[u8] = b"RPGTLKIT BOARD";
const PIXEL_PLACEMENT: i16 = 4;
/// The most memory that one byte of a board's lists can take once it is read.
const GROWTH: u64 = 64;

#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    /// An index into the tile names.
    pub name: usize,
    pub tint: Tint,
    pub tile_type: u8,
}

pub(super) struct Shading {
    pub top: i32,
    pub runs: Vec<(Range<u64>, Tint)>,
}

pub(super) struct Record {
    pub kind: ObjectKind,
    pub points: Vec<Point>,
    pub properties: Vec<Property>,
}

#[derive(Default)]
pub(super) struct Board<'a> {
    minor: i16,
    pub size: Size,
    pub layers: usize,
    pub projection: Projection,
    /// The columns that the file states. A rotated board stores a larger square.
    pub columns: u32,
    coordinates: i16,
    /// Whether sprites are placed in pixels rather than tiles, as in version 2.4 they always are.
    pub in_pixels: bool,
    pub names: Vec<String>,
    /// The file from its first cell on. Runs are decoded afresh when asked for, as there may be millions.
    cells: &'a [u8],
    pub shadings: Vec<Shading>,
    pub records: Vec<Record>,
    /// The titles of the layers, which count from 1.
    pub titles: Vec<String>,
    pub properties: Vec<Property>,
    /// The warning to give if the file was not read to its very end.
    pub damage: Option<String>,
}

impl<'a> Board<'a> {
    /// Parses a board, and asks `spend` for the memory that its lists may take.
    pub fn parse(bytes: &'a [u8], spend: Spend) -> Result<Self, ReadError> {
        let (mut board, fields) = (Self::default(), &mut Fields::new(bytes));
        board.header(fields)?;
        (board.cells, fields.part) = (fields.rest(), "its tile layers");
        board.damage = match board.read_runs(fields, &mut |_, _| {}) {
            Err(cause) => Some(format!("{cause} Opened the cells before that.")),
            Ok(()) => {
                spend(fields.rest().len() as u64 * GROWTH)?;
                let tail = if board.minor == 4 { board.tail(fields) } else { board.old_tail(fields) };
                match (tail, fields.rest().len()) {
                    (Err(cause), _) => {
                        Some(format!("{cause} Opened the tile layers and all else before that."))
                    }
                    (Ok(()), 0) => None,
                    (Ok(()), spare) => {
                        Some(format!("ignored {} after the board's end.", counted(spare, "byte")))
                    }
                }
            }
        };
        board.find_projection()?;
        board.note("version", Value::Text(format!("2.{}", board.minor)));
        board.note("coordinate type", Value::Integer(board.coordinates.into()));
        if board.projection == Projection::Isometric {
            board.note(layout::COLUMNS, Value::Integer(board.columns.into()));
        }
        Ok(board)
    }

    /// Calls `each` with the cells of every run that could be read, counted through all layers.
    pub fn runs(&self, mut each: impl FnMut(Range<u64>, Run)) {
        // `parse` has reported whatever stops this early.
        _ = self.read_runs(&mut Fields::new(self.cells), &mut each);
    }

    fn find_projection(&mut self) -> Result<(), ReadError> {
        self.projection = match self.coordinates & !PIXEL_PLACEMENT {
            0 => Projection::Orthogonal,
            1 => Projection::Staggered(Stagger::EvenRows),
            2 if self.minor == 4 => Projection::Isometric,
            _ => return Err(ReadError::Coordinates(self.coordinates)),
        };
        Ok(())
    }

    fn header(&mut self, fields: &mut Fields) -> Result<(), ReadError> {
        fields.take(SIGNATURE.len())?;
        if fields.byte()? != 0 {
            return Err(ReadError::TextBoard);
        }
        let (major, minor) = (fields.short()?, fields.short()?);
        if major != 2 || !(2..=4).contains(&minor) {
            return Err(ReadError::BoardVersion { major, minor });
        }
        self.minor = minor;
        if minor < 4 {
            self.settings(fields, layout::OLD_REGISTRATION)?;
        }
        let (columns, rows, layers) =
            (fields.short()? as u16, fields.short()? as u16, fields.short()? as u16);
        (self.size, self.layers) = (Size::new(columns.into(), rows.into()), layers.into());
        limits::check_map(self.size, self.layers)?;
        self.columns = columns.into();
        if layers == 0 {
            return Err(ReadError::NoLayers);
        } else if minor < 4 {
            self.settings(fields, layout::OLD_START)?;
        } else {
            self.coordinates = fields.short()?;
            self.in_pixels = true;
            self.find_projection()?;
            if self.projection == Projection::Isometric {
                self.size = Size::square(self.size.width + self.size.height);
                limits::check_map(self.size, self.layers)?;
            }
        }
        fields.part = "its tile names";
        self.names = (0..length(fields)?).map(|_| fields.string()).collect::<Result<_, _>>()?;
        Ok(())
    }

    fn read_runs(&self, fields: &mut Fields, each: &mut dyn FnMut(Range<u64>, Run)) -> Result<(), ReadError> {
        let (mut done, total) = (0, self.size.area() * self.layers as u64);
        while done < total {
            let (offset, first) = (fields.offset(), fields.short()?);
            let (count, name) = if first < 0 { (first.unsigned_abs(), fields.short()?) } else { (1, first) };
            let mut run = Run { name: usize::from(name as u16), ..Run::default() };
            if self.minor < 4 {
                (run.tint, run.tile_type) = (tint(fields)?, fields.byte()?);
            }
            let end = done + u64::from(count);
            each(done..end.min(total), run);
            if end > total {
                return Err(ReadError::CellRun { offset });
            }
            done = end;
        }
        Ok(())
    }

    fn tail(&mut self, fields: &mut Fields) -> Result<(), ReadError> {
        fields.part = "its shadings";
        for _ in 0..length(fields)? {
            let (mut shading, mut done) = (Shading { top: fields.long()?, runs: Vec::new() }, 0);
            while done < self.size.area() {
                let (offset, end) = (fields.offset(), done + u64::from(fields.short()? as u16));
                if end > self.size.area() {
                    return Err(ReadError::ShadingRun { offset });
                }
                shading.runs.push((done..end, tint(fields)?));
                done = end;
            }
            self.shadings.push(shading);
        }
        self.objects(fields, "its lights", ObjectKind::Light, layout::LIGHT)?;
        self.objects(fields, "its vectors", ObjectKind::Vector(VectorType(0)), layout::VECTOR)?;
        self.objects(fields, "its programs", ObjectKind::Program, layout::PROGRAM)?;
        self.objects(fields, "its sprites", ObjectKind::Sprite, layout::SPRITE)?;
        self.objects(fields, "its images", ObjectKind::Image, layout::IMAGE)?;
        for (part, name) in [("its threads", "thread"), ("its constants", "constant")] {
            fields.part = part;
            (0..length(fields)?).try_for_each(|number| self.numbered_text(fields, name, number))?;
        }
        self.read_titles(fields, self.layers + 1)?;
        fields.part = "its settings";
        self.settings(fields, layout::SETTINGS)
    }

    fn old_tail(&mut self, fields: &mut Fields) -> Result<(), ReadError> {
        fields.part = "its settings";
        self.settings(fields, layout::OLD_SETTINGS)?;
        for number in 0..layout::OLD_CONSTANTS {
            self.note(&format!("constant {number}"), Value::Integer(fields.short()?.into()));
        }
        self.settings(fields, layout::OLD_MUSIC)?;
        self.read_titles(fields, layout::OLD_TITLES)?;
        self.objects(fields, "its programs", ObjectKind::Program, layout::OLD_PROGRAM)?;
        self.settings(fields, layout::OLD_BOARD_PROGRAMS)?;
        self.objects(fields, "its sprites", ObjectKind::Sprite, layout::OLD_SPRITE)?;
        fields.part = "its threads and coordinate type";
        if self.minor == 3 {
            (0..=fields.long()?)
                .try_for_each(|number| self.numbered_text(fields, "thread", number as usize))?;
        }
        self.coordinates = fields.byte()?.into();
        let mut number = 0;
        while self.minor == 2 && !fields.rest().is_empty() {
            self.numbered_text(fields, "thread", number)?;
            number += 1;
        }
        Ok(())
    }

    fn note(&mut self, name: &str, value: Value) {
        self.properties.push(Property::new(name, value));
    }

    fn numbered_text(&mut self, fields: &mut Fields, name: &str, number: usize) -> Result<(), ReadError> {
        let text = fields.string()?;
        if !text.is_empty() {
            self.note(&format!("{name} {number}"), Value::Text(text));
        }
        Ok(())
    }

    fn read_titles(&mut self, fields: &mut Fields, count: usize) -> Result<(), ReadError> {
        fields.part = "its layer titles";
        Ok((0..count).try_for_each(|_| fields.string().map(|title| self.titles.push(title)))?)
    }

    fn settings(&mut self, fields: &mut Fields, layout: Layout) -> Result<(), ReadError> {
        record(fields, layout, &mut self.properties).map(drop)
    }

    fn objects(
        &mut self,
        fields: &mut Fields,
        part: &'static str,
        kind: ObjectKind,
        layout: Layout,
    ) -> Result<(), ReadError> {
        fields.part = part;
        for _ in 0..length(fields)? {
            let mut properties = Vec::new();
            let points = record(fields, layout, &mut properties)?;
            self.records.push(Record { kind, points, properties });
        }
        Ok(())
    }
}

/// Reads the length of a list, which the file gives as its last index.
fn length(fields: &mut Fields) -> Result<usize, ReadError> {
    let (offset, last) = (fields.offset(), fields.short()?);
    usize::try_from(i32::from(last) + 1).map_err(|_| ReadError::ListLength {
        offset,
        last,
        part: fields.part,
    })
}

fn tint(fields: &mut Fields) -> Result<Tint, ReadError> {
    Ok(Tint([fields.short()?, fields.short()?, fields.short()?]))
}

/// Adds each field but the empty strings to `properties`, and returns the points.
fn record(
    fields: &mut Fields,
    layout: Layout,
    properties: &mut Vec<Property>,
) -> Result<Vec<Point>, ReadError> {
    let mut points = Vec::new();
    for field in layout.iter().copied().flatten() {
        let (name, value) = match *field {
            Field::Short(name) => (name, Value::Integer(fields.short()?.into())),
            Field::Long(name) => (name, Value::Integer(fields.long()?.into())),
            Field::Text(name) => (name, Value::Text(fields.string()?)),
            Field::File(name) => (name, Value::File(fields.string()?)),
            Field::Colour(name) => match fields.long()?.to_le_bytes() {
                [red, green, blue, 0] => (name, Value::Colour(Some([red, green, blue, 255]))),
                other => (name, Value::Integer(i32::from_le_bytes(other).into())),
            },
            Field::Colours(name) => {
                let colours =
                    (0..length(fields)?).map(|_| tint(fields).map(|colour| format!("{:?}", colour.0)));
                (name, Value::Text(colours.collect::<Result<Vec<_>, _>>()?.join(" ")))
            }
            Field::Points => {
                for _ in 0..length(fields)? {
                    points.push(Point::new(fields.long()?, fields.long()?));
                }
                continue;
            }
        };
        if !matches!(&value, Value::Text(text) | Value::File(text) if text.is_empty()) {
            properties.push(Property::new(name, value));
        }
    }
    Ok(points)
}
