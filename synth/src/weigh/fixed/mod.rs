//! Non-adaptive plans: matrices with a row for each weighing and a column for each coin.
//!
//! One fake has a construction that is optimal for every `n`. Any other problem gets a first plan at
//! once, and then a local search shortens it while a complete search raises the bound below it.

mod bound;
mod cells;
mod construct;
mod designs;
mod draft;
mod greedy;
mod matrix;
mod model;
mod near;
mod race;
mod refute;
mod seek;
mod size;
#[cfg(test)]
mod tests;

use bound::Counts;
use construct::cover::Cover;
use construct::one_fake::OneFake;
use greedy::Unfinished;
use matrix::{Matrix, Rules};
use model::Model;
use race::Race;

use super::response::Response;
use super::searched::{Bound, Searched};
use super::{Problem, Weighing, verify};
use crate::budget::Meter;
use crate::{LimitError, Stop};

/// The percent of the budget for designs, if the cases are few enough for the other searches too.
const DESIGN_PERCENT: u32 = 25;

/// With no more cases than this, or only two fakes, those searches do better than any design.
const FEW_CASES: u64 = 1 << 12;

/// A longer design keeps the row that it could spare, which makes it easier to read.
const SHORT_DESIGN: u32 = 128;

/// A search at one height that works in turns.
pub(crate) trait Seeker: Send {
    /// Goes on for at most about `ticks`, or for one step if that takes longer.
    fn advance(&mut self, ticks: u64) -> Report;
}

/// What one turn of a search came to.
#[derive(Debug, Default)]
pub(crate) struct Report {
    finding: Finding,
    ticks: u64,
    states: u64,
}

#[derive(Debug, Default)]
pub(crate) enum Finding {
    #[default]
    Nothing,
    Plan(Matrix),
    /// The search has nothing left to try.
    Exhausted,
}

type Found = Result<Searched<Vec<Weighing>>, LimitError>;

/// The best plan that the budget finds, for a problem that has one and needs at least one weighing.
pub(super) fn search(problem: &Problem, floor: Bound, meter: &Meter) -> Found {
    let cap = problem.weighings().unwrap_or(u32::MAX);
    let (one_fake, cover) = (OneFake::of(problem), Cover::of(problem));
    let bound = by_theorems(problem, floor);
    let optimal = |best, bound| Ok(Searched { best, bound, stop: None });
    if bound.weighings > cap {
        return optimal(None, bound);
    }
    if let Some(cover) = cover {
        return optimal(Some(cover.weighings()?), bound);
    }
    if let Some(one_fake) = one_fake {
        if !one_fake.is_compact() {
            size::check(problem, one_fake.height())?;
        }
        let rows = one_fake.weighings(Rules::of(problem));
        if rows.iter().all(|row| problem.pan_limit().is_none_or(|limit| row.left.len() <= limit)) {
            return optimal(Some(rows), bound);
        }
    }
    or_duels(problem, bound.clone(), narrow(problem, bound, meter))
}

/// Takes the plan of single coins if nothing shorter was `found`, which happens past the replay limit.
fn or_duels(problem: &Problem, floor: Bound, found: Found) -> Found {
    let best = found.as_ref().ok().and_then(|found| found.best.as_ref());
    let cap = problem.weighings().map_or(usize::MAX, |cap| cap as usize);
    let duels = construct::duels::rows(problem)
        .filter(|rows| best.map_or(rows.len() <= cap, |best| rows.len() < best.len()))
        .filter(|rows| verify::rows(problem, rows).is_ok());
    let Some(rows) = duels else { return found };
    let (bound, stop) = found.map_or_else(
        |_| (without_search(problem, floor), Some(Stop::Size)),
        |found| (found.bound, found.stop),
    );
    Ok(Searched { best: Some(rows), bound, stop })
}

fn by_theorems(problem: &Problem, floor: Bound) -> Bound {
    let proven = [OneFake::of(problem).map(OneFake::bound), Cover::of(problem).map(Cover::bound)];
    let higher =
        |best: Bound, next: Bound| if next.weighings > best.weighings { next } else { best };
    proven.into_iter().flatten().fold(floor, higher)
}

/// Raises the bound of a problem that has a plan by theorems and by counting.
pub(super) fn without_search(problem: &Problem, floor: Bound) -> Bound {
    let (mut bound, counts) = (by_theorems(problem, floor), Counts::of(problem));
    while bound.weighings <= super::limits::WEIGHINGS
        && let Some(proof) = counts.refute(bound.weighings)
    {
        bound = Bound { weighings: bound.weighings + 1, proof };
    }
    bound
}

