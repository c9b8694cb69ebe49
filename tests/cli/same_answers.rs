//! The same question gets the same answer from the command and from the library.
//! python/tests/test_same_answers.py holds the Python package to the command.

use queens::{Board, Control, Count, Generate, Grading, List, Regions, Rules, Solution, Solve, Square};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};

use crate::run::in_folder;

/// With no rules for regions, which are drawn. The sizes are those at which each has solutions to lose.
const KINDS: [(Option<Rules>, &str, &[u64]); 5] = [
    (Some(Rules::Plain), "", &[6, 7, 8]),
    (Some(Rules::Torus), "--torus", &[5, 7]),
    (Some(Rules::Superqueens), "--superqueens", &[10, 11]),
    (Some(Rules::TorusSuperqueens), "--torus --superqueens", &[11]),
    (None, "--regions", &[5, 6, 7]),
];

/// Its clues spare one solution, so that the answers are not just "none".
fn random_board(rules: Option<Rules>, sizes: &[u64], rng: &mut Xoshiro256PlusPlus) -> Board {
    let size = sizes[rng.random_range(0..sizes.len() as u32) as usize];
    let empty = Board::new(size).with_rules(rules.clone().unwrap_or_default()).unwrap();
    let spared: Vec<Square> = Count::new(&empty).sample(1, Some(rng.random())).unwrap().solutions[0].queens().collect();
    let mut mark =
        |row, column| if spared.contains(&Square::new(row, column)) { row } else { rng.random_range(0..size) };
    let marks: Vec<Vec<u64>> = (0..size).map(|row| (0..size).map(|column| mark(row, column)).collect()).collect();
    let mut board = empty.with_rules(rules.unwrap_or(Rules::Regions(Regions::new(marks).unwrap()))).unwrap();
    for _ in 0..rng.random_range(0..7u32) {
        let square = Square::new(rng.random_range(0..size), rng.random_range(0..size));
        if spared.contains(&square) { board.place(square) } else { board.block(square) }.unwrap();
    }
    board
}

fn from_one(solution: &Solution) -> Value {
    solution.queens().map(|queen| json!([queen.row.0 + 1, queen.column.0 + 1])).collect()
}

fn each(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[test]
fn the_command_and_the_library_agree() {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), Xoshiro256PlusPlus::seed_from_u64(19));
    for (seed, (rules, flags, sizes)) in (0..15).zip(KINDS.into_iter().cycle()) {
        let (board, is_unique) = (random_board(rules.clone(), sizes, &mut rng), rng.random_bool(0.4));
        let (puzzle, unique) = (serde_json::to_string(&board).unwrap(), if is_unique { "--unique" } else { "" });
        let ask = |question: &str| in_folder(folder.path(), &format!("{question} --json")).json();
        let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
        write("puzzle", &puzzle);

        let count = Count::new(&board).unique(is_unique);
        let listed: Vec<_> = List::new(&board).unique(is_unique).solutions().unwrap().map(Result::unwrap).collect();
        assert_eq!(
            ask(&format!("count puzzle {unique}"))["solutions"],
            count.run().unwrap().solutions.to_string(),
            "{puzzle}"
        );
        let all: Vec<Value> = listed.iter().map(from_one).collect();
        assert_eq!(each(&ask(&format!("list puzzle {unique}"))["boards"], "queens"), all, "{puzzle}");
        let solved = Solve::new(&board).seed(seed).run().unwrap().outcome;
        assert_eq!(
            ask(&format!("solve puzzle --seed {seed}"))["board"]["queens"],
            from_one(solved.solution().unwrap()),
            "{puzzle}"
        );

        let (said, symmetry) = (ask("count puzzle --symmetry"), Count::new(&board).by_symmetry().unwrap());
        let figures =
            [symmetry.half_turn, symmetry.quarter_turn, symmetry.classes].map(|count| json!(count.to_string()));
        assert_eq!(["half_turn", "quarter_turn", "classes"].map(|name| said[name].clone()), figures, "{puzzle}");
        let heat = Count::new(&board).by_square().unwrap();
        let rows: Value = heat.rows().map(|row| row.map(|count| count.to_string()).collect::<Value>()).collect();
        assert_eq!(ask("count puzzle --heat")["heat"], rows, "{puzzle}");

        let rank = rng.random_range(1..=listed.len() as u64);
        let found = count.unrank(rank.into()).unwrap().unwrap();
        assert_eq!(
            ask(&format!("solve puzzle --nth {rank} {unique}"))["board"]["queens"],
            from_one(&found),
            "{puzzle}"
        );
        let line = |solution: &Solution| format!("{}\n", json!({"n": board.size(), "queens": from_one(solution)}));
        write("answer", &line(&found));
        let ranked = count.rank(found.queens()).unwrap().unwrap();
        assert_eq!(
            ask(&format!("check answer --against puzzle --rank {unique}"))["rank"],
            ranked.to_string(),
            "{puzzle}"
        );
        let drawn = count.sample(5, Some(seed)).unwrap().solutions;
        let said = ask(&format!("list puzzle --sample 5 --seed {seed} {unique}"));
        assert_eq!(each(&said["boards"], "queens"), drawn.iter().map(from_one).collect::<Vec<_>>(), "{puzzle}");

        let answers: String = drawn.iter().map(line).collect();
        write("answers", &answers);
        let grade = Grading::new().against(&board).unique(is_unique).run(answers.as_bytes()).unwrap();
        assert_eq!(ask(&format!("check answers --against puzzle --all {unique}")), json!(grade), "{puzzle}");
        let steps = queens::explain(&board, Control::new()).unwrap().steps;
        let sentences: Vec<_> = steps.iter().map(|step| step.describe(board.size())).collect();
        assert_eq!(each(&ask("solve puzzle --explain")["steps"], "text"), sentences, "{puzzle}");

        let generate = Generate::new(board.size()).seed(seed);
        let (generate, clues) = match rules {
            Some(rules) => (generate.rules(rules).fixed(2).solvable(true), "--fixed 2 --solvable"),
            None => (generate.regions(true), ""),
        };
        let said = ask(&format!("generate {} {flags} {clues} --seed {seed}", board.size()));
        assert_eq!(said.to_string().parse::<Board>().unwrap(), generate.run().unwrap().board);
    }
}
