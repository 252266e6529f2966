//! The best plan of any form: constructions first, then the search, then the plans of harder problems.

use super::response::Response;
use super::solve::{finding_within, solve_within};
use super::verify::{self, Possible};
use super::{
    Action, Finding, Form, Minimize, Outcome, Plan, Problem, Reading, Rule, Sign, SolveError,
    Strategy, Tree, TreeNode, bound, rectangles, rule,
};
use crate::budget::Meter;
use crate::procedure::{Position, Turn};
use crate::{Budget, Stop, parallel};

/// A rule with at most so many cases and patterns of lies is written out, so every format can show it.
const UNFOLDED_RUNS: u128 = 150_000;
/// Once a time limit has passed, no more than so many steps of it are.
const QUICK_NODES: usize = 5_000;
/// Above so many cases, only a construction makes a fixed plan that beats an adaptive search.
const FIXED_CASES: u64 = 1 << 18;
/// An optimal rule cannot be drawn, so the search tries to match it. With more lies it seldom does.
const SEARCHED_LIES: u8 = 2;
/// The percent of a time limit for the search itself, if harder problems are to follow.
const OWN_PERCENT: u32 = 70;

/// The best plan that any construction or search gives within the budget, or a proof that there is none.
///
/// Unless the result is proven best, the problems that ask for the whole case or allow no reference
/// coin are searched as well, each with the same effort again, since their plans serve here too.
///
/// ```
/// use weighplan_synth::weigh::{Finding, Problem, best_plan};
/// use weighplan_synth::{Budget, Keys};
///
/// let keys = Keys::new().with("n", 1 << 20).with("scale", "pool").with("lies", 5);
/// let finding = best_plan(&Problem::from_keys(&keys)?, &Budget::default())?;
/// assert!(matches!(finding, Finding::Solved(plan) if plan.figures().weighings == 40));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn best_plan(problem: &Problem, budget: &Budget) -> Result<Finding, SolveError> {
    budget.run(|meter| best_plan_within(problem, meter))?
}

fn weighings(strategy: &Strategy) -> u32 {
    strategy.figures.weighings
}

/// The first of the shortest that the verifier passes.
fn shortest(problem: &Problem, forms: impl IntoIterator<Item = Form>) -> Option<Strategy> {
    let passed = forms
        .into_iter()
        .filter_map(|form| Strategy::verify(problem, form, &Budget::default()).ok());
    passed.min_by_key(weighings)
}

pub(crate) fn best_plan_within(problem: &Problem, meter: &Meter) -> Result<Finding, SolveError> {
    let built = constructed(problem, &meter.renewed());
    if let Some(best) = built.clone().filter(|best| best.stop.is_none())
        && (best.dag().is_some() || problem.lies() > SEARCHED_LIES)
    {
        return Ok(Finding::Solved(unfolded(best, meter)));
    }
    let percent = if meter.is_timed() && !others(problem).is_empty() { OWN_PERCENT } else { 100 };
    let searched = meter.phase(u64::MAX, percent, |part| finding_within(problem, part));
    let (own, bound, stop) = match &searched {
        Ok(Finding::Solved(own))
            if own.stop.is_none() || problem.minimize() == Minimize::Average =>
        {
            return searched;
        }
        Ok(Finding::Impossible { .. }) | Err(SolveError::Thread(_) | SolveError::Rejected(_)) => {
            return searched;
        }
        Ok(Finding::Solved(own)) => (Some(own.clone()), own.bound.clone(), own.stop),
        Ok(Finding::Undecided { stop, .. }) => (None, bound::without_search(problem), Some(*stop)),
        Err(SolveError::Limit(_)) => (None, bound::without_search(problem), Some(Stop::Size)),
    };
    let to_beat = own.iter().chain(&built).map(weighings).min().unwrap_or(u32::MAX);
    let borrowed = (to_beat > bound.weighings && stop != Some(Stop::Cancelled))
        .then(|| borrowed(problem, to_beat, meter));
    let plans = [own.clone(), built.map(|built| unfolded(built, meter)), borrowed.flatten()];
    let Some(best) = plans.into_iter().flatten().min_by_key(weighings) else { return searched };
    let rated = |strategy: Strategy| match problem.minimize() {
        Minimize::Worst => Strategy { bound: bound.clone(), ..strategy },
        Minimize::Average => strategy,
    };
    let runner_up = own.filter(|_| problem.is_adaptive() && best.dag().is_none()).map(Box::new);
    Ok(Finding::Solved(Strategy {
        runner_up,
        ..rated(best).unless_best(stop.unwrap_or(Stop::Effort))
    }))
}

