//! The rules that work through the line of coins, one group after another.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::{Argument, Cost, Fault, halvings, require};
use crate::weigh::{Confirm, Direction, limits};

/// The weighings by thirds that bring so many coins down to one.
fn thirds(coins: u64) -> u128 {
    (0..).take_while(|&done| 3_u128.pow(done) < coins.into()).count() as u128
}

/// What it costs to find 2, 3, … fakes in a group with several. Its first half is weighed. If that
/// holds one, it is searched and the second half is weighed too.
fn breaking_up(coins: u64) -> Vec<u128> {
    let mut costs = vec![0; usize::from(coins >= 2)];
    for size in (0..u64::BITS).rev().map(|done| coins.div_ceil(1 << done)).filter(|&size| size > 2)
    {
        let second =
            |more: usize| more.checked_sub(1).map_or(thirds(size.div_ceil(2)), |less| costs[less]);
        let cost = |more| {
            1 + costs.get(more).copied().unwrap_or(0).max(thirds(size / 2) + 1 + second(more))
        };
        costs = (0..=costs.len()).map(cost).collect();
    }
    costs
}

impl Argument<'_> {
    /// The comparisons that find `clean` genuine coins.
    ///
    /// Each halving halves the fakes. If their sign is unknown, a group whose halves then balance so
    /// many times holds a multiple of that power of two. It holds none if more such groups match it
    /// than the fakes can fill, and otherwise the other sign is right. Where that does not fit: of
    /// one more group than fakes the least fake is clean, and of over twice as many most are.
    fn footing(&self, clean: u64) -> Result<u128, Fault> {
        let rivals = self.fakes * if self.knows_sign { 1 } else { 2 };
        let steps = halvings(self.fakes + 1);
        let power = steps.min(clean.trailing_zeros().into());
        let matches = if self.knows_sign { 0 } else { u128::from(self.fakes) >> power };
        let halved =
            if self.knows_sign { steps } else { 2 * steps + power + matches * (steps + 1) };
        let pool = u128::from(clean) << steps;
        let halves = pool / 2 <= self.pan.into()
            && pool + matches * u128::from(clean) <= self.n.into()
            && (self.knows_sign || halved < rivals.into());
        require(
            self.problem.direction() != Direction::Mixed || self.fakes < 2,
            "fakes can cancel",
        )?;
        require(clean <= self.pan, "a pan is too full")?;
        require(
            clean == 0 || self.two_pans && (halves || clean <= self.n / (rivals + 1)),
            "the groups do not fit",
        )?;
        Ok(match (clean, halves) {
            (0, _) => 0,
            (_, true) => halved,
            (_, false) => rivals.into(),
        })
    }

    /// The reference coins for a test of `group` coins, when so many are known to be `genuine`.
    fn counterweights(&self, group: u64, genuine: u64) -> Result<u64, Fault> {
        require(group <= self.pan, "a pan is too full")?;
        Ok(if self.two_pans { group.saturating_sub(genuine) } else { 0 })
    }

    /// If the group that `t` weighings add reads clean, `t - 1` settle the rest. If not, Kraft's
    /// inequality finds its first fake in time to settle the coins behind that with one fake less.
    pub(super) fn sweep(&self, clean: u64, reach: &[Vec<u64>]) -> Cost {
        require(self.lies == 0 && reach.len() as u64 == self.fakes, "it is for another problem")?;
        let (coins, mut widest) = (self.n.saturating_sub(clean), 0);
        let mut fewer = &vec![coins];
        for row in reach {
            let is_whole = row.is_sorted() && row.first() == Some(&0) && row.last() == Some(&coins);
            require(
                is_whole && row.len() <= limits::WEIGHINGS as usize + 1,
                "its table is not whole",
            )?;
            for (left, pair) in row.windows(2).enumerate() {
                let (mut weight, mut behind) = (BigUint::ZERO, pair[0]);
                while behind < pair[1] {
                    let need = fewer.partition_point(|&settled| settled < behind);
                    let end = pair[1].min(fewer[need] + 1);
                    (weight, behind) = (weight + (BigUint::from(end - behind) << need), end);
                }
                require(
                    weight <= BigUint::from(1_u8) << left,
                    "a group is too large to search in time",
                )?;
                widest = widest.max(pair[1] - pair[0]);
            }
            fewer = row;
        }
        Ok((self.footing(clean)? + fewer.len() as u128 - 1, self.counterweights(widest, clean)?))
    }

    /// Each reading of an entry's group must leave a line that an earlier entry settles in time. The
    /// last row has no fake to weigh against, and halves.
    pub(super) fn sift(&self, clean: u64, table: &[Vec<[u64; 2]>]) -> Cost {
        let is_whole = table.len() as u64 == self.fakes && self.fakes > 0;
        require(self.two_pans && self.lies == 0 && is_whole, "it is for another problem")?;
        let (coins, mut references) = (self.n.saturating_sub(clean), 0);
        let mut crowded = BTreeMap::new();
        for (fakes, row) in (1..).zip(table) {
            let reaches = || row.iter().map(|&[reach, _]| reach);
            let is_whole = reaches().is_sorted()
                && reaches().next() == Some(0)
                && reaches().next_back() == Some(coins);
            require(
                is_whole && row.len() <= limits::WEIGHINGS as usize + 1,
                "its table is not whole",
            )?;
            for (left, &[reach, group]) in (0_u128..).zip(&row[1..]) {
                let fits = |found: usize, spent: u128, settled: u64| {
                    let row = (fakes - found).checked_sub(1).map(|row| &table[row]);
                    left.checked_sub(spent).is_some_and(|left| {
                        let entry = row.and_then(|row| row.get(left as usize));
                        entry.is_none_or(|&[most, _]| reach.saturating_sub(settled) <= most)
                    })
                };
                let finds_in_time = if fakes == table.len() {
                    fits(1, halvings(group), 1)
                } else {
                    let costs = crowded.entry(group).or_insert_with(|| breaking_up(group));
                    fits(1, thirds(group), group)
                        && (2..=fakes)
                            .zip(costs)
                            .all(|(found, &mut cost)| fits(found, cost, found as u64))
                };
                require(
                    group > 0 && fits(0, 0, group) && finds_in_time,
                    "a group is too large to search in time",
                )?;
                let cleared = (coins - reach).saturating_sub((table.len() - fakes) as u64);
                references = references.max(self.counterweights(group, clean + cleared)?);
            }
        }
        Ok((self.footing(clean)? + table[table.len() - 1].len() as u128 - 1, references))
    }

    /// Each group but that of the last fake reads clean once, as does each block in each pass. Each
    /// fake costs an alarm, its search and its votes. A lie costs an alarm and its parts, or the
    /// search of a block for a group that it hid, but it saves the last fake a vote.
    ///
    /// A ladder is reached only in a pass that finds a fake, so each pass over the last blocks
    /// stands for a lie that has come to light.
    pub(super) fn confirm(&self, rule: &Confirm) -> Cost {
        let &Confirm { clean, group, parts, ref blocks, ref ladder } = rule;
        require(group > 0 && parts > 1 && self.fakes > 0, "its groups do not fit")?;
        let width =
            |block: u64| block.checked_mul(group).filter(|width| (1..=self.n).contains(width));
        let widths: Option<Vec<u64>> = blocks.iter().copied().map(width).collect();
        let widths = widths.filter(|widths| !widths.is_empty());
        let widths = widths.ok_or(Fault::Unfounded("its blocks do not fit"))?;
        let (first, mut references) = (self.footing(clean)?, self.counterweights(group, clean)?);
        // The tests of one pass over the growing blocks, and of one over the last.
        let (mut settled, mut early, mut late) = (0_u64, 0, 0);
        for (place, &width) in widths.iter().enumerate() {
            let genuine = clean + settled.saturating_sub(self.fakes);
            references = references.max(self.counterweights(width, genuine)?);
            let open = self.n - clean - settled;
            if place + 1 == widths.len() {
                late = u128::from(open.div_ceil(width));
            } else {
                early += u128::from(open > 0);
            }
            settled += open.min(width);
        }
        let search = |things: u64| {
            // The things that the last so many weighings search. With none left, one is untested.
            let mut searched = vec![1_u128];
            while searched.iter().all(|&most| most < things.into()) {
                let tested: u128 = searched.iter().rev().take(parts.into()).sum();
                searched.push(tested + u128::from(searched.len() < parts.into()));
            }
            searched.len() as u128 - 1
        };
        let (in_group, in_block) =
            (search(group), search(blocks.iter().copied().max().unwrap_or(1)));
        let lie = (1 + in_block).max(u128::from(parts).min(1 + in_group));
        let (groups, lies) = (u128::from((self.n - clean).div_ceil(group)), self.lies);
        let with_fakes = |fakes: u64| {
            first * (lies + 1) + groups + u128::from(fakes) * (1 + in_group + lies) + lies * early
        };
        let Some(ladder) = ladder else {
            return Ok((with_fakes(self.fakes) - 1 + lies * (late + lie), references));
        };
        require(self.fakes > 1, "its ladder is for the only fake")?;
        let before = |exposed: u128| {
            with_fakes(self.fakes - 1) - 1
                + exposed * late.max(lie)
                + exposed.min(1) * late.min(lie)
        };
        let (with_ladder, own) = self.ladder(ladder, (0..=lies).map(before))?;
        let without = with_fakes(self.fakes - 2) + lies * (late + lie + 1);
        Ok((with_ladder.max(without), references.max(own)))
    }
}
