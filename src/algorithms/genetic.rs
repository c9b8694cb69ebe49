//! A genetic algorithm.
//!
//! An individual is the row of each column's queen, and its fitness is the number of pairs that do
//! not attack. Parents are chosen by tournament: fitnesses lie so close together that choosing in
//! proportion to them would barely favour the fit. The best individual always survives.

use super::event::{Descent, Index, Origin};
use super::prelude::*;
use super::shared::{Conflicts, random_rows};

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

pseudocode! {
    START: "make a population of random boards, the first as given",
    "until the fittest is a solution:",
    KEEP: "  keep the fittest as the first child",
    PARENTS: "  for each other child: pick two parents, each the fittest of three",
    CROSS: "    cut at random; join the start of one to the end of the other",
    MUTATE: "    maybe mutate: move a queen at random",
    SCORE: "    its fitness is the pairs that don't attack",
    ADOPT: "  the children are the new population; show the fittest" => "no child is fitter",
    REPORT: "report the solution",
}

pub(super) static DEFINITION: Definition = Definition {
    summary: "Breeds boards by selection, crossover and mutation",
    pseudocode: PSEUDOCODE,
    counters: &[Counter::Attempts],
    options: &[POPULATION, MUTATION, GENERATIONS],
    bytes: |problem| {
        let size = problem.size as f64;
        2.0 * (Conflicts::BYTES_PER_ROW * size + problem.settings.number(&POPULATION) * (4.0 * size + 64.0))
            + 4.0 * size
    },
    panels: &[Panel::Family, Panel::Population, Panel::Successors, Panel::Curve],
    ..Definition::local("genetic", for_both_observers!(search))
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
            let (line, (rows, origin)) = match (survivor, problem.start) {
                (None, Some(given)) if child == 0 => (START, (given.to_vec(), Origin::Given {})),
                (None, _) => (START, (random_rows(size, &mut random), Origin::Random {})),
                (Some(best), _) if child == 0 => {
                    (KEEP, (population[best].rows.clone(), Origin::Kept { parent: Index(best) }))
                }
                (Some(_), _) => {
                    (SCORE, breed(Index(child), &population, settings.number(&MUTATION), &mut random, observer)?)
                }
            };
            let fitness = fitness(&rows, &mut scratch);
            observer.attempt(line, || Verdict::Individual {
                child: Index(child),
                rows: Index::all(&rows),
                fitness,
                origin,
            })?;
            children.push(Individual { rows, fitness });
        }
        population = children;

        let best = fittest(&population).expect("the population is not empty");
        let line = if number == 1 { START.because("no other board is fitter") } else { ADOPT };
        shown.adopt(number, (best, &population[best].rows), [line, REPORT], observer)?;
    }
    Break(End::GaveUp)
}

/// The latest among equals, so that the search drifts across a plateau.
fn fittest(population: &[Individual]) -> Option<usize> {
    (0..population.len()).max_by_key(|&index| population[index].fitness)
}

fn breed(
    child: Index,
    population: &[Individual],
    mutation_chance: f64,
    random: &mut Random,
    observer: &mut impl Observer,
) -> Flow<(Vec<u32>, Origin)> {
    let [first, second] = [(); 2].map(|()| {
        let entrants = [(); TOURNAMENT].map(|()| random.random_range(0..population.len()));
        entrants.into_iter().max_by_key(|&index| population[index].fitness).expect("a tournament has entrants")
    });
    let (parents, fitnesses) = ([first, second].map(Index), [first, second].map(|index| population[index].fitness));
    observer.note(PARENTS, || Event::Parents { child, parents, fitnesses })?;

    let size = population[0].rows.len();
    let cut = random.random_range(1..size);
    let mut rows = [&population[first].rows[..cut], &population[second].rows[cut..]].concat();
    observer.note(CROSS, || Event::Crossover { child, parents, cut, rows: Index::all(&rows) })?;

    let mutation = random
        .random_bool(mutation_chance)
        .then(|| Cell::at(random.random_range(0..size), random.random_range(0..size)));
    let descent = Descent { parents, cut, mutation };
    if let Some(to) = mutation {
        let from = Cell::at(std::mem::replace(&mut rows[to.column], to.row as u32) as usize, to.column);
        observer.note(MUTATE, || Event::Mutate { child, descent, from, square: to, rows: Index::all(&rows) })?;
    }
    Continue((rows, Origin::Bred(descent)))
}

/// The pairs of queens that do not attack each other.
fn fitness(rows: &[u32], scratch: &mut Conflicts) -> u64 {
    scratch.set(rows);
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
