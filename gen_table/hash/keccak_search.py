# SPDX-License-Identifier: MIT
"""Looks for a cheaper order of work than keccak_plan's, by simulated annealing.

    python -m gen_table.hash.keccak_search --steps 50000 --seed 1

prints the best plan that it meets, for keccak_plan.py. Generating the assembly does not run this.
The generator refuses a plan whose sums cannot return to their registers; then try another seed.
"""

import argparse
import math
import random

from gen_table.hash.keccak_plan import PLAN
from gen_table.hash.keccak_round import COLUMNS, ROUNDS, Plan, first_sums, one_round
from gen_table.hash.keccak_schedule import Schedule

# Orders of a row's inputs, up to rotation, in which the first three give an output.
ORDERS = [
    first + last for first in ("012", "021", "102", "120", "201", "210") for last in ("34", "43")
]
HOT, COLD = 15.0, 2.0  # temperatures, in cycles


def cycles(plan: Plan) -> int:
    """The part of a permutation's cost that depends on the plan."""
    return Schedule(first_sums(plan)).cycles() + ROUNDS * Schedule(one_round(plan)).cycles()


def neighbour(plan: Plan, rng: random.Random) -> Plan:
    effects, rows = list(plan.effects), list(plan.rows)
    i, j = (rng.randrange(len(COLUMNS)) for _ in range(2))
    x = rng.randrange(5)
    (move,) = rng.choices(("effect", "row", "order", "summed"), weights=(2, 1, 4, 3))
    if move == "effect":
        effects.insert(j, effects.pop(i))
    elif move == "row":
        rows.insert(j, rows.pop(i))
    elif move == "order":
        order = "".join(str((int(digit) + x) % 5) for digit in rng.choice(ORDERS))
        rows[i] = rows[i]._replace(order=order)
    else:  # A sum seldom pays for one row alone, so a run of rows may change together.
        change = set[str].difference if str(x) in rows[i].summed else set[str].union
        for k in range(i, len(rows))[: rng.choice((1, 1, 1, 2, 3, 5))]:
            summed = change(set(rows[k].summed), {str(x)})
            rows[k] = rows[k]._replace(summed="".join(sorted(summed)))
    return Plan(tuple(effects), tuple(rows))


def anneal(plan: Plan, steps: int, rng: random.Random) -> Plan:
    cost = cycles(plan)
    best, best_cost = plan, cost
    for step in range(steps):
        temperature = HOT + (COLD - HOT) * step / steps
        candidate = neighbour(plan, rng)
        rise = cycles(candidate) - cost
        if rise <= 0 or rng.random() < math.exp(-rise / temperature):
            plan, cost = candidate, cost + rise
        if cost < best_cost:
            best, best_cost = plan, cost
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description="Search for a faster round of Keccak.")
    parser.add_argument("--steps", type=int, default=50000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    best = anneal(PLAN, arguments.steps, random.Random(arguments.seed))
    print(f"# {cycles(PLAN) - cycles(best)} cycles fewer a permutation\nPLAN = {best}")


if __name__ == "__main__":
    main()
