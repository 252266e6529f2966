"""Times other solvers beside `weighplan identify`, on work that both do.

    pip install pydl8.5 pystreed ortools highspy
    cargo build --release
    python bench/table_peers.py dl85 zoo.csv car.csv
    python bench/table_peers.py highs zoo.csv 40x100 60x200x9

A table is a CSV file with its answers first, or CASESxTESTS for random bits, with xCOST
for random costs up to that. The peers know only tests with two outcomes, so both sides
get a test for each value of each column.

`dl85` and `streed` are told the least depth of a tree without errors. They find such a
tree and refute the depth below. `cp-sat` and `highs` find the cheapest fixed plan, as a
set cover with a row for each pair of cases.

Each side gets one thread and is measured in CPU seconds: the peer's solve alone, and
weighplan's whole process, which also reads the table and verifies the plan.
"""

import argparse
import csv
import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from clock import children_seconds


class Table(NamedTuple):
    answers: list[str]
    bits: list[list[int]]
    costs: list[int]


# A peer's solve, ready to run. It says whether it confirmed weighplan's optimum.
Solve = Callable[[], bool]


def random_table(cases: int, tests: int, dearest: int = 1) -> Table:
    draw = random.Random(1)
    bits = [[draw.randrange(2) for _ in range(tests)] for _ in range(cases)]
    costs = [draw.randint(1, dearest) for _ in range(tests)]
    return Table([f"case {case}" for case in range(cases)], bits, costs)


def read_table(path: Path) -> Table:
    with path.open(newline="") as file:
        _, *rows = csv.reader(file)
    tests = []
    for column in range(1, len(rows[0])):
        values = sorted({row[column] for row in rows})
        # Of two values, one says it all.
        tests += [(column, value) for value in values[len(values) <= 2 :]]
    bits = [[int(row[column] == value) for column, value in tests] for row in rows]
    return Table([row[0] for row in rows], bits, [1] * len(tests))


def needs(table: Table) -> list[list[int]]:
    """For each pair of cases with different answers, the tests that tell them apart."""
    rows = [sum(bit << test for test, bit in enumerate(row)) for row in table.bits]
    pairs = combinations(zip(table.answers, rows, strict=True), 2)
    distinct = {one ^ other for (a, one), (b, other) in pairs if a != b}
    tests = range(len(table.costs))
    return [[test for test in tests if need >> test & 1] for need in sorted(distinct)]


def tree(peer: str, table: Table, depth: int, limit: int) -> Solve:
    import numpy

    cells = numpy.array(table.bits, dtype="int32")
    labels = numpy.unique(table.answers, return_inverse=True)[1].astype("int32")

    def dl85(depth: int) -> bool:
        from pydl85 import DL85Classifier

        model = DL85Classifier(max_depth=depth, max_error=1, time_limit=limit)
        model.fit(cells, labels)
        return model.error_ == 0

    def streed(depth: int) -> bool:
        from pystreed import STreeDClassifier

        model = STreeDClassifier(max_depth=depth, upper_bound=0.5, time_limit=limit)
        model.fit(cells, labels)
        return model.is_fitted() and model.score(cells, labels) == 1

    has_tree = dl85 if peer == "dl85" else streed
    # This loads the library.
    has_tree(1)
    return lambda: not has_tree(depth - 1) and has_tree(depth)


def cp_sat(_: str, table: Table, cost: int, limit: int) -> Solve:
    from ortools.sat.python import cp_model

    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    chosen = [model.new_bool_var("") for _ in table.costs]
    for need in needs(table):
        model.add_bool_or(chosen[test] for test in need)
    model.minimize(cp_model.LinearExpr.weighted_sum(chosen, table.costs))
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = limit
    return lambda: (
        solver.solve(model) == cp_model.OPTIMAL and solver.objective_value == cost
    )


def highs(_: str, table: Table, cost: int, limit: int) -> Solve:
    import highspy

    model = highspy.Highs()
    for option in [("output_flag", False), ("threads", 1), ("time_limit", limit)]:
        model.setOptionValue(*option)
    for price in table.costs:
        model.addBinary(obj=price)
    for need in needs(table):
        model.addRow(1, highspy.kHighsInf, len(need), need, [1] * len(need))

    def solve() -> bool:
        model.run()
        is_optimal = model.getModelStatus() == highspy.HighsModelStatus.kOptimal
        return is_optimal and round(model.getObjectiveValue()) == cost

    return solve


PEERS = {"dl85": tree, "streed": tree, "cp-sat": cp_sat, "highs": highs}


def time_weighplan(
    table: Table, is_fixed: bool, command: Path, limit: int
) -> tuple[int | None, float]:
    """The optimum, if it was proven, and the seconds."""
    with tempfile.NamedTemporaryFile("w", newline="", suffix=".csv") as file:
        writer = csv.writer(file)
        writer.writerows([["answer", *range(len(table.costs))], ["cost", *table.costs]])
        writer.writerows([a, *row] for a, row in zip(*table[:2], strict=True))
        file.flush()
        flags = f"--effort {limit * 10**6} --threads 1 --summary --format json".split()
        flags += ["--non-adaptive"] * is_fixed
        before = children_seconds()
        printed = subprocess.check_output([command, "identify", file.name, *flags])
    plan = json.loads(printed)
    optimum = plan["cost"] if plan["status"] == "optimal" else None
    return optimum, children_seconds() - before


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    built = Path(__file__).resolve().parents[1] / "target/release/weighplan"
    parser.add_argument("peer", choices=PEERS)
    parser.add_argument("tables", nargs="+")
    parser.add_argument("--command", type=Path, default=built, help="the built command")
    parser.add_argument("--limit", type=int, default=60, help="seconds for one solve")
    options = parser.parse_args()
    peer, limit = PEERS[options.peer], options.limit

    print(f"| Table | Optimum | weighplan | {options.peer} |\n|---|--:|--:|--:|")
    for name in options.tables:
        if name.endswith(".csv"):
            table = read_table(Path(name))
        else:
            table = random_table(*map(int, name.split("x")))
        cost, ours = time_weighplan(table, peer is not tree, options.command, limit)
        if cost is None:
            print(f"| {name} | not proven | {ours:.3f} | |", flush=True)
            continue
        solve = peer(options.peer, table, cost, limit)
        start, clock = time.process_time(), time.monotonic()
        agrees = solve()
        theirs = time.process_time() - start
        # A peer that ran out of time may have refuted nothing. Limits go by the clock.
        is_cut = time.monotonic() - clock > 0.9 * limit
        if not agrees and not is_cut:
            sys.exit(f"{name}: {options.peer} does not confirm {cost}")
        over = "over " if is_cut else ""
        print(f"| {name} | {cost} | {ours:.3f} | {over}{theirs:.3f} |", flush=True)


if __name__ == "__main__":
    main()
