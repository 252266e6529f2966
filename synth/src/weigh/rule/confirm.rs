//! Several fakes and lies: narrow down one fake after another, and confirm each by votes.
//!
//! After an alarm, parts of the group are tested until one raises an alarm in turn. If a few parts
//! cover the group and all read clean, one of those readings was a lie, and the search steps back by
//! one alarm. So a lie costs a few weighings, however deep the search is. A missed fake is caught
//! when the other coins are tested again, once for each lie that may remain. The last fake is left
//! to a ladder, which needs neither votes nor second tests.

use std::sync::Arc;

use super::bench::{Bench, Halt, Probe, case, sign};
use super::{Ladder, ladder};
use crate::weigh::{Case, CoinSet, Reading};

/// The numbers of a [`Rule::Confirm`](super::Rule::Confirm).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Confirm {
    /// So many coins are shown to be genuine first, to be a balance's counterweights.
    pub clean: u64,
    /// The coins in a group.
    pub group: u64,
    /// The most parts that a set is tested in after an alarm.
    pub parts: u8,
    /// The groups that are tested again together, block after block. Each block is settled before
    /// the next, and adds to the counterweights. The last size holds for all coins that remain.
    pub blocks: Vec<u64>,
    /// Without it, the last fake is found like the others.
    pub ladder: Option<Arc<Ladder>>,
}

/// The most coins that 0, 1, … weighings narrow down to one, as far as `coins`.
pub(super) fn reach(parts: u8, coins: u64) -> Vec<u64> {
    let mut reach = vec![1];
    while reach[reach.len() - 1] < coins {
        let untested = u64::from(reach.len() < parts.into());
        reach.push(reach.iter().rev().take(parts.into()).sum::<u64>() + untested);
    }
    reach
}

struct Hunt<'a, 'b> {
    bench: &'a mut Bench<'b>,
    rule: &'a Confirm,
    probe: Probe,
    fakes: CoinSet,
    reach: Vec<u64>,
}

/// What a search narrows down: the coins of a group, or the groups of the line.
#[derive(Clone, Copy)]
enum Things<'a> {
    Coins(&'a CoinSet),
    Groups,
}

pub(super) fn play(bench: &mut Bench<'_>, rule: &Confirm) -> Result<Case, Halt> {
    let (probe, reach) = (Probe::new(bench, rule.clean)?, reach(rule.parts, bench.problem.n()));
    let groups = probe.open.len().div_ceil(rule.group);
    let (mut hunt, mut first) = (Hunt { bench, rule, probe, fakes: CoinSet::default(), reach }, 0);
    for (place, &block) in rule.blocks.iter().enumerate() {
        let end = if place + 1 == rule.blocks.len() { groups } else { groups.min(first + block) };
        hunt.clear(first, end, block)?;
        hunt.probe.add_ballast(&hunt.coins(Things::Groups, first, end - first));
        first = end;
    }
    let last = rule.ladder.as_ref().filter(|_| hunt.is_done());
    let Hunt { bench, probe, mut fakes, .. } = hunt;
    if let Some(ladder) = last {
        let open = case(bench.suspects().difference(&fakes), probe.sign);
        let may_be_none = bench.problem.fakes().contains(&fakes.len());
        let last = ladder::climb(bench, ladder, &open, &CoinSet::default(), may_be_none)?;
        fakes = fakes.union(&last.heavy).union(&last.light);
    }
    Ok(case(fakes, probe.sign))
}

impl Hunt<'_, '_> {
    /// The coins of `count` things after `skip`, without the confirmed fakes.
    fn coins(&self, things: Things<'_>, skip: u64, count: u64) -> CoinSet {
        let group = self.rule.group;
        match things {
            Things::Coins(coins) => coins.slice(skip, count),
            Things::Groups => self.probe.open.slice(skip * group, count * group),
        }
        .difference(&self.fakes)
    }

    fn is_done(&self) -> bool {
        self.fakes.len() + u64::from(self.rule.ladder.is_some()) == self.bench.most_fakes()
    }

    /// The reading of a test, if it shows a fake.
    fn alarm(&mut self, coins: CoinSet) -> Result<Option<Reading>, Halt> {
        if self.is_done() || coins.is_empty() {
            return Ok(None);
        }
        self.probe.alarm(self.bench, || coins)
    }

    /// Finds every fake in the groups from `first` to before `end`.
    fn clear(&mut self, first: u64, end: u64, block: u64) -> Result<(), Halt> {
        (first..end).try_for_each(|group| self.settle(group).map(drop))?;
        let mut passes = 0;
        while passes < self.bench.lies && !self.is_done() {
            for skip in (0..(end - first).div_ceil(block)).map(|place| first + place * block) {
                while self.finds(Things::Groups, skip, block.min(end - skip))? {}
            }
            // Each earlier pass lied about the block of a fake that only this one found.
            self.bench.expose_lies(if self.is_done() { passes } else { 0 })?;
            passes += 1;
        }
        Ok(())
    }

    /// Takes fakes out of a group until it reads as clean, and says whether there were any.
    fn settle(&mut self, group: u64) -> Result<bool, Halt> {
        let before = self.fakes.len();
        loop {
            let coins = self.coins(Things::Groups, group, 1);
            if !self.finds(Things::Coins(&coins), 0, coins.len())? {
                return Ok(self.fakes.len() > before);
            }
        }
    }

    /// Tests some things until they read as clean or a fake among them is confirmed.
    fn finds(&mut self, things: Things<'_>, skip: u64, count: u64) -> Result<bool, Halt> {
        while let Some(alarm) = self.alarm(self.coins(things, skip, count))? {
            if self.narrows(things, skip, count, alarm)? {
                return Ok(true);
            }
            self.bench.expose_lies(1)?;
        }
        Ok(false)
    }

    /// Follows an alarm. False means that the readings since then contradict it.
    fn narrows(
        &mut self,
        things: Things<'_>,
        mut skip: u64,
        mut count: u64,
        alarm: Reading,
    ) -> Result<bool, Halt> {
        let mut weighings = self.reach.partition_point(|&reach| reach < count);
        for tried in 1..=self.rule.parts {
            match things {
                _ if count > 1 => weighings -= 1,
                Things::Coins(coins) => return self.confirms(&coins.slice(skip, 1), alarm),
                Things::Groups => return self.settles_again(skip),
            }
            let part = self.reach[weighings].min(count - u64::from(tried < self.rule.parts));
            if self.finds(things, skip, part)? {
                return Ok(true);
            }
            (skip, count) = (skip + part, count - part);
        }
        Ok(false)
    }

    /// A fake in a group that has read as clean shows that this reading was a lie.
    fn settles_again(&mut self, group: u64) -> Result<bool, Halt> {
        let has_fakes = self.settle(group)?;
        self.bench.expose_lies(has_fakes.into())?;
        Ok(has_fakes)
    }

    /// The way to the suspect is one vote. A vote against cancels one in favour, and one is a lie.
    fn confirms(&mut self, suspect: &CoinSet, alarm: Reading) -> Result<bool, Halt> {
        let mut votes = 0;
        while votes < self.bench.lies {
            if self.alarm(suspect.clone())?.is_some_and(|vote| sign(vote) == sign(alarm)) {
                votes += 1;
            } else if votes == 0 {
                return Ok(false);
            } else {
                votes -= 1;
                self.bench.expose_lies(1)?;
            }
        }
        self.fakes = self.fakes.union(suspect);
        self.probe.sign = self.probe.sign.or(sign(alarm));
        Ok(true)
    }
}
