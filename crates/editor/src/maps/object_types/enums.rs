//! The values of an enum.

use super::{edit_properties, free_name, types_mut};
use crate::maps::lookup::{gone, item, take};
use crate::{Editor, Refusal};
use retile_model::types::Enum;
use retile_model::{Document, Property};

#[derive(Clone, Debug)]
pub enum EnumEdit {
    Rename(String),
    /// Adds values, with commas between them.
    Add(String),
    RenameValue(usize, String),
    /// What has chosen only that value goes back to its default, or else to the first value.
    Remove(usize),
    /// Whether several values can be chosen.
    Flags(bool),
    /// Its values stay, as plain text or numbers.
    Delete,
}

/// How many fields have the enum at a position as their type.
pub fn enum_users(document: &Document, at: usize) -> usize {
    let Some(list) = document.types.enums.get(at) else { return 0 };
    let fields = document.types.classes.iter().flat_map(|class| &class.fields);
    fields.filter(|field| field.default.type_name == list.name).count()
}

fn checked_value(list: &Enum, name: &str) -> Result<String, Refusal> {
    match name.trim() {
        "" => Err("a value needs a name".into()),
        name if name.contains(',') => Err("a value cannot have a comma in it".into()),
        name if list.values.iter().any(|it| it == name) => Err(format!("“{name}” is already a value").into()),
        name => Ok(name.to_owned()),
    }
}

fn edited(document: &Document, old: &Enum, edit: &EnumEdit) -> Result<Enum, Refusal> {
    let mut new = old.clone();
    match edit {
        EnumEdit::Rename(name) => new.name = free_name(&document.types, name, &old.name)?,
        EnumEdit::Add(names) => {
            for name in names.split(',').filter(|name| !name.trim().is_empty()) {
                new.values.push(checked_value(&new, name)?);
            }
        }
        EnumEdit::RenameValue(at, name) => {
            item(&mut new.values, *at, "value")?.clear();
            new.values[*at] = checked_value(&new, name)?;
        }
        EnumEdit::Remove(at) => _ = take(&mut new.values, *at, "value")?,
        EnumEdit::Flags(is_flags) => new.is_flags = *is_flags,
        EnumEdit::Delete => new.name.clear(),
    }
    if new.is_flags
        && new.values.len() > Enum::MOST_FLAGS
        && matches!(edit, EnumEdit::Add(_) | EnumEdit::Flags(_))
    {
        return Err("an enum of which several can be chosen has at most 31 values".into());
    }
    Ok(new)
}

impl Editor {
    pub fn edit_enum(&mut self, at: usize, edit: &EnumEdit) -> Result<(), Refusal> {
        let is_deleted = matches!(edit, EnumEdit::Delete);
        self.edit(if is_deleted { "Delete enum" } else { "Change enum" }, |document| {
            let types = document.types.clone();
            let old = types.enums.get(at).ok_or_else(|| gone("enum"))?;
            let new = edited(document, old, edit)?;
            let is_of_it =
                |property: &Property| types.enum_of(property).is_some_and(|it| it.name == old.name);
            let removed = if let EnumEdit::Remove(at) = edit { Some(*at) } else { None };
            document.edit_values(&types, &mut |class, list| {
                list.retain_mut(|own| {
                    let field = class.and_then(|class| class.field(&own.name));
                    let Some(field) = field.filter(|field| is_of_it(&field.default)) else { return true };
                    // A file that was not written by Tiled may not say which enum a field's value is of.
                    if own.type_name.is_empty() {
                        own.type_name.clone_from(&field.default.type_name);
                    }
                    old.is_flags || removed.is_none_or(|at| old.chosen(&own.value) != [at])
                })
            });
            edit_properties(document, &mut |property| {
                if !is_of_it(property) {
                    return;
                }
                let chosen = old.chosen(&property.value);
                // A value that the enum does not know is left as it is.
                if old.value(&chosen) == property.value || old.is_flags != new.is_flags {
                    let kept = chosen.into_iter().filter(|at| Some(*at) != removed);
                    let moved = kept.map(|at| at - usize::from(removed.is_some_and(|gone| gone < at)));
                    property.value = new.value(&Vec::from_iter(moved));
                }
                property.type_name.clone_from(&new.name);
            });
            let enums = &mut types_mut(document).enums;
            if is_deleted {
                _ = enums.remove(at)
            } else {
                enums[at] = new
            }
            Ok(())
        })
    }
}
