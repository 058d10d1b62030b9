"""Defaults of test.py and speed.py. Their flags override these."""

# Where the code runs: "sim" or "host".
TARGET = "sim"

# What runs when no name is given: "ntruhrss701", "tmvp" or "ntruhrss701/tmvp". Empty means all.
NAMES: list[str] = []

# How many implementations run at once. None means one for each core.
JOBS: int | None = None

# Seeds the simulated random generator and the scripts' own choices, so that a run repeats.
SEED = 0

# test.py: key pairs for the round trips, besides that of the known answer.
ROUNDS = 1

# speed.py: it reports the median of this many runs. The simulator's counts never vary.
RUNS = {"sim": 1, "host": 25}

# speed.py: how many functions --profile lists for each operation.
PROFILE_ROWS = 12

SPEED_FILE = "speed.txt"
