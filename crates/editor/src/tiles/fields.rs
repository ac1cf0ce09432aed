//! Every attribute of a tile as a field that can be read and written without knowing which it is.

use super::flags::shown_flags;
use super::shape_flags::set_flags;
use crate::Refusal;
use retile_model::maker::Flags;
use retile_model::{Collision, M3Attributes, Tile, VEHICLES, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupId {
    /// Name and collision, which every tile has.
    General,
    M3,
    GameMapEditor,
    Maker,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldKind {
    Flag,
    Integer {
        least: i64,
        greatest: i64,
    },
    Text {
        suggestions: Vec<String>,
    },
    /// The value is the text of one of these.
    Choice(&'static [&'static str]),
}

/// A flag's state, or any other field as it is shown and typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldValue {
    Flag(bool),
    Text(String),
}

const ZONES: [Collision; 6] = {
    use Collision::*;
    [None, Full, TopLeft, TopRight, BottomRight, BottomLeft]
};
const ZONE_NAMES: [&str; 6] = ["None", "Whole tile", "Top left", "Top right", "Bottom right", "Bottom left"];
const M3_FLAGS: [&str; 4] = ["Walkable", "Drawn over characters", "Animated", "Animates once stepped on"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Attribute {
    Name,
    Collision,
    /// An index into [`M3_FLAGS`].
    M3Flag(usize),
    /// An index into [`VEHICLES`].
    Drives(usize),
    Parks(usize),
    Damage,
    BattleFrequency,
    BattleBackground,
    Key,
    Behaviour,
    /// An index into [`Flags::NAMED`].
    MakerFlag(usize),
    TerrainTag,
}

impl GroupId {
    pub(super) const ALL: [Self; 4] = [Self::General, Self::M3, Self::GameMapEditor, Self::Maker];

    pub fn name(self) -> &'static str {
        ["Tile", "M3", "Game Map Editor", "RPG Maker"][self as usize]
    }

    pub(super) fn is_on(self, tile: &Tile) -> bool {
        match self {
            Self::General => true,
            Self::M3 => tile.attributes.m3.is_some(),
            Self::GameMapEditor => tile.attributes.key.is_some() || tile.attributes.behaviour.is_some(),
            Self::Maker => tile.attributes.maker.is_some(),
        }
    }

    pub(super) fn attributes(self) -> Vec<Attribute> {
        use Attribute::*;
        match self {
            Self::General => vec![Name, Collision],
            Self::M3 => {
                let vehicles = (0..VEHICLES.len()).flat_map(|vehicle| [Drives(vehicle), Parks(vehicle)]);
                let flags = (0..M3_FLAGS.len()).map(M3Flag);
                flags.chain([Damage, BattleFrequency, BattleBackground]).chain(vehicles).collect()
            }
            Self::GameMapEditor => vec![Key, Behaviour],
            Self::Maker => (0..Flags::NAMED.len()).map(MakerFlag).chain([TerrainTag]).collect(),
        }
    }
}

/// A tile's M3 attributes, which start as what it does already.
pub(super) fn m3_mut(tile: &mut Tile) -> &mut M3Attributes {
    let (animated, walkable) = (tile.plays(), tile.attributes.collision.is_none());
    tile.attributes_mut().m3.get_or_insert_with(|| M3Attributes {
        animated,
        walkable,
        ..M3Attributes::default()
    })
}

impl Attribute {
    pub fn label(&self) -> String {
        match self {
            Self::Name => "Name",
            Self::Collision => "Collision",
            Self::M3Flag(flag) => M3_FLAGS[*flag],
            Self::Drives(vehicle) => return format!("{} drives", VEHICLES[*vehicle]),
            Self::Parks(vehicle) => return format!("{} parks", VEHICLES[*vehicle]),
            Self::Damage => "Damage",
            Self::BattleFrequency => "Battle frequency",
            Self::BattleBackground => "Battle background",
            Self::Key => "Key",
            Self::Behaviour => "Behaviour",
            Self::MakerFlag(flag) => Flags::NAMED[*flag].1,
            Self::TerrainTag => "Terrain tag",
        }
        .to_owned()
    }

    /// Such as `name`, `m3:battle-frequency` and `maker:star`.
    pub fn id(&self, group: GroupId) -> String {
        let prefix = match group {
            GroupId::General | GroupId::GameMapEditor => "",
            GroupId::M3 => "m3:",
            GroupId::Maker => "maker:",
        };
        prefix.to_owned() + &self.label().to_lowercase().replace(' ', "-")
    }

    /// A text field's suggestions are left empty.
    pub fn kind(&self) -> FieldKind {
        let integer = |least: i64, greatest: i64| FieldKind::Integer { least, greatest };
        match self {
            Self::Collision => FieldKind::Choice(&ZONE_NAMES),
            Self::M3Flag(_) | Self::Drives(_) | Self::Parks(_) | Self::MakerFlag(_) => FieldKind::Flag,
            Self::Damage => integer(i16::MIN.into(), i16::MAX.into()),
            Self::BattleFrequency => integer(0, u8::MAX.into()),
            Self::TerrainTag => integer(0, 15),
            _ => FieldKind::Text { suggestions: Vec::new() },
        }
    }

