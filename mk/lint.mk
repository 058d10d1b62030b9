# Formatters, linters and the type checker, in the versions of requirements/lint.txt.

LINTERS := $(call python_tools,lint)
C_FILES := $(shell find common crypto_encrypt crypto_kem examples harness include pqm4 tests \
	-name '*.[ch]')

.PHONY: lint lint-python lint-format lint-c tidy-shared tidy-encrypt tidy-host tidy-pqm4 format
lint: lint-python lint-format lint-c

lint-python: $(LINTERS)
	$(VENV)/bin/ruff check --quiet
	$(VENV)/bin/mypy

lint-format: $(LINTERS)
	$(VENV)/bin/ruff format --quiet --diff
	$(QUIET)$(VENV)/bin/clang-format --dry-run --Werror $(C_FILES)

format: $(LINTERS)
	$(VENV)/bin/ruff format --quiet
	$(QUIET)$(VENV)/bin/clang-format -i $(C_FILES)

# Takes files and flags. Clang borrows the cross compiler's C library.
tidy = $(QUIET)printf '%s\n' $(filter %.c,$1) | \
	xargs -I{} $(VENV)/bin/clang-tidy --quiet {} -- -fno-caret-diagnostics $2
NEWLIB = $(dir $(firstword $(filter %/string.h, \
	$(shell $(TARGET_CC) -M -include string.h -xc /dev/null))))
TIDY_ARM = --target=arm-none-eabi $(TARGET_FLAGS) -isystem $(NEWLIB)

# A family's sources are checked once for each set, since the parameters choose among their paths.
define tidy_rules
.PHONY: tidy-$1-$2
lint-c: tidy-$1-$2
tidy-$1-$2: $(LINTERS) | system-packages
	$$(call tidy,$(call listed,$1,$2,sources) $(firmware_sources) \
		$(IMAGES:%=common/firmware/%.c) crypto_kem/fastest.c,$$(TIDY_ARM) $(includes_of))
SHARED_SOURCES += $(call listed,$1,$2,shared)
endef
$(call for_each_impl,tidy_rules)

# The hosts' own files are slow to parse, so each family's first set stands for the others.
first_set_with = $(firstword $(foreach set,$(sets), \
	$(if $(and $(findstring :$1:,$(set)),$(findstring :$2:,$(set))),$(firstword $(subst :, ,$(set))))))
FAMILIES := $(sort $(foreach scheme,$(ALL_SCHEMES),$(call family_of,$(scheme))))
in_folder = $(foreach file,$2,$(if $(findstring /$1/,$(file)),$(file)))

# These take a scheme, an implementation and its architecture. __SCE__ makes Clang's immintrin.h
# leave out the extensions that are off, which are most of its parsing time.
host_flags = --target=$3-linux-gnu -std=c99 -O2 -Wall -Wextra -Wconversion -Wshadow $($2.flags) \
	$(if $(filter x86_64,$3),-D__SCE__ -msha)
define host_tidy_rules
.PHONY: tidy-$2-$1 tidy-shared-$2
lint-c: tidy-$2-$1 tidy-shared-$2
tidy-$2-$1: $(LINTERS) | $(if $(filter aarch64,$3),aarch64,system)-packages
	$$(call tidy,$(call in_folder,$2,$(call listed,$1,$2,sources)) \
		crypto_kem/$(family_of)/kem.c,$(host_flags) $(includes_of))
	$(if $($2.flags),$$(call tidy,crypto_kem/fastest.c, \
		$(host_flags) $(call includes_of,$1,ref) -DPREFERRED=$2))
$2.linted += $(call in_folder,$2,$(call listed,$1,$2,shared))
$2.lint_flags := $(host_flags) $(addprefix -I,$(includes))
endef

HOST_IMPLS := $(foreach name,$(architectures),$($(name)))
$(foreach name,$(architectures),$(foreach impl,$($(name)),$(foreach family,$(FAMILIES), \
	$(foreach scheme,$(call first_set_with,$(family),$(impl)), \
		$(eval $(call host_tidy_rules,$(scheme),$(impl),$(name)))))))

$(HOST_IMPLS:%=tidy-shared-%): tidy-shared-%: $(LINTERS) | aarch64-packages
	$(call tidy,$(sort $($*.linted)),$($*.lint_flags))

lint-c: tidy-shared tidy-encrypt tidy-host tidy-pqm4

# The libopencm3 back end is checked only when OPENCM3_DIR supplies its headers.
LINTED_HALS = $(foreach hal,stm32f407 qemu $(HAL),$(call hal_sources,$(hal))) \
	common/firmware/semihosting.c
HOST_SOURCES := common/firmware/host_hal.c examples/host.c \
	$(filter-out tests/transcript.c,$(filter harness/% tests/%,$(C_FILES)))

tidy-shared: $(LINTERS) | system-packages
	$(call tidy,$(sort $(SHARED_SOURCES) $(LINTED_HALS)) $(FIRMWARE_SHARED) $(library) \
		$(filter-out $(HOST_SOURCES),$(filter examples/% tests/transcript.c,$(C_FILES))), \
		$(TIDY_ARM) $(HAL_FLAGS) $(addprefix -I,$(includes)))

tidy-encrypt: $(LINTERS) | system-packages
	$(call tidy,$(call encrypt_sources,ref),$(TIDY_ARM) $(call encrypt_includes,ref))

# harness/avr/core.c needs simavr's headers.
tidy-host: $(LINTERS) | system-packages avr-packages
	$(call tidy,$(filter-out $(addprefix tests/flaws/,ntruprime.c saber.c lac.c nttru.c), \
		$(HOST_SOURCES)), \
		-Wall -Wextra -Wconversion $(call includes_of,$(firstword $(ALL_SCHEMES)),ref))
	$(call tidy,tests/flaws/ntruprime.c,-Wall -Wextra -Wconversion $(call includes_of,sntrup653,ref))
	$(call tidy,tests/flaws/saber.c,-Wall -Wextra -Wconversion $(call includes_of,lightsaber,ref))
	$(call tidy,tests/flaws/lac.c,-Wall -Wextra -Wconversion $(call includes_of,lac128,ref))
	$(call tidy,tests/flaws/nttru.c,-Wall -Wextra -Wconversion $(call includes_of,nttru,ref))

# The glue needs the api.h of an exported folder, and stand-ins for pqm4's headers.
tidy-pqm4: $(LINTERS) | system-packages
	$(QUIET)rm -rf $(BUILD)/tidy
	$(QUIET)python3 -B -m harness.export $(BUILD)/tidy $(firstword $(ALL_SCHEMES))/ref > /dev/null
	$(call tidy,$(filter pqm4/%,$(C_FILES)), \
		$(TIDY_ARM) -Itests/pqm4 -I$(BUILD)/tidy/crypto_kem/$(firstword $(ALL_SCHEMES))/ref)
