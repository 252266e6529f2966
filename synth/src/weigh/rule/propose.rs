//! The rules that may suit a problem. The verifier says which do, and how long each takes.

use std::sync::Arc;

use super::{Confirm, Halving, Rule, confirm, ladder, sift, sweep};
use crate::budget::Meter;
use crate::weigh::response::Response;
use crate::weigh::{Dag, Direction, Outcome, Plan, Problem, limits, solve, verify};

/// The largest block: 11 coins take 7 weighings, and no larger block is known to do better.
const BLOCK_COINS: u64 = 11;
/// Few parts make a lie cheap, and many make the truth cheap. The last is plain halving.
const PARTS: [u8; 7] = [2, 3, 4, 5, 6, 8, 64];
/// Smaller blocks are quicker to search, but after so many steps down there are too many of them.
const BLOCK_SIZES: usize = 6;
/// A check after more rounds of halving saves too little to pay for one lie.
const LONGEST_STRIDE: u8 = 4;
/// What the plans for all blocks, or the ladder, may cost.
const TICKS: u64 = 200_000_000;

pub(in crate::weigh) fn proposals(problem: &Problem, meter: &Meter) -> Vec<Rule> {
    let (n, fakes, response) = (problem.n(), *problem.fakes().end(), Response::of(problem));
    let pan = problem.pan_limit().unwrap_or(n).min(n);
    let has_room =
        problem.lies() > 0 && fakes > 0 && (1 + response.pans() as u64) * pan + fakes >= n;
    let ladder = has_room.then(|| meter.phase(TICKS, 50, |part| ladder::ladder(problem, part)));
    let ladder = ladder.flatten().map(Arc::new);
    let mut rules = vec![Rule::Pairs];
    if response.counts {
        rules.extend(halvings(problem, pan).map(Rule::Halving));
    }
    for clean in clean_sizes(problem, pan) {
        let genuine = problem.reference().available().saturating_add(clean);
        let ballast = if response.two_pans { genuine.min(pan) } else { pan };
        if ballast > 0 && problem.lies() == 0 {
            let reach = sweep::reach(n - clean, fakes, ballast);
            rules.extend(reach.map(|reach| Rule::Sweep { clean, reach }));
            let table = response.two_pans.then(|| sift::table(n - clean, fakes, ballast, pan));
            rules.extend(table.flatten().map(|table| Rule::Sift { clean, table }));
        } else if ballast > 0 {
            let plain = PARTS.map(|parts| confirming(problem, clean, parts, ballast, pan)).concat();
            let ended =
                |rule: &Confirm| Some(Confirm { ladder: Some(ladder.clone()?), ..rule.clone() });
            rules.extend(plain.iter().filter_map(ended).chain(plain.clone()).map(Rule::Confirm));
        }
    }
    rules.extend(ladder.map(Arc::unwrap_or_clone).map(Rule::Ladder));
    let is_dense = 3 * fakes >= n && n > BLOCK_COINS && problem.reference().available() > 0;
    if is_dense
        && response.two_pans
        && matches!(problem.direction(), Direction::Heavy | Direction::Light)
    {
        rules.extend(meter.phase(TICKS, 50, |part| blocks(problem, part)));
    }
    rules
}

/// Blocks that fill the pan or halve evenly, with every way to guard their rounds against lies.
fn halvings(problem: &Problem, pan: u64) -> impl Iterator<Item = Halving> {
    let has_lies = problem.lies() > 0;
    let blocks = [pan].into_iter().chain((0..=pan.ilog2()).rev().map(|bits| 1 << bits));
    blocks.take(BLOCK_SIZES).flat_map(move |block| {
        let rounds = block.ilog2() as u8 + 1;
        let checked = (0..rounds).filter(move |_| has_lies).flat_map(move |voted| {
            (1..=LONGEST_STRIDE).map(move |stride| Halving { block, voted, stride })
        });
        [Halving { block, voted: rounds, stride: 1 }].into_iter().chain(checked)
    })
}

