//! This parser lets a flag take a keyword as its value.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::game::Keyword;

/// Reads a keyword. Help and error messages list all the keywords that are allowed.
pub fn keyword<K: Keyword + Send + Sync>() -> impl TypedValueParser<Value = K> {
    PossibleValuesParser::new(K::words())
        .try_map(|word| K::from_word(&word).ok_or("it is not a known word"))
}
