//! The stored form of each type: what its JSON holds in a project file and in autosave.
//!
//! The names listed here are those in users' files, so they never change, whatever happens to the model. Each list
//! must name every field or variant of its type, or it does not compile. To store a new field, add a line with the
//! value that older files should get: `offset: Point = Point::default(),`.

#[macro_use]
mod macros;
mod version_1;
mod version_2;

pub use version_2::{read_sections, write_sections};

use crate::scene::Scene;
use crate::{Document, MapId};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::{BTreeMap, BTreeSet};
use std::num::{NonZeroU16, NonZeroU32};
use std::sync::Arc;

/// A type that has a stored form.
pub trait Storable {
    type Form: Serialize + DeserializeOwned;

    fn store(&self) -> Self::Form;
    fn restore(form: Self::Form) -> Self;
}

pub type Form<T> = <T as Storable>::Form;

/// A scene as it is stored, whether or not that is in line with its map.
pub fn scene_mut(document: &mut Document, map: MapId) -> Option<&mut Scene> {
    Arc::make_mut(&mut document.scenes).get_mut(&map).map(Arc::make_mut)
}

/// Is shown each section of a document, as it was saved and as it is now.
pub trait SectionWriter {
    fn whole<T: Storable + Default + PartialEq>(&mut self, section: &str, saved: &T, now: &T);

    fn by_id<Id, T>(&mut self, section: &str, saved: &BTreeMap<Id, T>, now: &BTreeMap<Id, T>)
    where
        Id: Storable<Form = NonZeroU32> + Ord,
        T: Storable + PartialEq;
}

/// Fills in each section of a document, and is shown that of a document that it may take from.
pub trait SectionReader {
    type Error;

    fn whole<T: Storable + Clone>(
        &mut self,
        section: &str,
        base: &T,
        field: &mut T,
    ) -> Result<(), Self::Error>;

    fn by_id<Id, T>(
        &mut self,
        section: &str,
        base: &BTreeMap<Id, T>,
        field: &mut Arc<BTreeMap<Id, T>>,
    ) -> Result<(), Self::Error>
    where
        Id: Storable<Form = NonZeroU32> + Ord + Clone,
        T: Storable + Clone;
}

macro_rules! as_itself {
    ($($plain:ty),*) => {$(
        impl Storable for $plain {
            type Form = Self;

            fn store(&self) -> Self {
                self.to_owned()
            }

            fn restore(form: Self) -> Self {
                form
            }
        }
    )*};
}

as_itself!(bool, u8, u16, u32, u64, usize, i8, i16, i32, i64, f64, NonZeroU16, NonZeroU32, String);

impl<T: Storable> Storable for Option<T> {
    type Form = Option<T::Form>;

    fn store(&self) -> Self::Form {
        self.as_ref().map(T::store)
    }

    fn restore(form: Self::Form) -> Self {
        form.map(T::restore)
    }
}

impl<T: Storable> Storable for Vec<T> {
    type Form = Vec<T::Form>;

    fn store(&self) -> Self::Form {
        self.iter().map(T::store).collect()
    }

    fn restore(form: Self::Form) -> Self {
        form.into_iter().map(T::restore).collect()
    }
}

impl<T: Storable, const N: usize> Storable for [T; N]
where
    [T::Form; N]: Serialize + DeserializeOwned,
{
    type Form = [T::Form; N];

    fn store(&self) -> Self::Form {
        self.each_ref().map(T::store)
    }

    fn restore(form: Self::Form) -> Self {
        form.map(T::restore)
    }
}

impl<T: Storable> Storable for Arc<T> {
    type Form = T::Form;

    fn store(&self) -> Self::Form {
        T::store(self)
    }

    fn restore(form: Self::Form) -> Self {
        Self::new(T::restore(form))
    }
}

impl<T: Storable> Storable for Box<T> {
    type Form = Box<T::Form>;

    fn store(&self) -> Self::Form {
        Box::new(T::store(self))
    }

    fn restore(form: Self::Form) -> Self {
        Self::new(T::restore(*form))
    }
}

impl<A: Storable, B: Storable> Storable for (A, B) {
    type Form = (A::Form, B::Form);

    fn store(&self) -> Self::Form {
        (self.0.store(), self.1.store())
    }

    fn restore((first, second): Self::Form) -> Self {
        (A::restore(first), B::restore(second))
    }
}

/// As a list of pairs, since JSON's keys can only be text.
impl<K: Storable + Ord, V: Storable> Storable for BTreeMap<K, V> {
    type Form = Vec<(K::Form, V::Form)>;

    fn store(&self) -> Self::Form {
        self.iter().map(|(key, value)| (key.store(), value.store())).collect()
    }

    fn restore(form: Self::Form) -> Self {
        form.into_iter().map(<(K, V)>::restore).collect()
    }
}

impl<T: Storable + Ord> Storable for BTreeSet<T> {
    type Form = Vec<T::Form>;

    fn store(&self) -> Self::Form {
        self.iter().map(T::store).collect()
    }

    fn restore(form: Self::Form) -> Self {
        form.into_iter().map(T::restore).collect()
    }
}
