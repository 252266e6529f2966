//! The verifier's induction is itself checked: rules that it passes are played in every case.

use fastrand::Rng;

use super::{Halt, Rule, proposals};
use crate::weigh::verify::{self, Possible};
use crate::weigh::{Case, CoinSet, Direction, Problem, Reading, Scale, Weighing};
use crate::{Budget, Keys};

/// `WEIGHPLAN_ROUNDS=25` makes a test 25 times as long.
fn rounds(usual: u32) -> u32 {
    usual * std::env::var("WEIGHPLAN_ROUNDS").map_or(1, |times| times.parse().unwrap())
}

/// The longest run from here. Every case must get its own verdict, by legal weighings.
fn longest(
    rule: &Rule,
    problem: &Problem,
    possible: &Possible<'_>,
    readings: &mut Vec<Reading>,
) -> usize {
    match rule.play(problem, readings) {
        Ok(case) => {
            assert!(
                possible.cases().all(|(own, _)| own == case),
                "{problem:?} {rule:?} {readings:?}"
            );
            readings.len()
        }
        Err(Halt::Contradiction) => unreachable!("{problem:?} {rule:?} {readings:?}"),
        Err(Halt::Ask(weighing)) => {
            assert_eq!(possible.breach(&weighing), None, "{problem:?} {rule:?} {readings:?}");
            let runs = possible.split(&weighing).into_iter().map(|(reading, left)| {
                readings.push(reading);
                let run = longest(rule, problem, &left, readings);
                readings.pop();
                run
            });
            runs.max().unwrap()
        }
    }
}

