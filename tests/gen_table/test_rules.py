# SPDX-License-Identifier: MIT
"""Parameters that break a rule are refused, and the rule is named."""

import re
from importlib import import_module

import pytest
from tools import attempt

from gen_table import rules
from gen_table.common.bounds import PlanError
from gen_table.ntruprime.rules import is_irreducible
from harness.project import ROOT, manifest

SCHEMES = {scheme.name: scheme for scheme in manifest.schemes()}
IN_C = [
    ("ntruhps2048677", {"NTRU_N": 661}, "3 must be primitive mod n"),
    ("ntruhps2048677", {"NTRU_N": 641}, "2 must be primitive mod n"),
    ("ntruhps2048677", {"NTRU_N": 691}, "n must be 1 mod 4"),
    ("ntruhps2048677", {"NTRU_LOG_Q": 10}, "q must be from"),
    ("ntruhps2048677", {"NTRU_LOG_Q": 12}, "at most 2n/3"),
    ("ntruhps2048677", {"NTRU_HRSS": 2}, "must be 0 or 1"),
    ("ntruhrss701", {"NTRU_N": 773}, "q > 8 sqrt(2) n"),
    ("sntrup653", {"PRIME_W": 289}, "q >= 16w + 1"),
    ("sntrup653", {"PRIME_W": 0}, "w must be from 1 to 2p/3"),
    ("saber", {"SABER_MU": 7}, "mu must be"),
    ("saber", {"SABER_TAU": 0}, "tau must be"),
    ("lac128", {"LAC_N": 768}, "n must be 512 or 1024"),
    ("lac128", {"LAC_W": 257}, "w must be from 1 to n/2"),
    ("lac128", {"LAC_DRAWS": 0}, "needs some draws"),
    ("nttru", {"NTTRU_N": 512}, "n = 768"),
]
IN_PYTHON = [
    ("ntruhps2048677", {"NTRU_N": 629}, "n must be prime"),
    ("ntruhps2048677", {"NTRU_N": 1013}, "2 must be primitive mod n, but has order 92"),
    ("ntruhps2048677", {"NTRU_N": "(677)"}, "must define NTRU_N as a decimal number"),
    ("ntruhps2048677", {"SCHEME": "other"}, "#define SCHEME ntruhps2048677"),
    ("sntrup653", {"PRIME_P": 657}, "p must be prime"),
    ("sntrup653", {"PRIME_Q": 4627}, "q must be prime"),
    ("sntrup653", {"PRIME_Q": 4639}, "must be irreducible"),
    ("sntrup653", {"PRIME_FULL_BYTES": 995}, "PRIME_FULL_BYTES must be 994"),
    ("ntrulpr653", {"PRIME_TAU1": 130}, "Top from 0 to 15"),
    ("ntrulpr653", {"PRIME_W": 253}, "q >= 16w + 2 delta + 3"),
    ("lac128", {"LAC_FIELD_MODULUS": 283}, "must be primitive"),
    ("lac128", {"LAC_MESSAGE_BYTES": 24}, "at most 255 bits"),
    ("lac128", {"LAC_PARITY_BYTES": 7}, "64 parity bits"),
]


def check(scheme):
    rules.check(scheme, import_module(f"gen_table.{scheme.family}"))


def changed(scheme, changes, folder):
    text = (ROOT / scheme.path).read_text()
    for name, value in changes.items():
        text = re.sub(rf"#define {name} \w+", f"#define {name} {value}", text)
    (folder / "params.h").write_text(text)
    return str(folder / "params.h")


@pytest.mark.thorough
@pytest.mark.parametrize("name", SCHEMES)
def test_every_set_obeys_the_rules(name):
    check(SCHEMES[name])


@pytest.mark.parametrize(("name", "changes", "rule"), IN_C + IN_PYTHON)
def test_the_generator_names_the_broken_rule(name, changes, rule, tmp_path, monkeypatch):
    monkeypatch.setattr(manifest.Scheme, "path", changed(SCHEMES[name], changes, tmp_path))
    with pytest.raises(PlanError, match=re.escape(rule)):
        check(SCHEMES[name])


@pytest.mark.parametrize(("name", "changes", "rule"), IN_C)
def test_the_compiler_names_it_too(name, changes, rule, tmp_path):
    changed(SCHEMES[name], changes, tmp_path)
    family = f"families/{SCHEMES[name].family}"
    done = attempt("cc", "-E", f"-I{tmp_path}", f"-I{family}/ref", "-I.", f"{family}/sizes.h")
    assert done.returncode and rule in done.stderr


def test_a_copied_header_must_be_renamed():
    for impl in manifest.all_implementations() + manifest.encrypt_implementations():
        rules.check_header(f"families/{impl.scheme.family}/{impl.base}/impl.h", impl)
    mine = manifest.Implementation(SCHEMES["ntruhrss701"], "mine")
    with pytest.raises(PlanError, match="#define IMPL mine"):
        rules.check_header("families/ntru/ref/impl.h", mine)


def test_a_polynomial_without_roots_may_still_split():
    """Mod 2, x^5 + x + 1 is (x^2 + x + 1)(x^3 + x^2 + 1). x^p - x - 1 never splits mod p."""
    assert not is_irreducible(5, 2) and is_irreducible(7, 2) and is_irreducible(5, 5)
