# SPDX-License-Identifier: MIT
# The board: what to compile into each firmware image, with which flags, and how to lay it out.
# docs/firmware.md explains these variables.

include $(dir $(lastword $(MAKEFILE_LIST)))checks.mk

HAL ?= $(if $(OPENCM3_DIR),opencm3,stm32f407)
CLOCK ?= 24
BAUD ?= 38400

# Every board reads the RNG through rng.c: libopencm3's reader has no repeat test and no time limit.
hal.board := setup.c stm32f407/rng.c
hal.stm32f407 := $(hal.board) stm32f407/clocks.c stm32f407/uart.c
hal.opencm3 := $(hal.board) opencm3/opencm3.c
hal.qemu := qemu/qemu.c stm32f407/uart.c

# Takes a back end.
hal_sources = $(addprefix common/hal/,startup.c fault_entry.S fault.c stack.S $(hal.$1))

$(call one_of,HAL,stm32f407 opencm3 qemu)
$(call one_of,CLOCK,24 168)
ifneq ($(shell expr '$(BAUD)' : '[1-9][0-9]*$$' > /dev/null && echo number),number)
$(error BAUD is "$(BAUD)", but must be a number such as 38400)
endif

HAL_SOURCES := $(call hal_sources,$(HAL))
# With aligned functions, the library lies alike in the flash lines of every clock's image.
HAL_FLAGS := -I. -Icommon/hal -falign-functions=16 -DCLOCK_MHZ=$(CLOCK) -DBAUD=$(BAUD)
HAL_BUILD := $(BUILD)/hal/$(HAL)-$(CLOCK)-$(BAUD)

# Link with -nostartfiles: startup.c takes their place.
LDSCRIPT := ldscripts/stm32f407.ld

ifeq ($(HAL),opencm3)
# A shell leaves the tilde in `make OPENCM3_DIR=~/libopencm3` alone; wildcard expands it.
OPENCM3 := $(abspath $(wildcard $(OPENCM3_DIR)))
HAL_FLAGS += -DSTM32F4 -isystem $(OPENCM3)/include
HAL_LIBRARIES := $(wildcard $(OPENCM3)/lib/libopencm3_stm32f4.a)
ifeq ($(wildcard $(OPENCM3)/include/libopencm3/stm32/rcc.h),)
HAL_PROBLEM := OPENCM3_DIR is "$(OPENCM3_DIR)", but must be the folder of a built libopencm3
else ifeq ($(HAL_LIBRARIES),)
HAL_PROBLEM := $(OPENCM3) has no lib/libopencm3_stm32f4.a: build libopencm3 for the STM32F4 first
endif
endif

# With these cores, HAL=qemu is for an MPS2 board: where its code, its RAM and its FPGA's counter
# are, and the nanoseconds in one count.
mps2.cortex-m7 := 0x00000000 0x20000000 0x40028018 40
mps2.cortex-m33 := 0x10000000 0x38000000 0x50302018 50
MPS2 := $(if $(filter qemu,$(HAL)),$(mps2.$(CPU)))
ifneq ($(MPS2),)
HAL_FLAGS += -DMPS2_COUNTER=$(word 3,$(MPS2)) -DMPS2_COUNT_NS=$(word 4,$(MPS2))
HAL_PROBLEM := $(if $(SEMIHOSTING),,HAL=qemu has no UART for a $(CPU), so it needs SEMIHOSTING=1)
endif

# bin/ is what people flash, so predictable random numbers stay out of it.
ifeq ($(HAL),qemu)
BIN ?= build/qemu/bin
resolved = $(or $(realpath $1),$(abspath $1))
ifneq ($(filter $(call resolved,bin)/%,$(call resolved,$(BIN))/),)
HAL_PROBLEM := HAL=qemu has no real random numbers, so its images may not go into bin/
endif
endif
