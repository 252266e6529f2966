"""Sets plans beside their lower bounds on 100 random problems of middling size.

Use: python3 bench/grid.py [WEIGHPLAN]
"""

import json
import math
import os
import random
import statistics
import subprocess
import sys
from collections.abc import Iterator

PROBLEMS = 100
# The most that a pan limit may force on a plan, so that the problem stays within the limits.
FORCED_WEIGHINGS = 400


def draw(rng: random.Random) -> Iterator[dict[str, int | str]]:
    """Sizes are uniform in their logarithm. Half have no lie, and a quarter a pan limit."""
    while True:
        n = round(10 ** rng.uniform(1, 5))
        fakes = int(26 ** rng.random())
        lies = rng.choice([0, int(9 ** rng.random())])
        keys: dict[str, int | str] = {
            "n": n,
            "scale": rng.choice(["balance", "pool", "spring"]),
            "fakes": rng.choice([str(fakes), f"0..={fakes}"]),
            "lies": lies,
        }
        if keys["scale"] == "balance":
            keys["direction"] = rng.choice(["heavy", "unknown"])
        pan = round(n ** rng.uniform(0.4, 0.9))
        if rng.random() < 0.25 and (lies + 1) * n // pan <= FORCED_WEIGHINGS:
            keys["pan-limit"] = pan
        if rng.random() < 0.15 and n <= 20_000 and fakes <= 8:
            keys["non-adaptive"] = ""
        if 3 * fakes <= n and math.comb(n, fakes) < 10**99:
            yield keys


def group(keys: dict[str, int | str]) -> str:
    """Fixed plans and springs with many fakes have weak bounds, so they stand apart."""
    fakes = int(str(keys["fakes"]).split("=")[-1])
    if "non-adaptive" in keys:
        return "fixed"
    if keys["scale"] == "spring" and fakes > 5:
        return "spring, over 5 fakes"
    if fakes == 1:
        return "adaptive, one fake"
    return "adaptive, several fakes" + (" and lies" if keys["lies"] else "")


def textbook(keys: dict[str, int | str]) -> int | None:
    """What a classic construction takes on one pan, with repeats against the lies."""
    n, lies = int(keys["n"]), int(keys["lies"])
    fakes, pan = int(str(keys["fakes"]).split("=")[-1]), int(keys.get("pan-limit", n))
    if group(keys).startswith("spring"):
        # Count each panful, and then halve every group with a fake.
        blocks, rounds = -(-n // pan), (pan - 1).bit_length()
        halvings = sum(min(fakes, blocks << done) for done in range(rounds))
        counts = blocks - ("=" not in str(keys["fakes"]))
        return (counts + halvings) * (lies + 1) + lies
    if group(keys) != "fixed" or keys["scale"] == "balance" or pan < n:
        return None
    # Kautz and Singleton: a Reed-Solomon code over each prime power that is long enough.
    powers = [p**k for p in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29) for k in range(1, 6)]
    lengths = [
        (q, fakes * next(k for k in range(n) if q ** (k + 1) >= n) + 2 * lies + 1)
        for q in powers
    ]
    return min([n * (2 * lies + 1), *(q * m for q, m in lengths if m <= q + 1)])


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else "target/release/weighplan"
    ratios: dict[str, list[float]] = {}
    print("problem,weighings,lower bound,CPU seconds,MB")
    for keys, _ in zip(draw(random.Random(12)), range(PROBLEMS), strict=False):
        flags = [f"--{key} {value}" for key, value in keys.items() if key != "n"]
        problem = " ".join([str(keys["n"]), *flags]).split()
        line = [command, "weigh", *problem, "--summary", "--format", "json"]
        with subprocess.Popen(line, stdout=subprocess.PIPE) as child:
            output = child.stdout.read() if child.stdout else b""
            usage = os.wait4(child.pid, 0)[2]
        result = json.loads(output or "{}")
        weighings, bound = result.get("weighings"), result.get("lower_bound")
        cells = [
            " ".join(problem),
            weighings,
            bound,
            round(usage.ru_utime, 1),
            usage.ru_maxrss >> 10,
        ]
        print(*cells, sep=",", flush=True)
        ratio = weighings / bound if weighings else math.inf
        ratios.setdefault(group(keys), []).append(ratio)
        if known := textbook(keys):
            name = f"{group(keys)}, over the textbook"
            ratios.setdefault(name, []).append((weighings or math.inf) / known)
        if group(keys).startswith("adaptive"):
            ratios.setdefault("adaptive, all", []).append(ratio)
    for name, own in sorted(ratios.items()):
        print(
            f"{name}: {len(own)}, median {statistics.median(own):.3f}, worst {max(own):.2f}"
        )


if __name__ == "__main__":
    main()
