use crate::{Orientation, Point, Rect, Rgb, Rgba, Size, TRANSPARENT};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

/// Pixels that stay in their file until they are first looked at.
struct Deferred {
    decode: Arc<dyn Fn() -> Vec<Rgba> + Send + Sync>,
    /// Shared by the copies, so that the original knows what decoding one of them found.
    is_damaged: Arc<AtomicBool>,
    pixels: OnceLock<Vec<Rgba>>,
}

/// Pixels, row by row.
#[derive(Clone, Default)]
pub struct Bitmap {
    size: Size,
    /// Empty while `deferred` has them.
    pixels: Vec<Rgba>,
    deferred: Option<Arc<Deferred>>,
}

impl Bitmap {
    /// All transparent.
    pub fn new(size: Size) -> Self {
        Self::filled(size, TRANSPARENT)
    }

    pub fn filled(size: Size, colour: Rgba) -> Self {
        Self { size, pixels: vec![colour; size.area() as usize], deferred: None }
    }

    pub fn from_fn(size: Size, colour: impl FnMut(Point) -> Rgba) -> Self {
        let mut pixels = Vec::with_capacity(size.area() as usize);
        pixels.extend(size.rect().points().map(colour));
        Self { size, pixels, deferred: None }
    }

    /// `None` unless there is exactly one pixel for each place.
    pub fn from_pixels(size: Size, pixels: Vec<Rgba>) -> Option<Self> {
        (pixels.len() as u64 == size.area()).then_some(Self { size, pixels, deferred: None })
    }

    /// A bitmap whose file states this size. It takes no time and no memory until it is drawn.
    pub fn deferred(size: Size, decode: impl Fn() -> Option<Self> + Send + Sync + 'static) -> Self {
        let is_damaged = Arc::new(AtomicBool::new(false));
        let found = is_damaged.clone();
        let pixels = move || {
            let decoded = decode().filter(|it| it.size == size);
            found.store(decoded.is_none(), Ordering::Relaxed);
            decoded.unwrap_or_else(|| Self::new(size)).into_pixels()
        };
        Self::waiting(size, Arc::new(pixels), is_damaged)
    }

    fn waiting(
        size: Size,
        decode: Arc<dyn Fn() -> Vec<Rgba> + Send + Sync>,
        is_damaged: Arc<AtomicBool>,
    ) -> Self {
        let deferred = Deferred { decode, is_damaged, pixels: OnceLock::new() };
        Self { size, pixels: Vec::new(), deferred: Some(Arc::new(deferred)) }
    }

    /// A copy that decodes its pixels apart from this bitmap, so that they go with it. `None` unless they still wait.
    pub fn deferred_copy(&self) -> Option<Self> {
        let deferred = self.deferred.as_ref().filter(|_| self.is_deferred())?;
        Some(Self::waiting(self.size, deferred.decode.clone(), deferred.is_damaged.clone()))
    }

    /// Whether its file failed to decode when its pixels were asked for, which left them transparent.
    pub fn is_damaged(&self) -> bool {
        self.deferred.as_ref().is_some_and(|deferred| deferred.is_damaged.load(Ordering::Relaxed))
    }

    /// Whether asking for its pixels would first decode a file.
    pub fn is_deferred(&self) -> bool {
        self.deferred.as_ref().is_some_and(|deferred| deferred.pixels.get().is_none())
    }

    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub fn pixels(&self) -> &[Rgba] {
        self.deferred.as_ref().map_or(&self.pixels, |it| it.pixels.get_or_init(&*it.decode))
    }

    #[inline]
    pub fn pixels_mut(&mut self) -> &mut [Rgba] {
        if self.deferred.is_some() {
            (self.pixels, self.deferred) = (self.pixels().to_vec(), None);
        }
        &mut self.pixels
    }

    /// Gives up the pixels without copying them.
    pub fn into_pixels(mut self) -> Vec<Rgba> {
        self.pixels_mut();
        self.pixels
    }

    pub fn bytes(&self) -> &[u8] {
        self.pixels().as_flattened()
    }

    #[inline]
    pub fn row(&self, y: u32) -> &[Rgba] {
        &self.pixels()[y as usize * self.size.width as usize..][..self.size.width as usize]
    }

