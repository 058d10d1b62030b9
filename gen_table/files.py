"""Every generated file of the checkout, and what writes it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from gen_table import header, inversion, keccak, toom
from harness import ROOT, manifest


def generated_files() -> dict[Path, Callable[[], str]]:
    files: dict[str, Callable[[], str]] = {
        "include/ntru_m4_sets.h": header.render,
        "common/arith/tmvp_scales.inc": toom.render,
        "common/hash/keccak_thumb.S": keccak.render,
    }
    for scheme in manifest.schemes():
        n = scheme.params["NTRU_N"]
        files[f"crypto_kem/{scheme.name}/inversion_chain.h"] = partial(inversion.render, n)
    return {ROOT / name: render for name, render in files.items()}


def write_all() -> list[Path]:
    """Rewrites the files that are out of date, and returns them."""
    changed = []
    for path, render in generated_files().items():
        text = render()
        if not path.exists() or path.read_text() != text:
            path.write_text(text)
            changed.append(path)
    return changed
