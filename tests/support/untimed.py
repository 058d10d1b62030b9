"""The simulator's CPU without its hooks, for tests that want results alone. It is much faster,
but checks neither the calling convention nor alignment."""

import ctypes
from ctypes import byref, c_size_t, c_uint32, c_uint64, c_void_p

from harness.sim import native
from harness.sim.image import FLASH_BASE, FLASH_SIZE
from harness.sim.machine import RAM_FILL, SRAM_BASE, SRAM_SIZE

BUFFERS_BASE = 0x60000000

# From unicorn.h and unicorn/arm.h.
_ARM, _THUMB, _SET_CPU_MODEL, _CORTEX_M4 = 1, 16, 7 | 1 << 26 | 1 << 30, 9
_READ, _WRITE, _EXECUTE = 1, 2, 4
_LR, _PC, _SP, _R0 = 10, 11, 12, 66


class Untimed:
    """Runs the image that `kernels` has linked."""

    def __init__(self, kernels):
        self._address, self._unicorn, self._handle = kernels.address, native.core(), c_void_p()
        assert not self._unicorn.uc_open(_ARM, _THUMB, byref(self._handle))
        self._do("ctl", _SET_CPU_MODEL, _CORTEX_M4)
        self._map(FLASH_BASE, kernels.read(FLASH_BASE, FLASH_SIZE), _READ | _EXECUTE)
        for base in (SRAM_BASE, BUFFERS_BASE):
            self._map(base, bytes([RAM_FILL]) * SRAM_SIZE, _READ | _WRITE)

    def _do(self, name, *arguments):
        error = self._unicorn[f"uc_{name}"](self._handle, *arguments)
        assert not error, f"error {error} of Unicorn, in {name}"

    def _map(self, base, data, rights):
        self._do("mem_map", c_uint64(base), c_size_t(len(data)), rights)
        self.write(base, data)

    def write(self, address, data):
        self._do("mem_write", c_uint64(address), data, c_size_t(len(data)))

    def read(self, address, size):
        data = ctypes.create_string_buffer(size)
        self._do("mem_read", c_uint64(address), data, c_size_t(size))
        return data.raw

    def _get(self, register):
        self._do("reg_read", register, byref(value := c_uint32()))
        return value.value

    def _set(self, register, value):
        self._do("reg_write", register, byref(c_uint32(value)))

    def call(self, name, words, randombytes):
        """Returns r0. Unicorn stops at one address, so the function returns to randombytes too."""
        stop, top, pc = (
            self._address("randombytes"),
            self._address("stack_top"),
            self._address(name),
        )
        for register, value in [*enumerate(words, _R0), (_SP, top), (_LR, stop | 1)]:
            self._set(register, value)
        while True:
            self._do("emu_start", c_uint64(pc | 1), c_uint64(stop), c_uint64(0), c_size_t(0))
            assert self._get(_PC) == stop
            if self._get(_SP) == top:
                return self._get(_R0)
            data = randombytes(self._get(_R0 + 1))
            self.write(self._get(_R0), data or b"")
            self._set(_R0, data is None)
            pc = self._get(_LR)
