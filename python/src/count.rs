//! Counts, and ledgers.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use queens::{Count, Device, Kernel, Method, ledger};

use crate::board::Board;
use crate::error::{bad_input, named, of_ledger};
use crate::watch::Watch;
use crate::with::With;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    queens: Option<u64>,
    unique: bool,
    method: Option<String>,
    kernel: Option<String>,
    device: Option<String>,
    threads: Option<usize>,
}

impl Options {
    fn count<'a>(&self, board: &'a queens::Board) -> PyResult<Count<'a>> {
        let method = self.method.as_deref().map(|name| named("method", Method::ALL, Method::name, name));
        Ok(Count::new(board)
            .unique(self.unique)
            .with(self.queens, Count::queens)
            .with(method.transpose()?, Count::method)
            .with(kernel_named(self.kernel.as_deref())?, Count::kernel)
            .with(self.device.as_deref(), Count::device)
            .with(self.threads, Count::threads))
    }
}

fn kernel_named(name: Option<&str>) -> PyResult<Option<Kernel>> {
    name.map(|name| named("kernel", Kernel::CHOICES, Kernel::name, name)).transpose()
}

/// Gives the name back, if it is one.
#[pyfunction]
pub fn check_kernel(name: Option<&str>) -> PyResult<Option<&'static str>> {
    Ok(kernel_named(name)?.map(Kernel::name))
}

/// How many GPUs a count would use. It is an error if there is none.
#[pyfunction]
pub fn gpu_count(py: Python<'_>) -> PyResult<usize> {
    py.detach(|| {
        Count::new(&queens::Board::new(0)).kernel(Kernel::Gpu).run().map_err(bad_input)?;
        Ok(Device::all().iter().filter(|device| device.is_default).count())
    })
}

#[pyfunction]
pub fn count(py: Python<'_>, board: &Board, options: Options, watch: Watch) -> PyResult<u128> {
    watch.run(py, |control| Ok(options.count(&board.0)?.control(control).run().map_err(bad_input)?.solutions))
}

/// Holds its file's lock until it is closed.
#[pyclass(frozen, module = "queenslib._native")]
pub struct Ledger {
    board: Arc<queens::Board>,
    options: Options,
    open: Mutex<Option<Arc<ledger::Ledger>>>,
}

impl Ledger {
    fn open(&self) -> PyResult<Arc<ledger::Ledger>> {
        let open = self.open.lock().unwrap_or_else(PoisonError::into_inner).clone();
        open.ok_or_else(|| PyValueError::new_err("the ledger is closed"))
    }
}

#[pymethods]
impl Ledger {
    #[new]
    fn new(py: Python<'_>, path: PathBuf, board: &Board, options: Options) -> PyResult<Self> {
        let open = py.detach(|| ledger::Ledger::open(path, &options.count(&board.0)?).map_err(of_ledger))?;
        Ok(Self { board: Arc::clone(&board.0), options, open: Mutex::new(Some(Arc::new(open))) })
    }

    fn damage(&self) -> PyResult<Option<String>> {
        Ok(self.open()?.damage().map(ToString::to_string))
    }

    fn header(&self) -> PyResult<String> {
        Ok(self.open()?.header().to_owned())
    }

    fn block_count(&self) -> PyResult<usize> {
        Ok(self.open()?.block_count())
    }

    fn blocks_left(&self) -> PyResult<Vec<usize>> {
        Ok(self.open()?.blocks_left())
    }

    fn share_done(&self) -> PyResult<f64> {
        Ok(self.open()?.share_done())
    }

    fn append(&self, record: &str) -> PyResult<()> {
        self.open()?.append(record).map_err(of_ledger)
    }

    /// Counts whatever is left, here, and gives the answer.
    fn run(&self, py: Python<'_>, watch: Watch) -> PyResult<u128> {
        let open = self.open()?;
        watch.run(py, |control| {
            let report = open.run(&self.options.count(&self.board)?.control(control)).map_err(of_ledger)?;
            Ok(report.expect("it is kept to no shard").solutions)
        })
    }

    fn close(&self, py: Python<'_>) {
        let open = self.open.lock().unwrap_or_else(PoisonError::into_inner).take();
        py.detach(|| drop(open));
    }
}

#[pyclass(frozen, module = "queenslib._native")]
pub struct Plan(ledger::Plan);

#[pymethods]
impl Plan {
    #[new]
    fn new(py: Python<'_>, header: &str) -> PyResult<Self> {
        py.detach(|| ledger::Plan::from_header(header)).map(Self).map_err(of_ledger)
    }

    fn count(&self, py: Python<'_>, block: usize, kernel: Option<&str>) -> PyResult<String> {
        let kernel = kernel_named(kernel)?;
        Watch::default().run(py, |control| self.0.count(block, kernel, control).map_err(of_ledger))
    }
}
