//! The numbers, records and arrays that the files of RPG Maker 2000 and 2003 are made of.

use std::borrow::Cow;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(in crate::maker) enum LcfError {
    #[error("the file ends early, or a length in it claims more than is left.")]
    EndsEarly,
    #[error("the data is damaged: a number has more than five bytes.")]
    LongNumber,
    #[error("it does not start as a file of RPG Maker 2000 or 2003 does.")]
    NoHeader,
}

pub(in crate::maker) type Parsed<T> = Result<T, LcfError>;

/// The bytes that are left to read.
#[derive(Clone, Copy)]
pub(in crate::maker) struct Cursor<'a>(pub &'a [u8]);

/// Fields by their ids, in the file's order.
#[derive(Clone, Default)]
pub(in crate::maker) struct Record<'a> {
    fields: Vec<(i32, Cow<'a, [u8]>)>,
    /// Whether a 0 ends the record. The database ends with its file.
    is_closed: bool,
}

pub(in crate::maker) type Array<'a> = Vec<(i32, Record<'a>)>;

impl<'a> Cursor<'a> {
    /// Starts after a file's header, whose letters some games change.
    pub fn of_file(bytes: &'a [u8]) -> Parsed<Self> {
        let mut cursor = Self(bytes);
        cursor
            .counted()
            .ok()
            .filter(|letters| (10..=11).contains(&letters.len()))
            .map(|_| cursor)
            .ok_or(LcfError::NoHeader)
    }

    pub fn number(&mut self) -> Parsed<i32> {
        // Nearly every number is one byte.
        if let [byte @ ..0x80, rest @ ..] = self.0 {
            self.0 = rest;
            return Ok(*byte as i32);
        }
        let mut number = 0u32;
        for _ in 0..5 {
            let (&byte, rest) = self.0.split_first().ok_or(LcfError::EndsEarly)?;
            (self.0, number) = (rest, number << 7 | u32::from(byte & 0x7f));
            if byte < 0x80 {
                return Ok(number as i32);
            }
        }
        Err(LcfError::LongNumber)
    }

    /// Reads a count of things that each take a byte or more.
    pub fn count(&mut self) -> Parsed<usize> {
        usize::try_from(self.number()?).ok().filter(|count| *count <= self.0.len()).ok_or(LcfError::EndsEarly)
    }

    pub fn counted(&mut self) -> Parsed<&'a [u8]> {
        let length = self.count()?;
        Ok(self.0.split_off(..length).unwrap_or_default())
    }

    pub fn numbers(&mut self) -> Parsed<Vec<i32>> {
        let count = self.count()?;
        let mut numbers = Vec::with_capacity(count);
        while numbers.len() < count {
            numbers.push(self.number()?);
        }
        Ok(numbers)
    }

    pub fn record(&mut self) -> Parsed<Record<'a>> {
        let mut record = Record::default();
        while !self.0.is_empty() && !record.is_closed {
            match self.number()? {
                0 => record.is_closed = true,
                id => record.fields.push((id, self.counted()?.into())),
            }
        }
        Ok(record)
    }

    pub fn array(&mut self) -> Parsed<Array<'a>> {
        (0..self.count()?).map(|_| Ok((self.number()?, self.record()?))).collect()
    }
}

pub(in crate::maker) fn push_number(bytes: &mut Vec<u8>, number: i32) {
    let bits = number as u32;
    let groups = (1..5).rev().filter(|group| bits >> (7 * group) != 0);
    bytes.extend(groups.map(|group| (bits >> (7 * group)) as u8 | 0x80).chain([bits as u8 & 0x7f]));
}

/// Writes a count and then the numbers, as [`Cursor::numbers`] reads them.
pub(in crate::maker) fn push_numbers(bytes: &mut Vec<u8>, numbers: &[i32]) {
    [numbers.len() as i32].iter().chain(numbers).for_each(|&number| push_number(bytes, number));
}

pub(in crate::maker) fn array_bytes(array: &Array) -> Vec<u8> {
    let mut bytes = Vec::new();
    push_number(&mut bytes, array.len() as i32);
    for (index, record) in array {
        push_number(&mut bytes, *index);
        bytes.extend(record.to_bytes());
    }
    bytes
}

impl<'a> Record<'a> {
    pub fn closed() -> Self {
        Self { fields: Vec::new(), is_closed: true }
    }

