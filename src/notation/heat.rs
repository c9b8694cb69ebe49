//! The formats in which a heat map can be drawn.

use super::picture::MAX_CHESSBOARD;
use super::spec::{Medium, Parting};
use super::{Format, WriteError};

/// TeX holds a whole picture in a memory of fixed size.
const MAX_IN_TIKZ: u64 = 32;

/// What a format draws on, unless it can't hold a heat map of this size.
pub(crate) fn medium(format: Format, size: u64) -> Result<Medium, WriteError> {
    let over = |most| format!("a heat map of a size over {most}");
    let (what, instead) = match format.notation().parting {
        Parting::Sheet(_) if size > MAX_CHESSBOARD => (over(MAX_CHESSBOARD), Format::Csv),
        Parting::Sheet(Medium::Tikz) if size > MAX_IN_TIKZ => (over(MAX_IN_TIKZ), Format::Svg),
        Parting::Sheet(medium) => return Ok(medium),
        _ => ("a picture of a heat map".to_owned(), Format::Svg),
    };
    Err(WriteError::CannotHold { format, what, instead })
}
