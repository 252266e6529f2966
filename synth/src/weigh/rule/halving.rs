//! A spring scale and several fakes: all groups with fakes are halved in one round.
//!
//! How many fakes lie in each first half is read off far fewer weighings than there are groups, by
//! Lindström's method with signs. Weighings are numbered from 0, and a number is read as a set of
//! bits. Summing the readings of all subsets of a number, with alternating signs, cancels the groups
//! of every smaller number, and leaves its own as the digits of a binary number.
//!
//! Against lies, the groups that are left are weighed together now and then. If a fake is missing
//! from them, the groups of the last check that passed are counted again, one by one.

use super::bench::{Bench, Halt, case, halves};
use crate::weigh::{Case, CoinSet, Weighing};

/// The numbers of a [`Rule::Halving`](super::Rule::Halving).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Halving {
    /// The coins in each of the first groups, which are counted one by one.
    pub block: u64,
    /// In so many rounds, each weighing is repeated until it outvotes the lies.
    pub voted: u8,
    /// After those, one check follows every so many rounds.
    pub stride: u8,
}

#[derive(Clone)]
struct Group {
    coins: CoinSet,
    fakes: u64,
}

/// Where a group's count shows: in the sum for a weighing, from a binary digit on.
#[derive(Clone, Copy)]
struct Place {
    owner: u32,
    digit: u32,
}

impl Place {
    /// 1 if `weighing` takes the group's first half, -1 if its second, and 0 if neither.
    fn sign(self, weighing: u32) -> i64 {
        let high_bits = (0..self.digit).fold(self.owner, |bits, _| bits & (bits - 1));
        if weighing & high_bits == 0 { alternation(weighing & self.owner) } else { 0 }
    }
}

fn alternation(bits: u32) -> i64 {
    1 - 2 * i64::from(bits.count_ones() % 2)
}

