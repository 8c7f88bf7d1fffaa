//! How values are spelt in files.

use serde::Deserialize;

/// The option whose name is `word`, in any letter case.
pub(crate) fn choose<T: Copy>(
    word: &str,
    options: &[T],
    name: impl Fn(T) -> &'static str,
) -> Result<T, String> {
    let hyphenated = word.replace('_', " ").split_whitespace().collect::<Vec<_>>().join("-");
    let found = options.iter().copied().find(|&it| name(it).eq_ignore_ascii_case(&hyphenated));
    found.ok_or_else(|| {
        let names: Vec<&str> = options.iter().copied().map(&name).collect();
        format!("{word:?} is not one of {}", names.join(", "))
    })
}

/// An enum that a rules file spells as one word, in any letter case. The first is the default.
macro_rules! word_enum {
    ($(#[$doc:meta])* $name:ident { $first:ident = $first_word:literal $(, $variant:ident = $word:literal)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(into = "&str", try_from = "String")]
        pub(crate) enum $name { #[default] $first, $($variant),* }

        impl $name {
            pub const ALL: &[Self] = &[Self::$first, $(Self::$variant),*];
        }

        impl From<$name> for &str {
            fn from(value: $name) -> Self {
                [$first_word, $($word),*][value as usize]
            }
        }

        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(word: String) -> Result<Self, String> {
                crate::rules::choose(&word, Self::ALL, Self::into)
            }
        }
    };
}
pub(super) use word_enum;

/// Reads exactly two numbers. Left to itself, the TOML reader would ignore a third.
pub(super) fn pair<'de, D: serde::Deserializer<'de>>(reader: D) -> Result<glam::DVec2, D::Error> {
    match Vec::<f64>::deserialize(reader)?[..] {
        [x, y] => Ok(glam::DVec2::new(x, y)),
        _ => Err(serde::de::Error::custom("expected two numbers: [forward, right]")),
    }
}

/// Keeps a key out of a saved file while it has its default.
pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
