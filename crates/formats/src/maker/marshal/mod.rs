//! Ruby's Marshal format, read into the values that MV's JSON gives for the same data: `@tileset_id` becomes
//! `tilesetId`, a hash's keys become text, and a `Table` becomes the list of its cells.

mod tree;

pub(super) use tree::Node;

use super::error::{MarshalError, MarshalFault, ValueLimit};
use retile_model::limits;
use serde_json::{Map, Value};

pub(super) const MAGIC: &[u8] = &[4, 8];
const TABLE_HEADER: usize = 20;

pub(super) fn parse(bytes: &[u8]) -> Result<Value, MarshalError> {
    let mut parser = Parser::new(bytes);
    parser.value(1).map_err(|fault| MarshalError { offset: parser.at, fault })
}

struct Parser<'a> {
    bytes: &'a [u8],
    at: usize,
    symbols: Vec<&'a [u8]>,
    /// Where each object starts. A link is followed by reading from there again.
    objects: Vec<usize>,
    replaying: bool,
    /// The memory left for values. Links can make a small file stand for a huge one.
    room: u64,
}

type Parsed<T> = Result<T, MarshalFault>;

impl<'a> Parser<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            at: MAGIC.len(),
            symbols: Vec::new(),
            objects: Vec::new(),
            replaying: false,
            room: limits::DROP_BYTES,
        }
    }

    fn take(&mut self, length: usize) -> Parsed<&'a [u8]> {
        let taken = self.bytes.get(self.at..).and_then(|rest| rest.get(..length));
        let taken = taken.ok_or(MarshalFault::EndsEarly)?;
        self.at += length;
        Ok(taken)
    }

    fn spend(&mut self, weight: u64) -> Parsed<()> {
        self.room = self.room.checked_sub(weight).ok_or(ValueLimit::Memory)?;
        Ok(())
    }

    fn integer(&mut self) -> Parsed<i64> {
        Ok(match i64::from(self.take(1)?[0] as i8) {
            small @ 5.. => small - 5,
            small @ ..=-5 => small + 5,
            length => {
                let mut value = [if length < 0 { 0xff } else { 0 }; 8];
                let digits = self.take(length.unsigned_abs() as usize)?;
                value[..digits.len()].copy_from_slice(digits);
                i64::from_le_bytes(value)
            }
        })
    }

    /// A count of things that each take a byte or more.
    fn count(&mut self) -> Parsed<usize> {
        let count = usize::try_from(self.integer()?).map_err(|_| MarshalFault::NegativeSize)?;
        if count > self.bytes.len() - self.at {
            return Err(MarshalFault::SizePastEnd);
        }
        Ok(count)
    }

    fn counted_bytes(&mut self) -> Parsed<&'a [u8]> {
        let length = self.count()?;
        self.take(length)
    }

    fn linked<T: Copy>(&mut self, table: fn(&Self) -> &[T]) -> Parsed<T> {
        let index = usize::try_from(self.integer()?).ok();
        index.and_then(|index| table(self).get(index).copied()).ok_or(MarshalFault::BrokenLink)
    }

    fn text(&mut self, bytes: &[u8]) -> Parsed<Value> {
        self.spend(bytes.len() as u64)?;
        Ok(String::from_utf8_lossy(bytes).into())
    }

    fn name(&mut self, depth: usize) -> Parsed<String> {
        match self.value(depth + 1)? {
            Value::String(name) => Ok(name),
            Value::Array(_) | Value::Object(_) => Ok(String::new()),
            other => Ok(other.to_string()),
        }
    }

    fn pairs(&mut self, depth: usize) -> Parsed<Map<String, Value>> {
        let mut pairs = Map::new();
        for _ in 0..self.count()? {
            let name = self.name(depth)?;
            pairs.insert(name.strip_prefix('@').map(camel_case).unwrap_or(name), self.value(depth + 1)?);
        }
        Ok(pairs)
    }

    fn value(&mut self, depth: usize) -> Parsed<Value> {
        if depth > limits::NESTING {
            return Err(ValueLimit::Depth.into());
        }
        self.spend(ValueLimit::VALUE_BYTES)?;
        let kind = self.take(1)?[0];
        if !self.replaying && !b"0TFi:;@IeC".contains(&kind) {
            self.objects.push(self.at - 1);
        }
        Ok(match kind {
            b'0' => Value::Null,
            b'T' | b'F' => (kind == b'T').into(),
            b'i' => self.integer()?.into(),
            b':' => {
                let symbol = self.counted_bytes()?;
                self.symbols.extend((!self.replaying).then_some(symbol));
                self.text(symbol)?
            }
            b';' => self.linked(|parser| &parser.symbols).and_then(|symbol| self.text(symbol))?,
            b'@' => {
                let start = self.linked(|parser| &parser.objects)?;
                let back = (self.at, self.replaying);
                (self.at, self.replaying) = (start, true);
                let value = self.value(depth + 1)?;
                (self.at, self.replaying) = back;
                value
            }
            // Strings, floats, and the names of classes and modules.
            b'"' | b'f' | b'c' | b'm' | b'M' => self.counted_bytes().and_then(|text| self.text(text))?,
            // A regular expression and a big number, which no field that is read holds.
            b'/' => self.counted_bytes().and_then(|_| self.take(1)).map(|_| Value::Null)?,
            b'l' => {
                self.take(1)?;
                self.count().and_then(|words| self.take(2 * words)).map(|_| Value::Null)?
            }
            // A value followed by its encoding.
            b'I' => {
                let value = self.value(depth + 1)?;
                self.pairs(depth)?;
                value
            }
            // A class name, then the value that it wraps.
            b'e' | b'C' | b'U' | b'd' => self.name(depth).and_then(|_| self.value(depth + 1))?,
            b'[' => {
                let mut items = Vec::new();
                for _ in 0..self.count()? {
                    self.spend(ValueLimit::VALUE_BYTES)?;
                    items.push(self.value(depth + 1)?);
                }
                items.into()
            }
            b'{' | b'}' | b'o' | b'S' => {
                self.spend(ValueLimit::OBJECT_BYTES)?;
                if matches!(kind, b'o' | b'S') {
                    self.name(depth)?;
                }
                let pairs = self.pairs(depth)?;
                if kind == b'}' {
                    self.value(depth + 1)?;
                }
                pairs.into()
            }
            b'u' => match (self.name(depth)?.as_str(), self.counted_bytes()?) {
                ("Table", bytes) => self.table(bytes)?,
                _ => Value::Null,
            },
            _ => return Err(MarshalFault::UnknownKind),
        })
    }

    fn table(&mut self, bytes: &[u8]) -> Parsed<Value> {
        let (header, cells) = bytes.split_at_checked(TABLE_HEADER).ok_or(MarshalFault::NoTableHeader)?;
        let field = |index: usize| u128::from(u32::from_le_bytes(header.as_chunks().0[index]));
        if field(1) * field(2) * field(3) != field(4) || field(4) * 2 != cells.len() as u128 {
            return Err(MarshalFault::TableSizes);
        }
        self.spend(cells.len() as u64 / 2 * ValueLimit::VALUE_BYTES)?;
        Ok(cells.as_chunks().0.iter().map(|cell| u16::from_le_bytes(*cell)).collect())
    }
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let mut joined = words.next().unwrap_or_default().to_owned();
    for mut word in words.map(str::chars) {
        joined.extend(word.next().map(|first| first.to_ascii_uppercase()));
        joined.push_str(word.as_str());
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn integers_of_every_width_and_sign_are_read() {
        let bytes = b"\x04\x08[\x0bi\x00i\x7fi\xfai\x01\x7bi\x02\xe8\x03i\xfe\x18\xfc";
        assert_eq!(parse(bytes), Ok(json!([0, 122, -1, 123, 1000, -1000])));
    }

    #[test]
    fn links_repeat_objects_and_symbols() {
        let bytes = b"\x04\x08[\x08o:\x06A\x06:\x0d@long_idI\"\x06x\x06:\x06ET@\x06o;\x00\x06;\x06@\x07";
        assert_eq!(parse(bytes), Ok(json!([{"longId": "x"}, {"longId": "x"}, {"longId": "x"}])));
    }

    #[test]
    fn a_list_that_holds_itself_is_too_deep() {
        assert!(parse(b"\x04\x08[\x06@\x00").unwrap_err().to_string().contains("limit of 64"));
    }

    #[test]
    fn links_cannot_multiply_a_small_file_past_the_limit() {
        // A long string, then a list of links to it.
        let mut bytes = b"\x04\x08[\x02\x01\x10\"\x03\x00\x00\x10".to_vec();
        bytes.resize(bytes.len() + (1 << 20), b'x');
        bytes.extend(b"@\x06".repeat(0x1000));
        assert!(parse(&bytes).unwrap_err().to_string().contains("512 MiB"));
    }
}
