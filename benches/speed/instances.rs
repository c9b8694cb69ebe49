//! The public instance sets: every answer, and a race on a sample.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use queens::notation::ReadOptions;
use queens::{Board, Verdict};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use tempfile::TempDir;

use crate::measure::{self, queens, report};
use crate::rivals::{self, Rival};

const SAMPLE: usize = 30;
const LIMIT_SECONDS: u64 = 30;

/// CaDiCaL's encoding is chosen on this many of the sample, with this limit.
const PILOT: (usize, u64) = (5, 10);

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// For the answers and rivals parts: a folder with the instances' .tar.gz files and *-answers.tsv
    #[arg(long)]
    pub instances: Option<PathBuf>,

    /// Picks the samples for the rivals part
    #[arg(long, default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    pub rivals: rivals::Options,
}

struct Instance {
    path: PathBuf,
    diagonals: Option<u64>,
    is_solvable: bool,
}

impl Instance {
    fn name(&self) -> &str {
        self.path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
    }

    fn board(&self) -> Result<Board> {
        let options = self.diagonals.map_or_else(ReadOptions::new, |kept| ReadOptions::new().diagonals(kept));
        Ok(options.read(fs::File::open(&self.path)?)?.board)
    }

    /// The whole process on one thread, in CPU seconds. Any solution is checked against the instance.
    fn solve(&self) -> Result<f64> {
        let kept = self.diagonals.map(|kept| format!("--diagonals {kept}")).unwrap_or_default();
        let run = measure::run(queens(&format!("solve --threads 1 --format columns {kept}")).arg(&self.path))?;
        ensure!(
            run.output.status.code() == Some((!self.is_solvable).into()),
            "wrong on {}: {:?}",
            self.name(),
            run.output
        );
        if self.is_solvable {
            let mut board = self.board()?;
            String::from_utf8(run.output.stdout)?
                .parse::<Board>()?
                .queens()
                .try_for_each(|queen| board.place(queen))?;
            ensure!(queens::check(&board).verdict == Verdict::Solved, "a bad solution of {}", self.name());
        }
        Ok(run.cpu_seconds)
    }
}

fn unpack(folder: &Path) -> Result<(TempDir, Vec<Instance>)> {
    let scratch = tempfile::tempdir()?;
    let mut tables = Vec::new();
    for entry in folder.read_dir().with_context(|| format!("can't read {}", folder.display()))? {
        let path = entry?.path();
        if path.to_string_lossy().ends_with(".tar.gz") {
            let run = measure::run(
                Command::new("tar").arg("-xzf").arg(&path).arg("--strip-components=1").arg("-C").arg(scratch.path()),
            )?;
            ensure!(run.output.status.success(), "can't unpack {}: {:?}", path.display(), run.output);
        } else if path.to_string_lossy().ends_with("-answers.tsv") {
            tables.push(path);
        }
    }
    tables.sort();
    let mut instances = Vec::new();
    for table in tables {
        let text = fs::read_to_string(table)?;
        let mut rows = text.lines().map(|line| line.split('\t').collect::<Vec<_>>());
        let heading = rows.next().unwrap_or_default();
        for row in rows {
            let cell = |name| heading.iter().position(|&title| title == name).and_then(|index| row.get(index).copied());
            let (file, answer) = cell("file").zip(cell("answer")).context("a row lacks its file or its answer")?;
            let diagonals = cell("diagonals").map(str::parse).transpose()?;
            instances.push(Instance { path: scratch.path().join(file), diagonals, is_solvable: answer == "sat" });
        }
    }
    ensure!(!instances.is_empty(), "{} has no table of answers", folder.display());
    Ok((scratch, instances))
}

pub fn answers(folder: &Path) -> Result<()> {
    let (_scratch, instances) = unpack(folder)?;
    for prefix in ["blocked", "diag-12", "diag-15", "diag-18", "diag-21"] {
        let family = instances.iter().filter(|instance| instance.name().starts_with(prefix));
        let times = family.map(Instance::solve).collect::<Result<Vec<f64>>>()?;
        let (total, most) = (times.iter().sum::<f64>(), times.iter().copied().fold(0.0, f64::max));
        report(
            &format!("all {} of {prefix}", times.len()),
            &format!("{total:.1} s in all, {most:.2} s at most"),
            "every answer right",
            !times.is_empty(),
        );
    }
    Ok(())
}

pub fn race(folder: &Path, options: &Options) -> Result<()> {
    let (_scratch, instances) = unpack(folder)?;
    for family in ["blocked", "diag-21"] {
        let belongs = |name: &str| name.starts_with(family) && !name.contains(".28.");
        let mut sample: Vec<&Instance> = instances.iter().filter(|instance| belongs(instance.name())).collect();
        sample.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(options.seed));
        sample.truncate(SAMPLE);
        let time = |rival: Rival, instance: &Instance, limit| {
            let (answer, seconds) = rival.solve(&instance.board()?, limit, &options.rivals)?;
            ensure!(
                answer.is_none_or(|answer| answer == instance.is_solvable),
                "{rival:?} is wrong on {}",
                instance.name()
            );
            Ok(seconds)
        };
        let pilot =
            |rival| sample.iter().take(PILOT.0).map(|instance| time(rival, instance, PILOT.1)).sum::<Result<f64>>();
        let (pairwise, sequential) = (pilot(Rival::CadicalPairwise)?, pilot(Rival::CadicalSequential)?);
        let cadical = if pairwise <= sequential { Rival::CadicalPairwise } else { Rival::CadicalSequential };
        println!("{family}: in a pilot, CaDiCaL took {pairwise:.1} s pairwise and {sequential:.1} s sequential");

        let mut times = Vec::new();
        for instance in &sample {
            let row = [
                instance.solve()?,
                time(cadical, instance, LIMIT_SECONDS)?,
                time(Rival::CpSat, instance, LIMIT_SECONDS)?,
            ];
            let answer = if instance.is_solvable { "sat" } else { "unsat" };
            println!(
                "  {:36} {answer:5}  ours {:7.3}  CaDiCaL {:7.3}  CP-SAT {:7.3}",
                instance.name(),
                row[0],
                row[1],
                row[2]
            );
            times.push(row);
        }
        let [ours, cadical, cp_sat] = [0, 1, 2].map(|solver| times.iter().map(|row| row[solver]).sum::<f64>());
        let stopped = [1, 2].map(|solver| times.iter().filter(|row| row[solver] >= LIMIT_SECONDS as f64).count());
        let lost = times.iter().filter(|row| row[0] > row[1].min(row[2])).count();
        println!(
            "  ours {ours:.2} s; CaDiCaL {cadical:.1} s ({} stopped); CP-SAT {cp_sat:.1} s ({} stopped); we lose {lost}",
            stopped[0], stopped[1]
        );
        let ratio = cadical.min(cp_sat) / ours;
        report(
            &format!("{} of {family}, against the faster rival", times.len()),
            &format!("{ratio:.0} times as fast"),
            "20 times (aim: 100)",
            ratio >= 20.0,
        );
    }
    Ok(())
}
