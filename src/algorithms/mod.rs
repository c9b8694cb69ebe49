//! Ways to find one solution, a file each.

pub(crate) mod explicit;
