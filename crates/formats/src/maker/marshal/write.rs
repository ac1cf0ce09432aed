//! Changes a tree of Marshal data, and writes it.

use super::{MAGIC, Node, TABLE_HEADER, link_table};
use retile_model::Point;
use serde_json::Value;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

fn integer_bytes(number: i64) -> Vec<u8> {
    match number {
        -123..=122 => vec![(number + 5 * number.signum()) as u8],
        _ => {
            let length = (1..4).find(|length| matches!(number >> (8 * length), 0 | -1)).unwrap_or(4);
            [&[(length * number.signum()) as u8], &number.to_le_bytes()[..length as usize]].concat()
        }
    }
}

#[derive(Default)]
struct Writer<'a> {
    bytes: Vec<u8>,
    symbols: HashMap<&'a [u8], usize>,
    objects: HashMap<*const Node<'a>, usize>,
}

impl<'a> Writer<'a> {
    fn count(&mut self, count: usize) {
        self.bytes.extend(integer_bytes(count as i64));
    }

    fn nodes(&mut self, nodes: &'a [Rc<Node<'a>>], each: usize) {
        self.count(nodes.len() / each);
        nodes.iter().for_each(|node| self.node(node));
    }

    fn node(&mut self, node: &'a Node<'a>) {
        let (letter, known) = match node.kind {
            b':' => (b';', self.symbols.get(&node.bytes[..])),
            _ => (b'@', self.objects.get(&std::ptr::from_ref(node))),
        };
        if let Some(&index) = known {
            self.bytes.push(letter);
            return self.count(index);
        }
        match node.kind {
            b':' => _ = self.symbols.insert(&node.bytes, self.symbols.len()),
            kind if link_table(kind).is_some() => _ = self.objects.insert(node, self.objects.len()),
            _ => {}
        }
        self.bytes.extend(node.variables.as_ref().map(|_| b'I'));
        for (letter, name) in &node.wrappers {
            self.bytes.push(*letter);
            self.node(name);
        }
        self.bytes.push(node.kind);
        node.class.iter().for_each(|class| self.node(class));
        match node.kind {
            b':' | b'"' | b'f' | b'c' | b'm' | b'M' | b'u' => self.count(node.bytes.len()),
            b'[' => self.nodes(&node.items, 1),
            b'{' | b'}' | b'o' | b'S' => self.nodes(&node.items, 2),
            _ => {}
        }
        self.bytes.extend_from_slice(&node.bytes);
        node.last.iter().for_each(|last| self.node(last));
        node.variables.iter().for_each(|variables| self.nodes(variables, 2));
    }
}

