//! The values that a user gave to settings.

use super::settings::{Kind, ON, Setting};
use retile_model::{Rect, Rgb};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const GREATEST_FACTOR: f64 = 4096.0;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingError {
    #[error("enter a whole number from {0} to {1}")]
    Number(u64, u64),
    #[error("a scale is above 0 and at most 4096")]
    Factor,
    #[error("write a colour as RRGGBB")]
    Colour,
    #[error("write an area as X,Y,WIDTH,HEIGHT, in cells")]
    Area,
    #[error("choose one of {0}")]
    Choice(String),
}

/// The values as typed, by their settings' ids. Any other setting has its default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings(BTreeMap<String, String>);

impl Setting {
    pub fn check(&self, text: &str) -> Result<(), SettingError> {
        let (is_sound, error) = match self.kind {
            Kind::Flag | Kind::Text => return Ok(()),
            Kind::Number { least, greatest, .. } => (
                text.parse().is_ok_and(|number| (least..=greatest).contains(&number)),
                SettingError::Number(least, greatest),
            ),
            Kind::Factor => (factor(text).is_some(), SettingError::Factor),
            Kind::Colour => (text.parse::<Rgb>().is_ok(), SettingError::Colour),
            Kind::Area => (area(text).is_some(), SettingError::Area),
            Kind::Choice(choices) => {
                let values: Vec<_> = choices.iter().map(|choice| choice.0).collect();
                (values.contains(&text), SettingError::Choice(values.join(", ")))
            }
        };
        if is_sound { Ok(()) } else { Err(error) }
    }
}

impl Settings {
    /// An empty text stands for the default.
    pub fn set(&mut self, setting: &Setting, text: &str) -> Result<(), SettingError> {
        let text = text.trim();
        if !text.is_empty() {
            setting.check(text)?;
        }
        self.put(setting, text);
        Ok(())
    }

    /// Sets a value without checking it.
    pub fn put(&mut self, setting: &Setting, value: impl ToString) {
        self.0.insert(setting.id.to_owned(), value.to_string());
    }

    /// Removes a value, and returns it as typed.
    pub fn take(&mut self, setting: &Setting) -> Option<String> {
        self.0.remove(setting.id)
    }

    pub fn switch(&mut self, setting: &Setting, on: bool) {
        self.put(setting, if on { ON } else { "" });
    }

    /// The value as typed. `None` if the user gave none.
    pub fn given(&self, setting: &Setting) -> Option<&str> {
        self.0.get(setting.id).map(String::as_str)
    }

    pub fn text(&self, setting: &Setting) -> &str {
        self.given(setting).filter(|text| !text.is_empty()).unwrap_or(setting.default)
    }

    pub fn flag(&self, setting: &Setting) -> bool {
        self.text(setting) == ON
    }

    /// `None` where the setting has neither a value nor a default.
    pub fn number<Number: std::str::FromStr>(&self, setting: &Setting) -> Option<Number> {
        self.text(setting).parse().ok()
    }

    pub fn factor(&self, setting: &Setting) -> f64 {
        factor(self.text(setting)).unwrap_or(1.0)
    }

    pub fn colour(&self, setting: &Setting) -> Option<Rgb> {
        self.text(setting).parse().ok()
    }

    pub fn area(&self, setting: &Setting) -> Option<Rect> {
        area(self.text(setting))
    }
}

fn factor(text: &str) -> Option<f64> {
    let text = text.trim_end_matches(['×', 'x']);
    let (times, over) = text.split_once('/').unwrap_or((text, "1"));
    let factor = times.trim().parse::<f64>().ok()? / over.trim().parse::<f64>().ok()?;
    (factor > 0.0 && factor <= GREATEST_FACTOR).then_some(factor)
}

fn area(text: &str) -> Option<Rect> {
    let numbers: Vec<u16> =
        text.split(',').map(|number| number.trim().parse().ok()).collect::<Option<_>>()?;
    let [x, y, width @ (1..), height @ (1..)] = numbers[..] else { return None };
    Some(Rect::new(x.into(), y.into(), width.into(), height.into()))
}
