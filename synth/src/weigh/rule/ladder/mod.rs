//! One fake and lies: sort the coins by the lies against them, until one is left.

mod build;

pub(super) use build::ladder;

use super::bench::{Bench, Halt, case, halves, is_clean};
use crate::weigh::{Case, CoinSet, Reading, Weighing};

/// The place off the scale.
const OFF: usize = 2;

/// The states in which the last fake is found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ladder {
    /// Each leads only to earlier ones.
    pub rungs: Vec<Rung>,
    /// The first rung, after 0, 1, … lies have come to light.
    pub starts: Vec<usize>,
}

/// A state of a [`Ladder`], and its weighing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rung {
    /// For 0, 1, … lies against them: the coins that would tip the scale to the left, those that
    /// would tip it to the right, and those off it.
    pub coins: Vec<[u64; 3]>,
    /// On a balance, the lies against there being no fake, unless that is ruled out. It is like a
    /// coin that is always off the scale.
    pub none: Option<usize>,
    /// The earlier rung that follows if the reading points to each of those three places. It is
    /// empty when one answer is left.
    pub next: Vec<usize>,
}

pub(super) fn play(bench: &mut Bench<'_>, ladder: &Ladder) -> Result<Case, Halt> {
    let (candidates, may_be_none) = match bench.known_sign() {
        None => (signed_half(bench)?, false),
        known => (case(bench.suspects(), known), bench.problem.fakes().contains(&0)),
    };
    if candidates == Case::default() {
        return Ok(candidates);
    }
    let others = bench.suspects().difference(&candidates.heavy).difference(&candidates.light);
    climb(bench, ladder, &candidates, &others, may_be_none)
}

/// Finds the one fake among the `candidates`, each of which can have one sign only.
pub(super) fn climb(
    bench: &mut Bench<'_>,
    ladder: &Ladder,
    candidates: &Case,
    genuine: &CoinSet,
    may_be_none: bool,
) -> Result<Case, Halt> {
    let Case { heavy, light } = candidates;
    let genuine = genuine.union(&bench.references());
    // On one pan, "no fake" is one more coin. Where it would be tested, the other coins are.
    let extra = bench.problem.n() + 1;
    let mut all = heavy.union(light);
    if may_be_none && !bench.has_two_pans() {
        all = all.union(&(extra..=extra).into());
    }
    let (rungs, exposed) = (&ladder.rungs, usize::from(bench.problem.lies() - bench.lies));
    let mut rung = &rungs[*ladder.starts.get(exposed).ok_or(Halt::Contradiction)?];
    // By the lies against them. The last are cleared.
    let mut classes = vec![CoinSet::default(); exposed];
    classes.push(all);
    loop {
        let parts = deal(&mut classes, rung);
        let [left, right, off] = [0, 1, OFF]
            .map(|place| parts.iter().flat_map(|part| part[place].ranges()).collect::<CoinSet>());
        let cleared: CoinSet = classes.iter().flat_map(CoinSet::ranges).collect();
        if rung.next.is_empty() {
            return Ok(Case { heavy: off.intersection(heavy), light: off.intersection(light) });
        }
        let place = if bench.has_two_pans() {
            let weighing = || {
                let pans = [(&left, &right), (&right, &left)]
                    .map(|(down, up)| down.intersection(heavy).union(&up.intersection(light)));
                let (size, ballast) = (pans[0].len().max(pans[1].len()), genuine.union(&cleared));
                let [left, right] = pans.map(|pan| pan.union(&ballast.slice(0, size - pan.len())));
                Weighing { left, right }
            };
            match bench.read(weighing)? {
                Reading::Left => 0,
                Reading::Right => 1,
                _ => OFF,
            }
        } else {
            let is_turned = left.contains(extra);
            let reading =
                bench.read(|| Weighing { left: if is_turned { off } else { left }, right })?;
            if is_clean(reading) == is_turned { 0 } else { OFF }
        };
        classes = vec![CoinSet::default(); parts.len()];
        classes.push(cleared);
        for (lies, part) in parts.iter().enumerate() {
            for (own, coins) in part.iter().enumerate() {
                let class = &mut classes[lies + usize::from(own != place)];
                *class = class.union(coins);
            }
        }
        rung = &rungs[rung.next[place]];
    }
}

/// Fills the rung's places with the coins that have the fewest lies against them.
fn deal(classes: &mut [CoinSet], rung: &Rung) -> Vec<[CoinSet; 3]> {
    let mut take = |count: u64| {
        let mut taken = CoinSet::default();
        for class in classes.iter_mut() {
            let more = class.slice(0, count - taken.len());
            (*class, taken) = (class.difference(&more), taken.union(&more));
        }
        taken
    };
    rung.coins.iter().map(|parts| parts.map(&mut take)).collect()
}

/// The coins of a weighing that surely tips, with the signs that this leaves them, or none.
///
/// Two weighings cover all coins. Each is repeated until it has mostly been level, and then the
/// other has its turn.
fn signed_half(bench: &mut Bench<'_>) -> Result<Case, Halt> {
    let (n, sure) = (bench.problem.n(), bench.lies + 1);
    let size = 2 * n.div_ceil(4);
    let pans = [0, n - size].map(|skip| halves(&bench.suspects().slice(skip, size)));
    // For each weighing, how often it read left, level and right.
    let (mut votes, mut turn) = ([[0_u8; 3]; 2], 0);
    while votes[turn][Reading::Balanced.index()] < sure {
        let [left, right] = pans[turn].clone();
        let reading = bench.read(|| Weighing { left: left.clone(), right: right.clone() })?;
        votes[turn][reading.index()] += 1;
        let [down, level, up] = votes[turn];
        if down.max(up) == sure {
            let outvoted = |[a, b, c]: [u8; 3]| a + b + c - a.max(b).max(c);
            bench.expose_lies(votes.into_iter().map(outvoted).sum())?;
            let (heavy, light) = if down == sure { (left, right) } else { (right, left) };
            return Ok(Case { heavy, light });
        }
        let is_other_open = votes[1 - turn][Reading::Balanced.index()] < sure;
        if reading == Reading::Balanced && is_other_open && (level > down + up || level == sure) {
            turn = 1 - turn;
        }
    }
    Ok(Case::default())
}
