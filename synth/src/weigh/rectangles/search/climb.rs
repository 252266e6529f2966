//! Finds weighings whose three results look easy, by mending the cut of one rectangle at a time.

use std::array::from_fn;
use std::cmp::Reverse;
use std::rc::Rc;

use super::{Cut, Open, Search, Weighing, quarters};
use crate::weigh::rectangles::load::{EMPTY, Level, Odds, Rectangle};

/// A cut takes nearly the same part of both sides: up to so many coins of the short one, and one
/// part in so many of it, may be out of proportion.
const SKEW: (u32, u32) = (1, 12);

/// No harder weighing is tried. The estimate is rough with so few weighings left, or fewer.
const HOPELESS: f32 = 20.0;
pub(super) const ROUGH: (u32, f32) = (3, 1e6);

/// So many climbs of a state keep only their ends. Later ones keep what is good on their way.
const FIRST_CLIMBS: u32 = 4;

/// A climb that ends up to so much worse than the last may be the start of the next.
const WANDER: f32 = 0.85;

/// How much worse a weighing looks to a climb if it overfills the room once over.
const OVERFULL: f32 = 840.0;

/// A gain of less than this is rounding.
const ROUNDING: f32 = 1.000_1;

/// What some cuts add to the states after the readings 0, 1 and 2.
#[derive(Clone, Copy)]
pub(super) struct Load {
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

pub(super) type Choice = (Cut, Load);

impl Search {
    /// The cuts of a rectangle that leave some hope for the weighings `after`.
    pub(super) fn choices(&mut self, rectangle: Rectangle, after: u32) -> Rc<[Choice]> {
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
    pub(super) fn climb(&mut self, open: &mut Open, after: u32, bar: f32) {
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

fn hopeless(weighings: u32) -> f32 {
    if weighings <= ROUGH.0 { ROUGH.1 } else { HOPELESS }
}
