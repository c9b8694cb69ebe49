//! HTTP around the page's engine: who is answered, on which thread and for how long; and the page's files.

mod api;
mod export;
mod files;
mod guard;
mod refusal;
mod work;

use std::convert::Infallible;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::serve::Listener;
use axum::{Router, middleware};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;

use api::READ_TIME;
pub use export::export;
use guard::Hosts;

/// Serves the page and its API. The page is inside it, so it needs no file and no network.
///
/// ```
/// use std::io::{Read, Write};
/// use std::net::{TcpListener, TcpStream};
///
/// let listener = TcpListener::bind("127.0.0.1:0")?;
/// let mut client = TcpStream::connect(listener.local_addr()?)?;
/// std::thread::spawn(|| queens::web::Server::new(listener).host("classroom.test").run());
///
/// let mut reply = String::new();
/// client.write_all(b"GET / HTTP/1.1\r\nHost: classroom.test\r\nConnection: close\r\n\r\n")?;
/// client.read_to_string(&mut reply)?;
/// assert!(reply.starts_with("HTTP/1.1 200"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
#[must_use = "nothing is served until `run` is called"]
pub struct Server {
    listener: TcpListener,
    hosts: Hosts,
}

impl Server {
    /// Answers only requests that are addressed to `localhost` or a loopback address.
    pub fn new(listener: TcpListener) -> Self {
        Self { listener, hosts: Hosts::default() }
    }

    /// Also answers to this name, and to any IP address.
    pub fn host(mut self, name: &str) -> Self {
        self.hosts.add(name);
        self
    }

    /// Serves until the process ends. It starts its own runtime, so it must not be called from one.
    ///
    /// # Errors
    ///
    /// If the runtime can't start, or can't take the listener.
    pub fn run(self) -> io::Result<Infallible> {
        let routes = Router::new()
            .nest("/api/v1", api::routes())
            .fallback(files::file)
            .layer(middleware::from_fn_with_state(Arc::new(self.hosts), guard::guard));
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let mut listener = tokio::net::TcpListener::from_std(self.listener)?;
            loop {
                // Not `axum::serve`, which would wait for a request's headers for ever.
                let (stream, _) = Listener::accept(&mut listener).await;
                let _ = stream.set_nodelay(true);
                let service = TowerToHyperService::new(routes.clone());
                let mut http = http1::Builder::new();
                http.timer(TokioTimer::new()).header_read_timeout(READ_TIME);
                tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
            }
        })
    }
}
