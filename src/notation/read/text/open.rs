//! From bytes to text.

use std::io::{self, Read};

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
        _ => return Ok(Box::new(decoded(whole)?)),
    };
    Err(ReadError::at(1, format!("this is {kind}, and boards are read only as text")))
}

/// From UTF-8, or from UTF-16 with a byte order mark.
#[cfg(not(target_family = "wasm"))]
fn decoded(input: impl Read) -> io::Result<impl Read> {
    Ok(encoding_rs_io::DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(input))
}

/// The same, but all at once. The decoder above would bring every other encoding's tables into a page.
#[cfg(target_family = "wasm")]
fn decoded(mut input: impl Read) -> io::Result<impl Read> {
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes)?;
    let from_utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(char::REPLACEMENT_CHARACTER as u16, unit));
        String::from_utf16_lossy(&units.collect::<Vec<_>>())
    };
    Ok(io::Cursor::new(match &bytes[..] {
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => String::from_utf8_lossy(rest).into_owned(),
    }))
}
