//! Judges rows for a balance that weigh the first coin against each of the others.
//!
//! Fakes of one sign leave the coins two weights at most, and such rows sort them into those two.
//! The sign of the fakes, or else their number, then tells which are fake.

use super::scale;
use crate::weigh::{Case, CoinSet, Direction, Problem, Reading, Weighing};

/// For each coin after the first, the rows that weigh the first against it alone.
pub(super) struct Ranks(Vec<Vec<usize>>);

impl Ranks {
    /// `None` unless those rows prove the plan right.
    pub(super) fn new(problem: &Problem, plan: &[Weighing]) -> Option<Self> {
        let (n, (least, most)) = (problem.n(), problem.fakes().into_inner());
        let tells_the_fakes = match problem.direction() {
            Direction::Heavy | Direction::Light => least > 0 || most < n,
            Direction::Mixed if most > 1 => false,
            Direction::Unknown | Direction::Mixed => 2 * most < n || 2 * least > n && most < n,
        };
        let has_rows = n <= plan.len() as u64 + 1;
        (scale::has_two_pans(problem.scale()) && tells_the_fakes && has_rows).then_some(())?;
        let mut duels = vec![Vec::new(); n as usize - 1];
        for (row, Weighing { left, right }) in plan.iter().enumerate() {
            if let (Some(1), Some(coin @ 2..), 1) = (left.last(), right.last(), right.len())
                && let Some(rows) = duels.get_mut(coin as usize - 2)
            {
                rows.push(row);
            }
        }
        duels.iter().all(|rows| rows.len() > 2 * usize::from(problem.lies())).then_some(Self(duels))
    }

    /// The cases that rank the coins as most of the readings do. The problem allows one at most.
    pub(super) fn cases(&self, readings: &[Reading]) -> [Case; 3] {
        let mostly = |tip: Reading| -> CoinSet {
            let votes = |rows: &[usize]| rows.iter().filter(|&&row| readings[row] == tip).count();
            let coins = self.0.iter().zip(2_u64..);
            coins.filter(|(rows, _)| 2 * votes(rows) > rows.len()).map(|(_, coin)| coin).collect()
        };
        let (all, heavier) = (CoinSet::from(1..=self.0.len() as u64 + 1), mostly(Reading::Right));
        let upper =
            if heavier.is_empty() { all.difference(&mostly(Reading::Left)) } else { heavier };
        let heavy = |heavy: CoinSet| Case { heavy, ..Case::default() };
        let light = |light: CoinSet| Case { light, ..Case::default() };
        [light(all.difference(&upper)), heavy(upper), light(all)]
    }
}
