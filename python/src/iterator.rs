//! A Python iterator over a [`Stream`].
//!
//! It is native so that Ctrl-C can't come between the taking of an item and its delivery.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::stream::Stream;

type NextBatch = Box<dyn Fn(Python<'_>) -> PyResult<VecDeque<Py<PyAny>>> + Send + Sync>;

#[pyclass(frozen, subclass, module = "queenslib._native")]
pub struct Items(Arc<Source>);

struct Source {
    next_batch: NextBatch,
    /// Makes the public object from a native one.
    convert: Py<PyAny>,
    batch: Mutex<VecDeque<Py<PyAny>>>,
}

impl Items {
    pub fn new<T: for<'py> IntoPyObject<'py> + Send + 'static>(stream: Stream<T>, convert: Py<PyAny>) -> Self {
        let next_batch: NextBatch =
            Box::new(move |py| stream.next_batch(py)?.into_iter().map(|item| item.into_py_any(py)).collect());
        Self(Arc::new(Source { next_batch, convert, batch: Mutex::default() }))
    }
}

#[pymethods]
impl Items {
    /// The same items, for a subclass.
    #[new]
    fn sharing(items: &Self) -> Self {
        Self(Arc::clone(&items.0))
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        let mut batch =
            self.0.batch.try_lock().map_err(|_| PyValueError::new_err("this iterator is in use by another thread"))?;
        if batch.is_empty() {
            *batch = (self.0.next_batch)(py)?;
        }
        let converted = batch.front().map(|item| self.0.convert.call1(py, (item,))).transpose()?;
        batch.pop_front();
        Ok(converted)
    }
}
