//! The search tree, laid out: leaves side by side, and each parent midway between its first child and its last.

use std::f32::consts::TAU;

use super::palette::SOLVED;
use super::tree::{Fate, Mark, Tree};
use super::words::{MARGIN, text};
use crate::notation::picture::lettering;
use crate::notation::picture::scene::{Anchor, INK, LABEL, PAPER, Point, Scene, Shape};

const RADIUS: f32 = 16.0;
const PITCH: Point = (40.0, 62.0);
const DASHES: u8 = 10;

pub(super) fn scene(tree: &Tree, size: u64, title: &str) -> Scene {
    let (nodes, places) = (&tree.nodes, places(tree));
    let breadth = (places.iter().copied().fold(0.0, f32::max) + 1.0) * PITCH.0;
    let mut shapes = vec![text((MARGIN, 36.0), 20.0, INK, title), text((MARGIN, 58.0), 15.0, LABEL, &tree.totals())];
    let mut right = MARGIN;
    for fate in tree.fates() {
        let meaning = fate.mark().meaning;
        outline(&mut shapes, (right + 11.0, 82.0), 9.0, fate);
        shapes.push(text((right + 28.0, 87.0), 15.0, LABEL, meaning));
        right += 48.0 + lettering::width(meaning, 15.0);
    }
    let inner = breadth.max(right).max(lettering::width(title, 23.0)).max(lettering::width(&tree.totals(), 17.0));

    let centre = |index: usize| {
        let left = MARGIN + (inner - breadth) / 2.0;
        (left + (places[index] + 0.5) * PITCH.0, 130.0 + nodes[index].depth as f32 * PITCH.1)
    };
    for (index, node) in nodes.iter().enumerate().skip(1) {
        let ((x1, y1), (x2, y2)) = (centre(node.parent), centre(index));
        let (width, colour) = if node.leads_to_solution { (3.5, SOLVED) } else { (1.2, LABEL) };
        // From foot to head, so that no edge passes behind a sibling.
        shapes.push(Shape::Line { from: (x1, y1 + RADIUS), to: (x2, y2 - RADIUS + 2.0), width, colour });
    }
    for (index, node) in nodes.iter().enumerate() {
        let ((x, y), name) = (centre(index), node.name(size));
        let height = match name.len() {
            ..=2 => 15.0,
            3 => 13.0,
            _ => 11.0,
        };
        outline(&mut shapes, (x, y), RADIUS, node.fate);
        shapes.push(Shape::Text { at: (x, y + 0.35 * height), height, anchor: Anchor::Middle, fill: INK, text: name });
    }
    let foot = (0..nodes.len()).map(|index| centre(index).1).fold(0.0, f32::max);
    Scene { width: (inner + 2.0 * MARGIN).ceil(), height: foot + RADIUS + MARGIN, shapes }
}

/// Each node's distance from the left, in leaves.
fn places(tree: &Tree) -> Vec<f32> {
    let mut spans: Vec<Option<(f32, f32)>> = vec![None; tree.nodes.len()];
    let (mut places, mut leaves) = (vec![0.0; tree.nodes.len()], 0.0);
    // Backwards, a node comes after all its children, so these are distances from the right.
    for (index, node) in tree.nodes.iter().enumerate().rev() {
        let place = spans[index].map_or(leaves, |(last, first)| (last + first) / 2.0);
        leaves += f32::from(spans[index].is_none());
        spans[node.parent].get_or_insert((place, place)).1 = place;
        places[index] = place;
    }
    places.iter().map(|place| leaves - 1.0 - place).collect()
}

fn outline(shapes: &mut Vec<Shape>, (x, y): Point, radius: f32, fate: Fate) {
    let Mark { is_round, is_double, is_dashed, line, fill, .. } = fate.mark();
    // From the outside in, each hides the middle of the one before.
    let layers = [(3.0, line), (1.5, PAPER), (0.0, line), (-1.5, fill)];
    for &(extra, fill) in &layers[if is_double {
        0
    } else if is_dashed {
        3
    } else {
        2
    }..]
    {
        let half = radius + extra - 1.5;
        shapes.push(if is_round {
            Shape::Disc { centre: (x, y), radius: radius + extra, fill }
        } else {
            Shape::Rectangle { corner: (x - half, y - half), width: 2.0 * half, height: 2.0 * half, fill }
        });
    }
    for dash in (0..DASHES).filter(|_| is_dashed) {
        let [from, to] = [0.0, 0.5].map(|part| {
            let (sine, cosine) = libm::sincosf((f32::from(dash) + part) / f32::from(DASHES) * TAU);
            (x + (radius - 0.5) * cosine, y + (radius - 0.5) * sine)
        });
        shapes.push(Shape::Line { from, to, width: 1.5, colour: line });
    }
}
