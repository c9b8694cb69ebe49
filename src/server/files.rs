//! The page's files, which are in the binary.

use std::sync::LazyLock;

use axum::http::{Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use super::refusal::Refusal;
use crate::notation::queen_svg;

/// Each file's path and text, from each folder's names.
macro_rules! embedded {
    ($($folder:literal: $($name:literal)*,)*) => {
        &[$($((concat!($folder, $name), include_str!(concat!("../../web/", $folder, $name))),)*)*]
    };
}

/// All that the first board needs.
const FIRST: &[(&str, &str)] = embedded! {
    "": "index.html" "icon.svg",
    "src/": "address.js" "api.js" "board.js" "chooser.js" "clipboard.js" "dom.js" "field.js" "finger.js" "game.js" "keys.js"
        "main.js" "pointing.js" "regions.js" "rules.js" "squares.js" "status.js" "storage.js" "theme.js" "tiles.js"
        "toolbar.js" "words.js",
    "src/engine/": "packed.js" "pool.js" "server.js",
    "src/watch/": "brood.js" "chance.js" "curve.js" "figure.js" "numbers.js" "pane.js" "panels.js" "patch.js"
        "player.js" "run.js" "scene.js" "settings.js" "stacks.js" "start.js" "transport.js" "tree.js" "tuning.js"
        "view.js",
};

const LATER: &[(&str, &str)] = embedded! {
    "src/compare/": "plot.js" "results.js" "sizes.js" "table.js" "view.js",
    "src/play/": "advice.js" "exchange.js" "grid.js" "look.js" "view.js",
    "src/regions/": "clock.js" "look.js" "moves.js" "painter.js" "stroke.js" "swatches.js" "view.js",
    "src/solutions/": "count.js" "sheet.js" "view.js",
};

/// Served as one, in this order.
const STYLES: &[(&str, &str)] = embedded! {
    "css/": "colours.css" "base.css" "board.css" "panels.css" "watch.css" "views.css" "small.css" "regions.css",
};

/// With the queen drawn in; and with the first scripts named at the top, so that none waits for its importer.
pub(super) static FILLED: LazyLock<Vec<(&str, String)>> = LazyLock::new(|| {
    let scripts = FIRST.iter().map(|&(path, _)| path).filter(|path| path.ends_with(".js"));
    let links: String = scripts.map(|path| format!(r#"<link rel="modulepreload" href="{path}">"#)).collect();
    let fill = |text: &str| text.replace("<!-- queen -->", &queen_svg()).replace("<!-- modules -->", &links);
    let style = ("page.css", STYLES.iter().map(|&(_, text)| text).collect());
    FIRST.iter().chain(LATER).map(|&(path, text)| (path, fill(text))).chain([style]).collect()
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
