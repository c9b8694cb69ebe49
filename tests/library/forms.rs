//! Values as text, as vectors and as serde's data: what is written is read back, and what is read is checked.

use std::collections::{BTreeSet, HashSet};
use std::fmt::{Debug, Display};
use std::str::FromStr;

use proptest::prelude::*;
use queens::ledger::Shard;
use queens::notation::Format;
use queens::{
    Algorithm, Board, Column, Control, Count, Diagonal, Difficulty, Generate, Kernel, Line, List, Method, Regions, Row,
    Rules, Solution, Solve, Square, Symmetry, Verdict,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::reference::{any_board, named, seeded};

fn through_serde<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) -> T {
    let json = serde_json::to_string(value).unwrap();
    let back: T = serde_json::from_str(&json).unwrap_or_else(|error| panic!("{error}: {json}"));
    assert_eq!(&back, value, "{json}");
    back
}

fn comes_back<T>(values: impl IntoIterator<Item = T>)
where
    T: Display + FromStr<Err: Display> + Serialize + DeserializeOwned + PartialEq + Debug,
{
    for value in values {
        let text = value.to_string();
        assert_eq!(text.parse::<T>().unwrap_or_else(|error| panic!("{error}:\n{text}")), value, "{text}");
        through_serde(&value);
    }
}

fn refusal<T: DeserializeOwned + Debug>(json: &str) -> String {
    serde_json::from_str::<T>(json).expect_err(json).to_string()
}

/// Each row is a region, so that many solutions have two queens on a long diagonal.
fn stripes(size: u64) -> Rules {
    Rules::Regions(Regions::new((0..size).map(|row| (0..size).map(move |_| row))).unwrap())
}

const UNDRAWN: [Rules; 4] = [Rules::Plain, Rules::Torus, Rules::Superqueens, Rules::TorusSuperqueens];

#[test]
fn names_and_places_come_back() {
    comes_back(Difficulty::ALL.iter().copied());
    comes_back(Format::ALL.iter().copied());
    comes_back(Kernel::CHOICES.iter().copied());
    comes_back(Method::ALL.iter().copied());
    comes_back(queens::trace::Figure::ALL.iter().copied());
    comes_back(Symmetry::ALL);
    comes_back([Verdict::Solved, Verdict::Partial, Verdict::Conflict]);
    comes_back(Algorithm::all());
    comes_back([Shard::new(3, 16).unwrap()]);
    comes_back(UNDRAWN);
    for square in [Square::new(0, 0), Square::new(1, 3), Square::new(u64::MAX - 1, 7)] {
        comes_back([square]);
        comes_back([square.row]);
        comes_back([square.column]);
        comes_back(square.diagonals());
        comes_back(square.lines());
    }
    assert_eq!(serde_json::to_value(Square::new(1, 3).lines()).unwrap()[2], json!({"diagonal": {"sum": 6}}));
}

#[test]
fn text_is_read_as_people_type_it_or_refused() {
    assert_eq!(" Colour_Split\n".parse(), Ok(Method::ColourSplit));
    assert_eq!(["2:4", "Row 2,Column 4", "2, 4"].map(str::parse), [const { Ok(Square::new(1, 3)) }; 3]);
    assert_eq!(("3".parse(), "3".parse()), (Ok(Row(2)), Ok(Column(2))));
    assert_eq!("Row + Column = 2".parse(), Ok(Diagonal::Sum(0)));
    for text in ["", "b4", "0:1", "1:-1", "1 2:3", "column 2, row 4", "1:2:3", "1:99999999999999999999"] {
        assert!(text.parse::<Square>().is_err(), "{text}");
    }
    assert!("3".parse::<Line>().is_err() && "column 3".parse::<Row>().is_err());
    assert!("regions".parse::<Rules>().unwrap_err().to_string().contains("the rows of regions"));
    assert!("AB\r\nAA\r\n".parse::<Rules>().unwrap().regions().is_some());
    assert!("AAA/ABB/BBB".parse::<Regions>().unwrap_err().to_string().contains("needs 3 regions"));
}

#[test]
fn regions_come_back_with_their_marks() {
    for marks in [&["A"][..], &["red"], &["0", "1"], &["🟥", "🟦", "🟩"], &["red", "10", "x", "Q"]] {
        let regions = Regions::new(marks.iter().map(|mark| vec![mark; marks.len()])).unwrap();
        assert_eq!(regions.to_string().parse::<Regions>().unwrap().marks(), marks);
        assert_eq!(through_serde(&regions).marks(), marks);
        through_serde(&Rules::Regions(regions.clone()));
        comes_back([Board::new(regions.size()).with_rules(Rules::Regions(regions)).unwrap()]);
    }
}

