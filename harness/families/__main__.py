# SPDX-License-Identifier: MIT
"""Prints the families' sample sets, for .ci/run."""

from harness.families import FAMILIES

print(*(name for family in FAMILIES.values() for name in family.samples))
