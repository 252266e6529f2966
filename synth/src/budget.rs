//! How long a search may run, and how it reports to whoever waits for it.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::parallel::{self, ThreadError};

/// Searches count their work in ticks of about ten nanoseconds of optimised code.
const TICKS_PER_EFFORT: u64 = 100;

/// The clock is read once in this many ticks.
const CLOCK_PERIOD: u64 = 1 << 14;

/// An amount of search work, counted in steps and not by a clock, so that the same effort gives the
/// same result everywhere. A million units take about a second in an optimised build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effort(pub u64);

impl Effort {
    /// The default of the command and the library: a few seconds.
    pub const DEFAULT: Self = Self(5_000_000);
    /// The default of the macros, which run unoptimised while somebody types.
    pub const MACRO: Self = Self(100_000);

    pub(crate) fn ticks(self) -> u64 {
        self.0.saturating_mul(TICKS_PER_EFFORT)
    }
}

/// Why a search ended before it had settled its question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The effort was spent.
    Effort,
    /// The time limit passed.
    Time,
    /// [`Monitor::cancel`] was called.
    Cancelled,
    /// The search reached its memory cap.
    Memory,
    /// The problem is too large to search, so the result is a construction. More effort does not help.
    Size,
    /// The plan came from a file, and no search was made.
    Unsearched,
    /// The same, and the file calls the plan optimal.
    Claimed,
}

impl Stop {
    /// One word for it, as JSON has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Effort => "effort",
            Self::Time => "time",
            Self::Cancelled => "interrupted",
            Self::Memory => "memory",
            Self::Size => "size",
            Self::Unsearched => "unsearched",
            Self::Claimed => "claimed",
        }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Effort => "the effort ran out",
            Self::Time => "the time limit passed",
            Self::Cancelled => "the search was interrupted",
            Self::Memory => "the search reached its memory cap",
            Self::Size => "the problem is too large to search further",
            Self::Unsearched => "no search was made",
            Self::Claimed => "only its file claims that it is optimal",
        })
    }
}

/// The limits of one search.
#[derive(Clone, Debug)]
pub struct Budget {
    allowance: Allowance,
    threads: Option<NonZeroUsize>,
    monitor: Monitor,
}

#[derive(Clone, Copy, Debug)]
enum Allowance {
    Effort(Effort),
    Time { start: Instant, limit: Duration },
}

impl Default for Budget {
    fn default() -> Self {
        Self::effort(Effort::DEFAULT)
    }
}

impl Budget {
    /// A deterministic budget: the result depends on the problem and `effort` alone.
    pub fn effort(effort: Effort) -> Self {
        Self::new(Allowance::Effort(effort))
    }

    /// A budget by the clock, which starts now and is shared by every search that gets this budget.
    pub fn time_limit(limit: Duration) -> Self {
        Self::new(Allowance::Time { start: Instant::now(), limit })
    }

    fn new(allowance: Allowance) -> Self {
        Self { allowance, threads: None, monitor: Monitor::default() }
    }

    /// Uses at most this many threads, in place of one for each core. The result does not change.
    /// Without the `parallel` feature a search always has one thread.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Reports to `monitor`, and obeys its [`Monitor::cancel`].
    #[must_use]
    pub fn monitored(self, monitor: &Monitor) -> Self {
        Self { monitor: monitor.clone(), ..self }
    }

    /// Runs `search` with a full meter, on this budget's threads.
    pub(crate) fn run<T: Send>(
        &self,
        search: impl FnOnce(&Meter) -> T + Send,
    ) -> Result<T, ThreadError> {
        let meter = self.meter();
        parallel::run(self.threads, || search(&meter))
    }

    /// A full meter, for a search that needs neither threads nor a deep stack.
    pub(crate) fn meter(&self) -> Meter {
        let (ticks, deadline) = match self.allowance {
            Allowance::Effort(effort) => (effort.ticks(), None),
            // The last tenth is kept for verifying and writing the result.
            Allowance::Time { start, limit } => (u64::MAX, start.checked_add(limit - limit / 10)),
        };
        Meter { ticks, spent: AtomicU64::new(0), deadline, monitor: self.monitor.clone() }
    }
}

