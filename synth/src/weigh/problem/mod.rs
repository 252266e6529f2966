//! A validated weighing problem.

mod builder;
mod keys;
pub(super) mod words;

use std::ops::RangeInclusive;

pub use builder::ProblemBuilder;
use num_bigint::BigUint;
pub use words::{Direction, Find, Instrument, Minimize, Scale};

use super::{Reading, limits};

/// The spare coins that are known to be genuine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reference {
    /// At most this many, which may be none.
    UpTo(u64),
    /// As many as the plan wants.
    Unlimited,
}

impl Reference {
    /// The most that a plan may use. No weighing has a use for more than there are suspects.
    pub fn available(self) -> u64 {
        match self {
            Self::UpTo(count) => count,
            Self::Unlimited => limits::COINS,
        }
    }
}

/// A weighing problem whose keys agree with each other. [`Problem::from_keys`] makes one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    n: u64,
    weighings: Option<u32>,
    reference: Reference,
    adaptive: bool,
    fakes: RangeInclusive<u64>,
    direction: Direction,
    find: Find,
    pan_limit: Option<u64>,
    lies: u8,
    scale: Scale,
    minimize: Minimize,
}

impl Problem {
    /// The problem of finding every fake among a few of the coins, with no lie and no cap.
    #[doc(hidden)]
    pub fn block(&self, n: u64) -> Option<Self> {
        let (find, minimize) = (Find::All, Minimize::Worst);
        let block =
            Self { n, fakes: 0..=n, find, minimize, lies: 0, weighings: None, ..self.clone() };
        (1..=super::limits::FAKES).contains(&n).then_some(block)
    }

    /// The problems on the same coins whose plans serve for this one too, itself first: those that
    /// ask for the whole case, or have no reference coin.
    #[cfg(feature = "rules")]
    pub(super) fn harder(&self) -> Vec<Self> {
        let mut all = vec![self.clone()];
        if self.find != Find::All && (self.find != Find::Coins || self.has_two_signs()) {
            all.push(Self { find: Find::All, ..self.clone() });
        }
        if self.reference != Reference::UpTo(0) && self.scale == Scale::Balance {
            all.extend(
                all.clone().into_iter().map(|one| Self { reference: Reference::UpTo(0), ..one }),
            );
        }
        all
    }

    /// The same with every weighing fixed in advance.
    #[cfg(feature = "rules")]
    pub(super) fn fixed(&self) -> Self {
        Self { adaptive: false, minimize: Minimize::Worst, ..self.clone() }
    }

    /// The number of suspect coins.
    pub fn n(&self) -> u64 {
        self.n
    }

    /// The cap on weighings.
    pub fn weighings(&self) -> Option<u32> {
        self.weighings
    }

    /// The spare genuine coins.
    pub fn reference(&self) -> Reference {
        self.reference
    }

    /// Whether a weighing may depend on earlier readings.
    pub fn is_adaptive(&self) -> bool {
        self.adaptive
    }

    /// The fewest and the most fakes.
    pub fn fakes(&self) -> RangeInclusive<u64> {
        self.fakes.clone()
    }

    /// How the fakes differ.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// Whether a fake may be heavy or light.
    pub(super) fn has_two_signs(&self) -> bool {
        matches!(self.direction, Direction::Unknown | Direction::Mixed)
    }

    /// What the plan must determine.
    pub fn find(&self) -> Find {
        self.find
    }

    /// The most coins on one pan or in one pool.
    pub fn pan_limit(&self) -> Option<u64> {
        self.pan_limit
    }

    /// The most readings that may be wrong.
    pub fn lies(&self) -> u8 {
        self.lies
    }

    /// The instrument.
    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// What makes one plan better than another.
    pub fn minimize(&self) -> Minimize {
        self.minimize
    }

    /// Every reading that the scale can show, in the order of [`Reading::index`].
    pub fn readings(&self) -> Vec<Reading> {
        match self.scale {
            Scale::Balance => vec![Reading::Left, Reading::Balanced, Reading::Right],
            Scale::Pool => vec![Reading::Negative, Reading::Positive],
            Scale::Spring => (0..=*self.fakes.end() as u8).map(Reading::Count).collect(),
        }
    }

    /// The number of possible truths, such as "coin 5 is light".
    pub fn cases(&self) -> BigUint {
        self.cases_if(self.direction)
    }

    /// A lower bound on the verdicts that any plan lists.
    #[doc(hidden)]
    pub fn fewest_verdicts(&self) -> BigUint {
        match self.find {
            Find::All => self.cases(),
            Find::Coins => self.cases_if(Direction::Heavy),
            Find::Direction | Find::Count => BigUint::from(1_u8),
        }
    }

    pub(super) fn cases_if(&self, direction: Direction) -> BigUint {
        let mut subsets = BigUint::from(1_u8);
        let mut cases = BigUint::ZERO;
        for count in 0..=*self.fakes.end() {
            if self.fakes.contains(&count) {
                cases += match direction {
                    Direction::Mixed => &subsets << count,
                    Direction::Unknown if count > 0 => &subsets << 1,
                    _ => subsets.clone(),
                };
            }
            subsets = subsets * (self.n - count) / (count + 1);
        }
        cases
    }
}
