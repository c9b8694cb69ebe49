//! `queens gui --export`. The file is run in `web/tests/`.

use base64::prelude::{BASE64_STANDARD, Engine};
use regex_lite::Regex;
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::run::{in_folder, names_in, queens};

fn exported(arguments: &str) -> String {
    let ran = queens(&format!("gui --export - {arguments}"));
    assert_eq!((ran.status, &*ran.stderr), (0, ""));
    ran.stdout
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

fn packed(page: &str, id: &str) -> Value {
    serde_json::from_str(between(page, &format!("id=\"packed-{id}\">"), "</script>")).unwrap()
}

#[test]
fn it_writes_one_file_under_one_and_a_half_megabytes() {
    let folder = tempfile::tempdir().unwrap();
    in_folder(folder.path(), "gui --export queens.html").prints("");
    assert_eq!(names_in(folder.path()), ["queens.html"]);
    let page = std::fs::read_to_string(folder.path().join("queens.html")).unwrap();
    assert!(page.len() < 1_500_000, "{} bytes", page.len());
    assert!(page == exported(""));
}

#[test]
fn it_names_nothing_outside_itself() {
    let page = exported("");
    let address = Regex::new(r#" (?:src|href)="([^"]*)""#).unwrap();
    let addresses: Vec<_> = address.captures_iter(&page).map(|found| found.extract::<1>().1[0]).collect();
    assert!(addresses.iter().any(|address| address.starts_with("data:image/svg+xml")));
    for address in addresses {
        assert!(address.starts_with('#') || address.starts_with("data:"), "{address}");
    }
}

#[test]
fn its_policy_allows_its_own_script_and_style() {
    let page = exported("");
    let policy = between(&page, "\"Content-Security-Policy\" content=\"", "\"");
    assert!(policy.starts_with("default-src 'none';") && !policy.contains("unsafe-inline"));
    for tag in ["script", "style"] {
        let hash = BASE64_STANDARD.encode(Sha256::digest(between(&page, &format!("<{tag}>"), &format!("</{tag}>"))));
        assert!(policy.contains(&format!("{tag}-src 'sha256-{hash}'")), "{tag}");
    }
}

#[test]
fn it_holds_the_engine_and_its_description() {
    let engine = packed(&exported(""), "engine");
    let digits = engine["module"].as_str().unwrap().replace('}', "<").replace('~', "\\");
    let bytes = |group: &[u8]| {
        let number = group.iter().rev().fold(0, |number, digit| number * 85 + u32::from(digit - b'('));
        number.to_le_bytes().into_iter().take(group.len() - 1)
    };
    let stored = include_bytes!("../../../web/engine.wasm.gz");
    assert!(digits.as_bytes().chunks(5).flat_map(bytes).eq(stored.iter().copied()));
    assert_eq!(engine["about"]["algorithms"].as_array().unwrap().len(), queens::Algorithm::all().count());
}

#[test]
fn it_opens_on_the_board_that_is_given() {
    assert_eq!(packed(&exported(""), "page")["link"], "");
    assert_eq!(packed(&exported("8 --place b4,d5"), "page")["link"], "#view=play&n=8&queens=d5,b4");
}

#[test]
fn no_link_can_end_its_element() {
    let link = "#</script></body><title><!--<script>";
    assert_eq!(packed(&queens::web::export(link), "page")["link"], link);
}

#[test]
fn a_refusal_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("old"), "2 4 1 3\n").unwrap();
    for (arguments, cause) in [
        ("--port 0", "--port"),
        ("--host localhost", "--host"),
        ("--no-open", "--no-open"),
        ("65", "a size from 1 to 64"),
        ("--place b4", "give one too"),
        ("old", "it is also an input"),
    ] {
        in_folder(folder.path(), &format!("gui --export old {arguments}")).fails(2, cause);
    }
    in_folder(folder.path(), "gui --export missing/queens.html").fails(2, "can't write missing/queens.html");
    assert_eq!(names_in(folder.path()), ["old"]);
    assert_eq!(std::fs::read_to_string(folder.path().join("old")).unwrap(), "2 4 1 3\n");
}
