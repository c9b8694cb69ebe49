//! The manual's examples are true.

use regex_lite::Regex;

use crate::run::in_folder;

/// Hides what depends on the machine: times, the kernel and the threads, and the sizes that a race reaches.
fn masked(output: &str) -> String {
    let pattern = match output.contains("largest n") {
        true => r" +[0-9.]+",
        false => r#" +[0-9]+\.[0-9]{6}|"(seconds|kernel|threads)":[^,}]+"#,
    };
    Regex::new(pattern).unwrap().replace_all(output, " $1?").into_owned()
}

#[test]
fn every_console_example_prints_what_it_shows() {
    let (root, folder) = (std::path::Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for path in docs.filter(|path| path.extension() == Some("md".as_ref())).chain([root.join("README.md")]) {
        let text = std::fs::read_to_string(&path).unwrap();
        let blocks = text.split("```console\n").skip(1).map(|block| block.split("```").next().unwrap());
        let examples: Vec<&str> = blocks.flat_map(|block| block.split("$ queens ").skip(1)).collect();
        assert_eq!(examples.len(), text.matches("\n$ ").count(), "{} has a prompt that is not run", path.display());
        for example in examples {
            let (arguments, shown) = example.split_once('\n').unwrap();
            let printed = in_folder(folder.path(), arguments).stdout;
            assert_eq!(masked(&printed), masked(shown), "{}: {arguments}", path.display());
        }
    }
}

#[test]
fn the_manual_covers_every_algorithm_and_option() {
    let manual = include_str!("../../docs/algorithms.md");
    for algorithm in queens::Algorithm::all() {
        assert!(manual.contains(&format!("`{algorithm}`")), "{algorithm}");
        assert!(
            algorithm.options().iter().all(|option| manual.contains(&format!("`--{}", option.name()))),
            "{algorithm}"
        );
    }
}
