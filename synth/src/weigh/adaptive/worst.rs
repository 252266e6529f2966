//! One pass of the search for a plan within a number of weighings.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::demand;
use super::memo::{Finding, Memo, Task};
use super::model::Model;
use super::propose::{Breadth, Proposal, Proposals};
use super::state::{Child, Draft, Part, State};
use super::strategy::{Branch, Strategy};
use super::tally::Room;
use crate::budget::Meter;
use crate::{Stop, parallel};

/// Work on one state is paid for in instalments of this many ticks.
const INSTALMENT: u64 = 20_000;

/// A state with this many cases costs so much more than a look ahead that the look pays.
const LARGE_CASES: u128 = 243;

/// Each weighing of a look triples its cost, so only the largest states look so far.
const FARTHEST_LOOK: u32 = 5;

/// The branches of a state with this many cases are worth a thread each.
const FORK_CASES: u128 = 1_500;

/// Near the root, a complete search tries this many weighings at once.
const BATCH: usize = 12;

pub(super) struct Pass<'a> {
    pub(super) model: &'a Model,
    pub(super) memo: &'a Memo,
    pub(super) meter: &'a Meter,
    pub(super) breadth: Breadth,
    /// The weighings that the whole plan may take.
    pub(super) weighings: u32,
    /// Whether the pass is long enough to be worth several threads.
    pub(super) may_fork: bool,
    /// Whether it has forked. From then on, timing decides which states it reaches first.
    pub(super) forked: AtomicBool,
}

/// How one weighing fared, and the ticks that it took apart from the states after it.
type Attempt = (Result<Vec<Branch>, Finding>, u64);

