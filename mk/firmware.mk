# SPDX-License-Identifier: MIT
# The programs that run on the chip. With CPU=host or aarch64, the same programs as processes.

IMAGES := test speed
FIRMWARE_SHARED := $(patsubst %,common/firmware/%.c,main call operation buffer random link print)

# These take a scheme and an implementation.
firmware_sources = common/firmware/kem.c families/$(family_of)/operations.c
image_path = $(BIN)/crypto_kem_$1_$2

ifneq ($(HOSTED),)
BIN ?= $(BUILD)/bin
HAL_SOURCES := common/firmware/host_hal.c
HAL_FLAGS := -I.
HAL_BUILD := $(BUILD)/hal
IMAGE_SUFFIX := elf
ifeq ($(CPU),aarch64)
# QEMU then needs no libraries.
IMAGE_LINK_FLAGS := -static
endif
else
include mk/hal.mk
BIN ?= bin
ifneq ($(SEMIHOSTING),)
$(call one_of,HAL,qemu)
HAL_SOURCES := $(filter-out %/uart.c,$(HAL_SOURCES)) common/firmware/semihosting.c
endif
ifneq ($(MPS2),)
# The board's layout, moved to this machine's memories.
$(HAL_BUILD)/mps2.ld: $(LDSCRIPT) mk/hal.mk
	@mkdir -p $(@D)
	$(QUIET)sed 's/0x08000000/$(word 1,$(MPS2))/; s/0x20000000/$(word 2,$(MPS2))/' $< > $@
LDSCRIPT := $(HAL_BUILD)/mps2.ld
endif
BARE_LINK_FLAGS := -nostartfiles -Wl,--gc-sections,-z,noexecstack
IMAGE_LINK_FLAGS := $(BARE_LINK_FLAGS) -T $(LDSCRIPT)
IMAGE_SUFFIX := bin
endif

$(call plain_path,BIN)

FIRMWARE_OBJECTS := $(FIRMWARE_SHARED:%=$(BUILD)/shared/%.o) $(HAL_SOURCES:%=$(HAL_BUILD)/%.o)

# `remember`, for what depends on the HAL.
define stamp
$(if $(HAL_PROBLEM),$(error $(HAL_PROBLEM)))
$(remember)
endef

$(HAL_BUILD)/flags: FORCE
	$(call stamp,$(HAL_FLAGS))

# Going back to earlier settings finds objects that are older than the images, yet must relink.
$(BIN)/.settings: FORCE
	$(call stamp,$(HAL_BUILD) $(SEMIHOSTING) $(EXTRA_LINK_FLAGS))

$(HAL_BUILD)/%.o: % $(FLAGS_STAMP) $(HAL_BUILD)/flags $(HAL_LIBRARIES) | $(TOOLCHAIN)
	$(call compile,$(HAL_FLAGS))

# Takes extra flags.
define link
@mkdir -p $(@D)
$(QUIET)$(TARGET_CC) $(TARGET_FLAGS) $1 $(filter %.o,$^) $(filter %.a,$^) -o $@
endef

# A link depends on the files that say what goes into it.
LINK_RECIPE := $(MANIFESTS) mk/firmware.mk mk/hal.mk

# What the three KEM functions pull in, and nothing else: speed.py reports its size as flash.
footprint_flags = $(BARE_LINK_FLAGS) -Wl,--defsym=randombytes=$1_$2_keypair,-e,$1_$2_keypair \
	$(foreach function,enc dec,-u $1_$2_$(function))

define firmware_rules
$(IMAGES:%=$(image_path)_%.elf): $(image_path)_%.elf: $(BUILD)/$1/$2/common/firmware/%.c.o \
		$(patsubst %,$(BUILD)/$1/$2/%.o,$(firmware_sources)) $(FIRMWARE_OBJECTS) \
		$(objects_of) $(HAL_LIBRARIES) $(LDSCRIPT) $(LINK_RECIPE) $(BIN)/.settings
	$$(call link,$$(IMAGE_LINK_FLAGS) $$(EXTRA_LINK_FLAGS))

$(BUILD)/$1/$2/footprint.elf: $(objects_of) $(LINK_RECIPE)
	$$(call link,$$(call footprint_flags,$1,$2))

.PHONY: $1 $1_$2
firmware: $1
$1: $1_$2
$1_$2: $(IMAGES:%=$(image_path)_%.$(IMAGE_SUFFIX))

-include $(wildcard $(BUILD)/$1/$2/common/firmware/*.d $(BUILD)/$1/$2/families/*/operations.c.d)
endef

.PHONY: firmware
ifneq ($(AVR),)
firmware:
	$(error there is no firmware for the AVR; `make lib CPU=$(CPU)` builds its library)
endif
$(call for_each_impl,firmware_rules,$(KEM_SCHEMES))

$(BIN)/%.bin: $(BIN)/%.elf
	$(QUIET)$(CROSS)objcopy -O binary $< $@

-include $(FIRMWARE_OBJECTS:.o=.d)