/// A handle by which another thread watches a search, or ends it early.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    cancelled: AtomicBool,
    states: AtomicU64,
    lower_bound: AtomicU64,
    /// One more than the best cost, so that 0 can mean that there is none.
    best: AtomicU64,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The states, or candidate plans, looked at.
    pub states: u64,
    /// The least cost that is not ruled out.
    pub lower_bound: u64,
    /// The cost of the best result so far.
    pub best: Option<u64>,
}

impl Monitor {
    /// Makes the search return its best result so far.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// The latest figures.
    pub fn progress(&self) -> Progress {
        Progress {
            states: self.0.states.load(Relaxed),
            lower_bound: self.0.lower_bound.load(Relaxed),
            best: self.0.best.load(Relaxed).checked_sub(1),
        }
    }
}

/// What is left of a budget while a search spends it.
#[derive(Debug)]
pub(crate) struct Meter {
    ticks: u64,
    spent: AtomicU64,
    deadline: Option<Instant>,
    monitor: Monitor,
}

impl Meter {
    /// Pays for work, and fails once the budget is gone.
    pub(crate) fn charge(&self, ticks: u64) -> Result<(), Stop> {
        let before = self.spent.fetch_add(ticks, Relaxed);
        let after = before.saturating_add(ticks);
        if after > self.ticks {
            Err(Stop::Effort)
        } else if before / CLOCK_PERIOD != after / CLOCK_PERIOD {
            self.check()
        } else {
            Ok(())
        }
    }

    /// Fails if the budget is gone, reading the clock.
    pub(crate) fn check(&self) -> Result<(), Stop> {
        if self.monitor.0.cancelled.load(Relaxed) {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Time)
        } else if self.left() == 0 {
            Err(Stop::Effort)
        } else {
            Ok(())
        }
    }

    /// The ticks paid so far. How far threads overran the end depends on timing, so that is left out.
    pub(crate) fn spent(&self) -> u64 {
        self.spent.load(Relaxed).min(self.ticks)
    }

    pub(crate) fn left(&self) -> u64 {
        self.ticks - self.spent()
    }

    /// Runs one phase on at most `ticks`, and on at most `percent` of the effort and time left.
    pub(crate) fn phase<T>(&self, ticks: u64, percent: u32, phase: impl FnOnce(&Self) -> T) -> T {
        let now = Instant::now();
        let part = Self {
            ticks: ticks
                .min(self.left().div_ceil(100).saturating_mul(percent.into()))
                .min(self.left()),
            spent: AtomicU64::new(0),
            deadline: self
                .deadline
                .map(|end| now + end.saturating_duration_since(now) / 100 * percent),
            monitor: self.monitor.clone(),
        };
        let result = phase(&part);
        self.spent.fetch_add(part.spent(), Relaxed);
        result
    }

    /// Whether a clock ends the search, so that its result need not be the same everywhere.
    pub(crate) fn is_timed(&self) -> bool {
        self.deadline.is_some()
    }

    /// Gives up the rest of an effort. How much of it racing threads had spent when something else
    /// stopped them depends on timing, and must not reach the result.
    pub(crate) fn forfeit(&self, stop: Stop) -> Stop {
        if stop != Stop::Memory {
            return stop;
        }
        self.spent.store(self.ticks, Relaxed);
        Stop::Effort
    }

    /// A meter of its own, for the little work that is done even when the budget is gone.
    pub(crate) fn extra(&self, ticks: u64) -> Self {
        Self { ticks, spent: AtomicU64::new(0), deadline: None, monitor: Monitor::default() }
    }

    /// The whole effort once more. The clock and Ctrl-C still hold.
    #[cfg(any(feature = "rules", feature = "screen"))]
    pub(crate) fn renewed(&self) -> Self {
        Self { spent: AtomicU64::new(0), monitor: self.monitor.clone(), ..*self }
    }

    pub(crate) fn report_states(&self, more: u64) {
        self.monitor.0.states.fetch_add(more, Relaxed);
    }

    pub(crate) fn report_bounds(&self, lower_bound: u64, best: Option<u64>) {
        self.monitor.0.lower_bound.store(lower_bound, Relaxed);
        self.monitor.0.best.store(best.map_or(0, |best| best.saturating_add(1)), Relaxed);
    }
}
