//! Picks the proof that suits a plan.

use super::Fault;
use crate::Budget;
use crate::weigh::{Figures, Form, Plan, Problem};

/// How a plan was shown to be right. Each is a proof for all cases and all lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Every case was played under every pattern of lies.
    Replay,
    /// Each state was checked by how many fakes lie in each class of its coins.
    Classes,
    /// No coin shares enough pools with a few others to hide behind them.
    Overlaps,
    /// No two coins are weighed together so often that the fakes could outvote one.
    Votes,
    /// Sums of the readings spell out the coins.
    Digits,
    /// The conditions of a rule's proof were checked, and its tables entry by entry.
    Induction,
    /// The same as [`Method::Overlaps`] but for a few coins, which the known number of fakes decides.
    Count,
    /// Every coin is weighed against the first, which sorts them into two weights.
    Ranks,
}

impl Method {
    /// One word for it, as JSON has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Replay => "replay",
            Self::Classes => "classes",
            Self::Overlaps => "overlaps",
            Self::Votes => "votes",
            Self::Digits => "digits",
            Self::Induction => "induction",
            Self::Count => "count",
            Self::Ranks => "ranks",
        }
    }
}

pub(in crate::weigh) fn form(
    problem: &Problem,
    form: &Form,
    budget: &Budget,
) -> Result<(Figures, Method), Fault> {
    match form {
        Form::Listed(tree) => Ok((super::tree(problem, tree, budget)?, Method::Replay)),
        #[cfg(feature = "rules")]
        Form::Rule(_) if !problem.is_adaptive() => Err(Fault::Adaptive),
        #[cfg(feature = "rules")]
        Form::Rule(rule) => super::rule(problem, rule),
        Form::Plan(plan) => match &**plan {
            Plan::Adaptive(dag) => Ok((super::dag(problem, dag)?, Method::Classes)),
            Plan::Fixed(rows) => super::rows::by_any_method(problem, rows),
        },
    }
}