impl Node<'_> {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut writer = Writer { bytes: MAGIC.to_vec(), ..Writer::default() };
        writer.node(self);
        writer.bytes
    }

    pub(super) fn integer(number: i64) -> Self {
        Self { kind: b'i', number, bytes: integer_bytes(number).into(), ..Self::default() }
    }

    fn symbol(name: &str) -> Rc<Self> {
        Rc::new(Self { kind: b':', bytes: name.as_bytes().to_vec().into(), ..Self::default() })
    }

    /// With `names_encoding`, a string says that it is UTF-8, as it does from Ruby 1.9 on.
    fn of(value: &Value, names_encoding: bool) -> Rc<Self> {
        let mut node = Self { kind: b'0', ..Self::default() };
        match value {
            Value::Null | Value::Object(_) => {}
            Value::Array(items) => {
                (node.kind, node.items) =
                    (b'[', items.iter().map(|it| Self::of(it, names_encoding)).collect());
            }
            _ => node.set(value),
        }
        if names_encoding && value.is_string() {
            node.variables = Some(vec![Self::symbol("E"), Self::of(&true.into(), false)]);
        }
        Rc::new(node)
    }

    /// Makes an object whose fields hold switches, numbers, texts and lists of those.
    pub fn object(class: &str, fields: &[(&str, Value)], names_encoding: bool) -> Self {
        let items =
            fields.iter().flat_map(|(name, value)| [Self::symbol(name), Self::of(value, names_encoding)]);
        Self { kind: b'o', class: Some(Self::symbol(class)), items: items.collect(), ..Self::default() }
    }

    /// Replaces some items of a list.
    pub fn replace(&mut self, old: Range<usize>, new: Vec<Self>) {
        if self.kind == b'[' {
            self.items.splice(old, new.into_iter().map(Rc::new));
        }
    }

    /// Finds the item that [`Node::to_value`] puts under `key`.
    pub(super) fn position(&self, key: &str) -> Option<usize> {
        if self.kind == b'[' {
            return key.parse().ok().filter(|index| *index < self.items.len());
        }
        let number = key.parse().ok();
        let is_it =
            |name: &Self| if name.kind == b'i' { number == Some(name.number) } else { name.key() == key };
        self.items.chunks(2).rposition(|pair| is_it(&pair[0])).map(|pair| 2 * pair + 1)
    }

    pub fn at(&mut self, path: &[String]) -> Option<&mut Self> {
        path.iter().try_fold(self, |node, key| node.position(key).map(|at| Rc::make_mut(&mut node.items[at])))
    }

    /// Makes a copy without links to the original, so that a game which changes one does not change the other.
    pub fn unshared(&self) -> Self {
        Self { items: self.items.iter().map(|item| Rc::new(item.unshared())).collect(), ..self.clone() }
    }

    /// Sets an entry of a hash whose keys are numbers. `None` removes the key.
    pub fn put(&mut self, key: u32, value: Option<Self>) {
        match (self.position(&key.to_string()), value) {
            _ if !b"{}".contains(&self.kind) => {}
            (Some(at), Some(value)) => self.items[at] = Rc::new(value),
            (Some(at), None) => drop(self.items.drain(at - 1..=at)),
            (None, Some(value)) => self.items.extend([Self::integer(key.into()), value].map(Rc::new)),
            (None, None) => {}
        }
    }

    /// Takes a switch, a number, a text, or an empty list. A string keeps its encoding.
    pub fn set(&mut self, value: &Value) {
        match value {
            Value::Bool(is_on) => *self = Self { kind: if *is_on { b'T' } else { b'F' }, ..Self::default() },
            Value::String(text) => (self.kind, self.bytes) = (b'"', text.clone().into_bytes().into()),
            Value::Array(_) => self.items.clear(),
            // Ruby's small integers have 31 bits.
            _ => *self = Self::integer(value.as_i64().unwrap_or(0).clamp(-1 << 30, (1 << 30) - 1)),
        }
    }

    /// Moves a `Rect`, which starts with its x and y.
    pub fn move_rect(&mut self, by: Point) {
        for (number, by) in self.bytes.to_mut().as_chunks_mut().0.iter_mut().zip([by.x, by.y]) {
            *number = i32::from_le_bytes(*number).saturating_add(by).to_le_bytes();
        }
    }

    /// Changes cells of a `Table`, after making it an empty one of `sides` if those are given. A list grows as needed.
    pub fn set_cells(&mut self, sides: Option<[u32; 3]>, cells: &[(usize, u16)]) {
        let header = |dimensions: u32, [x, y, z]: [u32; 3]| {
            [dimensions, x, y, z, x * y * z].map(u32::to_le_bytes).concat()
        };
        let bytes = self.bytes.to_mut();
        if let Some(sides) = sides {
            *bytes = header(3, sides);
            bytes.resize(TABLE_HEADER + 2 * sides.iter().product::<u32>() as usize, 0);
        }
        let needed = cells.iter().map(|(index, _)| index + 1).max().unwrap_or(0);
        if bytes.len() < TABLE_HEADER + 2 * needed {
            bytes.resize(TABLE_HEADER + 2 * needed, 0);
            bytes[..TABLE_HEADER].copy_from_slice(&header(1, [needed as u32, 1, 1]));
        }
        for (index, cell) in cells {
            bytes[TABLE_HEADER + 2 * index..][..2].copy_from_slice(&cell.to_le_bytes());
        }
    }
}
