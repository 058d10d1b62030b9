# SPDX-License-Identifier: MIT
"""What the families share: modular arithmetic, bounds, emitting, and the plans of kernels."""
