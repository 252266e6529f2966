//! Several fakes on a balance, with all three readings put to use.
//!
//! The first fake is found by halving. With it among the counterweights, a group reads as holding
//! none, one or more. One fake is found by thirds, and a group with more is halved.

use super::bench::{Bench, Halt, Probe, case, halve, halves, sign};
use crate::weigh::{Case, CoinSet, Weighing, limits};

/// The most coins that some weighings settle, and the group that the first of them takes.
type Entry = [u64; 2];

/// The weighings that single out one of so many coins.
fn search(coins: u64, readings: u64) -> usize {
    coins.saturating_sub(1).checked_ilog(readings).map_or(0, |digits| digits as usize + 1)
}

/// The weighings after a group has read as holding more than one fake, if they find 2, 3, … fakes.
fn crowded(coins: u64) -> Vec<usize> {
    if coins <= 2 {
        return vec![0; coins as usize / 2];
    }
    let (half, alone) = (crowded(coins.div_ceil(2)), 2 + search(coins / 2, 3));
    let peeled = [search(coins.div_ceil(2), 3)].into_iter().chain(half.iter().copied());
    let kept = half.iter().map(|weighings| 1 + weighings).chain([0]);
    peeled.zip(kept).map(|(rest, kept)| kept.max(alone + rest)).collect()
}

/// The table for `coins` coins, unless it is past the limit. Each genuine coin that is settled adds
/// to the `ballast`, up to groups of `widest`.
pub(super) fn table(coins: u64, fakes: u64, ballast: u64, widest: u64) -> Option<Vec<Vec<Entry>>> {
    // Between these sizes, no search of a group gets longer.
    let thirds = (0..=widest.ilog(3) + 1).map(|digits| 3_u64.pow(digits));
    let sizes = thirds
        .flat_map(|head| (0..=(2 * widest / head).max(1).ilog2()).map(move |bits| head << bits));
    let groups: Vec<_> = sizes.map(|size| (size, crowded(size))).collect();
    let mut table: Vec<Vec<Entry>> = Vec::new();
    for fewer in 0..fakes as usize {
        let (mut row, mut reach) = (vec![[0, 0]], 0);
        while reach < coins {
            let left = (row.len() <= limits::WEIGHINGS as usize).then_some(row.len() - 1)?;
            let after = |found: usize, weighings: usize| {
                let (left, row) =
                    (left.checked_sub(weighings)?, (fewer + 1 - found).checked_sub(1));
                Some(row.and_then(|row| table[row].get(left)).map_or(coins, |[reach, _]| *reach))
            };
            let known = fakes - 1 - fewer as u64;
            let afforded =
                ((coins - reach + ballast).saturating_sub(known) / 2).max(ballast).min(widest);
            let settled = |&(size, ref crowded): &(u64, Vec<usize>)| {
                let group = size.min(afforded);
                let with_fakes = if known == 0 {
                    after(1, search(size, 2))? + 1
                } else {
                    let alone = after(1, search(size, 3))? + group;
                    (2..=fewer + 1).zip(crowded).try_fold(alone, |most, (found, &weighings)| {
                        Some(most.min(after(found, weighings)? + found as u64))
                    })?
                };
                Some([with_fakes.min(reach + group).min(coins), group])
            };
            let entry = groups.iter().filter_map(settled).max()?;
            reach = entry[0];
            row.push(entry);
        }
        table.push(row);
    }
    Some(table)
}

#[derive(Clone, Copy)]
enum Held {
    None,
    One,
    More,
}

struct Hunt<'a, 'b> {
    bench: &'a mut Bench<'b>,
    probe: Probe,
    fakes: CoinSet,
}

pub(super) fn play(bench: &mut Bench<'_>, clean: u64, table: &[Vec<Entry>]) -> Result<Case, Halt> {
    let probe = Probe::new(bench, clean)?;
    let mut hunt = Hunt { bench, probe, fakes: CoinSet::default() };
    while let Some(row) = table.iter().rev().nth(hunt.fakes.len() as usize)
        && !hunt.probe.open.is_empty()
    {
        let entry = row.iter().find(|[reach, _]| *reach >= hunt.probe.open.len());
        let group = hunt.probe.open.slice(0, entry.ok_or(Halt::Contradiction)?[1]);
        if hunt.fakes.is_empty() {
            hunt.find_first(&group)?;
        } else if let Held::More = hunt.sift(&group)? {
            hunt.break_up(group)?;
        }
    }
    Ok(case(hunt.fakes, hunt.probe.sign))
}

impl Hunt<'_, '_> {
    fn settle(&mut self, coins: &CoinSet, fakes: &CoinSet) {
        (self.probe.open, self.fakes) =
            (self.probe.open.difference(coins), self.fakes.union(fakes));
        self.probe.add_ballast(&coins.difference(fakes));
    }

    fn find_first(&mut self, group: &CoinSet) -> Result<(), Halt> {
        let mut shows =
            |skip, count| self.probe.shows_fake(self.bench, || group.slice(skip, count));
        if shows(0, group.len())? {
            let place = halve(group.len(), shows)?;
            self.settle(&group.slice(0, place + 1), &group.slice(place, 1));
        } else {
            self.settle(group, &CoinSet::default());
        }
        Ok(())
    }

    /// Weighs a group against one fake, and settles it unless it holds more.
    fn sift(&mut self, group: &CoinSet) -> Result<Held, Halt> {
        let weighing = || {
            let genuine = self.probe.weighing(group.slice(1, u64::MAX)).right;
            Weighing { left: group.clone(), right: genuine.union(&self.fakes.slice(0, 1)) }
        };
        let (held, fake) = match sign(self.bench.read(weighing)?) {
            None => (Held::One, self.only_fake(group.clone())?),
            tip if tip == self.probe.sign => return Ok(Held::More),
            Some(_) => (Held::None, CoinSet::default()),
        };
        self.settle(group, &fake);
        Ok(held)
    }

    fn only_fake(&mut self, mut coins: CoinSet) -> Result<CoinSet, Halt> {
        while coins.len() > 1 {
            let third = coins.len().div_ceil(3);
            let part = |place: u64| coins.slice(place * third, third);
            let tip = sign(self.bench.read(|| Weighing { left: part(0), right: part(1) })?);
            coins = part(tip.map_or(2, |_| u64::from(tip != self.probe.sign)));
        }
        if coins.is_empty() { Err(Halt::Contradiction) } else { Ok(coins) }
    }

    /// Finds two or more of the fakes of a group. The coins that this does not settle stay in the line.
    fn break_up(&mut self, mut group: CoinSet) -> Result<(), Halt> {
        while group.len() > 2 {
            let [first, second] = halves(&group);
            group = match self.sift(&first)? {
                Held::None => second,
                Held::One => match self.sift(&second)? {
                    Held::None => return Err(Halt::Contradiction),
                    Held::One => return Ok(()),
                    Held::More => second,
                },
                Held::More => first,
            };
        }
        self.settle(&group, &group);
        if group.len() == 2 { Ok(()) } else { Err(Halt::Contradiction) }
    }
}