    pub fn into_owned<'b>(self) -> Record<'b> {
        Record {
            fields: self.fields.into_iter().map(|(id, bytes)| (id, bytes.into_owned().into())).collect(),
            is_closed: self.is_closed,
        }
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// An absent field has no bytes.
    pub fn bytes(&self, id: i32) -> &[u8] {
        self.fields.iter().rfind(|field| field.0 == id).map_or(&[], |field| &field.1)
    }

    /// The engine passes over a number that it cannot read, as if it were absent.
    pub fn number(&self, id: i32, default: i32) -> i32 {
        match self.bytes(id) {
            [] => default,
            bytes => Cursor(bytes).number().unwrap_or(default),
        }
    }

    pub fn words(&self, id: i32) -> Vec<u16> {
        self.bytes(id).as_chunks().0.iter().map(|pair| u16::from_le_bytes(*pair)).collect()
    }

    pub fn record(&self, id: i32) -> Parsed<Record<'_>> {
        Cursor(self.bytes(id)).record()
    }

    pub fn array(&self, id: i32) -> Parsed<Array<'_>> {
        if self.bytes(id).is_empty() { Ok(Vec::new()) } else { Cursor(self.bytes(id)).array() }
    }

    /// Sets a field unless it has these bytes already. An absent field counts as empty.
    pub fn set(&mut self, id: i32, bytes: Vec<u8>) {
        if self.bytes(id) == bytes {
            return;
        }
        match self.fields.iter_mut().rfind(|field| field.0 == id) {
            Some(field) => field.1 = bytes.into(),
            None => self.fields.insert(self.fields.partition_point(|field| field.0 < id), (id, bytes.into())),
        }
    }

    pub fn set_number(&mut self, id: i32, number: i32, default: i32) {
        if self.number(id, default) != number {
            let mut bytes = Vec::new();
            push_number(&mut bytes, number);
            self.set(id, bytes);
        }
    }

    /// Changes a field that holds an array. An unchanged array keeps even numbers that are spelled oddly.
    pub fn edit_array(&mut self, id: i32, edit: impl FnOnce(&mut Array) -> Parsed<()>) -> Parsed<()> {
        let mut array = self.array(id)?;
        let old = array_bytes(&array);
        edit(&mut array)?;
        let new = array_bytes(&array);
        if new != old {
            self.set(id, new);
        }
        Ok(())
    }

    /// Changes each record of an array, which is given with its number.
    pub fn edit_each(&mut self, id: i32, mut edit: impl FnMut(i32, &mut Record) -> Parsed<()>) -> Parsed<()> {
        self.edit_array(id, |array| array.iter_mut().try_for_each(|(number, record)| edit(*number, record)))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (id, field) in &self.fields {
            push_number(&mut bytes, *id);
            push_number(&mut bytes, field.len() as i32);
            bytes.extend(field.iter());
        }
        bytes.extend(self.is_closed.then_some(0));
        bytes
    }
}

/// One command of a script.
pub(in crate::maker) struct Line<'a> {
    pub code: i32,
    pub indent: i32,
    pub text: Cow<'a, [u8]>,
    pub numbers: Vec<i32>,
}

pub(in crate::maker) struct Script<'a> {
    pub lines: Vec<Line<'a>>,
    /// The zeros that close the script.
    end: &'a [u8],
}

impl<'a> Script<'a> {
    pub fn parse(bytes: &'a [u8]) -> Parsed<Self> {
        let (mut rest, mut lines) = (Cursor(bytes), Vec::new());
        while rest.0.first().is_some_and(|code| *code != 0) {
            let (code, indent) = (rest.number()?, rest.number()?);
            lines.push(Line { code, indent, text: rest.counted()?.into(), numbers: rest.numbers()? });
        }
        Ok(Self { lines, end: rest.0 })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for Line { code, indent, text, numbers } in &self.lines {
            [*code, *indent, text.len() as i32]
                .into_iter()
                .for_each(|number| push_number(&mut bytes, number));
            bytes.extend(text.iter());
            push_numbers(&mut bytes, numbers);
        }
        // A page that was saved without a script lacks its end too.
        [&bytes[..], if self.end.is_empty() { &[0; 4] } else { self.end }].concat()
    }
}

/// The map tree's file.
pub(in crate::maker) struct TreeFile<'a> {
    pub entries: Array<'a>,
    pub order: Vec<i32>,
    /// The map that was last edited, and where the game starts.
    pub rest: Cursor<'a>,
}

impl<'a> TreeFile<'a> {
    pub fn parse(bytes: &'a [u8]) -> Parsed<Self> {
        let mut rest = Cursor::of_file(bytes)?;
        Ok(Self { entries: rest.array()?, order: rest.numbers()?, rest })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_length_come_back() {
        let mut bytes = Vec::new();
        push_number(&mut bytes, 10810);
        assert_eq!(bytes, [0xd4, 0x3a]);
        for number in [0, 127, 128, 1 << 14, 1 << 21, i32::MAX, -1, i32::MIN] {
            bytes.clear();
            push_number(&mut bytes, number);
            assert_eq!(Cursor(&bytes).number(), Ok(number));
        }
    }
}
