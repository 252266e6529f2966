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
mod id;
pub mod limits;
#[cfg(test)]
mod naive;
mod outcome;
pub(crate) mod pack;
mod plan;
mod portfolio;
mod problem;
mod proof;
mod rectangles;
mod remedy;
mod response;
mod rule;
mod run;
mod searched;
mod solve;
mod strategy;
mod triage;
pub mod verify;

pub use capacity::{CapacityError, capacity};
pub use coins::CoinSet;
pub(crate) use id::Fnv;
pub use id::{LISTED_STEPS, PlanId};
pub use outcome::{Capacity, Figures, Finding, Outcome, Remedy, Solution, SolveError};
pub use plan::{
    Action, Class, ClassIndex, Cursor, Dag, Edge, Node, Plan, Reading, Sign, Step, Suspects,
    Suspicion, Tree, TreeNode, Verdict, Weighing,
};
pub use portfolio::best_plan;
pub(crate) use portfolio::best_plan_within;
#[doc(hidden)]
pub use problem::Instrument;
pub(crate) use problem::words::words;
pub use problem::{Direction, Find, Minimize, Problem, ProblemBuilder, Reference, Scale};
pub use proof::{Case, Proof};
pub use remedy::remedies;
#[doc(hidden)]
pub use rule::{Confirm, Halving, Ladder, Rule, Rung};
#[doc(hidden)]
pub use run::{Remaining, Run};
pub use solve::solve;
pub use strategy::{Form, Strategy};
pub use triage::Triage;
