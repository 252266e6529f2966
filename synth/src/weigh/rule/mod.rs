//! Adaptive plans that are rules: each works out its next weighing from the readings so far.
//!
//! A rule is written as a plain function that asks a [`Bench`] for readings, and is run from its
//! start for every step. Saved plans name these rules, so what one weighs must never change.

mod bench;
mod blocks;
mod confirm;
mod halving;
mod ladder;
mod pairs;
mod propose;
mod sift;
mod sweep;
#[cfg(test)]
mod tests;

pub(super) use bench::Halt;
pub use confirm::Confirm;
pub use halving::Halving;
pub use ladder::{Ladder, Rung};
pub(super) use propose::proposals;

use self::bench::Bench;
use super::{Case, Dag, Problem, Reading, Weighing};

/// A plan for more cases than can be listed. `docs/methods.md` explains each.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Rule {
    /// Finds the first fake in the line, again and again. It meets no lie.
    Sweep {
        /// So many coins are shown to be genuine first, to be a balance's counterweights.
        clean: u64,
        /// For at most 1, 2, … fakes: the most coins that 0, 1, … weighings settle.
        reach: Vec<Vec<u64>>,
    },
    /// For a balance: weighs group after group against one fake. It meets no lie.
    Sift {
        /// As for [`Rule::Sweep`].
        clean: u64,
        /// For at most 1, 2, … fakes and 0, 1, … weighings: the most coins, and the first group.
        table: Vec<Vec<[u64; 2]>>,
    },
    /// Narrows down one fake after another, confirms each, and then tests the rest again.
    Confirm(Confirm),
    /// For one fake: sorts the coins by the lies against them.
    Ladder(Ladder),
    /// For a spring scale: halves all groups with fakes at once.
    Halving(Halving),
    /// For fakes that cancel: weighs pairs of coins by the checks of a code.
    Pairs,
    /// Settles so many coins at a time, each time by a plan for any number of fakes.
    Blocks(Vec<(u64, Dag)>),
    /// Follows a non-adaptive plan.
    Rows(Vec<Weighing>),
}

impl Rule {
    /// One word for it, as JSON has it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Sweep { .. } => "sweep",
            Self::Sift { .. } => "sift",
            Self::Confirm(_) => "confirm",
            Self::Ladder(_) => "ladder",
            Self::Halving(_) => "halving",
            Self::Pairs => "pairs",
            Self::Blocks(_) => "blocks",
            Self::Rows(_) => "rows",
        }
    }

    /// The case that the `readings` point to, or the next weighing. [`Rule::Rows`] ends with
    /// [`Halt::Contradiction`], since the verifier decodes it.
    pub(super) fn play(&self, problem: &Problem, readings: &[Reading]) -> Result<Case, Halt> {
        let bench = &mut Bench::new(problem, readings);
        match self {
            Self::Sweep { clean, reach } => sweep::play(bench, *clean, reach),
            Self::Sift { clean, table } => sift::play(bench, *clean, table),
            Self::Confirm(rule) => confirm::play(bench, rule),
            Self::Ladder(ladder) => ladder::play(bench, ladder),
            Self::Halving(rule) => halving::play(bench, *rule),
            Self::Pairs => pairs::play(bench),
            Self::Blocks(blocks) => blocks::play(bench, blocks),
            Self::Rows(rows) => {
                Err(rows.get(readings.len()).cloned().map_or(Halt::Contradiction, Halt::Ask))
            }
        }
    }
}
