//! A move harms nothing that the project has.

use super::{Files, all};
use retile_formats::export::{MOVE, Request, all_settings};
use retile_formats::{Scope, paths};
use retile_tests::*;
use serde_json::Value;
use std::sync::Arc;

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn all_that_the_project_had_stays_even_when_it_takes_its_own_maps() {
    let (old, before) = (game("real/mz"), Files::of_mz());
    let output = before.take(&old, &all(&old)[..12]).unwrap();
    let after = before.clone().with(&output);
    for file in &output.files {
        let namesake = before.0.keys().find(|path| path.eq_ignore_ascii_case(&file.path));
        let Some(stem) = namesake.map(|path| paths::stem(path)) else { continue };
        assert!(file.path.ends_with(".json") && !stem.starts_with("Map0"), "{} is replaced", file.path);
        let starts_with =
            |new: &Value, old: &Value| new.as_array().unwrap().starts_with(old.as_array().unwrap());
        match (before.json(stem), after.json(stem)) {
            (Value::Object(old), new) => {
                for (key, value) in old {
                    match key.as_str() {
                        "switches" | "variables" => assert!(starts_with(&new[&key], &value)),
                        _ => assert_eq!(new[&key] == value, key != "versionId", "{key}"),
                    }
                }
            }
            (old, new) => assert!(starts_with(&new, &old), "{stem}"),
        }
    }
    assert_loses(&output, "doors to maps that stayed behind");
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_second_move_adds_only_the_maps_that_the_first_left() {
    let (old, project) = (game("real/mv"), Files::of_mz());
    let at_once = project.clone().with(&project.take(&old, &all(&old)).unwrap());
    let first = project.clone().with(&project.take(&old, &all(&old)[..4]).unwrap());
    let output = first.take(&old, &all(&old)).unwrap();
    assert_loses(&output, "the project has 4 maps of this game from an earlier move");
    let second = first.with(&output);
    let count = |list: &Value| list.as_array().unwrap().len();
    assert_eq!(count(&second.json("MapInfos")), count(&at_once.json("MapInfos")));
    assert_eq!(count(&second.json("System")["switches"]), count(&at_once.json("System")["switches"]));
    assert!(second.take(&old, &all(&old)).unwrap_err().message.contains("from an earlier move"));
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn the_start_moves_when_that_is_asked_for() {
    let (old, project) = (game("real/mv"), Files::of_mz());
    let map = old.maps.iter().find(|map| map.start.is_some()).unwrap();
    let mut request = Request::new(MOVE, Scope { tilesets: Vec::new(), maps: vec![map.id] });
    request.into = Some(Arc::new(project.folder().unwrap()));
    request.settings.switch(all_settings().into_iter().find(|it| it.id == "take-start").unwrap(), true);
    let new = project.with(&request.run(&old, &mut |_| {}).unwrap()).open();
    assert_eq!((&new.maps[0].name, new.maps[0].start), (&map.name, map.start));
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn the_starts_of_vehicles_are_reported_or_moved_with_the_start() {
    let (old, project) = (game("real/mz"), Files::of_mz());
    let map = old.maps.iter().find(|map| map.number == 150).unwrap();
    let output = project.take(&old, &[map]).unwrap();
    assert_loses(&output, "set the airship's starting position at (255, 255)");
    assert_eq!(project.clone().with(&output).json("System")["boat"], project.json("System")["boat"]);

    let mut request = Request::new(MOVE, Scope { tilesets: Vec::new(), maps: vec![map.id] });
    request.into = Some(Arc::new(project.folder().unwrap()));
    request.settings.switch(all_settings().into_iter().find(|it| it.id == "take-start").unwrap(), true);
    let new = project.with(&request.run(&old, &mut |_| {}).unwrap());
    let last = new.json("MapInfos").as_array().unwrap().len() - 1;
    assert_eq!(new.json("System")["boat"]["startMapId"], last);
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_project_that_cannot_take_maps_is_refused_with_the_cause() {
    let old = varied_map(retile_model::Drawing::TopLeft);
    let refusal = |change: &dyn Fn(&mut Files)| {
        let mut project = Files::of_mz();
        change(&mut project);
        project.take(&old, &all(&old)).unwrap_err().message
    };
    let put = |path: &'static str, text: &'static str| {
        move |it: &mut Files| _ = it.0.insert(path.into(), text.into())
    };
    let cut_short = refusal(&put("data/Tilesets.json", "[null,{"));
    assert!(cut_short.contains("damaged: data/Tilesets.json") && !cut_short.ends_with(".."), "{cut_short}");
    assert!(refusal(&put("data/MapInfos.json", "{}")).contains("damaged: data/MapInfos.json"));
    let scrambled = r#"{"switches":[],"variables":[],"hasEncryptedImages":true}"#;
    assert!(refusal(&put("data/System.json", scrambled)).contains("scrambled"));
    assert!(refusal(&|it| it.0 = [("package.nw".to_owned(), Vec::new())].into()).contains("packed"));
    assert!(refusal(&|it| _ = it.0.remove("data/MapInfos.json")).contains("no data/MapInfos.json"));
}