/// How many genuine coins a balance may find first: none, by comparing groups, or by halving.
fn clean_sizes(problem: &Problem, pan: u64) -> Vec<u64> {
    let (n, fakes, two_signs) = (problem.n(), *problem.fakes().end(), problem.has_two_signs());
    let shrink = (fakes + 1).next_power_of_two();
    let elected = pan.min(n / (fakes * (1 + u64::from(two_signs)) + 1));
    let halved = |repeats: u64| (n / (shrink + repeats)).min(2 * pan / shrink);
    let mut sizes = vec![0];
    if Response::of(problem).two_pans && two_signs {
        // The oftener a group divides evenly, the fewer more it takes to show that it is clean.
        let even = (0..=shrink.ilog2()).rev().map(|bits| halved(fakes >> bits) >> bits << bits);
        sizes.extend(even.filter(|&size| size > 0).take(2).chain([elected]));
    } else if Response::of(problem).two_pans {
        sizes.extend([halved(0), elected]);
    }
    sizes.dedup();
    sizes
}

/// The best groups and blocks of the sizes that use up a number of weighings: with blocks that the
/// first `ballast` allows, and with blocks that grow.
fn confirming(problem: &Problem, clean: u64, parts: u8, ballast: u64, pan: u64) -> Vec<Confirm> {
    let (coins, fakes) = (problem.n() - clean, *problem.fakes().end());
    let sizes = |most: u64| confirm::reach(parts, most).into_iter().map(move |size| size.min(most));
    let best = |widest: u64| {
        let with_group = |group: u64| {
            sizes(widest / group).rev().take(BLOCK_SIZES).filter_map(move |block| {
                let blocks = growing_blocks(coins, group, fakes, ballast, block * group)?;
                Some(Confirm { clean, group, parts, blocks, ladder: None })
            })
        };
        sizes(ballast).flat_map(with_group).min_by_key(|rule| {
            let judged = verify::rule(problem, &Rule::Confirm(rule.clone()));
            judged.map_or(u32::MAX, |(figures, _)| figures.weighings)
        })
    };
    best(ballast).into_iter().chain((pan > ballast).then(|| best(pan)).flatten()).collect()
}

/// Blocks that are as wide as the coins settled before them allow, from the first width to the last.
fn growing_blocks(coins: u64, group: u64, fakes: u64, first: u64, last: u64) -> Option<Vec<u64>> {
    let (mut blocks, mut settled) = (Vec::new(), 0_u64);
    while blocks.len() < limits::WEIGHINGS as usize {
        let width = last.min(first + settled.saturating_sub(fakes));
        blocks.push(width / group);
        settled += width / group * group;
        if settled >= coins || width / group == last / group {
            return Some(blocks);
        }
    }
    None
}

fn blocks(problem: &Problem, meter: &Meter) -> Option<Rule> {
    let plan = |size: u64| -> Option<(u64, u32, Dag)> {
        let part = problem.block(size)?;
        match meter.phase(u64::MAX, 50, |share| solve::solve_within(&part, share)).ok()? {
            Outcome::Solved(solution) => match solution.plan() {
                Plan::Adaptive(dag) => Some((size, solution.figures().weighings, dag.clone())),
                Plan::Fixed(_) => None,
            },
            _ => None,
        }
    };
    let plans: Vec<_> = (1..=BLOCK_COINS).filter_map(plan).collect();
    // For each number of coins: the fewest weighings, and the plan of the last block.
    let mut best = vec![(0, 0)];
    for coins in 1..=problem.n() {
        let ways = plans.iter().enumerate().filter(|(_, plan)| plan.0 <= coins);
        best.push(
            ways.map(|(place, (size, weighings, _))| {
                (best[(coins - size) as usize].0 + weighings, place)
            })
            .min()?,
        );
    }
    let (mut coins, mut blocks) = (problem.n(), Vec::new());
    while coins > 0 {
        let (size, _, dag) = &plans[best[coins as usize].1];
        blocks.push((*size, dag.clone()));
        coins -= size;
    }
    Some(Rule::Blocks(blocks))
}
