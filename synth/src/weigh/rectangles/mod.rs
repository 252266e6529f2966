//! Adaptive plans for up to two fakes on a spring scale.
//!
//! Once a weighing has parted the fakes, what is known is a set of rectangles: in one of them, each
//! side holds a fake. A weighing cuts every rectangle in four. Such states are far simpler than those
//! of the general search, and can be rated well enough to reach the known optima.
//!
//! Many coins are handled in stages. The first finds the bundles that hold the fakes, and each later
//! one finds smaller bundles within those two.

mod graph;
mod load;
mod search;
#[cfg(test)]
mod tests;

use super::response::Response;
use super::{Dag, Find, Minimize, Problem, bound};
use crate::budget::Meter;
use search::Search;

/// The general search settles fewer coins than this at once.
const FEWEST_COINS: u64 = 20;

/// A later stage tells apart so many bundles on each side, in so many weighings. A longer stage
/// would do hardly better for each weighing.
const BUNDLES: u64 = 32;
const STAGE: u32 = 7;

/// The graph of a first stage triples with each weighing.
const LONGEST_STAGE: u32 = 13;
const MOST_BUNDLES: u64 = 1_000;

/// No harder start was seen to be solved.
const HOPELESS: f32 = 0.35;

/// The percent of the budget left for each length of plan, and for all of them.
const TRIAL_PERCENT: u32 = 75;
const OWN_PERCENT: u32 = 80;

/// The best plan that it finds, on a share of the budget.
pub(super) fn best(problem: &Problem, meter: &Meter) -> Option<Dag> {
    suits(problem).then_some(())?;
    meter.phase(u64::MAX, OWN_PERCENT, |part| plan(problem, part))
}

/// Whether the problem is of this kind.
pub(super) fn suits(problem: &Problem) -> bool {
    Response::of(problem).counts
        && *problem.fakes().end() == 2
        && problem.lies() == 0
        && problem.minimize() == Minimize::Worst
        && problem.n() >= FEWEST_COINS
        && matches!(problem.find(), Find::All | Find::Coins)
        && problem.pan_limit().is_none_or(|limit| limit >= problem.n())
}

/// The shortest plan found within the cap.
fn plan(problem: &Problem, meter: &Meter) -> Option<Dag> {
    let (search, size) = (Search::new(LONGEST_STAGE), graph::size(problem));
    // Each trial is its weighings in all, the bundles and weighings of its first stage, and their size.
    let mut trials = Vec::new();
    for (later, bundle) in (0..).map_while(|later| Some((later, BUNDLES.checked_pow(later)?))) {
        let bundles = size.div_ceil(bundle);
        if (2..=MOST_BUNDLES).contains(&bundles) {
            let has_hope = |&first: &u32| search.group_hardness(bundles as u32, first) <= HOPELESS;
            let firsts = (1..=LONGEST_STAGE).filter(has_hope);
            trials.extend(firsts.map(|first| (first + later * STAGE, first, bundle)));
        }
    }
    trials.sort_unstable();
    let wanted = bound::without_search(problem).weighings..=problem.weighings().unwrap_or(u32::MAX);
    trials.into_iter().filter(|(all, ..)| wanted.contains(all)).find_map(|(_, first, bundle)| {
        // What a failed trial has kept is of little use to the next.
        let mut search = Search::new(LONGEST_STAGE);
        let build = |part: &Meter| graph::build(problem, &mut search, (bundle, first), part);
        meter.phase(u64::MAX, TRIAL_PERCENT, build)
    })
}
