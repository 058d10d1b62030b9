# SPDX-License-Identifier: MIT
"""Figures as tables, files and pages, beside the published ones."""
