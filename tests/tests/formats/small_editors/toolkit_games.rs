//! RPG Toolkit games as wholes: main files, characters, programs and tile bitmaps.

use crate::handwritten::*;
use crate::support::*;
use retile_model::script::{Action, Condition, Destination, Facing, Script};
use retile_model::{Bitmap, Character, Document, Point, Pose, Size, Trigger};
use retile_tests::*;

const GAME: &str = "real/rpg-toolkit-game";

fn character<'a>(project: &'a Document, name: &str) -> &'a Character {
    project.characters.values().find(|it| it.name == name).unwrap()
}

fn frames(project: &Document, name: &str, pose: Pose) -> Vec<Bitmap> {
    let character = character(project, name);
    character.motion(&pose).unwrap().frames.iter().map(|&at| project.draw_frame(character, at)).collect()
}

/// The frames of an `.anm` file's own tileset.
fn animation(project: &Document, name: &str) -> Vec<Bitmap> {
    let set = project.tilesets.iter().find(|set| set.name == name).unwrap();
    set.tiles[0].pictures().map(|picture| project.read(picture).unwrap()).collect()
}

/// A script with one word for each command, and its branches in brackets.
fn outline(script: &Script) -> String {
    let word = |action: &Action| match action {
        Action::Say(message) => format!("say {}", message.lines.join("|")),
        Action::Transfer { to: Destination::Cell(_, cell), .. } => format!("go {},{}", cell.x, cell.y),
        Action::If { condition: Condition::Code(test), then, otherwise } => {
            format!("if {test} [{}] [{}]", outline(then), outline(otherwise))
        }
        Action::Code { text, .. } => format!("`{text}`"),
        other => panic!("{other:?}"),
    };
    Vec::from_iter(script.iter().map(|command| word(&command.action))).join(" ")
}

fn grey() -> (String, Vec<u8>) {
    file("Tiles/grey.tst", grey_tst(&[100, 200]))
}

/// A board of two cells, whose second runs this code.
fn with_program(code: &str) -> retile_formats::Opened {
    opened(&[file("Boards/old.brd", old_board(3, 0)), grey(), file("Prg/warp.prg", code)])
}

fn script_of(code: &str) -> String {
    outline(&clean(with_program(code)).maps[0].objects().next().unwrap().script)
}

