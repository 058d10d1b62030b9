# SPDX-License-Identifier: MIT
"""The generated parts of the public header."""
