#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Show the report of the image on the board. See --help for the options."""

from harness.commands.launcher import launch

if __name__ == "__main__":
    launch("harness.commands.read")
