//! Rules in the notations: grids of regions as people write them, and what each format does with a rule.

use proptest::prelude::*;
use queens::notation::{Format, ReadOptions, WriteError, Writer};
use queens::{Board, Diagonal, Regions, Rules, Square};

use crate::reference::seeded;

/// It has no symmetry, so that a flipped reading shows.
const ROWS: [&str; 6] = ["AAABBC", "ADABCC", "ADDBBC", "EDDFFC", "EEDFFC", "EEEEFF"];

const WITHOUT_REGIONS: [Rules; 3] = [Rules::Torus, Rules::Superqueens, Rules::TorusSuperqueens];

fn with_regions<Mark: ToString>(rows: impl IntoIterator<Item = impl IntoIterator<Item = Mark>>) -> Board {
    let regions = Regions::new(rows).unwrap();
    Board::new(regions.size()).with_rules(Rules::Regions(regions)).unwrap()
}

fn sample() -> Board {
    with_regions(ROWS.map(str::chars))
}

/// The sample's rows, in other marks.
fn spelled(marks: &str, gap: &str) -> Vec<String> {
    let marks: Vec<&str> = marks.split(' ').collect();
    ROWS.map(|row| row.bytes().map(|mark| marks[usize::from(mark - b'A')]).collect::<Vec<_>>().join(gap)).into()
}

fn written(board: &Board, format: Format) -> Result<Vec<u8>, WriteError> {
    let mut writer = Writer::new(Vec::new(), format);
    writer.write_board(board)?;
    writer.finish()
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let error = text.parse::<Board>().map_or_else(|error| error.to_string(), |board| format!("{board:?}"));
    assert!(error.starts_with("line ") && error.contains(cause), "{text}\n{error}");
}

#[test]
fn a_grid_of_regions_reads_in_any_marks_and_with_any_separator() {
    let alphabets = [
        "A B C D E F",
        "f e d c b a",
        "Q X O P R S",
        "1 2 3 4 5 6",
        "5 0 3 1 2 4",
        "🟥 🟧 🟨 🟩 ⬜\u{FE0F} ⬛\u{FE0F}",
        "🔴 🟠 🟡 🟢 🔵 ⚪",
    ];
    for (marks, gap) in
        alphabets.into_iter().flat_map(|marks| ["", " ", ",", ", ", "\t", ";", "|"].map(|it| (marks, it)))
    {
        let rows = spelled(marks, gap);
        let lines = rows.join("\n");
        let texts = [
            format!("\u{FEFF}{}\r\n", rows.join("\r\n")),
            rows.join("\n\n"),
            rows.join("/"),
            rows.join(" / "),
            format!("Daily puzzle, with coloured regions\n\n{lines}\nGood luck"),
            format!("Monday\n{lines}\nTricky"),
            format!("n = 6\nregions:\n{lines}"),
            format!("My puzzle,,,,,\n,,,,,\n{lines}\n,,,,,"),
            format!("```\n{lines}\n```"),
        ];
        for text in texts {
            assert_eq!(text.parse::<Board>().map_err(|error| error.to_string()), Ok(sample()), "{text}");
        }
    }
}

