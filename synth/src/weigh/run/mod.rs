//! A weighing plan of any form as a procedure.

mod fixed;
mod listed;
#[cfg(feature = "rules")]
mod ruled;

use std::collections::BTreeSet;
use std::rc::Rc;

use self::fixed::{Lookup, Unlisted};
use self::listed::Listed;
#[cfg(feature = "rules")]
use self::ruled::Ruled;
use super::verify;
use super::{
    CoinSet, Cursor, Dag, Form, Plan, Reading, Step, Strategy, Suspects, Tree, TreeNode, Verdict,
    Weighing,
};
use crate::procedure::{Extent, Position, Turn, Walk};

/// A lookup table is listed in a blink if the cases, with their patterns of lies, are this few.
const QUICKLY_LISTED: u128 = 200_000;

/// How far a run of a plan has come.
#[derive(Clone)]
pub struct Run<'a>(Stage<'a>);

#[derive(Clone)]
enum Stage<'a> {
    /// With the extent of each of the plan's states.
    Shared(Cursor<'a>, Rc<[Extent]>),
    Listed(Listed<'a>),
    Lookup(Lookup<'a>),
    Unlisted(Unlisted<'a>),
    #[cfg(feature = "rules")]
    Ruled(Ruled<'a>),
}

/// What is still possible in a run.
pub enum Remaining<'a> {
    /// The coins that may be fake, and in which way.
    Suspects(Vec<Suspects>),
    /// The verdicts that may follow.
    Verdicts(BTreeSet<&'a Verdict>),
    /// The coins that no reading has cleared.
    Uncleared(CoinSet),
}

impl Strategy {
    /// The start of a run. It has every branch, unless the cases are too many to list.
    #[doc(hidden)]
    pub fn start(&self) -> Run<'_> {
        let table = |rows| Some((rows, verify::decode_table(&self.problem, rows).ok()?));
        match self.rows().and_then(table) {
            Some((rows, table)) => Run(Stage::Lookup(Lookup::new(rows, table))),
            None => self.start_unlisted(),
        }
    }

    /// The same without a lookup table. A fixed plan then has no branches to walk, takes any
    /// reading, and shows a contradiction only at its end.
    #[doc(hidden)]
    pub fn start_unlisted(&self) -> Run<'_> {
        match &self.form {
            Form::Listed(tree) => Run(Stage::Listed(Listed::new(&self.problem, tree))),
            #[cfg(feature = "rules")]
            Form::Rule(rule) => Run(Stage::Ruled(Ruled::new(self, rule))),
            Form::Plan(plan) => match &**plan {
                Plan::Adaptive(dag) => dag.into(),
                Plan::Fixed(rows) => Run(Stage::Unlisted(Unlisted::new(self, rows))),
            },
        }
    }

    /// The start of a run with real readings. A small lookup table shows a contradiction early.
    /// Pools go without, since their other results still tell which samples to retest.
    #[doc(hidden)]
    pub fn start_for_readings(&self) -> Run<'_> {
        let runs = verify::runs(&self.problem, self.problem.n(), self.figures.weighings.into());
        let has_retests = super::Triage::of(&self.problem, &[]).is_some();
        if runs <= QUICKLY_LISTED && !has_retests { self.start() } else { self.start_unlisted() }
    }
}

impl<'a> From<&'a Dag> for Run<'a> {
    fn from(dag: &'a Dag) -> Self {
        Self(Stage::Shared(dag.start(), dag.extents().into()))
    }
}

impl Run<'_> {
    /// The number of cases still possible, if they are counted.
    pub fn cases(&self) -> Option<u128> {
        match &self.0 {
            Stage::Shared(cursor, _) => cursor.cases(),
            Stage::Listed(listed) => Some(listed.possible()?.count() as u128),
            Stage::Lookup(_) | Stage::Unlisted(_) => None,
            #[cfg(feature = "rules")]
            Stage::Ruled(_) => None,
        }
    }

    /// What is still possible.
    pub fn remaining(&self) -> Remaining<'_> {
        match &self.0 {
            Stage::Shared(cursor, _) => Remaining::Suspects(cursor.suspects()),
            Stage::Listed(listed) => Remaining::Suspects(
                listed.possible().map(|left| left.suspects()).unwrap_or_default(),
            ),
            Stage::Lookup(lookup) => Remaining::Verdicts(lookup.verdicts()),
            Stage::Unlisted(unlisted) => Remaining::Uncleared(unlisted.uncleared()),
            #[cfg(feature = "rules")]
            Stage::Ruled(ruled) => Remaining::Uncleared(ruled.uncleared()),
        }
    }
}

