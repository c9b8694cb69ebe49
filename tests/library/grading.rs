//! Grading a text. The command's tests cover the wording, since it prints what these types do.

use std::io;

use queens::notation::ReadOptions;
use queens::{Board, Control, Grade, GradeError, Grading, Rules, SearchError};

/// The plain board of size 7 has 40 solutions, and the torus 28 of those.
fn plain_seven() -> String {
    let line = |solution: queens::Solution| {
        solution.queens().map(|queen| format!("{} ", queen.column.0 + 1)).collect::<String>() + "\n"
    };
    queens::solutions(&Board::new(7)).unwrap().map(line).collect()
}

fn counts(grade: &Grade) -> [u128; 6] {
    [grade.solutions, grade.answers, grade.found, grade.missing, grade.repeated, grade.wrong]
}

#[test]
fn each_fault_is_named_by_its_line() {
    let text = "\u{feff}My solutions\r\n2 4 6 1 3 5\r\n\r\n2 4 6 1 3 5\r\n2 4 6 1 5 3\r\n2 4 1 3\r\n3 6 2 5 1 x\r\n";
    let grade = Grading::new().run(text.as_bytes()).unwrap();
    assert_eq!(counts(&grade), [4, 5, 1, 3, 1, 3]);
    assert_eq!(grade.first_repeats, ["line 4 repeats line 2"]);
    let wrong: Vec<_> = grade.first_wrong.iter().map(|it| (&it.message[..7], it.board.is_some())).collect();
    assert_eq!(wrong, [("line 5:", true), ("line 6:", false), ("line 7:", false)]);
    assert_eq!(grade.first_missing, Vec::from_iter(queens::solutions(&Board::new(6)).unwrap().skip(1)));
}

#[test]
fn the_rules_hold_wherever_they_come_from() {
    let (text, torus) = (plain_seven(), Board::new(7).with_rules(Rules::Torus).unwrap());
    assert!(Grading::new().run(text.as_bytes()).unwrap().passes());
    let on_a_torus = Grading::new().reading(ReadOptions::new().rules(Rules::Torus));
    for grading in [Grading::new().against(&torus), on_a_torus.clone(), on_a_torus.against(&Board::new(7))] {
        let grade = grading.run(text.as_bytes()).unwrap();
        assert_eq!(counts(&grade), [28, 40, 28, 0, 0, 12]);
        assert!(grade.first_wrong.iter().all(|wrong| wrong.message.contains("wraps")), "{grade}");
    }

    let answer = r#"{"n":7,"queens":[[1,1],[2,3],[3,5],[4,7],[5,2],[6,4],[7,6]],"torus":true}"#;
    assert_eq!(counts(&Grading::new().run(answer.as_bytes()).unwrap()), [28, 1, 1, 27, 0, 0]);
    let late = Grading::new().run((text + answer).as_bytes());
    assert!(matches!(late, Err(GradeError::Unclear { .. })), "{late:?}");
}

#[test]
fn no_answer_is_right_only_for_a_puzzle_that_has_none() {
    assert!(matches!(Grading::new().run("none".as_bytes()), Err(GradeError::NoAnswer)));
    let passes = |size| Grading::new().against(&Board::new(size)).run("none".as_bytes()).unwrap().passes();
    assert_eq!([3, 4].map(passes), [true, false]);
}

#[test]
fn a_gradebook_goes_on_past_a_bad_file_but_not_past_a_stop() {
    let files = || {
        let denied = Err(io::Error::other("denied"));
        [("=a.txt", Ok("1 2 3 4\n2 4 1 3\n".as_bytes())), ("b.txt", denied), ("c.txt", Ok("2 4 . .\n".as_bytes()))]
    };
    let verdicts = |grading: Grading<'_>| {
        let rows = grading.gradebook(files()).unwrap().rows;
        rows.iter().map(|row| (row.verdict, row.passes)).collect::<Vec<_>>()
    };
    assert_eq!(verdicts(Grading::new()), [("failed", false), ("unreadable", false), ("failed", false)]);
    assert_eq!(verdicts(Grading::new().last(true)), [("solved", true), ("unreadable", false), ("partial", false)]);
    assert_eq!(verdicts(Grading::new().last(true).partial(true))[2], ("partial", true));

    let book = Grading::new().gradebook(files()).unwrap();
    assert!(book.to_csv().contains("\n'=a.txt,failed,") && book.to_csv().contains("\nb.txt,unreadable,,,,,denied,\n"));
    assert_eq!(book.to_string().lines().count(), 4);

    let stopped = Grading::new().control(Control::new().stop_when(&|| true));
    assert_eq!(stopped.gradebook(files()), Err(SearchError::Stopped));
    for muddled in [Grading::new().partial(true), Grading::new().last(true).unique(true)] {
        assert!(matches!(muddled.gradebook(files()), Err(SearchError::Unsupported { .. })));
    }
}
