//! Finds, proves and verifies strategies for weighings, tables of tests, screenings and puzzles.
//!
//! Every family has the same pipeline: [`Keys`] become a validated problem, a search under a
//! [`Budget`] yields a decision graph, and a verifier that shares no logic with the search passes it
//! before it is returned.

#[macro_use]
mod message;

mod algebra;
mod budget;
pub mod decision;
#[doc(hidden)]
pub mod digits;
mod id;
#[cfg(feature = "identify")]
pub mod identify;
pub mod invariant;
mod keys;
mod limit;
mod parallel;
pub mod partition;
#[doc(hidden)]
pub mod procedure;
#[cfg(feature = "screen")]
pub mod screen;
mod status;
mod syntax;
pub mod variant;
pub mod weigh;

pub use budget::{Budget, Effort, Monitor, Progress, Stop};
pub use keys::{KeyError, Keys};
pub use limit::LimitError;
pub use parallel::ThreadError;
pub use petgraph;
pub use status::Status;
