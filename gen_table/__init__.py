"""Generators of the library's tables, constants and scheduled assembly."""
