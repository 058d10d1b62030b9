# SPDX-License-Identifier: MIT
"""What the AVR machine measures, and that its checks fail on broken routines."""

import pytest

from harness.machines.avr import RAM, Avr
from harness.sim.error import SimError

pytestmark = pytest.mark.thorough

KEPT = (*range(1, 18), 28, 29)
SCRATCH = (0, *range(18, 28), 30, 31)
DEPTHS = (0, 1, 2, 40, 63)

# The cycles of the AVR Instruction Set Manual, for a 16-bit program counter. Z points to RAM.
CYCLES = {
    "add r18, r19": 1,
    "movw r18, r20": 1,
    "in r18, SPL": 1,
    "adiw r24, 1": 2,
    "mul r18, r19 $ clr r1": 2 + 1,
    "ld r18, Z+": 2,
    "ld r18, -Z": 2,
    "ldd r18, Z+1": 2,
    "st Z+, r18": 2,
    "std Z+1, r18": 2,
    "lds r18, 0x200": 2,
    "lpm r18, Z": 3,
    "push r18 $ pop r18": 2 + 2,
    "rjmp 1f $ 1:": 2,
    "jmp 1f $ 1:": 3,
    "sec $ brcc 1f $ 1:": 1 + 1,
    "sec $ brcs 1f $ 1:": 1 + 2,
    "cpse r18, r19 $ nop": 1 + 1,
    "cpse r18, r18 $ adiw r24, 1": 2,
    "cpse r18, r18 $ lds r18, 0x200": 3,
    "rcall nothing": 3 + 4,
    "call nothing": 4 + 4,
}
RETURN = 4

ROUTINES = {
    "nothing": "",
    "count_down": "1: dec r24 $ brne 1b",
    "either": "sbrc r24, 0 $ rjmp 1f $ nop $ ret $ 1:",
    "ninth": "movw r24, r8",
    "nested": "push r24 $ call nothing $ pop r24",
    "draw": "jmp randombytes",
    "moves_sp": "pop r18 $ pop r19 $ push r0 $ push r19 $ push r18",
    "descends": "mov r25, r24 $ 1: push r0 $ dec r25 $ brne 1b $ 2: pop r0 $ dec r24 $ brne 2b",
    "loads": "movw ZL, r24 $ ld r24, Z",
    "stores": "movw ZL, r24 $ st Z, r0",
    "jumps": "movw ZL, r24 $ ijmp",
    "hangs": "1: rjmp 1b",
    "disables": "cli",
    **{f"changes_r{number}": f"inc r{number}" for number in range(32)},
    **{f"timed_{i}": f"movw ZL, r24 $ {code}" for i, code in enumerate(CYCLES)},
    **{
        f"hides_{depth}": f"in ZL, SPL $ in ZH, SPH $ sbiw ZL, {depth} $ st Z, r24 $ ld r24, Z"
        for depth in DEPTHS
    },
}


@pytest.fixture(scope="module")
def machine(avr_tools, tmp_path_factory):
    source = tmp_path_factory.mktemp("avr") / "routines.S"
    functions = (
        f"function {name}\n{code}\nret\nend_function {name}\n" for name, code in ROUTINES.items()
    )
    source.write_text('#include "common/base/avr.inc"\n' + "".join(functions))
    return Avr([source], [*ROUTINES])


@pytest.fixture
def avr(machine):
    machine.free_all()
    return machine


def test_cycles_are_the_manuals(avr):
    buffer = avr.alloc(bytes(4)) + 1
    measured = {code: avr.call(f"timed_{i}", buffer).cycles for i, code in enumerate(CYCLES)}
    assert measured == {code: 1 + cycles + RETURN for code, cycles in CYCLES.items()}
    assert avr.call("count_down", 100).cycles == 100 * (1 + 2) - 1 + RETURN


def test_trace_tells_apart_paths_of_equal_time(avr):
    even, odd, even_again = (avr.call("either", value) for value in (0, 1, 2))
    assert even.cycles == odd.cycles
    assert even_again.trace == even.trace != odd.trace


def test_arguments_stack_and_profile(avr):
    assert avr.call("ninth", *range(8), -2).value == 0xFFFE
    call = avr.call("nested", 0x77)
    assert (call.stack, call.dead_stack[2]) == (2 + 1 + 2, 0x77)
    assert call.profile == {"nested": 2 + 4 + 2 + RETURN, "nothing": RETURN}


def test_randombytes_fills_or_fails(avr, monkeypatch):
    buffer = avr.alloc(b"....")
    for reply, value, after in ((None, 0xFFFF, b"...."), (b"abc", 0, b"abc.")):
        monkeypatch.setattr(avr, "randombytes", {3: reply}.__getitem__)
        assert (avr.call("draw", buffer, 3).value, avr.read(buffer, 4)) == (value, after)


def test_only_scratch_registers_may_change(avr):
    for number in SCRATCH:
        avr.call(f"changes_r{number}")
    for number in KEPT:
        with pytest.raises(SimError, match=f"does not preserve r{number}$"):
            avr.call(f"changes_r{number}")


def test_sp_must_return_to_its_place(avr):
    with pytest.raises(SimError, match=r"does not preserve sp$"):
        avr.call("moves_sp")


def test_the_stack_must_stay_clear_of_the_buffers(avr):
    room = 100
    avr.alloc(bytes(len(RAM) - avr.static_bytes - room))
    # An interrupt or a push would write at sp itself.
    assert avr.call("descends", room - 3).stack == room - 1
    with pytest.raises(SimError, match="stack overflow in descends"):
        avr.call("descends", room - 2)
    with pytest.raises(SimError, match="do not fit"):
        avr.alloc(bytes(room))


@pytest.mark.parametrize("depth", DEPTHS)
def test_interrupts_destroy_data_below_sp(avr, depth, monkeypatch):
    buffer = avr.alloc(b"kept")
    assert avr.call(f"hides_{depth}", 7).value == 7
    monkeypatch.setattr(avr, "interrupted", True)
    assert avr.call(f"hides_{depth}", 7).value != 7
    assert avr.call("nested", 7).value == 7
    assert avr.read(buffer, 4) == b"kept"


@pytest.mark.parametrize("name", ["loads", "stores"])
def test_an_access_beyond_ram_is_a_crash(avr, name):
    avr.call(name, avr.alloc(b"."))
    for address in (RAM.stop, 0xFFFF):
        with pytest.raises(SimError, match=f"crashed.* in {name}"):
            avr.call(name, address)


@pytest.mark.parametrize("name", ["jumps", "hangs", "disables"])
def test_a_routine_must_return_with_interrupts_enabled(avr, name, monkeypatch):
    monkeypatch.setattr(avr, "cycle_limit", 10_000)
    with pytest.raises(SimError, match="crashed, hung or left interrupts disabled"):
        avr.call(name, 0xFFF0)
    assert avr.call("nothing").cycles == RETURN
