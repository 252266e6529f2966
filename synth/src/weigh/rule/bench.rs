//! What a rule can ask for: a reading, a sure reading, and whether a set holds a fake.

use crate::weigh::response::Response;
use crate::weigh::{Case, CoinSet, Direction, Problem, Reading, Sign, Weighing};

/// Why a rule does not get to its end.
pub(in crate::weigh) enum Halt {
    /// It needs the reading of this weighing.
    Ask(Weighing),
    Contradiction,
}

pub(super) struct Bench<'a> {
    pub(super) problem: &'a Problem,
    readings: std::slice::Iter<'a, Reading>,
    /// The most lies that have not come to light.
    pub(super) lies: u8,
}

impl<'a> Bench<'a> {
    pub(super) fn new(problem: &'a Problem, readings: &'a [Reading]) -> Self {
        Self { problem, readings: readings.iter(), lies: problem.lies() }
    }

    pub(super) fn has_two_pans(&self) -> bool {
        Response::of(self.problem).two_pans
    }

    pub(super) fn most_fakes(&self) -> u64 {
        *self.problem.fakes().end()
    }

    pub(super) fn pan(&self) -> u64 {
        self.problem.pan_limit().unwrap_or(u64::MAX)
    }

    pub(super) fn suspects(&self) -> CoinSet {
        (1..=self.problem.n()).into()
    }

    pub(super) fn references(&self) -> CoinSet {
        let n = self.problem.n();
        (n + 1..=n + self.problem.reference().available().min(n)).into()
    }

    /// The weighing is only worked out if its reading is not yet known.
    pub(super) fn read(&mut self, weighing: impl FnOnce() -> Weighing) -> Result<Reading, Halt> {
        self.readings.next().copied().ok_or_else(|| Halt::Ask(weighing()))
    }

    pub(super) fn expose_lies(&mut self, count: u8) -> Result<(), Halt> {
        self.lies = self.lies.checked_sub(count).ok_or(Halt::Contradiction)?;
        Ok(())
    }

    /// Repeats a weighing until one reading has come more often than there can be lies.
    pub(super) fn sure(&mut self, weighing: impl Fn() -> Weighing) -> Result<Reading, Halt> {
        let mut seen = Vec::new();
        loop {
            let reading = self.read(&weighing)?;
            seen.push(reading);
            let votes = seen.iter().filter(|&&other| other == reading).count();
            if votes > self.lies.into() {
                self.expose_lies(u8::try_from(seen.len() - votes).unwrap_or(u8::MAX))?;
                return Ok(reading);
            }
        }
    }

    /// How the left coins differ from the right ones, for sure.
    pub(super) fn compare(
        &mut self,
        left: &CoinSet,
        right: &CoinSet,
    ) -> Result<Option<Sign>, Halt> {
        self.sure(|| Weighing { left: left.clone(), right: right.clone() }).map(sign)
    }

    /// The sign that the problem gives every fake, if it gives one.
    pub(super) fn known_sign(&self) -> Option<Sign> {
        match self.problem.direction() {
            Direction::Heavy => Some(Sign::Heavy),
            Direction::Light => Some(Sign::Light),
            Direction::Unknown | Direction::Mixed => None,
        }
    }

    /// A group of `size` genuine coins.
    pub(super) fn clean_group(&mut self, size: u64) -> Result<CoinSet, Halt> {
        let (fakes, n) = (self.most_fakes(), self.problem.n());
        let halvings = u64::BITS - fakes.leading_zeros();
        let pool = u128::from(size) << halvings;
        let fits = |more: u64| {
            size > 0 && pool / 2 <= self.pan().into() && pool + u128::from(more * size) <= n.into()
        };
        let evens = size.trailing_zeros().min(halvings);
        let repeats = fakes >> evens;
        let weighings = u64::from(2 * halvings + evens) + repeats * u64::from(halvings + 1);
        let start = |bench: &Self| bench.suspects().slice(0, size << halvings);
        match self.known_sign() {
            Some(sign) if fits(0) => self.least_fake(start(self), sign, halvings),
            None if fits(repeats) && weighings < 2 * fakes => {
                match self.clean_if_heavy(size, halvings, evens, repeats)? {
                    Some(clean) => Ok(clean),
                    None => self.least_fake(start(self), Sign::Light, halvings),
                }
            }
            _ => self.elected_group(size),
        }
    }

    /// A clean group, or `None` if the fakes are light. Heavy fakes leave every group clean that
    /// the halvings lead to, and light ones are too few to mimic that.
    fn clean_if_heavy(
        &mut self,
        size: u64,
        halvings: u32,
        evens: u32,
        repeats: u64,
    ) -> Result<Option<CoinSet>, Halt> {
        let mut open = self.suspects();
        let mut lightest = |bench: &mut Self| {
            let group = bench.least_fake(open.slice(0, size << halvings), Sign::Heavy, halvings)?;
            open = open.difference(&group);
            Ok(group)
        };
        let first = lightest(self)?;
        if !self.is_even(first.clone(), evens)? {
            return Ok(None);
        }
        for _ in 0..repeats {
            let next = lightest(self)?;
            if self.compare(&first, &next)?.is_some() {
                return Ok(None);
            }
        }
        Ok(Some(first))
    }

