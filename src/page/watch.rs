//! Parts of a trace. Each request runs the algorithm again from its first step, so nothing is stored.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Break, Continue};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::boards::GivenBoard;
use super::exchange::{Answer, Refusal, check_range, unmet};
use super::patch::Patch;
use super::replay::State;
use crate::algorithms::{Event, Panel, Step};
use crate::control::Control;
use crate::engine::{Algorithm, Trace};

pub(super) const MAX_STEP: u64 = 100_000_000;
const MAX_WINDOW: u64 = 2000;
const MAX_SOLUTIONS_LISTED: usize = 400;

/// The options whose value is a number of boards to keep, and the most that they may be.
const BROODS: ([&str; 3], u64) = (["population", "children", "width"], 200);

/// Asking the control costs as much as a step.
const STEPS_BETWEEN_LOOKS: u64 = 512;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Run {
    algorithm: String,
    #[serde(default)]
    options: BTreeMap<String, String>,
    pub board: GivenBoard,
    start: Option<GivenBoard>,
    #[serde(default)]
    seed: u64,
    /// It has no effect on a method that finds just one solution.
    #[serde(default)]
    all: bool,
    #[serde(default)]
    calls: bool,
}

/// How far a run was followed.
pub(super) struct Followed {
    steps: u64,
    has_ended: bool,
    pub is_stopped: bool,
}

impl Run {
    pub fn algorithm(&self) -> Result<Algorithm, Refusal> {
        let mut algorithm: Algorithm = self.algorithm.parse().map_err(unmet)?;
        for (name, value) in &self.options {
            algorithm = algorithm.with_option(name, value).map_err(unmet)?;
            if BROODS.0.contains(&name.as_str()) {
                check_range(name, value.parse().unwrap_or(u64::MAX), BROODS.1)?;
            }
        }
        Ok(algorithm)
    }

    /// Gives `listen` each step up to `last`, hidden calls too, until it breaks.
    pub fn follow(
        &self,
        last: u64,
        control: Control<'_>,
        mut listen: impl FnMut(&Step) -> ControlFlow<()>,
    ) -> Result<Followed, Refusal> {
        let algorithm = self.algorithm()?;
        let mut trace = Trace::new(&self.board.0).all(self.all && algorithm.is_complete()).algorithm(algorithm);
        if let Some(GivenBoard(start)) = &self.start {
            trace = trace.start(start);
        }
        let mut followed = Followed { steps: 0, has_ended: false, is_stopped: false };
        trace.calls(self.calls).seed(self.seed).run_with_hidden_calls(|step| {
            if step.is_hidden {
                return listen(step);
            }
            (followed.steps, followed.has_ended) = (step.number(), matches!(step.event, Event::End { .. }));
            listen(step)?;
            if followed.steps.is_multiple_of(STEPS_BETWEEN_LOOKS) {
                control.report(followed.steps as f64 / last as f64);
                followed.is_stopped = control.check().is_err();
            }
            if followed.is_stopped || followed.steps >= last { Break(()) } else { Continue(()) }
        })?;
        Ok(followed)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WindowRequest {
    run: Run,
    from: u64,
    count: u64,
}

#[derive(Serialize)]
struct Window {
    /// Before the first of `steps`.
    state: State,
    steps: Vec<Told>,
    /// What each of them changes in the state.
    patches: Vec<Patch>,
    /// The number of the run's last step, if that is in the window or before it.
    last: Option<u64>,
}

#[derive(Serialize)]
struct Told {
    #[serde(flatten)]
    step: Step,
    text: String,
}

pub(super) fn steps(request: WindowRequest, control: Control<'_>) -> Result<Answer, Refusal> {
    let WindowRequest { run, from, count } = request;
    check_range("from", from, MAX_STEP)?;
    check_range("count", count, MAX_WINDOW)?;
    let has_tree = run.algorithm()?.definition.panels.contains(&Panel::Tree);
    let (mut state, mut steps) = (State::new(has_tree), Vec::new());
    let followed = run.follow(from + count - 1, control, |step| {
        if step.number() < from {
            state.apply(step);
        } else {
            steps.push(step.clone());
        }
        Continue(())
    })?;
    if followed.is_stopped {
        return Err(Refusal::Stopped);
    }
    let patches = state.patches(&steps);
    let steps =
        steps.into_iter().filter(|step| !step.is_hidden).map(|step| Told { text: step.to_string(), step }).collect();
    Ok(Answer::json(Window { state, steps, patches, last: followed.has_ended.then_some(followed.steps) }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SurveyRequest {
    run: Run,
    limit: u64,
}

pub(super) fn survey(SurveyRequest { run, limit }: SurveyRequest, control: Control<'_>) -> Result<Answer, Refusal> {
    check_range("limit", limit, MAX_STEP)?;
    // Every `stride`th solution, so that the list covers the whole run however many there are.
    let (mut solutions, mut stride) = (Vec::new(), 1);
    let followed = run.follow(limit, control, |step| {
        if let Event::Solution { number, .. } = step.event
            && (number - 1).is_multiple_of(stride)
        {
            solutions.push(step.number());
            if solutions.len() > MAX_SOLUTIONS_LISTED {
                (solutions, stride) = (solutions.iter().copied().step_by(2).collect(), 2 * stride);
            }
        }
        Continue(())
    })?;
    Ok(Answer::json(json!({ "steps": followed.steps, "ended": followed.has_ended, "solutions": solutions })))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FindRequest {
    run: Run,
    what: Landmark,
    step: u64,
    #[serde(default)]
    backwards: bool,
    /// The last step to look at, going forwards.
    limit: Option<u64>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Landmark {
    Solution,
    Backtrack,
}

pub(super) fn find(request: FindRequest, control: Control<'_>) -> Result<Answer, Refusal> {
    let FindRequest { run, what, step: here, backwards, limit } = request;
    check_range("step", here, MAX_STEP)?;
    let (limit, mut found) = (limit.unwrap_or(MAX_STEP), None);
    check_range("limit", limit, MAX_STEP)?;
    let followed = run.follow(if backwards { here } else { limit }, control, |step| {
        let is_wanted = match what {
            Landmark::Solution => matches!(step.event, Event::Solution { .. }),
            Landmark::Backtrack => matches!(step.event, Event::Remove { .. } | Event::Restart),
        };
        if is_wanted && if backwards { step.number() < here } else { step.number() > here } {
            found = Some(step.number());
        }
        if found.is_some() && !backwards { Break(()) } else { Continue(()) }
    })?;
    if backwards && followed.is_stopped {
        return Err(Refusal::Stopped);
    }
    Ok(Answer::json(json!({ "step": found, "searched": followed.steps, "ended": followed.has_ended })))
}
