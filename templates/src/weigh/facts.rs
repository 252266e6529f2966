//! The result and its proof, in sentences.

use num_bigint::BigUint;
use serde::Serialize;
use weighplan_synth::Keys;
use weighplan_synth::weigh::verify::Method;
use weighplan_synth::weigh::{Case, Finding, Minimize, Problem, Proof, Remedy, Strategy, Verdict};

use super::scale::Words;
use super::wording::Wording;
use crate::procedure::{self, Facts};
use crate::prose::{counted, grouped, sentence};
use crate::{Format, Options};

pub(super) fn proof(finding: &Finding) -> Option<&Proof> {
    match finding {
        Finding::Solved(strategy) => Some(strategy.proof()),
        Finding::Impossible { proof, .. } => Some(proof),
        Finding::Undecided { .. } => None,
    }
}

pub(super) fn lower_bound(finding: &Finding) -> Option<u32> {
    match finding {
        Finding::Solved(strategy) => Some(strategy.lower_bound()),
        Finding::Impossible { lower_bound, .. } => *lower_bound,
        Finding::Undecided { lower_bound, .. } => Some(*lower_bound),
    }
}

/// A mean number of weighings.
#[derive(Serialize)]
pub(super) struct Average {
    /// The total over the number of cases, not reduced, so that both can be read off.
    fraction: String,
    decimal: String,
    text: String,
}

impl Average {
    pub(super) fn new(total: u128, problem: &Problem) -> Self {
        let cases = problem.cases();
        let scaled = BigUint::from(total) * 10_000_u32;
        let exact = &scaled % &cases == BigUint::ZERO;
        let rounded = (scaled + &cases / 2_u8) / &cases;
        let mut decimal = format!("{}.{:04}", &rounded / 10_000_u32, &rounded % 10_000_u32);
        if exact {
            decimal = decimal.trim_end_matches('0').trim_end_matches('.').to_owned();
        }
        let fraction = format!("{total}/{cases}");
        let text = format!("{fraction} {} {decimal}", if exact { '=' } else { '≈' });
        Self { fraction, decimal, text }
    }
}

