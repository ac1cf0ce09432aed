//! Preferences, kept in the browser apart from any project.

use crate::browser::window;
use retile_model::{Rgb, Rgba, css_colour};
use serde::{Deserialize, Serialize};
use std::ops::{Deref, DerefMut};

const KEY: &str = "retile-settings";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Overlay {
    pub shown: bool,
    pub colour: Rgb,
    /// The opacity is in per cent.
    pub opacity: u8,
}

impl Overlay {
    fn new(shown: bool, colour: [u8; 3], opacity: u8) -> Self {
        Self { shown, colour: Rgb(colour), opacity }
    }

    pub fn rgba(&self) -> Rgba {
        let Rgb([red, green, blue]) = self.colour;
        [red, green, blue, (u32::from(self.opacity.min(100)) * 255 / 100) as u8]
    }

    /// The colour with its opacity, as a canvas takes it.
    pub fn css(&self) -> String {
        css_colour(self.rgba())
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// 0 follows the system, 1 is light and 2 dark.
    pub theme: usize,
    /// Whether a page holds as many tiles as fit, rather than 18×10.
    pub fit_pages: bool,
    pub grid: Overlay,
    pub collision: Overlay,
    pub codes: Overlay,
    pub code_font: usize,
    pub code_size: u8,
    pub objects: bool,
    pub regions: bool,
    /// Whether RPG Maker's maps show as their players see them, rather than as tiles alone.
    pub in_game: bool,
    /// The widths of the project tree and the inspector, and the height of the palette, in CSS pixels.
    pub panes: [i32; 3],
    pub right_button: usize,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            theme: 0,
            fit_pages: crate::browser::is_phone_sized(),
            grid: Overlay::new(false, [0, 0, 0], 35),
            collision: Overlay::new(false, [255, 60, 70], 45),
            codes: Overlay::new(true, [255, 226, 92], 100),
            code_font: 0,
            code_size: 11,
            objects: true,
            regions: false,
            in_game: true,
            panes: [236, 300, 232],
            right_button: 0,
        }
    }
}

pub struct Settings {
    preferences: Preferences,
    changed: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let stored =
            window().local_storage().ok().flatten().and_then(|storage| storage.get_item(KEY).ok()?);
        let preferences =
            stored.and_then(|json| serde_json::from_slice(json.as_bytes()).ok()).unwrap_or_default();
        Self { preferences, changed: false }
    }
}

impl Settings {
    /// Where storage is blocked, preferences last for the visit.
    pub fn store(&mut self) {
        if std::mem::take(&mut self.changed)
            && let (Ok(Some(storage)), Ok(json)) =
                (window().local_storage(), serde_json::to_string(&self.preferences))
        {
            let _ = storage.set_item(KEY, &json);
        }
    }
}

impl Deref for Settings {
    type Target = Preferences;

    fn deref(&self) -> &Preferences {
        &self.preferences
    }
}

impl DerefMut for Settings {
    fn deref_mut(&mut self) -> &mut Preferences {
        self.changed = true;
        &mut self.preferences
    }
}
