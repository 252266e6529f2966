use super::*;
use crate::weigh::{Finding, best_plan, naive, verify};
use crate::{Budget, Status};

fn problem(words: &str) -> Problem {
    naive::try_problem(&format!("scale=spring {words}")).unwrap()
}

/// The length of this method's own plan, by the verifier.
fn weighings(words: &str) -> u32 {
    let problem = problem(words);
    let plan = best(&problem, &Budget::default().meter()).unwrap();
    verify::dag(&problem, &plan).unwrap_or_else(|fault| panic!("{words}: {fault}")).weighings
}

#[test]
fn the_known_maxima_up_to_9_weighings_are_reached() {
    for (n, most) in [(22, 6), (38, 7), (65, 8), (112, 9)] {
        assert_eq!(weighings(&format!("n={n} fakes=2")), most);
        assert_eq!(weighings(&format!("n={} fakes=0..=2", n - 1)), most);
    }
}

#[test]
fn the_maximum_of_10_weighings_and_larger_groups_are_reached() {
    for (n, most) in [(192, 10), (320, 11), (540, 12)] {
        assert_eq!(weighings(&format!("n={n} fakes=2")), most);
    }
}

#[test]
fn plans_are_right_for_every_kind_of_problem() {
    let kinds = ["fakes=2 find=coins", "fakes=1..=2 direction=light", "fakes=0..=2 find=coins"];
    for (n, kind) in (20..=60).zip(kinds.into_iter().cycle()) {
        assert!(weighings(&format!("n={n} {kind}")) <= 8, "{n} {kind}");
    }
}

#[test]
fn each_later_stage_takes_7_weighings_for_32_times_the_coins() {
    assert_eq!(weighings("n=1216 fakes=2"), 14);
    assert_eq!(weighings("n=1024 fakes=0..=2"), 14);
    assert_eq!(weighings("n=38000 fakes=1..=2"), 21);
}

#[test]
fn a_plan_that_meets_the_bound_ends_the_search() {
    let outcome = best_plan(&problem("n=38 fakes=2"), &Budget::default()).unwrap();
    let Finding::Solved(solution) = outcome else { panic!("{outcome:?}") };
    assert_eq!((solution.figures().weighings, solution.status()), (7, Status::Optimal));
}

#[test]
fn other_problems_are_left_alone() {
    for words in ["fakes=3", "fakes=2 lies=1", "fakes=2 pan_limit=9", "fakes=0..=2 find=count"] {
        let problem = problem(&format!("n=30 {words}"));
        assert!(best(&problem, &Budget::default().meter()).is_none(), "{words}");
    }
}
