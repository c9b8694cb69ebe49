//! Work that hands over its results one at a time, and waits in between.
//!
//! A paused exact search borrows from its own model, which no struct can do. An `async` block can, so one
//! holds both. There is no runtime and no thread: asking for a result runs the block up to its next pause.

use std::pin::Pin;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::task::{Context, Poll, Waker};

pub(super) struct Paused<'a, T> {
    work: Option<Pin<Box<dyn Future<Output = ()> + Send + 'a>>>,
    results: Receiver<T>,
}

pub(super) struct Outlet<T>(Sender<T>);

impl<T> Outlet<T> {
    /// Pauses until the next result is wanted.
    pub async fn give(&self, result: T) {
        let mut result = Some(result);
        std::future::poll_fn(|_| result.take().map(|it| self.0.send(it)).map_or(Poll::Ready(()), |_| Poll::Pending))
            .await
    }
}

impl<'a, T> Paused<'a, T> {
    pub fn new<Work: Future<Output = ()> + Send + 'a>(start: impl FnOnce(Outlet<T>) -> Work) -> Self {
        let (sender, results) = channel();
        Self { work: Some(Box::pin(start(Outlet(sender)))), results }
    }
}

impl<T> Iterator for Paused<'_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.work.take_if(|work| work.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready());
        self.results.try_recv().ok()
    }
}
