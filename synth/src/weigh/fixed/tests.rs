use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use fastrand::Rng;

use super::refute::Refuter;
use super::*;
use crate::weigh::naive::{self, cases, reading, verdict};
use crate::weigh::{Find, Proof, verify};
use crate::{Budget, Effort, Monitor, Stop};

/// A non-adaptive problem from words such as `n=12 fakes=2`.
fn try_problem(words: &str) -> Option<Problem> {
    naive::try_problem(&format!("{words} adaptive=false"))
}

fn problem(words: &str) -> Problem {
    try_problem(words).unwrap()
}

/// Searches with no help from the bounds on adaptive plans, and verifies the plan.
fn run(problem: &Problem, budget: &Budget) -> Searched<Vec<Weighing>> {
    let floor = Bound { weighings: 1, proof: Proof::Trivial };
    let searched = budget.run(|meter| search(problem, floor, meter)).unwrap().unwrap();
    if let Some(rows) = &searched.best {
        verify::rows(problem, rows).unwrap_or_else(|fault| panic!("{problem:?}: {fault}"));
    }
    searched
}

fn height(words: &str, effort: Effort) -> usize {
    run(&problem(words), &Budget::effort(effort)).best.unwrap().len()
}

fn optimum(problem: &Problem) -> u32 {
    let searched = run(problem, &Budget::default());
    assert_eq!(searched.stop, None, "{problem:?}");
    assert_eq!(searched.best.unwrap().len() as u32, searched.bound.weighings, "{problem:?}");
    searched.bound.weighings
}