/// For a problem with no optimal construction: a first plan, and then the race.
fn narrow(problem: &Problem, mut bound: Bound, meter: &Meter) -> Found {
    let cap = problem.weighings().unwrap_or(u32::MAX);
    let (mut design, tallest) = (construct::overlapping::best(problem), size::tallest(problem));
    let built = unlisted(problem, design.clone());
    if built.is_none() {
        size::check(problem, bound.weighings)?;
    }
    let counts = Counts::of(problem);
    while let Some(proof) = counts.refute(bound.weighings) {
        bound = Bound { weighings: bound.weighings + 1, proof };
        if bound.weighings > cap {
            return Ok(Searched { best: None, bound, stop: None });
        } else if built.is_none() {
            size::check(problem, bound.weighings)?;
        }
    }
    let result = |best: Option<Matrix>, bound, stop| {
        let best = best.filter(|best| best.height() <= cap);
        Ok(Searched { best: best.map(|best| best.weighings(Rules::of(problem), &[])), bound, stop })
    };
    meter.report_bounds(bound.weighings.into(), built.as_ref().map(|built| built.height().into()));
    let room = |built: &Option<Matrix>| {
        let most = built.as_ref().map_or(tallest, |built| tallest.min(built.height() - 1));
        // A search that may not even double the bound would spend all its time on listing the cases.
        let is_cramped = built.is_some() && most == tallest && tallest < 2 * bound.weighings + 4;
        (most >= bound.weighings && !is_cramped).then_some(most)
    };
    let has_rivals = room(&built).is_some();
    let may_win = |design: &&mut Matrix| {
        let height = built.as_ref().map_or(0, Matrix::height);
        let is_large = *problem.fakes().end() > 2 && problem.cases() > FEW_CASES.into();
        design.height() <= height + 1
            && height > bound.weighings
            && (!has_rivals || is_large && !Response::of(problem).counts)
    };
    let searched = design.as_mut().filter(may_win).map(|design| {
        let percent = if has_rivals { DESIGN_PERCENT } else { 100 };
        meter.phase(u64::MAX, percent, |part| designs::shorten(problem, design, part))
    });
    let built = unlisted(problem, design);
    let Some(most) = room(&built) else {
        let is_open = built.as_ref().is_none_or(|built| built.height() > bound.weighings);
        let stop = searched.and_then(Result::err).unwrap_or(Stop::Size);
        return result(built, bound, is_open.then_some(stop));
    };

    let model = Model::of(problem);
    let drafted = draft::first(problem, &model, (bound.weighings, most), built.is_some(), meter);
    let best = match (drafted, built) {
        (Ok(best), _) | (_, Some(best)) => best,
        (Err(Unfinished::Stopped(stop)), None) => return result(None, bound, Some(stop)),
        (Err(Unfinished::TooLong), None) => return Err(size::refusal(problem, tallest + 1)),
    };
    let mut race = Race { problem, model: &model, counts, most: cap.min(tallest), best, bound };
    let stop = race.run(meter).err();
    result(Some(race.best), race.bound, stop)
}

/// The shortest plan that needs no replay, given the best whose coins seldom meet.
fn unlisted(problem: &Problem, mut design: Option<Matrix>) -> Option<Matrix> {
    let (response, rules) = (Response::of(problem), Rules::of(problem));
    let is_plain = !response.two_pans && problem.lies() == 0;
    // Of two cases with as many fakes, each has a positive pool that the other lacks, and one is enough.
    if let Some(design) = design.as_mut().filter(|design| design.height() <= SHORT_DESIGN)
        && is_plain
        && problem.fakes().start() == problem.fakes().end()
    {
        design.rows.pop();
    }
    let detects = is_plain && response.counts && problem.n() <= 4 * super::limits::FAKES;
    let digits = detects.then(|| construct::detecting::matrix(problem.n() as usize));
    design.into_iter().chain(digits.filter(|plan| plan.obeys(rules))).min_by_key(Matrix::height)
}

/// The optimum of a problem that has a construction, by the theorem and for any `n`.
pub(super) fn constructed_weighings(problem: &Problem) -> Option<u32> {
    let unhindered = problem.pan_limit().is_none_or(|limit| limit >= problem.n());
    OneFake::of(problem).filter(|_| unhindered).map(OneFake::height)
}
