//! Judges plans, ours and other people's. It shares no logic with any search.
//!
//! [`rows`] and [`tree`] replay every case under every pattern of lies. [`dag`] reasons about how
//! many fakes lie in each class of coins, so its cost does not grow with the number of coins.

mod cases;
mod covers;
mod dag;
mod digits;
mod fault;
#[cfg(feature = "rules")]
mod induction;
mod lied;
mod method;
mod overlap;
mod possible;
mod ranks;
mod rows;
mod rules;
mod scale;
mod tree;
mod votes;

#[doc(hidden)]
pub use cases::{lie_patterns, runs};
pub use dag::dag;
pub use fault::{Breach, Fault, Flaw, Place};
#[cfg(feature = "rules")]
pub(super) use induction::rule;
#[cfg(feature = "rules")]
pub(super) use lied::explaining;
pub use lied::lied;
pub use method::Method;
pub(super) use method::form;
pub(super) use overlap::uncleared;
pub use overlap::{Elimination, OVERLAP_COINS};
#[doc(hidden)]
pub use possible::Possible;
pub(super) use possible::pruned;
pub(super) use rows::decode;
pub use rows::{Decoded, decode_table, rows};
pub use tree::tree;

/// The most pairs of a case and a pattern of lies that are replayed one by one.
pub const REPLAY_LIMIT: u64 = 1 << 23;

/// The most weighings that one replay makes, summed over all those pairs.
pub const REPLAY_WEIGHINGS: u64 = 1 << 28;

#[cfg(test)]
mod tests;
