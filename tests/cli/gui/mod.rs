//! `queens gui`: the command, its guards and its API. The page itself is tested in `web/tests/`.

mod api;
mod export;
mod guards;
mod server;
mod starting;
