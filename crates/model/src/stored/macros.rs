//! Each macro declares a stored type from a list, with the conversions to and from the model's type.

/// A struct, as a JSON object. A field with `= default` is left out while it has that value, and gets it where it is
/// absent. The fields after `apart` are stored in parts of their own, and come back empty.
macro_rules! record {
    ($name:ident { $($field:ident: $type:ty $(= $default:expr)?),* $(,)? } $(apart { $($apart:ident),* })?) => {
        const _: () = {
            #[derive(serde::Serialize, serde::Deserialize)]
            pub struct Record {$(
                $(
                    #[serde(default, skip_serializing_if = "Option::is_none")]
                    #[doc = stringify!($default)]
                )?
                $field: record!(@type $type $(, $default)?),
            )*}

            impl Storable for $name {
                type Form = Record;

                fn store(&self) -> Record {
                    let Self { $($field,)* $($($apart: _,)*)? } = self;
                    Record { $($field: record!(@store $field, $type $(, $default)?),)* }
                }

                fn restore(Record { $($field,)* }: Record) -> Self {
                    Self {
                        $($field: record!(@restore $field $(, $default)?),)*
                        $($($apart: Default::default(),)*)?
                    }
                }
            }
        };
    };
    (@type $type:ty) => { <$type as Storable>::Form };
    (@type $type:ty, $default:expr) => { Option<<$type as Storable>::Form> };
    (@store $field:ident, $type:ty) => { $field.store() };
    (@store $field:ident, $type:ty, $default:expr) => {
        <$type as PartialEq>::ne($field, &$default).then(|| $field.store())
    };
    (@restore $field:ident) => { Storable::restore($field) };
    (@restore $field:ident, $default:expr) => {
        match $field {
            Some(form) => Storable::restore(form),
            None => $default,
        }
    };
}

/// An enum, as a variant's name or as an object with that one key.
macro_rules! variants {
    ($name:ident { $(
        $variant:ident $(($($item:ident: $item_type:ty),*))? $({ $($field:ident: $type:ty),* $(,)? })?
    ),* $(,)? }) => {
        const _: () = {
            #[derive(serde::Serialize, serde::Deserialize)]
            #[allow(clippy::large_enum_variant, clippy::enum_variant_names, reason = "it mirrors the model")]
            pub enum Variant {$(
                $variant $(($(<$item_type as Storable>::Form),*))? $({ $($field: <$type as Storable>::Form),* })?,
            )*}

            impl Storable for $name {
                type Form = Variant;

                fn store(&self) -> Variant {
                    match self {$(
                        Self::$variant $(($($item),*))? $({ $($field),* })? => {
                            Variant::$variant $(($($item.store()),*))? $({ $($field: $field.store()),* })?
                        }
                    )*}
                }

                fn restore(form: Variant) -> Self {
                    match form {$(
                        Variant::$variant $(($($item),*))? $({ $($field),* })? => Self::$variant
                            $(($(Storable::restore($item)),*))? $({ $($field: Storable::restore($field)),* })?,
                    )*}
                }
            }
        };
    };
}

/// Structs around one value, as that value.
macro_rules! wrappers {
    ($($name:ident($type:ty)),* $(,)?) => {$(
        impl Storable for $name {
            type Form = <$type as Storable>::Form;

            fn store(&self) -> Self::Form {
                self.0.store()
            }

            fn restore(form: Self::Form) -> Self {
                Self(Storable::restore(form))
            }
        }
    )*};
}

/// The fields of a [`crate::Document`] other than its project and sources, each with the method of
/// [`super::SectionWriter`] and [`super::SectionReader`] that stores it.
macro_rules! sections {
    ($($layout:ident $field:ident),* $(,)?) => {
        pub fn write_sections(saved: &Document, now: &Document, writer: &mut impl SectionWriter) {
            let Document { project: _, sources: _, $($field,)* } = now;
            $(writer.$layout(stringify!($field), &saved.$field, $field);)*
        }

        pub fn read_sections<R: SectionReader>(base: &Document, document: &mut Document, reader: &mut R) -> Result<(), R::Error> {
            $(reader.$layout(stringify!($field), &base.$field, &mut document.$field)?;)*
            Ok(())
        }
    };
}
