//! Markers, the atlas's files, and the labels of pictures.

use crate::harbour::*;
use retile_formats::{Output, Scope};
use retile_model::script::{Action, Destination};
use retile_model::{
    Bitmap, Cell, Document, Event, Figure, Grid, Image, Layer, Look, MapLink, Object, ObjectId, Page, Point,
    Position, Rect, Shape, Size, Text,
};
use retile_story::markers::{Kind, Spoilers};
use retile_story::words::Words;
use retile_tests::*;
use serde_json::{Value, json};
use std::sync::Arc;

const ON: &str = "on";

/// The harbour and its cave with ground. The harbour is `width` cells wide.
fn painted(width: u32) -> Document {
    let mut document = drop_on(&harbour(), [png("ground.png", &art(64, 32, 1))]).document;
    let tiles = Vec::from_iter(document.tilesets[0].tiles.iter().map(|tile| tile.id));
    for (position, size) in [Size::new(width, 20), Size::square(20)].into_iter().enumerate() {
        let cells = Grid::from_fn(size, |at| Cell::of(tiles[(at.x * at.y % 7) as usize % tiles.len()]));
        let layer = Layer::of_cells(document.new_id(), "Ground", cells);
        let map = Arc::make_mut(&mut document.maps[position]);
        (map.size, map.shadows, map.regions) = (size, Grid::new(size), Grid::new(size));
        map.layers.insert(0, layer);
    }
    document
}

fn objects(document: &mut Document) -> &mut Vec<Object> {
    Arc::make_mut(&mut document.maps[0]).layers.last_mut().unwrap().objects_mut().unwrap()
}

fn add_event(document: &mut Document, (x, y): (u32, u32), action: Action) {
    let (all, pages) = (objects(document), vec![Page { script: script([action]), ..Page::default() }]);
    all.push(Object {
        id: ObjectId::new(all.len() as u32 + 1),
        name: format!("EV{:03}", all.len() + 1),
        at: Position::new(f64::from(32 * x), f64::from(32 * y)),
        event: Some(Arc::new(Event { pages, shown: Some(0), source: None })),
        exits: Vec::new(),
        ..all[0].clone()
    });
    retile_story::refresh_doors(document);
}

fn text<'a>(output: &'a Output, path: &str) -> &'a str {
    std::str::from_utf8(bytes(output, path)).unwrap()
}

/// What `data/atlas.js` gives to a name.
fn data(output: &Output, name: &str) -> Value {
    let line =
        text(output, "data/atlas.js").lines().find_map(|line| line.strip_prefix(&format!("{name} = ")));
    serde_json::from_str(line.unwrap().trim_end_matches(';')).unwrap()
}

fn mentions(output: &Output, words: &str) -> bool {
    output.files.iter().any(|file| String::from_utf8_lossy(&file.bytes).contains(words))
}

