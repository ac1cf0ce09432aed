use crate::Folder;

/// Two maps of one tile of `grass.png`, each with a named object.
fn with_maps(name: &str) -> Folder {
    let folder = Folder::new();
    let map = format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="32" tileheight="32">
        <tileset firstgid="1" name="grass" tilewidth="32" tileheight="32"><image source="grass.png"/></tileset>
        <layer width="1" height="1"><data encoding="csv">1</data></layer>
        <objectgroup><object id="1" name="{name}" x="8" y="8" width="8" height="8"/></objectgroup></map>"#
    );
    ["town.tmx", "ending.tmx"].iter().for_each(|file| folder.put(file, &map));
    folder
}

#[test]
fn an_atlas_is_a_folder_with_a_page_and_without_the_maps_left_out() {
    let folder = with_maps("Well");
    let ran = folder.run("convert town.tmx ending.tmx --to atlas --without-map ending -o site");
    let data = String::from_utf8(folder.read("site/data/atlas.js")).unwrap();
    assert!(data.contains(r#""label":"Well""#) && !data.contains("ending"), "{data}");
    assert!(ran.output.contains("index.html") && !ran.output.contains("ending"), "{}", ran.output);
}

#[test]
fn the_legends_table_goes_beside_a_single_picture() {
    let folder = with_maps("באר");
    folder.run("render town.tmx --labels -o wiki.png");
    assert!(folder.png("wiki.png").size().height > 32);
    assert!(String::from_utf8(folder.read("wiki-legend.csv")).unwrap().contains("באר"));
}

#[test]
fn a_second_atlas_removes_the_unedited_files_of_maps_that_are_now_left_out() {
    let folder = with_maps("Well");
    folder.put("secret.tmx", folder.read("town.tmx"));
    let named =
        |word: &str| Vec::from_iter(folder.listing("site").into_iter().filter(|it| it.contains(word)));
    folder.run("convert town.tmx ending.tmx secret.tmx --to atlas -o site");
    let edited = named("secret").into_iter().find(|name| name.ends_with(".png")).unwrap();
    assert!(!named("ending").is_empty());
    folder.put(&format!("site/{edited}"), "retouched");
    folder.put("site/notes.txt", "mine");

    let ran = folder.run("convert town.tmx --to atlas -o site");
    assert_eq!(named("ending"), [""; 0]);
    assert!(!String::from_utf8(folder.read("site/.atlas-by-retile")).unwrap().contains("ending"));
    assert_eq!(folder.read(&format!("site/{edited}")), b"retouched");
    assert!(ran.errors.contains("it was edited, so it stays"), "{}", ran.errors);
    assert_eq!(folder.read("site/notes.txt"), b"mine");
    assert!(named("town").iter().any(|name| name.ends_with(".png")));
}
