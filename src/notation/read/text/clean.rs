//! Undoes what editors, terminals and web pages do to text, so that the readers see plain marks.

/// Appends one line, and says whether it was plain ASCII already.
pub(super) fn append(clean: &mut String, text: &str) -> Result<bool, &'static str> {
    if text.bytes().fold(true, |is_plain, byte| is_plain & (matches!(byte, b' '..=b'~') | (byte == b'\t'))) {
        clean.push_str(text);
        return Ok(true);
    }
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\0' => {
                return Err(
                    "this has a zero byte, so it is not text, or is UTF-16 with no byte-order mark; save it as UTF-8",
                );
            }
            '\u{85}' | '\u{2028}' | '\u{2029}' => {
                return Err("this has a Unicode line separator; save it with ordinary line ends");
            }
            // A terminal's colour code.
            '\u{1B}' if characters.next_if_eq(&'[').is_some() => drop(characters.find(|end| matches!(end, '@'..='~'))),
            '\u{1A}' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}' => {}
            '…' => clean.push_str("..."),
            other => clean.push(plain(other)),
        }
    }
    Ok(false)
}

fn plain(character: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match character {
        '\t' => '\t',
        '‘' | '’' => '\'',
        '“' | '”' | '„' => '"',
        '‐'..='―' | '−' => '-',
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => '|',
        '！'..='～' => char::from_u32(character as u32 - FULL_WIDTH_OFFSET).unwrap_or(character),
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}
