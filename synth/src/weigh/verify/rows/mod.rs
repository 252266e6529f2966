//! Replays a non-adaptive plan, and lists what each sequence of readings means.

mod columns;
mod parts;

use std::ops::ControlFlow::{Break, Continue};

use self::columns::Columns;
use super::covers::{self, Covers};
use super::digits::Digits;
use super::lied;
use super::ranks::Ranks;
use super::votes::Votes;
use super::{Elimination, Fault, Method, Place, cases, overlap, rules, scale};
use crate::weigh::Scale;
use crate::weigh::{Case, Figures, Problem, Reading, Verdict, Weighing};

/// Up to so many coins, any number of fakes is replayed in a blink.
const QUICK_COINS: u64 = 16;

/// One line of a decode table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoded {
    /// A reading for each row.
    pub readings: Vec<Reading>,
    /// What they mean.
    pub verdict: Verdict,
}

/// Checks that the readings of `plan` settle the verdict in every case, under every pattern of lies.
/// Pools with too many cases to replay pass if they allow [`Elimination`]. Any other such plan is
/// still searched for two cases that it confuses.
///
/// # Errors
///
/// The first [`Fault`] found.
pub fn rows(problem: &Problem, plan: &[Weighing]) -> Result<Figures, Fault> {
    by_any_method(problem, plan).map(|(figures, _)| figures)
}

pub(super) fn by_any_method(
    problem: &Problem,
    plan: &[Weighing],
) -> Result<(Figures, Method), Fault> {
    let figures = figures(problem, plan)?;
    let method = match Columns::new(problem, plan) {
        _ if problem.n() > QUICK_COINS && digits(problem, plan).is_some() => Method::Digits,
        Ok(columns) => Table::new(problem, figures, columns).map(|_| Method::Replay)?,
        Err(_) if Ranks::new(problem, plan).is_some() => Method::Ranks,
        Err(_) if Votes::new(problem, plan).is_some() => Method::Votes,
        Err(_) => match covers::search(problem, plan) {
            Covers::None => Method::Overlaps,
            Covers::Found(_) if overlap::count_decides(problem, plan) => Method::Count,
            Covers::Found(covers) => return Err(parts::fault(problem, plan, figures, &covers)),
        },
    };
    rules::check_cap(problem, figures.weighings).map(|()| (figures, method))
}

fn digits(problem: &Problem, plan: &[Weighing]) -> Option<Digits> {
    (problem.scale() == Scale::Spring && problem.lies() == 0)
        .then(|| Digits::new(problem.n(), plan))?
}

/// What a reading for each row of a verified plan means, or `None` if no case explains them.
pub(in crate::weigh) fn decode(
    problem: &Problem,
    plan: &[Weighing],
    method: Method,
    readings: &[Reading],
) -> Option<Verdict> {
    let explained =
        |case| lied::explaining(problem, case, plan.iter().zip(readings.iter().copied()));
    match method {
        Method::Overlaps => return Elimination::proven(problem, plan).verdict(readings),
        Method::Count => return explained(overlap::by_count(problem, plan, readings)?),
        Method::Votes => return explained(Votes::new(problem, plan)?.case(readings)),
        Method::Ranks => {
            return Ranks::new(problem, plan)?.cases(readings).into_iter().find_map(explained);
        }
        Method::Digits => {
            let counts: Vec<u64> = readings.iter().map(|reading| reading.index() as u64).collect();
            return explained(lied::on_one_pan(problem, digits(problem, plan)?.fakes(&counts)?));
        }
        Method::Replay | Method::Classes | Method::Induction => {}
    }
    let (columns, mut loads) = (Columns::new(problem, plan).ok()?, Vec::new());
    cases::each(problem, columns.coins(), |truth| {
        columns.weigh(truth, &mut loads);
        let truths =
            loads.as_flattened().iter().map(|&l| scale::reading(problem.scale(), l.into()));
        match truths
            .zip(readings)
            .filter(|(truth, shown)| truth != *shown)
            .nth(problem.lies().into())
        {
            Some(_) => Continue(()),
            None => Break(truth.verdict(problem.find(), |coin| columns.number(coin))),
        }
    })
}