    #[inline]
    pub fn row_mut(&mut self, y: u32) -> &mut [Rgba] {
        let width = self.size.width as usize;
        &mut self.pixels_mut()[y as usize * width..][..width]
    }

    #[inline]
    fn index(&self, at: Point) -> Option<usize> {
        ((at.x as u32) < self.size.width && (at.y as u32) < self.size.height)
            .then(|| at.y as usize * self.size.width as usize + at.x as usize)
    }

    /// Transparent outside the bitmap.
    #[inline]
    pub fn get(&self, at: Point) -> Rgba {
        self.index(at).map_or(TRANSPARENT, |index| self.pixels()[index])
    }

    /// Does nothing outside the bitmap.
    #[inline]
    pub fn set(&mut self, at: Point, colour: Rgba) {
        if let Some(index) = self.index(at) {
            self.pixels_mut()[index] = colour;
        }
    }

    /// What lies outside the bitmap comes out transparent.
    pub fn crop(&self, rect: Rect) -> Self {
        if self.size.rect().intersection(rect) == Some(rect) {
            let mut pixels = Vec::with_capacity(rect.size().area() as usize);
            for y in rect.y..rect.bottom() {
                pixels.extend_from_slice(&self.row(y as u32)[rect.x as usize..rect.right() as usize]);
            }
            return Self { size: rect.size(), pixels, deferred: None };
        }
        let mut part = Self::new(rect.size());
        part.paste(self, Point::new(rect.x.saturating_neg(), rect.y.saturating_neg()));
        part
    }

    /// Replaces pixels, without blending, clipped to this bitmap.
    pub fn paste(&mut self, source: &Self, at: Point) {
        self.combine(source, at, <[Rgba]>::copy_from_slice);
    }

    /// Calls `rows` with each pair of rows that overlap when `source` lies at `at`.
    #[inline]
    pub fn combine(&mut self, source: &Self, at: Point, mut rows: impl FnMut(&mut [Rgba], &[Rgba])) {
        let Some(shared) = self.size.rect().intersection(Rect::at(at, source.size)) else { return };
        let width = shared.width as usize;
        let (ours, theirs) = (self.size.width as usize, source.size.width as usize);
        let (target, source) = (self.pixels_mut(), source.pixels());
        for y in shared.y..shared.bottom() {
            let from =
                &source[y.abs_diff(at.y) as usize * theirs + shared.x.abs_diff(at.x) as usize..][..width];
            rows(&mut target[y as usize * ours + shared.x as usize..][..width], from);
        }
    }

    pub fn oriented(&self, orientation: Orientation) -> Self {
        let size = orientation.size(self.size);
        Self::from_fn(size, |at| self.get(orientation.source(at, size)))
    }

    /// Scaled by nearest neighbour.
    pub fn resized(&self, size: Size) -> Self {
        if self.size.area() == 0 || size.area() == 0 {
            return Self::new(size);
        }
        let scale = |at: u32, from: u32, to: u32| (u64::from(at) * u64::from(from) / u64::from(to)) as u32;
        let columns = Vec::from_iter((0..size.width).map(|x| scale(x, self.size.width, size.width) as usize));
        let mut pixels = Vec::with_capacity(size.area() as usize);
        for y in 0..size.height {
            let row = self.row(scale(y, self.size.height, size.height));
            pixels.extend(columns.iter().map(|&x| row[x]));
        }
        Self { size, pixels, deferred: None }
    }

    /// Makes every opaque pixel of this colour transparent.
    pub fn apply_key(&mut self, key: Rgb) {
        self.pixels_mut()
            .iter_mut()
            .filter(|pixel| **pixel == key.opaque())
            .for_each(|pixel| *pixel = TRANSPARENT);
    }

    /// Whether nothing in it can be seen.
    pub fn is_blank(&self) -> bool {
        self.pixels().iter().all(|pixel| pixel[3] == 0)
    }
}

impl PartialEq for Bitmap {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.pixels() == other.pixels()
    }
}

impl Eq for Bitmap {}

impl Hash for Bitmap {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.size, self.bytes()).hash(state);
    }
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bitmap({}, starting {:?})", self.size, &self.pixels()[..self.pixels().len().min(8)])
    }
}
