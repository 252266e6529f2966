//! A plan, before and after it is verified.

use super::Problem;
use crate::id::{Fnv, PlanId};
use crate::procedure::{Position, Turn};
use crate::weigh::{CoinSet, Reading, Scale, Verdict, Weighing};

/// One weighing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Step {
    /// Ascending: each coin or stack that is used, and how much of it. The right pan is negative.
    pub take: Vec<(u64, i64)>,
}

impl Step {
    /// The amount of each of the first `coins`.
    pub fn amounts(&self, coins: u64) -> Vec<i64> {
        let mut amounts = vec![0; coins as usize];
        self.take
            .iter()
            .filter(|(coin, _)| (1..=coins).contains(coin))
            .for_each(|&(coin, amount)| amounts[coin as usize - 1] = amount);
        amounts
    }

    /// Who is on each pan.
    pub fn weighing(&self) -> Weighing {
        let pan = |side: i64| -> CoinSet {
            self.take
                .iter()
                .filter(|(_, amount)| amount.signum() == side)
                .map(|&(coin, _)| coin)
                .collect()
        };
        Weighing { left: pan(1), right: pan(-1) }
    }
}

impl From<&Weighing> for Step {
    fn from(Weighing { left, right }: &Weighing) -> Self {
        // More coins than this are illegal anyway, and must not be listed.
        let most = (super::limits::COINS + super::limits::REFERENCES + 1) as usize;
        let mut take: Vec<(u64, i64)> = left
            .iter()
            .take(most)
            .map(|coin| (coin, 1))
            .chain(right.iter().take(most).map(|coin| (coin, -1)))
            .collect();
        take.sort_unstable();
        Self { take }
    }
}

/// A reading. A balance reads -1 if its left pan is heavier, 0 or 1; a pool 0 or 1; a spring its count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Load(pub i64);

impl Load {
    /// The same as a plain problem has it, unless it counts more than that can.
    pub fn reading(self, scale: Scale) -> Option<Reading> {
        match scale {
            Scale::Balance => [Reading::Left, Reading::Balanced, Reading::Right]
                .into_iter()
                .find(|&own| Self::from(own) == self),
            Scale::Pool => Some(if self.0 == 0 { Reading::Negative } else { Reading::Positive }),
            Scale::Spring => self.0.try_into().ok().map(Reading::Count),
        }
    }
}

impl From<Reading> for Load {
    fn from(reading: Reading) -> Self {
        let is_balance = matches!(reading, Reading::Left | Reading::Balanced | Reading::Right);
        Self(reading.index() as i64 - i64::from(is_balance))
    }
}

/// What a plan concludes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// One that a plain problem has too.
    Plain(Verdict),
    /// This coin is fake, or none is.
    Fake(Option<u64>),
    /// This coin is genuine, or none is.
    Genuine(Option<u64>),
    /// Whether there is a fake.
    Any(bool),
}

/// A place in a plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    /// Weigh, and go on at the node of the reading.
    Ask(Step, Vec<(Load, usize)>),
    /// Stop. The verifier fills in an answer that is left out.
    End(Option<Answer>),
}

/// A plan that is not yet verified.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Draft {
    /// The nodes, and the place of the first.
    Tree(Vec<Node>, usize),
    /// The weighings, and the lookup table if there is one.
    Rows(Vec<Step>, Option<Vec<(Vec<Load>, Answer)>>),
}

/// A plan that [`Plan::verify`] has passed.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Depth first, with exactly the readings that can happen.
    pub(super) nodes: Vec<Node>,
    pub(super) rows: Option<Vec<Step>>,
    pub(super) weighings: u32,
    pub(super) total: u64,
    pub(super) reference_coins: u64,
}

impl Plan {
    /// The longest path.
    pub fn weighings(&self) -> u32 {
        self.weighings
    }

    /// The weighings summed over all cases.
    pub fn total_weighings(&self) -> u64 {
        self.total
    }

    /// The reference coins that it uses.
    pub fn reference_coins(&self) -> u64 {
        self.reference_coins
    }

    /// The start of a run.
    pub fn start(&self) -> Run<'_> {
        Run { plan: self, node: 0, done: 0 }
    }

    /// A hash of the plan, and of the keys that change what its readings mean.
    pub fn id(&self, problem: &Problem) -> PlanId {
        let rules = ["weighings", "reference", "pan_limit", "minimize", "stack", "uses"];
        let mut hash = Fnv::default();
        hash.text(rules.iter().fold(problem.keys(), |keys, key| keys.without(key)).arguments());
        for node in &self.nodes {
            if let Node::Ask(step, _) = node {
                hash.numbers(step.take.iter().flat_map(|&(coin, amount)| [coin, amount as u64]));
            }
            hash.numbers([0]);
        }
        hash.id()
    }
}

/// How far a run of a plan has come.
#[derive(Clone)]
pub struct Run<'a> {
    plan: &'a Plan,
    node: usize,
    done: usize,
}

impl Run<'_> {
    fn branches(&self) -> &[(Load, usize)] {
        if let Node::Ask(_, next) = &self.plan.nodes[self.node] { next } else { &[] }
    }
}

impl Position for Run<'_> {
    type Step = Step;
    type Reading = Load;
    type Answer = Answer;

    fn turn(&self) -> Turn<Step, Answer> {
        match &self.plan.nodes[self.node] {
            Node::Ask(step, _) => Turn::Ask(step.clone()),
            Node::End(answer) => answer.clone().map_or(Turn::Contradiction, Turn::Answer),
        }
    }

    fn readings(&self) -> Vec<Load> {
        self.branches().iter().map(|&(reading, _)| reading).collect()
    }

    fn follow(&self, reading: &Load) -> Option<Self> {
        let place = self.branches().binary_search_by_key(reading, |&(own, _)| own).ok()?;
        Some(Self { plan: self.plan, node: self.branches()[place].1, done: self.done + 1 })
    }

    fn round(&self) -> Vec<Step> {
        match (&self.plan.rows, self.turn()) {
            (Some(rows), _) => rows[self.done..].to_vec(),
            (None, Turn::Ask(step)) => vec![step],
            (None, _) => Vec::new(),
        }
    }
}
