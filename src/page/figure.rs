//! A run's figures, as files.

use serde::Deserialize;

use super::exchange::{Answer, Refusal, check_range, one_of};
use super::watch::{MAX_STEP, Run};
use crate::control::Control;
use crate::figure::{Figure, Kind};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FigureRequest {
    run: Run,
    kind: String,
    from: Option<u64>,
    to: Option<u64>,
}

pub(super) fn figure(
    FigureRequest { run, kind, from, to }: FigureRequest,
    control: Control<'_>,
) -> Result<Answer, Refusal> {
    let kind = one_of("figure", Kind::ALL, Kind::name, &kind)?;
    let (from, to) = (from.filter(|_| !kind.is_tree()).unwrap_or(1), to.unwrap_or(MAX_STEP));
    check_range("to", to, MAX_STEP)?;
    check_range("from", from, to)?;
    let mut figure = Figure::new(kind, &run.board.0, &run.algorithm()?, from)?;
    // The progress is that of the drawing.
    if run.follow(to, control.portion(0.0, 0.0), |step| figure.hear(step))?.is_stopped {
        return Err(Refusal::Stopped);
    }
    Ok(Answer { media_type: kind.media_type(), body: figure.draw("ending at step", control)?, left_out: None })
}
