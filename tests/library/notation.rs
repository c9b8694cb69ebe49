use proptest::prelude::*;
use queens::notation::{self, Format, ReadError, ReadOptions, WriteError, Writer};
use queens::{Board, Diagonal, Square, Symmetry};

use crate::reference::{any_board, seeded};

/// A board with no symmetry, so that a flipped reading shows.
const GRID: &str = ". Q . .\n. . . #\n. . . .\n. . Q .\n";

fn sample() -> Board {
    let mut board = Board::with_queens(4, [Square::new(0, 1), Square::new(3, 2)]).unwrap();
    board.block(Square::new(1, 3)).unwrap();
    board
}

fn written(board: &Board, format: Format) -> Result<String, WriteError> {
    let mut writer = Writer::new(Vec::new(), format);
    writer.write_board(board)?;
    Ok(String::from_utf8(writer.finish()?).unwrap())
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

fn utf16(text: &str) -> [Vec<u8>; 2] {
    [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| text.encode_utf16().flat_map(bytes).collect())
}

fn windows_1252(text: &str) -> Vec<u8> {
    let (bytes, _, has_others) = encoding_rs::WINDOWS_1252.encode(text);
    assert!(!has_others && !text.is_ascii(), "{text}");
    bytes.into_owned()
}

#[test]
fn a_grid_reads_the_same_however_it_was_saved() {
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
    let wide = utf16(&with_mark);
    for bytes in texts.into_iter().map(String::into_bytes).chain(wide) {
        assert_eq!(notation::read(&bytes[..]).unwrap().board, sample(), "{bytes:?}");
    }
}

#[test]
fn utf_16_with_no_byte_order_mark_is_refused_as_that() {
    for bytes in [GRID, "2 4 1 3", "♛□■□\n□■□■\n■□■□\n□■□■\n"].into_iter().flat_map(utf16)
    {
        let error = notation::read(&bytes[..]).unwrap_err().to_string();
        assert!(error.contains("UTF-16 with no byte-order mark"), "{bytes:?}: {error}");
    }
}

/// In these, `~` is a no-break space.
#[test]
fn windows_1252_gives_the_board_that_utf_8_does() {
    let plain = ReadOptions::new();
    let cases = [
        "Problème des dames – «Lösung»\n. Q . .\n. . . #\n. . . .\n. . Q .",
        "# José’s puzzle, §1…\nn = 8\nqueens: b4 d5",
        "n = 8\nSolución: 1 5 8 6 3 7 2 4",
        "Solution~1~: 2~4~1~3",
        "~~2 4 1 3~",
        "[2,~4,~1,~3]",
        "~1 ~3 ~5 ~7 ~9 11 ~2 ~4 ~6 ~8 10",
        "n~=~8\nqueens:~b4,~d5",
        ".~Q~.~.\n.~.~.~#\n.~.~.~.\n.~.~Q~.",
        "~~. Q . .\n~~. . . #\n~~. . . .\n~~. . Q .\n~",
        "|~~~|~Q~|~~~|~~~|\n|~~~|~~~|~~~|~Q~|\n|~Q~|~~~|~~~|~~~|\n|~~~|~~~|~Q~|~~~|",
        "· Q · ·\n· · · #\n· · · ·\n· · Q ·",
        "•Q••\n•••Q\nQ•••\n••Q•",
        "·#·Q·#··\n········\n········\n········\n········\n········\n········\n·······Q",
        ". × . .\n. . . ×\n× . . .\n. . × .",
        ",×,,\n,,,×\n×,,,\n,,×,",
        "8 × 8 board\nb4 d5",
        "Board: 8~×~8\nb4 d5",
        "8×8\nb4 d5",
        "––––––––––\nSolution 1 – 2 4 1 3",
        "1–2 2–4 3–1 4–3",
        "n = 8\nblocked:\n• b4\n• d5",
        "{“n”: 4, “queens”: [[1, 2]]}",
        "[‘.Q..’, ‘...Q’, ‘Q...’, ‘..Q.’]",
    ];
    let marked = [
        (plain.clone().blocked_mark('×'), ". Q . .\n. . . ×\n. . . .\n. . . ."),
        (plain.clone().queen_mark('•'), "..•\n...\n..."),
    ];
    for (options, text) in cases.map(|text| (plain.clone(), text)).into_iter().chain(marked) {
        let text = text.replace('~', "\u{A0}");
        let board = |bytes: &[u8]| options.read(bytes).unwrap_or_else(|error| panic!("{text}: {error}")).board;
        for bytes in utf16(&format!("\u{FEFF}{text}")).into_iter().chain([windows_1252(&text)]) {
            assert_eq!(board(&bytes), board(text.as_bytes()), "{text}");
        }
    }
}

#[test]
fn a_lost_character_that_may_mean_two_things_ends_the_reading() {
    let plain = ReadOptions::new().puzzle(true);
    let cases = [
        "· × · ·\n· · · ×\n× · · ·\n· · × ·",
        "n = 4\n·×··\n···×\n×···\n··×·",
        "n = 4\n·~•~·~·\n·~·~·~•\n•~·~·~·\n·~·~•~·",
        "·~Q~·~·\n·~·~·~Q\nQ~·~·~·\n·~·~Q~·",
        "× # · ·\n· · · ·\n· · · ·\n· · · ·",
        "  | 0 1 2 3\n––+––––––––\n0 | 0 1 0 0\n1 | 0 0 0 1\n2 | 1 0 0 0\n3 | 0 0 1 0",
        "· Q · ·\n· · · ×\n· · · ·\n· · · ·",
        "[1, –1, 0, 2]",
        "1 –1 0 2",
        "n = 8\nblocked: a1–a8",
        "n = 8\nqueens: b4 ¬d5",
        "board(8).\n–queen(2,5).",
        "4–4\n1–2",
        r#"{"n":4,"diagonals":{"sum":[],"difference":[1,–2]}}"#,
    ];
    let with_options = [
        (plain.clone().blocked_mark('×'), "· Q · ·\n· · · ×\n· · · ·\n· · · ·"),
        (plain.clone().ignore("^Züge").unwrap(), "Züge: [3, 2, 1]\n2 4 1 3"),
    ];
    for (options, text) in cases.map(|text| (plain.clone(), text)).into_iter().chain(with_options) {
        let bytes = windows_1252(&text.replace('~', "\u{A0}"));
        let mut readings = options.read_all(&bytes[..]);
        let error = readings.find_map(Result::err).unwrap_or_else(|| panic!("{text} was read")).to_string();
        assert!(error.ends_with("save it as UTF-8") && readings.has_given_up(), "{text}: {error}");
    }
}

#[test]
fn a_faulty_answer_under_an_accented_label_is_just_a_fault() {
    let bytes = windows_1252("Lösung 1: 2 4 9 3\nLösung 2: 3 1 4 2");
    let readings = ReadOptions::new().read_all(&bytes[..]);
    assert_eq!(readings.map(|reading| reading.is_ok()).collect::<Vec<_>>(), [false, true]);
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
        ("Q .\n. X", "line 2: 'X' is not a square"),
        ("Q .\n. \u{1B}", "line 2: \". \\u{1b}\" is not a row"),
        ("1 3 9 2 4", "line 1: column 9 is off a board of 5"),
        ("0 2 5 1 3", "both 0 and 5"),
        ("1,,3", "\"\" is not a column"),
        ("1 x 3", "\"x\" is not a column"),
        ("2 4 1 3\n3 1 4 2", "line 2: a second board starts here"),
        (r#"{"n":5,"queens":[[4,4],[4,4]]}"#, "two queens on d2 (row 4, column 4)"),
        (r#"{"n":5,"queens":[[0,1]]}"#, "numbered from 1"),
        (r#"{"n":5,"blocked":[[6,1]]}"#, "row 6, column 1 is off the 5 x 5 board"),
        (r#"{"n":5,"diagonals":{"sum":[11]}}"#, "row + column = 11 is off"),
        ("{\"n\":5,\n\"bloked\":[]}", "line 2: unknown field \"bloked\""),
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

fn pairs_of(board: &Board) -> (Vec<Square>, Vec<Square>, Vec<Diagonal>) {
    (board.queens().collect(), board.blocked().collect(), board.excluded().collect())
}

fn readable() -> impl Iterator<Item = Format> {
    Format::ALL.iter().copied().filter(|format| {
        !matches!(
            format,
            Format::Svg | Format::Png | Format::Tikz | Format::Dimacs | Format::Minizinc | Format::Regions
        )
    })
}

/// Reads back a run of boards, all of one size, giving that size only to a format that has none.
fn read_back(boards: &[Board], format: Format, is_named: bool) -> Result<(), TestCaseError> {
    let mut writer = Writer::new(Vec::new(), format);
    let mut expected = Vec::new();
    for board in boards {
        match writer.write_what_fits(board) {
            Ok(lost) => expected.push((board, lost.join(" "))),
            Err(error) => {
                prop_assert_eq!(error.to_string(), "the columns format can't hold two queens in one row; json can")
            }
        }
    }
    let text = String::from_utf8(writer.finish().unwrap()).unwrap();
    let mut options = if is_named { ReadOptions::new().format(format) } else { ReadOptions::new() };
    if matches!(format, Format::Prolog | Format::Pairs | Format::Algebraic) {
        options = options.size(boards[0].size());
    }
    let readings: Result<Vec<_>, _> = options.read_all(text.as_bytes()).collect();
    let readings = readings.map_err(|error| TestCaseError::fail(format!("{format}: {error}\n{text}")))?;
    prop_assert_eq!(readings.len(), expected.len(), "{}:\n{}", format, text);
    for (reading, (board, lost)) in readings.iter().zip(expected) {
        let (queens, mut blocked, mut excluded) = pairs_of(board);
        blocked.retain(|square| {
            !lost.contains("blocked squares") && !queens.contains(square) || !lost.contains("blocked")
        });
        excluded.retain(|_| !lost.contains("diagonals"));
        prop_assert_eq!(
            (reading.board.size(), pairs_of(&reading.board)),
            (board.size(), (queens, blocked, excluded)),
            "{}:\n{}",
            format,
            text
        );
        // A board with no empty square looks the same in several formats.
        let is_full = (board.queen_count() + board.blocked().count() as u64) + board.size() > board.size().pow(2);
        prop_assert!(
            reading.format == format || is_full || board.size() < 3,
            "{} read as {}:\n{}",
            format,
            reading.format,
            text
        );
    }
    Ok(())
}

#[test]
fn a_long_line_reads_in_every_notation_that_has_one() {
    let size = 250_000;
    let board = Board::with_queens(size, queens::solve(&Board::new(size)).unwrap().unwrap().queens()).unwrap();
    for format in
        [Format::Columns, Format::Json, Format::Prolog, Format::Pairs, Format::Algebraic, Format::Asp, Format::Essence]
    {
        let text = written(&board, format).unwrap();
        assert!(text.len() > 3 << 19, "{format} is too short to come in pieces");
        assert!(text.parse::<Board>().unwrap() == board, "{format}");
    }
}

#[test]
fn reading_goes_on_past_a_faulty_board_unless_its_end_is_unknown() {
    let mut readings =
        ReadOptions::new().read_all(&b"2 4 1 3\n2 9 1 3\nQ . .\n. .\n. . .\n\n3 1 4 2\n[1, 2,\n3}\n2 4 1 3"[..]);
    let mut seen = Vec::new();
    while let Some(item) = readings.next() {
        seen.push((
            item.map(|reading| reading.line).map_err(|error| error.to_string()[..6].to_owned()),
            readings.has_given_up(),
        ));
    }
    let fault = |line: &str| Err(line.to_owned());
    assert_eq!(
        seen,
        [(Ok(1), false), (fault("line 2"), false), (fault("line 4"), false), (Ok(7), false), (fault("line 9"), true)]
    );
}

const PIECES: &[&str] = &[
    "Q",
    ".",
    "#",
    " ",
    "\n",
    "\n",
    "\r",
    ",",
    ";",
    "1",
    "2",
    "0",
    "-1",
    ":",
    "=",
    "{",
    "}",
    "[",
    "]",
    "(",
    ")",
    "|",
    "/",
    "\"",
    "\t",
    "\"n\":",
    "\"queens\":",
    "queen(",
    "letting ",
    "n = ",
    "diags",
    "a1",
    "Q1 = ",
    "\0",
    "\x1B",
    "99999999999999999999",
    "♛",
    "é",
    "v 1 ",
    "---",
];

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn what_a_format_holds_reads_back_and_is_detected(board in any_board(12, 6), turn in 0..8usize) {
        let queens_only = Board::with_queens(board.size(), board.queens()).unwrap();
        let several = [board.clone(), queens_only.transformed(Symmetry::ALL[turn]), Board::new(board.size())];
        for format in readable() {
            read_back(&several[..1], format, true)?;
            // Up to size 2, a matrix and a list can be the same text.
            if board.size() > 2 {
                // With no queen, a # in each row among dashes is taken for the queens.
                let has_hash_queens = format == Format::Threats && board.queen_count() == 0 && board.blocked().count() as u64 == board.size();
                read_back(&several[..1], format, has_hash_queens)?;
                // Lines of just dots and 1s are a grid, unless they are said to be columns.
read_back(&several, format, has_hash_queens || format == Format::Columns)?;
            }
        }
    }

    #[test]
    fn writing_everything_loses_nothing_or_is_refused(board in any_board(6, 4)) {
        prop_assert!(written(&board, Format::Json).is_ok());
        for format in [Format::Grid, Format::Numbered, Format::Columns, Format::Json, Format::Asp, Format::Essence] {
            match written(&board, format) {
                Ok(text) => prop_assert_eq!(&text.parse::<Board>().unwrap(), &board, "{}", text),
                Err(error) => prop_assert!(error.to_string().ends_with("json can")),
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn any_input_gives_boards_or_printable_errors(
        pieces in proptest::collection::vec(proptest::sample::select(PIECES), 0..24),
        stray_byte in proptest::option::weighted(0.1, any::<u8>()),
    ) {
        let input: Vec<u8> = stray_byte.into_iter().chain(pieces.concat().bytes()).collect();
        for item in [false, true].into_iter().flat_map(|is_puzzle| ReadOptions::new().puzzle(is_puzzle).read_all(&input[..])) {
            match item {
                Ok(reading) => prop_assert_eq!(written(&reading.board, Format::Json).unwrap().parse::<Board>().unwrap(), reading.board),
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control), "{}", error),
            }
        }
    }
}
