//! From bytes to text.

use std::io::{self, Read};

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::notation::{ReadError, picture};

const NOT_OURS: &str =
    "this is a picture, and one is read only as queens wrote it, up to size 100: this one is not, or has been changed";

/// The input as valid UTF-8, or the boards in it if it is one of our pictures.
pub fn text_of<'a>(mut input: Box<dyn Read + 'a>) -> Result<Box<dyn Read + 'a>, ReadError> {
    let mut start = Vec::new();
    input.by_ref().take(4).read_to_end(&mut start)?;
    // The empty end keeps a terminal from being asked again, once it has ended.
    let whole = io::Cursor::new(start.clone()).chain(input).chain(io::empty());
    let kind = match start[..] {
        [0x89, b'P', b'N', b'G'] | [b'<', b's', b'v', b'g'] | [b'%', b'T', b'i', b'k'] => {
            let boards = picture::boards_in(whole)?.ok_or_else(|| ReadError::at(1, NOT_OURS))?;
            return Ok(Box::new(io::Cursor::new(boards)));
        }
        [0xFF, 0xD8, 0xFF, _] => "a picture",
        [b'P', b'K', 3, 4] => "a zip archive or a spreadsheet (save a sheet as CSV)",
        [0x1F, 0x8B, ..] => "a gzip archive",
        [b'%', b'P', b'D', b'F'] => "a PDF",
        _ => {
            return Ok(Box::new(DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).build(whole)));
        }
    };
    Err(ReadError::at(1, format!("this is {kind}, and boards are read only as text")))
}