impl Wording<'_> {
    pub(super) fn facts(
        self,
        finding: &Finding,
        remedies: &[Remedy],
        options: &Options,
        format: Format,
    ) -> Facts {
        let (problem, reason) = (self.problem, self.reason(finding));
        let strategy = if let Finding::Solved(strategy) = finding { Some(strategy) } else { None };
        let figures = strategy.map(Strategy::figures);
        // A page in a crate's docs has no command behind it.
        let is_signed = options.origin.is_some() || format != Format::Markdown;
        let reference_coins = figures.map_or(0, |figures| figures.reference_coins);
        // The warnings take a trial of the plan, which only the formats that show them pay for.
        let warns = options.template.is_some()
            || matches!(format, Format::Markdown | Format::Html | Format::Rust | Format::C);
        let cell =
            |number: Option<u128>| number.map(|number| number.to_string()).unwrap_or_default();
        let counts_only =
            format!("The numbers in a step count {}s, and name none.", self.scale.words.coin);
        Facts {
            title: self.title(finding),
            status: Some(finding.status()),
            command: format!("weighplan weigh {}", problem.keys().arguments()),
            made_by: is_signed.then(|| options.command("weigh", &problem.keys(), format)),
            caveat: options.caveat(),
            plan_id: strategy.map(|strategy| strategy.id().to_string()),
            decoding: strategy.map(|strategy| self.decoding(strategy)).unwrap_or_default(),
            roll: self.names.are_labels().then(|| {
                let all = self.coins(&(1..=problem.n()).into());
                format!("In order, the {}s are {all}.", self.scale.words.coin)
            }),
            question: self.question(),
            result: self.result(finding),
            proof: proof(finding).map(Proof::name),
            stopped: finding.stop().map(|stop| stop.name()),
            grounds: match proof(finding) {
                Some(Proof::Twins(..)) | None => reason.clone(),
                Some(proof) => proof.argument(problem),
            },
            argument: self.argument(finding),
            on_average: problem.minimize() == Minimize::Average,
            longest: figures.map(|figures| figures.weighings),
            verification: strategy.map(|strategy| self.verification(strategy)),
            remarks: references(reference_coins).into_iter().collect(),
            warning: self.scale.is_assay.then(|| self.premise()),
            assumptions: self.assumptions(reference_coins, strategy.filter(|_| warns)),
            remedies: remedies.iter().map(|remedy| self.remedy(remedy)).collect(),
            legend: self.legend(),
            shared_note: options.shared.then_some(counts_only),
            figures: vec![
                ("status", finding.status().to_string()),
                ("weighings", cell(figures.map(|figures| figures.weighings.into()))),
                ("lower_bound", cell(lower_bound(finding).map(u128::from))),
                ("reference_coins", cell(figures.map(|figures| figures.reference_coins.into()))),
                ("cases", problem.cases().to_string()),
                ("total_weighings", cell(figures.and_then(|figures| figures.total_weighings))),
                ("reason", reason.clone()),
            ],
            reason,
        }
    }

    /// What is known, in a sentence or two that start with the status.
    fn result(self, finding: &Finding) -> String {
        let weighing = self.scale.words.weighing;
        let needs = |bound: u32| format!("Every plan needs at least {}.", self.weighings(bound));
        match finding {
            Finding::Solved(strategy) => self.solved(strategy),
            Finding::Impossible { lower_bound: None, .. } => {
                format!("Impossible, with any number of {weighing}s.")
            }
            Finding::Impossible { lower_bound: Some(bound), .. } => {
                let cap = self.problem.weighings().unwrap_or(bound.saturating_sub(1));
                format!("Impossible in {}. {}", self.weighings(cap), needs(*bound))
            }
            Finding::Undecided { lower_bound, .. } => format!("Undecided. {}", needs(*lower_bound)),
        }
    }

    fn solved(self, strategy: &Strategy) -> String {
        let (problem, weighing) = (self.problem, self.scale.words.weighing);
        let worst = self.weighings(strategy.figures().weighings);
        let mean = |total| Average::new(total, problem).text;
        let (cost, bound) = match (problem.minimize(), strategy.figures().total_weighings) {
            (Minimize::Average, Some(total)) => (
                format!(
                    "{} {weighing}s on average, and at most {}",
                    mean(total),
                    strategy.figures().weighings
                ),
                strategy.total_lower_bound().map(|least| format!("{} on average", mean(least))),
            ),
            _ => (worst, None),
        };
        let bound = bound.unwrap_or_else(|| self.weighings(strategy.lower_bound()));
        match strategy.stop() {
            None => format!("Optimal: {cost}."),
            Some(stop) => {
                format!(
                    "Feasible: {cost}, not proven best, since {stop}. The lower bound is {bound}."
                )
            }
        }
    }

    /// The argument for the lower bound, or why the search has no answer, as a clause.
    pub(super) fn reason(self, finding: &Finding) -> String {
        let labelled = |Case { heavy, light }: Case| self.verdict(&Verdict::All { heavy, light });
        match finding {
            Finding::Impossible { proof: Proof::Twins(one, other), .. }
                if self.names.are_labels() =>
            {
                let [one, other] = [one, other].map(|case| labelled(case.clone()));
                format!("no weighing tells \"{one}\" from \"{other}\"")
            }
            Finding::Solved(strategy) => strategy.proof().explain(self.problem),
            Finding::Impossible { proof, .. } => proof.explain(self.problem),
            Finding::Undecided { stop, .. } => {
                format!("{stop} before a plan was found or ruled out")
            }
        }
    }

    /// Why the result holds, in sentences.
    fn argument(self, finding: &Finding) -> Vec<String> {
        let (problem, Words { weighing, reading, .. }) = (self.problem, self.scale.words);
        let mut sentences = Vec::new();
        if let Some(Proof::Counting { .. } | Proof::FirstWeighing { .. }) = proof(finding) {
            let count = problem.readings().len();
            sentences.push(format!(
                "A {weighing} has {count} possible {reading}s, so two {weighing}s can end in at most {} ways, three in {}, and so on.", count.pow(2), count.pow(3)
            ));
            sentences.push("A case is one possible truth, and two cases with different verdicts must not end in the same way.".to_owned());
            if problem.lies() > 0 {
                sentences.push(format!(
                    "Each case takes up several endings, one for each way in which its {reading}s can be wrong."
                ));
            }
        }
        sentences.push(sentence(&self.reason(finding)));
        sentences
    }

    /// What the verifier saw.
    fn verification(self, strategy: &Strategy) -> String {
        let figures = strategy.figures();
        let (cases, weighing) = (grouped(self.problem.cases()), self.scale.words.weighing);
        if cases == "1" {
            return "Verified in the one case.".to_owned();
        }
        let Words { coin, fake, reading, .. } = self.scale.words;
        let unlisted = match strategy.method() {
            Method::Overlaps => Some(format!(
                "overlaps: the {fake}s cannot cover the {weighing}s of another {coin}"
            )),
            Method::Count => Some(format!(
                "overlaps: few {coin}s can hide behind the {fake}s, and the number of {fake}s decides those"
            )),
            Method::Votes => Some(format!(
                "overlaps: the {fake}s cannot outvote the {weighing}s of another {coin}"
            )),
            Method::Ranks => Some(format!("ranks: every {coin} is weighed against the first")),
            Method::Digits => {
                Some(format!("algebra: sums of the {reading}s spell out the {fake}s"))
            }
            Method::Induction => strategy.rule().map(|rule| {
                format!(
                    "induction: it follows the rule `{}`, whose conditions and tables were checked",
                    rule.name()
                )
            }),
            _ => None,
        };
        if let Some(how) = unlisted {
            return format!("Verified for all {cases} cases by {how}.");
        }
        // The result gives the average if that is what counts, and it is no news if all cases are alike.
        let alike = |total| self.problem.cases() * figures.weighings == BigUint::from(total);
        match figures.total_weighings {
            Some(total) if self.problem.minimize() == Minimize::Worst && !alike(total) => {
                let mean = Average::new(total, self.problem).text;
                format!("Verified in all {cases} cases, which take {mean} {weighing}s on average.")
            }
            _ if self.problem.lies() > 0 => {
                format!(
                    "Verified in all {cases} cases, wherever a wrong {} falls.",
                    self.scale.words.reading
                )
            }
            _ => format!("Verified in all {cases} cases."),
        }
    }

    pub(super) fn remedy(self, remedy: &Remedy) -> procedure::Remedy {
        let (key, takes) = (remedy.key, self.weighings(remedy.weighings));
        let flag = match (key, remedy.value.as_deref()) {
            ("adaptive", Some("true") | None) => "no --non-adaptive".to_owned(),
            (_, None) => format!("no --{}", key.replace('_', "-")),
            ("n", Some(n)) => format!("n = {n}"),
            (_, Some(value)) => Keys::new().with(key, value).arguments(),
        };
        let (coin, weighing) = (self.scale.words.coin, self.scale.words.weighing);
        let change = match (key, remedy.value.as_deref()) {
            ("weighings", _) => None,
            ("reference", Some("1")) => Some("with a spare genuine coin".to_owned()),
            ("reference", _) => Some("with spare genuine coins".to_owned()),
            ("find", Some("coins")) => Some("without telling heavy from light".to_owned()),
            ("adaptive", _) => Some(format!("if a {weighing} may depend on earlier ones")),
            ("direction", Some(value)) => Some(format!("if every fake is known to be {value}")),
            ("pan_limit", None) => Some(format!("with no limit on the {coin}s in a {weighing}")),
            ("n", Some(n)) => Some(format!("for {}", counted(n, coin))),
            (_, Some(value)) => Some(format!("with {key} = {value}")),
            (_, None) => Some(format!("without {key}")),
        };
        let text = change.map_or_else(|| takes.clone(), |change| format!("{takes}, {change}"));
        procedure::Remedy { text, flag }
    }
}

pub(super) fn references(reference_coins: u64) -> Option<String> {
    match reference_coins {
        0 => None,
        1 => Some("It uses one reference coin, R1.".to_owned()),
        last => Some(format!("It uses the reference coins R1 to R{last}.")),
    }
}