/// Checks that every row is a legal weighing.
fn figures(problem: &Problem, plan: &[Weighing]) -> Result<Figures, Fault> {
    let mut reference_coins = 0;
    for (row, weighing) in plan.iter().enumerate() {
        let references = rules::check_weighing(problem, weighing)
            .map_err(|breach| Fault::Illegal { place: Place::Row(row), breach })?;
        reference_coins = reference_coins.max(references);
    }
    let weighings = u32::try_from(plan.len()).map_err(|_| Fault::TooLarge)?;
    Ok(Figures { weighings, reference_coins, total_weighings: None })
}

/// Every sequence of readings that can happen, ascending, with its verdict.
///
/// # Errors
///
/// The same as [`rows`].
pub fn decode_table(problem: &Problem, plan: &[Weighing]) -> Result<Vec<Decoded>, Fault> {
    let figures = figures(problem, plan)?;
    let mut table = Table::new(problem, figures, Columns::new(problem, plan)?)?;
    rules::check_cap(problem, figures.weighings)?;
    let mut entries = std::mem::take(&mut table.entries);
    entries.dedup_by(|a, b| table.code(a) == table.code(b));
    let mut by_answer: Vec<(u32, usize)> = entries.iter().map(|e| e.answer).zip(0..).collect();
    by_answer.sort_unstable();
    let mut decoded: Vec<Decoded> = entries
        .iter()
        .map(|entry| Decoded { readings: table.readings(entry), verdict: Verdict::Count(0) })
        .collect();
    // The answers are numbered in the order of their first cases, so one pass meets them all.
    let mut lines = by_answer.into_iter().peekable();
    cases::each::<()>(problem, table.columns.coins(), |truth| {
        let answer = truth.answer(problem.find());
        while let Some((_, line)) = lines.next_if(|&(wanted, _)| wanted == answer) {
            decoded[line].verdict =
                truth.verdict(problem.find(), |coin| table.columns.number(coin));
        }
        Continue(())
    });
    Ok(decoded)
}

/// Every sequence of readings that can happen, once for each way in which it does.
struct Table<'a> {
    problem: &'a Problem,
    figures: Figures,
    columns: Columns,
    scale_readings: Vec<Reading>,
    /// The bits that one reading takes in a code. Earlier readings take higher bits.
    bits: usize,
    /// The words that a code has after its first.
    tail_words: usize,
    tails: Vec<u64>,
    /// In the order of their codes.
    entries: Vec<Entry>,
}

/// A sequence of readings, and the verdict that it needs in one case.
struct Entry {
    /// The first word of its code.
    head: u64,
    /// The position of the other words among the tails.
    tail: u32,
    answer: u32,
}

impl<'a> Table<'a> {
    fn new(problem: &'a Problem, figures: Figures, columns: Columns) -> Result<Self, Fault> {
        let scale_readings = problem.readings();
        let bits = scale_readings.len().next_power_of_two().ilog2().max(1) as usize;
        let mut table = Self {
            problem,
            figures,
            columns,
            scale_readings,
            bits,
            tail_words: (figures.weighings as usize).div_ceil(64 / bits).saturating_sub(1),
            tails: Vec::new(),
            entries: Vec::new(),
        };
        let mut entries = table.replay();
        entries.sort_unstable_by_key(|entry| u128::from(entry.head) << 32 | u128::from(entry.tail));
        if table.tail_words > 0 {
            for alike in entries.chunk_by_mut(|a, b| a.head == b.head) {
                alike.sort_unstable_by_key(|entry| (table.code(entry), entry.tail));
            }
        }
        let clash = entries.iter().zip(entries.iter().skip(1)).find(|(a, b)| {
            a.head == b.head && a.answer != b.answer && table.code(a) == table.code(b)
        });
        if let Some((one, other)) = clash {
            let cases = Box::new([table.case(one), table.case(other)]);
            return Err(Fault::Confused { cases, readings: table.readings(one) });
        }
        Ok(Self { entries, ..table })
    }

