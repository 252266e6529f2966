//! What the id of a weighing plan covers.

use petgraph::visit::EdgeRef;

use super::{
    Action, CoinSet, Dag, Direction, Find, Ladder, Rule, Run, Scale, Strategy, Verdict, Weighing,
};
use crate::id::{Fnv, PlanId};
use crate::procedure::{Position, Turn, Walk};

/// The id of an adaptive plan with more steps than this is that of its compact form, so that it
/// takes no walk. Its JSON holds that form too.
#[doc(hidden)]
pub const LISTED_STEPS: u128 = 250_000;

impl Strategy {
    /// The same in every release, and for every form of one plan. It covers the keys that change
    /// what the readings mean, and not those that only say which plans are allowed or best.
    pub fn id(&self) -> PlanId {
        let (problem, mut hash) = (&self.problem, Fnv::default());
        let (least, most) = problem.fakes().into_inner();
        hash.numbers([problem.n(), least, most, problem.lies().into()]);
        // Keys that mean the same are worded alike, and a plan read back from text must keep its id.
        let direction = match problem.direction() {
            _ if most == 0 || problem.scale() == Scale::Pool => Direction::Heavy,
            Direction::Mixed if most == 1 => Direction::Unknown,
            direction => direction,
        };
        let is_all = problem.find() == Find::Coins && !problem.has_two_signs();
        let find = if is_all { Find::All } else { problem.find() };
        hash.text(format_args!("{direction} {find} {}", problem.scale()));
        hash.numbers([problem.is_adaptive().into()]);
        let start = self.start_unlisted();
        let is_long = start.extent().is_none_or(|extent| extent.positions > LISTED_STEPS);
        if self.rule().is_some() {
            // A rule works out its weighings from these too.
            hash.numbers([
                problem.pan_limit().unwrap_or(0),
                problem.reference().available().min(problem.n()),
            ]);
        }
        match (self.rows(), self.dag()) {
            _ if self.rule().is_some() => self.rule().into_iter().for_each(|rule| hash.rule(rule)),
            (Some(rows), _) => rows.iter().for_each(|row| hash.weighing(row)),
            (_, Some(dag)) if is_long => hash.states(dag),
            _ => hash.steps(start),
        }
        hash.id()
    }
}

impl Fnv {
    /// No coin has the number 0, so that ends a set.
    fn coins(&mut self, coins: &CoinSet) {
        self.numbers(coins.ranges().flat_map(|run| [*run.start(), *run.end()]).chain([0]));
    }

    fn weighing(&mut self, Weighing { left, right }: &Weighing) {
        self.coins(left);
        self.coins(right);
    }

    /// The verdicts of a verified plan follow from its weighings.
    fn steps(&mut self, start: Run<'_>) {
        for visit in Walk::new(start) {
            let reading = visit.from.map_or(0, |(_, reading)| reading.index());
            self.bytes([reading as u8, visit.branches as u8]);
            if visit.branches > 0
                && let Turn::<_, Verdict>::Ask(weighing) = visit.position.turn()
            {
                self.weighing(&weighing);
            }
        }
    }

    fn rule(&mut self, rule: &Rule) {
        self.text(rule.name());
        match rule {
            Rule::Sweep { clean, reach } => {
                self.numbers(reach.iter().flatten().chain([clean]).copied())
            }
            Rule::Sift { clean, table } => {
                self.numbers(table.iter().flatten().flatten().chain([clean]).copied())
            }
            Rule::Confirm(rule) => {
                self.numbers([rule.clean, rule.group, rule.parts.into()]);
                self.numbers(rule.blocks.iter().copied());
                rule.ladder.iter().for_each(|ladder| self.ladder(ladder));
            }
            Rule::Ladder(ladder) => self.ladder(ladder),
            Rule::Halving(rule) => {
                self.numbers([rule.block, rule.voted.into(), rule.stride.into()])
            }
            Rule::Pairs => {}
            Rule::Blocks(blocks) => blocks.iter().for_each(|(_, dag)| self.states(dag)),
            Rule::Rows(rows) => rows.iter().for_each(|row| self.weighing(row)),
        }
    }

    fn ladder(&mut self, ladder: &Ladder) {
        self.numbers(ladder.starts.iter().map(|&start| start as u64));
        for rung in &ladder.rungs {
            self.numbers(rung.coins.iter().flatten().copied());
            self.numbers(rung.next.iter().chain(&rung.none).map(|&next| next as u64));
        }
    }

    fn states(&mut self, dag: &Dag) {
        self.numbers([dag.root.index() as u64]);
        for index in dag.graph.node_indices() {
            let node = &dag.graph[index];
            self.numbers([node.classes.len() as u64, (node.action == Action::Weigh).into()]);
            self.numbers(
                node.classes.iter().flat_map(|class| [class.size, class.left, class.right]),
            );
            let mut edges: Vec<_> = dag.graph.edges(index).collect();
            edges.sort_unstable_by_key(|edge| edge.weight().reading);
            for edge in edges {
                self.numbers([edge.weight().reading.index() as u64, edge.target().index() as u64]);
                let moves = edge.weight().moves.iter().flatten();
                self.numbers(moves.map(|class| class.map_or(0, |class| class.get() as u64 + 1)));
            }
        }
    }
}
