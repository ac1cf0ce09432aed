//! The ids of the fields that are read or written, by the record that has them.

pub const NAME: i32 = 1;
/// How often a map, or the database's system record, was saved.
pub const SAVE_COUNT: i32 = 0x5b;

pub mod database {
    pub const ACTORS: i32 = 0x0b;
    pub const ITEMS: i32 = 0x0d;
    pub const TROOPS: i32 = 0x0f;
    pub const CHIPSETS: i32 = 0x14;
    pub const TERMS: i32 = 0x15;
    pub const SYSTEM: i32 = 0x16;
    pub const SWITCHES: i32 = 0x17;
    pub const VARIABLES: i32 = 0x18;
    pub const COMMON_EVENTS: i32 = 0x19;
    /// These two fields lie inside the system record.
    pub const PARTY: i32 = 0x16;
    pub const WINDOW: i32 = 0x13;
    /// This field lies inside the terms.
    pub const CURRENCY: i32 = 0x5f;
}

pub mod actor {
    pub const CHARSET: i32 = 3;
    pub const INDEX: i32 = 4;
    pub const FACES: i32 = 0x0f;
    pub const FACE_INDEX: i32 = 0x10;
}

pub mod item {
    pub const DESCRIPTION: i32 = 2;
    pub const PRICE: i32 = 5;
}

pub mod music {
    pub const VOLUME: i32 = 3;
    pub const TEMPO: i32 = 4;
}

pub mod chipset {
    pub const PICTURE: i32 = 2;
    pub const TERRAINS: i32 = 3;
    /// The passages of the lower tiles, and of the upper tiles.
    pub const PASSAGES: [i32; 2] = [4, 5];
    pub const WATER_ORDER: i32 = 0x0b;
    pub const FAST_WATER: i32 = 0x0c;
}

pub mod map {
    pub const CHIPSET: i32 = 1;
    /// The width and the height, each with its default.
    pub const SIDES: [(i32, i32); 2] = [(2, 20), (3, 15)];
    pub const SCROLL_TYPE: i32 = 0x0b;
    pub const HAS_PANORAMA: i32 = 0x1f;
    pub const PANORAMA: i32 = 0x20;
    pub const LAYERS: [i32; 2] = [0x47, 0x48];
    pub const EVENTS: i32 = 0x51;
    /// The English release of 2003 goes by this count, where a map has it.
    pub const SAVE_COUNT_2003: i32 = 0x5a;
}

pub mod event {
    pub const X: i32 = 2;
    pub const Y: i32 = 3;
    pub const PAGES: i32 = 5;
}

pub mod page {
    pub const CONDITION: i32 = 2;
    pub const CHARSET: i32 = 0x15;
    pub const INDEX: i32 = 0x16;
    pub const DIRECTION: i32 = 0x17;
    pub const FRAME: i32 = 0x18;
    pub const TRANSLUCENT: i32 = 0x19;
    pub const MOVE_TYPE: i32 = 0x1f;
    pub const FREQUENCY: i32 = 0x20;
    pub const TRIGGER: i32 = 0x21;
    pub const LAYER: i32 = 0x22;
    pub const ANIMATION: i32 = 0x24;
    pub const SPEED: i32 = 0x25;
    pub const ROUTE: i32 = 0x29;
    pub const COMMANDS: i32 = 0x34;
}

pub mod condition {
    /// A bit for each test that counts.
    pub const FLAGS: i32 = 1;
    pub const SWITCHES: [i32; 2] = [2, 3];
    pub const VARIABLE: i32 = 4;
    pub const VALUE: i32 = 5;
    pub const ITEM: i32 = 6;
    pub const ACTOR: i32 = 7;
    pub const TIMERS: [i32; 2] = [8, 9];
    pub const COMPARISON: i32 = 0x0a;
}

pub mod route {
    pub const STEPS: i32 = 0x0c;
    pub const REPEATS: i32 = 0x15;
    pub const SKIPS_BLOCKED: i32 = 0x16;
}

pub mod common_event {
    pub const TRIGGER: i32 = 0x0b;
    pub const HAS_SWITCH: i32 = 0x0c;
    pub const SWITCH: i32 = 0x0d;
    pub const COMMANDS: i32 = 0x16;
}

/// Each of these fields holds a map's number. The two fields after it hold the column and the row.
pub mod start {
    pub const PARTY: i32 = 1;
    pub const VEHICLES: [i32; 3] = [0x0b, 0x15, 0x1f];
}

pub mod tree {
    pub const PARENT: i32 = 2;
    pub const DEPTH: i32 = 3;
    /// This field is 0 for the game, 1 for a map, and [`AREA_KIND`] for an area.
    pub const KIND: i32 = 4;
    pub const AREA_KIND: i32 = 2;
    /// This field is 0 for the parent's music, 1 where events choose it, and 2 for the map's own.
    pub const MUSIC_KIND: i32 = 0x0b;
    pub const MUSIC: i32 = 0x0c;
    pub const AREA: i32 = 0x33;
}
