# SPDX-License-Identifier: MIT
"""NTRUEncrypt against its model: in full on this machine, and in samples on the simulators.

`--effort` tries more."""

from dataclasses import asdict, replace
from functools import cache, partial
from itertools import product

import hostile
import numpy as np
import pytest
from encrypt import PREFIX, Out, load
from hypothesis import strategies as st

from harness.families.models import Recording
from harness.families.models import ntruencrypt as eess1
from harness.families.models.ntruencrypt import HEADER_BYTES, LOG_Q, SALT_BYTES, Q
from harness.families.ntruencrypt import SETS, Status
from harness.families.rejection import flip
from harness.project import ROOT
from harness.project.manifest import Scheme
from tests.families.ntruencrypt import hostile as forge

# By target: the implementation, and how many cases of a list it tries for each set.
TARGETS = {"host": ("ref", 1000), "sim": ("ref", 1), "avr": ("avr", 8)}
SMALLEST = SETS["ees443ep1"]


def hasty(params):
    """Always has to go on past its fixed number of draws."""
    return replace(params, name=f"hasty{params.n}", index_draws=8, mask_draws=8)


def steerable(params):
    return replace(params, name=f"steer{params.n}", strength_bytes=1)


# x^257 - 1 has factors of degree 16 mod 2, so one f in about 4096 has no inverse.
SPLITTING = replace(
    SMALLEST, name="split257", n=257, g_weight=85, public_key_bytes=359, secret_key_bytes=409
)
# Found by counting: a seed of such an f, and the salts that fail in the test of a second salt.
UNLUCKY_SEED = (10713).to_bytes(2 * SPLITTING.strength_bytes, "big")
UNLUCKY_SALTS = {"ees443ep1": 1949, "ees587ep1": 224, "ees743ep1": 1120}
VARIANTS = [SPLITTING, *map(hasty, SETS.values()), *map(steerable, SETS.values())]


def definition_of(params):
    fields = ", ".join(f".{name} = {value!r}" for name, value in asdict(params).items())
    in_c = fields.translate(str.maketrans("()'", '{}"'))
    return f"const ntru_m4_ees_set {params.symbol} = {{{in_c}}};\n"


class Subject:
    """A set on a target. Each method demands what the model gives, from the same draws."""

    def __init__(self, library, target, params, model, trials):
        self.library, self.target, self.params, self.model = library, target, params, model
        self._trials = trials

    def variant(self, params, **changes):
        model = replace(self.model, **changes)
        return Subject(self.library, self.target, params, model, self._trials)

    def sample(self, cases):
        cases, rng = list(cases), np.random.default_rng(list(self._trials.name.encode()))
        chosen = rng.permutation(len(cases))[: TARGETS[self.target][1] * self._trials.effort]
        return [cases[at] for at in sorted(chosen)]

    def holds(self, claim):
        """`claim` takes Hypothesis's `draw`."""
        self._trials.check(claim, 10 if self.target == "host" else 1)

    def keypair(self, *first):
        ours, theirs = Recording(0, first), Recording(0, first)
        keys = self.model.keypair(ours)
        result = self.library.keypair(self.params, theirs)
        assert (result.status, *result.outputs, theirs.draws) == (Status.OK, *keys, ours.draws)
        return ours.draws

    def encrypt(self, m, pk, *first):
        """The ciphertext, and the salts that were drawn."""
        ours, theirs = Recording(m, first), Recording(m, first)
        ct = self.model.encrypt(m, pk, ours)
        result = self.library.encrypt(self.params, m, pk, theirs)
        assert (result.status, *result.outputs, theirs.draws) == (Status.OK, ct, ours.draws)
        return ct, ours.draws

    def decrypt(self, ct, sk, failures=None):
        m, found = self.model.examine(ct, sk)
        assert failures in (None, found), "the case is not what it was built to be"
        result = self.library.decrypt(self.params, ct, sk)
        expected = (Status.BAD_CIPHERTEXT, b"") if found else (Status.OK, m)
        assert (result.status, *result.outputs) == expected, f"these fail: {found}"
        return result


@pytest.fixture(
    scope="module",
    params=["host", *(pytest.param(name, marks=pytest.mark.thorough) for name in ("sim", "avr"))],
)
def target(request):
    return request.param