impl Position for Run<'_> {
    type Step = Weighing;
    type Reading = Reading;
    type Answer = Verdict;

    fn turn(&self) -> Turn<Weighing, Verdict> {
        match &self.0 {
            Stage::Shared(cursor, _) => match cursor.step() {
                Step::Weigh(weighing) => Turn::Ask(weighing),
                Step::Verdict(verdict) => Turn::Answer(verdict),
            },
            Stage::Listed(listed) => listed.turn(),
            Stage::Lookup(lookup) => lookup.turn(),
            Stage::Unlisted(unlisted) => unlisted.turn(),
            #[cfg(feature = "rules")]
            Stage::Ruled(ruled) => ruled.turn().clone(),
        }
    }

    fn readings(&self) -> Vec<Reading> {
        match &self.0 {
            Stage::Shared(cursor, _) => cursor.readings(),
            Stage::Listed(listed) => listed.readings(),
            Stage::Lookup(lookup) => lookup.readings(),
            Stage::Unlisted(_) => Vec::new(),
            #[cfg(feature = "rules")]
            Stage::Ruled(_) => Vec::new(),
        }
    }

    fn follow(&self, &reading: &Reading) -> Option<Self> {
        Some(Self(match &self.0 {
            Stage::Shared(cursor, extents) => {
                Stage::Shared(cursor.follow(reading)?, Rc::clone(extents))
            }
            Stage::Listed(listed) => Stage::Listed(listed.follow(reading)?),
            Stage::Lookup(lookup) => Stage::Lookup(lookup.follow(reading)?),
            Stage::Unlisted(unlisted) => Stage::Unlisted(unlisted.follow(reading)?),
            #[cfg(feature = "rules")]
            Stage::Ruled(ruled) => Stage::Ruled(ruled.follow(reading)?),
        }))
    }

    fn round(&self) -> Vec<Weighing> {
        match &self.0 {
            Stage::Lookup(Lookup { rows, .. }) | Stage::Unlisted(Unlisted { rows, .. }) => {
                rows.to_vec()
            }
            _ => match self.turn() {
                Turn::Ask(weighing) => vec![weighing],
                Turn::Answer(_) | Turn::Contradiction => Vec::new(),
            },
        }
    }

    fn extent(&self) -> Option<Extent> {
        match &self.0 {
            Stage::Shared(cursor, extents) => Some(extents[cursor.node().index()]),
            Stage::Listed(listed) => Some(listed.extent()),
            Stage::Lookup(lookup) => Some(lookup.extent()),
            Stage::Unlisted(_) => None,
            #[cfg(feature = "rules")]
            Stage::Ruled(_) => None,
        }
    }
}

impl Dag {
    /// Writes out every path, level by level from node 0, unless that takes more than `most_nodes`.
    pub fn unfold(&self, most_nodes: usize) -> Option<Tree> {
        let start = Run::from(self);
        let count = usize::try_from(start.extent()?.positions).ok();
        let mut nodes = Vec::with_capacity(count.filter(|&count| count <= most_nodes)?);
        for visit in Walk::new(start).by_levels() {
            nodes.push(match visit.position.turn() {
                Turn::Ask(weighing) => TreeNode::Weigh { weighing, next: Vec::new() },
                Turn::Answer(verdict) => TreeNode::Verdict(verdict),
                Turn::Contradiction => return None,
            });
            if let Some((before, reading)) = visit.from
                && let TreeNode::Weigh { next, .. } = &mut nodes[before]
            {
                next.push((reading, visit.id));
            }
        }
        Some(Tree { root: 0, nodes })
    }
}
