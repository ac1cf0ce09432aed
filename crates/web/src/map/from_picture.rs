//! The dialog that makes maps from pictures.

use crate::app::App;
use crate::app::view::Tab;
use crate::canvas::picture;
use crate::io::opening::image_button;
use crate::io::{pacing, projects, work};
use crate::ui::{
    Draft, El, Field, Phase, button, check, choice_of, dialog, el, grouped, hint, pair, row, stack, tool,
};
use retile_editor::maps::from_picture::{
    GREATEST_ENLARGEMENT, MapPicture, Measures, TraceError, TraceOptions, Tracing, trace,
};
use retile_editor::{Editor, Refusal};
use retile_formats::counted;
use retile_model::{Bitmap, Document, Image, Point, Rect, Size, TilesetId, limits};
use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

/// The part of a large sheet that is previewed.
const SHEET_PREVIEW: Rect = Rect::new(0, 0, 1024, 1024);

type Outcome = Result<Rc<Tracing>, TraceError>;

#[derive(Clone, Default)]
struct Form {
    pictures: Vec<MapPicture>,
    /// The picture whose guesses are shown.
    current: usize,
    options: TraceOptions,
    /// The tileset that the first picture was opened as, and whether to close it.
    source: Option<(TilesetId, bool)>,
    /// Whether a field has changed since the last work began.
    is_stale: bool,
    working: Option<Rc<OnceCell<Outcome>>>,
    /// The last result, which stays in view while the next is worked out, and the count of results.
    shown: (Option<Outcome>, u32),
}

impl Form {
    fn tracing(&self) -> Option<&Rc<Tracing>> {
        self.shown.0.as_ref()?.as_ref().ok()
    }

    fn measures(&self) -> Option<Measures> {
        Some(self.tracing()?.pictures.get(self.current)?.measures)
    }

    fn is_busy(&self) -> bool {
        self.is_stale || self.working.is_some()
    }

    fn refresh(&mut self, app: &App) {
        if std::mem::take(&mut self.is_stale) {
            let (document, pictures, options) = (app.document().clone(), self.pictures.clone(), self.options);
            self.working =
                Some(pacing::later(async move { trace(&document, &pictures, options).await.map(Rc::new) }));
        }
        if let Some(done) = self.working.take_if(|working| working.get().is_some()) {
            self.shown = (done.get().cloned().filter(|_| !self.pictures.is_empty()), self.shown.1 + 1);
        }
    }

    fn summary(&self) -> String {
        let (Some(tracing), Some(measures)) = (self.tracing(), self.measures()) else {
            return if self.is_busy() { "Looking for tiles…" } else { "" }.to_owned();
        };
        let tiles = match tracing.options.reuse {
            Some(_) => format!(
                "{}, {} reused",
                counted(tracing.new_tiles(), "new tile"),
                grouped(tracing.reused_tiles())
            ),
            None => counted(tracing.new_tiles(), "tile"),
        };
        let cut_off = if tracing.cut_off > 0 {
            format!(" ({} cut off at the edges)", grouped(tracing.cut_off))
        } else {
            String::new()
        };
        format!("{tiles}{cut_off} · a map of {} cells", measures.cells())
    }
}

/// Opens the dialog with the picture that the tileset in view was cut from.
pub fn open_with_sheet(app: &mut App) {
    let source = app
        .current_tileset()
        .and_then(|set| Some((set.id, app.document().images.get(&set.cut?.image)?.clone())));
    let Some((id, image)) = source else { return };
    open_form(
        app,
        Form {
            pictures: vec![MapPicture::new(image)],
            source: Some((id, true)),
            is_stale: true,
            ..Form::default()
        },
    );
}

pub fn open(app: &mut App) {
    open_form(app, Form::default());
}

fn open_form(app: &mut App, form: Form) {
    let form = Draft::new(form);
    let add = changing(&form, |form, images: Vec<Image>| {
        form.current = if images.is_empty() { form.current } else { form.pictures.len() };
        form.pictures.extend(images.into_iter().map(|image| MapPicture::new(Arc::new(image))));
    });
    let dropped = add.clone();
    dialog::open(app, move |_| {
        let [driven, ready, accepted] = std::array::from_fn(|_| form.clone());
        let choose = image_button(button("open", "Add pictures…"), add.clone());
        // This binding comes first, so that the others see its result.
        let body = el("div.split").bind(Phase::Refresh, move |app, _| driven.edit(|form| form.refresh(app)));
        let fields = [pictures(&form), row(vec![choose, hint("Or drop them here.")]).class("wrap")];
        let fields = fields.into_iter().chain(guesses(&form)).chain(options(&form));
        let body = body.children([stack(fields.collect()), results(&form)]);
        let is_ready = move |_: &App| ready.edit(|form| !form.is_busy() && form.tracing().is_some());
        dialog::form("Make a map from a picture", vec![body], "Make the map", is_ready, move |app| {
            accept(app, accepted.get())
        })
        .class("large.tracing")
    });
    dialog::take_images(dropped);
}