#[test]
fn every_rule_that_passes_is_right_in_every_case_and_within_its_bound() {
    let (mut rng, budget) = (Rng::with_seed(12), Budget::default());
    let mut played = std::collections::BTreeMap::<_, u32>::new();
    let dense = Keys::new()
        .with("n", 12)
        .with("fakes", "any")
        .with("direction", "light")
        .with("reference", true);
    let random = (0..rounds(400)).map(|_| {
        let n = rng.u32(1..22);
        let mut pick = |words: &[&'static str]| words[rng.usize(..words.len())];
        let keys = [
            ("scale", pick(&["balance", "balance", "pool", "spring"])),
            ("fakes", pick(&["1", "0..=1", "2", "0..=2", "1..=3", "0..=4", "any"])),
            ("direction", pick(&["heavy", "light", "unknown", "mixed"])),
            ("reference", pick(&["false", "false", "1", "true"])),
            ("lies", pick(&["0", "0", "1", "1", "2", "3"])),
            ("pan_limit", pick(&["99", "99", "2", "5"])),
        ];
        keys.into_iter().fold(Keys::new().with("n", n), |keys, (key, word)| keys.with(key, word))
    });
    let mut sampler = Rng::with_seed(1);
    for keys in random.chain([dense]) {
        let Ok(problem) = Problem::from_keys(&keys) else { continue };
        let mut rules = proposals(&problem, &budget.meter().extra(2_000_000));
        // Most proposals differ only in their sizes.
        rules.retain(|rule| {
            !matches!(rule, Rule::Confirm(_) | Rule::Halving(_)) || sampler.u8(..6) == 0
        });
        for rule in rules {
            let Ok((figures, _)) = verify::rule(&problem, &rule) else { continue };
            if verify::runs(&problem, problem.n(), figures.weighings.into()) <= 10_000 {
                let run =
                    longest(&rule, &problem, &Possible::all(&problem).unwrap(), &mut Vec::new());
                assert!(
                    run <= figures.weighings as usize,
                    "{run} {figures:?} {problem:?} {rule:?}"
                );
                *played.entry(rule.name()).or_default() += 1;
            }
        }
    }
    assert_eq!(played.len(), 7, "{played:?}");
}

fn truth(problem: &Problem, case: &Case, weighing: &Weighing) -> Reading {
    let excess = |pan: &CoinSet| {
        pan.intersection(&case.heavy).len() as i64 - pan.intersection(&case.light).len() as i64
    };
    let surplus = excess(&weighing.left) - excess(&weighing.right);
    let place = match problem.scale() {
        Scale::Balance => 1 - surplus.signum(),
        Scale::Pool => surplus.signum(),
        Scale::Spring => surplus,
    };
    problem.readings()[place as usize]
}

/// Halving for counterweights, growing blocks and long sums need more coins than can be listed.
#[test]
fn large_rules_are_right_for_fakes_in_clusters_and_lies_in_bursts() {
    let (mut rng, budget) = (Rng::with_seed(12), Budget::default());
    for _ in 0..rounds(150) {
        let n = rng.u64(30..100) << rng.u32(..6);
        let mut pick = |words: &[&'static str]| words[rng.usize(..words.len())];
        let (scale, direction) =
            pick(&["balance unknown", "balance light", "pool heavy", "spring heavy"])
                .split_once(' ')
                .unwrap();
        let keys = [
            ("scale", scale),
            ("direction", direction),
            ("fakes", pick(&["0..=1", "3", "0..=6", "7", "0..=20"])),
            ("lies", pick(&["0", "1", "4"])),
            ("pan_limit", pick(&["9999", "9999", "70"])),
        ];
        let keys = keys
            .into_iter()
            .fold(Keys::new().with("n", n), |keys, (key, word)| keys.with(key, word));
        let problem = Problem::from_keys(&keys).unwrap();
        let mut passed: Vec<_> = proposals(&problem, &budget.meter().extra(2_000_000))
            .into_iter()
            .filter_map(|rule| Some((verify::rule(&problem, &rule).ok()?.0, rule)))
            .filter(|(_, rule)| !matches!(rule, Rule::Pairs))
            .collect();
        passed.sort_by_key(|(figures, _)| figures.weighings);
        let Some((figures, rule)) = passed.get(rng.usize(..=passed.len() / 2)) else {
            // Only a majority of genuine coins can tell these rules an unknown sign.
            assert!(direction == "unknown" && n <= 2 * problem.fakes().end(), "{problem:?}");
            continue;
        };
        let (count, cluster) = (rng.u64(problem.fakes()), rng.u64(25..=n));
        let first = rng.u64(1..=n + 1 - cluster);
        let mut coins: Vec<u64> = (first..first + cluster).collect();
        rng.shuffle(&mut coins);
        let fakes = coins.into_iter().take(count as usize).collect();
        let is_light =
            problem.direction() == Direction::Light || direction == "unknown" && rng.bool();
        let case = if is_light {
            Case { light: fakes, ..Case::default() }
        } else {
            Case { heavy: fakes, ..Case::default() }
        };
        let (mut readings, mut lies, burst) =
            (Vec::new(), problem.lies(), rng.u32(..figures.weighings));
        while let Err(Halt::Ask(weighing)) = rule.play(&problem, &readings) {
            assert!(weighing.left.len() <= problem.pan_limit().unwrap(), "{problem:?} {rule:?}");
            assert!(scale != "balance" || weighing.left.len() == weighing.right.len());
            let tells_lie = lies > 0 && readings.len() >= burst as usize / 2 && rng.u8(..3) == 0;
            lies -= u8::from(tells_lie);
            let any = rng.choice(problem.readings()).filter(|_| tells_lie);
            readings.push(any.unwrap_or_else(|| truth(&problem, &case, &weighing)));
        }
        assert_eq!(rule.play(&problem, &readings).ok(), Some(case), "{problem:?} {rule:?}");
        assert!(readings.len() <= figures.weighings as usize, "{problem:?} {rule:?}");
    }
}

#[test]
fn an_easier_problem_gets_no_longer_rule() {
    let (mut rng, budget) = (Rng::with_seed(12), Budget::default());
    let shortest = |keys: &Keys| {
        let problem = Problem::from_keys(keys).unwrap();
        let rules = proposals(&problem, &budget.meter().extra(0));
        let passed = rules.iter().filter_map(|rule| verify::rule(&problem, rule).ok());
        passed.map(|(figures, _)| figures.weighings).min().unwrap_or(u32::MAX)
    };
    for _ in 0..rounds(200) {
        let (n, fakes, lies) = (rng.u64(50..100) << rng.u32(..8), rng.u64(2..16), rng.u8(..3));
        let kinds = [
            ("direction", "heavy"),
            ("direction", "unknown"),
            ("scale", "pool"),
            ("scale", "spring"),
        ];
        let (key, word) = rng.choice(kinds).unwrap();
        let easy = Keys::new().with("n", n).with(key, word).with("fakes", fakes).with("lies", lies);
        let easy = easy
            .with("reference", if key == "direction" && rng.bool() { rng.u64(1..n) } else { 0 });
        for (key, harder) in [
            ("fakes", format!("0..={}", fakes + rng.u64(..2))),
            ("lies", (lies + 1).to_string()),
            ("pan_limit", rng.u64(n / 50..n).to_string()),
            ("reference", "0".to_owned()),
        ] {
            let hard = easy.clone().without(key).with(key, harder.as_str());
            assert!(shortest(&easy) <= shortest(&hard), "{easy:?} {key} = {harder}");
        }
    }
}

#[test]
fn a_table_that_promises_too_much_is_rejected() {
    let keys = Keys::new().with("n", 500).with("fakes", "0..=3").with("scale", "pool");
    let problem = Problem::from_keys(&keys).unwrap();
    let reach = super::sweep::reach(500, 3, 500).unwrap();
    assert!(verify::rule(&problem, &Rule::Sweep { clean: 0, reach: reach.clone() }).is_ok());
    for (row, entries) in reach.iter().enumerate() {
        for entry in 0..entries.len() {
            let mut reach = reach.clone();
            reach[row][entry] += 1;
            assert!(
                verify::rule(&problem, &Rule::Sweep { clean: 0, reach }).is_err(),
                "{row} {entry}"
            );
        }
    }
}
