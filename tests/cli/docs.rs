//! The manual's examples are true.

use crate::run::queens;

/// An example with a time in it can't be repeated exactly.
#[test]
fn each_console_example_prints_what_it_shows() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut checked = 0;
    for path in
        docs.filter(|path| path.extension().is_some_and(|extension| extension == "md")).chain([root.join("README.md")])
    {
        let text = std::fs::read_to_string(&path).unwrap();
        let blocks = text.split("```console\n").skip(1).map(|block| block.split("```").next().unwrap());
        for example in
            blocks.flat_map(|block| block.split("$ queens ").skip(1)).filter(|example| !example.contains("seconds"))
        {
            let (arguments, shown) = example.split_once('\n').unwrap();
            assert_eq!(queens(arguments).stdout, shown, "{}: {arguments}", path.display());
            checked += 1;
        }
    }
    assert!(checked >= 3);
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
