//! A best-first search over sets of rectangles. It proves nothing when it fails.
//!
//! Each state has a doubt, which starts as its hardness and then follows that of its best weighing.
//! A visit goes down the least doubtful weighings, always to the reading most likely to fail.

mod climb;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::{replace, take};
use std::rc::Rc;

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};

use self::climb::{Choice, ROUGH};
use super::load::{Level, Rectangle};
use crate::budget::Meter;

/// The coins that a weighing takes from each side of a rectangle.
pub(super) type Cut = (u32, u32);

/// A weighing is followed until it has more doubt than the first, and so many times that of another.
const EASY: f32 = 2.35;
const STICKY: f32 = 1.02;

/// The doubt of a state blends its hardness, raised by the first, with the doubt of its best weighing,
/// divided by the second and cut off at the third.
const LEAST_HARDNESS: f32 = 0.1;
const WEIGHING_DOUBT: f32 = 5.2;
const MOST_DOUBT: f32 = 800.0;

/// What each visit in doubt adds to the doubt of a small state, so that others get their turn.
const AGEING: f32 = 0.03;

/// A state with so much doubt is given up.
const LOST: f32 = 2000.0;

/// The climbs of a small state in doubt, for each rectangle. They grow with the root of the visits.
const CLIMBS: f32 = 1.57;

/// The search gives up once it has kept so many weighings, which take some hundreds of megabytes.
const MOST_KEPT: usize = 3_000_000;

/// For 192 coins in 10 weighings the default effort is enough with one seed in five, and this is one.
const SEED: u64 = 18;

/// The part of a group to weigh first, in thousandths. What a weighing more can handle grows so.
const FIRST_PART: u32 = 583;

/// Sorts by the bits of its doubt as last seen, which are in the order of the numbers.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Weighing {
    doubt: u32,
    cuts: Box<[Cut]>,
    children: Option<[u32; 3]>,
}

/// A state is descending, and leaves out single cases. A group with both fakes has no short side.
struct Node {
    state: Rc<[Rectangle]>,
    weighings: u32,
    hardness: f32,
    /// Zero once it is solved, and infinite once it is given up.
    doubt: f32,
    best: Option<Weighing>,
    open: Option<Box<Open>>,
}

/// What a state needs from its first visit until it is settled.
#[derive(Default)]
struct Open {
    choices: Vec<Rc<[Choice]>>,
    others: BinaryHeap<Reverse<Weighing>>,
    seen: FxHashSet<(u32, i32, i32)>,
    /// The visits that ended in doubt.
    visits: u32,
    climbs: u32,
    /// The choices from which the next climb starts, and how bad they are.
    start: (Vec<usize>, f32),
}

pub(super) struct Search {
    levels: Vec<Level>,
    choices: FxHashMap<(Rectangle, u32), Rc<[Choice]>>,
    /// By weighings, the place of each state in `nodes`.
    numbers: Vec<FxHashMap<Rc<[Rectangle]>, u32>>,
    nodes: Vec<Node>,
    /// The work that is not paid for yet.
    ticks: u64,
    kept: usize,
    rng: Rng,
}

/// What is left of a rectangle after the readings 0, 1, 1 and 2.
fn quarters((long, short): Rectangle, (x, y): Cut) -> [Rectangle; 4] {
    [(long - x, short - y), (x, short - y), (long - x, y), (x, y)]
        .map(|(a, b)| (a.max(b), a.min(b)))
}

fn children(state: &[Rectangle], cuts: &[Cut]) -> [Vec<Rectangle>; 3] {
    if let ([(group, 0)], &[(first, _)]) = (state, cuts) {
        return [(group - first, 0), (first, group - first), (first, 0)].map(|one| vec![one]);
    }
    let mut children = [1, 2, 1].map(|times| Vec::with_capacity(times * state.len()));
    for (&rectangle, &cut) in state.iter().zip(cuts) {
        for (reading, quarter) in [0, 1, 1, 2].into_iter().zip(quarters(rectangle, cut)) {
            children[reading].extend(Some(quarter).filter(|&(long, short)| long * short > 1));
        }
    }
    children.iter_mut().for_each(|child| child.sort_unstable_by(|one, other| other.cmp(one)));
    children
}

impl Search {
    pub(super) fn new(weighings: u32) -> Self {
        Self {
            levels: (0..=weighings).map(Level::new).collect(),
            choices: FxHashMap::default(),
            numbers: (0..=weighings).map(|_| FxHashMap::default()).collect(),
            nodes: Vec::new(),
            ticks: 0,
            kept: 0,
            rng: Rng::with_seed(SEED),
        }
    }

    /// How hard it is to find two fakes among so many coins, or to find that they are one coin.
    pub(super) fn group_hardness(&self, coins: u32, weighings: u32) -> f32 {
        let first = first_part(coins);
        self.levels[weighings as usize - 1].hardness(&[(first, coins - first)])
    }

