//! From bytes to numbered lines, whatever the editor or system that saved them.

use std::io::Read;

use super::ReadError;

const MAX_INPUT_MIB: u64 = 256;

/// UTF-8, or UTF-16 of either byte order.
pub(super) fn decode(input: impl Read) -> Result<String, ReadError> {
    let mut bytes = Vec::new();
    input.take((MAX_INPUT_MIB << 20) + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_INPUT_MIB << 20 {
        return Err(ReadError::TooLarge { reason: format!("the input is over the limit of {MAX_INPUT_MIB} MiB") });
    }
    let unit: Option<fn([u8; 2]) -> u16> = match bytes[..] {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => Some(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => Some(u16::from_be_bytes),
        _ => None,
    };
    // What can't be decoded becomes U+FFFD, which every reader then refuses with its line.
    Ok(match unit {
        Some(unit) => {
            let (pairs, odd_byte) = bytes.as_chunks();
            let units = pairs.iter().copied().map(unit).chain(odd_byte.iter().map(|_| 0xFFFD));
            char::decode_utf16(units).map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
        }
        None => String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()),
    })
}

/// With `\n` for every kind of line end, and without the marks that editors add unseen.
pub(super) fn normalise(text: &str) -> String {
    let mut clean = String::with_capacity(text.len());
    let mut characters = text.trim_end_matches('\u{1A}').chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\u{FEFF}' | '\u{200B}' => {}
            '\r' if characters.peek() == Some(&'\n') => {}
            '\r' => clean.push('\n'),
            other => clean.push(other),
        }
    }
    clean
}

/// The lines that are not blank, trimmed, each with its number from 1.
pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// A piece of the input, made short and safe to show in a message.
pub(super) fn quoted(piece: &str) -> String {
    const SHOWN: usize = 40;
    match piece.char_indices().nth(SHOWN) {
        Some((cut, _)) => format!("{:?}...", &piece[..cut]),
        None => format!("{piece:?}"),
    }
}
