//! What a dialog's fields hold until it is accepted. The dialog owns it, and it goes with the dialog.

use super::{El, Field, choice, pair};
use crate::app::App;
use retile_model::Size;
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Draft<T>(Rc<RefCell<T>>);

impl<T: Clone + 'static> Draft<T> {
    pub fn new(value: T) -> Self {
        Self(Rc::new(RefCell::new(value)))
    }

    pub fn get(&self) -> T {
        self.0.borrow().clone()
    }

    pub fn edit<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        change(&mut self.0.borrow_mut())
    }

    pub fn text(&self, field: Field, part: fn(&mut T) -> &mut String) -> El {
        let (read, written) = (self.clone(), self.clone());
        field.live().bind(
            move |_| read.edit(|it| part(it).clone()),
            move |_, text| written.edit(|it| text.clone_into(part(it))),
        )
    }

    /// The field that most dialogs start with.
    pub fn name(&self, part: fn(&mut T) -> &mut String) -> El {
        self.text(Field::text("Name").attr("autofocus", ""), part)
    }

    pub fn number<N: Copy + Default + Into<i64> + TryFrom<i64> + 'static>(
        &self,
        field: Field,
        part: impl Fn(&mut T) -> &mut N + Copy + 'static,
    ) -> El {
        let (read, written) = (self.clone(), self.clone());
        field.live().bind_number(
            move |_| read.edit(|it| (*part(it)).into()),
            move |_, number| written.edit(|it| *part(it) = number.try_into().unwrap_or_default()),
        )
    }

    /// A width and a height, each from 1 to `greatest`.
    pub fn size(&self, labels: [&str; 2], greatest: u32, part: fn(&mut T) -> &mut Size) -> El {
        let [width, height] = labels.map(|label| Field::number(label, 1, greatest.into()));
        pair(
            self.number(width, move |it| &mut part(it).width),
            self.number(height, move |it| &mut part(it).height),
        )
    }

    pub fn choice(
        &self,
        label: &str,
        options: impl Fn(&App) -> Vec<String> + 'static,
        part: fn(&mut T) -> &mut usize,
    ) -> El {
        let (read, written) = (self.clone(), self.clone());
        choice(
            label,
            options,
            move |_| read.edit(|it| *part(it)),
            move |_, position| written.edit(|it| *part(it) = position),
        )
    }
}
