//! Plans that weigh one coin against one. They are long, but need no reference coin and no replay.

use crate::weigh::response::Response;
use crate::weigh::{Direction, Problem, Weighing, limits};

/// Fakes of one sign show when each coin meets the first, often enough to outvote the lies. Fakes
/// that cancel show when each coin meets so many neighbours in a ring that most are genuine. With
/// as many lies as fakes, the ring is the shorter.
pub(crate) fn rows(problem: &Problem) -> Option<Vec<Weighing>> {
    let (n, fakes, lies) = (problem.n(), *problem.fakes().end(), u64::from(problem.lies()));
    (Response::of(problem).two_pans && n <= limits::WEIGHINGS.into()).then_some(())?;
    let duel = |left: u64, right: u64| Weighing {
        left: (left..=left).into(),
        right: (right..=right).into(),
    };
    let (cancel, has_ring) =
        (problem.direction() == Direction::Mixed && fakes > 1, 2 * (fakes + lies) < n);
    let rows: Vec<Weighing> = if cancel || has_ring && fakes <= lies {
        has_ring.then_some(())?;
        let round = |step: u64| (0..n).map(move |place| duel(place + 1, (place + step) % n + 1));
        (1..=fakes + lies).flat_map(round).collect()
    } else {
        (0..=2 * lies).flat_map(|_| (2..=n).map(|coin| duel(1, coin))).collect()
    };
    (rows.len() <= limits::WEIGHINGS as usize).then_some(rows)
}
