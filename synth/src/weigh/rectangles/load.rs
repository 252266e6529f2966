//! How hard a set of rectangles is for the weighings that are left.

use std::array::from_fn;

/// One fake lies among the coins of one side, and one among those of the other. The longer is first.
pub(super) type Rectangle = (u32, u32);

/// Large rectangles cannot be split into even thirds, so their cases count for more. Each strain
/// counts those of the rectangles from some length on, and a state can bear about 1 of each.
struct Strain {
    /// What the short side adds to the length.
    short: f32,
    /// The length at which a case has half its weight, with `FITTED_AT` weighings, and its growth.
    length: (f32, f32),
    /// How often the length is squared, which makes the rise steeper.
    squarings: u32,
    /// The full weight of a case, and its growth with each weighing.
    weight: (f32, f32),
}

/// A logistic fit to states that can only just be solved, or only just not, in 3 to 8 weighings.
/// The strains are those of all rectangles, the large, the largest and the thin.
const STRAINS: [Strain; 4] = [
    Strain { short: 0.694, length: (7.265, 1.533), squarings: 1, weight: (1.386, 0.996) },
    Strain { short: 1.284, length: (18.43, 1.575), squarings: 2, weight: (2.035, 0.955) },
    Strain { short: 1.453, length: (26.55, 1.656), squarings: 3, weight: (3.336, 0.961) },
    Strain { short: -1.171, length: (56.04, 1.834), squarings: 2, weight: (62.53, 0.866) },
];
const FITTED_AT: u32 = 5;

/// Fewer weighings than this borrow its strains. They then look easy, and the stars decide.
const FEWEST_FITTED: u32 = 3;

/// The odds against a state grow as e to the power of so many times a strain.
const STEEPNESS: f32 = 32.0;

/// With so many squarings, (1 + x / n)^n is close to e^x, and is the same on every machine.
const EXP_SQUARINGS: u32 = 12;

/// The factors by which some rectangles raise the odds against a state, one for each strain.
pub(super) type Odds = [f32; 4];

/// The odds against the empty state: a strain of 1 makes them even.
pub(super) const EMPTY: Odds = [1.0 / steep(1.0); 4];

const fn squared(number: f32, times: u32) -> f32 {
    if times == 0 { number } else { squared(number * number, times - 1) }
}

const fn steep(strain: f32) -> f32 {
    squared(1.0 + strain * (STEEPNESS / (1 << EXP_SQUARINGS) as f32), EXP_SQUARINGS)
}

/// What a number of weighings can do.
pub(super) struct Level {
    /// The most cases that they can tell apart.
    pub(super) room: u32,
    /// The readings without a 1. No two cases that share a coin can both end in one of those.
    pub(super) corners: u32,
    lengths: [f32; 4],
    weights: [f32; 4],
    /// The most cases that so many stars can have between them, from none on.
    stars: Vec<u32>,
}

impl Level {
    pub(super) fn new(weighings: u32) -> Self {
        // Aigner's sequence: 1, 1, 2, 4... stars whose sizes are ever shorter sums of binomials.
        let (mut stars, mut size, mut binomial) = (vec![0], 1 << weighings, 1);
        for block in 0..=weighings {
            for _ in 0..1 << block.saturating_sub(1) {
                stars.push(stars[stars.len() - 1] + size);
            }
            size -= binomial;
            binomial = binomial * (weighings - block) / (block + 1);
        }
        let power = |base: f32, times| (0..times).fold(1.0, |power: f32, _| power * base);
        let fitted = weighings.max(FEWEST_FITTED);
        let grown = |(at, growth)| at * power(growth, fitted) / power(growth, FITTED_AT);
        let room = 3_u32.pow(weighings);
        let lengths = STRAINS.map(|strain| grown(strain.length));
        let weights = STRAINS.map(|strain| grown(strain.weight) / room as f32);
        Self { room, corners: 1 << weighings, lengths, weights, stars }
    }

    /// Single cases fit wherever there is room, and add nothing.
    pub(super) fn odds(&self, rectangles: &[Rectangle]) -> Odds {
        let mut strains = [0.0; 4];
        for &(long, short) in rectangles.iter().filter(|&&(long, _)| long > 1) {
            strains = from_fn(|kind| {
                let length =
                    (long as f32 + STRAINS[kind].short * short as f32) / self.lengths[kind];
                let rise = squared(length, STRAINS[kind].squarings);
                strains[kind] + (long * short) as f32 * self.weights[kind] * rise / (1.0 + rise)
            });
        }
        strains.map(steep)
    }

    /// The odds that a state cannot be solved. An estimate that proves nothing.
    pub(super) fn hardness(&self, rectangles: &[Rectangle]) -> f32 {
        self.odds(rectangles).iter().zip(EMPTY).map(|(odds, empty)| odds * empty).sum()
    }

    /// Whether the descending rectangles would fit if each fell apart into stars, which is easier.
    pub(super) fn has_room_for(&self, rectangles: &[Rectangle]) -> bool {
        let (mut stars, mut cases) = (0, 0);
        rectangles.iter().all(|&(long, short)| {
            (stars, cases) = (stars + short as usize, cases + long * short);
            cases <= self.stars.get(stars).copied().unwrap_or(self.room)
        })
    }
}