fn accept(app: &mut App, form: Form) -> Result<(), Refusal> {
    let tracing = form.tracing().filter(|_| !form.is_busy()).ok_or("the tiles are not found yet")?.clone();
    let closed = form.source.filter(|&(_, closes)| closes).map(|(id, _)| id);
    if !app.is_working() {
        projects::begin(app, Document { name: tracing.pictures[0].name.clone(), ..Document::default() });
    }
    let add = async move |editor: &mut Editor| editor.add_tracing(&tracing, closed).await;
    work::try_edit(app, "Making the map", add, |app, maps| {
        maps.first().into_iter().for_each(|&map| app.show(Tab::Map(map)))
    })
}

fn reading<T>(
    form: &Draft<Form>,
    read: impl Fn(&Form) -> T + Clone + 'static,
) -> impl Fn(&App) -> T + Clone + 'static {
    let form = form.clone();
    move |_| form.edit(|form| read(form))
}

/// A handler whose change has the pictures traced again.
fn changing<T>(
    form: &Draft<Form>,
    change: impl Fn(&mut Form, T) + Clone + 'static,
) -> impl Fn(&mut App, T) + Clone + 'static {
    let form = form.clone();
    move |_, value| {
        form.edit(|form| {
            change(form, value);
            form.is_stale = true;
        })
    }
}

fn pictures(form: &Draft<Form>) -> El {
    let names = |form: &Form| Vec::from_iter(form.pictures.iter().map(|picture| picture.name().to_owned()));
    let remove = changing(form, |form, ()| {
        form.pictures.remove(form.current);
        form.source.take_if(|_| form.current == 0);
        form.current = form.current.saturating_sub(1);
    });
    let choice = form.choice("Picture", reading(form, names), |form| &mut form.current);
    row(vec![
        choice.class("grow"),
        tool("trash", "Remove this picture", "").click(move |app| remove(app, ())),
    ])
    .class("chosen-picture")
    .shown(reading(form, |form| !form.pictures.is_empty()))
}

/// Each field shows its guess until the user types over it.
fn guesses(form: &Draft<Form>) -> Vec<El> {
    fn tile(form: &Form) -> Option<Size> {
        form.options.tile_size.or(form.measures().map(|it| it.tile))
    }
    fn offset(form: &Form) -> Option<Point> {
        form.pictures.get(form.current)?.offset.or(form.measures().map(|it| it.offset))
    }
    fn enlargement(form: &Form) -> Option<u32> {
        form.pictures.get(form.current)?.enlargement.or(form.measures().map(|it| it.enlargement))
    }
    let field = |label: &str, range: (i64, i64), get: fn(&Form) -> Option<u32>, set: fn(&mut Form, u32)| {
        let set = changing(form, set);
        let text = reading(form, move |form| get(form).map(|number| number.to_string()).unwrap_or_default());
        let field = Field::number(label, range.0, range.1)
            .live()
            .input(|it| it.enabled(reading(form, |form| !form.pictures.is_empty())));
        field.bind(text, move |app, text| Field::parse(text, range).map(|number| set(app, number as u32)))
    };
    let (sides, offsets) = ((1, limits::TILE_SIDE.into()), (0, i64::from(limits::TILE_SIDE) - 1));
    let guess_again = changing(form, |form, ()| {
        (form.options.tile_size, form.options.tolerance) = (None, None);
        form.pictures.iter_mut().for_each(|it| (it.enlargement, it.offset) = (None, None));
    });
    let is_corrected = |form: &Form| {
        form.options.tile_size.is_some()
            || form.options.tolerance.is_some()
            || form.pictures.iter().any(|it| it.enlargement.is_some() || it.offset.is_some())
    };
    vec![
        pair(
            field("Enlargement", (1, GREATEST_ENLARGEMENT.into()), enlargement, |form, factor| {
                form.pictures[form.current].enlargement = Some(factor)
            }),
            field(
                "Allowed difference",
                (0, 255),
                |form| form.options.tolerance.or(form.tracing().map(|it| it.tolerance)).map(u32::from),
                |form, levels| form.options.tolerance = Some(levels as u8),
            )
            .attr("title", "By how many of 255 levels matching tiles may differ, as they do in a JPEG"),
        ),
        pair(
            field(
                "Tile width",
                sides,
                |form| tile(form).map(|it| it.width),
                |form, width| {
                    // A square tile stays square, until its height is typed.
                    let height = tile(form).filter(|it| it.width != it.height).map_or(width, |it| it.height);
                    form.options.tile_size = Some(Size::new(width, height));
                },
            ),
            field(
                "Tile height",
                sides,
                |form| tile(form).map(|it| it.height),
                |form, height| {
                    form.options.tile_size =
                        Some(Size::new(tile(form).map_or(height, |it| it.width), height));
                },
            ),
        ),
        pair(
            field(
                "Offset across",
                offsets,
                |form| offset(form).map(|it| it.x as u32),
                |form, x| {
                    form.pictures[form.current].offset =
                        Some(Point { x: x as i32, ..offset(form).unwrap_or_default() });
                },
            ),
            field(
                "Offset down",
                offsets,
                |form| offset(form).map(|it| it.y as u32),
                |form, y| {
                    form.pictures[form.current].offset =
                        Some(Point { y: y as i32, ..offset(form).unwrap_or_default() });
                },
            ),
        ),
        button("sparkle", "Guess again")
            .usable(reading(form, is_corrected))
            .click(move |app| guess_again(app, ())),
    ]
}

