//! What the question before Replace image shows and says.

use super::*;

const OUTLINE: Rgba = [255, 214, 0, 255];

#[test]
fn a_tall_sheet_is_shown_around_its_change_which_is_outlined_in_both_pictures() {
    let desk = Desk::with(tst(4, 256, 5000));
    let sheet = Download::new(desk.editor.document(), desk.set(), None).sheet(desk.editor.document());
    let (mut sheet, tile) = (retile_render::Raster::bitmap(&sheet), Rect::new(32, 3200, 16, 16));
    sheet.paste(&Bitmap::filled(tile.size(), WHITE), tile.origin());
    let found = desk.question(vec![png("old.png", &sheet)]).1.remove(0);
    let previews = found.choices[0].previews(desk.editor.document(), &found.picture, Size::new(588, 460));
    let part = previews.part.unwrap();
    assert_eq!((part.intersection(tile), part.width), (Some(tile), 288));
    // The sheet is drawn twice as large, inside a border of 6 px.
    let shown = Rect::new(6 + 2 * tile.x, 6 + 2 * (tile.y - part.y), 32, 32);
    assert_eq!(previews.new.crop(shown), Bitmap::filled(shown.size(), WHITE));
    for preview in [previews.old, previews.new] {
        let marked = preview.size().rect().points().filter(|&at| preview.get(at) == OUTLINE);
        assert_eq!(marked.map(|at| Rect::at(at, Size::square(1))).reduce(Rect::union), Some(shown.grown(4)));
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_retouch_of_a_placeholder_says_why_it_changes_nothing() {
    let mut desk = Desk::with(dropped(&corpus("real/mv")));
    let terrain_first = |document: &mut Document| {
        document.tilesets.edit().sort_by_key(|set| set.name != "Terrain");
        Ok(())
    };
    desk.editor.edit("Put first", terrain_first).unwrap();
    let (name, mut sheet) = desk.download();
    sheet.set(Point::new(5, 5), WHITE);
    let said = desk.replace(&name, &sheet).to_string();
    assert!(said.contains("1 tile is left out: placeholders have no art"), "{said}");
}
