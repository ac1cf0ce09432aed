//! Which cells lie in a part of the picture, and in which order Tiled draws them.

use retile_model::{Layout, Point, Position, Projection, Rect, RenderOrder, Size};

/// Visits, from the back, every cell of a map whose box meets `area`, and a few around them.
pub(crate) fn cells_in_order(
    layout: Layout,
    order: RenderOrder,
    size: Size,
    area: Rect,
    visit: &mut dyn FnMut(Point),
) {
    let cell_at = |x: i32, y: i32| layout.cell_at(Position::new(x.into(), y.into()));
    let (first, last) = (cell_at(area.x, area.y), cell_at(area.right(), area.bottom()));
    let slack = if layout.projection() == Projection::Orthogonal { 1 } else { 2 };
    let mut spanned = Rect::spanning(first, last);
    if let Projection::Oblique(_) = layout.projection() {
        spanned =
            spanned.union(Rect::spanning(cell_at(area.right(), area.y), cell_at(area.x, area.bottom())));
    }
    let around = spanned.grown(slack).intersection(size.rect()).unwrap_or_default();
    let (columns, rows) = (around.x..around.right(), around.y..around.bottom());
    match layout.projection() {
        // A row on the screen is the cells of one x + y, and a column those of one x − y.
        Projection::Isometric => {
            let wide = |at: Point| (i64::from(at.x) + i64::from(at.y), i64::from(at.x) - i64::from(at.y));
            let ((top, left), (bottom, right)) = (wide(first), wide(last));
            let (width, height) = (i64::from(size.width), i64::from(size.height));
            for row in (top - 2).max(0)..=(bottom + 2).min(width + height) {
                let from = ((row + left) / 2 - 2).max(row - height + 1).max(0);
                let to = ((row + right) / 2 + 2).min(row).min(width - 1);
                (from..=to).for_each(|x| visit(Point::new(x as i32, (row - x) as i32)));
            }
        }
        Projection::Staggered(stagger) | Projection::Hexagonal(stagger, _) => {
            for (y, shifted) in rows.flat_map(|y| [(y, false), (y, true)]) {
                let cells = columns.clone().map(|x| Point::new(x, y));
                cells.filter(|&at| stagger.shifts(at) == shifted).for_each(&mut *visit);
            }
        }
        Projection::Orthogonal | Projection::Oblique(_) => {
            let leftwards = matches!(order, RenderOrder::LeftDown | RenderOrder::LeftUp);
            let upwards = matches!(order, RenderOrder::RightUp | RenderOrder::LeftUp);
            for Point { x, y } in around.points() {
                let x = if leftwards { columns.end - 1 - (x - columns.start) } else { x };
                visit(Point::new(x, if upwards { rows.end - 1 - (y - rows.start) } else { y }));
            }
        }
    }
}