/// How a count is taken: by one reading, or by enough to outvote the lies.
type Counter = fn(&mut Bench<'_>, &dyn Fn() -> CoinSet) -> Result<u64, Halt>;

fn once(bench: &mut Bench<'_>, coins: &dyn Fn() -> CoinSet) -> Result<u64, Halt> {
    Ok(bench.read(|| Weighing { left: coins(), right: CoinSet::default() })?.index() as u64)
}

fn by_votes(bench: &mut Bench<'_>, coins: &dyn Fn() -> CoinSet) -> Result<u64, Halt> {
    Ok(bench.sure(|| Weighing { left: coins(), right: CoinSet::default() })?.index() as u64)
}

fn all_coins(groups: &[Group]) -> CoinSet {
    groups.iter().flat_map(|group| group.coins.ranges()).collect()
}

fn all_fakes(groups: &[Group]) -> u64 {
    groups.iter().map(|group| group.fakes).sum()
}

fn is_found(groups: &[Group]) -> bool {
    groups.iter().all(|group| group.coins.len() == 1)
}

/// The groups with fakes, unless one has too many. A count that settles a group may be a lie, so
/// its coins are counted singly from then on.
fn tidied(groups: Vec<Group>) -> Option<Vec<Group>> {
    let mut kept = Vec::new();
    for group in groups.into_iter().filter(|group| group.fakes > 0) {
        if group.coins.len().checked_sub(group.fakes)? == 0 {
            let single = |coin| Group { coins: (coin..=coin).into(), fakes: 1 };
            kept.extend(group.coins.iter().map(single));
        } else {
            kept.push(group);
        }
    }
    Some(kept)
}

pub(super) fn play(bench: &mut Bench<'_>, rule: Halving) -> Result<Case, Halt> {
    let blocks = tidied(blocks(bench, rule.block)?).ok_or(Halt::Contradiction)?;
    let sure = rounds(bench, blocks, rule.voted, by_votes)?;
    // The states that have passed a check. Each that has found the fakes is one vote for them.
    let mut trail: Vec<Vec<Group>> = Vec::new();
    loop {
        let groups = trail.last().unwrap_or(&sure);
        let votes = trail.iter().filter(|groups| is_found(groups)).count();
        if is_found(groups) && (trail.is_empty() || votes >= bench.lies.into()) {
            return Ok(case(all_coins(groups), bench.known_sign()));
        }
        match rounds(bench, groups.clone(), rule.stride, once) {
            Err(Halt::Ask(weighing)) => return Err(Halt::Ask(weighing)),
            Ok(next)
                if bench.lies == 0 || once(bench, &|| all_coins(&next))? == all_fakes(&sure) =>
            {
                trail.push(next)
            }
            _ => step_back(bench, &mut trail)?,
        }
    }
}

/// Goes back to a state whose groups still count all the fakes. Each step shows one more lie.
fn step_back(bench: &mut Bench<'_>, trail: &mut Vec<Vec<Group>>) -> Result<(), Halt> {
    loop {
        bench.expose_lies(1)?;
        let Some(mut groups) = trail.pop() else { return Ok(()) };
        let fakes = all_fakes(&groups);
        for group in &mut groups {
            group.fakes = once(bench, &|| group.coins.clone())?;
        }
        if let Some(groups) = tidied(groups).filter(|groups| all_fakes(groups) == fakes) {
            trail.push(groups);
            return Ok(());
        }
    }
}

fn rounds(
    bench: &mut Bench<'_>,
    mut groups: Vec<Group>,
    rounds: u8,
    count: Counter,
) -> Result<Vec<Group>, Halt> {
    for _ in 0..rounds {
        let (mut next, open): (Vec<_>, Vec<_>) =
            groups.into_iter().partition(|group| group.coins.len() == 1);
        let fullest: u64 = open.iter().map(|group| group.coins.len().div_ceil(2)).sum();
        let together = if fullest <= bench.pan() { open.len().max(1) } else { 1 };
        for groups in open.chunks(together) {
            next.extend(halved(bench, groups, count)?);
        }
        groups = tidied(next).ok_or(Halt::Contradiction)?;
    }
    Ok(groups)
}

/// The coins in groups of `size`. With a known number of fakes the last is not weighed.
fn blocks(bench: &mut Bench<'_>, size: u64) -> Result<Vec<Group>, Halt> {
    let (mut open, (least, most)) = (bench.suspects(), bench.problem.fakes().into_inner());
    let (mut groups, mut unseen) = (Vec::new(), most);
    while !open.is_empty() && unseen > 0 {
        let coins = open.slice(0, size);
        open = open.difference(&coins);
        let is_known = least == most && open.is_empty();
        let fakes = if is_known { unseen } else { by_votes(bench, &|| coins.clone())? };
        unseen = unseen.checked_sub(fakes).ok_or(Halt::Contradiction)?;
        groups.push(Group { coins, fakes });
    }
    Ok(groups)
}

/// A weighing has one digit more than its number has bits, and its last may be of any size.
fn places(groups: &[Group]) -> Vec<Place> {
    let mut next = Place { owner: 0, digit: 0 };
    let place = |group: &Group| {
        let (own, digit) = (next, next.digit + group.fakes.ilog2() + 1);
        let is_full = digit > own.owner.count_ones();
        next =
            if is_full { Place { owner: own.owner + 1, digit: 0 } } else { Place { digit, ..own } };
        own
    };
    groups.iter().map(place).collect()
}

fn halved(bench: &mut Bench<'_>, groups: &[Group], count: Counter) -> Result<Vec<Group>, Halt> {
    let places = places(groups);
    // For each weighing: the fakes in the first halves, each times its sign.
    let mut sums = Vec::new();
    for weighing in 0..=places.last().map_or(0, |place| place.owner) {
        let signed = || groups.iter().zip(&places).map(|(group, at)| (group, at.sign(weighing)));
        let taken = |(group, sign): (&Group, i64)| {
            let half =
                halves(&group.coins).into_iter().nth(usize::from(sign < 0)).filter(|_| sign != 0);
            half.unwrap_or_default().ranges().collect::<Vec<_>>()
        };
        let turned: u64 =
            signed().filter(|(_, sign)| *sign < 0).map(|(group, _)| group.fakes).sum();
        sums.push(count(bench, &|| signed().flat_map(taken).collect())? as i64 - turned as i64);
    }
    let mut parts = Vec::new();
    for (group, place) in groups.iter().zip(places).rev() {
        let subsets = (0..=place.owner).filter(|subset| subset & place.owner == *subset);
        let digits: i64 = subsets.map(|subset| alternation(subset) * sums[subset as usize]).sum();
        let first = digits >> place.digit;
        let second = u64::try_from(first).ok().and_then(|first| group.fakes.checked_sub(first));
        let counts = [first as u64, second.ok_or(Halt::Contradiction)?];
        sums.iter_mut().zip(0..).for_each(|(sum, weighing)| *sum -= first * place.sign(weighing));
        parts.extend(
            halves(&group.coins)
                .into_iter()
                .zip(counts)
                .map(|(coins, fakes)| Group { coins, fakes }),
        );
    }
    Ok(parts)
}
