//! The two ways that most programs print a board. They read just as they would the long way, but quickly
//! enough for millions of boards.

use crate::board::{Board, EMPTY_ROW};
use crate::notation::read::draft::{Draft, Form, LEAST_SURE_SIZE, Queens};
use crate::notation::read::drawing::row::Row;
use crate::notation::read::found::Found;
use crate::notation::read::numbers::Numbers;
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::read::text::words;
use crate::notation::{Format, grid};

/// A line of just a list that can be nothing else: a solution, one with empty rows, or one like the last.
pub fn read_list(scan: &mut Scan<'_>) -> Taken {
    let lists = &scan.memory.lists;
    let Some(line) = scan.source.peek(0).filter(|line| !line.is_cut && lists.serial.is_none()) else {
        return Ok(false);
    };
    let listed = if scan.options.is_puzzle() { line.text.as_bytes() } else { without_serial(line.text.as_bytes()) };
    let (bytes, is_literal) = match listed.trim_ascii() {
        [b'[', inner @ .., b']'] | [b'(', inner @ .., b')'] => (inner, true),
        bare => (bare, false),
    };
    let Some(entries) = entries(bytes, lists.last_length) else { return Ok(false) };
    let (first, is_heading) = (entries[0], entries[0].abs_diff(entries[1]) == 1);
    // A row's label may stand at both its ends.
    let has_inner_column =
        |list: &Numbers| list.iter().skip(1).flatten().any(|entry| entry > 1 && entry != first.into());
    let list = Numbers::of_small(entries, line.number);
    let is_plain = match list.has_blank() {
        _ if list.largest() > list.len() as u64 => false,
        true if lists.last_had_blank && lists.last_length == list.len() => true,
        true => has_inner_column(&list) && list.iter().flatten().nth(1).is_some(),
        false => !is_heading && list.is_permutation_from(0),
    };
    if !is_plain
        || listed.len() < line.text.len() && list.has_blank()
        || scan.options.size.is_some_and(|size| size != list.len() as u64)
        || scan.options.is_puzzle() && list.has_blank() && lists.count == 0
    {
        return Ok(false);
    }
    scan.memory.lists.note(&list);
    let draft = Draft { is_literal, ..Draft::new(Format::Columns, line.number, Queens::List(list)) };
    scan.source.skip(1);
    scan.push(Found::Board(draft));
    Ok(true)
}

/// A line of just `12:` is no kind's, and there may be one above each of millions of grids.
pub fn skip_serial(scan: &mut Scan<'_>) -> Taken {
    let text = scan.source.text(0).trim();
    let is_serial = !scan.options.is_puzzle() && words::is_serial(text);
    if is_serial {
        scan.judge_line();
    }
    Ok(is_serial)
}

/// The line after a label such as `Solution 12:`, which can say nothing of the board.
fn without_serial(line: &[u8]) -> &[u8] {
    let word = line.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    let rest = line[word..].strip_prefix(b" ").filter(|_| word > "size".len()).unwrap_or(line);
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    rest[digits..].strip_prefix(b": ").filter(|_| digits > 0).unwrap_or(line)
}

/// Numbers and dots, with commas or tabs between all of them or none.
fn entries(bytes: &[u8], expected: usize) -> Option<Vec<u32>> {
    const LARGEST: u32 = 1 << 24;
    bytes.first().filter(|first| first.is_ascii_digit() || **first == b'.')?;
    let (mut entries, mut rest, mut commas) = (Vec::with_capacity(expected.min(bytes.len())), bytes, 0);
    let digit = |byte: u8| u32::from(byte - b'0');
    while let Some((&byte, after)) = rest.split_first() {
        rest = after;
        let mut entry = match byte {
            b'0'..=b'9' => digit(byte),
            b'.' => EMPTY_ROW,
            b' ' => continue,
            _ => return None,
        };
        while let Some((&byte, after)) = rest.split_first() {
            rest = after;
            match byte {
                b' ' => break,
                b'0'..=b'9' if entry < LARGEST => entry = 10 * entry + digit(byte),
                b',' | b'\t' => {
                    commas += 1;
                    break;
                }
                _ => return None,
            }
        }
        entries.push(entry);
    }
    (entries.len() >= LEAST_SURE_SIZE && (commas == 0 || commas + 1 == entries.len())).then_some(entries)
}

/// A queen in each row, among empty marks, with no frills.
pub fn read_grid(scan: &mut Scan<'_>) -> Taken {
    let has_options =
        scan.options.queen_mark.is_some() || scan.options.blocked_mark.is_some() || scan.options.is_puzzle();
    let Some((draft, rows)) = (!has_options && !super::grid::is_ruled_out(scan)).then(|| grid_ahead(scan)).flatten()
    else {
        return Ok(false);
    };
    super::grid::take(scan, Ok(draft), rows);
    Ok(true)
}

fn grid_ahead(scan: &mut Scan<'_>) -> Option<(Draft, usize)> {
    let (source, guessed) = (&mut scan.source, scan.memory.queen_mark);
    let first = source.text(0).trim_end_matches(' ').as_bytes();
    let (length, separator) = (first.len(), *first.get(1)?);
    let stride = if matches!(separator, b' ' | b',') { 2 } else { 1 };
    let size =
        Some(length.div_ceil(stride)).filter(|size| (LEAST_SURE_SIZE..=grid::MAX_SIZE as usize).contains(size))?;
    let empty = [first[0], first[stride]].into_iter().find(|mark| b".0-_".contains(mark))?;
    let queen = first.iter().step_by(stride).copied().find(|&mark| mark != empty)?;
    let is_matrix = (queen, empty) == (b'1', b'0');
    if !is_matrix && queen != b'Q' && guessed != Some(queen.to_ascii_uppercase().into())
        || length % stride != stride - 1
    {
        return None;
    }
    let format = match separator {
        b',' => Format::Csv,
        _ if is_matrix => Format::Matrix,
        _ => Format::Grid,
    };
    let (line, mut columns) = (source.number(0), vec![EMPTY_ROW; size]);
    let mut blank_row: Vec<u8> = (0..length).map(|at| if at & (stride - 1) == 0 { empty } else { separator }).collect();
    for (at, column) in columns.iter_mut().enumerate() {
        let text = source.peek(at).filter(|next| at == 0 || next.is_adjacent)?.text.as_bytes();
        let (marks, rest) = text.split_at_checked(length)?;
        let place = memchr::memchr(queen, marks).filter(|place| place & (stride - 1) == 0)?;
        blank_row[place] = queen;
        if marks != blank_row || rest.iter().any(|&byte| byte != b' ') {
            return None;
        }
        blank_row[place] = empty;
        *column = (place >> (stride - 1)) as u32;
    }
    let is_alone = !source.is_adjacent(size) || Row::parse(source.text(size), false).is_none();
    let draft = Draft::new(format, line, Queens::Drawn(Board::from_columns(columns)));
    is_alone.then_some((Draft { form: Form::Drawn(empty.into()), ..draft }, size))
}
