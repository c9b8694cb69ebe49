use crate::run::{in_folder, names_in, queens, with_input};

#[test]
fn each_format_has_its_documented_shape() {
    for (format, text) in [
        ("leetcode", r#"[".Q..","...Q","Q...","..Q."]"#),
        ("matrix", "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0"),
        ("csv", "0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0"),
        ("pairs", "[(1, 2), (2, 4), (3, 1), (4, 3)]"),
        ("algebraic", "b4 d3 a2 c1"),
        ("fen", "1Q2/3Q/Q3/2Q1"),
        ("asp", "board(4). queen(1,2). queen(2,4). queen(3,1). queen(4,3)."),
        ("essence", "letting n = 4\nletting init = [[0,1],[1,3],[2,0],[3,2]]"),
    ] {
        queens(&format!("convert '2 4 1 3' --format {format}")).prints(&format!("{text}\n"));
        queens(&format!("solve 4 --format {format}")).prints(&format!("{text}\n"));
    }
    queens("convert 4 --block c2 --format essence").prints("letting n = 4\nletting blocks = [[3,3]]\n");
    with_input("convert --json", "n = 4\ndiags = [[3,1],[2,0]]")
        .prints("{\"n\":4,\"queens\":[],\"blocked\":[],\"diagonals\":{\"sum\":[5],\"difference\":[-1]}}\n");
}

#[test]
fn losing_a_queen_is_an_error_and_losing_anything_else_a_note() {
    queens("convert 4 --place a1,b1 --format columns").fails(2, "two queens in one row; json can");
    for (arguments, lost) in [
        ("4 --block a1 -f fen", "blocked squares"),
        ("4 --block a1 --place a1", "a blocked square under a queen"),
        ("'n = 4; diags = [[3,1]]' -f asp", "excluded diagonals"),
        ("8 --place a1 -f algebraic", "the board's size"),
        ("200 --block a1 -f svg", "blocked squares"),
    ] {
        let ran = queens(&format!("convert {arguments}"));
        assert!(ran.status == 0 && ran.stderr.contains(lost), "{arguments}: {}", ran.stderr);
    }
}

#[test]
fn the_extension_picks_the_format_and_a_failure_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let starts: [(_, &[u8]); 9] = [
        ("a.csv", b"0,1"),
        ("a.fen", b"1Q2"),
        ("a.pl", b"Q1"),
        ("a.lp", b"board"),
        ("a.param", b"letting"),
        ("a.svg", b"<svg"),
        ("a.png", b"\x89PNG"),
        ("a.cnf", b"c N"),
        ("a.mzn", b"% N"),
    ];
    for (name, start) in starts {
        in_folder(folder.path(), &format!("convert '2 4 1 3' --output {name}")).prints("");
        in_folder(folder.path(), &format!("convert '2 4 1 3\n2 9 1 3' --output {name}")).fails(2, "column 9");
        assert!(std::fs::read(folder.path().join(name)).unwrap().starts_with(start), "{name}");
    }
    assert_eq!(names_in(folder.path()).len(), starts.len());
    for (name, _) in starts {
        in_folder(folder.path(), &format!("convert {name} --format columns --quiet")).prints("2 4 1 3\n");
    }
}

