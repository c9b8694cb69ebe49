//! Our figures, opened by the real tools.
//!
//! They need dot, xmllint, gm, pdflatex with TikZ, and pdftoppm: `cargo test --test cli -- --ignored peers`.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::run::{in_folder, queens};

#[track_caller]
fn tool(folder: &Path, line: &str) -> Vec<u8> {
    let words = shlex::split(line).unwrap();
    let output = Command::new(&words[0]).args(&words[1..]).current_dir(folder).output().unwrap();
    let (said, complaint) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success() && complaint.is_empty(), "{line}: {complaint}{said:.3000}");
    output.stdout
}

/// Each safe start of a board, row by row, as the names of its squares with the shape that it should have.
fn safe_starts(size: usize, columns: &[usize], found: &mut BTreeSet<(String, &str)>) {
    let row = columns.len();
    let is_safe = |new: &usize| (0..row).all(|old| ![0, row - old].contains(&columns[old].abs_diff(*new)));
    let safe: Vec<usize> = (0..size).filter(is_safe).collect();
    let names = (0..row).map(|row| format!(" {}{}", char::from(b'a' + columns[row] as u8), size - row));
    let shape = match safe[..] {
        _ if row == size => "double circle",
        [] => "box",
        _ => "circle",
    };
    found.insert(("start".to_owned() + &names.collect::<String>(), shape));
    safe.into_iter().for_each(|column| safe_starts(size, &[columns, &[column]].concat(), found));
}

#[test]
#[ignore = "needs graphviz"]
fn dot_lays_out_the_tree_that_brute_force_finds() {
    let folder = tempfile::tempdir().unwrap();
    for (algorithm, size) in [("wirth", 4), ("stack", 3), ("iterative", 5), ("recursive", 1), ("wirth", 6)] {
        in_folder(folder.path(), &format!("trace {size} -a {algorithm} --all -o a.dot")).prints("");
        let graph: Value = serde_json::from_slice(&tool(folder.path(), "dot -Tjson0 a.dot")).unwrap();
        let (objects, edges) = (graph["objects"].as_array().unwrap(), graph["edges"].as_array().unwrap());
        let is_placed = |node: &&Value| node["name"].as_str().unwrap().starts_with('n') && node["pos"].is_string();
        let drawn = objects.iter().filter(is_placed).map(|node| {
            let parent = |node: &&Value| edges.iter().find(|edge| edge["head"] == node["_gvid"])?["tail"].as_u64();
            let line = std::iter::successors(Some(node), |node| Some(&objects[parent(node)? as usize]));
            let mut names: Vec<_> = line.map(|node| node["label"].as_str().unwrap()).collect();
            names.reverse();
            let shape = node["shape"].as_str().unwrap();
            (names.join(" "), if node["peripheries"] == "2" && shape == "circle" { "double circle" } else { shape })
        });
        let (mut drawn, mut expected): (Vec<_>, _) = (drawn.collect(), BTreeSet::new());
        drawn.sort();
        safe_starts(size, &[], &mut expected);
        assert_eq!(drawn, Vec::from_iter(expected), "{algorithm} {size}");
    }
}

#[test]
#[ignore = "needs xmllint"]
fn each_svg_is_well_formed() {
    let folder = tempfile::tempdir().unwrap();
    for run in ["6 --all -f tree", "0 -f tree", "6 -a forward-checking -f sheet", "4 -a genetic --limit 99 -f sheet"] {
        in_folder(folder.path(), &format!("trace {run} --seed 1 -o a.svg")).prints("");
        tool(folder.path(), "xmllint --noout --nonet a.svg");
    }
}

