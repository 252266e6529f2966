//! Splits the coins so that Berlekamp's volumes come out even.
//!
//! Exact states are too many to keep. But a plan also serves every state in which fewer coins have
//! as few lies against them, so one rung stands for all the states below it.

use super::{Ladder, OFF, Rung};
use crate::budget::Meter;
use crate::weigh::Problem;
use crate::weigh::response::Response;

/// More new rungs than this mean that the weighings are barely enough, and one more is allowed.
const MOST_RUNGS: usize = 20_000;
/// The weighings to try above the least that the volume allows.
const SLACKS: [usize; 8] = [0, 1, 2, 3, 5, 8, 12, 18];
/// A state that takes up all endings, but for rounding.
const FULL: f64 = 1.000_000_001;
/// So few coins with the fewest lies against them are never rounded up. They matter more than
/// their volume shows.
const EXACT_COINS: u64 = 2;

/// "No fake" skews a split. Unless so many coins are as likely, merging its branches loses too much.
const CROWD: u64 = 64;

/// What a balance needs to keep its pans equally full.
#[derive(Clone, Copy)]
enum Pans {
    One,
    /// So many genuine coins make up a difference.
    Two(u64),
    /// The candidates differ in sign, so all that are weighed may lie on one pan.
    Lopsided,
}

/// Builds a ladder for `coins` candidates.
struct Builder {
    coins: u64,
    lies: usize,
    pans: Pans,
    rungs: Vec<Rung>,
    /// For each rung, the weighings that it needs.
    heights: Vec<usize>,
    /// For each number of weighings: the rungs that need so many, with their running sums.
    by_height: Vec<Vec<(usize, Vec<u64>)>>,
    /// For each number of weighings, the part of the endings that a coin with 0, 1, … lies left takes up.
    volumes: Vec<Vec<f64>>,
    most_rungs: usize,
}

/// The ladder for the last fake. It can start after any number of lies.
pub(in crate::weigh::rule) fn ladder(problem: &Problem, meter: &Meter) -> Option<Ladder> {
    let (least, most) = problem.fakes().into_inner();
    let (open, may_be_none, lies) = (problem.n() + 1 - most, least < most, problem.lies().into());
    let (coins, has_none, pans) = if !Response::of(problem).two_pans {
        (open + u64::from(may_be_none), false, Pans::One)
    } else if most == 1 && problem.has_two_signs() {
        (2 * open.div_ceil(4), false, Pans::Lopsided)
    } else {
        (open, may_be_none, Pans::Two(problem.reference().available()))
    };
    let (mut builder, mut starts, mut height) = (Builder::new(coins, lies, pans), Vec::new(), 0);
    let tallest = builder.volumes.len();
    // With fewer lies left first, since their rungs serve the others.
    for exposed in (0..=lies).rev() {
        let mut sums = vec![0; lies + 1];
        sums[exposed..].fill(coins);
        let none = has_none.then_some(exposed);
        height = (height..tallest).find(|&height| builder.volume(&sums, none, height) <= FULL)?;
        let percent = 100 / (exposed as u32 / 2 + 2);
        let heights = SLACKS.iter().map(|slack| height + slack);
        let start = heights.take_while(|&weighings| weighings < tallest).find_map(|weighings| {
            meter.phase(u64::MAX, percent, |part| builder.start(&sums, none, weighings, part))
        })?;
        // One more lie always costs two weighings.
        height = builder.heights[start] + 2;
        starts.insert(0, start);
    }
    Some(Ladder { rungs: builder.rungs, starts })
}

fn running_sums(counts: impl Iterator<Item = u64>) -> Vec<u64> {
    counts.scan(0, |sum, count| Some(std::mem::replace(sum, *sum + count) + count)).collect()
}

fn counts(sums: &[u64]) -> impl Iterator<Item = u64> {
    sums.iter().scan(0, |before, &sum| Some(sum - std::mem::replace(before, sum)))
}

/// The volume that a state may be rounded up to. Each of the weighings left gets about the same
/// factor of what is spare, since the last ones need it as much as the first.
fn allowed(volume: f64, weighings: usize) -> f64 {
    let roots = weighings.next_power_of_two().ilog2().max(3) - 1;
    volume / (0..roots).fold(volume, |root, _| root.sqrt())
}

impl Pans {
    fn places(self) -> &'static [usize] {
        if matches!(self, Self::One) { &[0, OFF] } else { &[0, 1, OFF] }
    }
}