impl Pass<'_> {
    pub(super) fn search(
        &self,
        state: &State,
        weighings: u32,
        horizon: Option<u8>,
    ) -> Result<Finding, Stop> {
        let conclusion = state.conclusion(self.model);
        let task = if conclusion.is_some() {
            Task::new(state, 0)
        } else {
            Task { horizon, ..Task::new(state, weighings) }
        };
        if let Some(finding) = self.memo.get(&task) {
            return Ok(finding);
        }
        let (finding, ticks) = match conclusion {
            Some(verdict) => {
                (Finding::Solved(Strategy::conclude(task.key.clone(), state, verdict)), 30)
            }
            None if weighings == 0 => (Finding::Refuted, 10),
            None => self.explore(&task, state)?,
        };
        Ok(self.memo.record(&task, ticks, Some(finding), self.meter)?.unwrap_or(Finding::Missed))
    }

    /// Giving up on a large state wastes all that was solved beside it, so it gets more guesses.
    fn breadth(&self, state: &State) -> Breadth {
        let extra =
            if self.breadth.complete { 0 } else { state.cases().ilog(3).saturating_sub(4).min(10) };
        Breadth { guesses: self.breadth.guesses * (2 + extra) / 2, ..self.breadth }
    }

    fn explore(&self, task: &Task, state: &State) -> Result<(Finding, u64), Stop> {
        let batches = self.breadth.complete && self.may_fork && task.weighings + 2 > self.weighings;
        let (mut ticks, mut paid, mut tried, mut all_refuted) = (300, 0, 0, true);
        let mut batch = Vec::new();
        // The shortest look has found a weighing already, or shown that no guess will.
        let is_looked_at = !self.breadth.complete && state.cases() >= LARGE_CASES;
        let mut looked_at = None;
        if is_looked_at && task.horizon != Some(1) {
            match self.search(state, task.weighings, Some(1))? {
                Finding::Promising(split) => looked_at = Some(Proposal::Split(split.to_vec())),
                failure => return Ok((failure, ticks)),
            }
        }
        let room = Room::new(self.model, state, task.weighings - 1);
        let seed = task.seed(self.memo.pass());
        let mut proposals =
            Proposals::new(self.model, state, &room, task.weighings, self.breadth(state), seed);
        loop {
            let proposal = looked_at.take().or_else(|| proposals.next());
            let is_last = proposal.is_none();
            if let Some(Proposal::Split(split)) = proposal {
                batch.push(split);
            }
            // The first guesses are likely to work, so they are tried alone.
            if is_last || batch.len() >= if batches && tried >= BATCH { BATCH } else { 1 } {
                tried += batch.len();
                let attempts = self.fork(&batch, |split| self.attempt(task, state, split))?;
                ticks += attempts.iter().map(|(_, ticks)| ticks).sum::<u64>();
                for (split, (result, _)) in batch.drain(..).zip(attempts) {
                    let finding = match result {
                        Ok(_) if task.horizon.is_some() => Finding::Promising(split.into()),
                        Ok(next) => {
                            Finding::Solved(Strategy::weigh(task.key.clone(), state, &split, next))
                        }
                        Err(finding) => {
                            all_refuted &= matches!(finding, Finding::Refuted);
                            continue;
                        }
                    };
                    return Ok((finding, ticks + proposals.ticks()));
                }
            }
            let total = ticks + proposals.ticks();
            if is_last {
                let is_refuted = all_refuted && proposals.exhausted;
                return Ok((if is_refuted { Finding::Refuted } else { Finding::Missed }, total));
            } else if total - paid > INSTALMENT {
                paid = total;
                self.memo.record(task, paid, None, self.meter)?;
            }
        }
    }

    /// Searches the states after one weighing, the fullest first, since it is the likeliest to fail.
    fn attempt(&self, task: &Task, state: &State, split: &[Part]) -> Result<Attempt, Stop> {
        let weighings = task.weighings - 1;
        let mut drafts = state.divide(self.model, split)?;
        let bulk: u64 = drafts.iter().map(|draft| draft.state.bulk()).sum();
        let mut ticks = 100 + 2 * bulk;
        if drafts.len() < 2
            || !drafts.iter().all(|draft| demand::may_fit(self.model, &draft.state, weighings))
        {
            return Ok((Err(Finding::Refuted), ticks));
        } else if task.horizon == Some(1) {
            return Ok((Ok(Vec::new()), ticks));
        }
        drafts.sort_by_cached_key(|draft| {
            Reverse(demand::demand(self.model, &draft.state, weighings))
        });
        let second_cases = drafts[1].state.cases();
        let mut finish = |draft: Draft| {
            ticks += draft.ticks();
            draft.finish()
        };
        let mut branches = Vec::with_capacity(drafts.len());
        let mut adopt = |edge, finding| match finding {
            Finding::Solved(strategy) => {
                branches.push((edge, strategy));
                Ok(())
            }
            Finding::Promising(_) => Ok(()),
            failure => Err(failure),
        };
        let result = if task.horizon.is_some() || second_cases < LARGE_CASES {
            let horizon = task.horizon.map(|horizon| horizon - 1);
            let mut children = drafts.into_iter().map(finish);
            loop {
                let Some(Child { state, edge }) = children.next() else { break Ok(()) };
                if let failure @ Err(_) = adopt(edge, self.search(&state, weighings, horizon)?) {
                    break failure;
                }
            }
        } else {
            let children: Vec<Child> = drafts.into_iter().map(&mut finish).collect();
            let findings = self.search_large(&children, weighings, second_cases)?;
            children
                .into_iter()
                .zip(findings)
                .try_for_each(|(child, finding)| adopt(child.edge, finding))
        };
        Ok((result.map(|()| branches), ticks))
    }

    /// The findings for large states, as far as the first failure.
    ///
    /// A state that cannot be solved mostly shows it within a few weighings. So all get a short look
    /// before any is solved, and once the first is solved the others are worth a thread each.
    fn search_large(
        &self,
        children: &[Child],
        weighings: u32,
        cases: u128,
    ) -> Result<Vec<Finding>, Stop> {
        let has_failed = |finding: &Finding| matches!(finding, Finding::Refuted | Finding::Missed);
        let farthest = if self.breadth.complete {
            0
        } else {
            (1 + (cases / LARGE_CASES).ilog(27)).min(FARTHEST_LOOK) as u8
        };
        for horizon in 1..=farthest {
            for child in children {
                let finding = self.search(&child.state, weighings, Some(horizon))?;
                if has_failed(&finding) {
                    return Ok(vec![finding]);
                }
            }
        }
        // Threads that search equal states would race through the same work.
        let has_twins =
            || children[1..].windows(2).any(|pair| pair[0].state.key() == pair[1].state.key());
        let forks = self.may_fork && cases >= FORK_CASES && !has_twins();
        let (alone, together) = children.split_at(if forks { 1 } else { children.len() });
        let mut findings = Vec::new();
        for group in alone.chunks(1).chain([together]) {
            findings.extend(self.fork(group, |child| self.search(&child.state, weighings, None))?);
            if findings.iter().any(has_failed) {
                break;
            }
        }
        Ok(findings)
    }

    /// Runs every task to its end, on several threads if there are several tasks.
    fn fork<I: Sync, T: Send>(
        &self,
        items: &[I],
        task: impl Fn(&I) -> Result<T, Stop> + Send + Sync,
    ) -> Result<Vec<T>, Stop> {
        if items.len() < 2 {
            return items.iter().map(task).collect();
        }
        self.forked.store(true, Relaxed);
        parallel::map(items.iter().collect(), task).into_iter().collect()
    }
}
