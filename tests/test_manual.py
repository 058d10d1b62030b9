# SPDX-License-Identifier: MIT
"""The manual's relative links and anchors, and the paths of the tree that it names, all exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*.md")])
MADE = {"bin", "build", ".tools", ".venv"}  # A fresh checkout lacks these.


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def dead_links(page):
    for link in re.findall(r"\]\((?!\w+:)([^)]+)\)", prose(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


def dead_paths(page):
    """A path starts with a folder of the tree. In it, a word in capitals stands for any name."""
    folders = {path.name for path in ROOT.iterdir() if path.is_dir()} - MADE
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", page.read_text(), flags=re.DOTALL))
    for path in re.findall(r"(?<![\w/.-])[\w.]+/[\w./*-]*", code):
        pattern = re.sub(r"(?<![A-Za-z])(SET|FAMILY|IMPL|VARIANT)(?![A-Za-z])", "*", path)
        if path.split("/")[0] in folders and not any(ROOT.glob(pattern.rstrip("/"))):
            yield path


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_a_page_names_only_what_exists(page):
    assert [*dead_links(page), *dead_paths(page)] == []


def test_the_readme_leads_to_every_page():
    readme = ROOT / "README.md"
    index = readme.read_text()
    assert [p for p in PAGES if p != readme and f"({p.relative_to(ROOT)})" not in index] == []


def test_what_is_missing_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The top\n[a](#the-top) [b](page.md#the-end) [c](gone.md) [d](https://example.org)\n"
        "`mk/manifest.mk` `mk/gone.mk` `crypto_kem/SET/params.h` `families/FAMILY/gone.c`\n"
        "```sh\n# no heading\npytest tests/gone.py build/anything\n```\n[e](#no-heading)\n"
    )
    assert list(dead_links(page)) == ["page.md#the-end", "gone.md", "#no-heading"]
    assert list(dead_paths(page)) == ["mk/gone.mk", "families/FAMILY/gone.c", "tests/gone.py"]
