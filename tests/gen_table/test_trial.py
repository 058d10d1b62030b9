# SPDX-License-Identifier: MIT
"""python -m gen_table chain: its notations, its refusals and its check."""

import re
import sys

import pytest

from gen_table.__main__ import main
from gen_table.common.bounds import PlanError
from gen_table.common.chains import Chain
from gen_table.ntru import trial
from harness.project import ROOT

PAPER = Chain((4, 3, 3, 2), 10, frozenset({1, 2}))


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*args):
        monkeypatch.setattr(sys, "argv", ["gen_table", "chain", *args])
        main()
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("text", "lossless"),
    [
        ("4,3L,3l,2", False),
        ("4, 3, 3, 2", True),
        (str(PAPER), False),
        ("720 →4→ 180 →3→ 60 →3→ 20 →2→ 10", True),
    ],
)
def test_every_notation_names_the_same_chain(text, lossless):
    assert trial.parse(text, 677, lossless=lossless) == PAPER


def test_a_chain_with_an_odd_leaf_is_checked_and_measured(run):
    output = run("ntruhps2048677", "4,2,2,2,2", "--leaf", "11")
    assert "22 -2-> 11" in output and "22 is padded to 24" in output
    assert "3 bits lost, of 5 spare" in output and "9 products" in output
    figures = re.search(r"cycles +(\S+) at 24 MHz, (\S+) .*\nstack +(\S+).*\nflash +(\S+)", output)
    cycles, cycles_168, stack, flash = (int(x.replace(",", "")) for x in figures.groups())
    assert 567 * 11 * 11 // 2 < cycles < cycles_168 and stack > 1408 and flash > 1000


@pytest.mark.parametrize(
    ("name", "splits"),
    [
        ("ntruhps2048509", "4,2,2,2"),
        ("ntruhps2048677", "4,3L,3L,2"),
        ("ntruhrss701", "4,3L,3L,2"),
        ("ntruhps4096821", "4,3L,3L,2"),
    ],
)
def test_tmvp_432_is_the_papers_chain(run, name, splits):
    written = (ROOT / "crypto_kem" / name / "tmvp_432" / "chain.S").read_text()
    printed = run(name, splits, "--assembly")
    assert printed[printed.index("#include") :].strip() in written


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["4,3,3,2"], "inexact.*loses 5 bits.*spares 3.*3L"),
        (["4,2,2,2", "--leaf", "20"], "too short"),
        (["4,2,2,2", "--leaf", "0"], "too short"),
        (["4,2,2,2", "--leaf", "30"], "too long"),
        (["4,2"], "leaf of 88"),
        (["2,4,2"], "TMVP-4 can only begin"),
        (["4,7"], "'7' is none of the splits"),
        ([""], "none of the splits"),
        (["720 -4-> 181"], "4 parts of 181 do not make 720"),
        (["720 -4->"], "cannot read"),
        (["704 -4-> 176 -2-> 88 -2-> 44", "--leaf", "11"], "ends in 44"),
    ],
)
def test_a_refusal_names_its_cause(run, args, cause):
    with pytest.raises(SystemExit, match=cause):
        run("ntruhrss701", *args)


def test_another_familys_set_is_refused(run):
    with pytest.raises(SystemExit, match="saber is no set of NTRU"):
        run("saber", "4,2")


def test_the_check_notices_a_wrong_product():
    mod_1024 = Chain((2,), 12).build(21, 1024)
    with pytest.raises(PlanError, match="not the schoolbook product"):
        trial.check(mod_1024, trial.Ring(21, 11, 24))
