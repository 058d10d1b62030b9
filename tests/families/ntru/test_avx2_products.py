"""NTRU's AVX2 products mod q, against their portable twins on this CPU."""

import itertools

import numpy as np
import pytest
from library import HostRoutine, NtruSet

from gen_table import avx2_ntru, avx2_tmvp
from gen_table.avx2 import Prime
from gen_table.ntt.plan import PlanError
from harness.project import manifest, processor

IMPLS = [i for i in manifest.host_implementations("x86_64") if i.scheme.family == "ntru"]


class NativeSet(NtruSet):
    def _routine(self, symbol):
        return HostRoutine(symbol)

    def compare(self, name, cases, **options):
        tuned, twin = self.private(name), self.twin(name)
        for arguments in cases:
            assert tuned(*arguments, **options) == twin(*arguments), name


@pytest.fixture(params=IMPLS, ids=str)
def s(request):
    if not processor.runs(request.param):
        pytest.skip("this CPU cannot run avx2")
    return NativeSet(request.param)


def test_general_product(s):
    s.compare("mul_q", itertools.product(map(s.poly, s.residues()), map(s.poly, s.residues())))


def test_ternary_product(s):
    """Both 2 and 255 stand for -1."""
    for modulus in (3, 256):
        pairs = itertools.product(s.residues(), s.extremes([1, -1], [-1, 0, 1]))
        s.compare("mul_ternary", [(s.junk(2), s.poly(a), s.digits(t, modulus)) for a, t in pairs])


def test_ternary_product_with_matched_signs(s):
    """Every term of one coefficient has the same sign and the greatest size."""
    t = s.rng.choice([-1, 1], s.n)
    for high, low in ((s.q // 2 - 1, s.q // 2), (s.q // 2, s.q // 2 - 1), (s.q - 1, 0), (0, -1)):
        a = np.where(t[::-1] > 0, high, low)
        s.compare("mul_ternary", [(s.junk(2), s.poly(a), s.digits(t))])


def test_product_of_two_ternaries(s):
    pairs = itertools.product(s.ternaries(), s.ternaries())
    s.compare("mul_small", [(s.junk(2), s.digits(f), s.digits(g)) for f, g in pairs])


def test_squares(s):
    """The same pointer twice takes a shorter way."""
    cases = [(s.junk(2), s.digits(f), s.digits(f)) for f in s.ternaries()]
    s.compare("mul_small", cases, same={1: 2})


def test_operands_off_the_alignment_of_vectors(s):
    a, t = s.poly(s.residues()[-1]), s.digits(s.ternaries()[-1])
    s.compare("mul_q", [(a, a)], misalign={0: 4, 1: 12})
    s.compare("mul_ternary", [(s.junk(2), a, t)], misalign={0: 4, 1: 12, 2: 20})
    s.compare("mul_small", [(s.junk(2), t, t)], misalign={0: 4, 1: 12, 2: 20})


def test_plans_that_would_be_wrong_are_refused():
    with pytest.raises(PlanError):
        avx2_ntru.shape_for(1543)
    with pytest.raises(PlanError):
        avx2_ntru.checked_plan(avx2_ntru.shape_for(701), Prime(7681), 1 << 14)
    with pytest.raises(PlanError):
        avx2_tmvp.best_chain(701, 16)
