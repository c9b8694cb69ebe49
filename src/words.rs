//! Text for people: counts with their nouns, and users' own words made safe for a terminal or a spreadsheet.

pub(crate) fn counted(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A file's name may hold anything, and must not move the cursor or start a line.
pub(crate) fn printable(name: &str) -> String {
    name.replace(char::is_control, "?")
}

/// A spreadsheet would run a cell that starts like a formula.
pub(crate) fn csv_text(text: &str) -> String {
    let text = printable(text);
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    if text.contains([',', ';', '"']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}
