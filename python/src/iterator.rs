//! A Python iterator over a [`Stream`].
//!
//! It is native so that Ctrl-C can't come between the taking of an item and its delivery.

use std::collections::VecDeque;
use std::sync::Mutex;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::stream::Stream;

type NextBatch = Box<dyn Fn(Python<'_>) -> PyResult<VecDeque<Py<PyAny>>> + Send + Sync>;

#[pyclass(frozen, module = "queenslib._native")]
pub struct Items {
    next_batch: NextBatch,
    /// Makes the public object from a native one.
    convert: Py<PyAny>,
    batch: Mutex<VecDeque<Py<PyAny>>>,
}

impl Items {
    pub fn new<T: for<'py> IntoPyObject<'py> + Send + 'static>(stream: Stream<T>, convert: Py<PyAny>) -> Self {
        let next_batch: NextBatch =
            Box::new(move |py| stream.next_batch(py)?.into_iter().map(|item| item.into_py_any(py)).collect());
        Self { next_batch, convert, batch: Mutex::default() }
    }
}

#[pymethods]
impl Items {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        let mut batch =
            self.batch.try_lock().map_err(|_| PyValueError::new_err("this iterator is in use by another thread"))?;
        if batch.is_empty() {
            *batch = (self.next_batch)(py)?;
        }
        let converted = batch.front().map(|item| self.convert.call1(py, (item,))).transpose()?;
        batch.pop_front();
        Ok(converted)
    }
}
