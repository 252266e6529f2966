//! Follows the search's weighings with real coins, and writes down the states that they reach.

use std::cmp::Reverse;

use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;

use super::load::Rectangle;
use super::search::{Cut, Search};
use super::{BUNDLES, STAGE};
use crate::budget::Meter;
use crate::weigh::{
    Action, Class, ClassIndex, Dag, Direction, Edge, Find, Node, Problem, Reading, Suspicion,
};

/// The places in an edge's moves.
const ON: usize = 0;
const OFF: usize = 2;

/// Interchangeable coins. A missing fake is taken to be one coin more, a blank, that is never weighed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Side {
    size: u64,
    has_blank: bool,
}

impl Side {
    fn coins(self) -> u64 {
        self.size - u64::from(self.has_blank)
    }
}

/// A side after a weighing, with the side that it was part of and where it lay.
type Part = (Side, usize, usize);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct State {
    /// One group with both fakes, or the sides of the rectangles, descending by their bundles.
    sides: Vec<Side>,
    /// The coins in a bundle, but for one that may have fewer.
    bundle: u64,
    /// What is left for this stage.
    weighings: u32,
}

/// The coins, with the blank if there is one.
pub(super) fn size(problem: &Problem) -> u64 {
    problem.n() + u64::from(*problem.fakes().start() < 2)
}

fn bundles(side: Side, bundle: u64) -> u32 {
    side.size.div_ceil(bundle) as u32
}

fn cases(problem: &Problem, sides: &[Side]) -> u128 {
    let size = |side: &Side| u128::from(side.size);
    match sides {
        [group] => {
            let has_none = group.has_blank && *problem.fakes().start() == 0;
            size(group) * (size(group) - 1) / 2 + u128::from(has_none)
        }
        _ => sides.chunks(2).map(|pair| pair.iter().map(size).product::<u128>()).sum(),
    }
}

impl State {
    /// Goes on to the next stage for as long as the bundles of the fakes are known.
    fn new(sides: Vec<Side>, mut bundle: u64, mut weighings: u32) -> Self {
        while bundle > 1 && sides.len() <= 2 && sides.iter().all(|side| side.size <= bundle) {
            (bundle, weighings) = (bundle / BUNDLES, STAGE);
        }
        Self { sides, bundle, weighings }
    }

    /// How many coins of each side to weigh.
    fn weighing(&self, search: &mut Search, meter: &Meter) -> Option<Vec<u64>> {
        let counts: Vec<u32> = self.sides.iter().map(|&side| bundles(side, self.bundle)).collect();
        let taken = match counts[..] {
            [group] => vec![search.solve(&[(group, 0)], self.weighings, meter)?.first()?.0],
            _ => {
                let all: Vec<Rectangle> = counts.chunks(2).map(|pair| (pair[0], pair[1])).collect();
                self.cuts(&all, search, meter)?.into_iter().flat_map(<[u32; 2]>::from).collect()
            }
        };
        let coins = |(side, taken): (&Side, u32)| side.size.min(u64::from(taken) * self.bundle);
        let mut taken: Vec<u64> = self.sides.iter().zip(taken).map(coins).collect();
        // Weighing all the other coins tells the same.
        if self.sides.iter().zip(&taken).any(|(side, &taken)| taken > side.coins()) {
            taken.iter_mut().zip(&self.sides).for_each(|(taken, side)| *taken = side.size - *taken);
        }
        Some(taken)
    }

    /// The search's cuts, and for each single case the reading that has the fewest others.
    fn cuts(&self, all: &[Rectangle], search: &mut Search, meter: &Meter) -> Option<Vec<Cut>> {
        let (larger, singles) = all.split_at(all.partition_point(|&(long, _)| long > 1));
        self.weighings.checked_sub(1)?;
        let mut cuts = Vec::new();
        if !larger.is_empty() {
            cuts.extend(search.solve(larger, self.weighings, meter)?);
        }
        let mut loads = [0; 3];
        for (&(long, short), &(x, y)) in larger.iter().zip(&cuts) {
            loads[0] += (long - x) * (short - y);
            loads[1] += x * (short - y) + (long - x) * y;
            loads[2] += x * y;
        }
        for _ in singles {
            let reading = (0..3).min_by_key(|&reading| loads[reading])?;
            loads[reading] += 1;
            cuts.push([(0, 0), (1, 0), (1, 1)][reading]);
        }
        Some(cuts)
    }

