//! Shares the budget between finding better plans and proving that there are none.

use std::sync::Arc;

use super::greedy::FirstPlans;
use super::memo::{Finding, Memo, Task};
use super::model::Model;
use super::propose::Breadth;
use super::shorten::Shortener;
use super::state::State;
use super::strategy::Strategy;
use super::tally::Room;
use super::{average, demand, worst};
use crate::budget::Meter;
use crate::weigh::searched::{Bound, Searched};
use crate::weigh::{Dag, Problem, Proof, bound, limits};
use crate::{LimitError, Stop, parallel};

/// The allowance of the first round, which settles problems with one fake and most small ones.
const FIRST_ROUND: u64 = 2_000_000;

/// What a first plan may cost when the budget is already gone.
const LAST_RESORT: u64 = 5_000_000;

/// About the least that a search from the root pays for each case, with several fakes.
const TICKS_PER_CASE: u64 = 20;

/// A shorter pass stays on one thread, and so may keep its findings when it is cut off.
const FORK_TICKS: u64 = 4_000_000;

/// Rounds grow so fast that all before the last cost a third of it.
const GROWTH: u64 = 4;

/// The percent of a round for meeting the bound outright, when that has a chance and when not.
const BOUND_PERCENT: (u32, u32) = (40, 10);

/// The percent for a step that may lead nowhere, and for one without which the round is lost.
const TRIAL_PERCENT: u32 = 30;
const NEEDED_PERCENT: u32 = 80;

/// A first plan of over so many times the bound is too poor to keep, so it may take this percent.
const POOR_RATIO: u32 = 3;
const POOR_PERCENT: u32 = 70;

/// The rules for a first plan take turns no longer than this, lest a hopeless one starve the others.
const LONGEST_TURN: u64 = 8 * FIRST_ROUND;

/// Fewer guesses in a state seldom find a plan, and more than so many doublings of them never do.
const GUESSES: u32 = 4;
const DOUBLINGS: u32 = 12;

/// From this allowance on, each round can afford one more guess in a state.
const WIDEN_AT: u64 = 1 << 22;

/// A search from the root is far easier once it may overshoot the bound by one part in so many.
const SLACK_PARTS: u32 = 8;

/// A complete pass has hope below so many cases, and then gets at least these ticks.
const HOPEFUL_CASES: u128 = 2_000;
const HOPEFUL_TICKS: u64 = 200_000;

/// Otherwise it gets one tick for so many of the guessing pass.
const HOPELESS_PARTS: u64 = 8;

/// A round for the least total has two passes, so they grow slower and leave each other room.
const TOTAL_GROWTH: u64 = 3;
const TOTAL_PERCENT: u32 = 60;

/// What is proven about the least total of weighings.
pub(in crate::weigh) struct LeastTotal {
    pub(in crate::weigh) bound: u128,
    pub(in crate::weigh) proof: Proof,
    /// `None` if the plan meets the bound.
    pub(in crate::weigh) stop: Option<Stop>,
}

pub(in crate::weigh) struct Search<'a> {
    problem: &'a Problem,
    model: Model,
    root: State,
    memo: Memo,
    bound: Bound,
    /// It may be above the cap.
    best: Option<Arc<Strategy>>,
    first: FirstPlans,
    /// How often the guesses at the lower bound have doubled.
    level: u32,
    /// The allowance of the next complete pass.
    proof_ticks: u64,
}

impl<'a> Search<'a> {
    /// Starts from `floor`, and raises it by the bounds that need no search.
    pub(in crate::weigh) fn new(problem: &'a Problem, floor: Bound) -> Self {
        let (model, root) = (Model::new(problem), State::root(problem));
        let mut search = Self {
            problem,
            first: FirstPlans::new(&model, &root),
            model,
            root,
            memo: Memo::new(),
            bound: floor,
            best: None,
            level: 0,
            proof_ticks: 0,
        };
        let open: Vec<u32> = (search.bound.weighings..=limits::WEIGHINGS).collect();
        let unreachable = open.partition_point(|&weighings| {
            !demand::is_within_reach(&search.model, &search.root, weighings)
        });
        let too_few =
            open[..unreachable].last().copied().max(bound::touches(problem).checked_sub(1));
        if let Some(weighings) = too_few.filter(|&too_few| too_few >= search.bound.weighings) {
            search.bound = Bound { weighings: weighings + 1, proof: Proof::PanLimit { weighings } };
        }
        while search.root.conclusion(&search.model).is_none() && search.first_weighing_overflows() {
            let weighings = search.bound.weighings;
            search.bound =
                Bound { weighings: weighings + 1, proof: Proof::FirstWeighing { weighings } };
        }
        search
    }

