//! The whole page as one file, with the engine inside it as WebAssembly.

use std::collections::BTreeMap;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use regex_lite::Regex;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::files::FILLED;
use crate::control::Control;
use crate::page;

/// From wasm/build.
const MODULE: &[u8] = include_bytes!("../../web/engine.wasm.gz");
const WORKER: &str = include_str!("../../web/src/engine/worker.js");
const UNPACK: &str = include_str!("../../web/src/engine/unpack.js");

/// The visualiser as one HTML file, which needs no server and makes no request. It opens at `link`, such as a
/// [`play_link`](crate::web::play_link), unless that is empty or its own address has another.
///
/// ```
/// let html = queens::web::export("#view=solutions&n=6");
/// assert!(html.starts_with("<!doctype html>"));
/// ```
pub fn export(link: &str) -> String {
    let file = |wanted| FILLED.iter().find(|&&(path, _)| path == wanted).map_or("", |(_, text)| text);
    let engine = json!({ "about": about(), "worker": WORKER, "module": base85(MODULE) });

    let style = file("page.css");
    let head = format!(
        "<meta http-equiv=\"Content-Security-Policy\" content=\"{}\">\n<style>{style}</style>\n<title>",
        policy(style)
    );
    let tail = format!(
        "{}{}<script>{UNPACK}</script>\n</body>",
        data_block("packed-page", &json!({ "scripts": data_url("application/gzip", &scripts()), "link": link })),
        data_block("packed-engine", &engine)
    );
    without_requests(file("index.html"))
        .replace("\"icon.svg\"", &format!("\"{}\"", data_url("image/svg+xml", file("icon.svg").as_bytes())))
        .replacen("</body>", &tail, 1)
        .replacen("<title>", &head, 1)
}

/// Each one's text by its path, as gzipped JSON.
fn scripts() -> Vec<u8> {
    let scripts = FILLED.iter().filter(|(path, _)| path.ends_with(".js")).cloned();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    serde_json::to_writer(&mut gzip, &scripts.collect::<BTreeMap<_, _>>()).expect("it writes to memory");
    gzip.finish().expect("it writes to memory")
}

/// So that the page is built while the module is still being compiled.
fn about() -> Value {
    let answer = page::answer("about", &[], Control::new(), &Duration::default).expect("it takes no input");
    serde_json::from_slice(&answer.body).expect("it is JSON")
}

/// Leaves each script's tag for unpack.js to find.
fn without_requests(html: &str) -> String {
    let pattern = |text| Regex::new(text).expect("the pattern is valid");
    let html = pattern(r#"\s*<link rel="(stylesheet|preload|modulepreload)"[^>]*>"#).replace_all(html, "");
    pattern(r"(<script[^>]* )src=").replace_all(&html, "${1}data-src=").into_owned()
}

/// Only unpack.js runs, and the scripts that it adds. Nothing can reach a host.
fn policy(style: &str) -> String {
    let [script, style] = [UNPACK, style].map(|text| BASE64_STANDARD.encode(Sha256::digest(text)));
    format!(
        "default-src 'none'; script-src 'sha256-{script}' 'strict-dynamic' 'wasm-unsafe-eval'; \
         style-src 'sha256-{style}'; img-src data:; connect-src data:; worker-src blob:; base-uri 'none'; \
         form-action 'none'"
    )
}

fn data_url(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes))
}

/// Five digits for four bytes, the least first, which keeps the file a sixteenth smaller than base 64 would. The
/// digits run from `(`, with stand-ins for the two that would need escaping.
fn base85(bytes: &[u8]) -> String {
    let digit = |value: u32| match char::from(b'(' + (value % 85) as u8) {
        '<' => '}',
        '\\' => '~',
        other => other,
    };
    let digits = |group: &[u8]| {
        let number = group.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte));
        (0..=group.len() as u32).map(move |place| digit(number / 85_u32.pow(place)))
    };
    bytes.chunks(4).flat_map(digits).collect()
}

/// With no `<` in it, no text can end the element.
fn data_block(id: &str, value: &Value) -> String {
    format!("<script type=\"application/json\" id=\"{id}\">{}</script>\n", value.to_string().replace('<', "\\u003c"))
}
