//! The ladder that finds one fake despite lies.

use super::{Argument, Cost, Fault, require};
use crate::weigh::{Ladder, Rung};

impl Argument<'_> {
    /// Without a known sign, one of two weighings must first tip oftener than there are lies. The
    /// other is level once, and each lie, which then comes to light, costs two more.
    pub(super) fn one_fake(&self, ladder: &Ladder) -> Cost {
        require(self.fakes == 1, "it is for one fake")?;
        if self.knows_sign {
            return self.ladder(ladder, [0]);
        }
        require(self.n >= 4 && self.n.div_ceil(4) <= self.pan, "the halves do not fit")?;
        self.ladder(ladder, (0..=self.lies).map(|exposed| self.lies + 2 + 2 * exposed))
    }

    /// The longest run, given the weighings `before` the ladder if they expose 0, 1, … lies.
    ///
    /// Every reading leaves, for each number of lies, no more coins with at most so many than the
    /// next rung has places for. All fakes but one are known, and stay off the scale.
    pub(super) fn ladder(&self, ladder: &Ladder, before: impl IntoIterator<Item = u128>) -> Cost {
        let rungs = &ladder.rungs;
        let (open, may_be_none) =
            (self.n + 1 - self.fakes, *self.problem.fakes().start() < self.fakes);
        let has_two_signs = self.fakes == 1 && !self.knows_sign;
        let (coins, has_none) = match (self.two_pans, has_two_signs) {
            (false, _) => (open + u64::from(may_be_none), false),
            (true, false) => (open, may_be_none),
            (true, true) => (2 * open.div_ceil(4), false),
        };
        let (mut heights, mut references) = (Vec::<u128>::new(), 0);
        let total = |rung: &Rung, place: usize| {
            rung.coins.iter().map(|parts| u128::from(parts[place])).sum::<u128>()
        };
        for rung in rungs {
            let [left, right, off] = [0, 1, 2].map(|place| total(rung, place));
            require(
                rung.coins.len() as u128 == self.lies + 1 && left + right + off <= coins.into(),
                "a rung is malformed",
            )?;
            if rung.next.is_empty() {
                let last = u128::from(rung.none.is_none());
                require([left, right, off] == [0, 0, last], "it ends with several answers")?;
                heights.push(0);
                continue;
            }
            let (fullest, gap) = if has_two_signs {
                (left + right, left + right)
            } else {
                (left.max(if coins > open { off } else { right }), left.abs_diff(right))
            };
            let is_legal = (1..=self.pan.into()).contains(&fullest)
                && (self.two_pans || right == 0 && left > 0 && off > 0);
            require(is_legal && rung.next.len() == 3, "a weighing is illegal")?;
            if self.two_pans {
                let cleared = u128::from(open) - left - right - off;
                references = references.max(gap.saturating_sub(cleared) as u64);
            }
            let mut height = 0;
            for place in (0..3).filter(|&place| self.two_pans || place != 1) {
                require(rung.next[place] < heights.len(), "a rung leads upwards")?;
                let against = rung.none.map(|lies| lies as u128 + u128::from(place != 2));
                let allowed =
                    rungs[rung.next[place]].none.map_or(self.lies + 1, |lies| lies as u128);
                require(
                    against.is_none_or(|lies| lies >= allowed),
                    "it forgets that no coin may be fake",
                )?;
                let (mut before, mut room) = (0, 0);
                for (own, next) in rung.coins.iter().zip(&rungs[rung.next[place]].coins) {
                    room += next.iter().sum::<u64>();
                    require(before + own[place] <= room, "a reading leaves too many coins")?;
                    before += own.iter().sum::<u64>();
                }
                height = height.max(heights[rung.next[place]] + 1);
            }
            heights.push(height);
        }
        let mut longest = 0;
        for (exposed, before) in before.into_iter().enumerate() {
            let has_all = |&&start: &&usize| {
                rungs.get(start).is_some_and(|rung| {
                    rung.coins[..=exposed].iter().flatten().sum::<u64>() == coins
                        && (!has_none || rung.none.is_some_and(|lies| lies <= exposed))
                })
            };
            let start = ladder.starts.get(exposed).filter(has_all);
            let start = start.ok_or(Fault::Unfounded("it does not start with all coins"))?;
            longest = longest.max(before + heights[*start]);
        }
        Ok((longest, references))
    }
}