#[test]
fn a_picture_or_an_export_reads_back_whole_unless_it_was_changed() {
    let folder = tempfile::tempdir().unwrap();
    let puzzle = r#"{"n":7,"queens":[[1,2]],"blocked":[[3,7]],"diagonals":{"sum":[5,9],"difference":[2]}}"#;
    let count = queens(&format!("count '{puzzle}' --queens 5")).stdout;
    for name in ["a.svg", "a.png", "a.tex", "a.mzn", "a.cnf"] {
        in_folder(folder.path(), &format!("convert '{puzzle}' -o {name}")).prints("");
        in_folder(folder.path(), &format!("count {name} --queens 5")).prints(&count);
        // A formula has an excluded diagonal as its squares.
        assert_eq!(
            in_folder(folder.path(), &format!("convert {name} --json")).stdout.trim() == puzzle,
            name != "a.cnf"
        );
    }
    for (name, old, new, cause) in [
        ("a.svg", "</svg>", "<circle r=\"9\"/></svg>", "has been changed"),
        ("a.tex", "line cap=round", "rotate=90", "has been changed"),
        ("a.tex", "%TikZ", "% My", "has been changed"),
        ("a.mzn", "solve satisfy", "constraint q[2] > 3;\nsolve satisfy", "constraint q[2] > 3"),
        ("a.cnf", "\n-1 -2 0\n", "\n-1 -3 0\n", "no part of a DIMACS formula"),
        ("a.cnf", "\n2 0\n", "\n2 0\n-11 0\n", "no part of a DIMACS formula"),
    ] {
        let changed = std::fs::read_to_string(folder.path().join(name)).unwrap().replace(old, new);
        with_input("count -", &changed).fails(2, cause);
    }
    with_input("check", &queens("solve 101 --format svg").stdout).fails(2, "up to size 100");
    in_folder(folder.path(), "list 8 --unique -o sheet.png").prints("");
    assert_eq!(in_folder(folder.path(), "check --all --unique sheet.png").status, 0);
}

#[test]
fn a_png_shows_the_board_the_right_way_up() {
    let folder = tempfile::tempdir().unwrap();
    in_folder(folder.path(), "convert '2 . . 2' --block d2 --attacks -o a.png").prints("");
    let file = std::io::BufReader::new(std::fs::File::open(folder.path().join("a.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    // Low in a square, off its middle: on a queen's base, and clear of lines and dots.
    let (margin, square) = (64, (width - 128) / 4);
    let kind = |index: usize| {
        let (x, y) = (margin + index % 4 * square + square * 3 / 10, margin + index / 4 * square + square * 84 / 100);
        match pixels[3 * (y * width + x)..][..3] {
            [red, green, _] if red > 150 && green < 80 => 'R',
            [..100, ..120, _] => '#',
            [230..=255, ..] => '.',
            _ => ':',
        }
    };
    assert_eq!((0..16).map(kind).collect::<String>(), [".R.:", ":.:.", ".:.#", ":R:."].concat());
}

#[test]
fn an_svg_has_each_queen_and_keeps_a_file_name_as_text() {
    let sheet = queens("list 6 --format svg").stdout;
    assert_eq!((sheet.matches("<svg").count(), sheet.matches("#queen").count()), (1, 24));
    let plot = queens("solve 100000 --format svg").stdout;
    assert!(plot.contains("n = 100000") && !plot.contains("#queen") && plot.len() < 100_000);

    if cfg!(unix) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("<script>&\u{1}.txt"), "2 4 1 3").unwrap();
        let picture = in_folder(folder.path(), "convert '<script>&\u{1}.txt' --format svg").stdout;
        assert!(picture.contains("<title>&lt;script&gt;&amp;\u{FFFD}.txt</title>"), "{picture}");
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    queens(r#"convert '{"n":1000000000000}'"#).fails(2, "over 200000000");
    queens("convert 'board(9000).' --format leetcode").fails(2, "over 5000");
    queens("convert 1001 --format dimacs").fails(2, "over 1000");
    queens("solve 1000000000000 --format png").fails(2, "over 200000000");
    queens("list 20 --format svg").fails(2, "over 625 boards");
    queens("list 9 --format tikz").fails(2, "over 750 queens");
    queens("solve 38 --attacks --format tikz").fails(2, "over 1500 rows, queens and marked squares");
    queens("convert 101 --format tikz").fails(2, "size over 100");
    queens("convert '1 3' --size 1000000000000").fails(2, "200000000");
    with_input("convert", &"[".repeat(100_000)).fails(2, "limit of 32");
    queens("convert '2 4 1 3' --attacks").fails(2, "svg, png and tikz");
    assert!(queens("list 4 --format minizinc").stderr.contains("more than one board"));
}
