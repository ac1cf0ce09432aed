use super::TypeOrigin;
use crate::Value;

/// Named values to choose from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Enum {
    pub name: String,
    pub values: Vec<String>,
    /// Whether a property holds a value's position, rather than its name.
    pub by_number: bool,
    /// Whether several values can be chosen. A property then holds a bit for each, or names with commas between.
    pub is_flags: bool,
    pub origin: TypeOrigin,
}

impl Enum {
    /// Tiled keeps flags in a signed number of 32 bits.
    pub const MOST_FLAGS: usize = 31;

    /// The positions of the values that a property has chosen.
    pub fn chosen(&self, value: &Value) -> Vec<usize> {
        let is_chosen = |&at: &usize| match value {
            Value::Integer(bits) if self.is_flags => at < 32 && (bits >> at) & 1 == 1,
            Value::Integer(position) => usize::try_from(*position) == Ok(at),
            Value::Text(names) if self.is_flags => names.split(',').any(|name| name == self.values[at]),
            Value::Text(name) => *name == self.values[at],
            _ => false,
        };
        (0..self.values.len()).filter(is_chosen).collect()
    }

    /// What a property holds to choose these values. Where exactly one is needed, none means the first.
    pub fn value(&self, chosen: &[usize]) -> Value {
        let first = chosen.first().copied().unwrap_or(0);
        match (self.by_number, self.is_flags) {
            (true, true) => {
                Value::Integer(chosen.iter().filter(|&&at| at < 32).fold(0, |bits, at| bits | (1 << at)))
            }
            (true, false) => Value::Integer(first as i64),
            (false, true) => {
                let names = self.values.iter().enumerate().filter(|(at, _)| chosen.contains(at));
                Value::Text(Vec::from_iter(names.map(|(_, name)| name.as_str())).join(","))
            }
            (false, false) => Value::Text(self.values.get(first).cloned().unwrap_or_default()),
        }
    }
}
