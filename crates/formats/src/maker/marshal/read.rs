//! Parses Marshal data into a tree, within the limits on depth and memory.

use super::{MAGIC, Node, TABLE_HEADER, link_table};
use crate::json::ValueLimit;
use crate::maker::error::{MarshalError, MarshalFault};
use retile_model::limits;
use std::rc::Rc;

type Parsed<T> = Result<T, MarshalFault>;

/// A node that links can lead to. Each link counts against the limits as a copy would, since links can make a small
/// file stand for a huge or a very deep value.
#[derive(Clone)]
struct Target<'a> {
    node: Rc<Node<'a>>,
    /// How many levels lie below the node.
    height: usize,
    /// Roughly the bytes of memory that the node's content takes.
    weight: u64,
}

struct Parser<'a> {
    bytes: &'a [u8],
    at: usize,
    /// The symbols and the objects so far. An entry is `None` while its node is being read.
    targets: [Vec<Option<Target<'a>>>; 2],
    /// The greatest depth reached inside the node that is being read.
    deepest: usize,
    /// The bytes of memory that are left.
    room: u64,
}

impl<'a> Node<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, MarshalError> {
        let mut parser = Parser {
            bytes,
            at: MAGIC.len(),
            targets: Default::default(),
            deepest: 0,
            room: limits::DROP_BYTES,
        };
        let root = parser.node(1).map_err(|fault| MarshalError { offset: parser.at, fault })?;
        drop(parser);
        Ok(Rc::unwrap_or_clone(root))
    }
}

impl<'a> Parser<'a> {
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

    /// Reads a count of things that each take a byte or more.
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

    fn reach(&mut self, depth: usize) -> Parsed<()> {
        self.deepest = self.deepest.max(depth);
        if depth > limits::NESTING { Err(ValueLimit::Depth(limits::NESTING).into()) } else { Ok(()) }
    }

    /// Reads a count, and then `each` nodes that many times.
    fn nodes(&mut self, each: usize, depth: usize) -> Parsed<Vec<Rc<Node<'a>>>> {
        let count = self.count()? * each;
        let mut nodes = Vec::with_capacity(count.min(64));
        for _ in 0..count {
            nodes.push(self.node(depth + 1)?);
        }
        Ok(nodes)
    }

    fn link(&mut self, table: usize, depth: usize) -> Parsed<Rc<Node<'a>>> {
        let index = usize::try_from(self.integer()?).or(Err(MarshalFault::BrokenLink))?;
        let target = self.targets[table].get(index).ok_or(MarshalFault::BrokenLink)?;
        // A node that is still being read would hold itself, and so have no end.
        let Target { node, height, weight } = target.clone().ok_or(ValueLimit::Depth(limits::NESTING))?;
        self.reach(depth + height)?;
        self.spend(weight)?;
        Ok(node)
    }

    fn node(&mut self, depth: usize) -> Parsed<Rc<Node<'a>>> {
        self.reach(depth)?;
        self.spend(ValueLimit::VALUE_BYTES)?;
        let mut kind = self.take(1)?[0];
        if let b';' | b'@' = kind {
            return self.link(usize::from(kind == b'@'), depth);
        }
        self.spend(size_of::<Node>() as u64)?;
        let (mut node, room, outer_deepest) =
            (Node::default(), self.room, std::mem::replace(&mut self.deepest, depth));
        while let b'I' | b'e' | b'C' = kind {
            match kind {
                b'I' => node.variables = Some(Vec::new()),
                letter => node.wrappers.push((letter, self.node(depth + 1)?)),
            }
            kind = self.take(1)?[0];
        }
        node.kind = kind;
        let entry = link_table(kind).map(|table| {
            self.targets[table].push(None);
            (table, self.targets[table].len() - 1)
        });
        self.body(&mut node, depth)?;
        if node.variables.is_some() {
            node.variables = Some(self.nodes(2, depth)?);
        }
        let node = Rc::new(node);
        if let Some((table, index)) = entry {
            let (height, weight) = (self.deepest - depth, room - self.room);
            self.targets[table][index] = Some(Target { node: node.clone(), height, weight });
        }
        self.deepest = self.deepest.max(outer_deepest);
        Ok(node)
    }

    fn body(&mut self, node: &mut Node<'a>, depth: usize) -> Parsed<()> {
        if let b'o' | b'S' | b'u' | b'U' | b'd' = node.kind {
            node.class = Some(self.node(depth + 1)?);
        }
        let start = self.at;
        match node.kind {
            b'0' | b'T' | b'F' | b'U' | b'd' => {}
            b':' | b'"' | b'f' | b'c' | b'm' | b'M' | b'u' => node.bytes = self.counted_bytes()?.into(),
            b'[' => node.items = self.nodes(1, depth)?,
            b'{' | b'}' | b'o' | b'S' => {
                self.spend(ValueLimit::OBJECT_BYTES)?;
                node.items = self.nodes(2, depth)?;
            }
            b'i' => node.number = self.integer()?,
            // A regular expression and a big number are only kept, since no field that is read holds one.
            b'/' => drop((self.counted_bytes()?, self.take(1)?)),
            b'l' => drop((self.take(1)?, self.count().and_then(|words| self.take(2 * words))?)),
            _ => return Err(MarshalFault::UnknownKind),
        }
        match node.kind {
            b'i' | b'/' | b'l' => node.bytes = self.bytes[start..self.at].into(),
            b'}' | b'U' | b'd' => node.last = Some(self.node(depth + 1)?),
            _ if node.is_table() => self.check_table(&node.bytes)?,
            _ => {}
        }
        self.spend(node.bytes.len() as u64)
    }

    fn check_table(&mut self, bytes: &[u8]) -> Parsed<()> {
        let (header, cells) = bytes.split_at_checked(TABLE_HEADER).ok_or(MarshalFault::NoTableHeader)?;
        let field = |index: usize| u128::from(u32::from_le_bytes(header.as_chunks().0[index]));
        if field(1) * field(2) * field(3) != field(4) || field(4) * 2 != cells.len() as u128 {
            return Err(MarshalFault::TableSizes);
        }
        self.spend(cells.len() as u64 / 2 * ValueLimit::VALUE_BYTES)
    }
}