    /// `None` where the tile does not have it.
    pub fn get(&self, tile: &Tile) -> Option<FieldValue> {
        let own = &*tile.attributes;
        let (m3, flags) = (own.m3.as_ref(), own.maker.as_ref().map(|_| shown_flags(tile, None)));
        let text = |value: &dyn ToString| FieldValue::Text(value.to_string());
        Some(match self {
            Self::Name => text(&own.name),
            Self::Collision if !tile.free_shapes().is_empty() => text(&"Drawn shapes"),
            Self::Collision => text(&ZONE_NAMES[ZONES.iter().position(|&zone| zone == own.collision)?]),
            Self::M3Flag(flag) => FieldValue::Flag(
                [m3?.walkable, m3?.over_characters, m3?.animated, m3?.animates_on_step][*flag],
            ),
            Self::Drives(vehicle) => FieldValue::Flag(m3?.drives >> vehicle & 1 == 1),
            Self::Parks(vehicle) => FieldValue::Flag(m3?.parks >> vehicle & 1 == 1),
            Self::Damage => text(&m3?.damage),
            Self::BattleFrequency => text(&m3?.battle_frequency),
            Self::BattleBackground => text(&m3?.battle_background),
            Self::Key => text(&own.key.as_deref().unwrap_or_default()),
            Self::Behaviour => text(&own.behaviour.as_deref().unwrap_or_default()),
            Self::MakerFlag(flag) => FieldValue::Flag(flags?.has(Flags::NAMED[*flag].0)),
            Self::TerrainTag => text(&flags?.terrain_tag()),
        })
    }

    /// The value that was meant, or what is allowed instead. A choice becomes its index.
    pub fn parse(&self, input: &FieldValue) -> Result<Value, Refusal> {
        let must_be = |what: &str| Refusal(format!("{} must be {what}.", self.label()));
        let text = match (input, self.kind()) {
            (FieldValue::Flag(value), FieldKind::Flag) => return Ok(Value::Bool(*value)),
            (FieldValue::Flag(_), _) => return Err(must_be("typed, not ticked")),
            (FieldValue::Text(text), _) => text,
        };
        match self.kind() {
            FieldKind::Flag => text.trim().parse().map(Value::Bool).map_err(|_| must_be("true or false")),
            FieldKind::Integer { least, greatest } => {
                let number = text.trim().parse().ok().filter(|number| (least..=greatest).contains(number));
                number
                    .map(Value::Integer)
                    .ok_or_else(|| must_be(&format!("a whole number from {least} to {greatest}")))
            }
            FieldKind::Choice(names) => {
                let index = names.iter().position(|name| name.eq_ignore_ascii_case(text.trim()));
                index
                    .map(|at| Value::Integer(at as i64))
                    .ok_or_else(|| must_be(&format!("one of: {}", names.join(", "))))
            }
            FieldKind::Text { .. } => Ok(Value::Text(text.clone())),
        }
    }

    /// Sets a value from [`Attribute::parse`].
    pub fn set(&self, tile: &mut Tile, value: &Value) {
        let on = *value == Value::Bool(true);
        let number = if let Value::Integer(number) = *value { number } else { 0 };
        let set_bit = |bits: &mut u8, bit: &usize| *bits = *bits & !(1 << bit) | u8::from(on) << bit;

        match self {
            Self::Name => tile.attributes_mut().name = value.to_string(),
            Self::Collision => {
                let zone = ZONES[number as usize];
                if zone.is_none() || zone != tile.attributes.collision {
                    (tile.attributes_mut().collision, tile.attributes_mut().shapes) = (zone, Vec::new());
                }
            }
            Self::M3Flag(flag) => {
                let M3Attributes { walkable, over_characters, animated, animates_on_step, .. } = m3_mut(tile);
                *[walkable, over_characters, animated, animates_on_step][*flag] = on;
            }
            Self::Drives(vehicle) => set_bit(&mut m3_mut(tile).drives, vehicle),
            Self::Parks(vehicle) => set_bit(&mut m3_mut(tile).parks, vehicle),
            Self::Damage => m3_mut(tile).damage = number as i16,
            Self::BattleFrequency => m3_mut(tile).battle_frequency = number as u8,
            Self::BattleBackground => m3_mut(tile).battle_background = value.to_string(),
            Self::Key => tile.attributes_mut().key = Some(value.to_string()),
            Self::Behaviour => tile.attributes_mut().behaviour = Some(value.to_string()),
            Self::MakerFlag(flag) => {
                set_flags(tile, None, Flags::NAMED[*flag].0, if on { u32::MAX } else { 0 })
            }
            Self::TerrainTag => set_flags(tile, None, Flags::TERRAIN, (number as u32) << 12),
        }
    }
}
