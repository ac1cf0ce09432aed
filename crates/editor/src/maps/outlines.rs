//! The cells that a fill covers, beside the model's borders and polygons.

pub(super) use retile_model::outlines::{border, encloses, sides};
use retile_model::pace::Pacer;
use retile_model::{Point, Rect};

/// The rows of cells within `bounds` that are joined to `start` by their sides, through cells that `belong`.
pub(crate) async fn flood(start: Point, bounds: Rect, belongs: impl Fn(Point) -> bool) -> Vec<Rect> {
    let mut seen = vec![false; bounds.size().area() as usize];
    let index = |at: Point| (at.y - bounds.y) as usize * bounds.width as usize + (at.x - bounds.x) as usize;
    let (mut rows, mut seeds) = (Vec::new(), vec![start]);
    let mut pacer = Pacer::new(bounds.size().area());
    while let Some(seed) = seeds.pop() {
        let open = |at: Point| bounds.contains(at) && !seen[index(at)] && belongs(at);
        if !open(seed) {
            continue;
        }
        let end = |step: i32| (1..).map(|n| seed.offset(n * step, 0)).take_while(|&at| open(at)).last();
        let row = Rect::spanning(end(-1).unwrap_or(seed), end(1).unwrap_or(seed));
        for step in [-1, 1] {
            let mut in_run = false;
            for next in row.points().map(|at| at.offset(0, step)) {
                let was_in_run = std::mem::replace(&mut in_run, open(next));
                seeds.extend((in_run && !was_in_run).then_some(next));
            }
        }
        seen[index(row.origin())..][..row.width as usize].fill(true);
        rows.push(row);
        pacer.count(row.width.into()).await;
    }
    rows
}
