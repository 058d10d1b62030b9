# SPDX-License-Identifier: MIT
# make            every firmware image, in bin/
# make SCHEME     the images of one scheme; SCHEME_IMPL narrows them to one implementation
# make lib        build/cortex-m4/libntru-m4.a; docs/building.md has other CPUs and compilers
# make install    that library, its headers and its package files, under PREFIX
# make dist       the last commit, as a tarball in build/
# make export DEST=DIR
#                 flat folders for pqm4, in DIR/crypto_kem
# make bundle DEST=DIR SETS=...
#                 one flat folder of sources, for an IDE or any other build
# make test       every known answer, and the unit tests of each family's smallest set
# make test THOROUGH=1
#                 every set, target and compiler, the audit and Bouncy Castle; it installs more
# make speed      one table of each set's fastest code; SPEED_ARGS goes to speed.py
# make lint       formatters, linters and the type checker
# make format     apply the formatters
# make clean
#
# test, speed, lint and format first install what they need. V=1 shows each command.

QUIET := $(if $(V),,@)
.DEFAULT_GOAL := firmware
.DELETE_ON_ERROR:
.SUFFIXES:

include mk/setup.mk
include mk/library.mk
include mk/notice.mk
include mk/firmware.mk
include mk/export.mk
include mk/package.mk
include mk/lint.mk

.PHONY: test speed clean
TEST := $(VENV)/bin/python test.py
PYTEST := $(VENV)/bin/pytest -q -n auto
SAMPLE_SETS = $$($(VENV)/bin/python -m harness.families)

ifeq ($(filter-out 0,$(THOROUGH)),)
test: setup $(call python_tools,test)
	$(TEST) --target host
	$(TEST) --tuned
	$(PYTEST) -m 'not thorough'
else
# Portable code is slow on an emulated chip, so it gives all its answers on the host; but nttru has
# no other for the chip. avx2 is slow to compile, so it is audited for the sample sets, and for one
# with HRSS's paths. Renode's serial line is slow, so it takes a sample. The whole matrix has hundreds
# of builds, so only those that differ most from the default are here.
test: setup $(call python_tools,test)
	$(MAKE) --jobs=$$(getconf _NPROCESSORS_ONLN) packaging-packages firmware lib
	$(TEST) --quick
	$(TEST) --target host --all-entries
	$(TEST) --target qemu ref
	$(TEST) --target qemu --all-entries --tuned
	$(TEST) --target qemu --all-entries nttru
	$(TEST) --target qemu-m7 --tuned $(SAMPLE_SETS)
	$(TEST) --target qemu-m33 --tuned $(SAMPLE_SETS)
	$(TEST) --target aarch64 --all-entries
	$(TEST) --target avr
	$(TEST) --target renode ntruhps2048677/kron ntrulpr653/m4f lac128/m4f lightsaber/m4f
	$(PYTEST)
	$(MAKE) test-interop
	$(TEST) --audit --quick
	$(TEST) --audit ntruhrss701/avx2
	$(TEST) --audit --target avr
	TARGET_CC=arm-none-eabi-gcc OPT=-Os $(TEST) --audit --matrix --tuned $(SAMPLE_SETS)
	TARGET_CC=clang OPT=-O0 $(TEST) --audit --matrix --tuned $(SAMPLE_SETS)
	TARGET_CC=clang OPT=-Oz $(TEST) --audit --matrix --tuned $(SAMPLE_SETS)
	TARGET_CC=clang OPT=-O3 $(TEST) --audit --matrix --tuned $(SAMPLE_SETS)
	CPU=cortex-m33 TARGET_CC=clang $(TEST) --audit --matrix --tuned $(SAMPLE_SETS)
	CPU=cortex-m0 TARGET_CC=clang OPT=-Os $(TEST) --audit --matrix ref $(SAMPLE_SETS)
endif

speed: setup
	$(QUIET)$(VENV)/bin/python speed.py $(SPEED_ARGS)

clean:
	rm -rf build bin
