//! The page's files, which are in the binary.

use std::sync::LazyLock;

use axum::http::{Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use super::refusal::Refusal;
use crate::notation::queen_svg;

macro_rules! embedded {
    ($($path:literal,)*) => { &[$(($path, include_str!(concat!("../../web/", $path))),)*] };
}

const FILES: &[(&str, &str)] = embedded![
    "index.html",
    "icon.svg",
    "src/address.js",
    "src/api.js",
    "src/board.js",
    "src/compare/plot.js",
    "src/compare/table.js",
    "src/compare/view.js",
    "src/dom.js",
    "src/main.js",
    "src/play/advice.js",
    "src/play/exchange.js",
    "src/play/game.js",
    "src/play/grid.js",
    "src/play/look.js",
    "src/play/view.js",
    "src/solutions.js",
    "src/squares.js",
    "src/status.js",
    "src/watch/curve.js",
    "src/watch/pane.js",
    "src/watch/panels.js",
    "src/watch/player.js",
    "src/watch/run.js",
    "src/watch/scene.js",
    "src/watch/settings.js",
    "src/watch/state.js",
    "src/watch/tree.js",
    "src/watch/tuning.js",
    "src/watch/view.js",
    "src/words.js",
];

/// Served as one, in this order.
const STYLES: &[(&str, &str)] =
    embedded!["css/base.css", "css/board.css", "css/panels.css", "css/watch.css", "css/views.css",];

/// The scripts that the first board doesn't need.
const LATER: [&str; 3] = ["src/compare/", "src/play/", "src/solutions"];

/// With the queen drawn in; and with the first scripts named at the top, so that none waits for its importer.
static FILLED: LazyLock<Vec<(&str, String)>> = LazyLock::new(|| {
    let is_first = |path: &&str| path.ends_with(".js") && !LATER.iter().any(|start| path.starts_with(start));
    let scripts = FILES.iter().map(|&(path, _)| path).filter(is_first);
    let links: String = scripts.map(|path| format!(r#"<link rel="modulepreload" href="{path}">"#)).collect();
    let fill = |text: &str| text.replace("<!-- queen -->", &queen_svg()).replace("<!-- modules -->", &links);
    let style = ("page.css", STYLES.iter().map(|&(_, text)| text).collect());
    FILES.iter().map(|&(path, text)| (path, fill(text))).chain([style]).collect()
});

pub(super) async fn file(method: Method, uri: Uri) -> Result<Response, Refusal> {
    let wanted = uri.path().strip_prefix('/').filter(|path| !path.is_empty()).unwrap_or("index.html");
    let (path, text) = (FILLED.iter().find(|&&(path, _)| path == wanted))
        .ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, format!("there is nothing at {}", uri.path())))?;
    if method != Method::GET && method != Method::HEAD {
        return Err(Refusal::not_for(&method));
    }
    let content_type = match path.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, content_type)], text.as_str()).into_response())
}
