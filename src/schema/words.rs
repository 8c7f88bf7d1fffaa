//! Values that a file spells as one word.

/// The option whose name is `word`, in any letter case, and with spaces or `_` for hyphens.
pub(crate) fn choose<T: Copy>(
    word: &str,
    options: &[T],
    name_of: impl Fn(T) -> &'static str,
) -> Result<T, String> {
    let spaced = word.replace('_', " ");
    let hyphenated = spaced.split_whitespace().collect::<Vec<&str>>().join("-");
    let mut names = Vec::new();
    for &option in options {
        if name_of(option).eq_ignore_ascii_case(&hyphenated) {
            return Ok(option);
        }
        names.push(name_of(option));
    }
    Err(format!("{word:?} is not one of {}", names.join(", ")))
}

/// Declares an enum that a file spells as one word, in any letter case. The first is the default.
macro_rules! word_enum {
    (
        $(#[$doc:meta])*
        $name:ident { $first:ident = $first_word:literal $(, $variant:ident = $word:literal)* }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(into = "&str", try_from = "String")]
        pub(crate) enum $name { #[default] $first, $($variant),* }

        impl $name {
            pub const ALL: &[Self] = &[Self::$first, $(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self {
                    Self::$first => $first_word,
                    $(Self::$variant => $word,)*
                }
            }
        }

        impl From<$name> for &str {
            fn from(value: $name) -> Self {
                value.name()
            }
        }

        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(word: String) -> Result<Self, String> {
                crate::schema::choose(&word, Self::ALL, Self::name)
            }
        }

        impl crate::schema::WordValue for $name {
            fn words(&self) -> Vec<&'static str> {
                vec![$first_word, $($word),*]
            }

            fn word(&self) -> &'static str {
                self.name()
            }

            fn set_word(&mut self, word: &str) {
                *self = Self::try_from(word.to_owned()).unwrap_or(*self);
            }
        }

        impl crate::schema::KeyValue for $name {
            fn field(&mut self) -> crate::schema::Field<'_> {
                crate::schema::Field::Word(self)
            }
        }
    };
}

pub(crate) use word_enum;
