# The board: what to compile into each firmware image, with which flags, and how to lay it out.

HAL_SOURCES := common/hal/startup.c common/hal/stack.S common/hal/cycles.c \
	$(addprefix common/hal/stm32f407/,setup.c uart.c rng.c)
HAL_FLAGS := -Icommon/hal -Icommon

# Link with -nostartfiles: startup.c takes their place.
LDSCRIPT := ldscripts/stm32f407.ld