    /// The sides that are left after a reading.
    fn after(&self, taken: &[u64], reading: usize) -> Vec<Part> {
        let part = |index: usize, place: usize| {
            let Side { size, has_blank } = self.sides[index];
            let size = if place == ON { taken[index] } else { size - taken[index] };
            (Side { size, has_blank: has_blank && place == OFF }, index, place)
        };
        let mut pairs: Vec<[Part; 2]> = match (self.sides.len(), reading) {
            (1, 0) => return vec![part(0, OFF)],
            (1, 1) => vec![[part(0, ON), part(0, OFF)]],
            (1, _) => return vec![part(0, ON)],
            (count, _) => {
                let places = [&[(OFF, OFF)][..], &[(ON, OFF), (OFF, ON)], &[(ON, ON)]][reading];
                let pairs = |at| places.iter().map(move |&(a, b)| [part(at, a), part(at + 1, b)]);
                (0..count).step_by(2).flat_map(pairs).collect()
            }
        };
        pairs.retain(|pair| pair.iter().all(|(side, ..)| side.size > 0));
        pairs.iter_mut().for_each(|pair| pair.sort_by_key(|&(side, ..)| Reverse(side)));
        pairs.sort_by_key(|pair| {
            Reverse((
                pair.map(|(side, ..)| bundles(side, self.bundle)),
                pair.map(|(side, ..)| side),
            ))
        });
        pairs.concat()
    }

    fn node(&self, problem: &Problem, taken: Option<&[u64]>) -> Node {
        let (cases, light) = (cases(problem, &self.sides), problem.direction() == Direction::Light);
        let class = |(index, side): (usize, &Side)| {
            let is_fake = cases == 1 || self.sides.len() == 2 && side.size == 1;
            let suspicion = Suspicion { heavy: !light, light, genuine: !is_fake };
            let left = taken.map_or(0, |taken| taken[index]);
            Class { size: side.coins(), left, right: 0, suspicion }
        };
        let classes = self.sides.iter().enumerate().map(class).filter(|class| class.size > 0);
        let action = match (taken, problem.find()) {
            (Some(_), _) => Action::Weigh,
            (None, Find::All) => Action::NameAll,
            (None, _) => Action::NameCoins,
        };
        Node { classes: classes.collect(), cases, action }
    }

    fn edge(&self, reading: usize, parts: &[Part]) -> Edge {
        let mut moves = vec![[None; 3]; self.sides.len()];
        for (class, &(_, from, place)) in (0..).zip(parts.iter().filter(|part| part.0.coins() > 0))
        {
            moves[from][place] = Some(ClassIndex(class));
        }
        let moves = moves.into_iter().zip(&self.sides).filter(|(_, side)| side.coins() > 0);
        Edge { reading: Reading::Count(reading as u8), moves: moves.map(|(to, _)| to).collect() }
    }
}

/// The plan whose first stage has such bundles and so many weighings, if the search finds it.
pub(super) fn build(
    problem: &Problem,
    search: &mut Search,
    (bundle, weighings): (u64, u32),
    meter: &Meter,
) -> Option<Dag> {
    let all = Side { size: size(problem), has_blank: size(problem) > problem.n() };
    let mut states = vec![State::new(vec![all], bundle, weighings)];
    let mut numbers: FxHashMap<State, usize> = FxHashMap::default();
    let (mut graph, mut edges) = (DiGraph::new(), Vec::new());
    while let Some(state) = states.get(graph.node_count()).cloned() {
        meter.charge(100 + 30 * state.sides.len() as u64).ok()?;
        if cases(problem, &state.sides) == 1 {
            graph.add_node(state.node(problem, None));
            continue;
        }
        let taken = state.weighing(search, meter)?;
        let source = graph.add_node(state.node(problem, Some(&taken)));
        for reading in 0..3 {
            let parts = state.after(&taken, reading);
            let sides: Vec<Side> = parts.iter().map(|&(side, ..)| side).collect();
            let next = match cases(problem, &sides) {
                0 => continue,
                1 => State::new(sides, 1, 0),
                _ => State::new(sides, state.bundle, state.weighings - 1),
            };
            let target = *numbers.entry(next).or_insert_with_key(|next| {
                states.push(next.clone());
                states.len() - 1
            });
            edges.push((source, NodeIndex::new(target), state.edge(reading, &parts)));
        }
    }
    edges.into_iter().for_each(|(source, target, edge)| _ = graph.add_edge(source, target, edge));
    Some(Dag { graph, root: NodeIndex::new(0), n: problem.n(), scale: problem.scale() })
}
