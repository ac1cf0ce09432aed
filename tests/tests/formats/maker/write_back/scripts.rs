//! Edits of scripts that go back into a game.

use super::super::scripts::{scripts, small_game};
use super::{back, but_system, reopened};
use retile_formats::InputFile;
use retile_model::script::*;
use retile_model::{Document, Layer, MapLink, Object, Point};
use retile_tests::*;
use serde_json::json;
use std::sync::Arc;

fn edit_scripts(document: &mut Document, edit: &mut dyn FnMut(&mut Script)) {
    for map in &mut document.maps {
        let objects = Arc::make_mut(map).leaves_mut().filter_map(Layer::objects_mut).flatten();
        // The first script of an object is its own, which a game has no place for.
        objects.flat_map(|object| Object::scripts_mut(object).skip(1)).for_each(&mut *edit);
    }
    let stories =
        document.stories.iter_mut().flat_map(|story| Arc::make_mut(story).common_events.values_mut());
    stories.for_each(|event| edit(&mut event.script));
}

fn say(lines: &[&str]) -> Command {
    Action::Say(Box::new(Message {
        lines: lines.iter().map(|&it| it.to_owned()).collect(),
        ..Message::default()
    }))
    .into()
}

/// Each script's commands with their number of branches, and without what differs between two openings.
fn outlines(document: &Document) -> Vec<Vec<String>> {
    let outline = |command: &Command| match &command.action {
        Action::Say(message) => format!("{:?} {}", message.lines, message.speaker),
        Action::Choose { choices, .. } => {
            format!("{:?}", Vec::from_iter(choices.iter().map(|it| (&it.text, it.branch.len()))))
        }
        action @ (Action::Give { .. } | Action::Transfer { .. }) => format!("{action:?}"),
        action => format!(
            "{:?} {:?}",
            std::mem::discriminant(action),
            Vec::from_iter(action.branches().iter().map(|it| it.len()))
        ),
    };
    scripts(document).into_iter().map(|script| script.all().map(outline).collect()).collect()
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn every_line_choice_gift_and_door_of_each_version_can_be_edited() {
    for name in ["real/2000", "real/2003", "real/xp", "real/vx", "real/vx-ace-whole", "real/mv"] {
        let files = dropped(&corpus(name));
        let (mut document, mut turn) = (document_of(files.clone()), 0);
        let first = MapLink::File { path: document.maps[0].path.clone(), number: document.maps[0].number };
        let (word, kind) = match name.contains("200") {
            true => ("Ahoy", ItemKind::Item),
            false => ("Ahoj, 世界 \"ž\"", ItemKind::Armour),
        };
        edit_scripts(&mut document, &mut |script| {
            script.edit_all(&mut |action| {
                turn += 1;
                match action {
                    Action::Say(message) => {
                        message.lines.splice(..message.lines.len().min(1), [word.to_owned()]).for_each(drop)
                    }
                    Action::Choose { choices, .. } => {
                        choices.last_mut().into_iter().for_each(|it| it.text = word.into())
                    }
                    Action::Give { item, amount } => {
                        (*item, *amount) =
                            (ItemId { kind, number: 200 }, Amount { count: Operand::Number(7), lost: true });
                    }
                    Action::Transfer { to: to @ Destination::Cell(..), .. } => {
                        *to = Destination::Cell(first.clone(), Point::new(1, 2))
                    }
                    _ => {}
                }
                if let Action::Say(message) = action {
                    message.lines.resize(1 + turn % 4, "More".to_owned());
                }
                // A greeting goes to the end of each branch that has commands.
                let branches = action
                    .branches_mut()
                    .into_iter()
                    .filter(|it| it.iter().any(|it| !matches!(it.action, Action::End | Action::Break)));
                branches.for_each(|branch| branch.commands_mut().push(say(&["Inside"])));
            });
            script.commands_mut().insert(0, say(&[word, "First"]));
            script.commands_mut().extend([say(&["Last but one"]), say(&["Last"])]);
        });
        assert_eq!(back(&document).losses, [], "{name}");
        let again = reopened(&files, &document).1;
        let (written, edited) = (outlines(&again), outlines(&document));
        assert_eq!(written.len(), edited.len(), "{name}");
        written.iter().zip(&edited).for_each(|(written, edited)| assert_eq!(written, edited, "{name}"));
    }
}

/// The game with the first message of its maps changed.
fn with_first_message(files: &[InputFile], lines: &[&str]) -> Document {
    let (mut document, mut new) = (document_of(files.to_vec()), Some(say(lines).action));
    edit_scripts(&mut document, &mut |script| {
        script.edit_all(&mut |action| {
            if let (Action::Say(message), Some(Action::Say(edited))) = (&mut *action, &new) {
                message.lines.clone_from(&edited.lines);
                new = None;
            }
        })
    });
    document
}

#[test]
fn an_edited_line_of_json_changes_nothing_else() {
    let files = small_game(
        &[(101, 0, json!(["", 0, 1, 0, "Ann"])), (401, 0, json!(["One"])), (401, 0, json!(["Two"]))],
        &[],
    );
    let expected = str::from_utf8(&files[0].bytes).unwrap().replace("Two", "Zwei");
    assert_eq!(
        bytes(&back(&with_first_message(&files, &["One", "Zwei"])), "data/Map001.json"),
        expected.as_bytes()
    );
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn text_goes_into_the_code_page_or_is_reported() {
    let files = dropped(&corpus("real/2000"));
    let messages = |document: &Document| {
        let actions = scripts(document).into_iter().flat_map(Script::all).map(|it| &it.action);
        Vec::from_iter(
            actions.filter_map(|it| if let Action::Say(said) = it { Some(said.lines.clone()) } else { None }),
        )
    };
    // The box of 2000 holds four lines.
    let (changed, again) = reopened(&files, &with_first_message(&files, &["1", "2", "3", "4\nGrüße"]));
    assert_eq!(but_system(&changed).len(), 1);
    assert_eq!(messages(&again)[..2], [vec!["1", "2", "3", "4"], vec!["Grüße"]]);

    let foreign = with_first_message(&files, &["안녕 ☃"]);
    assert_loses(&back(&foreign), "letters that the game's encoding lacks");
    assert_eq!(reopened(&files, &foreign).0, [""; 0]);
}

#[test]
fn a_door_to_a_map_outside_the_game_is_reported() {
    let files = small_game(&[(201, 0, json!([0, 1, 1, 0, 0, 0]))], &[]);
    let mut document = document_of(files.clone());
    let elsewhere = MapLink::File { path: "other/data/Map005.json".to_owned(), number: 5 };
    edit_scripts(&mut document, &mut |script| {
        script.move_destinations(&mut |link, _| link.clone_from(&elsewhere))
    });
    assert_loses(&back(&document), "keep their old target");
    assert_eq!(reopened(&files, &document).0, [""; 0]);
}