impl Builder {
    /// It has the two ends: one coin is left, or none.
    fn new(coins: u64, lies: usize, pans: Pans) -> Self {
        let readings = pans.places().len() as f64;
        let volumes = std::iter::successors(Some(vec![1.0; lies + 1]), |last| {
            let lied = [0.0].iter().chain(last);
            Some(
                last.iter()
                    .zip(lied)
                    .map(|(told, lied)| (told + (readings - 1.0) * lied) / readings)
                    .collect(),
            )
        });
        let tallest = coins.ilog2() as usize + 9 * (lies + 1);
        let (volumes, by_height) = (volumes.take(tallest).collect(), vec![Vec::new(); tallest]);
        let (rungs, heights) = (Vec::new(), Vec::new());
        let mut builder =
            Self { coins, lies, pans, rungs, heights, by_height, volumes, most_rungs: 0 };
        for (count, none) in [(1, None), (0, Some(0))] {
            let mut coins = vec![[0; 3]; lies + 1];
            coins[0][OFF] = count;
            builder.add(Rung { coins, none, next: Vec::new() });
        }
        builder
    }

    fn places(&self) -> &'static [usize] {
        self.pans.places()
    }

    fn add(&mut self, rung: Rung) -> usize {
        let height = rung.next.iter().map(|&next| self.heights[next] + 1).max().unwrap_or(0);
        let sums = running_sums(rung.coins.iter().map(|parts| parts.iter().sum()));
        self.by_height[height].push((self.rungs.len(), sums));
        self.heights.push(height);
        self.rungs.push(rung);
        self.rungs.len() - 1
    }

    /// A rung for a state, given as running sums. A failure leaves no rung behind.
    fn start(
        &mut self,
        sums: &[u64],
        none: Option<usize>,
        weighings: usize,
        meter: &Meter,
    ) -> Option<usize> {
        let before = self.rungs.len();
        self.most_rungs = before + MOST_RUNGS;
        let start = self.solve(sums.to_vec(), none, weighings, meter);
        if start.is_none() {
            self.rungs.truncate(before);
            self.heights.truncate(before);
            self.by_height.iter_mut().for_each(|rungs| rungs.retain(|&(rung, _)| rung < before));
        }
        start
    }

    fn solve(
        &mut self,
        sums: Vec<u64>,
        none: Option<usize>,
        weighings: usize,
        meter: &Meter,
    ) -> Option<usize> {
        let has_room = |&height: &usize| self.volume(&sums, none, height) <= FULL;
        let near = &self.by_height[(0..=weighings).rev().take_while(has_room).last()?..=weighings];
        meter.charge(300 + near.iter().map(Vec::len).sum::<usize>() as u64).ok()?;
        let serves = |&&(rung, ref other): &&(usize, Vec<u64>)| {
            sums.iter().zip(other).all(|(own, other)| own <= other)
                && none.is_none_or(|own| self.rungs[rung].none.is_some_and(|other| other <= own))
        };
        if let Some(&(rung, _)) = near.iter().flatten().find(serves) {
            return Some(rung);
        }
        let held = &self.padded(sums, none, weighings);
        let after = weighings.checked_sub(1).filter(|_| self.rungs.len() < self.most_rungs)?;
        let coins = self.split(held, none, &self.volumes[after]);
        let doubted = none.map(|lies| lies + 1).filter(|&lies| lies <= self.lies);
        let none_after = |place: usize| if place == OFF { none } else { doubted };
        let branch = |&place: &usize| -> Vec<u64> {
            let told = |lies: usize| {
                lies.checked_sub(1).map_or(0, |fewer| held[fewer] - coins[fewer][place])
            };
            running_sums((0..held.len()).map(|lies| coins[lies][place] + told(lies)))
        };
        let mut all: Vec<Vec<u64>> = self.places().iter().map(branch).collect();
        let volumes = all
            .iter()
            .zip(self.places())
            .map(|(sums, &at)| self.volume(sums, none_after(at), after));
        let fullest = volumes.fold(0.0, f64::max);
        (fullest <= FULL).then_some(())?;
        let highest: Vec<u64> =
            (0..held.len()).filter_map(|lies| all.iter().map(|sums| sums[lies]).max()).collect();
        let keeps_best = all.iter().any(|sums| {
            sums.iter().zip(&highest).all(|(&own, &most)| own == most || own > EXACT_COINS)
        });
        // Branches that differ little become one.
        let merges = keeps_best
            && none.is_none_or(|lies| highest[lies] > CROWD)
            && self.volume(&highest, none, after) <= allowed(fullest, after);
        if merges {
            all.fill(highest);
        }
        let mut next = vec![0; 3];
        for (&place, branch) in self.places().iter().zip(all) {
            next[place] =
                self.solve(branch, if merges { none } else { none_after(place) }, after, meter)?;
        }
        Some(self.add(Rung { coins, none, next }))
    }

    /// The part of the endings that a state takes up.
    fn volume(&self, sums: &[u64], none: Option<usize>, weighings: usize) -> f64 {
        let each = |lies: usize| self.volumes[weighings][self.lies - lies];
        let coins = counts(sums).enumerate().map(|(lies, count)| count as f64 * each(lies));
        coins.chain(none.map(each)).sum()
    }

    /// Rounds the counts up as far as the spare volume allows, so that the rung serves more states.
    fn padded(&self, mut sums: Vec<u64>, none: Option<usize>, weighings: usize) -> Vec<u64> {
        let volume = |sums: &[u64]| self.volume(sums, none, weighings);
        let own = volume(&sums);
        let most = allowed(own, weighings);
        for lies in (0..sums.len()).rev() {
            let (exact, ceiling) = (sums[lies], sums.get(lies + 1).copied().unwrap_or(self.coins));
            for bits in (0..=exact.max(1).ilog2() + 1).rev().filter(|_| exact > EXACT_COINS) {
                sums[lies] = exact.next_multiple_of(1 << bits).min(ceiling);
                if volume(&sums) <= own + (most - own) / (lies + 1) as f64 || bits == 0 {
                    break;
                }
            }
        }
        counts(&sums).collect()
    }

    /// Deals each count out evenly, and then moves coins to make up for the odd ones before it.
    fn split(&self, held: &[u64], none: Option<usize>, volumes: &[f64]) -> Vec<[u64; 3]> {
        // What a coin adds to the branch that points to it. Too many lies left add nothing to the
        // volume, yet such coins must be parted first.
        let gain = |lies: usize| {
            let left = self.lies - lies;
            let gain = volumes[left] - left.checked_sub(1).map_or(0.0, |less| volumes[less]);
            if gain > 0.0 { gain } else { volumes[left] }
        };
        let mut loads = [0.0, 0.0, none.map_or(0.0, gain)];
        let deal = |(lies, &count): (usize, &u64)| {
            let gain = gain(lies);
            let parts = levelled(count, gain, loads, self.places());
            let least = self.places().iter().map(|&place| parts[place]).min().unwrap_or(0);
            self.places()
                .iter()
                .for_each(|&place| loads[place] += (parts[place] - least) as f64 * gain);
            parts
        };
        let mut coins: Vec<[u64; 3]> = held.iter().enumerate().map(deal).collect();
        match self.pans {
            Pans::One => {}
            Pans::Two(spare) => {
                let ballast = spare.saturating_add(self.coins - held.iter().sum::<u64>());
                even_out(&mut coins, ballast, if none.is_some() { 1 } else { 3 });
            }
            Pans::Lopsided => {
                let fullest = (0..3).max_by_key(|&place| total(&coins, place)).unwrap_or(OFF);
                coins.iter_mut().for_each(|parts| parts.swap(fullest, OFF));
            }
        }
        coins
    }
}

