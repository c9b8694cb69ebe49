//! An algorithm's steps, the board at each, and figures of them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use queens::trace::{Event, Figure, Replay};
use queens::{Algorithm, Control, Step, Trace};

use crate::board::Board;
use crate::error::{bad_input, named};
use crate::iterator::Items;
use crate::search::Search;
use crate::stream::Stream;
use crate::watch::Watch;
use crate::with::With;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request {
    board: Py<Board>,
    search: Search,
    start: Option<Py<Board>>,
    all: bool,
    calls: bool,
    successors: bool,
}

impl Request {
    fn trace(&self, algorithm: Option<Algorithm>) -> Trace<'_> {
        Trace::new(&self.board.get().0)
            .all(self.all)
            .calls(self.calls)
            .successors(self.successors)
            .with(algorithm, Trace::algorithm)
            .with(self.start.as_ref().map(|start| &*start.get().0), Trace::start)
            .with(self.search.queens, Trace::queens)
            .with(self.search.seed, Trace::seed)
    }
}

/// A board, and some of the steps that then changed it. A board for each step would cost each step the board's size.
struct Chapter {
    opening: Replay,
    changes: Mutex<Vec<Step>>,
}

impl Chapter {
    fn from(opening: &Replay) -> Arc<Self> {
        Arc::new(Self { opening: opening.clone(), changes: Mutex::default() })
    }

    fn changes(&self) -> MutexGuard<'_, Vec<Step>> {
        self.changes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Where a trace has got to: so many changes into a chapter.
#[pyclass(frozen, module = "queenslib._native")]
pub struct Moment(Arc<Chapter>, usize);

#[pymethods]
impl Moment {
    fn board(&self) -> Board {
        let mut replay = self.0.opening.clone();
        self.0.changes()[..self.1].iter().for_each(|step| replay.apply(step));
        replay.board().into()
    }
}

/// Gives each step's moment. A chapter is as long as its opening is large.
fn follower(board: &queens::Board) -> impl FnMut(&Step) -> Moment + use<> {
    let (mut replay, closed) = (Replay::new(board), board.blocked().count() + board.excluded().count());
    let (mut chapter, mut length) = (Chapter::from(&replay), 0);
    move |step| {
        if matches!(step.event(), Event::Place { .. } | Event::Remove { .. } | Event::Move { .. } | Event::Restart) {
            if length > replay.queens().len() + closed {
                (chapter, length) = (Chapter::from(&replay), 0);
            }
            replay.apply(step);
            chapter.changes().push(step.clone());
            length += 1;
        }
        Moment(Arc::clone(&chapter), length)
    }
}

/// Each as JSON, as a sentence, and as its moment.
#[pyfunction]
pub fn steps(request: Request, convert: Py<PyAny>) -> PyResult<Items> {
    let algorithm = request.search.algorithm()?;
    let stream = Stream::start(request.board.get().0.size(), move |outlet| {
        let (stop, mut follow) = (|| outlet.must_stop(), follower(&request.board.get().0));
        let trace = request.trace(algorithm).control(Control::new().stop_when(&stop));
        let json = |step: &Step| serde_json::to_string(step).expect("a step is plain data");
        trace.run(|step| outlet.give((json(step), step.to_string(), follow(step)))).map(drop).map_err(bad_input)
    });
    Ok(Items::new(stream?, convert))
}

/// Of the steps from `first` to `last`, which are numbered from 1. With its file's extension.
#[pyfunction]
pub fn figure(
    py: Python<'_>,
    request: Request,
    kind: &str,
    first: u64,
    last: u64,
    watch: Watch,
) -> PyResult<(&'static str, Vec<u8>)> {
    let (kind, trace) = (named("figure", Figure::ALL, Figure::name, kind)?, request.trace(request.search.algorithm()?));
    watch.run(py, |control| {
        Ok((kind.extension(), trace.control(control).figure(kind, first..=last).map_err(bad_input)?))
    })
}
