use super::*;
use retile_model::Art;

/// A game of the corpus with only its first two maps, and the stems of those.
fn small_game(name: &str) -> (Session, [String; 2]) {
    let mut files = dropped(&corpus(&format!("real/{name}")));
    let stem = |file: &InputFile| retile_formats::paths::stem(&file.path).to_owned();
    let maps = Vec::from_iter(
        files.iter().map(stem).filter(|stem| stem.starts_with("Map0") || stem.starts_with("Map1")),
    );
    files.retain(|file| !maps[2..].contains(&stem(file)));
    (Session::open(files), [maps[0].clone(), maps[1].clone()])
}

/// Puts another of the tiles that the game can have there into a map's first cell.
fn edit(session: &mut Session, stem: &str) -> String {
    let map = map_of(&session.project, stem);
    let (cells, path) = (map.tile_layers().next().unwrap().cells(), map.path.clone());
    let first = cells.get(Point::default()).tile;
    let of_set = session.project.tilesets.find(map.tilesets[0]).unwrap().tiles.iter().map(|tile| tile.id);
    let other =
        cells.filled().filter_map(|(_, cell)| cell.tile).chain(of_set).find(|&tile| Some(tile) != first);
    session.paint(stem, other.unwrap());
    path
}

fn saves_and_reloads(name: &str) {
    let (mut session, [first, second]) = small_game(name);
    let (opened, mut other) = (session.folder.clone(), small_game(name).0);
    assert_eq!(session.save(), NONE);
    let path = edit(&mut session, &first);
    let written = session.save();
    assert!(
        written.contains(&path) && written.iter().all(|it| *it == path || it.contains("System")),
        "{written:?}"
    );
    edit(&mut session, &first);
    session.save();
    for path in &written {
        let backup = path.replacen('/', "/retile-backups/noon/", 1);
        assert!(session.folder.0[&backup] == opened.0[path], "{backup}");
    }
    assert_eq!(session.folder.0.len(), opened.0.len() + written.len());
    assert_eq!(session.folder.files().len(), opened.files().len());

    // The game's own editor saves another map, and with it the counter in System.
    edit(&mut session, &first);
    edit(&mut other, &second);
    other.save().iter().for_each(|path| session.put(path, other.folder.0[path].clone()));
    let ids = |it: &Document| {
        (
            Vec::from_iter(it.maps.iter().map(|map| map.id)),
            Vec::from_iter(it.tilesets.iter().map(|set| set.id)),
        )
    };
    let (before, reloaded) = (session.project.clone(), session.reload(false));
    assert_eq!((reloaded.conflicts, ids(&session.project)), (vec![], ids(&before)));
    assert!(map_of(&session.project, &first) == map_of(&before, &first));
    assert_eq!(session.project.images.len(), before.images.len());
    assert!(session.save().iter().all(|it| *it == path || it.contains("System")));
    session.assert_agrees(&[&first, &second]);
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_game_of_each_version_is_saved_with_a_backup_and_takes_its_editors_changes() {
    ["2000", "2003", "xp", "vx", "vx-ace", "mv", "mz"].into_iter().for_each(saves_and_reloads);
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_packed_game_is_saved_into_its_archive_with_a_backup() {
    let (path, archive) = ("packed/Game.rgss3a", std::fs::read(corpus("real/archives/Game.rgss3a")).unwrap());
    let mut session = Session::open([InputFile::found(path, archive.clone())]);
    assert_eq!(session.save(), NONE);
    let was = session.project.maps[0].clone();
    for name in ["Renamed", "Renamed again", &was.name] {
        std::sync::Arc::make_mut(&mut session.project.maps[0]).name = name.to_owned();
        assert_eq!(session.save(), [path]);
        assert_eq!(session.save(), NONE);
        assert_eq!(session.reload(false).taken, NONE);
        let fresh = opened(session.folder.files()).document;
        assert_eq!((&*fresh.maps[0].name, fresh.maps.len()), (name, session.project.maps.len()));
    }
    assert!(session.folder.0["packed/retile-backups/noon/Game.rgss3a"][..] == archive);
    assert_eq!(session.folder.0.len(), 2);
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_games_sheet_is_saved_again_after_an_undo_and_comes_back_when_it_changes() {
    let (mut session, [first, second]) = small_game("vx-ace");
    let opened = session.project.clone();
    let is_plain = |tile: &TileId| opened.tilesets.tile(*tile).is_some_and(|it| it.autotile.is_none());
    let tile = opened.maps.iter().flat_map(|map| map.used_tiles()).find(is_plain).unwrap();
    let picture = session.project.add_picture(Image::new(art(32, 32, 9)));
    session.project.tilesets.tile_mut(tile).unwrap().art = Art::Still(picture);
    let [sheet] = &session.save()[..] else { panic!("only the sheet is written") };
    let redrawn = session.folder.0[sheet].clone();
    session.project = opened.clone();
    assert_eq!(session.save(), [sheet.as_str()]);
    session.assert_agrees(&[&first, &second]);

    session.put(sheet, redrawn);
    assert_eq!(session.reload(false).taken, [sheet.as_str()]);
    assert_same_picture(&look(&session.project, tile), &art(32, 32, 9), 0, "the tile");
    assert_eq!(session.save(), NONE);
}

#[test]
fn a_tst_is_saved_under_its_own_name_and_comes_back() {
    let tst = |rows| convert(&sheet(2, rows), "rpg-toolkit").files.remove(0).bytes;
    let path = "old/Tiles/GRASS.TST";
    let mut session =
        Session::open([InputFile::found(path, tst(1)), InputFile::found("old/Tiles/b.tst", tst(2))]);
    let id = set(&session.project, "GRASS").id;
    let grass = session.project.tilesets.find_mut(id).unwrap();
    (grass.name, _) = ("Renamed".to_owned(), grass.tiles.pop());
    assert_eq!(session.save(), [path]);
    assert_eq!(session.folder.0["old/retile-backups/noon/Tiles/GRASS.TST"], tst(1));

    session.put(path, tst(3));
    assert_eq!(session.reload(false).taken, [path]);
    assert_eq!(
        (session.project.tilesets.len(), session.project.tilesets.find(id).unwrap().tiles.len()),
        (2, 6)
    );
    assert_eq!(session.save(), NONE);
}