    /// An entry for each case under each pattern of lies, in that order.
    fn replay(&mut self) -> Vec<Entry> {
        let (problem, rows, bits) = (self.problem, self.figures.weighings as usize, self.bits);
        let runs = cases::runs(problem, self.columns.coins(), rows as u64) as usize;
        self.entries.reserve_exact(runs);
        self.tails.reserve_exact(runs * self.tail_words);
        let by_load: [u8; 256] = std::array::from_fn(|load| {
            scale::reading(problem.scale(), (load as i8).into()).index() as u8
        });
        let (mut loads, mut code) = (Vec::new(), vec![0; 1 + self.tail_words]);
        let rows_in_word = 64 / bits;
        cases::each::<()>(problem, self.columns.coins(), |truth| {
            self.columns.weigh(truth, &mut loads);
            let mut loads = loads.as_flattened()[..rows].iter();
            for word in &mut code {
                let shown = loads.by_ref().take(rows_in_word).map(|&l| by_load[l as u8 as usize]);
                *word = shown.fold(0, |word, index| word << bits | u64::from(index));
            }
            self.record(&mut code, 0, problem.lies(), truth.answer(problem.find()));
            Continue(())
        });
        std::mem::take(&mut self.entries)
    }

    /// Records `code`, and all that up to `lies` more lies from row `first` on can make of it.
    fn record(&mut self, code: &mut [u64], first: usize, lies: u8, answer: u32) {
        self.entries.push(Entry { head: code[0], tail: self.entries.len() as u32, answer });
        self.tails.extend(code[1..].iter().copied());
        let Some(lies) = lies.checked_sub(1) else { return };
        for row in first..self.figures.weighings as usize {
            let (word, shift) = self.position(row);
            let honest = code[word];
            let truth = honest >> shift & self.mask();
            for lie in (0..self.scale_readings.len() as u64).filter(|&lie| lie != truth) {
                code[word] = honest ^ (truth ^ lie) << shift;
                self.record(code, row + 1, lies, answer);
            }
            code[word] = honest;
        }
    }

    /// The word of a code that holds the reading of `row`, and its lowest bit there.
    fn position(&self, row: usize) -> (usize, usize) {
        let rows_in_word = 64 / self.bits;
        let word = row / rows_in_word;
        let end = ((word + 1) * rows_in_word).min(self.figures.weighings as usize);
        (word, (end - 1 - row) * self.bits)
    }

    fn mask(&self) -> u64 {
        (1 << self.bits) - 1
    }

    fn code(&self, entry: &Entry) -> (u64, &[u64]) {
        (entry.head, &self.tails[entry.tail as usize * self.tail_words..][..self.tail_words])
    }

    fn readings(&self, entry: &Entry) -> Vec<Reading> {
        let rows = self.figures.weighings as usize;
        let (head, tail) = self.code(entry);
        let mut readings = Vec::with_capacity(rows);
        for word in [head].iter().chain(tail) {
            let places = (0..(rows - readings.len()).min(64 / self.bits)).rev();
            readings.extend(places.map(|place| {
                self.scale_readings[(word >> (place * self.bits) & self.mask()) as usize]
            }));
        }
        readings
    }

    fn case(&self, entry: &Entry) -> Case {
        // Every case was recorded once for each pattern of lies, in order.
        let patterns = cases::lie_patterns(self.problem, self.figures.weighings.into());
        let index = (u128::from(entry.tail) / patterns) as u32;
        let found = cases::each(self.problem, self.columns.coins(), |truth| {
            if truth.index == index {
                Break(truth.case(|c| self.columns.number(c)))
            } else {
                Continue(())
            }
        });
        found.unwrap_or_default()
    }
}