/// A tile bitmap of two tiles across. Its second tile is less red.
fn tile_bitmap() -> Vec<u8> {
    let tile = |name, red| [strings(&[name]), shorts(&[red, 0, 0])].concat();
    let tiles =
        [tile("grey.tst1", 0), tile("", 0), tile("grey.tst2", -50), tile("", 0), tile("", 0), tile("", 0)];
    [strings(&["TK3 TILEBITMAP"]), shorts(&[3, 0, 2, 1]), tiles.concat()].concat()
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn the_demo_has_its_start_its_hero_and_doors_both_ways() {
    let project = open_path(&corpus(GAME)).document;
    let (start, out, find) = (map_of(&project, "start"), map_of(&project, "out"), project.map_finder());
    let doors = |map: &retile_model::Map| {
        Vec::from_iter(map.exits().map(|(door, exit)| (door.trigger, find(&exit.map).unwrap().id, exit.cell)))
    };
    assert_eq!(doors(start), [(Trigger::PlayerTouch, out.id, Point::new(3, 6))]);
    // The house has the activation type 1, which asks for the key.
    assert_eq!(doors(out), [(Trigger::ActionKey, start.id, Point::new(9, 9))]);
    assert!(start.start.is_some() && out.start.is_none());
    assert_eq!(project.hero(out), Some(character(&project, "Frap").look()));
    assert_eq!(project.story_of(start).unwrap().title, "Test Game");
    let man = out.objects().find(|it| it.look.is_some()).unwrap();
    assert!(outline(&man.script).contains("say Arr, prepare to fight! `wait();\nmwincls();\nfightEnemy("));

    let again = clean(opened(&saved(&project, "retile")));
    assert!(
        (&again.characters, &again.maps, &again.stories)
            == (&project.characters, &project.maps, &project.stories)
    );
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn the_demos_animations_become_two_characters_in_whatever_order_they_are_dropped() {
    let files = dropped(&corpus(GAME));
    for late in ["none", ".tem", ".itm", ".anm", ".tst", ".brd"] {
        let (second, first): (Vec<_>, Vec<_>) =
            files.iter().cloned().partition(|file| file.path.ends_with(late));
        let project = drop_on(&opened(first).document, second).document;
        assert_eq!(
            Vec::from_iter(project.own_tilesets().map(|set| &set.name)),
            ["char", "default"],
            "{late}"
        );
        for (facing, letter) in Facing::ALL.into_iter().zip(["s", "w", "e", "n"]) {
            assert_eq!(
                frames(&project, "man", Pose::Walk(facing)),
                animation(&project, &format!("man_{letter}"))
            );
        }
        assert_eq!(frames(&project, "Frap", Pose::Named("fight".into())), animation(&project, "start_fight"));

        let out = map_of(&project, "out");
        let feet = out.objects().find(|it| it.look.is_some()).expect(late).at.rounded();
        let (drawn, man) =
            (picture(&project, out, 0), frames(&project, "man", Pose::Stand(Facing::Down)).remove(0));
        let corner = feet.offset(-(man.size().width as i32) / 2, 1 - man.size().height as i32);
        let figure = Vec::from_iter(man.size().rect().points().filter(|&at| man.get(at)[3] > 0));
        assert!(
            figure.len() > 100 && figure.iter().all(|&at| drawn.get(corner + at) == man.get(at)),
            "{late}"
        );
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_character_or_main_file_that_is_cut_short_is_named() {
    for file in dropped(&corpus(GAME))
        .iter()
        .filter(|it| [".tem", ".itm", ".gam"].iter().any(|end| it.path.ends_with(end)))
    {
        for length in [14, 20, 40, 70] {
            let cut = opened([retile_formats::InputFile::new("cut", file.bytes[..length].to_vec())]);
            assert_says(&cut, &format!("the file ends early, at byte {length}"));
        }
    }
}

#[test]
fn plain_calls_of_send_and_mwin_are_understood_and_the_rest_stays_text() {
    assert_eq!(
        script_of("MWin(\"a; {b}\")\r\nmwin( \"c\" ); // d\r\nwait();"),
        "say a; {b}|c `// d\nwait();`"
    );
    assert_eq!(script_of("* old\n#send(\"OLD.brd\", 2, 1)"), "`* old` go 1,0");
    assert_eq!(script_of("send(\"old.brd\", 99, 1.0, 1)"), "go 1,0");
    for text in [
        "mwin(\"a\" + b);",
        "send(\"old.brd\", x, 1);",
        "// mwin(\"a\")",
        "/* mwin(\"a\") */",
        "if (a) { b(); }",
        "} mwin(\"e",
    ] {
        assert_eq!(script_of(text), format!("`{text}`"));
    }
}

#[test]
fn a_door_in_a_block_is_guarded_by_it() {
    let code =
        "if (key == 1)\n{\n  send(\"old.brd\", 1, 1);\n}\nelseif (b) mwin(\"x\");\nelse {\n  c();\n}\nd();";
    assert_eq!(script_of(code), "if key == 1 [go 0,0] [if b [say x] [`c();`]] `d();`");
    assert!(clean(with_program(code)).maps[0].exits().next().unwrap().1.is_guarded());
    assert_eq!(script_of("method a() { mwin(\"x\") }"), "if method a() [say x] []");
    assert_says(&with_program(&"{".repeat(100_000)), "warp.prg: its blocks are nested more than 20 deep");
}

#[test]
fn any_text_is_a_program() {
    let pieces = [
        "if",
        "else",
        "elseif",
        "(",
        ")",
        "{",
        "}",
        ";",
        "\n",
        " ",
        "\"",
        "/",
        "*",
        "#",
        "İ",
        "mwin(\"a\")",
        "send",
    ];
    for_seeds(200, |random| {
        let code = String::from_iter((0..random.usize(1..25)).map(|_| pieces[random.usize(..pieces.len())]));
        let project = with_program(&format!("\u{feff}a();{code}")).document;
        assert!(outline(&project.maps[0].objects().next().unwrap().script).starts_with("`a();"));
    });
}

#[test]
fn a_program_that_no_board_runs_is_a_common_event() {
    let project = clean(opened(&[
        file("Boards/old.brd", old_board(3, 0)),
        grey(),
        file("Prg/intro.prg", "mwin(\"Hi\")"),
    ]));
    let event = project.story_of(&project.maps[0]).unwrap().common_events.values().next().unwrap();
    assert_eq!((&*event.name, &*outline(&event.script)), ("intro.prg", "say Hi"));
}

#[test]
fn a_tile_bitmap_stands_for_a_picture_on_a_board_in_an_animation_and_alone() {
    let expected = Bitmap::from_fn(Size::new(64, 32), |at| {
        if at.x < 32 { [100, 100, 100, 255] } else { [150, 200, 200, 255] }
    });
    let bitmap = || file("Bitmap/wall.tbm", tile_bitmap());
    let board = file("Boards/a.brd", board_with_pictures(["grey.tst1"; 2], 0, "wall.tbm", "WALL.tbm"));
    let together = opened(&[board.clone(), grey(), bitmap()]).document;
    for project in [together, drop_on(&opened(&[board, grey()]).document, &[bitmap()]).document] {
        let images = project.maps[0].images();
        assert_eq!((images.len(), project.tilesets.len()), (2, 1));
        assert!(images.iter().all(|&id| project.image(id).unwrap().bitmap() == Some(&expected)));
    }
    let frame = [strings(&["wall.tbm"]), longs(&[0]), strings(&[""]), 0.1f64.to_le_bytes().to_vec()].concat();
    let wave = file(
        "Misc/wave.anm",
        [strings(&["RPGTLKIT ANIM"]), shorts(&[2, 3]), longs(&[64, 32, 0]), frame].concat(),
    );
    assert_eq!(animation(&clean(opened(&[wave, grey(), bitmap()])), "wave"), std::slice::from_ref(&expected));
    let alone = clean(opened(&[grey(), file("wall.tbm", tile_bitmap())]));
    assert_eq!(sheet(&alone, &alone.tilesets[1]), expected);
    assert_says(
        &opened(&[file("wall.tbm", tile_bitmap())]),
        "gaps for the tiles that are not open: grey.tst1",
    );
    assert_says(
        &opened(&[file("wall.tbm", &tile_bitmap()[..30])]),
        "ends early, at byte 30, inside its tiles",
    );
}

#[test]
fn an_item_from_before_animations_is_made_of_its_tiles() {
    let mut tiles = vec!["grey.tst1"; 34];
    tiles[8] = "grey.tst2";
    // Its description, flags, prices and effects are 115 bytes, all zero.
    let item =
        [strings(&["RPGTLKIT ITEM"]), shorts(&[2, 3]), strings(&["Cat"]), vec![0; 115], strings(&tiles)]
            .concat();
    let project = clean(opened(&[grey(), file("Item/cat.itm", item)]));
    let right = frames(&project, "Cat", Pose::Walk(Facing::Right));
    assert_eq!(
        Vec::from_iter(right.iter().map(|it| [pixel(it, 0, 0)[0], pixel(it, 0, 32)[0]])),
        [[200, 100], [100; 2], [100; 2], [100; 2]]
    );
}