/// For each legal row, which of the pairs of cases with different verdicts it tells apart.
fn separations(problem: &Problem) -> BTreeSet<Vec<bool>> {
    let cases = cases(problem);
    let verdicts: Vec<_> = cases.iter().map(|case| verdict(problem, case)).collect();
    let pairs = (0..cases.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    let pairs: Vec<_> = pairs.filter(|&(one, other)| verdicts[one] != verdicts[other]).collect();
    let separation = |row| {
        let readings: Vec<_> = cases.iter().map(|case| reading(problem, &row, case)).collect();
        pairs.iter().map(|&(one, other)| readings[one] != readings[other]).collect()
    };
    naive::weighings(problem).map(separation).collect()
}

/// Whether `height` rows meet all `needs`. One of them must help the neediest pair.
fn can_meet(
    rows: &BTreeSet<Vec<bool>>,
    needs: &[u32],
    height: u32,
    steps: &mut u32,
) -> Option<bool> {
    let Some(pair) =
        (0..needs.len()).max_by_key(|&pair| needs[pair]).filter(|&pair| needs[pair] > 0)
    else {
        return Some(true);
    };
    *steps = steps.checked_sub(1)?;
    for row in rows.iter().filter(|row| row[pair] && needs[pair] <= height) {
        let left = needs.iter().zip(row).map(|(need, &apart)| need.saturating_sub(apart.into()));
        if can_meet(rows, &left.collect::<Vec<u32>>(), height - 1, steps)? {
            return Some(true);
        }
    }
    Some(false)
}

/// `None` if there is no plan, or if the naive search is too slow.
fn naive_optimum(problem: &Problem) -> Option<u32> {
    let rows = separations(problem);
    let needs = vec![2 * u32::from(problem.lies()) + 1; rows.first()?.len()];
    let mut steps = 100_000;
    for height in 0..12 {
        if can_meet(&rows, &needs, height, &mut steps)? {
            return Some(height);
        }
    }
    None
}

/// Runs the complete search alone, divided and in short turns.
fn refuter_finds_plan(problem: &Problem, height: u32) -> bool {
    let model = Model::of(problem);
    let mut whole = Refuter::new(&model, Counts::of(problem), height);
    let parts = match whole.advance(20).finding {
        Finding::Nothing => whole.divide(3),
        finding => return matches!(finding, Finding::Plan(_)),
    };
    parts.into_iter().any(|mut part| {
        loop {
            match part.advance(200).finding {
                Finding::Nothing => {}
                Finding::Exhausted => return false,
                Finding::Plan(matrix) => {
                    return verify::rows(problem, &matrix.weighings(model.rules, &[])).is_ok();
                }
            }
        }
    })
}

#[test]
fn random_small_problems_agree_with_a_naive_search() {
    let mut rng = Rng::with_seed(4);
    let mut compared = 0;
    while compared < 400 {
        let problem = naive::random_problem(&mut rng, 6, "adaptive=false", |_| 2);
        let is_small = problem.cases() <= 100_u8.into();
        let Some(least @ 1..) = is_small.then(|| naive_optimum(&problem)).flatten() else {
            continue;
        };
        assert_eq!(optimum(&problem), least, "{problem:?}");
        assert!(refuter_finds_plan(&problem, least), "{problem:?}");
        assert!(!refuter_finds_plan(&problem, least - 1), "{problem:?}");
        assert_eq!(Counts::of(&problem).refute(least), None, "{problem:?}");
        compared += 1;
    }
}

#[test]
fn every_solvable_problem_gets_a_plan_without_effort() {
    let mut rng = Rng::with_seed(5);
    let mut planned = 0;
    while planned < 300 {
        let problem = naive::random_problem(&mut rng, 12, "adaptive=false", |_| 2);
        let fakes = problem.fakes();
        let names_coins = matches!(problem.find(), Find::All | Find::Coins);
        let is_open = names_coins && *fakes.end() > 0 || fakes.start() < fakes.end();
        let is_small = problem.lies() == 0 || problem.cases() < 60_u8.into();
        if is_open && is_small && problem.n() > 2 * fakes.end() && problem.find() != Find::Direction
        {
            assert!(run(&problem, &Budget::effort(Effort(0))).best.is_some(), "{problem:?}");
            planned += 1;
        }
    }
}

/// The one-fake problems that have a construction, apart from `n`.
fn one_fake_kinds() -> Vec<String> {
    let scales =
        ["direction=unknown", "direction=light", "direction=mixed", "scale=pool", "scale=spring"];
    let mut kinds = Vec::new();
    for scale in scales {
        for fakes in ["1", "0..=1"] {
            for find in ["all", "coins", "direction", "count"] {
                let kind =
                    |reference| format!("{scale} fakes={fakes} find={find} reference={reference}");
                kinds.extend(["0", "1", "3", "true"].map(kind));
            }
        }
    }
    kinds
}

#[test]
fn the_construction_works_for_every_n_and_spares_reference_coins() {
    for kind in one_fake_kinds() {
        for n in (1..=125).chain(238..=245) {
            let Some(problem) = try_problem(&format!("n={n} {kind}")) else { continue };
            let Some(least @ 1..) = constructed_weighings(&problem) else { continue };
            let rows = run(&problem, &Budget::effort(Effort(0))).best.unwrap();
            assert_eq!(rows.len() as u32, least, "{problem:?}");
            let used = verify::rows(&problem, &rows).unwrap().reference_coins;
            assert!(used <= 1 || problem.find() == Find::Direction, "{problem:?}");
            let without =
                self::problem(&format!("n={n} {}", kind.split(" reference").next().unwrap()));
            assert_eq!(used == 0, constructed_weighings(&without) == Some(least), "{problem:?}");
        }
    }
}

#[test]
fn the_complete_search_cannot_beat_the_construction() {
    for kind in one_fake_kinds() {
        for n in 1..=28 {
            let Some(problem) = try_problem(&format!("n={n} {kind}")) else { continue };
            let Some(least @ 1..) = constructed_weighings(&problem) else { continue };
            assert!(!refuter_finds_plan(&problem, least - 1), "{problem:?}");
        }
    }
}

#[test]
fn plans_that_do_not_name_the_fake_take_any_n() {
    let n = crate::weigh::limits::COINS - 1;
    assert_eq!(optimum(&problem(&format!("n={n} find=direction"))), 2);
    assert_eq!(optimum(&problem(&format!("n={n} fakes=0..=1 find=count"))), 2);
    assert_eq!(constructed_weighings(&problem(&format!("n={n}"))), Some(39));
}

#[test]
fn two_heavy_fakes_among_11_take_4_weighings_and_among_12_or_13_take_5() {
    let optima =
        [11, 12, 13, 16].map(|n| optimum(&problem(&format!("n={n} fakes=2 direction=heavy"))));
    assert_eq!(optima, [4, 5, 5, 5]);
}

#[test]
fn a_spring_scale_sorts_12_coins_in_7_weighings() {
    assert_eq!(height("n=12 fakes=any scale=spring", Effort(0)), 7);
}

#[test]
fn symmetry_and_whole_new_columns_reach_the_published_sizes() {
    let effort = Effort(400_000);
    assert_eq!(height("n=31 fakes=2 scale=pool weighings=11", effort), 11);
    assert_eq!(height("n=26 fakes=2 direction=heavy weighings=6", effort), 6);
    assert_eq!(height("n=24 fakes=2 scale=spring weighings=7", Effort(1_000_000)), 7);
}

#[test]
fn shortening_spends_the_pools_that_a_coin_can_spare() {
    assert_eq!(height("n=384 fakes=0..=3 scale=pool", Effort(0)), 51);
    assert_eq!(height("n=500 fakes=0..=5 scale=pool", Effort(0)), 100);
}

#[test]
fn designs_with_symmetry_beat_the_polynomials() {
    for words in ["n=90 fakes=0..=5 scale=pool", "n=90 fakes=4 scale=pool lies=1"] {
        assert!(height(words, Effort(200_000)) < height(words, Effort(0)), "{words}");
    }
}

#[test]
fn a_known_number_of_fakes_saves_a_pool() {
    let [exact, up_to] =
        ["5", "0..=5"].map(|fakes| height(&format!("n=121 fakes={fakes} scale=pool"), Effort(0)));
    assert_eq!(exact + 1, up_to);
}

#[test]
fn many_positives_among_few_samples_are_best_tested_alone() {
    assert_eq!(optimum(&problem("n=55 fakes=0..=10 scale=pool")), 55);
    let searched = run(&problem("n=500 fakes=0..=20 scale=pool"), &Budget::effort(Effort(0)));
    assert_eq!(
        (searched.bound.weighings, searched.bound.proof),
        (210, Proof::Hiding { weighings: 209 })
    );
}

#[test]
fn the_number_of_threads_does_not_change_the_plan() {
    let problem = problem("n=20 fakes=2 scale=pool");
    let plan = |threads| {
        let budget = Budget::effort(Effort(60_000)).threads(NonZeroUsize::new(threads).unwrap());
        run(&problem, &budget).best.unwrap()
    };
    assert_eq!(plan(1), plan(2));
}

#[test]
fn a_cancelled_search_returns_its_first_plan() {
    let monitor = Monitor::default();
    monitor.cancel();
    let searched = run(&problem("n=30 fakes=2 scale=pool"), &Budget::default().monitored(&monitor));
    assert!(searched.best.is_some());
    assert_eq!(searched.stop, Some(Stop::Cancelled));
}

#[test]
fn problems_too_large_to_verify_are_refused() {
    let key = |words| {
        let floor = Bound { weighings: 1, proof: Proof::Trivial };
        search(&problem(words), floor, &Budget::default().meter()).unwrap_err().key()
    };
    assert_eq!(key("n=1000000000000"), "n");
    assert_eq!(key("n=30000 fakes=10"), "fakes");
    assert_eq!(key("n=30 fakes=14 direction=mixed lies=3"), "fakes");
    assert_eq!(key("n=30000 lies=16"), "lies");
    assert_eq!(key("n=100000 pan_limit=1"), "pan_limit");
}
