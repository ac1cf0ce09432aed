//! The fields that choose a projection, for a new map and for the one in view.

use crate::app::App;
use crate::canvas::stage;
use crate::ui::{El, Field, choice, pair, stack};
use retile_editor::Refusal;
use retile_model::{Drawing, MapId, Point, Projection, Size, Stagger, limits};

const KINDS: [&str; 5] = ["Orthogonal", "Isometric", "Isometric, staggered", "Hexagonal", "Oblique"];
const STAGGERS: [(Stagger, &str); 4] = [
    (Stagger::OddRows, "Odd rows"),
    (Stagger::EvenRows, "Even rows"),
    (Stagger::OddColumns, "Odd columns"),
    (Stagger::EvenColumns, "Even columns"),
];

/// What the fields hold.
#[derive(Clone, Copy)]
struct Choice {
    /// A position in [`KINDS`].
    kind: usize,
    stagger: Stagger,
    flat_side: u32,
    skew: Point,
}

impl Choice {
    fn of((projection, tile): (Projection, Size)) -> Self {
        let (kind, stagger) = match projection {
            Projection::Orthogonal => (0, Stagger::default()),
            Projection::Isometric => (1, Stagger::default()),
            Projection::Staggered(stagger) => (2, stagger),
            Projection::Hexagonal(stagger, _) => (3, stagger),
            Projection::Oblique(_) => (4, Stagger::default()),
        };
        let half = if stagger.shifts_columns() { tile.width } else { tile.height } / 2;
        let flat_side = if let Projection::Hexagonal(_, side) = projection { side } else { half };
        let skew = if let Projection::Oblique(skew) = projection {
            skew
        } else {
            Point::new(tile.width as i32 / 2, 0)
        };
        Self { kind, stagger, flat_side, skew }
    }

    fn projection(self) -> Projection {
        let Self { kind, stagger, flat_side, skew } = self;
        let shifted = [Projection::Staggered(stagger), Projection::Hexagonal(stagger, flat_side)];
        [Projection::Orthogonal, Projection::Isometric, shifted[0], shifted[1], Projection::Oblique(skew)]
            [kind]
    }
}

/// `get` gives the projection with the size of the map's tiles.
pub fn fields(
    get: impl Fn(&App) -> (Projection, Size) + Clone + 'static,
    set: impl Fn(&mut App, Projection) -> Result<(), Refusal> + Clone + 'static,
    flat_side: impl FnOnce(Field) -> Field,
) -> El {
    let now = move |app: &App| Choice::of(get(app));
    let for_kinds = |kinds: &'static [usize]| {
        let now = now.clone();
        move |app: &App| kinds.contains(&now(app).kind)
    };
    let setter = |change: fn(&mut Choice, usize)| {
        let (now, set) = (now.clone(), set.clone());
        move |app: &mut App, value: usize| {
            let mut choice = now(app);
            change(&mut choice, value);
            set(app, choice.projection())
        }
    };
    let getter = |part: fn(Choice) -> usize| {
        let now = now.clone();
        move |app: &App| part(now(app))
    };
    let kind = choice(
        "Projection",
        |_| KINDS.map(str::to_owned).into(),
        getter(|it| it.kind),
        setter(|it, kind| it.kind = kind),
    );
    let stagger = choice(
        "Shifted",
        |_| STAGGERS.map(|(_, name)| name.to_owned()).into(),
        getter(|it| STAGGERS.iter().position(|(stagger, _)| *stagger == it.stagger).unwrap_or(0)),
        setter(|it, position| it.stagger = STAGGERS[position].0),
    );
    let (length, set_length) =
        (getter(|it| it.flat_side as usize), setter(|it, length| it.flat_side = length as u32));
    let flat_side = flat_side(Field::number("Flat side (px)", 0, limits::TILE_SIDE.into()))
        .bind_number(move |app| length(app) as i64, move |app, length| set_length(app, length as usize));
    let skew = |label: &str, axis: fn(&mut Point) -> &mut i32| {
        let (read, now, set, most) = (now.clone(), now.clone(), set.clone(), i64::from(limits::TILE_SIDE));
        Field::number(label, -most, most).bind_number(
            move |app| i64::from(*axis(&mut read(app).skew)),
            move |app, pixels| {
                let mut choice = now(app);
                *axis(&mut choice.skew) = pixels as i32;
                set(app, choice.projection())
            },
        )
    };
    stack(vec![
        kind,
        pair(stagger, flat_side.shown(for_kinds(&[3]))).shown(for_kinds(&[2, 3])),
        pair(skew("Skew across (px)", |it| &mut it.x), skew("Skew down (px)", |it| &mut it.y))
            .shown(for_kinds(&[4])),
    ])
}

/// The fields are hidden for an RPG Maker map, which is always orthogonal.
pub fn of_map(id: MapId) -> El {
    let get = |app: &App| app.current_map().map(|map| (map.projection, map.tile_size)).unwrap_or_default();
    let set =
        move |app: &mut App, projection| app.editor.set_projection(id, projection).map(|()| stage::fit(app));
    fields(get, set, |field| field)
        .shown(|app| app.current_map().is_some_and(|map| map.drawing != Drawing::Maker))
}
