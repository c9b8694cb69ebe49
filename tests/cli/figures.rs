//! The figures of `trace`. `figure_peers.rs` opens them with the real tools.

use std::fs;

use queens::Algorithm;

use crate::run::{in_folder, names_in, queens};

/// A picture's lines of text, as one.
fn words_in(svg: &str) -> String {
    let lines = svg.lines().filter_map(|line| Some(line.strip_suffix("</text>")?.split_once('>')?.1));
    lines.collect::<Vec<_>>().join(" ")
}

#[test]
fn every_algorithm_has_a_sheet_with_its_sentences_and_an_animation() {
    let folder = tempfile::tempdir().unwrap();
    for (algorithm, size) in Algorithm::all().flat_map(|algorithm| [1, 3, 6].map(|size| (algorithm.clone(), size))) {
        let trace = format!("trace {size} --algorithm {algorithm} --seed 1");
        let sheet = queens(&format!("{trace} --limit 120 --format sheet"));
        assert_eq!((sheet.status, &*sheet.stderr), (0, ""), "{trace}");
        let (words, steps) = (words_in(&sheet.stdout), queens(&format!("{trace} --limit 120")).stdout);
        let sentences: Vec<_> = steps.lines().filter_map(|line| Some(line.trim().split_once("  ")?.1)).collect();
        assert_eq!(words.matches("Step ").count(), sentences.len(), "{trace}");
        let unescaped = words.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
        assert!(sentences.iter().all(|sentence| unescaped.contains(sentence)), "{trace}: {words}");
        let tree = queens(&format!("{trace} --limit 120 --format tree"));
        if !tree.stderr.contains("has no search tree") {
            let count = |start: &str| sentences.iter().filter(|sentence| sentence.starts_with(start)).count();
            let totals = [format!("placements: {},", count("Place ")), format!("solutions: {}<", count("Solution "))];
            assert!(totals.iter().all(|total| tree.stdout.contains(total)), "{trace}");
        }
        // An animation's font has no other letters.
        assert!(steps.is_ascii(), "{trace}");

        in_folder(folder.path(), &format!("{trace} --limit 10 --output a.gif")).prints("");
        assert!(fs::read(folder.path().join("a.gif")).unwrap().starts_with(b"GIF89a"), "{trace}");
    }
}

#[test]
fn a_branch_is_a_dead_end_only_once_it_is_taken_back() {
    // The second queen is placed at step 5, and taken back at step 10.
    for (arguments, totals, is_unfinished) in [
        ("4 --limit 9", "placements: 2, dead ends: 0, solutions: 0", true),
        ("4 --limit 10", "placements: 2, dead ends: 1, solutions: 0", true),
        ("4", "placements: 8, dead ends: 2, solutions: 1", true),
        ("4 --all", "placements: 16, dead ends: 4, solutions: 2", false),
        ("3", "placements: 5, dead ends: 3, solutions: 0", false),
        ("4 --place b4 --all", "placements: 3, dead ends: 0, solutions: 1", false),
        ("'2 4 1 3'", "placements: 0, dead ends: 0, solutions: 1", false),
    ] {
        let words = words_in(&queens(&format!("trace {arguments} --format tree")).stdout);
        assert!(words.contains(totals) && words.contains("unfinished") == is_unfinished, "{arguments}: {words}");
    }
    let repeats = words_in(&queens("trace 3 --queens 2 --all -a head-first --format tree").stdout);
    assert!(repeats.contains("solutions: 8") && repeats.contains("found before"), "{repeats}");
}

#[test]
fn the_extension_picks_the_figure() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| in_folder(folder.path(), &format!("trace 4 --seed 1 --limit 9 {arguments}"));
    for (arguments, name, format) in [
        ("", "a.dot", "dot"),
        ("", "a.GV", "dot"),
        ("", "a.svg", "tree"),
        ("-f sheet", "a.svg", "sheet"),
        ("-a min-conflicts", "a.svg", "sheet"),
    ] {
        run(&format!("{arguments} -o {name}")).prints("");
        let named = if arguments.starts_with("-f") { run(arguments) } else { run(&format!("{arguments} -f {format}")) };
        named.prints(&fs::read_to_string(folder.path().join(name)).unwrap());
    }
    run("-f sheet -o b.gif").fails(2, "asks for the gif format");
    run("-f dot -o b.svg").fails(2, "asks for the svg format");
    run("-o b.tex").fails(2, ".tex is not a format that queens writes here");
    assert_eq!(names_in(folder.path()), ["a.GV", "a.dot", "a.svg"]);
}

#[test]
fn a_figure_past_its_limit_is_refused_with_the_limit_that_fits() {
    for (arguments, whole) in [("8 -f sheet", "Step 240 "), ("9 --all -f tree", "placements: 2500,")] {
        let refused = queens(&format!("trace {arguments}"));
        refused.fails(2, "--limit ");
        let fits: u64 = refused.stderr.split("--limit ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
        assert!(words_in(&queens(&format!("trace {arguments} --limit {fits}")).stdout).contains(whole));
        queens(&format!("trace {arguments} --limit {}", fits + 1)).fails(2, "and this run has more");
    }
    queens("trace 26 -f gif").fails(2, "up to 2000 steps");
    queens("trace 26 -f dot").fails(2, "up to 20000 placements");
    queens("trace 17 -f sheet --limit 1").fails(2, "a smaller board");
    queens("trace 1000000000000 -f gif").fails(2, "a smaller board");
    queens("trace 4 -a genetic -f dot").fails(2, "genetic has no search tree");
}

#[test]
fn from_step_leaves_out_the_beginning() {
    let whole = queens("trace 4 --limit 12").stdout;
    queens("trace 4 --from-step 11 --limit 12").prints(&whole[whole.find("  11  ").unwrap()..]);
    // Each of the two boards has the queens of the steps before.
    let sheet = queens("trace 4 --from-step 11 --limit 12 -f sheet").stdout;
    assert_eq!((sheet.matches(">Step 1").count(), sheet.matches("#queen").count()), (2, 4));
    queens("trace 4 --from-step 1000 -f sheet").fails(2, "there is no step 1000");
    queens("trace 4 --from-step 2 -f tree").fails(2, "a tree starts");
    queens("trace 16 --all --from-step 1000000000000 -f sheet --time-limit 0.1").fails(3, "gave up");
}
