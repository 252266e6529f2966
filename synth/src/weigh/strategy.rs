//! A verified plan in any form, whether a search found it or a file held it.

use std::sync::Arc;

#[cfg(feature = "rules")]
use super::Rule;
use super::searched::Bound;
use super::verify::{self, Fault, Method};
use super::{Dag, Figures, Minimize, Plan, Problem, Proof, Tree, Weighing, bound};
use crate::{Budget, Status, Stop};

/// How a plan is held.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Form {
    /// Shared states, or fixed rows.
    Plan(Arc<Plan>),
    /// Every step of an adaptive plan, with its coins named.
    Listed(Arc<Tree>),
    /// An adaptive plan that can be run and saved, but not listed.
    #[cfg(feature = "rules")]
    Rule(Arc<Rule>),
}

impl From<Plan> for Form {
    fn from(plan: Plan) -> Self {
        Self::Plan(plan.into())
    }
}

#[cfg(feature = "rules")]
impl From<Rule> for Form {
    fn from(rule: Rule) -> Self {
        Self::Rule(rule.into())
    }
}

impl From<Tree> for Form {
    fn from(tree: Tree) -> Self {
        Self::Listed(tree.into())
    }
}

/// A plan that the verifier has passed, and what is proven about it.
#[derive(Clone, Debug)]
pub struct Strategy {
    pub(super) problem: Problem,
    pub(super) form: Form,
    pub(super) figures: Figures,
    pub(super) method: Method,
    pub(super) bound: Bound,
    pub(super) total_lower_bound: Option<u128>,
    /// `None` once the plan is proven best.
    pub(super) stop: Option<Stop>,
    /// For a rule, the best plan that has shared states.
    pub(super) runner_up: Option<Box<Self>>,
}

impl Strategy {
    /// Verifies a plan from anywhere. It does not search, so it is [`Status::Optimal`] only if it
    /// meets a bound that needs no search. A [`Tree`] loses the branches that cannot happen.
    ///
    /// ```
    /// use weighplan_synth::weigh::{Plan, Problem, Strategy, Weighing};
    /// use weighplan_synth::{Budget, Keys, Status};
    ///
    /// let keys = Keys::new().with("n", 3).with("direction", "heavy").with("adaptive", false);
    /// let row = Weighing { left: (1..=1).into(), right: (2..=2).into() };
    /// let plan = Plan::Fixed(vec![row]);
    /// let strategy = Strategy::verify(&Problem::from_keys(&keys)?, plan.into(), &Budget::default())?;
    /// assert_eq!(strategy.status(), Status::Optimal);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify(problem: &Problem, form: Form, budget: &Budget) -> Result<Self, Fault> {
        let judged = verify::form(problem, &form, budget)?;
        let form = match form {
            Form::Listed(tree) => verify::pruned(problem, &tree)?.into(),
            form => form,
        };
        Ok(Self::unsearched(problem, form, judged))
    }

    /// Sets what the verifier has `judged` beside the bounds that need no search.
    pub(super) fn unsearched(problem: &Problem, form: Form, judged: (Figures, Method)) -> Self {
        let mut bound = bound::without_search(problem);
        let least_total = (problem.minimize() == Minimize::Average).then(|| {
            bound.proof = Proof::LeastTotal { searched: false };
            super::adaptive::least_total_at_start(problem)
        });
        Self::beside(bound, least_total, problem, form, judged).unless_best(Stop::Unsearched)
    }

    /// Sets what the verifier has judged beside a bound that is proven for its problem.
    pub(super) fn beside(
        bound: Bound,
        total_lower_bound: Option<u128>,
        problem: &Problem,
        form: Form,
        (figures, method): (Figures, Method),
    ) -> Self {
        let (problem, stop, runner_up) = (problem.clone(), Some(Stop::Unsearched), None);
        Self { problem, form, figures, method, bound, total_lower_bound, stop, runner_up }
    }

    /// The verifier's figures decide what is called optimal, and not the search's own word.
    pub(super) fn unless_best(self, stop: Stop) -> Self {
        let meets_bound = match self.total_lower_bound {
            Some(least) => self.figures.total_weighings == Some(least),
            None => self.figures.weighings == self.bound.weighings,
        };
        Self { stop: (!meets_bound).then_some(stop), ..self }
    }

    /// Notes that its file calls it optimal. That proves nothing, so the status stays.
    #[must_use]
    pub fn claimed_optimal(self) -> Self {
        Self { stop: self.stop.map(|_| Stop::Claimed), ..self }
    }

    /// The problem that it solves.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The plan.
    pub fn form(&self) -> &Form {
        &self.form
    }

    /// The weighings, if they are fixed in advance.
    pub fn rows(&self) -> Option<&[Weighing]> {
        let Form::Plan(plan) = &self.form else { return None };
        if let Plan::Fixed(rows) = &**plan { Some(rows) } else { None }
    }

    /// The shared states, if the plan is held so.
    pub fn dag(&self) -> Option<&Dag> {
        let Form::Plan(plan) = &self.form else { return None };
        if let Plan::Adaptive(dag) = &**plan { Some(dag) } else { None }
    }

    /// The rule, if the plan is one.
    #[cfg(feature = "rules")]
    #[doc(hidden)]
    pub fn rule(&self) -> Option<&Rule> {
        if let Form::Rule(rule) = &self.form { Some(rule) } else { None }
    }

    /// A longer plan that is held as shared states, for uses that this one's [`Form`] does not allow.
    pub fn runner_up(&self) -> Option<&Self> {
        self.runner_up.as_deref()
    }

    /// The plan's costs.
    pub fn figures(&self) -> Figures {
        self.figures
    }

    /// How it was verified.
    pub fn method(&self) -> Method {
        self.method
    }

    /// [`Status::Optimal`] or [`Status::Feasible`].
    pub fn status(&self) -> Status {
        if self.stop.is_none() { Status::Optimal } else { Status::Feasible }
    }

    /// The least worst case that is not ruled out.
    pub fn lower_bound(&self) -> u32 {
        self.bound.weighings
    }

    /// With `minimize = average`, the least total of weighings that is not ruled out.
    pub fn total_lower_bound(&self) -> Option<u128> {
        self.total_lower_bound
    }

    /// The argument for the lower bound on what the problem minimizes.
    pub fn proof(&self) -> &Proof {
        &self.bound.proof
    }

    /// Why the plan is not proven best.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }
}
