use super::*;
use retile_formats::Scope;
use retile_formats::export::Request;
use retile_model::Drawing;

fn plan(session: &mut Session, format: &str) -> Save {
    let request = Request::new(format, Scope::all(&session.project));
    pace::finish(session.link.plan_export(&request, &session.project, &session.folder)).unwrap()
}

fn export(session: &mut Session, format: &str) -> Vec<String> {
    let save = plan(session, format);
    assert_eq!(save.conflicts(), NONE);
    session.carry_out(save)
}

fn linked() -> Session {
    Session { folder: Folder::default(), link: Link::new("out", &[]), project: varied_map(Drawing::TopLeft) }
}

#[test]
fn a_second_export_writes_what_changed_and_asks_about_the_users_edits() {
    let mut session = linked();
    let all = export(&mut session, "tiled");
    let named = |ending: &str| all.iter().find(|path| path.ends_with(ending)).unwrap().as_str();
    session.put(named(".tsx"), "edited");
    session.folder.0.remove(named(".png"));
    assert_eq!(export(&mut session, "tiled"), [named(".png")]);

    let id = session.project.maps[0].id;
    session.project.map_mut(id).unwrap().class = "level".to_owned();
    assert_eq!(export(&mut session, "tiled"), [named(".tmx")]);
    session.project.map_mut(id).unwrap().class = "menu".to_owned();
    session.put(named(".tmx"), "edited");
    assert_eq!(plan(&mut session, "tiled").conflicts(), [named(".tmx")]);
}

#[test]
fn an_atlas_loses_the_pictures_of_a_map_that_is_gone() {
    let mut session = linked();
    let id = session.project.new_id();
    let ending = retile_model::Map {
        id,
        name: "ending".to_owned(),
        path: String::new(),
        ..(*session.project.maps[0]).clone()
    };
    session.project.add_map(ending);
    let has_ending = |session: &Session| session.folder.0.keys().any(|path| path.contains("ending"));
    export(&mut session, "atlas");
    assert!(has_ending(&session));
    session.project.maps.pop();
    export(&mut session, "atlas");
    assert!(!has_ending(&session));
}