#[test]
fn labels_data_and_mixed_case_give_the_same_regions() {
    let labelled = |gap: &str| -> String {
        (1..).zip(spelled("A B C D E F", gap)).map(|(number, row)| format!("{number}{gap}{row}\n")).collect()
    };
    let nested = |marks: &str| format!("[[{}]]", spelled(marks, ", ").join("], ["));
    let texts = [
        ROWS.join("\n").replacen("AAA", "Aaa", 1),
        ROWS.join(" "),
        ROWS.concat(),
        format!("Level 12: {}", ROWS.join("/")),
        spelled("red blue green gold pink grey", ",").join("\n"),
        spelled("10 20 30 40 50 60", " ").join("\n"),
        spelled("1.0 2.0 3.0 4.0 5.0 6E+00", ",").join("\n"),
        labelled(" "),
        format!(",A,B,C,D,E,F\n{}", labelled(",")),
        format!("a b c d e f\n{}", spelled("A B C D E F", " ").join("\n")),
        format!("|{}|", spelled("A B C D E F", "|").join("|\n+-+-+-+-+-+-+\n|")),
        format!("[{}]", spelled("0 1 2 3 4 5", ", ").join("]\n[")),
        format!("{ROWS:?}"),
        format!("{ROWS:#?}"),
        nested("0 1 2 3 4 5"),
        nested("'A' 'B' 'C' 'D' 'E' 'F'"),
        format!("regions = {}", nested("1 2 3 4 5 6")),
        format!("regions:\n- {}", ROWS.join("\n- ")),
        format!(r#"{{"n": 6, "torus": false, "regions": {ROWS:#?}}}"#),
        format!(r#"{{"regions": {}}}"#, nested("0 1 2 3 4 5")),
        format!(r#"{{"name": "Monday", "regions": "{}"}}"#, ROWS.join("/")),
    ];
    for text in texts {
        assert_eq!(text.parse::<Board>().map_err(|error| error.to_string()), Ok(sample()), "{text}");
    }
    for gap in ["\n", "\n\n"] {
        let two = [ROWS.join("\n"), ROWS.join("\n")].join(gap);
        let boards: Vec<Board> = ReadOptions::new().read_all(two.as_bytes()).map(|it| it.unwrap().board).collect();
        assert_eq!(boards, [sample(), sample()]);
    }
}

#[test]
fn a_row_of_a_large_grid_is_not_a_small_grid() {
    let row = |row: u8| (0..16).map(|column| char::from(b'A' + row / 4 * 4 + column / 4)).collect::<String>();
    let rows: Vec<String> = (0..16).map(row).collect();
    assert_eq!(rows[0].parse::<Board>().unwrap().size(), 4);
    assert_eq!(rows.join("\n").parse::<Board>().unwrap(), with_regions(rows.iter().map(|row| row.chars())));
    assert_refused(&rows[1..].join("\n"), "row 1 of these 15 has 16 marks");
}

#[test]
fn a_faulty_grid_of_regions_gets_its_cause() {
    for (marks, gap) in [("A B C D E A", ""), ("1 2 3 4 5 5", " "), ("🟥 🟧 🟨 🟩 🟦 🟦", "")] {
        for end in ["\n", "/"] {
            assert_refused(&spelled(marks, gap).join(end), "a 6 x 6 grid needs 6 regions, and this has 5");
        }
    }
    let lines = ROWS.join("\n");
    assert_refused(&lines.replace("EEEEFF", "EEEEFG"), "needs 6 regions, and this has 7: A B C D E F G");
    assert_refused(&lines.replace("ADDBBC", "ADDBB"), "row 3 of these 6 has 5 marks");
    assert_refused(&format!("{lines}\nEEEEFF"), "row 1 of these 7 has 6 marks");
    assert_refused(&ROWS[1..].join("\n"), "row 1 of these 5 has 6 marks");
    assert_refused(&lines.replace("AAAB", "QAAB").replace("ADDB", "ADQB"), "may be a queen");
    assert_refused(&format!("{lines}\nqueens: a1 g7"), "g7");
    assert_refused(&format!("On a torus\n{lines}"), "asks for other rules");
    assert_refused(&format!(r#"{{"n":5,"regions":{ROWS:?}}}"#), "the regions are of a 6 x 6 board");
    assert_refused(&format!(r#"{{"torus":true,"regions":{ROWS:?}}}"#), "regions don't combine with the torus");
    assert_refused(r#"{"n":4,"regions":[1,2,3,4]}"#, "regions: expected a row of marks");
    assert_refused(r#"{"n":7,"torus":"maybe"}"#, "torus");
    assert_refused(&format!("regions:\n{}", format!("{}\n", "A".repeat(65)).repeat(65)), "up to 64 rows");
}

#[test]
fn numbers_are_lists_or_regions_or_both() {
    let read = |text: &str, options: ReadOptions| -> Vec<Format> {
        options.read_all(text.as_bytes()).map(|reading| reading.unwrap().format).collect()
    };
    let permutations = "1 2 3 4\n1 2 4 3\n1 3 2 4\n2 4 1 3";
    let (answers, steps) = ("2 4 1 3\n3 1 4 2\n2 4 1 3\n3 1 1 2", "1 1 1 1\n1 4 1 1\n2 4 1 1\n2 4 1 3");
    for text in [permutations, answers, steps] {
        assert_eq!(read(text, ReadOptions::new().format(Format::Columns)), [Format::Columns; 4]);
        assert_eq!(read(text, ReadOptions::new()), [Format::Columns; 4], "{text}");
        assert_eq!(read(text, ReadOptions::new().format(Format::Regions)), [Format::Regions]);
    }
    assert_refused(steps, "a grid of regions (--from regions), or a list of boards, one a line (--from columns)");
    assert_refused("2 4 1 3\n2 4 3 3\n2 2 2 3\n2 3 3 3", "a grid of regions (--from regions), or a list");
    let regions = spelled("1 2 3 4 5 6", " ").join("\n");
    assert_eq!(read(&regions, ReadOptions::new().format(Format::Columns)), [Format::Columns; 6]);
}

#[test]
fn a_plain_board_in_letters_or_colours_stays_plain() {
    let solved: Board = "2 4 1 3".parse().unwrap();
    for text in [
        "XQXX\nXXXQ\nQXXX\nXXQX",
        "0 1 2 3\nEQEE\nEEEQ\nQEEE\nEEQE",
        "  a b c d\n4 O X O O\n3 O O O X\n2 X O O O\n1 O O X O",
        "⬜🟥⬜⬛\n⬛⬜⬛🟥\n🟥⬛⬜⬛\n⬛⬜🟥⬜",
        "# AABB/ACBB/CCDB/CDDD\n2 4 1 3",
        r#"{"n":4,"queens":[[1,2],[2,4],[3,1],[4,3]],"blocked":[]}"#,
        r#"{"n":4,"queens":[[1,2],[2,4],[3,1],[4,3]],"torus":false,"superqueens":false,"regions":null}"#,
        "http://localhost:8892/#view=play&n=4&queens=b4,d3,a2,c1",
    ] {
        assert_eq!(text.parse::<Board>().map_err(|error| error.to_string()), Ok(solved.clone()), "{text}");
    }
}

#[test]
fn json_has_a_field_for_each_rule() {
    let json = |board: &Board| String::from_utf8(written(board, Format::Json).unwrap()).unwrap();
    let both = Board::new(5).with_rules(Rules::TorusSuperqueens).unwrap();
    assert_eq!(json(&both), "{\"n\":5,\"queens\":[],\"blocked\":[],\"torus\":true,\"superqueens\":true}\n");
    assert_eq!("n = 5\ntorus = true\nsuperqueens = true".parse::<Board>().unwrap(), both);
    assert_eq!(
        json(&with_regions([[1, 1], [1, 2]])),
        "{\"n\":2,\"queens\":[],\"blocked\":[],\"regions\":[\"11\",\"12\"]}\n"
    );
    let added = ReadOptions::new().rules(Rules::Torus).read(r#"{"n":5,"superqueens":true}"#.as_bytes());
    assert_eq!(added.unwrap().board, both);
}

#[test]
fn each_format_keeps_a_rule_or_refuses_it() {
    let others = WITHOUT_REGIONS.map(|rules| Board::new(6).with_rules(rules).unwrap());
    for mut board in
        others.into_iter().chain([sample(), with_regions(spelled("🟥 🟧 🟨 🟩 🟦 é", "").iter().map(|it| it.chars()))])
    {
        board.place(Square::new(0, 1)).unwrap();
        board.block(Square::new(3, 4)).unwrap();
        for &format in Format::ALL {
            let holds = ["json", "svg", "png", "tikz", "dimacs", "minizinc"].contains(&format.name())
                || format == Format::Regions && board.rules().regions().is_some();
            if holds {
                let bytes = written(&board, format).unwrap();
                assert_eq!(ReadOptions::new().read(&bytes[..]).unwrap().board, board, "{format}");
                continue;
            }
            assert!(matches!(written(&board, format), Err(WriteError::CannotHold { .. })), "{format}");
            match Writer::new(Vec::new(), format).write_what_fits(&board) {
                Ok(lost) => assert_eq!((format, lost), (Format::Threats, vec!["the rules"])),
                Err(error) => assert!(error.to_string().contains(&board.rules().to_string()), "{error}"),
            }
        }
    }
    assert!(written(&Board::new(6), Format::Regions).unwrap_err().to_string().contains("a board with no regions"));
    let large = Board::new(101).with_rules(Rules::Torus).unwrap();
    assert!(written(&large, Format::Svg).unwrap_err().to_string().contains("the torus at a size over 100"));
    let mut struck = sample();
    struck.exclude(Diagonal::Sum(3)).unwrap();
    assert_eq!(Format::default_for_puzzle(&struck), Format::Json);
}

#[test]
fn an_export_that_has_lost_a_part_of_its_rules_is_refused() {
    for board in WITHOUT_REGIONS.map(|rules| Board::new(6).with_rules(rules).unwrap()).into_iter().chain([sample()]) {
        let formula = String::from_utf8(written(&board, Format::Dimacs).unwrap()).unwrap();
        assert_refused(formula.split_once('\n').unwrap().1, "is no part of a DIMACS formula");
        let model = String::from_utf8(written(&board, Format::Minizinc).unwrap()).unwrap();
        assert_refused(&model.replace("mod n", "mod 5").replace("abs(", "("), "is no part of a MiniZinc model");
    }
}

/// Any division into regions, connected or not, with each region's number.
fn any_division() -> impl Strategy<Value = Vec<Vec<usize>>> {
    let of_size = |size: usize| {
        let rest = proptest::collection::vec(0..size, size * size - size);
        let all = rest.prop_map(move |rest| (0..size).chain(rest).collect::<Vec<_>>()).prop_shuffle();
        all.prop_map(move |all| all.chunks(size).map(<[usize]>::to_vec).collect())
    };
    prop_oneof![8 => 1..=7usize, 1 => Just(18), 1 => Just(30)].prop_flat_map(of_size)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_regions_read_back_in_any_marks(division in any_division(), alphabet in 0..5usize, queen in 0..7u64) {
        let mark = |&number: &usize| match alphabet {
            0 => number.to_string(),
            1 => (number + 1).to_string(),
            2 => format!("r{number}"),
            3 => ('A'..='Z').chain('a'..='z').nth(number).unwrap().to_string(),
            _ => "QXOqxo10".chars().chain('a'..='n').chain('A'..='N').nth(number).unwrap().to_string(),
        };
        let mut board = with_regions(division.iter().map(|row| row.iter().map(mark)));
        if queen < board.size() {
            board.place(Square::new(queen, 0)).unwrap();
        }
        for format in [Format::Regions, Format::Json] {
            let text = String::from_utf8(written(&board, format).unwrap()).unwrap();
            prop_assert_eq!(text.parse::<Board>().map_err(|error| error.to_string()), Ok(board.clone()), "{}", text);
        }
    }

    #[test]
    fn threats_shows_the_squares_that_the_rules_bar(division in any_division(), kind in 0..4usize, at in 0..900u64) {
        let board = with_regions(division);
        let mut board = WITHOUT_REGIONS.get(kind).map_or(board.clone(), |rules| board.clone().with_rules(rules.clone()).unwrap());
        let size = board.size();
        let queen = Square::new(at / 30 % size, at % size);
        board.place(queen).unwrap();
        let mut writer = Writer::new(Vec::new(), Format::Threats);
        writer.write_what_fits(&board).unwrap();
        for (index, mark) in (0..).zip(writer.into_inner().into_iter().step_by(2)) {
            prop_assert_eq!(mark == b'*', board.attacks(queen, Square::new(index / size, index % size)));
        }
    }
}
