//! The JSON of a plan that is a rule.

use serde::{Deserialize, Serialize};
use weighplan_synth::weigh::{CoinSet, Confirm, Halving, Ladder, Problem, Rule, Rung, Weighing};

use super::compact::Compact;
use crate::json::Integer;

type Count = Integer<u64>;
type SavedRung = (Vec<[Count; 3]>, Option<usize>, Vec<usize>);

#[derive(Serialize, Deserialize)]
pub(super) struct SavedLadder {
    rungs: Vec<SavedRung>,
    starts: Vec<usize>,
}

impl SavedLadder {
    fn of(Ladder { rungs, starts }: &Ladder) -> Self {
        let rung = |Rung { coins, none, next }: &Rung| {
            (coins.iter().map(|parts| parts.map(Integer)).collect(), *none, next.clone())
        };
        Self { rungs: rungs.iter().map(rung).collect(), starts: starts.clone() }
    }

    fn ladder(&self) -> Ladder {
        let rung = |(coins, none, next): &SavedRung| Rung {
            coins: coins.iter().map(|parts| parts.each_ref().map(|count| count.0)).collect(),
            none: *none,
            next: next.clone(),
        };
        Ladder { rungs: self.rungs.iter().map(rung).collect(), starts: self.starts.clone() }
    }
}

/// `docs/formats.md` describes it.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum SavedRule {
    Sweep {
        clean: Count,
        reach: Vec<Vec<Count>>,
    },
    Sift {
        clean: Count,
        table: Vec<Vec<[Count; 2]>>,
    },
    Confirm {
        clean: Count,
        group: Count,
        parts: u8,
        blocks: Vec<Count>,
        ladder: Option<SavedLadder>,
    },
    Ladder(SavedLadder),
    Halving {
        block: Count,
        voted: u8,
        stride: u8,
    },
    Pairs,
    Blocks(Vec<(u64, Compact)>),
    /// The first and last coin of each run, on each pan.
    Rows(Vec<[Vec<[Count; 2]>; 2]>),
}

fn cells<A, B>(table: &[Vec<A>], convert: impl Fn(&A) -> B) -> Vec<Vec<B>> {
    table.iter().map(|row| row.iter().map(&convert).collect()).collect()
}

impl SavedRule {
    pub(super) fn of(rule: &Rule) -> Option<Self> {
        let runs = |pan: &CoinSet| {
            pan.ranges().map(|run| [*run.start(), *run.end()].map(Integer)).collect()
        };
        Some(match *rule {
            Rule::Sweep { clean, ref reach } => {
                Self::Sweep { clean: Integer(clean), reach: cells(reach, |&count| Integer(count)) }
            }
            Rule::Sift { clean, ref table } => Self::Sift {
                clean: Integer(clean),
                table: cells(table, |entry| entry.map(Integer)),
            },
            Rule::Confirm(Confirm { clean, group, parts, ref blocks, ref ladder }) => {
                Self::Confirm {
                    clean: Integer(clean),
                    group: Integer(group),
                    parts,
                    blocks: blocks.iter().copied().map(Integer).collect(),
                    ladder: ladder.as_deref().map(SavedLadder::of),
                }
            }
            Rule::Ladder(ref ladder) => Self::Ladder(SavedLadder::of(ladder)),
            Rule::Halving(Halving { block, voted, stride }) => {
                Self::Halving { block: Integer(block), voted, stride }
            }
            Rule::Pairs => Self::Pairs,
            Rule::Blocks(ref blocks) => Self::Blocks(
                blocks.iter().map(|(size, dag)| (*size, Compact::of_dag(dag))).collect(),
            ),
            Rule::Rows(ref rows) => {
                Self::Rows(rows.iter().map(|row| [runs(&row.left), runs(&row.right)]).collect())
            }
            _ => return None,
        })
    }

    pub(super) fn rule(&self, problem: &Problem) -> Option<Rule> {
        let pan =
            |runs: &Vec<[Count; 2]>| runs.iter().map(|[first, last]| first.0..=last.0).collect();
        Some(match self {
            Self::Sweep { clean, reach } => {
                Rule::Sweep { clean: clean.0, reach: cells(reach, |count| count.0) }
            }
            Self::Sift { clean, table } => Rule::Sift {
                clean: clean.0,
                table: cells(table, |[reach, group]| [reach.0, group.0]),
            },
            Self::Confirm { clean, group, parts, blocks, ladder } => Rule::Confirm(Confirm {
                clean: clean.0,
                group: group.0,
                parts: *parts,
                blocks: blocks.iter().map(|block| block.0).collect(),
                ladder: ladder.as_ref().map(|saved| saved.ladder().into()),
            }),
            Self::Ladder(saved) => Rule::Ladder(saved.ladder()),
            Self::Halving { block, voted, stride } => {
                Rule::Halving(Halving { block: block.0, voted: *voted, stride: *stride })
            }
            Self::Pairs => Rule::Pairs,
            Self::Blocks(blocks) => {
                let block = |(size, plan): &(u64, Compact)| {
                    Some((*size, plan.dag(&problem.block(*size)?)?))
                };
                Rule::Blocks(blocks.iter().map(block).collect::<Option<_>>()?)
            }
            Self::Rows(rows) => Rule::Rows(
                rows.iter()
                    .map(|[left, right]| Weighing { left: pan(left), right: pan(right) })
                    .collect(),
            ),
        })
    }
}
