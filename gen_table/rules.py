# SPDX-License-Identifier: MIT
"""What a set's parameters must obey. Its family's sizes.h has the rules that C can test, and the
family's package has the others, as check(params)."""

import re
from types import ModuleType

from gen_table.common.bounds import PlanError, require
from gen_table.include import sets
from harness.project import ROOT
from harness.project.manifest import Implementation, Scheme


def _require_name(path: str, macro: str, name: str) -> None:
    """A copied header keeps its old name, of which only the linker would complain."""
    is_named = re.search(rf"#define {macro} +{name}\b", (ROOT / path).read_text())
    require(is_named, f"it must have the line `#define {macro} {name}`")


def check_header(path: str, impl: Implementation) -> None:
    if (ROOT / path).exists() and not impl.variant:
        _require_name(path, "IMPL", impl.name)


def check(scheme: Scheme, package: ModuleType | None) -> None:
    _require_name(scheme.path, "SCHEME", scheme.name)
    try:
        if package and hasattr(package, "check"):
            package.check(scheme.params)
    except KeyError as name:
        raise PlanError(f"it must define {name.args[0]} as a decimal number") from None
    sets.evaluated(scheme, sets.KEM_SIZES)
