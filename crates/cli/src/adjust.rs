//! The options that change what was opened. The input files themselves never change.

use crate::arguments::{Key, SlotChoice, Source};
use crate::choose;
use crate::inputs::Inputs;
use crate::report::{self, Failure};
use retile_editor::tiles::{FieldValue, suggest_key};
use retile_editor::{Editor, Refusal};
use retile_formats::export::parse_tiles;
use retile_formats::maker::SheetChange;
use retile_formats::{Diagnostic, described, leaves_an_edge};
use retile_model::maker::Slot;
use retile_model::{Tileset, pace};

/// Opens the inputs, applies the options and prints the warnings.
pub fn open(source: &Source) -> Result<Inputs, Failure> {
    let mut inputs = Inputs::default();
    inputs.code_page = source.encoding;
    inputs.outputs.clone_from(&source.outputs);
    if source.as_map.as_map {
        crate::as_map::open(&mut inputs, source)?;
    } else {
        inputs.open(&source.inputs)?;
    }
    let adjusted = adjust(&mut inputs, source);
    report::warn(&inputs.diagnostics);
    adjusted.map(|()| inputs)
}

fn adjust(inputs: &mut Inputs, source: &Source) -> Result<(), Failure> {
    if let Some(file) = &source.new_art {
        let old = choose::one_tileset(&inputs.document, &source.tilesets)?.id;
        let [new] = inputs.open(std::slice::from_ref(file))?[..] else {
            return Err(report::file_error(file, "it does not hold exactly one tileset.").into());
        };
        pace::finish(described::replace_art(&mut inputs.document, old, new))
            .map_err(|cause| report::file_error(file, Refusal::of(cause)))?;
    }
    let editor = &mut Editor::new(inputs.document.clone());
    if let Some(SlotChoice(slot)) = source.slot {
        change_slot(editor, source, slot)?;
    }
    if !source.as_map.as_map
        && (source.tile_size, source.cut_margin, source.cut_spacing) != (None, None, None)
    {
        cut(editor, source, &mut inputs.diagnostics)?;
    }
    keys(editor, source, &mut inputs.diagnostics)?;
    describe(editor, source)?;
    inputs.document = editor.document().clone();
    crate::state::apply(&mut inputs.document, &source.state)?;
    let renamed = |name: &String| source.rename.as_deref().map_or(name.as_str(), str::trim).to_owned();
    inputs.tilesets = source.tilesets.iter().map(renamed).collect();
    Ok(())
}

fn slots(set: &Tileset) -> Vec<Slot> {
    set.slots().map(|(slot, _)| slot).collect()
}

fn change_slot(editor: &mut Editor, source: &Source, to: Option<Slot>) -> Result<(), Failure> {
    let set = choose::one_tileset(editor.document(), &source.tilesets)?;
    let (id, from) = (set.id, slots(set));
    if from.len() > 1 {
        return Err(Failure::Usage(format!(
            "--slot is for one loose sheet, but “{}” has {}",
            set.name,
            from.len()
        )));
    }
    if to.is_some() || !from.is_empty() {
        let (from, side) = (from.first().copied(), source.tile_size.map(|size| size.width));
        pace::finish(editor.change_sheet(id, &SheetChange::Correct { from, to, side }))?;
    }
    Ok(())
}

fn cut(editor: &mut Editor, source: &Source, diagnostics: &mut Vec<Diagnostic>) -> Result<(), Failure> {
    let document = editor.document().clone();
    let mut sets = choose::tilesets(&document, &source.tilesets)?;
    sets.retain(|set| set.cut.is_some() || set.maker.is_some());
    if sets.is_empty() {
        return Err(Failure::Usage(
            "--tile-size, --cut-margin and --cut-spacing need an image to cut".to_owned(),
        ));
    }
    for set in sets {
        let size = source.tile_size.unwrap_or(set.tile_size);
        let margin = source.cut_margin.or(set.cut.map(|cut| cut.margin)).unwrap_or(0);
        let spacing = source.cut_spacing.or(set.cut.map(|cut| cut.spacing)).unwrap_or(0);
        let mut change = |change| pace::finish(editor.change_sheet(set.id, &change)).map(drop);
        let done = if set.maker.is_none() {
            change(SheetChange::Cut { tile: size, margin, spacing })
        } else if size.width == size.height && (margin, spacing) == (0, 0) {
            let resize = |slot| {
                change(SheetChange::Correct { from: Some(slot), to: Some(slot), side: Some(size.width) })
            };
            slots(set).into_iter().try_for_each(resize)
        } else {
            let cause =
                "is an RPG Maker sheet, with square tiles that touch; add --slot none to cut it another way";
            return Err(Failure::Usage(format!("“{}” {cause}", set.name)));
        };
        done.map_err(|refusal| Diagnostic::error(&set.path, refusal))?;
        // What was said about the guessed size no longer holds.
        diagnostics
            .retain(|each| each.file != set.path || each.subject != retile_formats::Subject::GuessedGrid);
        diagnostics.extend(editor.document().tilesets.find(set.id).and_then(|set| left_over(editor, set)));
    }
    Ok(())
}

fn left_over(editor: &Editor, set: &Tileset) -> Option<Diagnostic> {
    let cut = set.cut?;
    let image = editor.document().image(cut.image)?.size()?;
    let message =
        format!("{image} px does not divide into tiles of {} px, so an edge is left out.", set.tile_size);
    leaves_an_edge(cut, image, set.tile_size).then(|| Diagnostic::warning(&set.path, message))
}

fn keys(editor: &mut Editor, source: &Source, diagnostics: &mut Vec<Diagnostic>) -> Result<(), Failure> {
    let document = editor.document().clone();
    for (name, key) in &source.keys {
        let names = if name.is_some() { name.as_slice() } else { &source.tilesets };
        for set in choose::tilesets(&document, names)? {
            let key = match key {
                Key::Colour(key) => *key,
                Key::Suggested => {
                    let key = suggest_key(&document, set);
                    let said = key.map_or("found no key colour to suggest.".to_owned(), |key| {
                        format!("took {key} as the key colour.")
                    });
                    diagnostics.push(Diagnostic::note(&set.name, said));
                    key.or(set.key)
                }
            };
            editor.set_key_colour(set.id, key)?;
        }
    }
    Ok(())
}

fn describe(editor: &mut Editor, source: &Source) -> Result<(), Failure> {
    let document = editor.document().clone();
    let set = || choose::one_tileset(&document, &source.tilesets);
    if let Some(address) = &source.update_address {
        editor.set_update_address(set()?.id, address)?;
    }
    if source.mode.is_some() || source.note.is_some() {
        let maker = set()?.maker.clone().unwrap_or_default();
        editor.set_maker_properties(
            set()?.id,
            source.mode.unwrap_or(maker.mode),
            source.note.as_ref().unwrap_or(&maker.note),
        )?;
    }
    for setting in &source.fields {
        let parts = setting.split_once(':').and_then(|(list, rest)| Some((list, rest.split_once('=')?)));
        let (list, (field, value)) = parts.ok_or_else(|| {
            Failure::Usage(format!("write --set as in 3-5:maker:ladder=true, not “{setting}”"))
        })?;
        let tiles: Vec<_> = parse_tiles(list, set()?)?.into_iter().flatten().collect();
        let changed = pace::finish(editor.set_field(&tiles, field, &FieldValue::Text(value.to_owned())));
        changed.map_err(|refusal| Failure::Usage(format!("--set {setting}: {refusal}")))?;
    }
    if let Some(name) = &source.rename {
        editor.rename_tileset(set()?.id, name)?;
    }
    Ok(())
}
