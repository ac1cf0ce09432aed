//! The values that a thing has, counting those that its type gives it.

use super::{Field, ObjectType, Types, Uses};
use crate::{Document, Owner, Property, Value, limits};

/// A field of a thing's type, or a further property of its own.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    /// The thing's own value, or else the default.
    pub property: &'a Property,
    /// Its position among the thing's own properties, unless it is a default.
    pub own: Option<usize>,
    pub field: Option<&'a Field>,
}

/// The fields in their order, and then the properties that are no fields.
pub fn entries<'a>(fields: &'a [Field], own: &'a [Property]) -> Vec<Entry<'a>> {
    let mut is_field = vec![false; own.len()];
    let mut all = Vec::new();
    for field in fields {
        let at = own.iter().position(|it| it.name == field.default.name);
        at.into_iter().for_each(|at| is_field[at] = true);
        all.push(Entry { property: at.map_or(&field.default, |at| &own[at]), own: at, field: Some(field) });
    }
    let further = own.iter().enumerate().filter(|(at, _)| !is_field[*at]);
    all.extend(further.map(|(at, property)| Entry { property, own: Some(at), field: None }));
    all
}

impl ObjectType {
    /// The fields of an object whose tile has these properties. They take the place of the defaults.
    pub fn fields_under(&self, tile: &[Property]) -> Vec<Field> {
        let field = |entry: Entry| Some(Field { default: entry.property.clone(), ..entry.field?.clone() });
        entries(&self.fields, tile).into_iter().filter_map(field).collect()
    }
}

impl Types {
    /// The fields that a property's members have.
    pub fn members_of(&self, property: &Property) -> &[Field] {
        self.class_of(property).map_or(&[], |class| &class.fields)
    }

    /// `own` with the defaults of all other fields, also inside classes and lists.
    pub fn filled(&self, fields: &[Field], own: &[Property]) -> Vec<Property> {
        self.fill(fields, own, &mut Vec::new(), &mut limits::TYPE_VALUES.clone())
    }

    /// The first type whose defaults, with those of the classes inside it, pass [`limits::TYPE_VALUES`].
    pub fn too_large(&self) -> Option<&ObjectType> {
        self.classes.iter().find(|class| {
            let mut left = limits::TYPE_VALUES + 1;
            self.fill(&class.fields, &[], &mut Vec::new(), &mut left);
            left == 0
        })
    }

    /// `outer` has the type names of the classes and lists around, and `left` counts down the defaults to add.
    fn fill<'a>(
        &'a self,
        fields: &'a [Field],
        own: &'a [Property],
        outer: &mut Vec<&'a str>,
        left: &mut usize,
    ) -> Vec<Property> {
        let mut all = Vec::new();
        for Entry { property, own, .. } in entries(fields, own) {
            // Like Tiled, this leaves out a field that would put a class inside itself.
            let is_circular = !property.type_name.is_empty() && outer.contains(&property.type_name.as_str());
            if own.is_none() && (*left == 0 || is_circular || outer.len() >= limits::PROPERTY_DEPTH) {
                continue;
            }
            *left -= usize::from(own.is_none());
            outer.push(&property.type_name);
            let value = match &property.value {
                Value::Class(inner) => Value::Class(self.fill(self.members_of(property), inner, outer, left)),
                Value::List(items) => Value::List(self.fill(&[], items, outer, left)),
                plain => plain.clone(),
            };
            outer.pop();
            all.push(Property { name: property.name.clone(), type_name: property.type_name.clone(), value });
        }
        all
    }
}

impl Document {
    pub fn type_of_owner(&self, owner: Owner) -> Option<&ObjectType> {
        let (class, on) = match owner {
            Owner::Map(map) => (&self.map(map)?.class, Uses::MAP),
            Owner::Layer(map, layer) => (&self.map(map)?.layer(layer)?.class, Uses::LAYER),
            Owner::Object(map, object) => return self.type_of(self.map(map)?.object(object)?),
            Owner::Tileset(set) => (&self.tilesets.find(set)?.class, Uses::TILESET),
            Owner::Tile(tile) => (&self.tilesets.tile(tile)?.attributes.class, Uses::TILE_OR_OBJECT),
        };
        self.types.find(class, on)
    }

    /// The fields that an owner has by its type.
    pub fn fields(&self, owner: Owner) -> Vec<Field> {
        let tile = || match owner {
            Owner::Object(map, object) => self.tile_of(self.map(map)?.object(object)?),
            _ => None,
        };
        let under =
            |class: &ObjectType| class.fields_under(tile().map_or(&[], |it| &it.attributes.properties));
        self.type_of_owner(owner).map(under).unwrap_or_default()
    }

    /// Gives everything that has a type all its values, for an engine that knows no types.
    pub fn fill_in_defaults(&mut self) {
        let types = self.types.clone();
        self.edit_described(&mut |thing| {
            let class = thing.object_type(&types);
            let fields = class.map(|class| class.fields_under(thing.tile_properties())).unwrap_or_default();
            thing.properties = types.filled(&fields, &thing.properties);
            class.into_iter().for_each(|class| thing.class.clone_from(&class.name));
        });
    }
}
