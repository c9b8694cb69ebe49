//! The registries and the limits, from which the page builds its controls.

use serde_json::{Value, json};

use super::{Answer, MAX_BODY, boards, compare, watch};
use crate::engine::Algorithm;
use crate::figure::Kind;
use crate::notation::Format;
use crate::puzzle::Difficulty;

pub(super) fn about() -> Answer {
    Answer::json(json!({
        "version": env!("CARGO_PKG_VERSION"),
        "algorithms": Algorithm::all().map(|algorithm| describe(&algorithm)).collect::<Vec<_>>(),
        "formats": Format::ALL.iter().map(|format| format.name()).collect::<Vec<_>>(),
        "figures": Kind::ALL.iter().copied().map(describe_figure).collect::<Vec<_>>(),
        "difficulties": Difficulty::ALL.iter().map(|difficulty| difficulty.name()).collect::<Vec<_>>(),
        "limits": {
            "size": boards::MAX_SIZE,
            "step": watch::MAX_STEP,
            "body": MAX_BODY,
            "race_size": compare::MAX_SIZE,
            "race_sizes": compare::MAX_SIZES,
        },
    }))
}

fn describe_figure(kind: Kind) -> Value {
    let (most, unit) = kind.capacity();
    json!({
        "name": kind.name(),
        "extension": kind.extension(),
        "tree": kind.is_tree(),
        "limits": { "size": kind.max_size(), unit: most },
    })
}

fn describe(algorithm: &Algorithm) -> Value {
    let options = algorithm.options().iter().map(|option| json!({ "name": option.name(), "help": option.help() }));
    json!({
        "name": algorithm.name(),
        "summary": algorithm.summary(),
        "pseudocode": algorithm.pseudocode(),
        "complete": algorithm.is_complete(),
        "random": algorithm.is_random(),
        "counters": algorithm.counters().collect::<Vec<_>>(),
        "options": options.collect::<Vec<_>>(),
        "start": algorithm.definition.start,
        "panels": algorithm.definition.panels,
    })
}
