//! The library's public face. It checks a request against the limits, and picks the method.

mod count;
mod error;
mod goal;
mod list;
mod solve;

pub use count::{Count, CountReport, Method, count};
pub use error::SearchError;
pub use list::{List, ListEnd, ListReport};
pub use solve::solve;
