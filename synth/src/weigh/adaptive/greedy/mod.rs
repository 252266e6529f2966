//! A first plan, by rules that never backtrack and keep the number of states small.

mod style;

use std::sync::Arc;

use style::Style;

use super::memo::{Finding, Memo, Task};
use super::model::Model;
use super::state::{Child, Draft, Factor, Part, Split, State};
use super::strategy::Strategy;
use crate::Stop;
use crate::budget::Meter;
use crate::weigh::limits;

/// A variant of the wide style saves a weighing now and then, for one part in so many of its effort.
const VARIANT_PARTS: u64 = 20;

/// The styles take turns, since it is hard to foresee which is quickest, or best.
pub(super) struct FirstPlans {
    unfinished: Vec<Attempt>,
    best: Option<Arc<Strategy>>,
}

struct Attempt {
    style: Style,
    /// The states that are solved, so that a turn takes up where the last one ended.
    memo: Memo,
    ticks_left: u64,
}

impl FirstPlans {
    pub(super) fn new(model: &Model, root: &State) -> Self {
        let ticks = limits::FIRST_PLAN_EFFORT.ticks();
        let wide = |(halves, fullest)| Style::Wide { halves, fullest };
        let main = [wide((true, true)), Style::Narrow, Style::Single].map(|style| (style, ticks));
        let variants = [(false, true), (true, false), (false, false)]
            .map(|taste| (wide(taste), ticks / VARIANT_PARTS))
            .into_iter()
            .filter(|_| model.response.two_pans && model.lies == 0 && root.hidden_fakes() > 2);
        let unfinished = (main.into_iter().chain(variants))
            .filter(|(style, _)| style.has_a_chance(root))
            .map(|(style, ticks_left)| Attempt { style, memo: Memo::new(), ticks_left });
        Self { unfinished: unfinished.collect(), best: None }
    }

    pub(super) fn best(&self) -> Option<&Arc<Strategy>> {
        self.best.as_ref()
    }

    /// Whether no budget would give a plan, or a better one.
    pub(super) fn is_finished(&self) -> bool {
        self.unfinished.is_empty()
    }

    /// Gives each style a turn of `ticks`.
    pub(super) fn advance(&mut self, model: &Model, root: &State, ticks: u64, meter: &Meter) {
        self.unfinished.retain_mut(|Attempt { style, memo, ticks_left }| {
            let longest =
                self.best.as_ref().map_or(limits::WEIGHINGS, |best| best.depth.saturating_sub(1));
            let result = meter.phase(ticks.min(*ticks_left), 100, |meter| {
                let result = Greedy { model, meter, style: *style, memo }.search(root, longest);
                *ticks_left -= meter.spent();
                result
            });
            let may_go_on = result.as_ref().is_err_and(|&stop| stop != Stop::Memory);
            self.best = result.ok().or(self.best.take());
            may_go_on && *ticks_left > 0
        });
    }
}

struct Greedy<'a> {
    model: &'a Model,
    meter: &'a Meter,
    style: Style,
    memo: &'a Memo,
}

impl Greedy<'_> {
    /// Fails with [`Stop::Memory`] if the plan is too large, or has more than `longest` weighings.
    fn search(&self, state: &State, longest: u32) -> Result<Arc<Strategy>, Stop> {
        let task = Task::new(state, 0);
        let strategy = if let Some(Finding::Solved(strategy)) = self.memo.get(&task) {
            strategy
        } else {
            let strategy = match state.conclusion(self.model) {
                Some(verdict) => Strategy::conclude(task.key.clone(), state, verdict),
                None => self.weigh(state, &task, longest.checked_sub(1).ok_or(Stop::Memory)?)?,
            };
            self.memo.record(&task, 300, Some(Finding::Solved(strategy.clone())), self.meter)?;
            strategy
        };
        if strategy.depth > longest { Err(Stop::Memory) } else { Ok(strategy) }
    }

    fn weigh(&self, state: &State, task: &Task, after: u32) -> Result<Arc<Strategy>, Stop> {
        let split = self.choose(state)?.ok_or(Stop::Memory)?;
        let drafts = state.divide(self.model, &split)?;
        self.meter.charge(drafts.iter().map(Draft::ticks).sum())?;
        let children: Vec<Child> = drafts.into_iter().map(|draft| draft.finish()).collect();
        let branches =
            children.into_iter().map(|child| Ok((child.edge, self.search(&child.state, after)?)));
        Ok(Strategy::weigh(task.key.clone(), state, &split, branches.collect::<Result<_, _>>()?))
    }

    /// The most even test of the first round that has a useful one.
    fn choose(&self, state: &State) -> Result<Option<Vec<Part>>, Stop> {
        let cases: Vec<f64> = state.blocks().map(|block| block.cases(state.sizes())).collect();
        for round in self.style.rounds(self.model, state) {
            let mut best: Option<(f64, Vec<Part>)> = None;
            for split in round.into_iter().filter_map(|test| test.split(self.model, state)) {
                let shares = self.shares(state, &cases, &split)?;
                let fullest = shares.iter().copied().fold(0.0, f64::max);
                let is_informative = shares.iter().filter(|&&cases| cases > 0.0).count() > 1;
                if is_informative && best.as_ref().is_none_or(|(least, _)| fullest < *least) {
                    best = Some((fullest, split));
                }
            }
            if let Some((_, split)) = best {
                return Ok(Some(split));
            }
        }
        Ok(None)
    }

    /// The cases of each true reading, for a test. It touches two classes at most, and counting only
    /// those is far quicker than a tally.
    fn shares(&self, state: &State, cases: &[f64], split: &Split) -> Result<Vec<f64>, Stop> {
        let mut shares = vec![0.0; self.model.readings.len()];
        let mut spreads = [Vec::new(), Vec::new()];
        let mut ticks = 20 + 2 * split.len() as u64 + state.bulk() / 2;
        for (block, &cases) in state.blocks().zip(cases) {
            let is_touched = |factor: &&Factor| !split[factor.class()].is_off();
            let mut touched = block.factors.iter().filter(is_touched);
            let mut per_way = cases;
            for spread in &mut spreads {
                let factor = touched.next().copied().unwrap_or_default();
                spread.resize(2 * usize::from(factor.fakes()) + 1, 0.0);
                split[factor.class()].spread(factor, spread);
                per_way /= spread.iter().sum::<f64>();
                ticks += split[factor.class()].spread_ticks(factor) + spread.len() as u64 / 4;
            }
            let [one, other] = spreads.each_ref().map(|spread| {
                let tilts = -(spread.len() as i32 / 2)..;
                tilts.zip(spread).filter(|(_, ways)| **ways > 0.0)
            });
            for (tilt, ways) in one {
                for (more, others) in other.clone() {
                    shares[self.model.response.index(tilt + more)] += per_way * ways * others;
                }
            }
        }
        self.meter.charge(ticks)?;
        Ok(shares)
    }
}
