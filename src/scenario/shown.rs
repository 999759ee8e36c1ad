//! A target may leave a value out, or show that it is `none`, and the two are different.

/// Leaving a value out is never matched, while showing `none` is an answer like any other.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Shown<T> {
    #[default]
    Absent,
    None,
    Is(T),
}

impl<T> Shown<T> {
    pub fn get(self) -> Option<T> {
        if let Self::Is(value) = self { Some(value) } else { None }
    }

    pub fn as_ref(&self) -> Shown<&T> {
        match self {
            Self::Absent => Shown::Absent,
            Self::None => Shown::None,
            Self::Is(value) => Shown::Is(value),
        }
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    /// Returns the value that a check compares, or `None` if the target left it out.
    pub(super) fn into_value(
        self,
        convert: impl FnOnce(T) -> super::Value,
    ) -> Option<super::Value> {
        match self {
            Self::Absent => None,
            Self::None => Some(super::Value::None),
            Self::Is(value) => Some(convert(value)),
        }
    }
}

/// This is for a target that does show the value, so the result is never `Absent`.
impl<T> From<Option<T>> for Shown<T> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::None, Self::Is)
    }
}
