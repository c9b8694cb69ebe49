//! Median times on a log scale, as SVG.

use std::ops::Range;
use std::time::Duration;

use anyhow::Result;
use plotters::prelude::*;
use queens::{Heat, RunStatus};

use super::{Arguments, summary};

const PICTURE: (u32, u32) = (900, 540);
const LEGEND_WIDTH: u32 = 200;
/// In powers of ten: room above the time limit, where each line's crosses have their own height.
const HEADROOM: f64 = 0.6;
const FONT: &str = "sans-serif";

/// Okabe and Ito's palette, which stays distinct with colour blindness, with grey for its yellow.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
    RGBColor(140, 140, 140),
];

pub struct Point {
    algorithm: &'static str,
    size: u64,
    queens: u64,
    /// `None` if no run finished in time.
    seconds: Option<f64>,
}

impl Point {
    /// `None` for a heat that has no time to show.
    pub fn of(heat: &Heat) -> Option<Self> {
        let seconds = summary::median(heat, |run| Some(run.seconds));
        (seconds.is_some() || heat.runs.iter().any(|run| run.status == RunStatus::DidNotFinish)).then(|| Self {
            algorithm: heat.algorithm.name(),
            size: heat.size,
            queens: heat.queens,
            seconds,
        })
    }
}

/// One line's name, and its points as (x, log10 of the seconds, whether it finished).
type Series = (String, Vec<(f64, f64, bool)>);

pub fn draw(points: &[Point], arguments: &Arguments, limit: Duration) -> Result<String> {
    let is_log_x = arguments.sizes.is_none();
    let by_queens = arguments.queens.as_ref().is_some_and(|range| range.start() < range.end());

    let mut series: Vec<Series> = Vec::new();
    for point in points {
        let name = if by_queens && arguments.sizes.as_ref().is_some_and(|sizes| sizes.count() > 1.0) {
            format!("{}, n = {}", point.algorithm, point.size)
        } else {
            point.algorithm.to_owned()
        };
        let x = if by_queens { point.queens } else { point.size } as f64;
        let y = point.seconds.unwrap_or(limit.as_secs_f64()).max(1e-9).log10();
        let index = series.iter().position(|(known, _)| *known == name).unwrap_or_else(|| {
            series.push((name, Vec::new()));
            series.len() - 1
        });
        series[index].1.push((if is_log_x { x.log10() } else { x }, y, point.seconds.is_some()));
    }
    series.iter_mut().for_each(|(_, points)| points.sort_by(|a, b| a.0.total_cmp(&b.0)));

    let title = format!("Time to find {}", if arguments.all { "every solution" } else { "one solution" });
    let x_name = if by_queens { "queens" } else { "board size n" };
    let mut svg = String::new();
    render(SVGBackend::with_string(&mut svg, PICTURE), &series, [&title, x_name], is_log_x)?;
    Ok(svg)
}

fn render(backend: SVGBackend<'_>, series: &[Series], [title, x_name]: [&str; 2], is_log_x: bool) -> Result<()> {
    let picture = backend.into_drawing_area();
    picture.fill(&WHITE)?;
    let (graph, legend) = picture.split_horizontally(PICTURE.0 - LEGEND_WIDTH);
    let all_points = || series.iter().flat_map(|(_, points)| points);
    let (xs, ys) = (whole_span(all_points().map(|point| point.0)), whole_span(all_points().map(|point| point.1)));
    let ticks = |range: &Range<f64>| ((range.end - range.start) as usize + 1).min(16);

    let mut chart = ChartBuilder::on(&graph)
        .caption(title, (FONT, 22))
        .margin(20)
        .x_label_area_size(50)
        .y_label_area_size(70)
        .build_cartesian_2d(xs.clone(), ys.start..ys.end + HEADROOM)?;
    chart
        .configure_mesh()
        .x_labels(ticks(&xs))
        .y_labels(ticks(&ys))
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .x_label_formatter(&|&x| if is_log_x { power_of_ten(x) } else { x.to_string() })
        .y_label_formatter(&|&y| time_of_exponent(y))
        .x_desc(x_name)
        .label_style((FONT, 16))
        .draw()?;

    let legend_row = |index: usize| 60 + index as i32 * (440 / (series.len() as i32 + 1)).min(26);
    for (index, (name, points)) in series.iter().enumerate() {
        let colour = COLOURS[index % COLOURS.len()];
        // Past the eighth, the colours come round again with hollow dots and thinner lines.
        let round = index / COLOURS.len();
        let (dot, line) = (
            ShapeStyle { filled: round.is_multiple_of(2), ..colour.into() },
            colour.stroke_width(if round < 2 { 2 } else { 1 }),
        );
        let finished = points.iter().filter(|point| point.2).map(|&(x, y, _)| (x, y));
        chart.draw_series(LineSeries::new(finished.clone(), line))?;
        chart.draw_series(finished.map(|at| Circle::new(at, 3, dot)))?;
        let lift = 0.8 * HEADROOM * index as f64 / series.len() as f64;
        chart
            .draw_series(points.iter().filter(|point| !point.2).map(|&(x, y, _)| Cross::new((x, y + lift), 4, line)))?;

        let y = legend_row(index);
        legend.draw(&PathElement::new([(4, y), (28, y)], line))?;
        legend.draw(&Circle::new((16, y), 3, dot))?;
        legend.draw(&Text::new(name.as_str(), (36, y - 6), (FONT, 16)))?;
    }
    if all_points().any(|point| !point.2) {
        let y = legend_row(series.len());
        legend.draw(&Cross::new((16, y), 5, BLACK.stroke_width(2)))?;
        legend.draw(&Text::new("did not finish", (36, y - 6), (FONT, 16)))?;
    }
    Ok(picture.present()?)
}

/// From a whole number to a larger one, so that the ticks fall on whole numbers.
fn whole_span(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (least, most) = values
        .fold(None, |span, value| span.or(Some((value, value))).map(|(a, b)| (value.min(a), value.max(b))))
        .unwrap_or((0.0, 1.0));
    least.floor()..most.ceil().max(least.floor() + 1.0)
}

fn power_of_ten(exponent: f64) -> String {
    let exponent = exponent.round() as u32;
    let (thousands, suffix) = [(0, ""), (3, "k"), (6, "M")][(exponent as usize / 3).min(2)];
    format!("{}{suffix}", 10u64.pow(exponent - thousands))
}

fn time_of_exponent(exponent: f64) -> String {
    let exponent = exponent.round() as i32;
    let (unit, name) =
        [(0, "s"), (-3, "ms"), (-6, "µs")].into_iter().find(|&(unit, _)| exponent >= unit).unwrap_or((-9, "ns"));
    format!("{} {name}", 10f64.powi(exponent - unit))
}
