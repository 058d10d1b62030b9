# SPDX-License-Identifier: MIT
"""The Zephyr module's Kconfig, among stand-ins for the symbols of Zephyr that it names."""

from itertools import permutations

import kconfiglib
import pytest

from harness.project import ROOT, manifest

ZEPHYR = ("FPU", "MULTITHREADING", "FPU_SHARING")
IN_THE_FPU = sorted({impl.name for impl in manifest.implementations() if impl.needs == "fpu"})
OUTSIDE_IT = sorted({impl.name for impl in manifest.implementations() if impl.needs != "fpu"})


@pytest.fixture
def shares(tmp_path):
    """Whether FPU_SHARING is forced, with these implementations and these symbols off."""
    stand_ins = "".join(f'config {name}\n\tbool "{name}"\n' for name in ZEPHYR)
    (tmp_path / "Kconfig").write_text(f'{stand_ins}source "{ROOT}/zephyr/Kconfig"\n')

    def forced(implementations, *off):
        kconfig = kconfiglib.Kconfig(str(tmp_path / "Kconfig"))
        for name in ("FPU", "MULTITHREADING", "NTRU_M4"):
            kconfig.syms[name].set_value("n" if name in off else "y")
        kconfig.syms["NTRU_M4_IMPLEMENTATIONS"].set_value(implementations)
        value = kconfig.syms["FPU_SHARING"].str_value
        assert not kconfig.warnings
        return value == "y"

    return forced


def test_code_in_the_fpu_has_its_registers_saved(shares):
    for choice in ("", *IN_THE_FPU, *(f"small {name} ref" for name in IN_THE_FPU)):
        assert shares(choice), choice


def test_other_code_forces_nothing(shares):
    for count in range(len(OUTSIDE_IT)):
        for names in permutations(OUTSIDE_IT, count + 1):
            assert not shares(" ".join(names)), names


@pytest.mark.parametrize("off", ["FPU", "MULTITHREADING", "NTRU_M4"])
def test_nothing_is_forced_where_nothing_could_be_lost(shares, off):
    assert not shares("", off)
