#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Check the implementations' answers. See --help for the options, and config.py for defaults."""

from harness.commands.launcher import launch

if __name__ == "__main__":
    launch("harness.commands.test")
