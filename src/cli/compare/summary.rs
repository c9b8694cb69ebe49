//! A heat's runs, as one figure each.

use queens::{Heat, Run, RunStatus};

/// The runs that reached an answer.
pub fn finished(heat: &Heat) -> impl Iterator<Item = &Run> {
    heat.runs.iter().filter(|run| run.solutions.is_some())
}

/// Over the runs that finished. Of an even number it is the lower middle one, so that it is a
/// figure that some run really had.
pub fn median<T: PartialOrd + Copy>(heat: &Heat, figure: impl Fn(&Run) -> Option<T>) -> Option<T> {
    let mut figures: Vec<T> = finished(heat).filter_map(figure).collect();
    figures.sort_by(|a, b| a.partial_cmp(b).expect("no figure is NaN"));
    figures.get(figures.len().checked_sub(1)? / 2).copied()
}

/// Over the runs that finished.
pub fn mean(heat: &Heat, figure: impl Fn(&Run) -> Option<f64>) -> Option<f64> {
    let figures: Vec<f64> = finished(heat).filter_map(figure).collect();
    (!figures.is_empty()).then(|| figures.iter().sum::<f64>() / figures.len() as f64)
}

/// The `result` cell of a table.
pub fn result(heat: &Heat, is_all: bool) -> String {
    let solved = heat.runs.iter().filter(|run| run.status == RunStatus::Solved).count();
    let run = finished(heat).next().unwrap_or(&heat.runs[0]);
    match (&run.status, run.solutions) {
        (RunStatus::Solved, Some(solutions)) if is_all && solved == heat.runs.len() => {
            format!("{solutions} solution{}", if solutions == 1 { "" } else { "s" })
        }
        (RunStatus::Solved | RunStatus::GaveUp, _) if heat.runs.len() > 1 => {
            format!("{solved}/{} solved", heat.runs.len())
        }
        (RunStatus::NoSolution, _) => "no solution".to_owned(),
        (status, _) => status.name().replace('-', " "),
    }
}
