# SPDX-License-Identifier: MIT
"""The guarded call behaves alike on every machine."""

import pytest

from harness import machines
from harness.families.functions import Buffer, Function
from harness.machines.avr import Avr
from harness.machines.host import Host
from harness.project import HarnessError
from harness.sim import Kernels

SOURCE = """#include <stddef.h>
int randombytes(void *, size_t);
int poke(char *out, char *in, int from, int to) { (to ? out : in)[from] = 1; return -2; }
int draw(char *out, char *in) { return randombytes(out, 3) + 8 * ((size_t)in % 2) + (out == in); }
"""
OUT, IN = Buffer("out", 3, secret=True), Buffer("in", 3, secret=False)
KINDS = [Host, Kernels, lambda *link: Kernels(*link, timed=False)]


@pytest.fixture(scope="module", params=[*KINDS, pytest.param(Avr, marks=pytest.mark.thorough)])
def call(request, tmp_path_factory):
    source = tmp_path_factory.mktemp("call") / "routines.c"
    source.write_text(SOURCE)
    machine = request.param([source], ["poke", "draw"])

    def call(name, *numbers, **options):
        shape = {"overlap": ("out", "in"), "signature": ("out", "in", *numbers)}
        function = Function(name, name, (OUT,), (IN,), **shape)
        result = machines.invoke(machine, function, {"in": b"abc"}, **options)
        return result.returned, result.outputs["out"]

    return call


def test_stray_writes_are_caught(call):
    assert call("poke", 2, 1) == (-2, b"\xc3\xc3\1")
    for place in ((3, 1), (-1, 1), (3, 0), (0, 0)):
        with pytest.raises(
            HarnessError, match="wrote outside" if place[0] else "changed its input"
        ):
            call("poke", *place)


def test_randomness_overlap_and_alignment(call):
    assert call("draw", random=lambda size: b"x" * size, overlap=True)[1] == b"xxx"
    plain, odd = (call("draw", random=lambda _: None, misalign={"in": n})[0] for n in (0, 1))
    assert {plain, odd} == {-1, 7} and call("draw", overlap=True)[0] % 8 == 1
