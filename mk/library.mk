# The library, for one CPU: `make lib` or `make lib CPU=host`.

include mk/manifest.mk

CPU ?= cortex-m4
BUILD ?= build/$(CPU)
OPT ?= -O2
LIBRARY := $(BUILD)/libntru-m4.a

ifeq ($(CPU),host)
TARGET_CC ?= $(CC)
TARGET_AR ?= $(AR)
CPU_FLAGS := -fPIC
else
CROSS ?= arm-none-eabi-
TARGET_CC ?= $(CROSS)gcc
TARGET_AR ?= $(CROSS)ar
CPU_FLAGS := -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16
endif

TARGET_FLAGS = $(CPU_FLAGS) $(OPT) -g -std=c99 -Wall -Wextra -Wconversion -Wshadow \
	-ffunction-sections -fdata-sections $(EXTRA_FLAGS)

fields = $(subst :, ,$(filter $1:%,$(sets)))
family_of = $(word 2,$(fields))
listed_impls = $(wordlist 3,99,$(fields))
impls_of = $(filter $(if $(filter host,$(CPU)),$(portable),%),$(listed_impls))
ALL_SCHEMES := $(foreach set,$(sets),$(firstword $(subst :, ,$(set))))

# These take a scheme and an implementation.
base_of = $(firstword $(subst _, ,$2))
listed = $(subst %,$1,$(subst @,$2,$($(family_of).$3) $($(family_of).$(base_of).$3)))
includes_of = $(addprefix -Icrypto_kem/,$1/$2 $1 $(family_of)/$(base_of) $(family_of)) \
	$(addprefix -I,$(includes))
own_objects = $(patsubst %,$(BUILD)/$1/$2/%.o,$(call listed,$1,$2,sources))
shared_objects = $(patsubst %,$(BUILD)/shared/%.o,$(call listed,$1,$2,shared))
objects_of = $(own_objects) $(shared_objects)

# Everything is rebuilt when the compiler or its flags change.
FLAGS_STAMP := $(BUILD)/flags
$(FLAGS_STAMP): FORCE
	@mkdir -p $(@D)
	@echo '$(TARGET_CC) $(TARGET_FLAGS)' | cmp -s - $@ || echo '$(TARGET_CC) $(TARGET_FLAGS)' > $@

# Takes extra flags.
define compile
@mkdir -p $(@D)
$(QUIET)$(TARGET_CC) $(TARGET_FLAGS) $1 -MMD -MP -c $< -o $@
endef

define implementation_rules
$(BUILD)/$1/$2/%.o: % $(FLAGS_STAMP) | $(TOOLCHAIN)
	$$(call compile,$(includes_of))
LIBRARY_OBJECTS += $(objects_of)
endef

$(foreach scheme,$(ALL_SCHEMES),$(foreach impl,$(call impls_of,$(scheme)), \
	$(eval $(call implementation_rules,$(scheme),$(impl)))))

# SCHEME_keypair and its siblings call the first implementation that this CPU runs.
LIBRARY_OBJECTS += $(foreach scheme,$(ALL_SCHEMES), \
	$(BUILD)/$(scheme)/$(firstword $(call impls_of,$(scheme)))/crypto_kem/fastest.c.o)

$(BUILD)/shared/%.o: % $(FLAGS_STAMP) | $(TOOLCHAIN)
	$(call compile,$(addprefix -I,$(includes)))

# Members of different sets share their file names, so they are appended, never replaced.
$(LIBRARY): $(sort $(LIBRARY_OBJECTS)) mk/manifest.mk
	@rm -f $@
	$(QUIET)$(TARGET_AR) qcsD $@ $(filter %.o,$^)

.PHONY: lib FORCE
lib: $(LIBRARY)

-include $(LIBRARY_OBJECTS:.o=.d)
