//! Zooming, panning and paging.

use crate::{sheet, tile_at};
use retile_editor::tiles::{Paging, Selection};
use retile_editor::view::{Bookmark, Camera, Gesture, Gestures, Layout, Motion, Page, PageChoice, Press};
use retile_model::{Document, Rect, Size};

const VIEW: Size = Size::new(800, 600);

fn page(project: &Document, page: usize) -> Page<'_> {
    let set = &project.tilesets[0];
    let paging = Paging::new(set.tiles.len(), Paging::USUAL);
    Page::new(project, set, PageChoice { paging, in_runs: false, page, sheet: false, shapes: None })
}

#[test]
fn zooming_keeps_the_spot_under_the_cursor() {
    let camera = Camera { zoom: 2.0, x: 30.0, y: -8.0 };
    let closer = camera.stepped(true, (100.0, 50.0));
    assert_eq!((closer.zoom, closer.content((100.0, 50.0))), (3.0, camera.content((100.0, 50.0))));
}

#[test]
fn fitting_takes_a_whole_zoom_and_centres() {
    let camera = Camera::fitted(Size::new(100, 50), Size::new(370, 400), 10.0, 8.0);
    assert_eq!(camera, Camera { zoom: 3.0, x: 35.0, y: 125.0 });
}

#[test]
fn the_camera_moves_only_along_the_axis_where_a_tile_is_out_of_view() {
    let camera = Camera { zoom: 4.0, x: 0.0, y: 0.0 };
    assert_eq!(camera.showing(Rect::new(33, 33, 32, 32), VIEW), camera);
    assert_eq!(camera.showing(Rect::new(500, 33, 32, 32), VIEW), Camera { x: 400.0 - 516.0 * 4.0, ..camera });
}

#[test]
fn a_step_from_another_page_enters_the_page_in_view() {
    let project = sheet(20, 20);
    let second = page(&project, 1);
    assert_eq!([second.step(Some(0), true), second.step(Some(0), false)], [Some(180), Some(359)]);
    assert_eq!([second.step(Some(359), true), second.step(Some(180), false)], [Some(360), Some(179)]);
    assert_eq!(
        [page(&project, 2).step(Some(399), true), page(&project, 0).step(Some(0), false)],
        [None, None]
    );
}

#[test]
fn selected_tiles_of_other_pages_or_past_the_edge_are_unseen() {
    let project = sheet(20, 20);
    let unseen = |positions: &[usize], zoom: f64| {
        let selection: Selection = positions.iter().map(|&position| tile_at(&project, position)).collect();
        page(&project, 0).unseen(&selection, Camera { zoom, x: 0.0, y: 0.0 }, VIEW)
    };
    assert_eq!([unseen(&[17], 1.0), unseen(&[180], 1.0), unseen(&[0, 180, 181], 1.0)], [0, 1, 2]);
    assert_eq!([unseen(&[17], 4.0), unseen(&[0, 17], 4.0)], [1, 0]);
}

#[test]
fn zooming_in_and_out_again_returns_to_the_same_page() {
    let (mut bookmark, mut page) = (Bookmark::default(), 3);
    let pages = [10, 7, 2, 7, 10].map(|side| {
        page = bookmark.page(Paging::new(1000, Size::square(side)), page, Some(0));
        page
    });
    assert_eq!(pages, [3, 6, 75, 6, 3]);
}

#[test]
fn zooming_stays_with_the_selected_tile_of_the_page() {
    let mut bookmark = Bookmark::default();
    bookmark.page(Paging::new(1000, Size::square(10)), 3, Some(399));
    assert_eq!(bookmark.page(Paging::new(1000, Size::square(2)), 3, Some(399)), 99);
}

#[test]
fn numbers_skip_columns_and_rows_where_they_would_touch() {
    let layout = Layout::spaced(4, 12, Size::square(32));
    let labelled = |zoom| layout.labelled(Camera { zoom, x: 0.0, y: 0.0 }, VIEW, (25.0, 14.0));
    assert_eq!(labelled(1.0).len(), 12);
    assert_eq!(labelled(0.5), [0, 2, 4, 6, 8, 10]);
    assert_eq!(labelled(0.3), [0, 3, 8, 11]);
}

#[test]
fn a_second_finger_cancels_the_stroke_and_pinches() {
    let (mut gestures, tool) = (Gestures::default(), Press::Tool { right: false });
    let motion = |motion| Gesture::Pointer { motion, right: false };
    assert_eq!(gestures.press(1, (100.0, 0.0), true, tool), [motion(Motion::Press)]);
    assert_eq!(gestures.press(2, (150.0, 0.0), false, tool), [motion(Motion::Cancel)]);
    let Some(Gesture::Look(camera)) = gestures.moved(2, (200.0, 0.0), Camera::default()) else { panic!() };
    assert_eq!(camera.zoom, 2.0);
    assert_eq!([gestures.release(1, false), gestures.release(2, false)], [None, None]);
}

#[test]
fn a_press_that_hardly_moves_is_a_tap_and_one_that_moves_pans() {
    let mut gestures = Gestures::default();
    gestures.press(1, (0.0, 0.0), true, Press::PanOrTap);
    assert_eq!(gestures.moved(1, (3.0, 0.0), Camera::default()), None);
    assert_eq!(gestures.release(1, false), Some(Gesture::Pointer { motion: Motion::Tap, right: false }));
    gestures.press(1, (0.0, 0.0), true, Press::PanOrTap);
    let panned = Camera { x: 30.0, ..Camera::default() };
    assert_eq!(gestures.moved(1, (30.0, 0.0), Camera::default()), Some(Gesture::Look(panned)));
    assert_eq!(gestures.release(1, false), None);
}

#[test]
fn a_zoomed_view_of_a_short_last_page_moves_to_its_tiles() {
    let project = sheet(19, 19);
    let corner = Camera { zoom: 4.0, x: -1500.0, y: -700.0 };
    assert_eq!(page(&project, 1).showing_tiles(corner, VIEW), corner);
    let last = page(&project, 2);
    assert_eq!(last.layout.visible(corner, VIEW), [0; 0]);
    let moved = last.showing_tiles(corner, VIEW);
    assert_eq!((last.layout.visible(moved, VIEW), moved.zoom), (vec![0], 4.0));
}

#[test]
fn a_sheet_that_would_be_too_small_opens_at_its_top_left_corner() {
    let least = retile_editor::view::readable_zoom(Size::square(16), 3.0);
    let open = |content| Camera::fitted_at_least(content, VIEW, 12.0, (least, 9.0));
    assert_eq!(open(Size::new(480, 256)), Camera { zoom: 6.0, x: 12.0, y: 12.0 });
    assert_eq!(open(Size::new(100, 2000)), Camera { zoom: 6.0, x: 100.0, y: 12.0 });
    assert_eq!(open(Size::new(64, 32)), Camera::fitted(Size::new(64, 32), VIEW, 12.0, 9.0));
}

#[test]
fn captions_have_room_above_every_tile() {
    let layout = Layout::spaced(4, 8, Size::square(32)).captioned();
    let [first, below] = [0, 4].map(|index| layout.rect(layout.place(index)));
    assert_eq!((first.y, below.y - first.bottom()), (12, 12));
    assert_eq!(layout.index(layout.place_at((60.0, 60.0))), Some(5));
}
