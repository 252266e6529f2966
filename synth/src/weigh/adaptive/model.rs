//! The rules of one problem, as the search needs them.

use crate::weigh::response::Response;
use crate::weigh::{Direction, Find, Problem, Reading};

/// How cases map to answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answers {
    /// Each case has its own.
    Distinct,
    /// A case shares its answer with its mirror image, in which heavy and light are swapped. The two
    /// stay together only while the balance is level, so all but one case still need a leaf each.
    Mirrored,
    /// Many cases may share one.
    Shared,
}

#[derive(Debug)]
pub(super) struct Model {
    pub(super) response: Response,
    pub(super) readings: Vec<Reading>,
    pub(super) find: Find,
    pub(super) answers: Answers,
    pub(super) lies: u8,
    pub(super) pan_limit: u64,
    /// The suspects and the reference coins.
    pub(super) coins: u64,
}

impl Model {
    pub(super) fn new(problem: &Problem) -> Self {
        let most_fakes = *problem.fakes().end();
        let mixed = problem.direction() == Direction::Mixed && most_fakes > 1;
        let answers = match (problem.find(), problem.direction()) {
            (Find::All, _) | (Find::Coins, Direction::Heavy | Direction::Light) => {
                Answers::Distinct
            }
            (Find::Coins, _) if !mixed && problem.lies() == 0 => Answers::Mirrored,
            _ => Answers::Shared,
        };
        // One reference coin lets a plan for one fake divide its cases in any way that more would.
        let one_will_do = most_fakes == 1
            && answers != Answers::Shared
            && problem.lies() == 0
            && problem.pan_limit().is_none();
        let reference =
            problem.reference().available().min(if one_will_do { 1 } else { problem.n() });
        let (response, coins) = (Response::of(problem), problem.n() + reference);
        // A limit that no weighing can reach must not steer the search.
        let pan_limit = problem.pan_limit().filter(|&limit| limit < coins / response.pans() as u64);
        Self {
            response,
            readings: problem.readings(),
            find: problem.find(),
            answers,
            lies: problem.lies(),
            pan_limit: pan_limit.unwrap_or(u64::MAX).min(problem.n()),
            coins,
        }
    }
}