/// So many coins shared among the `places`, to bring their loads as near each other as can be.
fn levelled(mut count: u64, gain: f64, loads: [f64; 3], places: &[usize]) -> [u64; 3] {
    let mut parts = [0; 3];
    while count > 0 {
        let least = places.iter().map(|&place| parts[place]).min().unwrap_or(0);
        let load = |place: usize| loads[place] + (parts[place] - least) as f64 * gain;
        let mut order = places.to_vec();
        order.sort_by(|&a, &b| load(a).total_cmp(&load(b)));
        // The lowest places rise together until they meet the next.
        let level = order.iter().take_while(|&&place| load(place) - load(order[0]) < gain).count();
        let gap = order
            .get(level)
            .map_or(u64::MAX, |&next| ((load(next) - load(order[level - 1])) / gain) as u64);
        match gap.min(count / level as u64) {
            0 => (parts[order[0]], count) = (parts[order[0]] + 1, count - 1),
            each => {
                order[..level].iter().for_each(|&place| parts[place] += each);
                count -= each * level as u64;
            }
        }
    }
    parts
}

fn total(coins: &[[u64; 3]], place: usize) -> u64 {
    coins.iter().map(|parts| parts[place]).sum()
}

/// Takes the most alike pans that so many `turns` of the places offer, and moves the least likely
/// coins until `ballast` genuine ones make up the difference.
fn even_out(coins: &mut [[u64; 3]], ballast: u64, turns: usize) {
    let gap = |turn: &usize| {
        total(coins, *turn).abs_diff(total(coins, (turn + 1) % 3)).saturating_sub(ballast)
    };
    let turn = (0..turns).min_by_key(gap).unwrap_or(0);
    let fuller = usize::from(total(coins, turn) < total(coins, (turn + 1) % 3));
    let mut gap = gap(&turn);
    for parts in coins.iter_mut().rev() {
        parts.rotate_left(turn);
        for (from, to, gain) in [(fuller, 1 - fuller, 2), (fuller, 2, 1), (2, 1 - fuller, 1)] {
            let moved = parts[from].min(gap / gain);
            (parts[from], parts[to], gap) =
                (parts[from] - moved, parts[to] + moved, gap - moved * gain);
        }
    }
}
