# SPDX-License-Identifier: MIT
# `make export DEST=DIR` writes folders for pqm4. NAMES narrows it, as in test.py.
# `make bundle DEST=DIR` writes one folder for any project. SETS and IMPLEMENTATIONS narrow it.

.PHONY: export bundle
export:
	$(if $(DEST),,$(error say where to write: make export DEST=DIR))
	$(QUIET)python3 -B -m harness.commands.export "$$DEST" $(NAMES)

bundle:
	$(if $(DEST),,$(error say where to write: make bundle DEST=DIR))
	$(QUIET)python3 -B -m harness.commands.bundle --sets $(SETS) --implementations $(IMPLEMENTATIONS) \
		-- "$$DEST"
