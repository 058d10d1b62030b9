"""NTRUEncrypt's functions on any machine."""

from harness.encrypt.library import PREFIX, Library, Out, archive, load

__all__ = ["PREFIX", "Library", "Out", "archive", "load"]
