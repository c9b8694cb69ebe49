//! A genetic algorithm.
//!
//! An individual is the row of each column's queen, and its fitness is the number of pairs that do
//! not attack. Parents are chosen by tournament: fitnesses lie so close together that choosing in
//! proportion to them would barely favour the fit. The best individual always survives.

use super::event::{Descent, Index};
use super::prelude::*;
use super::shared::Conflicts;

const TOURNAMENT: usize = 3;

const POPULATION: AlgorithmOption = AlgorithmOption {
    name: "population",
    help: "The individuals in each generation",
    values: Values::WholeFrom(2),
    default: 50.0,
};

const MUTATION: AlgorithmOption = AlgorithmOption {
    name: "mutation",
    help: "The chance that one of a child's queens moves at random",
    values: Values::Between(0.0, 1.0),
    default: 0.8,
};

const GENERATIONS: AlgorithmOption = AlgorithmOption {
    name: "generations",
    help: "Give up after this many generations [default: never]",
    values: Values::WholeFrom(1),
    default: f64::INFINITY,
};

pub(super) static DEFINITION: Definition = Definition {
    summary: "Breeds boards by selection, crossover and mutation",
    pseudocode: &[
        "make a population of random boards",
        "until the fittest is a solution:",
        "  keep the fittest",
        "  for each other place: pick two parents, each the fittest of three at random;",
        "    join the start of one to the end of the other, and maybe move a queen",
        "  the children are the new population",
    ],
    counters: &[Counter::Attempts],
    options: &[POPULATION, MUTATION, GENERATIONS],
    bytes: |problem| {
        let size = problem.size as f64;
        2.0 * (Conflicts::BYTES_PER_ROW * size + problem.settings.number(&POPULATION) * (4.0 * size + 64.0))
            + 4.0 * size
    },
    panels: &[Panel::Population, Panel::Curve],
    ..Definition::incomplete("genetic", for_both_observers!(search))
};

struct Individual {
    rows: Vec<u32>,
    fitness: u64,
}

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let (size, settings, mut random) = (problem.size, problem.settings, problem.random());
    let (mut shown, mut scratch) = (Conflicts::new(size), Conflicts::new(size));
    let mut population: Vec<Individual> = Vec::new();
    for number in 1..=settings.at_most(&GENERATIONS) {
        let (mut children, survivor) = (Vec::new(), fittest(&population));
        for child in 0..settings.at_most(&POPULATION) as usize {
            observer.worked(8 * size)?;
            let (line, (rows, descent)) = match survivor {
                None => (1, ((0..size).map(|_| random.random_range(0..size as u32)).collect(), None)),
                Some(best) if child == 0 => (3, (population[best].rows.clone(), None)),
                Some(_) => (5, breed(&population, settings.number(&MUTATION), &mut random)),
            };
            let fitness = fitness(&rows, &mut scratch);
            observer.attempt(line, || Verdict::Individual {
                child: Index(child),
                rows: Index::all(&rows),
                fitness,
                descent,
            })?;
            children.push(Individual { rows, fitness });
        }
        population = children;

        let best = fittest(&population).expect("the population is not empty");

        if number == 1 {
            shown.fill(1, observer, |column| population[best].rows[column] as usize)?;
        }
        shown.become_board(&population[best].rows, 6, observer)?;
        observer.note(6, || Event::Generation { number, best: Index(best), attacking_pairs: shown.attacking_pairs })?;
        shown.end_if_solved(2, observer)?;
    }
    Break(End::GaveUp)
}

/// The latest among equals, so that the search drifts across a plateau.
fn fittest(population: &[Individual]) -> Option<usize> {
    (0..population.len()).max_by_key(|&index| population[index].fitness)
}

fn breed(population: &[Individual], mutation_chance: f64, random: &mut Random) -> (Vec<u32>, Option<Descent>) {
    let parents = [(); 2].map(|()| {
        let entrants = [(); TOURNAMENT].map(|()| random.random_range(0..population.len()));
        entrants.into_iter().max_by_key(|&index| population[index].fitness).expect("a tournament has entrants")
    });
    let size = population[0].rows.len();
    let cut = random.random_range(1..size);
    let mut rows = [&population[parents[0]].rows[..cut], &population[parents[1]].rows[cut..]].concat();
    let mutation = random
        .random_bool(mutation_chance)
        .then(|| Cell::at(random.random_range(0..size), random.random_range(0..size)));
    if let Some(square) = mutation {
        rows[square.column] = square.row as u32;
    }
    (rows, Some(Descent { parents: parents.map(Index), cut, mutation }))
}

/// The pairs of queens that do not attack each other.
fn fitness(rows: &[u32], scratch: &mut Conflicts) -> u64 {
    scratch.clear();
    for &row in rows {
        scratch.push(row as usize);
    }
    let queens = rows.len() as u64;
    queens * (queens - 1) / 2 - scratch.attacking_pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fitness_matches_russell_and_norvig() {
        for (digits, expected) in [("24748552", 24), ("32752411", 23), ("24415124", 20), ("32543213", 11)] {
            let rows: Vec<u32> = digits.chars().map(|digit| digit.to_digit(10).unwrap() - 1).collect();
            assert_eq!(fitness(&rows, &mut Conflicts::new(8)), expected);
        }
    }
}
