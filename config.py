# SPDX-License-Identifier: MIT
"""Defaults of test.py, speed.py and read_serial.py. Their flags override these."""

# Where the code runs: "sim", "board", "qemu", "qemu-m7", "qemu-m33", "renode", "host" or
# "aarch64"; or "avr", which runs NTRUEncrypt alone.
TARGET = "sim"

# What runs when no name is given: "ntruhrss701", "tmvp" or "ntruhrss701/tmvp". Empty means all.
NAMES: list[str] = []

# How many implementations run at once. None means one for each core.
JOBS: int | None = None

# Seeds the simulated random generator and the scripts' own choices, so that a run repeats.
SEED = 0

# The core's clock in MHz: 24, with no flash wait states, as most published figures have it; or
# 168, with five.
CLOCK = 24

# The speed of the serial link. The firmware is built for it.
BAUD = 38400

# The board's serial port, such as "/dev/ttyUSB0". None means the only USB serial adapter.
PORT: str | None = None

# What writes the board's flash: "st-flash" or "openocd".
FLASHER = "st-flash"

# The ST-LINK's serial number, as `st-info --probe` shows it. None will do if there is only one.
PROBE: str | None = None

# Seconds after which a silent board is given up: in the handshake, and while it computes.
# The slowest operation, ntruhrss1373/ref's keypair, takes 12 s at 24 MHz.
HANDSHAKE_TIMEOUT = 0.5
TIMEOUT = 20

# Seconds after which a flasher is taken to hang.
FLASH_TIMEOUT = 30.0

# test.py: key pairs for the round trips, besides that of the known answer.
ROUNDS = 1

# speed.py: it reports the median of this many runs. Elsewhere, counts never vary and one will do.
RUNS = {"board": 3, "host": 25, "aarch64": 25}

# speed.py: how many functions --profile lists for each operation.
PROFILE_ROWS = 12

SPEED_FILE = "speed.txt"
