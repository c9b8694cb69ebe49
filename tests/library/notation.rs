use proptest::prelude::*;
use queens::notation::{self, Format, ReadError, WriteError, Writer};
use queens::{Board, Diagonal, Square};

use crate::reference::{any_board, seeded};

/// A board with no symmetry, so that a flipped reading shows.
const GRID: &str = ". Q . .\n. . . #\n. . . .\n. . Q .\n";

const READABLE: [Format; 4] = [Format::Grid, Format::Numbered, Format::Columns, Format::Json];

fn sample() -> Board {
    let mut board = Board::with_queens(4, [Square::new(0, 1), Square::new(3, 2)]).unwrap();
    board.block(Square::new(1, 3)).unwrap();
    board
}

fn written(board: &Board, format: Format) -> Result<String, WriteError> {
    let mut writer = Writer::new(Vec::new(), format);
    writer.write_board(board)?;
    Ok(String::from_utf8(writer.into_inner()).unwrap())
}

#[test]
fn each_format_has_its_documented_shape() {
    let mut board = sample();
    assert_eq!(written(&board, Format::Grid).unwrap(), GRID);
    assert_eq!(written(&board, Format::Numbered).unwrap(), format!(" 1:\n{GRID}"));
    assert_eq!(written(&board, Format::Threats).unwrap(), "* Q * *\n* * * #\n- * * *\n* * Q *\n");
    assert!(written(&board, Format::Prolog).is_err());
    assert_eq!(
        written(&Board::with_queens(4, board.queens()).unwrap(), Format::Prolog).unwrap(),
        "Q1 = [4, 3],\nQ2 = [1, 2]\n"
    );
    board.exclude(Diagonal::Sum(3)).unwrap();
    board.exclude(Diagonal::Difference(-1)).unwrap();
    let json = r#"{"n":4,"queens":[[1,2],[4,3]],"blocked":[[2,4]],"diagonals":{"sum":[5],"difference":[-1]}}"#;
    assert_eq!(written(&board, Format::Json).unwrap(), format!("{json}\n"));
    assert_eq!(written(&Board::with_queens(4, board.queens()).unwrap(), Format::Columns).unwrap(), "2 . . 3\n");
}

#[test]
fn a_grid_reads_the_same_however_it_was_saved() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let with_mark = format!("\u{FEFF}{}", GRID.replace('\n', "\r\n"));
    let texts = [
        with_mark.clone(),
        GRID.replace('\n', "\r"),
        GRID.replace(' ', ""),
        GRID.replace(' ', "\t"),
        GRID.replace(' ', "\u{A0}"),
        GRID.replace('\n', "  \n\n  "),
        GRID.to_lowercase(),
        GRID.trim_end().to_owned(),
        format!("\n\n{GRID}\u{1A}"),
    ];
    let wide = [u16::to_le_bytes, u16::to_be_bytes]
        .into_iter()
        .flat_map(|order| [utf16(GRID, order), utf16(&with_mark, order)]);
    for bytes in texts.into_iter().map(String::into_bytes).chain(wide) {
        assert_eq!(notation::read(&bytes[..]).unwrap().board, sample(), "{bytes:?}");
    }
}

#[test]
fn a_hash_is_a_blocked_square_unless_it_is_the_whole_background() {
    let reading = notation::read("Q##\n##Q\n###".as_bytes()).unwrap();
    assert_eq!(reading.board, "1 3 .".parse().unwrap());
    assert!(reading.notes[0].contains("# is read as an empty square"));
    assert_eq!("##\n##".parse::<Board>().unwrap().blocked().count(), 4);
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, message) in [
        (" \n", "no board found"),
        ("Q . .\n\n. .\n. . .", "line 3: this row has 2 squares, and line 1 has 3"),
        ("Q . .\n. . .", "line 2: the grid is 3 wide, but ends after row 2"),
        ("Q .\n. .\n. .", "line 3: the grid is 2 wide, so it has no row 3"),
        ("Q .\n. .\n\n. .\n. Q", "line 4: a second board starts here"),
        (" 1:\nQ\n 2:\nQ", "line 3: a second board starts here"),
        ("Q .\n. X", "line 2: 'X' in \". X\" is not a square"),
        ("Q .\n. \u{1B}", "line 2: '\\u{1b}' in"),
        ("1 3 9 2 4", "line 1: column 9 is off a board of 5"),
        ("0 2 4 1 3", "numbered from 1"),
        ("1,,3", "\"\" is not a column"),
        ("1 x 3", "\"x\" is not a column"),
        ("2 4 1 3\n3 1 4 2", "line 2: there is more here"),
        (r#"{"n":5,"queens":[[4,4],[4,4]]}"#, "two queens on d2 (row 4, column 4)"),
        (r#"{"n":5,"queens":[[0,1]]}"#, "numbered from 1"),
        (r#"{"n":5,"blocked":[[6,1]]}"#, "row 6, column 1 is off the 5 x 5 board"),
        (r#"{"n":5,"diagonals":{"sum":[11]}}"#, "row + column = 11 is off"),
        ("{\"n\":5,\n\"bloked\":[]}", "line 2: bad JSON at column 8: unknown field `bloked`"),
        ("{\"n\":5}\n\n{\"n\":5}", "line 3: a second board starts here"),
        (r#"{"n":-5}"#, "expected a whole number"),
        (r#"{"n":8,"diagonals":[[9],[0]]}"#, r#"expected {"sum":"#),
        ("8", "a lone number"),
    ] {
        let error = text.parse::<Board>().unwrap_err().to_string();
        assert!(error.contains(message), "{text:?} gave {error:?}");
    }
}

#[test]
fn the_limits_are_enforced() {
    assert!(matches!(notation::read(std::io::repeat(b'.')), Err(ReadError::TooLarge { .. })));
    assert!(matches!("Q".repeat(5001).parse::<Board>(), Err(ReadError::TooLarge { .. })));
    assert!(matches!(written(&Board::new(5001), Format::Grid), Err(WriteError::CannotHold { .. })));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn what_is_written_reads_back_and_what_would_not_is_refused(board in any_board(6, 4)) {
        let queens_only = Board::with_queens(board.size(), board.queens()).unwrap();
        prop_assert!(written(&board, Format::Json).is_ok() && written(&queens_only, Format::Grid).is_ok());
        for (board, &format) in [&board, &queens_only].into_iter().flat_map(|board| READABLE.iter().map(move |format| (board, format))) {
            match written(board, format) {
                Ok(text) => prop_assert_eq!(&text.parse::<Board>().unwrap(), board, "{}", text),
                Err(error) => prop_assert!(error.to_string().ends_with("json can")),
            }
        }
    }

    #[test]
    fn any_input_gives_a_board_or_a_printable_error(
        pieces in proptest::collection::vec(proptest::sample::select(vec![
            &b"Q"[..], b".", b"#", b" ", b"\n", b"\r", b",", b"1", b"2", b"0", b":", b"{", b"}", b"[", b"]", b"\"n\":",
            b"\"queens\":", b"\xFF", b"\xFE", b"\0", b"\x1B", b"99999999999999999999", "♛".as_bytes(),
        ]), 0..12),
    ) {
        match notation::read(&pieces.concat()[..]) {
            Ok(reading) => prop_assert!(written(&reading.board, Format::Json).is_ok()),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control), "{}", error),
        }
    }
}
