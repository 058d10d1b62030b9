# SPDX-License-Identifier: MIT
# `make install` and `make dist`.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/^.define NTRU_M4_VERSION "\(.*\)"/\1/p' include/ntru_m4.h)
RELEASE := ntru-m4-$(VERSION)

$(BUILD)/package/%: cmake/%.in include/ntru_m4.h
	@mkdir -p $(@D)
	$(QUIET)sed 's/@VERSION@/$(VERSION)/' $< > $@

# Takes files, and a folder under the prefix. A shell may leave the tilde in PREFIX=~/x alone.
destination = $(DESTDIR)$(if $(filter ~/%,$(PREFIX)),$(PREFIX:~/%=$(HOME)/%),$(PREFIX))
install_files = $(QUIET)install -d "$(destination)/$2" && install -m 644 $1 "$(destination)/$2"

.PHONY: install dist
install: $(LIBRARY) $(addprefix $(BUILD)/package/,ntru-m4.pc ntru-m4-config-version.cmake)
	$(call install_files,$(LIBRARY),lib)
	$(call install_files,include/*.h,include)
	$(call install_files,$(filter %.pc,$^),lib/pkgconfig)
	$(call install_files,$(filter %.cmake,$^) cmake/ntru-m4-config.cmake,lib/cmake/ntru-m4)

# Times come from the commit and modes from the mask, so a commit always gives the same bytes.
dist:
	$(if $(wildcard .git),,$(error make dist packs the last commit, so it needs a git checkout))
	@git diff --quiet HEAD || echo "Uncommitted changes are left out." >&2
	@mkdir -p build
	$(QUIET)git -c tar.umask=022 archive --prefix=$(RELEASE)/ -o build/$(RELEASE).tar HEAD
	$(QUIET)gzip -9nf build/$(RELEASE).tar
	@echo build/$(RELEASE).tar.gz