/// The best plan within the cap that needs no general search.
pub(super) fn constructed(problem: &Problem, meter: &Meter) -> Option<Strategy> {
    // The search settles one fake without lies at once, for any number of coins.
    let is_plain =
        *problem.fakes().end() <= 1 && problem.lies() == 0 && problem.pan_limit().is_none();
    if !problem.is_adaptive() || is_plain || problem.is_ruled_out() {
        return None;
    }
    let rules = rule::proposals(problem, meter).into_iter().map(Form::from);
    let graph = rectangles::best(problem, meter);
    let forms = graph.map(|dag| Plan::Adaptive(dag).into()).into_iter().chain(rules);
    let passed = forms
        .filter_map(|form| Some((verify::form(problem, &form, &Budget::default()).ok()?, form)));
    let (judged, form) = passed.min_by_key(|((figures, _), _)| figures.weighings)?;
    Some(Strategy::unsearched(problem, form, judged))
}

/// The harder problems that are worth a search.
fn others(problem: &Problem) -> Vec<Problem> {
    let mut others = problem.harder().split_off(1);
    let is_near = Response::of(problem).counts || problem.lies() > 0 && *problem.fakes().end() == 1;
    let is_dense = problem.n() <= 4 * problem.fakes().end();
    if problem.is_adaptive()
        && !rectangles::suits(problem)
        && (is_near || is_dense)
        && (is_dense || problem.cases() <= FIXED_CASES.into())
    {
        others.push(problem.fixed());
    }
    others
}

/// The best plan of a harder problem, if it has fewer weighings than `to_beat`.
fn borrowed(problem: &Problem, to_beat: u32, meter: &Meter) -> Option<Strategy> {
    let mut others = others(problem);
    others.retain(|other| {
        bound::twins(other).is_none() && bound::without_search(other).weighings < to_beat
    });
    let forms = parallel::map(others, |other| {
        meter.renewed().check().ok()?;
        let Outcome::Solved(solution) = solve_within(&other, &meter.renewed()).ok()? else {
            return None;
        };
        (solution.figures().weighings < to_beat).then(|| match solution.plan().clone() {
            Plan::Fixed(rows) if problem.is_adaptive() => Rule::Rows(rows).into(),
            Plan::Adaptive(mut dag) if other.find() != problem.find() => {
                for node in dag.graph.node_weights_mut().filter(|node| node.action != Action::Weigh)
                {
                    let sign = node
                        .classes
                        .first()
                        .map(|class| if class.suspicion.heavy { Sign::Heavy } else { Sign::Light });
                    node.action = match problem.find() {
                        super::Find::Direction => Action::NameDirection(sign),
                        super::Find::Count => {
                            Action::NameCount(node.classes.iter().map(|class| class.size).sum())
                        }
                        super::Find::Coins | super::Find::All => Action::NameCoins,
                    };
                }
                Plan::Adaptive(dag).into()
            }
            plan => plan.into(),
        })
    });
    shortest(problem, forms.into_iter().flatten()).map(|best| unfolded(best, meter))
}

/// A small rule as a tree, without the weighings whose reading is known in advance.
fn unfolded(strategy: Strategy, meter: &Meter) -> Strategy {
    let problem = &strategy.problem;
    let tree = || {
        let mut nodes = Vec::new();
        let mut waiting = vec![(
            strategy.start_unlisted(),
            Possible::all(problem).ok()?,
            None::<(usize, Reading)>,
        )];
        while let Some((run, possible, from)) = waiting.pop() {
            (nodes.len() < QUICK_NODES || !meter.is_timed() || meter.check().is_ok())
                .then_some(())?;
            let (node, branches) = match possible.rivals().map(|_| run.turn()) {
                None => (TreeNode::Verdict(possible.cases().next()?.1), Vec::new()),
                Some(Turn::Ask(weighing)) => {
                    let branches = possible.split(&weighing);
                    (TreeNode::Weigh { weighing, next: Vec::new() }, branches)
                }
                Some(_) => return None,
            };
            if let [(reading, left)] = &branches[..] {
                waiting.push((run.follow(reading)?, left.clone(), from));
                continue;
            }
            let place = nodes.len();
            if let Some((TreeNode::Weigh { next, .. }, reading)) =
                from.map(|(before, reading)| (&mut nodes[before], reading))
            {
                next.push((reading, place));
            }
            nodes.push(node);
            for (reading, left) in branches.into_iter().rev() {
                waiting.push((run.follow(&reading)?, left, Some((place, reading))));
            }
        }
        shortest(problem, [Tree { root: 0, nodes }.into()])
    };
    let runs = verify::runs(problem, problem.n(), weighings(&strategy).into());
    (strategy.rule().is_some() && runs <= UNFOLDED_RUNS)
        .then(tree)
        .flatten()
        .unwrap_or_else(|| strategy.clone())
}
