# SPDX-License-Identifier: MIT
"""test.py finds each flaw of sabotage.c."""

import pytest

from harness.commands import test as test_command
from harness.families.bench import Bench
from harness.families.rejection import flip
from harness.targets import TARGETS

# Only GNU's linker can wrap a function, and `make test` must do without it.
pytestmark = pytest.mark.thorough

WRAPPED = ("keypair", "enc", "dec", "dpke_dec", "poly_mul_ternary")


@pytest.fixture
def run_with(smallest, tmp_path_factory, monkeypatch, capsys):
    wraps = ",".join(f"--wrap={smallest.prefix}_{name}" for name in WRAPPED)
    monkeypatch.setenv("EXTRA_LINK_FLAGS", f"-Iinclude tests/harness/checks/sabotage.c -Wl,{wraps}")
    monkeypatch.setattr(TARGETS["host"], "bin", str(tmp_path_factory.getbasetemp() / "sabotaged"))

    def run(flaw):
        monkeypatch.setenv("FLAW", flaw)
        status = test_command.main([str(smallest), "--target", "host"])
        return status, capsys.readouterr().out

    return run


def test_passes_without_a_flaw(run_with):
    status, output = run_with("none")
    assert status == 0
    assert output.startswith("ok   ntruhps2048509/ref  known answers")
    assert output.endswith("1 of 1 passed on host\n")


@pytest.mark.parametrize(
    ("flaw", "finding"),
    [
        ("wrong key", "known answers: the digest is"),
        ("writes past", "enc wrote outside ct"),
        ("writes before", "enc wrote outside ss"),
        ("changes an input", "enc changed its input pk"),
        ("writes nothing", "enc and dec give different secrets"),
        ("needs alignment", "round trips: enc and dec give different secrets"),
        ("accepts pad bits", "bit 5588 flipped did not give the rejection secret"),
        ("ignores the generator", "RNG failure: keypair returned 0"),
        ("leaves an output", "RNG failure: enc did not zero its outputs"),
        ("DPKE accepts all", "dpke_dec accepted a bad ciphertext"),
        ("wrong product", "poly_mul_ternary is wrong"),
        ("crashes", "the program ended with signal"),
    ],
)
def test_finds(run_with, flaw, finding):
    status, output = run_with(flaw)
    assert status == 1
    assert output.startswith("FAIL ntruhps2048509/ref")
    assert finding in output
    assert output.endswith("0 of 1 passed on host\n")


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("scheme", "operation", "finding"),
    [
        ("sntrup653", "mul_small", "kernels: mul_small is wrong"),
        ("sntrup653", "invert_triple", "kernels: invert_triple is wrong"),
        ("sntrup653", "mul_mod3", "kernels: mul_mod3 is wrong"),
        ("sntrup653", "invert_mod3", "kernels: invert_mod3 is wrong"),
        ("sntrup653", "dec", "rejection: a ciphertext with bit 0 flipped"),
        ("sntrup653", "keypair", "singular g: the key is not that of the next candidate"),
        ("lac128", "draw_small", "kernels: draw_small is wrong"),
        ("lac128", "mul_small", "kernels: mul_small is wrong"),
        ("lac128", "bch_decode", "BCH code: bch_decode is wrong"),
        ("lac128", "dec", "rejection: a ciphertext with bit 0 flipped"),
        ("nttru", "inverse_ntt", "kernels: ntt, mul_transformed or inverse_ntt is wrong"),
        ("nttru", "invert_transformed", "kernels: invert_transformed is wrong"),
        (
            "nttru",
            "dec",
            "rejection: a ciphertext with bit 0 flipped did not give the rejection secret",
        ),
    ],
)
def test_finds_in_a_family(scheme, operation, finding, tmp_path, monkeypatch, capsys):
    """The first output of one operation is spoilt on its way, in the check that should notice."""
    real = Bench.attempt

    def attempt(bench, name, *rest, **named):
        result = real(bench, name, *rest, **named)
        if name == operation and finding.startswith(bench.step):
            key, value = next(iter(result.outputs.items()))
            result.outputs[key] = flip(value, 0)
        return result

    monkeypatch.setattr(Bench, "attempt", attempt)
    arguments = [f"{scheme}/ref", "--target", "host", "--output", str(tmp_path / "test.txt")]
    assert test_command.main(arguments) == 1
    assert finding in capsys.readouterr().out
