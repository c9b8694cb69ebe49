//! Work that gives a whole answer or none, under a progress bar, Ctrl-C and the time limit.

use anyhow::Result;
use queens::{Control, SearchError};

use super::options::OutputOptions;
use super::progress::Progress;
use super::{Status, estimate, stop};

/// The inner error is the status of work that was stopped, as the user has been told. `answer` names what it lacks.
pub fn watched<T>(
    answer: &str,
    options: &OutputOptions,
    work: impl FnOnce(Control<'_>) -> Result<T, SearchError>,
) -> Result<Result<T, Status>> {
    let progress = Progress::start(!options.quiet);
    let advance = |done| progress.advance_to(done);
    let forecast = |seconds| estimate::warn_if_long(seconds, answer, "", &progress, options);
    let result = work(Control::new().stop_when(&stop::is_requested).on_progress(&advance).on_forecast(&forecast));
    let how_far = progress.finish();
    match (result, stop::requested()) {
        (Err(SearchError::Stopped), Some(stop)) => Ok(Err(stop.report(&format!(", with no {answer} ({how_far})")))),
        (result, _) => Ok(Ok(result?)),
    }
}
