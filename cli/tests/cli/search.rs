//! Budgets, threads and Ctrl-C.

use crate::user::run;

/// No budget of these tests proves a plan for it best.
const HARD: &str = "weigh 1000 --fakes 3 --direction heavy --summary --format json";

#[test]
fn output_is_the_same_in_every_run_and_on_any_threads() {
    for line in [
        "weigh 39 --format markdown",
        "weigh 66 --fakes 2 --direction heavy --format json",
        "weigh 50 --fakes 3 --direction heavy --effort 200000 --shared",
        "weigh 16 --fakes 2 --direction heavy --non-adaptive --effort 100000 --format csv",
        "weigh 5357 --fakes 2 --direction heavy --time-limit 600 --summary",
        "weigh 9 --lies 1 --format rust",
        "weigh 14 --minimize average --format dot",
        "capacity --weighings 4 --fakes 2 --direction heavy",
    ] {
        let first = run(&format!("{line} --threads 1")).exits(0);
        for threads in ["--threads 2", ""] {
            assert_eq!(run(&format!("{line} {threads}")), first, "{line} {threads}");
        }
    }
}

#[test]
fn a_time_limit_overrides_the_effort_and_gives_the_best_plan_so_far() {
    let plan = run(&format!("{HARD} --time-limit 0 --effort 10^15")).exits(0).json();
    assert_eq!(plan["status"], "feasible");
    assert!(plan["lower_bound"].as_u64().unwrap() < plan["weighings"].as_u64().unwrap());
    run("weigh 38 --fakes 2 --direction heavy --effort 0 --time-limit 600").says("Optimal");
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_gives_the_best_plan_so_far() {
    use std::process::Command;
    use std::time::Duration;

    use crate::user::{Run, User};

    let user = User::new();
    // The tests may be a background job, whose children would ignore the signal.
    let mut child = user.shell(&format!("exec env --default-signal=INT $0 {HARD} --time-limit 60"));
    let mut child = child.spawn().unwrap();
    let id = child.id();
    // The third thread, after the first and the one that waits for Ctrl-C, is the search's.
    while child.try_wait().unwrap().is_none()
        && std::fs::read_dir(format!("/proc/{id}/task")).unwrap().count() < 3
    {
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {id}")]).status().unwrap().success()
    );
    let run = Run::from(child.wait_with_output().unwrap()).exits(0).says("interrupted");
    assert_eq!(run.json()["status"], "feasible");
}
