//! A best-first search over sets of rectangles. It proves nothing when it fails.
//!
//! Each state has a doubt, which starts as its hardness and then follows that of its best weighing.
//! A visit goes down the least doubtful weighings, always to the reading most likely to fail.

use std::array::from_fn;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::{replace, take};
use std::rc::Rc;

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};

use super::load::{EMPTY, Level, Odds, Rectangle};
use crate::budget::Meter;

/// The coins that a weighing takes from each side of a rectangle.
pub(super) type Cut = (u32, u32);

/// A cut takes nearly the same part of both sides: up to so many coins of the short one, and one
/// part in so many of it, may be out of proportion.
const SKEW: (u32, u32) = (1, 12);

/// No harder weighing is tried. The estimate is rough with so few weighings left, or fewer.
const HOPELESS: f32 = 20.0;
const ROUGH: (u32, f32) = (3, 1e6);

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

/// So many climbs of a state keep only their ends. Later ones keep what is good on their way.
const FIRST_CLIMBS: u32 = 4;

/// A climb that ends up to so much worse than the last may be the start of the next.
const WANDER: f32 = 0.85;

/// How much worse a weighing looks to a climb if it overfills the room once over.
const OVERFULL: f32 = 840.0;

/// A gain of less than this is rounding.
const ROUNDING: f32 = 1.000_1;

/// The search gives up once it has kept so many weighings, which take some hundreds of megabytes.
const MOST_KEPT: usize = 3_000_000;

/// At the very limit of 10 weighings the default effort is enough for about one seed in five.
const SEED: u64 = 18;

/// The part of a group to weigh first, in thousandths. What a weighing more can handle grows so.
const FIRST_PART: u32 = 583;

/// What some cuts add to the states after the readings 0, 1 and 2.
#[derive(Clone, Copy)]
struct Load {
    odds: [Odds; 3],
    /// The cases of each, and then those of each that find no place in a corner.
    cases: [i32; 6],
}

impl Load {
    const NONE: Self = Self { odds: [EMPTY; 3], cases: [0; 6] };

    fn with(&self, more: &Self) -> Self {
        let odds = from_fn(|at| from_fn(|kind| self.odds[at][kind] * more.odds[at][kind]));
        Self { odds, cases: from_fn(|at| self.cases[at] + more.cases[at]) }
    }

    fn without(&self, less: &Self) -> Self {
        let odds = from_fn(|at| from_fn(|kind| self.odds[at][kind] / less.odds[at][kind]));
        Self { odds, cases: from_fn(|at| self.cases[at] - less.cases[at]) }
    }

    /// The sum of the hardness of the three states.
    fn hardness(&self) -> f32 {
        let [none, one, both] = self.odds;
        let sums: Odds = from_fn(|kind| none[kind] + both[kind] + one[kind]);
        (sums[0] + sums[2]) + (sums[1] + sums[3])
    }

    /// The cases that there is no room for, as a part of the room.
    fn excess(&self, level: &Level) -> f32 {
        let room = |at: usize| (level.room - if at < 3 { 0 } else { level.corners }) as i32;
        (0..6).map(|at| (self.cases[at] - room(at)).max(0)).sum::<i32>() as f32 / level.room as f32
    }

    /// The same for weighings that mirror each other or swap like rectangles, and seldom for others.
    fn mark(&self) -> (u32, i32, i32) {
        (self.hardness().to_bits() >> 8, self.cases[1], self.cases[0].max(self.cases[2]))
    }
}

