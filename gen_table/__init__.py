# SPDX-License-Identifier: MIT
"""Generators of the library's tables, and advice for its hand-written kernels.

A family's package has the family's name. Its files(impl) gives what an implementation needs.
"""
