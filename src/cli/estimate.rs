//! What `queens count --estimate` prints.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::HumanDuration;
use queens::{EstimateReport, Method};

use super::options::OutputOptions;
use super::output::Output;
use super::progress::Progress;

/// A note comes before work that will take longer.
const LONG_SECONDS: f64 = 3600.0;

#[derive(serde::Serialize)]
struct Report {
    n: u64,
    solutions_estimate: f64,
    /// Written as null if it is infinite.
    standard_error: f64,
    solutions_at_least: f64,
    solutions_at_most: Option<f64>,
    cpu_seconds_estimate: Option<f64>,
    cpu_seconds_standard_error: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gpu_seconds_estimate: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gpu_seconds_standard_error: Option<f64>,
    samples: u64,
    seed: u64,
    method: Option<&'static str>,
    kernel: &'static str,
    threads: usize,
}

pub fn write_json(output: &mut Output, size: u64, estimate: &EstimateReport) -> io::Result<()> {
    let report = Report {
        n: size,
        solutions_estimate: estimate.solutions,
        standard_error: estimate.standard_error,
        solutions_at_least: estimate.at_least,
        solutions_at_most: estimate.at_most,
        cpu_seconds_estimate: estimate.cpu_seconds,
        cpu_seconds_standard_error: estimate.cpu_seconds_error,
        gpu_seconds_estimate: estimate.gpu_seconds,
        gpu_seconds_standard_error: estimate.gpu_seconds_error,
        samples: estimate.samples,
        seed: estimate.seed,
        method: estimate.method.map(Method::name),
        kernel: estimate.kernel.name(),
        threads: estimate.threads,
    };
    output.write_json(&report)
}

pub fn write_text(output: &mut impl Write, estimate: &EstimateReport) -> io::Result<()> {
    writeln!(output, "estimated solutions: {}", describe_solutions(estimate))?;
    if let Some((seconds, error)) = estimate.gpu_seconds.zip(estimate.gpu_seconds_error) {
        let error = percent(error / seconds.max(f64::MIN_POSITIVE));
        return writeln!(
            output,
            "estimated GPU time:  {} on one device, with a standard error of {error}",
            time(seconds)
        );
    }
    let Some(seconds) = estimate.cpu_seconds else {
        return writeln!(output, "estimated CPU time:  none, since this board is too large to count");
    };
    write!(output, "estimated CPU time:  {}", time(seconds))?;
    match (estimate.method, estimate.cpu_seconds_error) {
        (_, Some(error)) if seconds > 0.0 => {
            writeln!(
                output,
                " on this machine's {} kernel, with a standard error of {}",
                estimate.kernel,
                percent(error / seconds)
            )
        }
        (Some(method), _) => writeln!(output, " on this machine, very roughly, by {method}"),
        (None, _) => writeln!(output),
    }
}

fn describe_solutions(estimate: &EstimateReport) -> String {
    let &EstimateReport { solutions, standard_error, at_least, at_most, samples, .. } = estimate;
    let (mean, least) = (figure(solutions, 4), figure(at_least, 4));
    match at_most {
        _ if samples == 0 => format!("{mean}, which needed no sample"),
        _ if solutions == 0.0 => format!("0; none of {samples} samples found one, which is no proof"),
        Some(most) => {
            let error = if solutions < 1e6 { figure(standard_error, 2) } else { format!("{standard_error:.1e}") };
            format!(
                "{mean}, with a standard error of {error} ({}), from {samples} samples\n\
                 estimated range:     {least} to {}, with over 95% confidence",
                percent(standard_error / solutions),
                figure(most, 4)
            )
        }
        None if standard_error.is_finite() => {
            format!("{mean}, from {samples} samples, which are too few to say how far off that is; see --samples")
        }
        None => format!(
            "unknown, but at least {}, with 95% confidence; a few of the {samples} samples outweigh the rest, and \
             more (--samples) may settle it",
            figure(at_least, 2)
        ),
    }
}

/// The note before long work, which ends with `advice`.
pub fn warn_if_long(seconds: f64, work: &str, advice: &str, progress: &Progress, options: &OutputOptions) {
    if seconds > LONG_SECONDS {
        let time =
            Duration::try_from_secs_f64(seconds).map_or_else(|_| time(seconds), |time| HumanDuration(time).to_string());
        progress.above(|| options.note(format_args!("this {work} will take about {time} here{advice}")));
    }
}

/// Whole below a million, where that is no longer; and otherwise to this many digits.
fn figure(value: f64, digits: usize) -> String {
    match value {
        0.0 => "0".to_owned(),
        ..10.0 if value.fract() != 0.0 => format!("{value:.2}"),
        ..1e6 => format!("{value:.0}"),
        _ => format!("{value:.*e}", digits - 1),
    }
}

fn percent(share: f64) -> String {
    format!("{:.*}%", if share < 0.01 { 2 } else { 1 }, 100.0 * share)
}

/// In the largest unit that gives two or more.
fn time(seconds: f64) -> String {
    const UNITS: [(f64, &str); 5] =
        [(365.25 * 86_400.0, "years"), (86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes"), (1.0, "seconds")];
    let (length, unit) = UNITS.into_iter().find(|&(length, _)| seconds >= 2.0 * length).unwrap_or((1e-3, "ms"));
    match seconds / length {
        ..0.1 => "under 0.1 ms".to_owned(),
        count @ ..100.0 => format!("{count:.1} {unit}"),
        count => format!("{} {unit}", figure(count, 2)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_and_times_are_rounded_for_people() {
        assert_eq!(
            [0.0, 0.256, 4.0, 92.0, 2.27514e14].map(|value| figure(value, 4)),
            ["0", "0.26", "4", "92", "2.275e14"]
        );
        assert_eq!(
            [0.0123, 5.0, 119.0, 17_000.0, 3e7, 1e20].map(time),
            ["12.3 ms", "5.0 seconds", "119 seconds", "4.7 hours", "347 days", "3.2e12 years"]
        );
    }
}
