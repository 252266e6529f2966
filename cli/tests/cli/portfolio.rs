//! Plans past the reach of the search, the claims of `capacity`, and ranges.

use std::io::{BufRead, BufReader, Write};

use fastrand::Rng;
use serde_json::{Value, json};

use crate::user::{User, fixture, run};

fn weighings(flags: &str) -> Option<u64> {
    run(&format!("weigh {flags} --summary -f json")).json()["weighings"].as_u64()
}

#[test]
fn the_textbooks_are_met() {
    for (flags, known) in [
        ("5000 --fakes 0..=20 --scale pool", 197),
        ("1048576 --scale pool --lies 8", 50),
        ("64 --fakes any --scale spring", 27),
        ("729 --direction heavy --lies 2 --non-adaptive", 11),
        ("256 --scale pool --lies 2 --non-adaptive", 15),
        ("384 --fakes 0..=4 --scale pool --non-adaptive", 63),
        ("500 --fakes 0..=5 --scale pool --non-adaptive", 100),
        ("65 --fakes 2 --scale spring", 8),
    ] {
        assert!(weighings(&format!("{flags} --effort 400000")).unwrap() <= known, "{flags}");
    }
}

#[test]
fn lies_and_pan_limits_cost_what_they_must() {
    for (flags, optimum) in [
        ("11490 --direction heavy --lies 2 --pan-limit 990", 24),
        ("18149 --fakes 0..=1 --direction heavy --lies 5", 22),
        ("1535 --scale pool --lies 7", 34),
    ] {
        let result = run(&format!("weigh {flags} --summary -f json")).json();
        assert_eq!([&result["weighings"], &result["lower_bound"]], [optimum, optimum], "{flags}");
    }
}

#[test]
fn plans_past_the_search_stay_as_short_as_they_are() {
    for (flags, most) in [
        ("12904 --fakes 0..=4 --direction heavy", 35),
        ("422 --fakes 0..=22", 134),
        ("1163 --lies 7", 31),
        ("13720 --fakes 0..=3 --scale pool --lies 3", 64),
        ("2092 --fakes 3 --scale spring --lies 2", 44),
    ] {
        assert!(weighings(&format!("{flags} --effort 200000")).unwrap() <= most, "{flags}");
    }
}

/// Answers `play --plan` as the scale would, and returns all that it printed.
fn played(user: &User, heavy: &[u64], light: &[u64], scale: &str) -> String {
    let mut child = user.command("play --plan plan.json").spawn().unwrap();
    let (mut input, mut all, mut load) = (child.stdin.take().unwrap(), String::new(), 0_i64);
    for line in BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap) {
        if let Some((pan, coins)) =
            line.strip_prefix("  ").map(|line| line.split_once(':').unwrap_or(("", line)))
        {
            let on = |fakes: &[u64]| {
                let runs =
                    coins.trim().split(", ").map(|run| run.split_once('-').unwrap_or((run, run)));
                let runs = runs
                    .map(|(first, last)| first.parse().unwrap_or(0)..=last.parse().unwrap_or(0));
                runs.map(|run| fakes.iter().filter(|&coin| run.contains(coin)).count() as i64)
                    .sum::<i64>()
            };
            load += (on(heavy) - on(light)) * if pan == "right" { -1 } else { 1 };
            let answer = match scale {
                "balance" if pan == "left" => continue,
                "balance" => ["r", "b", "l"][(load.signum() + 1) as usize].to_owned(),
                "pool" => ["n", "p"][load.signum() as usize].to_owned(),
                _ => load.to_string(),
            };
            load = 0;
            writeln!(input, "{answer}").unwrap();
        } else {
            all += &line;
        }
    }
    assert!(child.wait().unwrap().success(), "{all}");
    all
}

