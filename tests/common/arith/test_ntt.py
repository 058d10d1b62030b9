# SPDX-License-Identifier: MIT
"""The planner's bounds and refusals, and the macros in plans that no set uses."""

import sys
from dataclasses import replace

import numpy as np
import pytest
from library import Routine
from tools import attempt

from gen_table.common.bounds import PlanError
from gen_table.common.modular import is_prime
from gen_table.common.ntt_bounds import worst_cases
from gen_table.common.ntt_plan import Plan, Shape
from gen_table.ntru import ntt
from harness.families.models.ntru import cyclic
from harness.project.manifest import shared_includes
from harness.sim import SimError

GOOD_THOMAS_1440 = Shape(6, (8,), 15)


def gen_table(*arguments):
    return attempt(sys.executable, "-m", "gen_table", *map(str, arguments))


def halves_are_exact(folder, plan, source=None):
    """On the simulator, for operands that drive coefficients to both ends of their range."""
    (folder / "params.h").write_text("#define SCHEME test\n")
    (folder / "impl.h").write_text("\n".join(["#define IMPL plan", *ntt.header(plan)]))
    (folder / "plan.S").write_text(source or ntt.assembly(plan))
    flags = [f"-I{path}" for path in (folder, *shared_includes())]
    n, q, half = plan.n, plan.q, plan.shape.half
    rng = np.random.default_rng(n)
    signs = rng.choice([-1, 1], n)
    operands = [
        (np.full(n, q - 1), np.full(n, 1)),
        (np.full(n, q - 1), np.full(n, -1)),
        (np.where(signs[::-1] > 0, q - 1, 0), signs),
        (rng.integers(q, size=n), rng.integers(-1, 2, size=n)),
    ]
    exact = True
    for name, sign in (("cyclic", 1), ("negacyclic", -1)):
        routine = Routine(f"ntru_m4_test_plan_ntt_{name}", [folder / "plan.S"], flags)
        for a, t in operands:
            whole = cyclic(np.pad(a, (0, 2 * half - n)), np.pad(t, (0, 2 * half - n)))
            padded = (np.pad(x, (0, half - n)).astype(k) for x, k in ((a, "<u2"), (t, "i1")))
            out = routine(bytes(2 * half), bytes(8 * half), *(x.tobytes() for x in padded))[0]
            exact &= out == (whole[:half] + sign * whole[half:]).astype("<u2").tobytes()
        assert routine.constant_time
    return exact


@pytest.mark.parametrize(
    "change", [("prime=", "prime=1"), ("reduce=0", "reduce=1"), ('"8"', '"4"')]
)
def test_assembler_refuses_the_twiddles_of_another_plan(tmp_path, change):
    plan = ntt.best_plan(677, 2048, 1440)
    with pytest.raises(SimError, match="gen_table write"):
        halves_are_exact(tmp_path, plan, ntt.assembly(plan).replace(*change))


def test_a_prime_below_the_coefficients_is_refused_and_would_be_wrong(tmp_path):
    plan = Plan(677, 2048, GOOD_THOMAS_1440, 1389697)
    assert is_prime(plan.prime) and plan.prime % 96 == 1
    with pytest.raises(PlanError, match="last pass, result plus the largest coefficient"):
        list(worst_cases(plan))
    assert not halves_are_exact(tmp_path, plan)


def test_a_prime_that_overflows_is_refused_and_would_be_wrong(tmp_path):
    prime = next(filter(is_prime, range(96 * 10**7 + 1, 2**31, 96)))
    plan = Plan(677, 2048, GOOD_THOMAS_1440, prime)
    with pytest.raises(PlanError, match=r"cyclic half, forward pass 1 of a, layer \d"):
        list(worst_cases(plan))
    assert not halves_are_exact(tmp_path, plan)


def test_a_plan_that_reduces_too_seldom_is_refused():
    plan = ntt.best_plan(1373, 16384)
    assert plan.reduce
    with pytest.raises(PlanError, match=r"inverse pass|last pass"):
        list(worst_cases(replace(plan, reduce=0)))


@pytest.mark.parametrize(
    ("n", "q", "length"),
    [(53, 256, None), (101, 512, 256), (251, 16384, None), (701, 8192, 1408), (1021, 8192, 2304)],
)
def test_plans_for_other_rings_are_exact(tmp_path, n, q, length):
    assert halves_are_exact(tmp_path, ntt.best_plan(n, q, length))


@pytest.mark.thorough
def test_command_line_plans_and_refuses():
    assert "1536 = 2 x 6 x 4 x 4" in gen_table("ntt", 757, 4096, "--length", 1536).stdout
    assert "ntt_product" in gen_table("ntt", 757, 4096, "--assembly").stdout
    for option, cause in (
        (("--length", 1000), "these do: "),
        (("--prime", 1000001), "not a prime"),
        (("--length", 1440, "--prime", 1389697), "last pass"),
    ):
        result = gen_table("ntt", 677, 2048, *option)
        assert result.returncode and cause in result.stderr and "Traceback" not in result.stderr
