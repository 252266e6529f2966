"""Times OR-Tools CP-SAT beside weighplan on fixed plans for two heavy fakes.

    pip install ortools
    cargo build --release
    python bench/cp_sat.py

Each side gets one thread and is measured in CPU seconds. The figure for CP-SAT is its
solve alone, without starting Python or building the model. The figure for weighplan is
the whole process, which also verifies the plan.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple

from clock import children_seconds
from ortools.sat.python import cp_model

# Where one coin lies in each weighing: 1 on the left pan, -1 on the right, 0 off.
Column = tuple[int, ...]


class Task(NamedTuple):
    coins: int
    weighings: int
    has_plan: bool

    def __str__(self) -> str:
        verb = "find" if self.has_plan else "refute"
        return f"{verb} {self.coins} in {self.weighings}"


TASKS = [Task(11, 4, True), Task(12, 4, False), Task(15, 5, True)]


def readings(one: Column, other: Column) -> Column:
    """What the balance shows when these two coins are the heavy ones."""
    return tuple(max(-1, min(1, a + b)) for a, b in zip(one, other, strict=True))


def times_weighed(column: Column) -> int:
    return sum(map(abs, column))


def build_model(task: Task) -> cp_model.CpModel:
    """A Boolean for each possible column, so that renumbering the coins is no symmetry.

    Two coins never share a column: with any third coin they would read alike.
    """
    model = cp_model.CpModel()
    columns = list(product((-1, 0, 1), repeat=task.weighings))
    used = {column: model.new_bool_var(str(column)) for column in columns}
    model.add(sum(used.values()) == task.coins)
    for row in range(task.weighings):
        model.add(sum(column[row] * used[column] for column in columns) == 0)

    alike: defaultdict[Column, list[cp_model.IntVar]] = defaultdict(list)
    for one, other in combinations(columns, 2):
        both = model.new_bool_var(f"{one} and {other}")
        model.add_bool_or(~used[one], ~used[other], both)
        alike[readings(one, other)].append(both)
    for pairs in alike.values():
        model.add_at_most_one(pairs)

    # Rows may be reordered and their pans swapped. So a coin that is weighed most often
    # may be taken to lie on the left pan of the first weighings.
    for column in columns:
        times = times_weighed(column)
        first = (1,) * times + (0,) * (task.weighings - times)
        oftener = [used[other] for other in columns if times_weighed(other) > times]
        model.add_bool_or(~used[column], used[first], *oftener)
    return model


def time_cp_sat(task: Task, seed: int, limit: float) -> float:
    """A run that is cut off counts as the time that it got, which favours CP-SAT."""
    model, solver = build_model(task), cp_model.CpSolver()
    solver.parameters.num_workers = 1
    # Its linear relaxation helps CP-SAT to find, and slows it many times over in refuting.
    solver.parameters.linearization_level = 1 if task.has_plan else 0
    solver.parameters.random_seed = seed
    solver.parameters.max_time_in_seconds = limit
    start = time.process_time()
    status = solver.solve(model)
    seconds = time.process_time() - start
    if status == cp_model.UNKNOWN:
        print(f"{task}: CP-SAT was cut off with seed {seed}", file=sys.stderr)
    elif status != (cp_model.OPTIMAL if task.has_plan else cp_model.INFEASIBLE):
        sys.exit(f"{task}: CP-SAT answered {solver.status_name(status)}")
    return seconds


def time_weighplan(task: Task, command: Path) -> float:
    flags = (
        f"weigh {task.coins} --weighings {task.weighings} --fakes 2 --direction heavy "
        "--non-adaptive --threads 1 --summary --format json"
    )
    before = children_seconds()
    run = subprocess.run([command, *flags.split()], stdout=subprocess.PIPE, check=False)
    seconds = children_seconds() - before
    status = json.loads(run.stdout)["status"]
    if status != ("optimal" if task.has_plan else "impossible"):
        sys.exit(f"{task}: weighplan answered {status}")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    built = Path(__file__).resolve().parents[1] / "target/release/weighplan"
    parser.add_argument("--command", type=Path, default=built, help="the built command")
    parser.add_argument("--runs", type=int, default=5, help="runs to take a median of")
    parser.add_argument(
        "--limit", type=float, default=120, help="seconds for one run of CP-SAT"
    )
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    if not options.command.is_file():
        parser.error(f"{options.command} is missing; run `cargo build --release`")

    print("| Task | CP-SAT | weighplan | Ratio |\n|---|---|---|---|")
    for task in TASKS:
        seeds = range(1, options.runs + 1)
        ours = statistics.median(time_weighplan(task, options.command) for _ in seeds)
        theirs = statistics.median(
            time_cp_sat(task, seed, options.limit) for seed in seeds
        )
        print(
            f"| {task} | {theirs:.2f} s | {ours:.4f} s | {theirs / ours:.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