    /// Keeps the half with fewer fakes of `sign`, again and again.
    fn least_fake(&mut self, coins: CoinSet, sign: Sign, halvings: u32) -> Result<CoinSet, Halt> {
        (0..halvings).try_fold(coins, |coins, _| {
            let [first, second] = halves(&coins);
            Ok(if self.compare(&first, &second)? == Some(sign) { second } else { first })
        })
    }

    /// Whether the fakes among `coins` divide evenly so many times.
    fn is_even(&mut self, mut coins: CoinSet, halvings: u32) -> Result<bool, Halt> {
        for _ in 0..halvings {
            let [first, second] = halves(&coins);
            if self.compare(&first, &second)?.is_some() {
                return Ok(false);
            }
            coins = first;
        }
        Ok(true)
    }

    /// Compares groups one by one. Most of them hold no fake.
    fn elected_group(&mut self, size: u64) -> Result<CoinSet, Halt> {
        let group = |place: u64| CoinSet::from(place * size + 1..=(place + 1) * size);
        let (known, mut best, mut lead) = (self.known_sign(), group(0), 1);
        let rivals = self.most_fakes() * if known.is_some() { 1 } else { 2 };
        for rival in (1..=rivals).filter(|_| size > 0).map(group) {
            let sign = if lead == 0 { None } else { self.compare(&best, &rival)? };
            // With a known sign the least fake group wins, and else the majority.
            if lead == 0 || known.is_some() && sign == known {
                best = rival;
            }
            lead += if known.is_some() || sign.is_none() { 1 } else { -1 };
        }
        Ok(best)
    }
}

/// The place among `count` that halving leads to, given a test of so many after so many.
pub(super) fn halve(
    mut count: u64,
    mut test: impl FnMut(u64, u64) -> Result<bool, Halt>,
) -> Result<u64, Halt> {
    let mut skip = 0;
    while count > 1 {
        let half = count / 2;
        (skip, count) = if test(skip, half)? { (skip, half) } else { (skip + half, count - half) };
    }
    Ok(skip)
}

/// The second has the odd coin.
pub(super) fn halves(coins: &CoinSet) -> [CoinSet; 2] {
    let first = coins.len() / 2;
    [coins.slice(0, first), coins.slice(first, coins.len() - first)]
}

pub(super) fn is_clean(reading: Reading) -> bool {
    matches!(reading, Reading::Balanced | Reading::Negative | Reading::Count(0))
}

pub(super) fn sign(reading: Reading) -> Option<Sign> {
    match reading {
        Reading::Left => Some(Sign::Heavy),
        Reading::Right => Some(Sign::Light),
        _ => None,
    }
}

pub(super) fn case(fakes: CoinSet, sign: Option<Sign>) -> Case {
    match sign {
        Some(Sign::Light) => Case { light: fakes, ..Case::default() },
        _ => Case { heavy: fakes, ..Case::default() },
    }
}

/// Tests sets for a fake on any scale, if all fakes have one sign.
pub(super) struct Probe {
    /// The coins that are still in doubt at the start.
    pub(super) open: CoinSet,
    /// Genuine coins for the right pan, if there is one.
    ballast: Option<CoinSet>,
    /// The sign of the fakes, once it is known.
    pub(super) sign: Option<Sign>,
}

impl Probe {
    pub(super) fn new(bench: &mut Bench<'_>, clean: u64) -> Result<Self, Halt> {
        let genuine = bench.clean_group(clean)?;
        let ballast = bench.has_two_pans().then(|| genuine.union(&bench.references()));
        Ok(Self { open: bench.suspects().difference(&genuine), ballast, sign: bench.known_sign() })
    }

    pub(super) fn weighing(&self, coins: CoinSet) -> Weighing {
        let right = self.ballast.as_ref().map(|ballast| ballast.slice(0, coins.len()));
        Weighing { left: coins, right: right.unwrap_or_default() }
    }

    pub(super) fn add_ballast(&mut self, genuine: &CoinSet) {
        self.ballast = self.ballast.as_ref().map(|ballast| ballast.union(genuine));
    }

    /// One reading of `coins`, if it shows a fake.
    pub(super) fn alarm(
        &self,
        bench: &mut Bench<'_>,
        coins: impl FnOnce() -> CoinSet,
    ) -> Result<Option<Reading>, Halt> {
        let reading = bench.read(|| self.weighing(coins()))?;
        Ok((!is_clean(reading)).then_some(reading))
    }

    /// Whether `coins` hold a fake, where no reading lies.
    pub(super) fn shows_fake(
        &mut self,
        bench: &mut Bench<'_>,
        coins: impl FnOnce() -> CoinSet,
    ) -> Result<bool, Halt> {
        let alarm = self.alarm(bench, coins)?;
        self.sign = self.sign.or(alarm.and_then(sign));
        Ok(alarm.is_some())
    }
}
