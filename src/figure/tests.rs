use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;
use crate::engine::Trace;

fn heard<'a>(kind: Kind, board: &'a Board, algorithm: &Algorithm, steps: u64) -> Figure<'a> {
    let mut figure = Figure::new(kind, board, algorithm, 1).unwrap();
    let trace = Trace::new(board).algorithm(algorithm.clone()).seed(1);
    trace.run(|step| if step.number() > steps { Break(()) } else { figure.hear(step) }).unwrap();
    figure
}

#[test]
fn an_animation_stops_between_frames() {
    let (board, asked) = (Board::new(4), AtomicUsize::new(0));
    let stop = || asked.fetch_add(1, Ordering::Relaxed) == 2;
    let figure = heard(Kind::Gif, &board, &"wirth".parse().unwrap(), 20);
    assert_eq!(figure.draw("--limit", Control::new().stop_when(&stop)), Err(SearchError::Stopped));
    assert_eq!(asked.into_inner(), 3);
}

#[test]
fn text_stays_text() {
    let (board, wirth) = (Board::new(4), "wirth".parse().unwrap());
    let (in_svg, in_dot) = (r#"&lt;b&gt; &amp; \"];"#, r#"<b> & \\\"];"#);
    for (kind, escaped) in [(Kind::Tree, in_svg), (Kind::Sheet, in_svg), (Kind::Dot, in_dot)] {
        let title = r#"<b> & \"];"#;
        let figure = Figure { title: title.to_owned(), ..heard(kind, &board, &wirth, 3) };
        let file = String::from_utf8(figure.draw("--limit", Control::new()).unwrap()).unwrap();
        assert!(file.contains(escaped) && !file.contains(title), "{file}");
    }
}
