//! Python's optional arguments, for the library's builders.

pub trait With: Sized {
    fn with<T>(self, argument: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        if let Some(value) = argument { set(self, value) } else { self }
    }
}

impl<Builder> With for Builder {}