#[test]
fn a_plan_too_large_to_list_is_saved_and_played() {
    let user = User::new();
    for (flags, heavy, light, verdict) in [
        (
            "5000 --fakes 0..=20 --scale pool",
            &[1, 77, 5000][..],
            &[][..],
            "samples 1, 77 and 5000 are",
        ),
        ("10^18 --fakes 0..=4 --scale spring", &[5, 6], &[], "coins 5 and 6 are"),
        ("3000 --fakes 0..=6 --scale spring --lies 2", &[5, 6, 2999], &[], "5, 6 and 2999 are"),
        ("900 --fakes 3 --lies 3", &[1, 2, 900], &[], "coins 1, 2 and 900 are heavy"),
        ("900 --fakes 0..=9 --lies 2", &[], &[3, 800], "coins 3 and 800 are light"),
        ("30000 --fakes 2 --direction mixed", &[41], &[42], "coin 41 is heavy, coin 42 is light"),
        ("10^9 --lies 4", &[], &[123_456], "coin 123456 is light"),
        ("121 --fakes 5 --scale pool --non-adaptive", &[1, 2, 3, 50, 121], &[], "50 and 121 are"),
        (
            "68 --fakes 6 --direction heavy --non-adaptive",
            &[2, 3, 4, 5, 6, 68],
            &[],
            "68 are heavy",
        ),
        ("68 --fakes 0..=6 --lies 1 --non-adaptive", &[], &[1, 68], "coins 1 and 68 are light"),
        ("61 --fakes 0..=5 --direction mixed --non-adaptive", &[1], &[2], "1 is heavy, coin 2 is"),
        ("50 --lies 6 --non-adaptive", &[], &[50], "coin 50 is light"),
        ("40 --fakes any --scale spring", &[2, 9, 40], &[], "coins 2, 9 and 40 are"),
        (
            "4101 --fakes 2 --direction mixed --non-adaptive",
            &[7],
            &[4101],
            "coin 7 is heavy, coin 4101 is",
        ),
    ] {
        user.run(&format!("weigh {flags} --effort 20000 -o plan.json")).exits(0);
        let saved: Value = serde_json::from_str(&user.read("plan.json")).unwrap();
        assert_eq!(saved["kind"], "compact", "{flags}");
        let all = played(&user, heavy, light, saved["problem"]["scale"].as_str().unwrap());
        assert!(
            all.contains(verdict) && all.contains(saved["plan_id"].as_str().unwrap()),
            "{flags}: {all}"
        );
    }
}

#[test]
fn saved_rules_still_weigh_the_same() {
    for line in fixture("rules.jsonl").lines() {
        let (saved, user) = (serde_json::from_str::<Value>(line).unwrap(), User::new());
        user.write("plan.json", saved["plan"].to_string());
        let report = user
            .run(&format!(
                "decode plan.json --readings {} -f json",
                saved["readings"].as_str().unwrap()
            ))
            .exits(0)
            .json();
        assert_eq!(
            [&report["verdict"], &report["plan_id"]],
            [&saved["verdict"], &saved["plan"]["plan_id"]]
        );
    }
}

#[test]
fn an_easier_problem_gets_no_longer_plan() {
    let mut rng = Rng::with_seed(12);
    for _ in 0..24 {
        let n = rng.u32(8..40);
        let mut pick = |words: &[&'static str]| words[rng.usize(..words.len())];
        let scale =
            pick(&["--direction heavy", "--direction mixed", "--scale pool", "--scale spring"]);
        let hard = format!(
            "{n} {scale} --fakes {} --lies {} --effort 10000",
            pick(&["2", "1..=2", "2..=3"]),
            pick(&["0", "1"])
        );
        let easier =
            pick(&["--find count", "--find coins", "--reference", "--reference --find count"]);
        assert!(
            weighings(&format!("{hard} {easier}")).unwrap() <= weighings(&hard).unwrap(),
            "{hard} {easier}"
        );
    }
}

#[test]
fn a_pan_limit_that_cannot_be_reached_changes_nothing() {
    let flags = "15 --fakes 3 --lies 2 --effort 200000";
    assert_eq!(weighings(flags), weighings(&format!("{flags} --pan-limit 8")));
}

#[test]
fn a_capacity_claims_only_what_it_has_shown() {
    let odd_fails = run("capacity -w 1 --fakes 0..=1 --find count -f json").json();
    assert_eq!([&odd_fails["smaller_settled"], &odd_fails["unbounded"]], [false, false]);
    let flags =
        "--fakes any --find direction --direction heavy --reference --pan-limit 40 --effort 300000";
    let limited = run(&format!("capacity -w 2 {flags} -f json")).json();
    assert_eq!([&limited["proven"], &limited["unbounded"]], [false, false]);
    let general = "--fakes 0..=1 --find direction --non-adaptive -w 2 -f json";
    assert_eq!(run(&format!("capacity {general}")).json()["unbounded"], true);
    let series = run(&format!("weigh 6..=40 {general}")).json();
    assert!(series["results"].as_array().unwrap().iter().all(|result| result["weighings"] == 2));
}

#[test]
fn a_range_gives_one_table() {
    run("weigh 2..=4 -f csv").exits(0).says("2,-,-,impossible 3,2,2,optimal 4,3,3,optimal");
    let series = run("capacity -w 3..=5 -f json").exits(0).json();
    let most: Vec<&Value> =
        series["results"].as_array().unwrap().iter().map(|result| &result["n"]).collect();
    assert_eq!((&series["kind"], json!(most)), (&json!("series"), json!([12, 39, 120])));
    run("weigh 1..=10^9").refuses("past the limit");
}
