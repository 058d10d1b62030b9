# SPDX-License-Identifier: MIT
# Formatters, linters and the type checker, in the versions of requirements/lint.txt.

LINTERS := $(call python_tools,lint)
C_FILES = $(shell find common crypto_kem examples families harness include pqm4 tests -name '*.[ch]')

.PHONY: lint lint-python lint-format lint-c tidy-board tidy-host tidy-pqm4 format
lint: lint-python lint-format lint-c

lint-python: $(LINTERS)
	$(VENV)/bin/ruff check --quiet
	$(VENV)/bin/lint-imports --no-cache
	$(VENV)/bin/mypy

lint-format: $(LINTERS)
	$(VENV)/bin/ruff format --quiet --diff
	$(QUIET)$(VENV)/bin/clang-format --dry-run --Werror $(C_FILES)

format: $(LINTERS)
	$(VENV)/bin/ruff format --quiet
	$(QUIET)$(VENV)/bin/clang-format -i $(C_FILES)

# Takes files and flags. Clang borrows the cross compiler's C library.
tidy = $(QUIET)$(if $(filter %.c,$1),$(VENV)/bin/clang-tidy --quiet $(filter %.c,$1) \
	-- -fno-caret-diagnostics $2,true)
NEWLIB = $(dir $(firstword $(filter %/string.h, \
	$(shell $(TARGET_CC) -M -include string.h -xc /dev/null))))
TIDY_ARM = --target=arm-none-eabi $(TARGET_FLAGS) -isystem $(NEWLIB)
TIDY_HOST := -std=gnu99 -O2 -Wall -Wextra -Wconversion -Wshadow

# __SCE__ makes Clang's immintrin.h leave out the extensions that are off, and so parse far sooner.
tidy.x86_64 := --target=x86_64-linux-gnu $(TIDY_HOST) -D__SCE__ -msha
tidy.aarch64 := --target=aarch64-linux-gnu $(TIDY_HOST)

# The parameters choose among a family's paths, and these sets take them all.
LINTED_SETS := ntruhps2048509 ntruhrss701 sntrup653 ntrulpr653
first_set_of = $(firstword $(foreach scheme,$(ALL_SCHEMES), \
	$(if $(filter $1,$(call family_of,$(scheme))),$(scheme))))
LINTED_SETS := $(sort $(LINTED_SETS) $(foreach family,$(FAMILIES),$(call first_set_of,$(family))))

# These take a scheme and an implementation. Each file is checked once for a set, each shared file
# once in all, and a test's C with the family whose folder it is in.
tidy_flags = $(or $(tidy.$(needs_of)),$$(TIDY_ARM)) $(flags_of) $(compile_flags)
around_kem = $(if $(served_by),,$(firmware_sources) $(IMAGES:%=common/firmware/%.c) $(PLAIN_NAMES))
family_tests = $(wildcard tests/families/$(family_of)/*.c)
unlinted = $(filter-out $(linted.$1),$(sources_of) $(around_kem)) \
	$(filter-out $(linted),$(shared_of))
define tidy_rules
.PHONY: tidy-$1-$2
lint-c: tidy-$1-$2
tidy-$1-$2: $(LINTERS) | system-packages $(if $(filter aarch64,$(needs_of)),aarch64-packages)
	$$(call tidy,$(unlinted),$(tidy_flags))
	$(if $(filter ref,$2),$$(call tidy,$(family_tests),$(TIDY_HOST) $(compile_flags)))
	$(if $(flags_of),$$(call tidy,$(PLAIN_NAMES),$(tidy_flags) -DPREFERRED=ref))
linted.$1 += $(sources_of) $(around_kem)
linted += $(shared_of)
endef
ifneq ($(filter lint% tidy-%,$(MAKECMDGOALS)),)
$(foreach scheme,$(LINTED_SETS),$(foreach impl,$(call listed_impls,$(scheme)), \
	$(if $(filter-out avr,$(call needs_of,$(scheme),$(impl))), \
		$(eval $(call tidy_rules,$(scheme),$(impl))))))
endif

lint-c: tidy-board tidy-host tidy-pqm4

# The libopencm3 back end is checked only when OPENCM3_DIR supplies its headers.
LINTED_HALS = $(foreach hal,stm32f407 qemu $(HAL),$(call hal_sources,$(hal))) \
	common/firmware/semihosting.c
BOARD_TESTS = $(filter %/transcript.c %/threads.c,$(C_FILES))
HOST_SOURCES = common/firmware/host_hal.c examples/host.c \
	$(filter-out $(BOARD_TESTS) tests/families/%,$(filter harness/% tests/%,$(C_FILES)))

tidy-board: $(LINTERS) | system-packages
	$(call tidy,$(sort $(LINTED_HALS)) $(FIRMWARE_SHARED) $(library) $(BOARD_TESTS) \
		$(filter-out $(HOST_SOURCES),$(filter examples/%,$(C_FILES))), \
		$(TIDY_ARM) $(HAL_FLAGS) $(addprefix -I,$(includes)))

# The simulators need simavr's headers, and those in the wheels of Unicorn and Capstone.
WHEEL_HEADERS = $(shell echo $(foreach wheel,unicorn capstone,$(VENV)/lib/*/*/$(wheel)/include))
tidy-host: $(LINTERS) | system-packages avr-packages
	$(call tidy,$(HOST_SOURCES),$(TIDY_HOST) $(addprefix -isystem ,$(WHEEL_HEADERS)) \
		$(call compile_flags,$(firstword $(ALL_SCHEMES)),ref))

# The glue needs the api.h of an exported folder, and stand-ins for pqm4's headers.
tidy-pqm4: $(LINTERS) | system-packages
	$(QUIET)rm -rf $(BUILD)/tidy
	$(QUIET)$(MAKE) -s export DEST=$(BUILD)/tidy NAMES=$(firstword $(ALL_SCHEMES))/ref > /dev/null
	$(call tidy,$(filter pqm4/%,$(C_FILES)), \
		$(TIDY_ARM) -I. -Itests/pqm4 -I$(BUILD)/tidy/crypto_kem/$(firstword $(ALL_SCHEMES))/ref)
