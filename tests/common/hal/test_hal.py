# SPDX-License-Identifier: MIT
"""The HAL's settings and last words, and the simulator's verdict on a broken HAL."""

import os
import re

import pytest
from exerciser import build_exerciser
from tools import attempt

from harness.sim import Board, SimError, image
from harness.sim.peripherals.rcc import Rcc

pytestmark = pytest.mark.thorough

NEEDS_OPENCM3 = pytest.mark.skipif(not os.environ.get("OPENCM3_DIR"), reason="no OPENCM3_DIR")
BOARD_HALS = ["stm32f407", pytest.param("opencm3", marks=NEEDS_OPENCM3)]
CLOCKS, UART, RNG = (f"stm32f407/{name}.c" for name in ("clocks", "uart", "rng"))
FACTORS = "PLL_M, PLL_N, PLL_P, PLL_Q"


def answer(board, request):
    board.write(request)
    return board.read(1000)


# Addresses and values are written out from RM0090, and owe nothing to the HAL or the simulator.
@pytest.mark.parametrize("hal", BOARD_HALS)
@pytest.mark.parametrize(
    ("clock", "pllcfgr", "cfgr", "acr", "brr"),
    [(24, 0x04433008, 0x100A, 0x700, 313), (168, 0x07405408, 0x940A, 0x705, 1094)],
)
def test_registers_after_set_up(tmp_path, hal, clock, pllcfgr, cfgr, acr, brr):
    with Board(build_exerciser(tmp_path, f"HAL={hal}", f"CLOCK={clock}")) as board:
        assert answer(board, b"i")[16:] == (clock * 10**6).to_bytes(8, "little")
        assert answer(board, b"r\x08")[0] == 0
        read = board.peripherals.read
        assert read(0x40023804) & 0x0F437FFF == pllcfgr
        assert [read(at) for at in (0x40023808, 0x40023C00, 0x40004408)] == [cfgr, acr, brr]
        assert [read(at) for at in (0x40020000, 0x40020020)] == [0xA80000A0, 0x7700]
        assert read(0x4000440C) == 0x200C


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (UART, "RCC_AHB1ENR_GPIOAEN", "0", "GPIOA without its clock"),
        (UART, "RCC_APB1ENR_USART2EN", "0", "USART2 without its clock"),
        (RNG, "RCC_AHB2ENR_RNGEN", "0", "RNG without its clock"),
        (UART, "GPIO_MODER_ALTERNATE(TX_PIN)", "0", "PA2 is not set"),
        (UART, "GPIO_AFRL_USART2(RX_PIN)", "0", "PA3 is not set"),
        (UART, "(bus_hz);", "(bus_hz * 2);", "19196 baud and the host at 38400"),
        (UART, "(bus_hz);", "(bus_hz / 100);", "divisor is 11"),
        (UART, " | USART_CR1_TE", "", "transmitter is not enabled"),
        (UART, "USART_CR1_UE", "USART_CR1_UE | BIT(10)", "not set to 8N1"),
        (CLOCKS, FACTORS, "1, 336, 2, 7", "PLLM is 1"),
        (CLOCKS, FACTORS, "8, 440, 4, 10", "PLLN is 440"),
        (CLOCKS, FACTORS, "8, 336, 2, 1", "PLLQ is 1"),
        (CLOCKS, FACTORS, "2, 84, 2, 7", "input in MHz is 4"),
        (CLOCKS, FACTORS, "8, 96, 2, 2", "VCO in MHz is 96"),
        (CLOCKS, FACTORS, "8, 384, 2, 8", "P output in MHz is 192"),
        (CLOCKS, FACTORS, "8, 336, 2, 6", "Q output in MHz is 56"),
        (CLOCKS, "|= RCC_CR_PLLON;", "|= RCC_CR_PLLON; RCC_PLLCFGR = 0;", "while it runs"),
        (CLOCKS, "(APB1_SHIFT)", "(1)", "APB1's clock in MHz is 84"),
        (CLOCKS, "(APB2_SHIFT)", "(0)", "APB2's clock in MHz is 168"),
        (CLOCKS, "WAIT_STATES", "4", "168 MHz needs 5 wait states, not 4"),
        ("startup.c", "CPACR_CP10_CP11_FULL", "0", "FPU before CPACR enables it"),
    ],
)
def test_a_broken_hal_is_refused(tmp_path, file, old, new, message):
    elf = build_exerciser(tmp_path, "HAL=stm32f407", "CLOCK=168", edit=(file, old, new))
    with Board(elf) as board, pytest.raises(SimError, match=message):
        answer(board, b"feA")