@pytest.fixture(scope="module")
def library(target, tmp_path_factory):
    source = tmp_path_factory.mktemp("encrypt") / "variants.c"
    source.write_text('#include "ntru_m4.h"\n' + "".join(map(definition_of, VARIANTS)))
    roots = [PREFIX + "invert_binary", *(params.symbol for params in VARIANTS)]
    return load(target, TARGETS[target][0], roots, [source], [f"-I{ROOT / 'include'}"])


@pytest.fixture
def subject_for(library, target, trials):
    return lambda params: Subject(library, target, params, eess1.SETS[params.name], trials)


@pytest.fixture(params=[Scheme(name, "ntruencrypt") for name in SETS], ids=list(SETS))
def subject(request, subject_for):
    return subject_for(SETS[request.param.name])


@cache
def honest(model):
    """pk, sk, and a ciphertext of the longest message."""
    pk, sk = model.keypair(Recording("keys"))
    return pk, sk, model.encrypt(b"\xff" * model.max_len, pk, Recording("salt"))


def polynomials(model):
    return hostile.patterns(model.n, [Q - 1, 0, 1, Q // 2, Q // 2 - 1], Q)


def with_spare_bits(data, used_bits):
    return data[:-1] + bytes([data[-1] | (1 << -used_bits % 8) - 1])


def assert_refused(result, status):
    assert (result.status, any(b"".join(result.outputs))) == (status, False)


def no_draw(size):
    pytest.fail(f"drew {size} random bytes")


def fail_at_each(draws, call):
    """A failure of randombytes must end the function: it gets no further reply."""
    for failing in range(len(draws)):
        replies = iter([*draws[:failing], None])
        assert_refused(call(lambda _, them=replies: next(them)), Status.NO_RANDOMNESS)


def test_keys_from_any_randomness(subject):
    seeds = hostile.strings(2 * subject.model.strength)

    def claim(draw):
        subject.keypair(draw(seeds), draw(seeds))

    subject.holds(claim)


def test_an_f_without_inverse_is_drawn_again(subject_for):
    subject = subject_for(SMALLEST).variant(SPLITTING, n=SPLITTING.n, dg=SPLITTING.g_weight)
    seeds = subject.keypair(UNLUCKY_SEED)
    assert len(seeds) == 3
    fail_at_each(seeds, partial(subject.library.keypair, SPLITTING))


def test_inversion_mod_2_finds_the_non_units(subject):
    """For n = 743, the squares make a non-unit of odd weight."""
    n, word = subject.model.n, subject.library.size_bytes
    size, places = (n // (8 * word) + 1) * word, np.arange(n)
    squares = np.isin(places, places[1:] ** 2 % n)

    def packed(bits):
        return np.packbits(bits, bitorder="little").tobytes().ljust(size, b"\0")

    cases = [places < 0, places < 1, places < 2, places < 3, places < n, places == n - 1, squares]
    for f in cases if subject.target == "host" else cases[-1:]:
        arguments = Out.of(size), packed(f), Out.of(2 * size), n
        result = subject.library.call(PREFIX + "invert_binary", *arguments)
        expected = eess1.inverse_mod_2(f)
        assert result.status & 0xFFFF == (0xFFFF if expected is None else 0)
        assert expected is None or result.outputs[0] == packed(expected)


def test_every_length_of_message(subject):
    pk, sk, _ = honest(subject.model)
    for size in subject.sample(range(subject.model.max_len + 1)):
        ct, _ = subject.encrypt(m := Recording(size)(size), pk)
        assert subject.decrypt(ct, sk).outputs == [m]


def test_an_empty_message_may_be_null(subject):
    pk, _, _ = honest(subject.model)
    arguments = subject.params, Out.of(subject.model.ct_bytes), 0, 0, pk, len(pk)
    result = subject.library.call(PREFIX + "encrypt", *arguments, random=Recording(0))
    assert result.outputs == [subject.model.encrypt(b"", pk, Recording(0))]


def test_encryption_under_any_public_key(subject):
    model = subject.model

    def claim(draw):
        h = draw(polynomials(model))
        pk = model.public_key(h)
        m = draw(hostile.strings(model.max_len))[: draw(st.integers(0, model.max_len))]
        if len(set(h)) == 1:
            assert_refused(subject.library.encrypt(subject.params, m, pk, no_draw), Status.BAD_KEY)
        else:
            subject.encrypt(m, pk, draw(hostile.strings(SALT_BYTES)))

    subject.holds(claim)


def test_a_blank_public_key_is_refused(subject):
    """Under a constant h, whatever the spare bits, r * h is 0."""
    model, keys = subject.model, []
    for value in (0, Q - 1, 1, Q // 2, 0x555):
        pk = model.public_key(np.full(model.n, value))
        assert not model.blinding(b"m", bytes(SALT_BYTES), pk).any()
        keys += [pk, with_spare_bits(pk, LOG_Q * model.n), flip(pk, 8 * len(pk) - 8)]
    for pk in (*keys, bytes(model.pk_bytes), b"\xff" * model.pk_bytes):
        assert_refused(subject.library.encrypt(subject.params, b"m", pk, no_draw), Status.BAD_KEY)


def test_a_key_one_bit_from_blank_is_taken(subject):
    model = subject.model
    for value, place, bit in subject.sample(product((0, Q - 1), (0, 1, -1), (1, Q // 2))):
        h = np.full(model.n, value)
        h[place] ^= bit
        subject.encrypt(b"m", model.public_key(h))


def test_a_blank_secret_key_is_refused(subject):
    """Behind a header, its indices repeat or are too large."""
    _, sk, ct = honest(subject.model)
    for kept, fill in product((0, HEADER_BYTES), (b"\0", b"\xff")):
        result = subject.library.decrypt(subject.params, ct, sk[:kept].ljust(len(sk), fill))
        assert_refused(result, Status.BAD_KEY)


def test_spare_bits_of_keys_are_ignored(subject):
    model, (pk, sk, ct) = subject.model, honest(subject.model)
    subject.encrypt(b"m", with_spare_bits(pk, LOG_Q * model.n))
    public = with_spare_bits(sk[: len(pk)], LOG_Q * model.n)
    private = with_spare_bits(sk[len(pk) :], subject.params.index_count * model.index_bits)
    subject.decrypt(ct, public + private, set())


def test_a_salt_is_drawn_again_just_below_the_balance(subject):
    model, rng = subject.model, np.random.default_rng(0)
    pk = model.public_key(4 * np.arange(model.n))
    for lack, value in subject.sample(product((0, 1), range(3))):
        m, salt = forge.at_the_balance(model, rng, value, model.dm - lack)
        _, salts = subject.encrypt(m, pk, salt, salt)
        assert (len(salts) > 2) if lack else (salts == [salt])


def test_a_second_salt_under_an_honest_key(subject):
    pk, _, _ = honest(subject.model)
    unlucky = UNLUCKY_SALTS[subject.params.name].to_bytes(SALT_BYTES, "big")
    _, salts = subject.encrypt(b"again", pk, unlucky)
    assert len(salts) == 2
    fail_at_each(salts, partial(subject.library.encrypt, subject.params, b"again", pk))


def test_decryption_of_anything(subject):
    model, (_, sk, ct) = subject.model, honest(subject.model)

    def claim(draw):
        arbitrary = eess1.pack(draw(polynomials(model)), LOG_Q)
        subject.decrypt(arbitrary, model.secret_key(draw(polynomials(model)), model.indices_of(sk)))
        mutated = flip(ct, draw(st.integers(0, 8 * len(ct) - 1)))
        assert subject.decrypt(mutated, sk).status == Status.BAD_CIPHERTEXT

    subject.holds(claim)


@pytest.mark.parametrize("forgery", forge.FORGERIES + forge.STEERED, ids=lambda f: f.__name__)
def test_each_condition_of_decryption_alone(subject, forgery):
    if forgery in forge.STEERED:
        subject = subject.variant(steerable(subject.params), strength=1)
    cases = subject.sample(forged(forgery, subject.model))
    results = [subject.decrypt(*case) for case in cases]
    if subject.target == "avr":
        _, sk, ct = honest(subject.model)
        results.append(subject.decrypt(ct, sk, set()))
        assert len({(result.cycles, result.call.trace) for result in results}) == 1


@cache
def forged(forgery, model):
    return list(forgery(model, np.random.default_rng(0)))


def test_draws_past_the_fixed_number_change_no_output(subject):
    subject, (pk, sk, ct) = subject.variant(hasty(subject.params)), honest(subject.model)
    if subject.target == "host":
        subject.keypair()
    subject.encrypt(b"m", pk)
    subject.decrypt(ct, sk, set())


def malformed(key, others):
    """Of another length, header, kind or set."""
    flips = [flip(key, bit) for bit in range(8 * HEADER_BYTES)]
    cuts = [key[:size] for size in (0, 1, HEADER_BYTES, len(key) - 256, len(key) - 1)]
    fitted = [other[: len(key)].ljust(len(key)) for other in others]
    return [*flips, *cuts, key + b"\0", key + bytes(256), b"\xff" + key[1:], *others, *fitted]


def test_malformed_keys(subject):
    library, params, (pk, sk, ct) = subject.library, subject.params, honest(subject.model)
    keys = {key: SETS[name] for name, model in eess1.SETS.items() for key in honest(model)[:2]}
    for good in (pk, sk):
        assert library.set_of_key(good) == params
        for bad in malformed(good, [key for key in keys if key != good]):
            if good is pk:
                assert_refused(library.encrypt(params, b"m", bad, no_draw), Status.BAD_KEY)
            else:
                assert_refused(library.decrypt(params, ct, bad), Status.BAD_KEY)
            assert library.set_of_key(bad) == keys.get(bad)


def test_indices_out_of_range_or_repeated(subject):
    """Under h = 0 every F decrypts, so nothing but the indices is wrong."""
    model, h = subject.model, np.zeros(subject.model.n, int)
    ct = model.encrypt(b"m", model.public_key(h), Recording(0))
    indices, cases = model.index_list(b""), []
    for first, second, *_, last in model.split(np.arange(len(indices))):
        cases += product((first, last), (model.n, 2**model.index_bits - 1))
        cases += [(second, indices[first]), (last, indices[first]), (last, indices[last - 1])]
    for at, value in subject.sample([*cases, (slice(None), 0), (slice(None), -1)]):
        changed = indices.copy()
        changed[at] = value
        result = subject.library.decrypt(subject.params, ct, model.secret_key(h, changed))
        assert_refused(result, Status.BAD_KEY)


def test_polynomials_may_share_their_indices(subject):
    """Each P_i has 0 and n - 1, and begins where the one before it ends."""
    model, (_, sk, _) = subject.model, honest(subject.model)
    indices = model.indices_of(sk)
    for number, part in enumerate(model.split(indices)):
        part[:] = np.arange(len(part)) * (7 + 4 * number)
        part[[0, -1]] = (0, model.n - 1)[:: (-1) ** number]
    h = 3 * eess1.inverse(model.f_of(indices))
    ct = model.encrypt(b"m", model.public_key(h), Recording(0))
    subject.decrypt(ct, model.secret_key(h, indices), set())


def test_wrong_lengths(subject):
    library, params, (pk, sk, ct) = subject.library, subject.params, honest(subject.model)
    for size in (subject.model.max_len + 1, 255, 256):
        assert_refused(library.encrypt(params, b"m" * size, pk, no_draw), Status.TOO_LONG)
    for bad in (b"", ct[:-1], ct[:-256], ct + b"\0", ct + bytes(256)):
        assert_refused(library.decrypt(params, bad, sk), Status.BAD_CIPHERTEXT)


def test_a_null_set_gets_no_output(library):
    pk, sk, ct = honest(eess1.SETS[SMALLEST.name])
    out, length = Out.of(len(sk)), Out.of(library.size_bytes)
    for name, arguments, outputs in (
        ("keypair", (out, out), [out.data, out.data]),
        ("encrypt", (out, b"m", 1, pk, len(pk)), [out.data]),
        ("decrypt", (out, length, ct, len(ct), sk, len(sk)), [out.data, bytes(library.size_bytes)]),
    ):
        result = library.call(PREFIX + name, 0, *arguments, random=no_draw)
        assert (result.status, result.outputs) == (Status.NO_SET, outputs)


def test_a_set_is_found_by_its_exact_name(library):
    for name, params in SETS.items():
        assert library.find_set(name) == params
        for other in ("", name[:-1], name[:-1] + "2", name + "1", name.upper(), " " + name):
            assert library.find_set(other) is None
