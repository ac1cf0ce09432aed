//! The state of the canvas in the middle of the window.

use retile_editor::view::Gestures;
use retile_model::Size;
use std::cell::Cell;

/// What the camera needs to know of a scene, given the state `S` of the page.
pub struct Framing<S> {
    /// The id under which the scene's camera is remembered.
    pub camera: u32,
    pub content: fn(&S) -> Size,
    /// The greatest zoom that fitting takes, in CSS pixels.
    pub fit_limit: f64,
}

impl<S> Clone for Framing<S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Framing<S> {}

#[derive(Default)]
pub struct Stage<S> {
    pub scene: Cell<Option<Framing<S>>>,
    pub size: Cell<Size>,
    /// The zoom under which a scene is not opened, after the id of its camera.
    pub least_zoom: Option<(u32, f64)>,
    pub gestures: Gestures,
    pub space_held: bool,
    /// Whether Space was used to pan, and so was no tap.
    pub space_used: bool,
}

impl<S> Stage<S> {
    /// The size of the canvas, in the screen's pixels.
    pub fn size(&self) -> Size {
        self.size.get()
    }
}
