# SPDX-License-Identifier: MIT
# `make export DEST=DIR` writes folders for pqm4. NAMES narrows it, as in test.py.

.PHONY: export
export:
	$(if $(DEST),,$(error say where to write: make export DEST=DIR))
	$(QUIET)python3 -B -m harness.commands.export "$$DEST" $(NAMES)
