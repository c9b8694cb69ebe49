//! Counts, their estimates, and ledgers.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use queens::{Count, Device, Estimate, Kernel, Method, ledger};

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
    pub fn count<'a>(&self, board: &'a queens::Board) -> PyResult<Count<'a>> {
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

#[derive(IntoPyObject)]
pub struct Gpu {
    number: usize,
    name: String,
    interface: &'static str,
    is_software: bool,
    is_default: bool,
}

#[pyfunction]
pub fn devices(py: Python<'_>) -> Vec<Gpu> {
    let gpu = |Device { number, name, interface, is_software, is_default, .. }| Gpu {
        number,
        name,
        interface,
        is_software,
        is_default,
    };
    py.detach(Device::all).into_iter().map(gpu).collect()
}

#[derive(IntoPyObject)]
pub struct Estimated {
    solutions: f64,
    standard_error: f64,
    at_least: f64,
    at_most: Option<f64>,
    samples: u64,
    seed: u64,
    cpu_seconds: Option<f64>,
    cpu_seconds_error: Option<f64>,
    gpu_seconds: Option<f64>,
    gpu_seconds_error: Option<f64>,
    method: Option<&'static str>,
    kernel: &'static str,
    threads: usize,
}

#[pyfunction]
pub fn estimate(
    py: Python<'_>,
    board: &Board,
    options: Options,
    samples: Option<u64>,
    seed: Option<u64>,
    watch: Watch,
) -> PyResult<Estimated> {
    let report = watch.run(py, |control| {
        let estimate = Estimate::of(options.count(&board.0)?.control(control));
        estimate.with(samples, Estimate::samples).with(seed, Estimate::seed).run().map_err(bad_input)
    })?;
    Ok(Estimated {
        solutions: report.solutions,
        standard_error: report.standard_error,
        at_least: report.at_least,
        at_most: report.at_most,
        samples: report.samples,
        seed: report.seed,
        cpu_seconds: report.cpu_seconds,
        cpu_seconds_error: report.cpu_seconds_error,
        gpu_seconds: report.gpu_seconds,
        gpu_seconds_error: report.gpu_seconds_error,
        method: report.method.map(Method::name),
        kernel: report.kernel.name(),
        threads: report.threads,
    })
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