    fn first_weighing_overflows(&self) -> bool {
        self.bound.weighings <= limits::WEIGHINGS
            && self.bound.weighings.checked_sub(1).is_some_and(|after| {
                let room = Room::new(&self.model, &self.root, after);
                super::propose::none_fits(&self.model, &self.root, &room)
            })
    }

    /// Makes a plan of `enough` weighings end the search. The bound is then no longer proven.
    pub(in crate::weigh) fn settle_for(&mut self, enough: u32) {
        if self.bound.weighings > 0 {
            self.bound.weighings = self.bound.weighings.max(enough.min(limits::WEIGHINGS));
        }
    }

    pub(in crate::weigh) fn bound(&self) -> &Bound {
        &self.bound
    }

    fn cap(&self) -> u32 {
        self.problem.weighings().unwrap_or(u32::MAX).min(limits::WEIGHINGS)
    }

    pub(in crate::weigh) fn has_plan(&self) -> bool {
        self.plan().is_some()
    }

    /// The best plan, if it is within the cap.
    fn plan(&self) -> Option<&Arc<Strategy>> {
        self.best.as_ref().filter(|best| best.depth <= self.cap())
    }

    /// The most weighings that would be an improvement, unless that is ruled out.
    fn goal(&self) -> Option<u32> {
        let better = self.best.as_ref().map_or(Some(u32::MAX), |best| best.depth.checked_sub(1))?;
        Some(better.min(self.cap())).filter(|&goal| goal >= self.bound.weighings)
    }

    /// The plan found, if it is within the cap, with the bound.
    pub(in crate::weigh) fn finish(self, stop: Option<Stop>) -> Result<Searched<Dag>, LimitError> {
        if self.is_too_large() {
            return Err(too_large(self.problem));
        }
        let plan = self.plan().cloned();
        parallel::discard(self.memo);
        let best = plan.map(|plan| plan.to_dag(self.problem));
        parallel::discard((self.best, self.first));
        Ok(Searched { best, bound: self.bound, stop })
    }

    /// Searches until the best plan meets the bound, or the bound is above the cap.
    pub(in crate::weigh) fn minimize_worst(&mut self, meter: &Meter) -> Result<(), Stop> {
        let result = self.close_gap(meter);
        if result.is_err() && self.best.is_none() {
            self.first_plan(&meter.extra(LAST_RESORT));
        }
        self.goal().map_or(Ok(()), |_| result)
    }

    fn close_gap(&mut self, meter: &Meter) -> Result<(), Stop> {
        let mut allowance = FIRST_ROUND;
        while let Some(goal) = self.goal() {
            let best = self.best.as_ref().map(|best| best.depth.into());
            meter.report_bounds(self.bound.weighings.into(), best);
            let (likely, unlikely) = BOUND_PERCENT;
            let percent = if self.is_affordable(meter.left()) { likely } else { unlikely };
            let share = allowance / u64::from(likely) * u64::from(percent);
            if goal == self.bound.weighings {
                self.attack_bound(meter)?;
            } else if meter.phase(share, percent, |part| self.attack_bound(part)).is_err() {
                self.first_plan(meter);
                if self.is_too_large() {
                    return Err(Stop::Memory);
                }
                meter.phase(allowance, TRIAL_PERCENT, |part| {
                    self.advance_first(allowance / 2, part)
                });
                self.descend(meter, allowance);
                meter.check()?;
                allowance = allowance.saturating_mul(GROWTH);
            }
        }
        Ok(())
    }