type Choice = (Cut, Load);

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

    /// The cuts of a rectangle that leave some hope for the weighings `after`.
    fn choices(&mut self, rectangle: Rectangle, after: u32) -> Rc<[Choice]> {
        let ((long, short), level) = (rectangle, &self.levels[after as usize]);
        let list = || {
            let skew = SKEW.0 + short / SKEW.1;
            let near = |x: u32| {
                let even = (x * short + long / 2) / long;
                (even.saturating_sub(skew)..=short.min(even + skew)).map(move |y| (x, y))
            };
            let choice = |cut: Cut| {
                let [none, one, other, both] = quarters(rectangle, cut);
                let parts = [&[none][..], &[one.max(other), one.min(other)], &[both]];
                let is_twin = long == short && cut.0 < cut.1;
                (!is_twin && parts.iter().all(|part| level.has_room_for(part))).then_some(())?;
                let cases = from_fn(|at| {
                    let cases = |&(long, short): &Rectangle| long * short - short * (at as u32 / 3);
                    parts[at % 3].iter().map(cases).sum::<u32>() as i32
                });
                let load = Load { odds: parts.map(|part| level.odds(part)), cases };
                (Load::NONE.with(&load).hardness() < hopeless(after)).then_some((cut, load))
            };
            self.ticks += u64::from(5 * long * (2 * skew + 1));
            (0..=long).flat_map(near).filter_map(choice).collect()
        };
        Rc::clone(self.choices.entry((rectangle, after)).or_insert_with(list))
    }

    /// Spoils one cut, and then mends all in turn. Keeps the end, and what is below `bar` on the way.
    fn climb(&mut self, open: &mut Open, after: u32, bar: f32) {
        let Open { choices, others, seen, start, climbs, .. } = open;
        let (level, count) = (&self.levels[after as usize], choices.len());
        *climbs += 1;
        let bar = if *climbs > FIRST_CLIMBS { bar.min(hopeless(after)) } else { 0.0 };
        let (mut chosen, spoilt) = (start.0.clone(), self.rng.u32(..count as u32) as usize);
        chosen[spoilt] = self.rng.u32(..choices[spoilt].len() as u32) as usize;
        let mut all = (0..count).fold(Load::NONE, |all, at| all.with(&choices[at][chosen[at]].1));
        let badness = |load: &Load| load.hardness() * (1.0 + OVERFULL * load.excess(level));
        let mut keep = |load: &Load, chosen: &[usize], ticks: &mut u64| {
            if load.excess(level) == 0.0 && seen.insert(load.mark()) {
                (*ticks, self.kept) = (*ticks + 15 + count as u64, self.kept + 1);
                let cuts = choices.iter().zip(chosen).map(|(all, &at)| all[at].0).collect();
                let doubt = load.hardness().to_bits();
                others.push(Reverse(Weighing { doubt, cuts, children: None }));
            }
        };
        let (mut least, mut settled) = (badness(&all), 0);
        for part in (1..=4 * count).map(|step| (spoilt + step) % count) {
            let (mut best, rest) = (chosen[part], all.without(&choices[part][chosen[part]].1));
            settled += 1;
            for (at, (_, load)) in choices[part].iter().enumerate() {
                let hardness = rest.with(load).hardness();
                if hardness < least.max(bar) {
                    let load = rest.with(load);
                    self.ticks += 1;
                    if badness(&load) * ROUNDING < least {
                        (least, best, settled) = (badness(&load), at, 1);
                    }
                    if hardness < bar {
                        chosen[part] = at;
                        keep(&load, &chosen, &mut self.ticks);
                    }
                }
            }
            (chosen[part], all) = (best, rest.with(&choices[part][best].1));
            self.ticks += 6 + choices[part].len() as u64 / 8;
            if settled == count {
                break;
            }
        }
        if least < hopeless(after) {
            keep(&all, &chosen, &mut self.ticks);
        }
        if least < start.1 * (1.0 + WANDER * self.rng.f32()) {
            *start = (chosen, least);
        }
    }
}

fn first_part(coins: u32) -> u32 {
    (coins * FIRST_PART + 500) / 1000
}

fn hopeless(weighings: u32) -> f32 {
    if weighings <= ROUGH.0 { ROUGH.1 } else { HOPELESS }
}
