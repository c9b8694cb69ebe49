//! A light colour for each region. Neighbours differ in lightness, so they stay apart in grey and for every kind
//! of colour blindness; hue only helps to tell the others apart.

use std::collections::BTreeSet;

use super::scene::Colour;
use crate::board::{Regions, Square};

/// Each row is of one lightness: 96, 89, 82, 75 and 68 of CIELAB's 100.
const TINTS: [[Colour; 4]; 5] = [
    [0xFFF5BD, 0xF3F3F3, 0xD2FCFC, 0xFFF1ED],
    [0xBDE5FE, 0xC2EABD, 0xFBD5EC, 0xFFD9AE],
    [0xFFBE9A, 0xD4C5EE, 0xCDD26C, 0x8BDAD3],
    [0x76C9A7, 0xF2A3B5, 0xE1B258, 0xB1BAC3],
    [0x78A9E3, 0xC297CD, 0xC39F82, 0x8AB16D],
];

/// By the regions' numbers.
pub(crate) fn colours(regions: &Regions) -> Vec<Colour> {
    let neighbours = neighbours(regions);
    let mut chosen: Vec<Option<(usize, usize)>> = vec![None; neighbours.len()];
    for region in most_crowded_first(&neighbours) {
        let beside = || neighbours[region].iter().filter_map(|&other| chosen[other]);
        let cost = |&tint: &(usize, usize)| {
            let as_light = beside().filter(|other| other.0 == tint.0).count();
            let uses = chosen.iter().filter(|&&other| other == Some(tint)).count();
            (beside().any(|other| other == tint), as_light, uses)
        };
        let tints = (0..TINTS[0].len()).flat_map(|hue| (0..TINTS.len()).map(move |lightness| (lightness, hue)));
        chosen[region] = tints.min_by_key(cost);
    }
    chosen.into_iter().flatten().map(|(lightness, hue)| TINTS[lightness][hue]).collect()
}

fn neighbours(regions: &Regions) -> Vec<BTreeSet<usize>> {
    let mut neighbours = vec![BTreeSet::new(); regions.size() as usize];
    for square in Square::all(regions.size()) {
        let (own, row, column) = (regions.at(square), square.row.0, square.column.0);
        let next = [Square::new(row + 1, column), Square::new(row, column + 1)];
        for other in next.into_iter().filter_map(|it| regions.number_at(it)).filter(|&other| other != own) {
            neighbours[own].insert(other);
            neighbours[other].insert(own);
        }
    }
    neighbours
}

/// Matula and Beck's smallest-last order. On a map of connected regions, none comes after more than five of its
/// neighbours, and it is rare for one to come after more than four.
fn most_crowded_first(neighbours: &[BTreeSet<usize>]) -> Vec<usize> {
    let (mut left, mut order) = ((0..neighbours.len()).collect::<BTreeSet<_>>(), Vec::new());
    while let Some(&last) = left.iter().min_by_key(|&&region| neighbours[region].intersection(&left).count()) {
        left.remove(&last);
        order.insert(0, last);
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As a printer or a photocopier would have it.
    fn grey(colour: Colour) -> f32 {
        let [_, red, green, blue] = colour.to_be_bytes().map(|channel| (f32::from(channel) / 255.0).powf(2.2));
        255.0 * (0.2126 * red + 0.7152 * green + 0.0722 * blue).powf(1.0 / 2.2)
    }

    #[test]
    fn neighbours_differ_in_grey_at_every_size() {
        for size in [2, 5, 9, 16, 33, 64] {
            // Each square goes to the nearest of some scattered centres.
            let centre = |number: i64| (number, (number * number * 7 + 3) % size);
            let distance = |(row, column): (i64, i64), to: (i64, i64)| (row - to.0).pow(2) + (column - to.1).pow(2);
            let nearest = |at| (0..size).min_by_key(|&number| distance(at, centre(number))).unwrap();
            let regions =
                Regions::new((0..size).map(|row| (0..size).map(move |column| nearest((row, column))))).unwrap();
            let colours = colours(&regions);
            for (own, others) in neighbours(&regions).iter().enumerate() {
                assert!(!others.is_empty());
                assert!(others.iter().all(|&other| (grey(colours[own]) - grey(colours[other])).abs() > 15.0), "{size}");
            }
        }
    }
}
