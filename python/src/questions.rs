//! What counts can tell about a board's solutions, without listing them.

use std::collections::BTreeMap;

use pyo3::prelude::*;

use crate::board::Board;
use crate::count::Options;
use crate::error::bad_input;
use crate::watch::Watch;
use crate::write::format_named;

#[derive(IntoPyObject)]
pub struct Symmetric {
    solutions: u128,
    half_turn: u128,
    quarter_turn: u128,
    classes: u128,
    classes_by_size: BTreeMap<u8, u128>,
}

#[pyfunction]
pub fn symmetry(py: Python<'_>, board: &Board, options: Options, watch: Watch) -> PyResult<Symmetric> {
    let report = watch.run(py, |control| options.count(&board.0)?.control(control).by_symmetry().map_err(bad_input))?;
    Ok(Symmetric {
        solutions: report.solutions,
        half_turn: report.half_turn,
        quarter_turn: report.quarter_turn,
        classes: report.classes,
        classes_by_size: report.classes_by_size.into(),
    })
}

#[pyclass(frozen, module = "queenslib._native")]
pub struct HeatMap(queens::HeatMap);

#[pymethods]
impl HeatMap {
    fn solutions(&self) -> u128 {
        self.0.solutions()
    }

    fn rows(&self) -> Vec<Vec<u128>> {
        self.0.rows().map(Iterator::collect).collect()
    }

    fn draw(&self, py: Python<'_>, format: &str) -> PyResult<Vec<u8>> {
        let (format, mut picture) = (format_named(format)?, Vec::new());
        py.detach(|| self.0.draw(&mut picture, format)).map_err(bad_input)?;
        Ok(picture)
    }
}

#[pyfunction]
pub fn heat(py: Python<'_>, board: &Board, options: Options, watch: Watch) -> PyResult<HeatMap> {
    watch.run(py, |control| options.count(&board.0)?.control(control).by_square().map(HeatMap).map_err(bad_input))
}

#[pyfunction]
pub fn nth(py: Python<'_>, board: &Board, rank: u128, options: Options, watch: Watch) -> PyResult<Option<Board>> {
    watch.run(py, |control| {
        let found = options.count(&board.0)?.control(control).unrank(rank).map_err(bad_input)?;
        found.map(|solution| Board::of(&solution, &board.0)).transpose()
    })
}

#[pyfunction]
pub fn rank(py: Python<'_>, board: &Board, answer: &Board, options: Options, watch: Watch) -> PyResult<Option<u128>> {
    watch.run(py, |control| options.count(&board.0)?.control(control).rank(answer.0.queens()).map_err(bad_input))
}

#[pyfunction]
pub fn sample(
    py: Python<'_>,
    board: &Board,
    samples: u64,
    seed: Option<u64>,
    options: Options,
    watch: Watch,
) -> PyResult<Vec<Board>> {
    watch.run(py, |control| {
        let report = options.count(&board.0)?.control(control).sample(samples, seed).map_err(bad_input)?;
        report.solutions.iter().map(|solution| Board::of(solution, &board.0)).collect()
    })
}
