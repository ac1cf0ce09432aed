//! Big folders, and small files that ask for a great deal.

use crate::drops::counting_allocator::measure;
use retile_formats::export::Request;
use retile_formats::{Scope, Severity, summed_up};
use retile_model::*;
use retile_tests::*;

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_listed_picture_that_proves_damaged_is_named_by_the_export_that_draws_it() {
    let mut files = dropped(&corpus("reported/tiled-project-with-many-sprites/in"));
    let sprite = files.iter_mut().find(|file| file.path.ends_with("sprites/10.png")).unwrap();
    let (path, mut bytes) = (sprite.path.clone(), sprite.bytes.to_vec());
    let middle = bytes.len() / 2;
    bytes[middle..middle + 16].fill(0xff);
    sprite.bytes = bytes.into();
    let document = document_of(files);
    let export = |set: &Tileset| {
        let scope = Scope { tilesets: vec![set.id], maps: Vec::new() };
        Request::new("png", scope).run(&document, &mut |_| {}).unwrap().losses
    };
    let (damaged, sound): (Vec<_>, Vec<_>) = document.tilesets.iter().partition(|set| set.path == path);
    assert_eq!(export(sound[1]), []);
    assert_says_once(&export(damaged[0]), &format!("{path}: the picture is damaged"));
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn pictures_that_no_map_names_are_listed_and_stay_in_their_files() {
    let files = dropped(&corpus("reported/tiled-project-with-many-sprites/in"));
    let pictures = files.len() - 1;
    let ((opened, drawn, again), usage) = measure(|| {
        let opened = opened(files.clone());
        let drawn = picture(&opened.document, &opened.document.maps[0], 0);
        let again = drop_on(&opened.document, files);
        (opened, drawn, again)
    });
    assert!(usage.peak < 32 << 20, "{usage:?}");
    assert_same_picture(
        &drawn,
        &corpus_png("reported/tiled-project-with-many-sprites/expected.png"),
        0,
        "the map",
    );
    assert_eq!(
        (opened.document.tilesets.len(), opened.diagnostics.len()),
        (pictures, 1),
        "{}",
        messages(&opened)
    );
    assert_eq!(again.document.tilesets.len(), pictures, "{}", messages(&again));
    let last = opened.document.tilesets.last().unwrap();
    let image = opened.document.image(last.images().next().unwrap()).unwrap().bitmap().unwrap();
    assert!(image.is_deferred());
    assert_same_picture(
        image,
        &corpus_png(&format!("reported/tiled-project-with-many-sprites/{}", last.path)),
        0,
        "a sprite",
    );
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_template_used_often_and_a_huge_missing_image_are_refused_at_once() {
    for (name, limit) in
        [("template-used-often", "limit of 1 GiB"), ("missing-image-of-huge-size", "limit of 128 megapixels")]
    {
        let files = dropped(&corpus(&format!("reported/tiled-{name}/in")));
        let (opened, usage) = measure(|| opened(files));
        assert!(usage.peak < 32 << 20, "{name}: {usage:?}");
        let refusal = opened.diagnostics.iter().find(|it| it.severity == Severity::Error).unwrap();
        assert!(refusal.file.ends_with("m.tmx") && refusal.message.contains(limit), "{refusal}");
    }
}

fn empty_map(side: u32) -> Document {
    let map = format!(
        r#"<map width="{side}" height="{side}" tilewidth="8" tileheight="8"><layer name="Cells" width="{side}" height="{side}"/></map>"#
    );
    clean(opened([text_file("level.tmx", &map)]))
}

#[test]
fn the_deepest_groups_with_the_deepest_properties_are_read_again() {
    for nest in [Value::Class, Value::List] {
        let mut document = empty_map(1);
        let leaf = Property::new("", Value::Integer(7));
        let deepest = (0..limits::PROPERTY_DEPTH).fold(leaf, |inner, _| Property::new("", nest(vec![inner])));
        let object = Object {
            properties: vec![deepest],
            ..Object::new(ObjectId::new(1), Shape::Point, Position::ZERO)
        };
        let mut layer = Layer::of_objects(document.new_id(), "Things", vec![object.clone()]);
        for _ in 0..limits::GROUP_DEPTH {
            layer = Layer::new(document.new_id(), "Group", Content::Group(vec![layer]));
        }
        document.map_mut(document.maps[0].id).unwrap().layers.push(layer);
        for (format, settings) in
            [("tiled", &[][..]), ("tiled", &[("json", "on")]), ("phaser", &[]), ("retile", &[])]
        {
            let again = clean(opened(inputs(&convert_with(&document, format, settings))));
            assert_eq!(again.maps[0].objects().next().unwrap().properties, object.properties, "{format}");
        }
    }
}

#[test]
fn the_cells_of_a_large_json_map_take_no_more_room_than_their_text() {
    let files = inputs(&convert_with(&empty_map(512), "tiled", &[("json", "on")]));
    let (again, usage) = measure(|| clean(opened(files)));
    assert_eq!(again.maps[0].size, Size::square(512));
    assert!(usage.peak < 24 * 512 * 512, "{usage:?}");
}

#[test]
fn a_warning_about_each_of_many_maps_is_summed_up() {
    let map = r#"<map width="1" height="1" tilewidth="8" tileheight="8"><layer width="1" height="1"><data encoding="csv">9</data></layer></map>"#;
    let opened = opened((1..=40).map(|number| text_file(&format!("{number}.tmx"), map)));
    let [summary] = &summed_up(&opened.diagnostics)[..] else { panic!("{}", messages(&opened)) };
    assert!(summary.message.contains("39 more like this: 2.tmx, 3.tmx"), "{summary}");
}
