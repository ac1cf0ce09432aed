//! Ruby's Marshal format, as a tree that leaves nothing out and so can be changed and written again.

mod read;
mod write;

use super::error::MarshalError;
use serde_json::Value;
use std::borrow::Cow;
use std::rc::Rc;

pub(super) const MAGIC: &[u8] = &[4, 8];
const TABLE_HEADER: usize = 20;
/// A `Tone` and a `Color` are four floats each.
const CHANNELS_LENGTH: usize = 32;

/// One Ruby value. The links to it share one `Rc`, so they are written as links again unless an edit has parted them.
#[derive(Clone, Default)]
pub(super) struct Node<'a> {
    /// The letter that starts the value.
    kind: u8,
    /// The modules that extend the value and the class that it is a subclass of, each with its letter.
    wrappers: Vec<(u8, Rc<Self>)>,
    class: Option<Rc<Self>>,
    /// A number, a text or user data, as the file spells it.
    bytes: Cow<'a, [u8]>,
    /// The value of an integer.
    number: i64,
    /// The items of a list, or keys and values in turn.
    items: Vec<Rc<Self>>,
    /// A hash's default, or what user data wraps.
    last: Option<Rc<Self>>,
    /// Instance variables, as names and values in turn. A string has its encoding here.
    variables: Option<Vec<Rc<Self>>>,
}

/// Links count symbols (0) and objects (1) separately. No link can lead to nil, a boolean or an integer.
fn link_table(kind: u8) -> Option<usize> {
    (!matches!(kind, b'0' | b'T' | b'F' | b'i')).then_some(usize::from(kind != b':'))
}

pub(super) fn parse(bytes: &[u8]) -> Result<Value, MarshalError> {
    Ok(Node::parse(bytes)?.to_value())
}

impl Node<'_> {
    fn is_table(&self) -> bool {
        self.kind == b'u' && self.class.as_ref().is_some_and(|class| *class.bytes == *b"Table")
    }

    fn cells(&self) -> impl Iterator<Item = u16> {
        self.bytes[TABLE_HEADER..].as_chunks().0.iter().map(|cell| u16::from_le_bytes(*cell))
    }

    /// Removes a field that holds a `Table`, and returns its cells.
    pub fn take_table(&mut self, field: &str) -> Option<Vec<u16>> {
        let at = self.position(field).filter(|&at| self.items[at].is_table())?;
        let cells = self.items[at].cells().collect();
        self.items.drain(at - 1..=at);
        Some(cells)
    }

    /// Gives the value that MV's JSON has for the same data. A `Table` becomes the list of its cells, and a
    /// `Tone` or a `Color` that of its channels.
    pub fn to_value(&self) -> Value {
        match self.kind {
            b'T' | b'F' => (self.kind == b'T').into(),
            b'i' => self.number.into(),
            b':' | b'"' | b'f' | b'c' | b'm' | b'M' => String::from_utf8_lossy(&self.bytes).into(),
            b'[' => self.items.iter().map(|item| item.to_value()).collect(),
            b'{' | b'}' | b'o' | b'S' => {
                let mut fields = serde_json::Map::new();
                fields.extend(self.items.chunks(2).map(|pair| (pair[0].key(), pair[1].to_value())));
                fields.into()
            }
            b'U' | b'd' => self.last.as_ref().map_or(Value::Null, |wrapped| wrapped.to_value()),
            _ if self.is_table() => self.cells().collect(),
            b'u' if self.bytes.len() == CHANNELS_LENGTH => {
                self.bytes.as_chunks().0.iter().map(|channel| f64::from_le_bytes(*channel)).collect()
            }
            _ => Value::Null,
        }
    }

    /// Gives the name of a field or the key of a hash as JSON has it: `@tileset_id` becomes `tilesetId`.
    fn key(&self) -> String {
        match (self.kind, self.bytes.strip_prefix(b"@")) {
            (b':' | b'"', Some(name)) => camel_case(&String::from_utf8_lossy(name)),
            (b':' | b'"', None) => String::from_utf8_lossy(&self.bytes).into(),
            (b'i', _) => self.number.to_string(),
            _ => String::new(),
        }
    }
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let mut joined = String::with_capacity(name.len()) + words.next().unwrap_or_default();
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

    #[test]
    fn a_chain_of_links_cannot_pass_the_limit_on_depth() {
        // Each of 100 lists holds a link to the list before it.
        let links = (6..105).flat_map(|previous| [b'[', 6, b'@', previous]);
        let bytes = Vec::from_iter(b"\x04\x08[\x69[\x00".iter().copied().chain(links));
        assert!(parse(&bytes).unwrap_err().to_string().contains("limit of 64"));
    }

    /// A hash of two objects that share a string, and a float.
    const SHARING: &[u8] =
        b"\x04\x08{\x07i\x06o:\x06A\x07:\x0a@nameI\"\x06x\x06:\x06ET:\x07@ff\x081.5i\x07o;\x00\x06;\x06@\x07";

    #[test]
    fn an_unchanged_tree_gives_its_bytes() {
        assert_eq!(Node::parse(SHARING).unwrap().to_bytes(), SHARING);
    }

    #[test]
    fn a_link_outlives_the_object_that_it_led_to() {
        let mut tree = Node::parse(SHARING).unwrap();
        tree.put(1, None);
        assert_eq!(parse(&tree.to_bytes()), Ok(json!({"2": {"name": "x"}})));
    }

    #[test]
    fn changing_a_shared_string_changes_it_in_one_place() {
        let mut tree = Node::parse(SHARING).unwrap();
        tree.at(&["2".into(), "name".into()]).unwrap().set(&json!("y"));
        assert_eq!(parse(&tree.to_bytes()), Ok(json!({"1": {"name": "x", "f": "1.5"}, "2": {"name": "y"}})));
    }

    #[test]
    fn integers_come_back() {
        for number in [0, 1, -1, 122, 123, -123, -124, 255, 256, -256, -257, 65_536, (1 << 30) - 1, -1 << 30]
        {
            assert_eq!(parse(&Node::integer(number).to_bytes()), Ok(json!(number)));
        }
    }
}
