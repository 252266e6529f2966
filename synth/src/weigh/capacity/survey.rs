//! Chooses which `n` to try, and draws the conclusion.

use std::collections::BTreeMap;

use super::CapacityError;
use super::family::Family;
use crate::KeyError;
use crate::budget::Meter;
#[cfg(feature = "rules")]
use crate::weigh::portfolio::constructed;
use crate::weigh::solve::{Fit, fits_cap};
use crate::weigh::{Capacity, Find, Problem, SolveError};

/// This many `n` at an end of a range show its exceptions, in the families that have a theorem.
const EDGE: u64 = 12;

/// The cost of setting up one search.
const PROBE_TICKS: u64 = 10_000;

pub(super) struct Survey<'a> {
    family: &'a Family,
    meter: &'a Meter,
    known: BTreeMap<u64, Fit>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(family: &'a Family, meter: &'a Meter) -> Self {
        Self { family, meter, known: BTreeMap::new() }
    }

    /// Tries `n` on a share of the budget that is left.
    fn probe(&mut self, n: u64, percent: u32) -> Result<Fit, CapacityError> {
        if let Some(&fit @ (Fit::Works | Fit::Fails)) = self.known.get(&n) {
            return Ok(fit);
        }
        let problem = self.family.member(n)?;
        let fit = self.try_problem(&problem, percent)?;
        // The loops that call this look at the meter themselves.
        let _ = self.meter.charge(PROBE_TICKS);
        self.known.insert(n, fit);
        Ok(fit)
    }

    fn try_problem(&self, problem: &Problem, percent: u32) -> Result<Fit, SolveError> {
        #[cfg(feature = "rules")]
        if self.meter.phase(u64::MAX, percent, |part| constructed(problem, part)).is_some() {
            return Ok(Fit::Works);
        }
        self.meter.phase(u64::MAX, percent, |part| fits_cap(problem, part))
    }

    fn has_budget(&self) -> bool {
        self.meter.check().is_ok()
    }

    pub(super) fn run(mut self) -> Result<Capacity, CapacityError> {
        let Some(ceiling) = self.family.ceiling() else {
            return self.conclude(None, true, "counting rules out every n".to_owned());
        };
        if ceiling == self.family.largest().n() {
            return self.run_without_ceiling(ceiling);
        }
        let (best, open) = self.find_largest(ceiling)?;
        let counted = format!("counting rules out {} or more", ceiling + 1);
        let first = best.map_or(self.family.least, |best| best + 1);
        let reason = match open {
            Some(open) => format!("{open} is not settled; {counted}"),
            None if first > ceiling => counted,
            None if first == ceiling => format!("{first} is refuted, and {counted}"),
            None if first + 1 == ceiling => {
                format!("{first} and {ceiling} are refuted, and {counted}")
            }
            None => format!("{first} to {ceiling} are refuted, and {counted}"),
        };
        self.conclude(best, open.is_none(), reason)
    }

    fn run_without_ceiling(mut self, most: u64) -> Result<Capacity, CapacityError> {
        let (family, problem) = (self.family, self.family.largest());
        if family.needs_no_weighing() {
            return self.conclude_unbounded("the answer is known without weighing, whatever n is");
        } else if matches!(problem.find(), Find::All | Find::Coins) {
            let cause = format!(
                "{} weighings may handle more than the limit of {most} coins; ask for fewer",
                family.weighings
            );
            return Err(KeyError::new("weighings", cause).into());
        } else if family.is_answered_at_once() {
            return if family.weighings > 2 * u32::from(problem.lies()) {
                self.conclude_unbounded(
                    "weighing all coins together shows the answer, whatever n is",
                )
            } else {
                self.conclude(
                    None,
                    true,
                    "two answers take one more true reading than twice the lies".to_owned(),
                )
            };
        }
        if family.has_general_plan() {
            return self
                .conclude_unbounded("one plan over a few groups of coins serves every large n");
        }
        let (best, open) = self.find_largest(most)?;
        let is_proven =
            open.is_none() && self.rules_out_larger(best.map_or(family.least, |best| best + 1))?;
        let reason = if is_proven {
            "the next n fails even with reference coins, so all larger ones do"
        } else if best == Some(most) {
            "larger n are past the limits, so they were not tried"
        } else {
            "no bound rules out larger n"
        };
        self.conclude(best, is_proven, reason.to_owned())
    }

    /// The largest `n` found to work, and the first above it, up to `ceiling`, that is not refuted.
    fn find_largest(
        &mut self,
        mut ceiling: u64,
    ) -> Result<(Option<u64>, Option<u64>), CapacityError> {
        let least = self.family.least;
        // The bound is often met, or nearly.
        for _ in 0..EDGE {
            match self.probe(ceiling, 25)? {
                Fit::Works => return Ok((Some(ceiling), None)),
                Fit::Fails if ceiling == least => return Ok((None, None)),
                Fit::Fails => ceiling -= 1,
                Fit::Open => break,
            }
        }
        // Bisection only picks a place to start. It proves nothing of the `n` that it skips.
        let (mut best, mut low, mut high) = (None, least, ceiling);
        while low < high {
            let middle =
                if high / low > 4 { low.isqrt().max(2) * high.isqrt() } else { low.midpoint(high) }
                    .clamp(low, high - 1);
            let percent = (60 / (high - low + 1).ilog2().max(1)).clamp(2, 10);
            if self.probe(middle, percent)? == Fit::Works {
                (best, low) = (Some(middle), middle + 1)
            } else {
                high = middle
            }
        }
        let mut open = None;
        for n in low..=ceiling {
            match self.probe(n, 60)? {
                Fit::Works => (best, open) = (Some(n), None),
                Fit::Fails if n < ceiling && self.rules_out_larger(n)? => break,
                Fit::Fails => {}
                Fit::Open => open = open.or(Some(n)),
            }
            if n < ceiling && (!self.has_budget() || open.is_some_and(|open| n >= open + EDGE)) {
                return Ok((best, open.or(Some(n + 1))));
            }
        }
        Ok((best, open))
    }

    /// Whether `n` fails even with reference coins. A plan for more coins would be such a plan.
    fn rules_out_larger(&mut self, n: u64) -> Result<bool, CapacityError> {
        if n > self.family.largest().n() {
            return Ok(false);
        } else if self.family.is_monotone() {
            return Ok(self.known.get(&n) == Some(&Fit::Fails));
        }
        Ok(Survey::new(&self.family.with_references()?, self.meter).probe(n, 10)? == Fit::Fails)
    }

    fn conclude_unbounded(mut self, reason: &str) -> Result<Capacity, CapacityError> {
        let smaller_settled = self.settle_below(self.family.largest().n())?;
        Ok(Capacity {
            n: None,
            proven: true,
            unbounded: true,
            failing: self.failing_below(u64::MAX),
            smaller_settled,
            reason: reason.to_owned(),
        })
    }

    fn conclude(
        mut self,
        n: Option<u64>,
        proven: bool,
        reason: String,
    ) -> Result<Capacity, CapacityError> {
        let smaller_settled = n.map_or(Ok(true), |n| self.settle_below(n))?;
        Ok(Capacity {
            n,
            proven,
            unbounded: false,
            failing: self.failing_below(n.unwrap_or(0)),
            smaller_settled,
            reason,
        })
    }

    fn failing_below(&self, end: u64) -> Vec<u64> {
        self.known.range(..end).filter(|(_, fit)| **fit == Fit::Fails).map(|(&n, _)| n).collect()
    }

    /// Looks for smaller `n` that fail, and tells whether it has found them all.
    fn settle_below(&mut self, end: u64) -> Result<bool, CapacityError> {
        if self.family.is_monotone() || self.family.needs_no_weighing() {
            return Ok(true);
        }
        let least = self.family.least;
        let low_edge = least..end.min(least + EDGE);
        // Unless a theorem covers the middle, try some hundred.
        let rest = end
            .saturating_sub(if self.family.has_few_exceptions() { EDGE } else { 50 * EDGE })
            .max(low_edge.end)..end;
        let mut settled = self.family.has_few_exceptions() || rest.start == low_edge.end;
        for n in low_edge.chain(rest) {
            if n >= least + EDGE && !self.has_budget() {
                return Ok(false);
            }
            settled &= self.probe(n, 20)? != Fit::Open;
        }
        Ok(settled)
    }
}
