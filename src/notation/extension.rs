//! What a file's extension says about its format.

use std::path::{Path, PathBuf};

/// Each with the name of its format.
const WRITTEN: &[(&str, &str)] = &[
    ("json", "json"),
    ("jsonl", "json"),
    ("ndjson", "json"),
    ("csv", "csv"),
    ("md", "markdown"),
    ("markdown", "markdown"),
    ("fen", "fen"),
    ("pl", "prolog"),
    ("lp", "asp"),
    ("param", "essence"),
    ("svg", "svg"),
    ("png", "png"),
    ("cnf", "dimacs"),
    ("dimacs", "dimacs"),
    ("mzn", "minizinc"),
];

/// As those, for a caller that can write them. Any other refuses them, whatever format was chosen.
const FIGURES: &[(&str, &str)] = &[("tex", "tikz"), ("tikz", "tikz"), ("dot", "dot"), ("gv", "dot"), ("gif", "gif")];

/// Formats that nothing here writes. A table of media types would not do: it lacks those of chess and of
/// solvers, and claims many extensions that people give to plain text.
const FOREIGN: &[&str] = &[
    "apng avif bmp emf heic heif ico jfif jp2 jpe jpeg jpg jxl pbm pgm pnm ppm psd svgz tga tif tiff webp wmf xcf",
    "ai drawio dvi eps gexf gml graphml mmd pdf pgf ps xps",
    "adoc doc docx epub htm html latex ltx odp odt ppt pptx rst rtf typ xhtml",
    "arrow db feather h5 hdf5 ipynb mat npy npz ods parquet pickle pkl rds sql sqlite tsv xls xlsx",
    "bson cbor json5 msgpack toml xml yaml yml",
    "dzn epd eprime essence fzn mps opb pgn smt smt2 wcnf",
    "c cpp cs css go hs java js py rb rs ts",
    "avi mkv mov mp3 mp4 wav webm",
    "7z br bz2 gz lz4 rar tar tgz xz zip zst",
];

/// A file's name that would misdescribe what is in it.
///
/// ```
/// use queens::notation::{Format, format_of_extension};
///
/// let error = format_of_extension("board.pdf", |name| name.parse::<Format>().ok(), None).unwrap_err();
/// assert!(error.to_string().contains(".pdf is not a format that queens writes"));
/// ```
#[derive(Debug, thiserror::Error)]
#[error("can't write {}: {reason}", path.display())]
pub struct ExtensionError {
    path: PathBuf,
    reason: String,
}

/// The name of the format that a file's extension asks for, if it asks for one: that of a
/// [`Format`](super::Format), `markdown`, which is for tables, or `dot` or `gif`, which are for traces.
///
/// `by_name` gives the caller's own format of a name, if it can write that. `chosen` is the one that its user asked for.
///
/// ```
/// use queens::notation::{Format, format_of_extension};
///
/// let by_name = |name: &str| Format::ALL.iter().copied().find(|format| format.name() == name);
/// assert_eq!(format_of_extension("board.FEN", by_name, None)?, Some("fen"));
/// assert_eq!(format_of_extension("board.txt", by_name, None)?, None);
/// assert!(format_of_extension("board.pdf", by_name, None).is_err());
/// assert!(format_of_extension("board.png", by_name, Some(Format::Fen)).is_err());
/// # Ok::<(), queens::notation::ExtensionError>(())
/// ```
///
/// # Errors
///
/// If the extension is of a format that nothing here writes, or is a picture's and another format was chosen.
pub fn format_of_extension<F: PartialEq>(
    path: impl AsRef<Path>,
    by_name: impl Fn(&str) -> Option<F>,
    chosen: Option<F>,
) -> Result<Option<&'static str>, ExtensionError> {
    let extension = path.as_ref().extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let refuse = |reason| Err(ExtensionError { path: path.as_ref().to_owned(), reason });
    let name_in = |table: &[(&str, &'static str)]| table.iter().find(|(known, _)| *known == extension).map(|it| it.1);
    let is_for_another_caller = name_in(FIGURES).is_some_and(|name| by_name(name).is_none());
    if is_for_another_caller || FOREIGN.iter().flat_map(|kind| kind.split(' ')).any(|foreign| foreign == extension) {
        let ours = WRITTEN.iter().chain(FIGURES).filter(|(_, name)| by_name(name).is_some());
        let ours = ours.map(|(known, _)| format!(".{known}")).collect::<Vec<_>>().join(", ");
        let here = if is_for_another_caller { " here" } else { "" };
        return refuse(format!(
            ".{extension} is not a format that queens writes{here}; use {ours}, or .txt for the default"
        ));
    }
    match name_in(WRITTEN).or(name_in(FIGURES)) {
        // Only a picture's own readers can open it, so no other format may have its extension.
        Some(name @ ("svg" | "png" | "tikz" | "dot" | "gif")) if chosen.is_some() && chosen != by_name(name) => {
            refuse(format!("its extension asks for the {name} format, and another was chosen"))
        }
        name => Ok(name),
    }
}