#[test]
fn markers_are_named_by_what_they_do_and_mute_events_get_none() {
    let mut document = harbour();
    add_event(&mut document, (5, 5), Action::Wait { milliseconds: 100 });
    for x in [5, 6, 7] {
        add_event(&mut document, (x, 6), say("Keep \\C[2]off\\C[0] the\ngrass"));
    }
    for (x, arrival) in [(3, 3), (4, 4), (5, 5), (6, 15)] {
        let to = Destination::Cell(MapLink::Map(document.maps[1].id), Point::new(arrival, 0));
        add_event(&mut document, (x, 19), Action::Transfer { to, facing: None });
    }
    let markers = Words::new(&document).on_map(&document.maps[0]).markers(Spoilers::NONE);
    let found = Vec::from_iter(markers.iter().map(|it| (it.cell.x, it.kinds.as_slice(), it.label.as_str())));
    let expected: [(i32, &[Kind], &str); 7] = [
        (1, &[Kind::Door], "Cave"),
        (2, &[Kind::Chest], "Rusty key"),
        (3, &[Kind::Shop], "@Shop"),
        (4, &[Kind::Battle, Kind::Chest], "CAMPER Jeff"),
        (6, &[Kind::Sign], "“Keep off the grass”"),
        (4, &[Kind::Door], "Cave"),
        (6, &[Kind::Door], "Cave"),
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_person_is_named_by_the_first_speaker_who_is_not_the_hero() {
    let mut document = harbour();
    let image = document.add_image(Image::new(art(32, 32, 1)));
    let look = Look::new(Figure::Frame { image, frames: Size::square(1), frame: Point::default() });
    add_event(&mut document, (9, 9), say(""));
    let script = script([say("\\n<Mira>Who is that?"), say("\\n<Odo>Me.")]);
    let event = Arc::make_mut(objects(&mut document)[4].event.as_mut().unwrap());
    event.pages = vec![Page { script, look: Some(look), ..Page::default() }];
    let markers = Words::new(&document).on_map(&document.maps[0]).markers(Spoilers::NONE);
    assert_eq!((markers[4].kinds[0], markers[4].label.as_str()), (Kind::Person, "Odo"));
}

#[test]
fn an_atlas_has_doors_goods_lines_and_the_authors_notes() {
    let mut document = painted(20);
    let at = Position::new(40.0, 400.0);
    objects(&mut document).extend([
        Object { name: "Secret".into(), ..Object::new(ObjectId::new(8), Shape::Point, at) },
        Object::new(ObjectId::new(9), Shape::Text(Box::new(Text::new("Dig here"))), at),
    ]);
    let output = convert_with(&document, "atlas", &[("title", "</title>A & B"), ("credit", "By Ann")]);
    let (maps, atlas) = (data(&output, "ATLAS.maps"), data(&output, "const ATLAS"));
    let markers = &maps[0]["markers"];
    let when = "Gate open is on and the player picks “Yes”";
    assert_eq!(
        markers[0]["doors"],
        json!([{ "text": "Cave", "map": "map022", "at": [304, 432], "when": when }])
    );
    assert_eq!(markers[1]["gifts"], json!([{ "text": "Rusty key", "item": "item-2" }]));
    assert_eq!(markers[2]["wares"][0], json!({ "text": "Potion", "item": "item-1", "price": "50 G" }));
    assert_eq!((&markers[4]["label"], &markers[4]["kinds"]), (&json!("Secret"), &json!(["pin"])));
    assert_eq!((&maps[0]["notes"][0]["text"], &atlas["credit"]), (&json!("Dig here"), &json!("By Ann")));
    assert!(text(&output, "data/talks.js").contains("Halt, Mira! The café is\\nclosed today."));
    assert!(text(&output, "index.html").contains("<title>&lt;/title&gt;A &amp; B</title>"));
    assert_says_once(&output.losses, "stay their owners’");
}

#[test]
fn no_file_gives_away_the_maps_and_the_dialogue_that_are_left_out() {
    let mut document = painted(20);
    add_event(&mut document, (6, 5), say("The butler did it"));
    let scope = Scope { maps: vec![document.maps[0].id], ..Scope::default() };
    let (whole, spare) =
        (convert(&document, "atlas"), export(&document, "atlas", scope, &[("no-dialogue", ON)]));
    for secret in ["Cave", "map022", "butler", "Halt", "Gate open"] {
        assert!(mentions(&whole, secret) && !mentions(&spare, secret), "{secret}");
    }
    assert!(mentions(&spare, "Rusty key") && !spare.files.iter().any(|file| file.path.contains("map022")));
}

#[test]
fn an_atlas_opens_where_a_blank_start_leads_and_shows_no_code_in_a_maps_name() {
    let mut document = painted(20);
    let mut other = (*document.maps[1]).clone();
    (other.id, other.path) = (document.new_id(), "data/Map030.json".to_owned());
    let harbour = Arc::make_mut(&mut document.maps[0]);
    harbour.layers.remove(0);
    harbour.start = Some(Point::default());
    Arc::make_mut(&mut document.maps[1]).name = r"\PN's cave".to_owned();
    document.maps.insert(1, Arc::new(other));
    let output = convert(&document, "atlas");
    assert_eq!(data(&output, "const ATLAS")["first"], "map022");
    assert!(mentions(&output, "[Player]'s cave") && !mentions(&output, "PN's"));
}

#[test]
fn a_blank_map_is_left_out_and_an_atlas_of_only_such_maps_is_refused() {
    let mut document = painted(20);
    Arc::make_mut(&mut document.maps[1]).layers.remove(0);
    let output = convert(&document, "atlas");
    assert_loses(&output, "left out 1 blank map: Cave.");
    let maps = data(&output, "ATLAS.maps");
    assert!(maps[1].is_null() && maps[0]["markers"][0]["doors"][0]["map"].is_null(), "{maps}");
    assert!(
        try_convert(&harbour(), "atlas").unwrap_err().message.contains("needs a map that shows something")
    );
}

#[test]
fn the_pieces_of_a_large_map_join_up_to_its_picture() {
    let document = painted(130);
    let output = convert(&document, "atlas");
    let levels = &data(&output, "ATLAS.maps")[0]["levels"];
    assert_eq!((&levels[0]["piece"], &levels[1]["size"]), (&json!([1536, 1536]), &json!([1040, 160])));
    let mut joined = Bitmap::new(Size::new(130 * 32, 20 * 32));
    for x in 0..3 {
        joined
            .paste(&decode_png(bytes(&output, &format!("maps/map001_0_{x}_0.png"))), Point::new(1536 * x, 0));
    }
    assert_same_picture(&joined, &in_game_picture(&document, &document.maps[0]), 0, "the harbour");
}

fn labelled(document: &Document, labels: &str) -> Output {
    export(
        document,
        "png",
        Scope { maps: vec![document.maps[0].id], ..Scope::default() },
        &[("labels", labels)],
    )
}

#[test]
fn labels_are_numbered_markers_with_a_legend_under_the_map() {
    let mut document = painted(20);
    let picture =
        |document: &Document, labels: &str| decode_png(bytes(&labelled(document, labels), "Map001.png"));
    let (bare, marked) = (picture(&document, ""), picture(&document, ON));
    assert!(marked.size().width == 640 && marked.size().height > 640);
    assert_eq!(marked.get(Point::new(48 - 7, 80)), Kind::Door.colour().opaque());
    let lower_half = Rect::new(0, 320, 640, 320);
    assert!(marked.crop(lower_half) == bare.crop(lower_half));

    add_event(&mut document, (9, 15), Action::Wait { milliseconds: 100 });
    objects(&mut document)[0].name = "EV777".into();
    assert!(picture(&document, ON) == marked, "neither a mute event nor a door's own name shows");
    let [forest, village] = ["森", "村"].map(|name| {
        Arc::make_mut(&mut document.maps[1]).name = name.into();
        picture(&document, ON)
    });
    assert!(forest != village);
}

#[test]
fn a_label_that_the_font_cannot_write_goes_into_the_legends_table() {
    let mut document = painted(20);
    assert_eq!(labelled(&document, ON).files.len(), 1);
    Arc::make_mut(&mut document.maps[1]).name = "الكهف".into();
    let output = labelled(&document, ON);
    assert!(text(&output, "Map001-legend.csv").contains(r#""1","door","الكهف","1","2""#));
    assert_loses(&output, "also written as a table");
}
