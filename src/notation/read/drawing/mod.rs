//! What a grid's cells mean, whether it is drawn in lines or held in data.

pub mod map;
pub mod marks;
pub mod numbered;
pub mod row;
