//! Judges a rule without playing it: each step of its argument is checked, for this very problem.
//!
//! The length that comes out is a bound on every run. Some rules are shorter in every case.

mod ladder;
mod line;

use super::{Fault, Method, rules, scale};
use crate::weigh::{Dag, Direction, Figures, Halving, Problem, Rule, Scale, limits};

/// The weighings on the longest path, and the reference coins.
type Cost = Result<(u128, u64), Fault>;

fn require(holds: bool, what: &'static str) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault::Unfounded(what)) }
}

/// The halvings that bring so many things down to one.
fn halvings(count: u64) -> u128 {
    count.saturating_sub(1).checked_ilog2().map_or(0, |bits| u128::from(bits) + 1)
}

pub(in crate::weigh) fn rule(problem: &Problem, rule: &Rule) -> Result<(Figures, Method), Fault> {
    let argument = Argument {
        problem,
        n: problem.n(),
        fakes: *problem.fakes().end(),
        lies: problem.lies().into(),
        pan: problem.pan_limit().unwrap_or(u64::MAX),
        two_pans: scale::has_two_pans(problem.scale()),
        knows_sign: matches!(problem.direction(), Direction::Heavy | Direction::Light),
    };
    let (weighings, reference_coins) = match rule {
        Rule::Rows(rows) => return super::rows::by_any_method(problem, rows),
        Rule::Sweep { clean, reach } => argument.sweep(*clean, reach),
        Rule::Sift { clean, table } => argument.sift(*clean, table),
        Rule::Confirm(rule) => argument.confirm(rule),
        Rule::Ladder(ladder) => argument.one_fake(ladder),
        Rule::Halving(rule) => argument.halving(*rule),
        Rule::Pairs => argument.pairs(),
        Rule::Blocks(blocks) => argument.blocks(blocks),
    }?;
    require(weighings <= limits::WEIGHINGS.into(), "it is past the limit of weighings")?;
    require(
        reference_coins <= problem.reference().available().min(problem.n()),
        "it needs more reference coins",
    )?;
    rules::check_cap(problem, weighings as u32)?;
    Ok((
        Figures { weighings: weighings as u32, reference_coins, total_weighings: None },
        Method::Induction,
    ))
}

struct Argument<'a> {
    problem: &'a Problem,
    n: u64,
    fakes: u64,
    lies: u128,
    pan: u64,
    two_pans: bool,
    knows_sign: bool,
}

impl Argument<'_> {
    /// Each is repeated until it outvotes the lies, and each lie costs one more.
    fn voted(&self, weighings: u128) -> u128 {
        weighings * (self.lies + 1) + self.lies
    }

    /// Each block but a known last one is weighed. In each round, a group takes at most a digit for
    /// each of its fakes, and a weighing has one digit more than its number has bits.
    ///
    /// After the `voted` rounds, a lie costs one stride, its check and a count of each group. Either
    /// it fails a stride, or it leaves wrong counts that fail one, or it passes one that is undone.
    fn halving(&self, Halving { block, voted, stride }: Halving) -> Cost {
        require(
            stride > 0 && (1..=self.pan.min(self.n)).contains(&block),
            "its blocks do not fit",
        )?;
        require(
            self.problem.scale() == Scale::Spring && self.fakes > 0,
            "it is for another problem",
        )?;
        let (blocks, mut size) = (self.n.div_ceil(block), block);
        let digits =
            |weighings: u64| (0..weighings).map(|number| u64::from(number.count_ones()) + 1);
        let shared = (0..=self.fakes).find(|&rows| digits(rows).sum::<u64>() >= self.fakes);
        let is_known = *self.problem.fakes().start() == self.fakes;
        let (mut rounds, mut groups) = (Vec::new(), blocks.min(self.fakes));
        while size > 1 {
            size = size.div_ceil(2);
            let fits = groups.saturating_mul(size) <= self.pan || self.n <= self.pan;
            rounds.push(shared.filter(|_| fits).map_or(groups, |shared| shared.min(groups)));
            groups = self.fakes.min(2 * groups);
        }
        let (sure, checked) = rounds.split_at(rounds.len().min(voted.into()));
        let sure = self.voted((blocks - u64::from(is_known) + sure.iter().sum::<u64>()).into());
        let strides = checked.chunks(stride.into());
        let strides =
            strides.map(|rounds| u128::from(rounds.iter().sum::<u64>()) + self.lies.min(1));
        let Some(longest) = strides.clone().max() else { return Ok((sure, 0)) };
        let first_check = 1 << (u32::from(voted) + u32::from(stride)).min(u64::BITS - 1);
        let left = self.fakes.saturating_mul(block.div_ceil(first_check));
        require(self.lies == 0 || left.min(self.n) <= self.pan, "a pan is too full")?;
        // The last stride's check is the first vote for the fakes, and each lie saves another.
        let lies = self.lies * (longest + u128::from(self.fakes) - 1);
        Ok((sure + strides.sum::<u128>() + lies - self.lies.min(1), 0))
    }

    /// Each check of each pairing reads level once. Each fake costs an alarm, a halving and two
    /// single coins. That the checks find every uneven pair is the BCH bound.
    fn pairs(&self) -> Cost {
        require(
            self.two_pans && !self.knows_sign && self.n <= limits::PAIRED_COINS,
            "it is for another problem",
        )?;
        let references = self.problem.reference().available().min(1);
        require(references > 0 || self.n > 2 * self.fakes, "most coins may be fake")?;
        let mut weighings = u128::from(2 * self.fakes * (1 - references));
        let (mut fakes, mut pairs) = (self.fakes, self.n / 2);
        weighings += u128::from(fakes) * (3 + halvings(pairs.min(self.pan)));
        while fakes > 0 {
            let checks =
                u128::from(fakes / 2) * halvings(pairs.min(self.pan) + 1) + u128::from(fakes % 2);
            weighings += 1 + u128::from(pairs.div_ceil(self.pan)) * checks;
            (fakes, pairs) = (fakes / 2, pairs / 2);
        }
        Ok((self.voted(weighings), references))
    }

    fn blocks(&self, blocks: &[(u64, Dag)]) -> Cost {
        let sizes = blocks.iter().map(|(size, _)| u128::from(*size));
        require(
            sizes.sum::<u128>() == self.n.into() && self.knows_sign,
            "its blocks are not all coins",
        )?;
        blocks
            .iter()
            .try_fold((0, 0), |(weighings, references), (size, dag)| {
                let part =
                    self.problem.block(*size).ok_or(Fault::Unfounded("a block is too large"))?;
                let figures = super::dag(&part, dag)?;
                Ok((
                    weighings + u128::from(figures.weighings),
                    figures.reference_coins.max(references),
                ))
            })
            .map(|(weighings, references)| (self.voted(weighings), references))
    }
}
