//! The rules by which a first plan picks its next weighing.

use std::cmp::Reverse;

use crate::weigh::adaptive::model::Model;
use crate::weigh::adaptive::state::{Part, State};
use crate::weigh::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// Learn what whole classes can tell, then cut the largest. All classes shrink in step, through
    /// the same sizes, so the states grow with the logarithm of `n`, but steeply with the fakes.
    Wide {
        /// Without counterweights, it may weigh half of a class against the other half.
        halves: bool,
        /// Of classes that are as large, it cuts the one that may hold the most fakes, or the fewest.
        fullest: bool,
    },
    /// Chase one fake at a time, by halving a group that is as likely as not to hold one. The states
    /// grow with `n` times the fakes.
    Narrow,
    /// Settle one coin at a time. It has the smallest states, and the longest paths.
    Single,
}

/// Coins of one class on the left, and of one or none on the right. Genuine coins even the pans.
#[derive(Clone, Copy, Debug)]
pub(super) struct Test {
    classes: [usize; 2],
    coins: [u64; 2],
}

impl Test {
    fn against_genuine(class: usize, coins: u64) -> Self {
        Self { classes: [class; 2], coins: [coins, 0] }
    }

    fn against(left: usize, right: usize, coins: u64) -> Self {
        Self { classes: [left, right], coins: [coins; 2] }
    }

    /// The weighing, if it is legal.
    pub(super) fn split(self, model: &Model, state: &State) -> Option<Vec<Part>> {
        let (sizes, [left, right]) = (state.sizes(), self.coins);
        let on = |class, pan: usize| if class == self.classes[pan] { self.coins[pan] } else { 0 };
        let fits = self.classes.iter().all(|&class| on(class, 0) + on(class, 1) <= sizes[class]);
        let part = |(class, &size)| Part::new(size, on(class, 0), on(class, 1));
        let is_legal = (1..=model.pan_limit).contains(&left.max(right))
            && left.abs_diff(right) <= state.ballast(model)
            && (right == 0 || model.response.two_pans);
        (fits && is_legal).then(|| sizes.iter().enumerate().map(part).collect())
    }
}

/// Tests of which the most even is taken, unless none of them tells anything.
type Round = Vec<Test>;

impl Style {
    /// False if the plan would clearly be too long, or have too many states.
    pub(super) fn has_a_chance(self, root: &State) -> bool {
        let coins = root.sizes().iter().sum::<u64>();
        let cancels = root.blocks().flat_map(|block| block.factors).any(|factor| factor.cancels());
        let most_coins = match self {
            // A level balance clears no coin while fakes can cancel.
            _ if cancels => 3 * u64::from(limits::WEIGHINGS),
            Self::Wide { .. } => u64::MAX,
            Self::Narrow if root.hidden_fakes() < 2 => u64::MAX,
            Self::Narrow => 100_000,
            Self::Single => 2 * u64::from(limits::WEIGHINGS),
        };
        coins <= most_coins
    }

    /// The rounds to try, in order. Some test of some round tells two cases apart.
    pub(super) fn rounds(self, model: &Model, state: &State) -> impl Iterator<Item = Round> {
        let mut rising: Vec<usize> = (0..state.sizes().len()).collect();
        rising.sort_by_key(|&class| state.sizes()[class]);
        let own = match self {
            Self::Wide { halves, fullest } => wide(model, state, &rising, halves, fullest),
            Self::Narrow => narrow(model, state, &rising),
            Self::Single => Vec::new(),
        };
        own.into_iter().chain(single(model, state, rising))
    }
}

fn wide(model: &Model, state: &State, rising: &[usize], halves: bool, fullest: bool) -> Vec<Round> {
    let (sizes, base) = (state.sizes(), if model.response.two_pans { 3_u64 } else { 2 });
    let cuts_left = |class: usize| (sizes[class] - 1).checked_ilog(base);
    let mut whole: Round =
        rising.iter().map(|&class| Test::against_genuine(class, sizes[class])).collect();
    for (place, &one) in rising.iter().enumerate().filter(|_| model.response.two_pans) {
        let alike = rising[place + 1..].iter().filter(|&&other| cuts_left(other) == cuts_left(one));
        whole.extend(
            alike.map(|&other| Test { classes: [one, other], coins: [sizes[one], sizes[other]] }),
        );
    }
    // With small pans, fresh coins make a better counterweight than genuine ones.
    let is_crowd = |class: usize| sizes[class] > 2 * model.pan_limit;
    if let Some(&crowd) = rising.last().filter(|&&class| is_crowd(class)) {
        whole.extend(rising.iter().map(|&class| Test::against(class, crowd, sizes[class])));
    }
    let fakes = |class: usize| i32::from(state.most_fakes_in(class)) * if fullest { 1 } else { -1 };
    let mut order: Vec<usize> = rising.iter().copied().filter(|&class| sizes[class] > 1).collect();
    order.sort_by_key(|&class| Reverse((cuts_left(class), fakes(class))));
    let cuts = order.into_iter().flat_map(|class| {
        let size = sizes[class];
        let power = base.pow((size - 1).min(model.pan_limit).ilog(base));
        let coins = if is_crowd(class) { model.pan_limit } else { power };
        let unit = coins.div_ceil(base);
        let units = if halves { size.div_ceil(unit) / 2 } else { 1 };
        [
            Test { classes: [class; 2], coins: [coins, coins.min(size - coins)] },
            Test::against_genuine(class, coins),
            Test::against(class, class, (size / 2).min(units * unit)),
        ]
    });
    [whole].into_iter().chain(cuts.map(|test| vec![test])).collect()
}

fn narrow(model: &Model, state: &State, rising: &[usize]) -> Vec<Round> {
    let (sizes, suspicions) = (state.sizes(), state.suspicions());
    let open: Vec<usize> =
        rising.iter().copied().filter(|&class| suspicions[class].genuine).collect();
    let most = model.pan_limit.min(state.ballast(model));
    let power_within = |coins: u64| 1 << coins.min(most).max(1).ilog2();
    let mut tests = Vec::new();
    if let Some((&rest, chased)) = open.split_last() {
        for &class in chased {
            // The whole class tells something only while a lie may stand behind its last reading.
            tests.push(Test::against_genuine(class, sizes[class]));
            tests.push(Test::against_genuine(class, power_within(sizes[class] - 1)));
        }
        // Hwang's generalised binary splitting.
        let fakes = u64::from(state.most_fakes_in(rest));
        let share = (sizes[rest] - fakes + 1) / fakes;
        let coins = if share > model.pan_limit && most > 0 { most } else { power_within(share) };
        tests.push(Test::against_genuine(rest, coins));
    }
    tests.into_iter().map(|test| vec![test]).collect()
}

/// Single coins tell apart all that can be. Comparing across classes first keeps the classes few.
fn single(model: &Model, state: &State, rising: Vec<usize>) -> impl Iterator<Item = Round> + use<> {
    let has_ballast = state.ballast(model) > 0;
    let classes = rising.len();
    let across = (1..classes).flat_map(|later| (0..later).map(move |place| (place, Some(later))));
    let within = (0..classes).map(|place| (place, Some(place)));
    let alone = (0..classes).map(|place| (place, None));
    alone.take_while(move |_| has_ballast).chain(across).chain(within).map(move |(left, right)| {
        let classes = [rising[left], rising[right.unwrap_or(left)]];
        vec![Test { classes, coins: [1, right.is_some().into()] }]
    })
}