#[test]
fn an_algorithm_keeps_its_options_through_serde() {
    let annealing = named("annealing");
    for algorithm in [named("hill-climbing").with_option("sideways", "100").unwrap(), annealing, named("exact")] {
        through_serde(&algorithm);
    }
    for algorithm in Algorithm::all() {
        let values = ["3", "0.5", "9007199254740992"];
        let set = |algorithm: Algorithm, option: &queens::AlgorithmOption| {
            let help = option.help();
            let default = help.rsplit("[default: ").next().unwrap().trim_end_matches(']');
            let tries = values.into_iter().chain([default]);
            tries.filter_map(|value| algorithm.clone().with_option(option.name(), value).ok()).next().unwrap()
        };
        through_serde(&algorithm.options().iter().rev().fold(algorithm.clone(), set));
    }
    assert!(refusal::<Algorithm>(r#"{"name": "wirth", "options": {"sideways": "1"}}"#).contains("no option"));
}

#[test]
fn boards_of_every_shape_come_back() {
    comes_back([0, 1, 2, 3, 4, 64, 65, u64::MAX].map(Board::new));
    let mut huge = Board::new(u64::MAX);
    huge.place(Square::new(u64::MAX - 1, 0)).unwrap();
    huge.exclude(Square::new(u64::MAX - 1, u64::MAX - 1).diagonals()[0]).unwrap();
    let mut full = Board::try_from(queens::solve(&Board::new(70)).unwrap().unwrap()).unwrap();
    assert_eq!(full.to_string().split(' ').count(), 70);
    comes_back([huge, full.clone(), Board::try_from(vec![0; 70]).unwrap()]);
    full.block(Square::new(0, 0)).unwrap();
    comes_back([full]);
    assert_eq!("2 . . .".parse::<Board>().unwrap().to_string(), ". Q . .\n. . . .\n. . . .\n. . . .");

    // Every board of size 2, and those of size 4 whose rows are all alike.
    for (size, code) in (0..81).flat_map(|code| [(2, code), (4, code)]) {
        let mut board = Board::new(size);
        for index in 0..size * size {
            let square = Square::new(index / size, index % size);
            match code / 3u64.pow(index as u32 % 4) % 3 {
                0 => {}
                1 => board.place(square).unwrap(),
                _ => board.block(square).unwrap(),
            }
        }
        comes_back([board]);
    }
}

#[test]
fn solutions_come_back_with_any_number_of_queens() {
    for (size, queens) in (0..=5).flat_map(|size| (0..=size).map(move |queens| (size, queens))) {
        for rules in [Rules::Plain, Rules::Torus].into_iter().chain((size > 0).then(|| stripes(size))) {
            let board = Board::new(size).with_rules(rules).unwrap();
            comes_back(List::new(&board).queens(queens).solutions().unwrap().map(Result::unwrap).step_by(3).take(12));
        }
    }
}

#[test]
fn a_solution_keeps_its_rules_whatever_gave_it() {
    let (striped, torus) =
        (Board::new(6).with_rules(stripes(6)).unwrap(), Board::new(7).with_rules(Rules::Torus).unwrap());
    for board in [striped, torus] {
        let mut found: Vec<Solution> = queens::solutions(&board).unwrap().collect();
        found.extend(queens::solve(&board).unwrap());
        found.extend(Count::new(&board).unrank(found.len() as u128 - 1).unwrap());
        found.extend(Count::new(&board).sample(9, Some(1)).unwrap().solutions);
        found.extend(queens::explain(&board, Control::new()).unwrap().solution);
        found.push(through_serde(&found[0]));
        for solution in found {
            let filled = Board::try_from(&solution).unwrap();
            assert_eq!((filled.rules(), queens::check(&filled).verdict), (board.rules(), Verdict::Solved));
            assert_eq!(Solution::try_from(filled), Ok(solution));
        }
    }
    for generate in [Generate::new(6).regions(true), Generate::new(7).rules(Rules::Torus).solvable(true)] {
        let made = generate.seed(1).run().unwrap();
        assert_eq!(Board::try_from(made.solution.unwrap()).unwrap().rules(), made.board.rules());
    }
}

#[test]
fn only_a_solution_converts_to_one() {
    let vectors = (0..5u64.pow(5)).map(|code| (0..5).rev().map(|row| code / 5u64.pow(row) % 5).collect::<Vec<_>>());
    let converted: Vec<Solution> = vectors.filter_map(|columns| Solution::try_from(columns).ok()).collect();
    assert_eq!(converted, Vec::from_iter(queens::solutions(&Board::new(5)).unwrap()));
    assert!(BTreeSet::from_iter(&converted).into_iter().eq(&converted));
    assert_eq!(HashSet::<_>::from_iter(converted.iter().chain(&converted)).len(), 10);
    assert_eq!(Vec::try_from(&converted[0]), Ok(vec![0, 2, 4, 1, 3]));

    let fault = |text: &str| Solution::try_from(text.parse::<Board>().unwrap()).unwrap_err().to_string();
    assert!(fault("2 4 1 .").contains("3 of its 4 queens"));
    assert!(fault(r#"{"n":4,"queens":[2,4,1,3],"blocked":[[1,2]]}"#).contains("blocked"));
    assert!(fault(r#"{"n":4,"queens":[2,4,1,3],"superqueens":true}"#).contains("knight"));
    assert!(Solution::try_from(vec![2, 4, 1, 3]).unwrap_err().to_string().contains("from 0"));
    assert!("1 2 3 4".parse::<Solution>().is_err() && "8".parse::<Solution>().is_err());
    assert_eq!("[1, 3, 0, 2]".parse(), Solution::try_from(vec![1, 3, 0, 2]));
    assert_eq!("1 3 0 2".parse(), Solution::try_from(vec![1, 3, 0, 2]));
}

#[test]
fn what_fits_no_vector_or_no_memory_is_refused() {
    let fault = |queens: &[(u64, u64)]| {
        let board = Board::with_queens(3, queens.iter().map(|&(row, column)| Square::new(row, column))).unwrap();
        Vec::try_from(board).unwrap_err().to_string()
    };
    assert!(fault(&[(0, 0), (2, 1)]).ends_with("row 2 has none"));
    assert!(fault(&[(0, 0), (1, 1)]).ends_with("row 3 has none"));
    assert!(fault(&[(0, 0), (0, 1), (2, 2)]).ends_with("row 1 has more"));
    assert!(fault(&[(0, 0), (1, 1), (2, 0), (2, 2)]).ends_with("row 3 has more"));

    let huge = queens::solve(&Board::new(1_000_000_000_000)).unwrap().unwrap();
    assert!(Board::try_from(&huge).is_err() && Vec::try_from(&huge).is_err());
}

#[test]
fn deserialising_checks_what_it_reads() {
    for (json, cause) in [
        (r#"{"n": 4, "queens": [[5, 1]]}"#, "off the 4 x 4 board"),
        (r#"{"n": 4, "blocked": [[0, 1]]}"#, "from 1"),
        (r#"{"n": 4, "diagonals": {"sum": [9]}}"#, "off the 4 x 4 board"),
        (r#"{"n": 4, "diagonals": {"sums": [3]}}"#, "unknown field"),
        (r#"{"n": 4, "tours": true}"#, "unknown field"),
        (r#"{"n": 3, "regions": ["AB", "AB"]}"#, "2 x 2"),
        (r#"{"n": 2, "regions": [[1, 1], [1, 1]]}"#, "needs 2 regions"),
        (r#"{"n": 2, "regions": ["AB", "AB"], "torus": true}"#, "don't combine"),
    ] {
        assert!(refusal::<Board>(json).contains(cause), "{}", refusal::<Board>(json));
    }
    assert!(refusal::<Solution>(r#"{"n": 2, "queens": [[1, 1], [2, 2]]}"#).contains("no solution"));
    assert!(refusal::<Shard>(r#""5/4""#).contains("no shard"));
}

#[test]
fn reports_come_back() {
    let board: Board = "2 . . . . .".parse().unwrap();
    through_serde(&queens::check(&board));
    through_serde(&Count::new(&board).run().unwrap());
    through_serde(&Count::new(&board).sample(2, Some(1)).unwrap());
    through_serde(&Solve::new(&board).algorithm(named("wirth")).run().unwrap());
    through_serde(&List::new(&board).run(|_| std::ops::ControlFlow::Continue(())).unwrap());
    through_serde(&Generate::new(6).regions(true).seed(1).run().unwrap());
    through_serde(&Vec::from_iter("1 2 2 .".parse::<Board>().unwrap().conflicts()));
}

#[test]
fn what_is_only_written_numbers_from_one_too() {
    let heat = serde_json::to_value(Count::new(&"2 . . .".parse().unwrap()).by_square().unwrap()).unwrap();
    assert_eq!((&heat["solutions"], &heat["rows"][1]), (&json!(1), &json!([0, 0, 0, 1])));
    let step = queens::hint(&"2 . . .".parse().unwrap(), Control::new()).unwrap();
    assert_eq!(json!(step), json!({"only-square": {"square": [2, 4], "line": {"row": 2}}}));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_board_comes_back_and_serde_writes_the_json_notation(board in any_board(8, 6), rules in 0..6usize) {
        let rules = UNDRAWN.get(rules.saturating_sub(1)).cloned().unwrap_or_else(|| stripes(board.size()));
        let board = board.with_rules(rules).unwrap();
        prop_assert_eq!(&serde_json::to_string(&board).unwrap().parse::<Board>().unwrap(), &board);
        comes_back([board]);
    }
}
