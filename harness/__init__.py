# SPDX-License-Identifier: MIT
"""What stands behind test.py and speed.py. pyproject.toml lists its layers."""
