//! The torus, superqueens and regions.

use std::fmt::Write as _;
use std::fs;
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use queens::notation::{Format, Writer};
use queens::{Board, List, Regions, Rules, Solution, Square};

use crate::measure::{self, median, queens, report};
use crate::rivals::Options;

pub fn counts(runs: usize) -> Result<()> {
    let known =
        [("19 --torus", "820496", 0.2), ("23 --torus", "128850048", 60.0), ("18 --superqueens", "8924976", 2.0)];
    for (board, expected, target) in known {
        let time = |_| {
            let run = measure::run(&mut queens(&format!("count {board} --threads 1")))?;
            ensure!(run.output.stdout.trim_ascii() == expected.as_bytes(), "{board}: {:?}", run.output);
            Ok(run.cpu_seconds)
        };
        let seconds = median((0..runs).map(time).collect::<Result<Vec<_>>>()?);
        report(&format!("count {board}"), &format!("{seconds:.3} s"), &format!("under {target} s"), seconds < target);
    }
    let folder = tempfile::tempdir()?;
    for (size, rule) in [(1_000_000, "--superqueens"), (1_000_001, "--torus")] {
        let file = folder.path().join(format!("{size}.txt"));
        let solved = measure::run(queens(&format!("solve {size} {rule} --format columns -o")).arg(&file))?;
        let checked = measure::run(queens(&format!("check {rule}")).arg(&file))?;
        ensure!(solved.output.status.success() && checked.output.status.success(), "{:?}", checked.output);
        println!("solve {size} {rule}: {:.3} s", solved.wall_seconds);
    }
    Ok(())
}

/// Each is solved, and then searched for a second solution.
pub fn regions(folder: &Path, options: &Options, runs: usize) -> Result<()> {
    let (mut own, mut by_cadical, mut exports) = (Vec::new(), Vec::new(), String::new());
    let (scratch, table) = (tempfile::tempdir()?, fs::read_to_string(folder.join("regions/community.tsv"))?);
    for row in table.lines().skip(1) {
        let [level, size, count, rows] = row.split('\t').collect::<Vec<_>>()[..] else { bail!("{row:?} is no puzzle") };
        let regions = Regions::new(rows.split('/').map(str::chars))?;
        let (board, count) = (Board::new(size.parse()?).with_rules(Rules::Regions(regions))?, count.parse::<u128>()?);
        ensure!(queens::count(&board)? == count, "level {level} should have {count} solutions");
        if count != 1 {
            continue;
        }
        let times = (0..runs).map(|_| only_solution(&board)).collect::<Result<Vec<_>>>()?;
        own.push(median(times.iter().map(|(_, seconds)| *seconds)));
        let variables = |queen: Square| queen.row.0 * board.size() + queen.column.0 + 1;
        let not_again = times[0].0.queens().fold(String::new(), |text, queen| format!("{text}-{} ", variables(queen)));
        let [first, second] = formulas(&board, &not_again)?;
        let path = scratch.path().join(format!("{level}.cnf"));
        by_cadical.push(cadical(&second, 20, &path, options)? + cadical(&first, 10, &path, options)?);
        writeln!(exports, "{} {}", board.size().pow(2), path.display())?;
    }
    println!(
        "all {} puzzles have their published numbers of solutions; {} have one",
        table.lines().count() - 1,
        own.len()
    );

    let list = scratch.path().join("list");
    fs::write(&list, exports)?;
    let run = measure::run(Command::new(&options.python).args(["-c", include_str!("cp_sat_unique.py")]).arg(list))?;
    ensure!(run.output.status.success(), "CP-SAT failed: {:?}", run.output);
    let by_cp_sat = String::from_utf8(run.output.stdout)?.lines().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    let idle = (0..50).map(|_| cadical("p cnf 1 0\n", 10, &scratch.path().join("empty.cnf"), options));
    let start_up = median(idle.collect::<Result<Vec<_>>>()?);
    by_cadical.iter_mut().for_each(|seconds| *seconds -= 2.0 * start_up);

    let [own, cadical, cp_sat] = [own, by_cadical, by_cp_sat].map(|seconds| Times::of(&seconds));
    report("regions, solved and proved unique", &own.to_string(), "1 ms, 50 ms", own.median < 1.0 && own.worst < 50.0);
    println!("CaDiCaL, less its start-up: {cadical}\nCP-SAT: {cp_sat}");
    let ratio = cadical.median.min(cp_sat.median) / own.median;
    let in_all = cadical.total.min(cp_sat.total) / own.total;
    report(
        "against the better rival",
        &format!("{ratio:.0} x at the median, {in_all:.0} x in all"),
        "20 x",
        ratio.min(in_all) >= 20.0,
    );
    Ok(())
}

fn only_solution(board: &Board) -> Result<(Solution, f64)> {
    let (start, mut found) = (Instant::now(), Vec::new());
    List::new(board).run(|solution| {
        found.push(solution.clone());
        if found.len() < 2 { Continue(()) } else { Break(()) }
    })?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(found.len() == 1, "{board:?} should have one solution");
    Ok((found.remove(0), seconds))
}

/// Our own export, and the same with one more clause.
fn formulas(board: &Board, clause: &str) -> Result<[String; 2]> {
    let mut writer = Writer::new(Vec::new(), Format::Dimacs);
    writer.write_board(board)?;
    let formula = String::from_utf8(writer.finish()?)?;
    let header = formula.lines().find(|line| line.starts_with("p cnf")).context("a formula has a header")?;
    let (start, clauses) = header.rsplit_once(' ').context("a header has a count")?;
    let longer = formula.replace(header, &format!("{start} {}", clauses.parse::<u64>()? + 1)) + clause + "0\n";
    Ok([formula, longer])
}

fn cadical(formula: &str, expected: i32, path: &Path, options: &Options) -> Result<f64> {
    fs::write(path, formula)?;
    let run = measure::run(Command::new(&options.cadical).args(["-q", "-n"]).arg(path))?;
    ensure!(run.output.status.code() == Some(expected), "CaDiCaL disagrees on {path:?}: {:?}", run.output);
    Ok(run.cpu_seconds)
}

/// In milliseconds.
struct Times {
    median: f64,
    worst: f64,
    total: f64,
}

impl Times {
    fn of(seconds: &[f64]) -> Self {
        let all = seconds.iter().map(|seconds| 1e3 * seconds);
        Self { median: median(all.clone()), worst: all.clone().fold(0.0, f64::max), total: all.sum() }
    }
}

impl std::fmt::Display for Times {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "median {:.3} ms, worst {:.2} ms, in all {:.0} ms", self.median, self.worst, self.total)
    }
}
