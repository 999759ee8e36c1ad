//! Enums whose variants are words in files and reports.

/// A closed set of words, so that readers, writers, messages and schemas share one list.
pub trait Keyword: Copy + PartialEq + 'static {
    const ALL: &'static [Self];

    fn word(self) -> &'static str;

    /// Reads a word in any case.
    fn from_word(text: &str) -> Option<Self> {
        // Nearly every word is written exactly, and that is much quicker to test.
        let exact = Self::ALL.iter().find(|keyword| keyword.word() == text);
        let is_meant = |keyword: &&Self| keyword.word().eq_ignore_ascii_case(text.trim());
        exact.or_else(|| Self::ALL.iter().find(is_meant)).copied()
    }

    fn words() -> impl Iterator<Item = &'static str> + Clone {
        Self::ALL.iter().map(|keyword| keyword.word())
    }
}

/// Declares an enum that is a [`Keyword`], and displays and serializes as its word.
macro_rules! keywords {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $word:literal),+ $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis enum $name {
            $($(#[$variant_meta])* $variant),+
        }

        impl $crate::game::Keyword for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),+
                }
            }
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.write_str($crate::game::Keyword::word(*self))
            }
        }

        impl<'de> ::serde::Deserialize<'de> for $name {
            fn deserialize<D: ::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let word = <String as ::serde::Deserialize>::deserialize(deserializer)?;
                <Self as $crate::game::Keyword>::from_word(&word).ok_or_else(|| ::serde::de::Error::custom(format_args!("unknown word `{word}`")))
            }
        }

        impl ::serde::Serialize for $name {
            fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str($crate::game::Keyword::word(*self))
            }
        }
    };
}
pub(crate) use keywords;
