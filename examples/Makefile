# SPDX-License-Identifier: MIT
# make            both images and the host program
# make minimal    run minimal.c
# make exchange   run device.c against host.c
# make ssh        run ssh.py against an SSH server
#
# They run on the simulator, or with TARGET=board on a board. ARGS goes to run.py or ssh.py.

ROOT := ..
TARGET ?= sim

# The board's start-up code and drivers, with CLOCK and BAUD. A product brings its own.
override HAL := stm32f407
include $(ROOT)/mk/hal.mk
BOARD := $(addprefix $(ROOT)/,$(HAL_SOURCES) $(LDSCRIPT))
BOARD_FLAGS := -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16 \
	$(HAL_FLAGS:-I%=-I$(ROOT)/%) -nostartfiles -T $(ROOT)/$(LDSCRIPT) -Wl,--gc-sections,-z,noexecstack

CROSS ?= arm-none-eabi-
FLAGS := -std=c99 -Os -g -Wall -Wextra -Wconversion -ffunction-sections \
	-I$(ROOT)/include -I$(ROOT) $(EXTRA_FLAGS)
HEADERS := protocol.h $(wildcard $(ROOT)/include/*.h $(ROOT)/common/hal/*.h $(ROOT)/common/hal/*/*.h)

OUT := $(ROOT)/build/examples/$(CLOCK)-$(BAUD)
library = $(ROOT)/build/$1/libntru-m4.a

.PHONY: all minimal exchange ssh FORCE
.DELETE_ON_ERROR:
.SECONDARY:
all: $(OUT)/minimal.bin $(OUT)/device.bin $(OUT)/host

$(call library,%): FORCE
	@$(MAKE) --silent -C $(ROOT) lib CPU=$*

$(OUT)/device.elf: protocol.c
$(OUT)/%.elf: %.c $(BOARD) $(HEADERS) $(call library,cortex-m4)
	@mkdir -p $(@D)
	$(CROSS)gcc $(FLAGS) $(BOARD_FLAGS) $(filter %.c %.S,$^) $(filter %.a,$^) -o $@

$(OUT)/%.bin: $(OUT)/%.elf
	$(CROSS)objcopy -O binary $< $@

$(OUT)/host: host.c protocol.c $(HEADERS) $(call library,host)
	@mkdir -p $(@D)
	$(CC) $(FLAGS) $(filter %.c %.a,$^) -o $@

minimal: $(OUT)/minimal.bin
exchange: $(OUT)/device.bin $(OUT)/host
minimal exchange:
	@$(MAKE) --silent -C $(ROOT) venv
	@PYTHONPATH=$(ROOT) $(ROOT)/.venv/bin/python run.py $^ --target $(TARGET) --baud $(BAUD) $(ARGS)

ssh:
	@$(MAKE) --silent -C $(ROOT) venv
	@PYTHONPATH=$(ROOT) $(ROOT)/.venv/bin/python ssh.py \
		--target $(TARGET) --clock $(CLOCK) --baud $(BAUD) $(ARGS)
