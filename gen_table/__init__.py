# SPDX-License-Identifier: MIT
"""Generators of the library's tables, and advice for its hand-written kernels.

A family's package has the family's name. Its files(impl) gives what an implementation needs,
and its check(params) refuses parameters that break a rule.
"""
