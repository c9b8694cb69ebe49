//! The boards inside a picture, so that it can be read back. They are kept as JSON, with a checksum of
//! the drawing: a picture that has been edited may no longer show them, and is refused.

use std::io::{self, Cursor, Read};

/// More than the largest sheet takes.
const MAX_BYTES: u64 = 1 << 27;
const MAX_PIXEL_BYTES: usize = 1 << 28;

pub(super) const PNG_KEYWORD: &str = "queens";
pub(super) const SVG_TAGS: [&str; 2] = ["<metadata id=\"queens\">", "</metadata>\n"];
pub(super) const TIKZ_TAGS: [&str; 2] = ["% boards: ", "\n"];

/// A board's JSON in ASCII with no space, whatever its regions' marks. No mark has a `%`.
pub(super) fn escaped(json: &str) -> String {
    let escape = |byte: u8| if byte.is_ascii_graphic() { char::from(byte).to_string() } else { format!("%{byte:02X}") };
    json.bytes().map(escape).collect()
}

fn unescaped(text: &str) -> Option<String> {
    let mut parts = text.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        let (code, rest) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(code, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}

/// `boards` is the JSON of each, with spaces between.
pub(super) fn sealed(boards: &str, drawing: &[u8]) -> String {
    format!("{:08x} {boards}", crc32fast::hash(drawing))
}

/// A line of JSON for each, if the picture is as it was written.
pub(in crate::notation) fn boards_in(picture: impl Read) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    picture.take(MAX_BYTES).read_to_end(&mut bytes)?;
    let parts = match bytes.first() {
        Some(b'<') => text_parts(bytes, SVG_TAGS),
        Some(b'%') => text_parts(bytes, TIKZ_TAGS),
        _ => png_parts(bytes),
    };
    Ok(parts.and_then(|(seal, drawing)| {
        let boards = seal.split_once(' ')?.1;
        (sealed(boards, &drawing) == seal).then(|| unescaped(&boards.replace(' ', "\n")))?
    }))
}

fn text_parts(bytes: Vec<u8>, tags: [&str; 2]) -> Option<(String, Vec<u8>)> {
    let text = String::from_utf8(bytes).ok()?.replace("\r\n", "\n");
    let (seal, drawing) = text.split_once(tags[0])?.1.split_once(tags[1])?;
    Some((seal.to_owned(), drawing.trim_end().into()))
}

fn png_parts(bytes: Vec<u8>) -> Option<(String, Vec<u8>)> {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let seal = reader.info().uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == PNG_KEYWORD)?.text.clone();
    let mut pixels = vec![0; reader.output_buffer_size().filter(|&size| size <= MAX_PIXEL_BYTES)?];
    reader.next_frame(&mut pixels).ok()?;
    Some((seal, pixels))
}