fn options(form: &Draft<Form>) -> Vec<El> {
    let switch = |label: &str, part: fn(&mut TraceOptions) -> &mut bool| {
        check(
            label,
            reading(form, move |form| *part(&mut { form.options })),
            changing(form, move |form, on| *part(&mut form.options) = on),
        )
    };
    let source = reading(form, |form| form.source.map(|(id, _)| id));
    let sets = move |app: &App| {
        let sets = app.document().tilesets.iter().filter(|set| !set.missing && Some(set.id) != source(app));
        Vec::from_iter(
            [(None, "No tileset".to_owned())]
                .into_iter()
                .chain(sets.map(|set| (Some(set.id), set.name.clone()))),
        )
    };
    let reuse = changing(form, |form, reuse: Option<TilesetId>| {
        (form.options.reuse, form.options.tile_size) = (reuse, None)
    });
    let (closing, offered) = (form.clone(), sets.clone());
    vec![
        switch("Match flipped and turned tiles", |it| &mut it.matches_flips),
        switch("Complete tiles that the edges cut off", |it| &mut it.completes_edges),
        choice_of("Use matching tiles of", sets, reading(form, |form| Some(form.options.reuse)), reuse)
            .shown(move |app| offered(app).len() > 1),
        switch("Add the new tiles to it", |it| &mut it.extends)
            .shown(reading(form, |form| form.options.reuse.is_some())),
        check(
            "Close the picture's own sheet, if unused",
            reading(form, |form| form.source.is_some_and(|it| it.1)),
            move |_, on| closing.edit(|form| form.source.iter_mut().for_each(|it| it.1 = on)),
        )
        .shown(reading(form, |form| form.source.is_some())),
    ]
}

fn results(form: &Draft<Form>) -> El {
    let view = |label: &str, room: Size, draw: fn(&Tracing, usize) -> Option<Bitmap>| {
        let drawn = reading(form, move |form| draw(form.tracing()?, form.current));
        let canvas =
            picture(label, room, reading(form, |form| (form.shown.1, form.current)), move |app, _| {
                drawn(app).unwrap_or_default()
            });
        el("div.frame").child(canvas).shown(reading(form, |form| form.tracing().is_some()))
    };
    let refusal = |form: &Form| match &form.shown.0 {
        Some(Err(error)) if !form.is_busy() => format!("{error}."),
        _ => String::new(),
    };
    el("div.stack.results").flag("aria-busy", reading(form, Form::is_busy)).children([
        el("b").attr("role", "status").text_of(reading(form, Form::summary)),
        el("p.error").attr("role", "alert").text_of(reading(form, refusal)),
        hint("A screenshot, a mock-up or a ripped map becomes a map that you can edit, with a tileset of its distinct tiles. Several pictures share one tileset.")
            .shown(reading(form, |form| form.pictures.is_empty())),
        view("A part of the picture, with the grid", Size::square(640), |tracing, current| Some(tracing.pictures.get(current)?.sample.clone())).class("sample"),
        view("The new tiles", Size::new(540, 190), |tracing, _| Some(tracing.sheet.crop(tracing.sheet.size().rect().intersection(SHEET_PREVIEW)?))).class("tiles"),
    ])
}