def test_an_rng_without_the_pll_fails(tmp_path):
    stop_pll = "core_switch_to_hsi(); REGISTER(0x40023800) = 1; uart_start(HSI_HZ);"
    elf = build_exerciser(tmp_path, edit=("setup.c", "uart_start(APB1_HZ);", stop_pll))
    with Board(elf) as board:
        assert answer(board, b"r\x08")[0] == 1


@pytest.mark.parametrize("hal", BOARD_HALS)
@pytest.mark.parametrize(("switch", "reason"), [(Rcc.HSEON, b"crystal"), (Rcc.PLLON, b"PLL")])
def test_a_dead_clock_is_reported(tmp_path, hal, switch, reason):
    edit = ("backend.h", "MAX_POLLS = 400000", "MAX_POLLS = 400")  # only to save time
    with Board(build_exerciser(tmp_path, f"HAL={hal}", edit=edit)) as board:
        board.peripherals.rcc.broken = switch
        assert board.read(1) == b""
        assert re.fullmatch(b"FAULT set-up: .*%s.*\r\n" % reason, answer(board, b"?"))


@pytest.mark.parametrize(
    ("command", "ending"),
    [
        (b"b", "cfsr=0x00008200 hfsr=0x40000000 bfar=0x30000000"),
        (b"x", "cfsr=0x00010000 hfsr=0x40000000"),
    ],
)
def test_a_fault_prints_one_line(tmp_path, command, ending):
    elf = build_exerciser(tmp_path)
    with Board(elf, deliver_faults=True) as board:
        line = answer(board, command).decode()
        match = re.fullmatch(rf"FAULT HardFault pc=(\w+) lr=\w+ sp=\w+ {ending}\r\n", line)
        assert match, line
        assert image.load(elf).function_at(int(match[1], 16)) == "main"
        assert answer(board, b"eA") == b""


def test_a_stack_overflow_is_reported(tmp_path):
    with Board(build_exerciser(tmp_path), deliver_faults=True) as board:
        line = rb"FAULT HardFault pc=unknown sp=0x1fff.* \(stack overflow\)\r\n"
        assert re.fullmatch(line, answer(board, b"o"))


def test_the_qemu_image_refuses_a_real_chip(tmp_path):
    with Board(build_exerciser(tmp_path, "HAL=qemu")) as board:
        assert answer(board, b"r").startswith(b"FAULT set-up: this image is for QEMU")


def make(folder, *variables):
    places = (f"BUILD={folder}/build", f"BIN={folder}/bin", "OPENCM3_DIR=")
    return attempt("make", "-s", *places, *variables, "ntruhps2048509_ref")


def test_a_changed_setting_relinks_and_keeps_the_library(tmp_path):
    def built(*variables):
        assert make(tmp_path, *variables).returncode == 0
        return (tmp_path / "bin/crypto_kem_ntruhps2048509_ref_test.bin").read_bytes()

    def library():
        return {path: path.stat().st_mtime_ns for path in tmp_path.glob("build/ntru*/**/*.o")}

    first, objects = built(), library()
    assert len({first, built("CLOCK=168"), built("BAUD=115200"), built("HAL=qemu")}) == 4
    assert built() == first
    assert library() == objects != {}


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ("HAL=avr", "must be one of: stm32f407 opencm3 qemu"),
        ("CLOCK=100", "must be one of: 24 168"),
        ("BAUD=fast", "must be a number"),
        ("BAUD=921600", "cannot come within 2%"),
        ("HAL=qemu BIN=./bin/", "may not go into bin/"),
        ("HAL=opencm3", "must be the folder of a built libopencm3"),
        ("OPENCM3_DIR={0}/missing", "must be the folder of a built libopencm3"),
        ("OPENCM3_DIR={0}", "build libopencm3 for the STM32F4 first"),
    ],
)
def test_bad_settings_are_explained(tmp_path, variables, message):
    header = tmp_path / "include/libopencm3/stm32/rcc.h"
    header.parent.mkdir(parents=True)
    header.touch()
    done = make(tmp_path, *variables.format(tmp_path).split())
    assert done.returncode != 0
    assert message in done.stderr
