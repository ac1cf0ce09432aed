use super::{Area, Camera, Spot};
use crate::app::App;
use crate::browser::window;
use crate::ui::{El, Phase, el};
use retile_model::{Bitmap, Point, Rect, Size};
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{
    CanvasPattern, CanvasRenderingContext2d, HtmlCanvasElement, HtmlElement, ImageData, MouseEvent,
};

/// The colour of selections, which must show on any art and in either theme.
pub const ACCENT: &str = "#3ee6b4";

/// A canvas that holds a bitmap, to be drawn from.
pub struct Texture {
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
}

impl Texture {
    pub fn on(node: &HtmlElement) -> Self {
        let canvas: HtmlCanvasElement = node.clone().unchecked_into();
        let context =
            canvas.get_context("2d").ok().flatten().expect("the browser has canvases").unchecked_into();
        Self { canvas, context }
    }

    pub fn new(size: Size) -> Self {
        let texture = Self::on(&el("canvas").node);
        texture.resize(size);
        texture
    }

    pub fn of(bitmap: &Bitmap) -> Self {
        let texture = Self::new(bitmap.size());
        texture.put(bitmap, Point::default());
        texture
    }

    pub fn size(&self) -> Size {
        Size::new(self.canvas.width(), self.canvas.height())
    }

    pub fn resize(&self, size: Size) {
        let size = size.max(Size::square(1));
        if self.size() != size {
            self.canvas.set_width(size.width);
            self.canvas.set_height(size.height);
        }
    }

    /// Resizes the texture, and gives a surface that draws on it.
    pub fn surface(&self, size: Size) -> Surface {
        self.resize(size);
        Surface { context: self.context.clone(), size, ratio: window().device_pixel_ratio() }
    }

    pub fn put(&self, bitmap: &Bitmap, at: Point) {
        if let Ok(data) = ImageData::new_with_u8_clamped_array(Clamped(bitmap.bytes()), bitmap.size().width) {
            let _ = self.context.put_image_data(&data, at.x.into(), at.y.into());
        }
    }

    pub fn show(&self, bitmap: &Bitmap) {
        self.resize(bitmap.size());
        self.context.clear_rect(0.0, 0.0, 1.0, 1.0);
        self.put(bitmap, Point::default());
    }
}

/// A canvas on the page, with one of its pixels for each of the screen's.
pub struct Surface {
    pub context: CanvasRenderingContext2d,
    pub size: Size,
    /// Screen pixels for each CSS pixel.
    pub ratio: f64,
}

/// A canvas sized by CSS, and drawn afresh in each frame that follows a change.
pub fn canvas(spec: &str, label: &str, mut draw: impl FnMut(&App, &Surface) + 'static) -> El {
    let element = el(spec).attr("role", "img").label(label);
    let texture = Texture::on(&element.node);
    let paint = move |app: &App, node: &HtmlElement| {
        if let Some(surface) = Surface::prepare(&texture, node) {
            draw(app, &surface);
        }
    };
    element.bind(Phase::Paint, paint)
}

thread_local! {
    static CHECKER: Option<CanvasPattern> = {
        let shade = |at: Point| [136, 136, 136, if (at.x / 8 + at.y / 8) % 2 == 0 { 68 } else { 20 }];
        let texture = Texture::of(&Bitmap::from_fn(Size::square(128), shade));
        texture.context.create_pattern_with_html_canvas_element(&texture.canvas, "repeat").ok().flatten()
    };
}

impl Surface {
    /// The pixels that a canvas takes up on the screen.
    pub fn measure(node: &HtmlElement) -> Size {
        let (bounds, ratio) = (node.get_bounding_client_rect(), window().device_pixel_ratio());
        Size::new((bounds.width() * ratio).round() as u32, (bounds.height() * ratio).round() as u32)
    }

    /// Where an event happened, in the pixels of a canvas.
    pub fn spot(node: &HtmlElement, event: &MouseEvent) -> Spot {
        let (bounds, ratio) = (node.get_bounding_client_rect(), window().device_pixel_ratio());
        (
            (f64::from(event.client_x()) - bounds.left()) * ratio,
            (f64::from(event.client_y()) - bounds.top()) * ratio,
        )
    }

    fn prepare(texture: &Texture, node: &HtmlElement) -> Option<Self> {
        let size = Some(Self::measure(node)).filter(|size| size.area() > 0)?;
        Some(texture.surface(size)).inspect(|surface| surface.clear(surface.area()))
    }

    pub fn area(&self) -> Area {
        Area { x: 0.0, y: 0.0, width: self.size.width.into(), height: self.size.height.into() }
    }

    pub fn clear(&self, area: Area) {
        self.context.clear_rect(area.x, area.y, area.width, area.height);
    }

    pub fn checker(&self, area: Area) {
        CHECKER.with(|pattern| {
            pattern.iter().for_each(|pattern| self.context.set_fill_style_canvas_pattern(pattern))
        });
        self.context.fill_rect(area.x, area.y, area.width, area.height);
    }

    pub fn fill(&self, area: Area, colour: &str) {
        self.context.set_fill_style_str(colour);
        self.context.fill_rect(area.x, area.y, area.width, area.height);
    }