/// The squares, from 1, whose queen's base is in a dark colour. `corner` and `square` are in pixels.
fn queens_in(rgb: &[u8], width: usize, corner: (usize, usize), square: usize, size: usize) -> BTreeSet<[usize; 2]> {
    let has_queen = |&[row, column]: &[usize; 2]| {
        let (x, y) = (corner.0 + column * square - square * 7 / 10, corner.1 + row * square - square * 16 / 100);
        matches!(rgb[3 * (y * width + x)..][..3], [..60, ..120, ..70] | [180..=255, ..70, ..70])
    };
    (1..=size).flat_map(|row| (1..=size).map(move |column| [row, column])).filter(has_queen).collect()
}

#[test]
#[ignore = "needs graphicsmagick"]
fn an_animation_has_a_frame_for_each_step_with_its_queens() {
    let folder = tempfile::tempdir().unwrap();
    for run in ["trace 4 -a forward-checking", "trace 4 -a min-conflicts --seed 1"] {
        in_folder(folder.path(), &format!("{run} -o a.gif")).prints("");
        let pixels = tool(folder.path(), "gm convert a.gif -coalesce -depth 8 rgb:-");
        let delays = String::from_utf8(tool(folder.path(), "gm identify -format '%T ' a.gif")).unwrap();
        let delays: Vec<u32> = delays.split_whitespace().map(|delay| delay.parse().unwrap()).collect();
        let (steps, frames) = (queens(&format!("{run} --json")).stdout, pixels.chunks(3 * 960 * 540));
        assert_eq!([frames.len(), delays.len()], [steps.lines().count(); 2], "{run}");

        let mut placed = BTreeSet::new();
        for ((step, frame), &delay) in steps.lines().zip(frames).zip(&delays) {
            let step: Value = serde_json::from_str(step).unwrap();
            let square = |field: &str| serde_json::from_value::<[usize; 2]>(step[field].clone()).unwrap();
            let event = step["event"].as_str().unwrap();
            match event {
                "place" => assert!(placed.insert(square("square"))),
                "remove" => assert!(placed.remove(&square("square"))),
                "move" => assert!(placed.remove(&square("from")) && placed.insert(square("square"))),
                _ => {}
            }
            assert_eq!(queens_in(frame, 960, (52, 26), 116, 4), placed, "{run}: {step}");
            assert_eq!(delay > delays[0], matches!(event, "solution" | "end"), "{run}: {step}");
            assert_eq!(frame[..3], [255; 3]);
        }
    }
}

#[test]
#[ignore = "needs pdflatex and pdftoppm"]
fn latex_draws_a_board_that_is_input_or_pasted() {
    let folder = tempfile::tempdir().unwrap();
    let board = r#"'{"n":4,"queens":[[1,2],[3,1],[4,2]],"blocked":[[2,4]],"diagonals":{"sum":[6]}}'"#;
    in_folder(folder.path(), &format!("convert {board} --attacks -o board.tex")).prints("");
    let pasted =
        ["list 6", "convert 0", "solve 1"].map(|command| queens(&format!("{command} -f tikz")).stdout).concat();
    // The first page has just the board, in its corner.
    let document = format!(
        "\\documentclass{{article}}\\usepackage{{tikz}}\\begin{{document}}
        {{\\hoffset=-1in \\voffset=-1in \\shipout\\hbox{{\\input{{board}}}}}}
        \\resizebox{{5cm}}{{!}}{{{pasted}}}\\end{{document}}"
    );
    std::fs::write(folder.path().join("notes.tex"), document).unwrap();
    let log = String::from_utf8(tool(folder.path(), "pdflatex -halt-on-error -interaction=nonstopmode notes")).unwrap();
    assert!(log.contains("(2 pages") && !log.contains("Warning"), "{log}");

    // At this resolution a pixel is one of the picture's units.
    let page = tool(folder.path(), "pdftoppm -r 180.675 -l 1 -W 352 -H 352 notes.pdf");
    let drawn = queens_in(&page[page.len() - 3 * 352 * 352..], 352, (32, 32), 72, 4);
    assert_eq!(drawn, [[1, 2], [3, 1], [4, 2]].into());
}
