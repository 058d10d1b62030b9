# SPDX-License-Identifier: MIT
"""The checks that NTRUEncrypt adds to the audit: each catches a broken library."""

import subprocess
from dataclasses import replace

import pytest

from harness.audit import avr, compare, host, runner
from harness.audit.library import GCC, Library
from harness.audit.subject import Subject
from harness.families import ntruencrypt
from harness.families.functions import Result
from harness.project import ROOT, HarnessError
from harness.project.manifest import encrypt_implementations
from harness.targets import TARGETS

AVR, REF, *_ = encrypt_implementations()
SHA256 = "uint32_t *state, const uint8_t *block, size_t count", "state, block, count"
CONVOLVE = "void *r, void *d, const uint16_t *at, uint8_t w, uint16_t n, _Bool a", "r,d,at,w,n,a"
ADD_TRITS = "void *poly, void *trits, uint16_t n", "poly, trits, n"
WIPE = "size_t bytes", "bytes"
BRANCH = 'for (uint8_t i = block[0]; i > 0; i--) __asm__ volatile("nop"); REAL'
LOOK_UP = "state[0] ^= ((const volatile uint8_t *)block)[block[0] & 7]; REAL"


def wrapped(code, folder, symbol, signature, body):
    """`body` replaces a function, which it may call as REAL."""
    parameters, arguments = signature
    source = folder / "flaw.c"
    source.write_text(
        f"#include <stddef.h>\n#include <stdint.h>\nvoid __real_{symbol}({parameters});\n"
        f"#define REAL __real_{symbol}({arguments})\n"
        f"void __wrap_{symbol}({parameters}) {{ {body}; }}\n"
    )
    return replace(code, inputs=[source, *code.inputs], flags=[*code.flags, f"-Wl,--wrap={symbol}"])


def test_the_avrs_secret_addresses_compile_for_no_other_cpu():
    header = ROOT / "families" / "ntruencrypt" / "avr" / "table.h"
    command = ["cc", "-fsyntax-only", f"-I{ROOT}", header]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode and "for an AVR alone" in done.stderr


@pytest.mark.parametrize("groups", [{}, {"encrypt": {"once": Result(0, {}, 0)}}])
def test_traces_fail_with_nothing_to_compare(groups):
    with pytest.raises(HarnessError, match="no traces were compared"):
        compare.check_traces(groups)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("check", "body", "complaint"),
    [
        ("taint", LOOK_UP, "an address depends on a secret"),
        ("traces of extremes", LOOK_UP, r"(?s)keypair takes.*encrypt takes.*decrypt takes"),
    ],
)
def test_on_the_m4(tmp_path, check, body, complaint):
    code, checks = runner.on_chip(REF, Library({}, [REF.scheme.name]))
    code = wrapped(code, tmp_path, "ntru_m4_sha256_portable", SHA256, body)
    with pytest.raises(HarnessError, match=complaint):
        checks[check](code, 0)


@pytest.mark.thorough
def test_gcc_reads_no_freed_workspace_on_the_m0(tmp_path):
    variables = {"TARGET_CC": GCC, "OPT": "-Os", "LTO": "", "CPU": "cortex-m0"}
    code, checks = runner.on_chip(REF, Library(variables, [REF.scheme.name], tmp_path))
    checks["initialised"](code, 0)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("check", "body", "complaint"),
    [
        ("Valgrind", BRANCH, "Conditional jump"),
        ("Valgrind", LOOK_UP, "Use of uninitialised value"),
        ("sanitizers", "((volatile uint32_t *)state)[8] = 0; REAL", "overflow"),
    ],
)
def test_on_the_host(tmp_path, check, body, complaint):
    code = wrapped(host.subject_of(REF), tmp_path, "ntru_m4_sha256_portable", SHA256, body)
    with pytest.raises(HarnessError, match=complaint):
        host.checks(REF)[check](code, 0)


@pytest.mark.thorough
@pytest.mark.parametrize("check", ["Valgrind", "sanitizers"])
def test_a_refusal_does_not_pass_on_the_host(tmp_path, check):
    code = wrapped(host.subject_of(REF), tmp_path, "ntru_m4_ees_add_trits", ADD_TRITS, "")
    with pytest.raises(HarnessError, match="decrypt returns -5 for valid inputs"):
        host.checks(REF)[check](code, 0)


SHA, WIPER = ("ntru_m4_sha256_avr", SHA256), ("ntru_m4_wipe_stack_avr", WIPE)
BELOW_SP = '"push %0\\n pop %0\\n in r30, 0x3d\\n in r31, 0x3e\\n ld %0, Z"'


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("check", "victim", "body", "complaint"),
    [
        ("traces", SHA, BRANCH, "decrypt takes one path"),
        (
            "convolution's trace",
            ("ntru_m4_ees_convolve", CONVOLVE),
            'if (at[0] == 0) __asm__ volatile("nop"); REAL',
            "takes one path",
        ),
        ("residue", WIPER, "bytes -= 200; REAL", "leaves the stack unwiped"),
        ("residue", WIPER, "(void)bytes", "leaves secrets in r"),
        (
            "interrupts (not keypair)",
            SHA,
            f'REAL; __asm__ volatile({BELOW_SP} : "+r"(*(uint8_t *)state) : : "r30", "r31")',
            "another result",
        ),
        ("calling convention", SHA, 'REAL; __asm__ volatile("inc r2")', "does not preserve r2"),
    ],
)
def test_on_the_avr(avr_tools, tmp_path, monkeypatch, check, victim, body, complaint):
    if check == "convolution's trace":  # the check calls it by name, past the linker's wrapping
        kernels = [replace(f, symbol=f"__wrap_{victim[0]}") for f in ntruencrypt.internals(AVR)]
        monkeypatch.setitem(vars(ntruencrypt.FAMILY), "internals", lambda _: kernels)
    code = Subject.of(AVR, [TARGETS["avr"].archive("avr")], word_bytes=2)
    code = wrapped(code, tmp_path, *victim, body)
    with pytest.raises(HarnessError, match=complaint):
        avr.CHECKS[check](code, 0)