    /// Draws with everything faded to `opacity`.
    pub fn faded(&self, opacity: f64, draw: impl FnOnce()) {
        self.context.set_global_alpha(opacity);
        draw();
        self.context.set_global_alpha(1.0);
    }

    /// A line just inside an area, edged in black so that it shows on anything.
    pub fn outline(&self, area: Area, colour: &str) {
        let line = self.ratio.round().max(1.0);
        for (colour, width) in [("#000a", 4.0 * line), (colour, 2.0 * line)] {
            self.context.set_stroke_style_str(colour);
            self.context.set_line_width(width);
            self.context.stroke_rect(area.x, area.y, area.width, area.height);
        }
    }

    /// Strokes the current path in the style of [`Surface::outline`].
    pub fn outline_path(&self, colour: &str) {
        self.stroke_path("#000a", 4.0);
        self.stroke_path(colour, 2.0);
    }

    /// `width` is in CSS pixels.
    pub fn stroke_path(&self, colour: &str, width: f64) {
        self.context.set_stroke_style_str(colour);
        self.context.set_line_width(width * self.ratio.round().max(1.0));
        self.context.set_line_cap("round");
        self.context.stroke();
    }

    /// Strokes the current path with dashes.
    pub fn dash_path(&self, colour: &str, width: f64) {
        let dashes = |lengths: &[f64]| {
            let _ = self.context.set_line_dash(&js_sys::Float64Array::from(lengths));
        };
        dashes(&[3.0 * self.ratio, 6.0 * self.ratio]);
        self.stroke_path(colour, width);
        dashes(&[]);
    }

    /// Strokes the current path one screen pixel wide.
    pub fn hairline_path(&self, colour: &str) {
        self.stroke_path(colour, 1.0 / self.ratio.round().max(1.0));
    }

    pub fn fill_path(&self, colour: &str) {
        self.context.set_fill_style_str(colour);
        self.context.fill();
    }

    pub fn draw(&self, texture: &Texture, target: Area) {
        self.draw_part(texture, texture.size().rect(), target);
    }

    /// Draws through one shared texture, which suits a small picture that is made anew in each frame.
    pub fn draw_bitmap(&self, bitmap: &Bitmap, target: Area) {
        thread_local!(static TEXTURE: Texture = Texture::new(Size::square(1)));
        TEXTURE.with(|texture| {
            texture.show(bitmap);
            self.draw(texture, target);
        });
    }

    /// Enlarges with hard edges and reduces smoothly.
    pub fn draw_part(&self, texture: &Texture, part: Rect, target: Area) {
        self.context.set_image_smoothing_enabled(target.width < f64::from(part.width) * 0.98);
        let _ = self.context.draw_image_with_html_canvas_element_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh(
            &texture.canvas,
            part.x.into(),
            part.y.into(),
            part.width.into(),
            part.height.into(),
            target.x,
            target.y,
            target.width,
            target.height,
        );
    }

    /// Adds a line through some spots to the current path.
    pub fn trace(&self, spots: &mut dyn Iterator<Item = Spot>, closed: bool) {
        let start = [spots.next(), spots.next()].into_iter().flatten();
        // Going round to the second spot again joins the ends. `closePath` takes longer the more the path holds.
        let again = start.clone().filter(|_| closed);
        for (index, (x, y)) in start.chain(spots).chain(again).enumerate() {
            if index == 0 { self.context.move_to(x, y) } else { self.context.line_to(x, y) }
        }
    }

    /// Draws the lines between cells, unless the cells are so small that the lines would hide them.
    pub fn grid(&self, camera: Camera, cells: Rect, cell: Size, colour: &str) {
        if f64::from(cell.width.min(cell.height)) * camera.zoom < 5.0 * self.ratio {
            return;
        }
        let whole = camera.area(cells, cell);
        self.context.set_fill_style_str(colour);
        for x in cells.x..=cells.right() {
            self.context.fill_rect(camera.cell_area(Point::new(x, 0), cell).x, whole.y, 1.0, whole.height);
        }
        for y in cells.y..=cells.bottom() {
            self.context.fill_rect(whole.x, camera.cell_area(Point::new(0, y), cell).y, whole.width, 1.0);
        }
    }

    /// Sets up [`Surface::write`], with a size in CSS pixels.
    pub fn font(&self, size: f64, family: &str, colour: &str) {
        self.context.set_font(&format!("600 {}px {family}", (size * self.ratio).round() as i32));
        self.context.set_text_align("center");
        self.context.set_text_baseline("middle");
        self.context.set_line_join("round");
        self.context.set_line_width(3.0 * self.ratio);
        self.context.set_stroke_style_str("#000d");
        self.context.set_fill_style_str(colour);
    }

    /// Outlined text, centred on a spot and squeezed into a width.
    pub fn write(&self, text: &str, (x, y): Spot, width: f64) {
        let _ = self.context.stroke_text_with_max_width(text, x, y, width);
        let _ = self.context.fill_text_with_max_width(text, x, y, width);
    }
}
