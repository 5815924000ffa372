//! Values that read and write as a word or a line: on a command line, in a file, and through serde.

/// Text that isn't a value of the type that was wanted. It displays as what was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseValueError(pub(crate) String);

/// Enough of the user's `text` to recognise it in a message.
pub(crate) fn quote(text: &str) -> String {
    const MOST: usize = 24;
    match text.char_indices().nth(MOST) {
        Some((end, _)) => format!("`{}...`", super::printable(&text[..end])),
        None => format!("`{}`", super::printable(text)),
    }
}

/// Has serde use a type's `Display` and `FromStr`.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = <String as serde::Deserialize>::deserialize(deserializer)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

/// Gives an enum that derives strum's `VariantArray` and `IntoStaticStr` its list, its names,
/// `Display`, `FromStr` in either letter case, and serde.
macro_rules! named_enum {
    ($type:ty) => {
        impl $type {
            /// Every value, in order.
            pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

            /// The name that it displays as and parses from.
            pub fn name(self) -> &'static str {
                self.into()
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::text::ParseValueError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let is_meant = |value: &Self| value.name().eq_ignore_ascii_case(text.trim());
                Self::ALL.iter().copied().find(is_meant).ok_or_else(|| {
                    let names = itertools::join(Self::ALL, ", ");
                    $crate::text::ParseValueError(format!("expected one of {names}"))
                })
            }
        }

        $crate::text::serde_as_text!($type);
    };
}

pub(crate) use {named_enum, serde_as_text};