    /// The first weighing of a plan for the state, if one is found.
    pub(super) fn solve(
        &mut self,
        state: &[Rectangle],
        weighings: u32,
        meter: &Meter,
    ) -> Option<&[Cut]> {
        let root = self.number(state, weighings) as usize;
        while self.nodes[root].doubt > 0.0 {
            let states = self.nodes.len();
            (self.nodes[root].doubt.is_finite() && self.kept < MOST_KEPT).then_some(())?;
            self.visit(root);
            meter.report_states((self.nodes.len() - states) as u64);
            meter.charge(take(&mut self.ticks)).ok()?;
        }
        Some(&self.nodes[root].best.as_ref()?.cuts)
    }

    fn number(&mut self, state: &[Rectangle], weighings: u32) -> u32 {
        if let Some(&number) = self.numbers[weighings as usize].get(state) {
            return number;
        }
        let level = &self.levels[weighings as usize];
        let hardness = match *state {
            [] | [(1, _)] => 0.0,
            _ if weighings == 0 || !level.has_room_for(state) => f32::INFINITY,
            [(group, 0)] => self.group_hardness(group, weighings),
            _ => level.hardness(state),
        };
        self.ticks += 25 + state.len() as u64;
        let (state, number, best, open) = (Rc::from(state), self.nodes.len() as u32, None, None);
        self.numbers[weighings as usize].insert(Rc::clone(&state), number);
        self.nodes.push(Node { state, weighings, hardness, doubt: hardness, best, open });
        number
    }

    fn doubt(&self, children: Option<[u32; 3]>) -> f32 {
        let sum = |all: [u32; 3]| all.iter().map(|&one| self.nodes[one as usize].doubt).sum();
        children.map_or(f32::INFINITY, sum)
    }

    fn visit(&mut self, number: usize) {
        let node = &mut self.nodes[number];
        let (state, after, mut best) = (node.state.clone(), node.weighings - 1, node.best.take());
        let mut open = node.open.take().unwrap_or_else(|| self.open(&state, after));
        let next = best.as_ref().and_then(|best| best.children);
        let doubt_of = |&child: &u32| self.nodes[child as usize].doubt.to_bits();
        let worst = next.into_iter().flatten().max_by_key(doubt_of);
        if let Some(worst) = worst.filter(|_| self.doubt(next).is_normal()) {
            self.visit(worst as usize);
        }
        // A wrong choice costs more in a large state, so that gets more climbs and more patience.
        let size = after.saturating_sub(ROUGH.0 - 1).max(1) as f32;
        let climbs = CLIMBS * size * open.choices.len() as f32 * (open.visits as f32 + 1.0).sqrt();
        let mut doubt = self.doubt(next);
        while doubt > EASY {
            let is_better = |other: &Weighing| f32::from_bits(other.doubt) * STICKY < doubt;
            if open.others.peek().is_some_and(|other| is_better(&other.0))
                && let Some(Reverse(mut other)) = open.others.pop()
            {
                self.ticks += 12;
                other.children = other.children.or_else(|| {
                    self.ticks += 30 + 5 * state.len() as u64;
                    Some(children(&state, &other.cuts).map(|child| self.number(&child, after)))
                });
                other.doubt = self.doubt(other.children).to_bits();
                if is_better(&other) {
                    let former = replace(&mut doubt, f32::from_bits(other.doubt)).to_bits();
                    let Some(old) = best.replace(other) else { continue };
                    other = Weighing { doubt: former, ..old };
                }
                open.others.extend((other.doubt < LOST.to_bits()).then_some(Reverse(other)));
            } else if (open.climbs as f32) < climbs {
                self.climb(&mut open, after, doubt * STICKY);
            } else {
                open.visits += 1;
                break;
            }
        }
        self.ticks += 8;
        let node = &mut self.nodes[number];
        let root = (node.hardness + LEAST_HARDNESS).sqrt();
        let blend = root * root.sqrt() * (doubt.min(MOST_DOUBT) / WEIGHING_DOUBT).sqrt();
        node.doubt = blend * (1.0 + AGEING * open.visits as f32 / (size * size));
        if node.doubt >= LOST {
            node.doubt = f32::INFINITY;
        } else {
            (node.best, node.open) = (best, Some(open).filter(|_| doubt > 0.0));
        }
    }

    fn open(&mut self, state: &[Rectangle], after: u32) -> Box<Open> {
        self.ticks += 60;
        let mut open = Box::<Open>::default();
        if let [(group, 0)] = *state {
            let cuts = [(first_part(group), 0)].into();
            open.others.push(Reverse(Weighing { doubt: 0, cuts, children: None }));
        } else {
            let choices = state.iter().map(|&one| self.choices(one, after));
            let choices = choices.map(|all| (!all.is_empty()).then_some(all));
            open.choices = choices.collect::<Option<_>>().unwrap_or_default();
            open.start = (open.choices.iter().map(|all| all.len() / 2).collect(), f32::MAX);
        }
        open
    }
}

fn first_part(coins: u32) -> u32 {
    (coins * FIRST_PART + 500) / 1000
}