    /// Whether a search from the root has a chance within `ticks`.
    fn is_affordable(&self, ticks: u64) -> bool {
        self.root.hidden_fakes() <= 1 || self.root.cases() <= u128::from(ticks / TICKS_PER_CASE)
    }

    /// Whether there is no first plan within the limits, and no cap to aim a search at.
    fn is_too_large(&self) -> bool {
        self.best.is_none() && self.first.is_finished() && self.problem.weighings().is_none()
    }

    fn offer(&mut self, strategy: Arc<Strategy>, meter: &Meter) {
        if self.best.as_ref().is_none_or(|best| strategy.depth < best.depth) {
            meter.report_bounds(self.bound.weighings.into(), Some(strategy.depth.into()));
            self.best = Some(strategy);
        }
    }

    /// Gets a plan at any cost, and then one that is not absurdly long at some cost.
    fn first_plan(&mut self, meter: &Meter) {
        self.advance_first_to(limits::WEIGHINGS, meter);
        let poor = POOR_RATIO * self.bound.weighings;
        meter.phase(u64::MAX, POOR_PERCENT, |part| self.advance_first_to(poor, part));
    }

    fn advance_first_to(&mut self, weighings: u32, meter: &Meter) {
        let mut turn = FIRST_ROUND / 2;
        while self.best.as_ref().is_none_or(|best| best.depth > weighings)
            && !self.first.is_finished()
            && meter.check().is_ok()
        {
            self.advance_first(turn, meter);
            turn = (2 * turn).min(LONGEST_TURN);
        }
    }

    fn advance_first(&mut self, turn: u64, meter: &Meter) {
        self.first.advance(&self.model, &self.root, turn, meter);
        if let Some(strategy) = self.first.best().cloned() {
            self.offer(strategy, meter);
        }
    }

    /// Shortens the first plan, in growing strides, until one weighing less takes over `allowance`.
    fn descend(&mut self, meter: &Meter, allowance: u64) {
        let first = self.first.best().cloned();
        let guesses = GUESSES + (allowance / WIDEN_AT).max(1).ilog(GROWTH);
        let leap = self.goal().filter(|_| self.is_affordable(allowance)).unwrap_or(0);
        let easy = self.bound.weighings + self.bound.weighings / SLACK_PARTS + 1;
        let mut stride = 2 * leap.saturating_sub(easy);
        while let Some(goal) = self.goal().filter(|&goal| goal > self.bound.weighings) {
            let weighings = goal.saturating_sub(stride / 2).max(self.bound.weighings + 1);
            let percent = if weighings == goal { NEEDED_PERCENT } else { TRIAL_PERCENT };
            let result = meter.phase(allowance, percent, |part| {
                self.pass(weighings, Breadth::guessing(guesses), first.as_ref(), part)
            });
            match result {
                Ok(Finding::Solved(strategy)) => {
                    self.offer(strategy, meter);
                    stride = stride.saturating_mul(2) | 1;
                }
                _ if weighings == goal => break,
                _ => stride = 0,
            }
        }
    }

    /// Alternates guessing and complete passes until the lower bound is met or raised.
    fn attack_bound(&mut self, meter: &Meter) -> Result<(), Stop> {
        let weighings = self.bound.weighings;
        loop {
            let before = meter.spent();
            let breadth = Breadth::guessing(GUESSES << self.level.min(DOUBLINGS));
            let mut finding = self.pass(weighings, breadth, None, meter)?;
            self.level += 1;
            if matches!(finding, Finding::Missed) {
                let guessed = meter.spent() - before;
                self.proof_ticks = if self.root.cases() < HOPEFUL_CASES {
                    (GROWTH * self.proof_ticks).max(guessed).max(HOPEFUL_TICKS)
                } else {
                    guessed / HOPELESS_PARTS
                };
                let breadth = Breadth { guesses: 1, complete: true, evenest: false };
                finding = meter
                    .phase(self.proof_ticks, 100, |part| self.pass(weighings, breadth, None, part))
                    .unwrap_or(Finding::Missed);
            }
            match finding {
                Finding::Solved(strategy) => self.offer(strategy, meter),
                Finding::Refuted => {
                    self.bound =
                        Bound { weighings: weighings + 1, proof: Proof::Exhaustive { weighings } };
                    (self.level, self.proof_ticks) = (0, 0);
                }
                Finding::Missed | Finding::Promising(_) => {
                    meter.check()?;
                    continue;
                }
            }
            return Ok(());
        }
    }

