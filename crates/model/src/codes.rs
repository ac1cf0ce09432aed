use crate::CodeId;
use serde::{Deserialize, Serialize};

/// A mark for the game to read from a cell: an enemy, a door, a script.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Code {
    pub id: CodeId,
    /// What is saved with the map. Never empty.
    pub value: String,
    pub name: String,
    pub description: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CodeGroup {
    pub name: String,
    pub description: String,
    pub codes: Vec<Code>,
}
