//! Weighing problems: find the fakes among `n` coins with a balance, pooled tests or a spring scale.

mod adaptive;
mod bound;
mod capacity;
#[cfg(feature = "proofs")]
pub mod certify;
mod coins;
mod count;
#[cfg(feature = "proofs")]
#[doc(hidden)]
pub mod explain;
mod fixed;
#[cfg(feature = "rules")]
mod id;
pub mod limits;
#[cfg(test)]
mod naive;
mod outcome;
pub(crate) mod pack;
mod plan;
#[cfg(feature = "rules")]
mod portfolio;
mod problem;
mod proof;
#[cfg(feature = "rules")]
mod rectangles;
mod remedy;
mod response;
#[cfg(feature = "rules")]
mod rule;
mod run;
mod searched;
mod solve;
mod strategy;
mod triage;
pub mod verify;

pub use capacity::{CapacityError, capacity};
pub use coins::CoinSet;
#[cfg(feature = "rules")]
pub use id::LISTED_STEPS;
pub use outcome::{Capacity, Figures, Finding, Outcome, Remedy, Solution, SolveError};
pub use plan::{
    Action, Class, ClassIndex, Cursor, Dag, Edge, Node, Plan, Reading, Sign, Step, Suspects,
    Suspicion, Tree, TreeNode, Verdict, Weighing,
};
#[cfg(feature = "rules")]
pub use portfolio::best_plan;
#[cfg(feature = "rules")]
pub(crate) use portfolio::best_plan_within;
#[doc(hidden)]
pub use problem::Instrument;
pub(crate) use problem::words::words;
pub use problem::{Direction, Find, Minimize, Problem, ProblemBuilder, Reference, Scale};
pub use proof::{Case, Proof};
pub use remedy::remedies;
#[cfg(feature = "rules")]
#[doc(hidden)]
pub use rule::{Confirm, Halving, Ladder, Rule, Rung};
#[doc(hidden)]
pub use run::{Remaining, Run};
#[cfg(not(feature = "rules"))]
pub(crate) use solve::finding_within as best_plan_within;
pub use solve::solve;
pub use strategy::{Form, Strategy};
pub use triage::Triage;

pub use crate::id::PlanId;