    /// Searches from the root, or shortens `plan` if there is one.
    fn pass(
        &mut self,
        weighings: u32,
        breadth: Breadth,
        plan: Option<&Arc<Strategy>>,
        meter: &Meter,
    ) -> Result<Finding, Stop> {
        meter.check()?;
        let (model, memo, may_fork) = (&self.model, &self.memo, meter.left() >= FORK_TICKS);
        let forked = false.into();
        let pass = worst::Pass { model, memo, meter, breadth, weighings, may_fork, forked };
        let result = match plan {
            Some(plan) => Shortener::run(&pass, &self.root, plan),
            None => pass.search(&self.root, weighings, None),
        };
        // Under a time limit too, the plan depends on timing only once the clock or the memory cuts in.
        let is_by_chance = meter.is_timed() && !matches!(result, Err(Stop::Effort));
        let is_repeatable = result.is_ok() || is_by_chance || !pass.forked.into_inner();
        match result {
            Err(Stop::Memory) => self.memo = Memo::new(),
            _ => self.memo.end_pass(is_repeatable),
        }
        result.map_err(|stop| if is_repeatable { stop } else { meter.forfeit(stop) })
    }

    /// Lowers the total of the best plan, once [`Self::minimize_worst`] has found one within the cap.
    pub(in crate::weigh) fn minimize_total(&mut self, meter: &Meter) -> Option<LeastTotal> {
        let mut best = Some(self.plan()?.clone());
        let total =
            |best: &Option<Arc<Strategy>>| best.as_ref().map_or(u128::MAX, |best| best.total);
        let mut least = LeastTotal {
            bound: average::least_total(&self.model, &self.root),
            proof: Proof::LeastTotal { searched: false },
            stop: None,
        };
        let task = Task::new(&self.root, self.problem.weighings().unwrap_or(average::UNCAPPED));
        self.memo = Memo::new();
        let (mut exact, mut guesses, mut allowance) = (Memo::new(), 1_u32, FIRST_ROUND);
        // Totals past 128 bits cannot be compared.
        least.stop = (total(&best) == u128::MAX).then_some(Stop::Memory);
        while total(&best) > least.bound && least.stop.is_none() {
            let mut run = |memo: &Memo, guesses, complete| {
                meter.phase(allowance, TOTAL_PERCENT, |meter| {
                    let breadth = Breadth { guesses, complete, evenest: true };
                    average::Pass { model: &self.model, memo, meter, breadth }
                        .improve(&self.root, &task, 0, &mut best)
                })
            };
            match run(&exact, 1, true) {
                Ok(()) => {
                    (least.bound, least.proof) =
                        (total(&best), Proof::LeastTotal { searched: true })
                }
                Err(Stop::Memory) => least.stop = Some(Stop::Memory),
                Err(_) => {
                    exact.end_pass(true);
                    guesses += u32::from(run(&Memo::new(), guesses, false).is_ok());
                    least.stop = meter.check().err().filter(|_| total(&best) > least.bound);
                }
            }
            allowance = allowance.saturating_mul(TOTAL_GROWTH);
        }
        self.best = best;
        Some(least)
    }
}

fn too_large(problem: &Problem) -> LimitError {
    let (key, way_out) = match (problem.pan_limit(), problem.lies()) {
        (Some(_), _) => ("pan_limit", "raise the pan limit, or use fewer coins"),
        (None, 0) => ("fakes", "use fewer fakes or coins"),
        (None, _) => ("lies", "use fewer lies, fakes or coins"),
    };
    let excess = format!(
        "even a simple plan is past the limit of {} weighings, or takes more than {} effort to build",
        limits::WEIGHINGS,
        limits::FIRST_PLAN_EFFORT.0
    );
    LimitError::new(key, excess, format!("{way_out}, or give a `weighings` cap to search anyway"))
}
