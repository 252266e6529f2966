//! From a problem to a verified plan: bounds, search, verifier.

use std::sync::Arc;

use super::adaptive::{LeastTotal, Search};
use super::searched::{Bound, Searched};
use super::{
    Finding, Form, Minimize, Outcome, Plan, Problem, Proof, Solution, SolveError, Strategy, bound,
    limits, verify,
};
use crate::budget::Meter;
use crate::{Budget, LimitError, Stop};

/// From so many cases on, setting up and verifying a non-adaptive search is worth counting.
const MANY_CASES: u64 = 10_000;
const TICKS_PER_CASE: u64 = 30;

/// Searches for the best [`Plan`] that the budget allows, or proves that there is none.
/// `best_plan` also tries plans of other forms.
///
/// ```
/// use weighplan_synth::weigh::{Outcome, Problem, solve};
/// use weighplan_synth::{Budget, Keys, Status};
///
/// let problem = Problem::from_keys(&Keys::new().with("n", 12))?;
/// let Outcome::Solved(solution) = solve(&problem, &Budget::default())? else { unreachable!() };
/// assert_eq!((solution.figures().weighings, solution.status()), (3, Status::Optimal));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(problem: &Problem, budget: &Budget) -> Result<Outcome, SolveError> {
    budget.run(|meter| solve_within(problem, meter))?
}

impl Problem {
    /// Whether bounds that need no search leave no plan within the cap and the limit of weighings.
    /// [`solve`] then ends at once, and says why.
    #[doc(hidden)]
    pub fn is_ruled_out(&self) -> bool {
        bound::twins(self).is_some()
            || !matches!(past_cap(self, Search::new(self, bound::counting(self)).bound()), Ok(None))
    }
}

/// Whether some plan meets a problem's cap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fit {
    Works,
    Fails,
    Open,
}

/// Looks for any plan within the cap, and spends nothing on a better one.
pub(super) fn fits_cap(problem: &Problem, meter: &Meter) -> Result<Fit, SolveError> {
    let cap = problem.weighings().unwrap_or(0);
    // A theorem spares writing out the rows, of which there may be too many.
    if !problem.is_adaptive()
        && bound::twins(problem).is_none()
        && let Some(weighings) = super::fixed::constructed_weighings(problem)
    {
        return Ok(if weighings <= cap { Fit::Works } else { Fit::Fails });
    }
    // Listing and verifying the cases cannot be cut short, so that is paid for in advance.
    let listed = u64::try_from(problem.cases()).ok().filter(|_| !problem.is_adaptive());
    if let Some(cases @ MANY_CASES..=verify::REPLAY_LIMIT) = listed
        && meter.charge(cases * TICKS_PER_CASE).is_err()
    {
        return Ok(Fit::Open);
    }
    match solve_down_to(problem, cap, meter) {
        Ok(Outcome::Solved(_)) => Ok(Fit::Works),
        Ok(Outcome::Impossible { .. }) => Ok(Fit::Fails),
        Ok(Outcome::Undecided { .. }) | Err(SolveError::Limit(_)) => Ok(Fit::Open),
        Err(error) => Err(error),
    }
}

pub(crate) fn finding_within(problem: &Problem, meter: &Meter) -> Result<Finding, SolveError> {
    solve_within(problem, meter).map(Finding::from)
}

pub(super) fn solve_within(problem: &Problem, meter: &Meter) -> Result<Outcome, SolveError> {
    solve_down_to(problem, 0, meter)
}

/// Takes it for granted that no plan has fewer than `enough` weighings.
fn solve_down_to(problem: &Problem, enough: u32, meter: &Meter) -> Result<Outcome, SolveError> {
    if let Some((one, other)) = bound::twins(problem) {
        return Ok(Outcome::Impossible { proof: Proof::Twins(one, other), lower_bound: None });
    }
    let mut search = Search::new(problem, bound::counting(problem));
    search.settle_for(enough);
    let floor = search.bound().clone();
    if let Some(impossible) = past_cap(problem, &floor)? {
        return Ok(impossible);
    }
    let mut least_total = None;
    let Searched { best, bound, stop } = if !problem.is_adaptive() {
        let searched = if floor.weighings == 0 {
            Searched { best: Some(Vec::new()), bound: floor, stop: None }
        } else {
            super::fixed::search(problem, floor, meter)?
        };
        searched.map(Plan::Fixed)
    } else if problem.minimize() == Minimize::Average {
        // The plan with the best worst case is the one to beat, and shows whether the cap can be met.
        let mut stop = meter.phase(u64::MAX, 30, |part| search.minimize_worst(part)).err();
        if !search.has_plan() {
            stop = search.minimize_worst(meter).err();
        }
        least_total = search.minimize_total(meter);
        search.finish(least_total.as_ref().map_or(stop, |least| least.stop))?.map(Plan::Adaptive)
    } else {
        let stop = search.minimize_worst(meter).err();
        search.finish(stop)?.map(Plan::Adaptive)
    };
    let Some(plan) = best else {
        let undecided =
            Outcome::Undecided { stop: stop.unwrap_or(Stop::Effort), lower_bound: bound.weighings };
        return Ok(past_cap(problem, &bound)?.unwrap_or(undecided));
    };
    let plan = Arc::new(plan);
    let form = Form::Plan(Arc::clone(&plan));
    let (total_lower_bound, bound) = match least_total {
        Some(LeastTotal { bound: least, proof, .. }) => (Some(least), Bound { proof, ..bound }),
        None => (None, bound),
    };
    let judged = verify::form(problem, &form, &Budget::default())
        .map_err(|fault| SolveError::Rejected(fault.to_string()))?;
    let strategy = Strategy::beside(bound, total_lower_bound, problem, form, judged)
        .unless_best(stop.unwrap_or(Stop::Effort));
    Ok(Outcome::Solved(Solution { strategy, plan }))
}

/// The outcome if `bound` rules out the cap, or the refusal if it rules out every plan within the limit.
fn past_cap(problem: &Problem, bound: &Bound) -> Result<Option<Outcome>, LimitError> {
    if problem.weighings().is_some_and(|cap| cap < bound.weighings) {
        Ok(Some(Outcome::Impossible {
            proof: bound.proof.clone(),
            lower_bound: Some(bound.weighings),
        }))
    } else if bound.weighings > limits::WEIGHINGS {
        let excess =
            format!("every plan would be past the limit of {} weighings", limits::WEIGHINGS);
        Err(LimitError::new("pan_limit", excess, "allow more coins on a pan, or use fewer coins"))
    } else {
        Ok(None)
    }
}
