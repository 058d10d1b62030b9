"""NTRUEncrypt on simavr, which follows no taint. So these checks compare runs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from struct import pack

from harness.audit import Finding
from harness.audit.shadowed import raise_any
from harness.audit.subject import Check, Subject, shared
from harness.encrypt.audit_paths import Groups, Probe, check_traces, expect, known_answer, sample
from harness.encrypt.library import PREFIX, PUBLIC, Library, Out, Result
from harness.families.ntruencrypt import Set, Status
from harness.machines.avr import _KEPT, _SP, Avr, Call

_CONVOLVE = PREFIX + "convolve"
_DECLASSIFY = "ntru_m4_declassify"
_PAD = 7  # coefficients after a polynomial
_OWN_FRAME = 40  # bytes; a public function's own frame holds no secret, and is not wiped
_REGISTERS = (*(f"r{number}" for number in range(32)), "the flags")


class _Watched(Avr):
    """Steers the verdicts, adds the flags to a call's registers, and holds the first call of each
    of the library's global functions, within every call, to the convention."""

    forced: Sequence[bytes] = ()

    def __init__(self, inputs: Sequence[Path], flags: Sequence[str] = ()) -> None:
        self.revealed: Sequence[bytes] = ()
        self._actions: dict[int, Callable[[], None]] = {}
        inputs = [Path(__file__).with_name("audit_flags.S"), *inputs]
        super().__init__(inputs, [*PUBLIC, _CONVOLVE, "read_flags"], flags)

    def call(self, name: str, *args: int) -> Call:
        self.revealed = ()
        for address, function in self.image.functions:
            if function.startswith("ntru_m4_") and "." not in function:
                self._watch(address, self._enter)
        self._watch(self.address(_DECLASSIFY), self._declassify)
        call = super().call(name, *args)
        flags = super().call("read_flags").registers[24:25]
        return replace(call, registers=call.registers + flags)

    def _watch(self, address: int, action: Callable[[], None]) -> None:
        """Once."""
        self._actions[address] = action
        self._state.breakpoints[address // 2] = True

    def _run(self) -> int:
        while (pc := super()._run()) in self._actions:
            self._state.breakpoints[pc // 2] = False
            self._actions.pop(pc)()
        return pc

    def _declassify(self) -> None:
        address, size, turn = self._word_at(24), self._word_at(22), len(self.revealed)
        if size != 1:
            raise Finding(f"{size} bytes are declassified, not 1")
        self.write(address, b"".join(self.forced[turn : turn + 1]))
        self.revealed = [*self.revealed, self.read(address, size)]
        self._watch(self._state.pc, self._declassify)

    def _enter(self) -> None:
        callee, before = self.image.function_at(self._state.pc), self.read(0, 32)
        back = 2 * int.from_bytes(self.read(self._word_at(_SP) + 1, 2), "big")

        def leave() -> None:
            if changed := [f"r{n}" for n in (1, *_KEPT) if self._data[n] != before[n]]:
                raise Finding(f"{callee} does not preserve {', '.join(changed)}")

        if not self._state.breakpoints[back // 2]:  # or this is a tail call
            self._watch(back, leave)


def _convolutions(library: Library, params: Set, rng: Random) -> Groups:
    n, groups = params.n, Groups()
    size = 2 * (n + _PAD)
    dense = {"zeros": bytes(size), "ones": b"\xff" * size, "noise": rng.randbytes(size)}
    for weight, adds in zip(params.weights, (False, False, True), strict=True):
        count = 2 * weight
        lists = {
            "first": [0] * count,
            "last": [n - 1] * count,
            "lowest": range(count),
            "highest": range(n - count, n),
            "random": rng.sample(range(n), count),
        }
        groups[f"the convolution of weight {weight}{', adding' * adds}"] = {
            f"{name} at the {which} places": library.call(
                _CONVOLVE, Out(data), Out(data), pack(f"<{count}H", *places), weight, n, adds
            )
            for name, data in dense.items()
            for which, places in lists.items()
        }
    return groups


def _residue(title: str, runs: dict[str, Result]) -> Iterator[str]:
    """The result may leave copies of itself, so only calls with the same one are compared."""
    firsts: dict[int, Call] = {}
    for run in runs.values():
        call, first = run.call, firsts.setdefault(run.status, run.call)
        if (depth := len(call.dead_stack.lstrip(b"\0"))) > _OWN_FRAME:
            yield f"{title} leaves the stack unwiped {depth} bytes down, of {call.stack}"
        elif call.dead_stack != first.dead_stack:
            yield f"{title} leaves data in its own frame"
        pairs = zip(_REGISTERS, call.registers, first.registers, strict=True)
        if left := [name for name, one, other in pairs if one != other]:
            yield f"{title} leaves data in {', '.join(left)}"


def _failures(library: Library, params: Set, rng: Random) -> Groups:
    """The generator fails at its last draw, when the most is on the stack."""

    def keypair() -> Result:
        draws = [None, rng.randbytes(2 * params.strength_bytes)]
        return library.keypair(params, lambda _: draws.pop())

    def encrypt() -> Result:
        pk = bytes([1, len(params.oid), *params.oid]) + rng.randbytes(params.ciphertext_bytes)
        return library.encrypt(params, rng.randbytes(params.max_message_bytes), pk, lambda _: None)

    return {
        f"{call.__name__} without randomness": {
            f"run {n}": expect(Status.NO_RANDOMNESS, call.__name__, call()) for n in (1, 2)
        }
        for call in (keypair, encrypt)
    }


def checks(params: Set) -> dict[str, Check]:
    """They take a subject without functions."""

    @shared
    def probe(code: Subject, _seed: int) -> Probe:
        machine = _Watched(code.inputs, code.flags)
        return Probe(Library(machine), machine, params)

    @shared
    def groups(code: Subject, seed: int) -> Groups:
        return sample(probe(code, seed), seed)

    def convention(code: Subject, seed: int) -> None:
        """The machine checks it in every call."""
        groups(code, seed)

    def convolution(code: Subject, seed: int) -> None:
        check_traces(_convolutions(probe(code, seed).library, params, Random(seed)))

    def residue(code: Subject, seed: int) -> None:
        every = groups(code, seed) | _failures(probe(code, seed).library, params, Random(seed))
        raise_any(text for title, runs in every.items() for text in _residue(title, runs))

    def interrupts(code: Subject, seed: int) -> None:
        """Key generation would take minutes, and has no assembly of its own."""
        machine = Avr(code.inputs, PUBLIC, code.flags)
        library, message = Library(machine), Random(seed).randbytes(params.max_message_bytes)
        pk, sk = groups(code, seed)["keypair"]["key 1"].outputs
        (ct,) = library.encrypt(params, message, pk, Random(seed).randbytes).outputs
        machine.interrupted = True
        if library.encrypt(params, message, pk, Random(seed).randbytes).outputs != [ct]:
            raise Finding("encrypt gives another result when interrupts write below sp")
        if library.decrypt(params, ct, sk).outputs != [message]:
            raise Finding("decrypt gives another result when interrupts write below sp")

    return {
        "known answer": lambda code, seed: known_answer(probe(code, seed).library, params, seed),
        "calling convention": convention,
        "convolution's trace": convolution,
        "traces": lambda code, seed: check_traces(groups(code, seed)),
        "residue": residue,
        "interrupts (not keypair)": interrupts,
    }
