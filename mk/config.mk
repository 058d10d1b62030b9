# SPDX-License-Identifier: MIT
# The CPU, compiler and options of one build. docs/building.md explains these variables.

include mk/checks.mk

CPU ?= cortex-m4
ifneq ($(CPU),$(firstword $(shell echo '$(CPU)' | tr A-Z a-z) none))
$(error CPU is "$(CPU)", but must be one word in lower case, such as cortex-m4)
endif

# The user's flags, with those in response files. If they name a CPU without an FPU, we add none.
TYPED_FLAGS = $(TARGET_CC) $(OPT) $(EXTRA_FLAGS)
GIVEN_FLAGS = $(TYPED_FLAGS) \
	$(foreach file,$(filter @%,$(TYPED_FLAGS)),$(shell cat $(file:@%=%)))
WITHOUT_FPU := %+nofp %+nofp+nodsp $(addprefix -mcpu=cortex-m,0% 1% 3 23) \
	$(addprefix -march=armv,6% 7-m 8-m.base)
AVR := $(filter atmega%,$(CPU))
USUAL_OPT := $(if $(AVR),-Os,-O2)
OPT ?= $(USUAL_OPT)

override LTO := $(filter-out 0 no off false,$(LTO))

CLANG = $(findstring clang,$(notdir $(TARGET_CC)))

ifeq ($(CPU),host)
TARGET_CC ?= $(CC)
TARGET_AR ?= $(AR)
CPU_FLAGS := -fPIC
else ifeq ($(CPU),aarch64)
CROSS ?= aarch64-linux-gnu-
TARGET_CC ?= $(CROSS)gcc
TARGET_AR ?= $(CROSS)ar
CPU_FLAGS := $(if $(CLANG),--target=aarch64-linux-gnu )-fPIC
else ifneq ($(AVR),)
CROSS ?= avr-
TARGET_CC ?= $(CROSS)gcc
TARGET_AR ?= $(CROSS)ar
# Debian's avr-gcc is older than `#pragma GCC unroll`.
CPU_FLAGS := -mmcu=$(CPU) -Wno-unknown-pragmas
USUALLY_HAS := c avr
else
CROSS ?= arm-none-eabi-
TARGET_CC ?= $(CROSS)gcc
TARGET_AR ?= $(CROSS)ar
# Enums are short in GCC's libraries, and the linker warns of objects that differ.
CPU_FLAGS := $(if $(CLANG),--target=arm-none-eabi -fshort-enums)

# The least FPU that each core comes with. For any other, the compiler knows.
CORE := $(firstword $(subst +, ,$(CPU)))
fpu.cortex-m4 := fpv4-sp-d16
fpu.cortex-m7 := fpv5-sp-d16
fpu.cortex-m33 := fpv5-sp-d16
ifneq ($(filter $(WITHOUT_FPU),-mcpu=$(CPU)),)
override FPU := none
endif

# A soft-float program may never enable the FPU, so other cores use theirs only when asked to.
USUAL_ABI := $(if $(filter cortex-m4,$(CPU)),hard,soft)
ABI_WITH_FPU := $(if $(FPU),$(USUAL_ABI:soft=softfp),$(USUAL_ABI))
FPU ?= $(if $(filter $(WITHOUT_FPU),$(GIVEN_FLAGS)),none,$(or $(fpu.$(CORE)),auto))
FLOAT_ABI ?= $(if $(filter none,$(FPU)),soft,$(ABI_WITH_FPU))
$(call one_of,FLOAT_ABI,$(if $(filter none,$(FPU)),,hard )softfp soft)

USUALLY_HAS := c int32 $(if $(fpu.$(CPU)),dsp)
ifeq ($(filter soft none,$(FLOAT_ABI) $(FPU)),)
CPU_FLAGS += -mcpu=$(CPU) -mthumb -mfloat-abi=$(FLOAT_ABI)$(if $(FPU:auto=), -mfpu=$(FPU))
USUALLY_HAS += $(if $(fpu.$(CPU)),fpu)
else ifeq ($(CPU),cortex-m4)
CPU_FLAGS += -mcpu=cortex-m4+nofp -mthumb -mfloat-abi=$(FLOAT_ABI)
else
# Not every core takes +nofp, and soft has the calling convention of softfp.
CPU_FLAGS += -mcpu=$(CPU) -mthumb -mfloat-abi=soft
endif
FLOAT_NAME := $(filter-out $(USUAL_ABI),$(FLOAT_ABI))$(if $(filter softfp-none,$(FLOAT_ABI)-$(FPU)),-nofpu)
endif

# Whether programs run under an operating system.
HOSTED := $(filter host aarch64,$(CPU))

# The compiler says which code can run, through common/base/architecture.h.
hidden_flag = $(firstword $(filter $(addsuffix %,$(bars_$1)),$(GIVEN_FLAGS)))
HIDDEN_FLAGS := $(addprefix -DNTRU_M4_BARS_ASSEMBLY=,$(call hidden_flag,assembly)) \
	$(addprefix -DNTRU_M4_BARS_FPU=,$(call hidden_flag,fpu))
ANSWERS := $(shell $(TARGET_CC) $(CPU_FLAGS) $(OPT) $(EXTRA_FLAGS) $(HIDDEN_FLAGS) -w -dM -E -xc \
	common/base/architecture.h 2> /dev/null | sed -n 's/^.define \(NTRU_M4_[^ ]*\) /\1=/p' | tr ' ' '~')
answer = $(patsubst $1=%,%,$(filter $1=%,$(ANSWERS)))
expanded = $(if $(filter NTRU_M4_%,$1),$(call expanded,$(call answer,$1)),$1)
# A compiler that is yet to be installed cannot answer. The assembly checks for itself.
HAS := $(or $(patsubst NTRU_M4_HAS_%=1,%,$(filter NTRU_M4_HAS_%,$(ANSWERS))),$(USUALLY_HAS),c int32)

text_of = $(subst ",,$(subst ~, ,$(call expanded,$1)))
HELD_BACK := $(call text_of,NTRU_M4_HELD_BACK)
ifneq ($(HELD_BACK),)
$(warning leaving out the assembly that cannot honour $(HELD_BACK); slower code takes its place)
endif

# A folder is named for what differs from the defaults, as in build/cortex-m4-soft-clang-Os-lto.
SPACE := $() $()
DIFFERENCES := $(FLOAT_NAME) $(CLANG) $(patsubst -%,%,$(filter-out $(USUAL_OPT),$(filter -O%,$(OPT)))) \
	$(if $(LTO),lto)
BUILD ?= build/$(subst $(SPACE),-,$(strip $(CPU) $(DIFFERENCES)))
$(call plain_path,BUILD)

TARGET_FLAGS = $(CPU_FLAGS) $(OPT)$(if $(LTO), -flto) -g -std=c99 -Wall -Wextra -Wconversion \
	-Wshadow -ffunction-sections -fdata-sections $(EXTRA_FLAGS)

# mk/frames.awk reads ELF objects, through the objdump that goes with the archiver.
MEASURED := $(if $(HOSTED),$(call answer,NTRU_M4_ELF),1)
TARGET_OBJDUMP ?= $(strip $(if $(findstring llvm-ar,$(TARGET_AR)), \
	$(subst llvm-ar,llvm-objdump,$(TARGET_AR)),$(CROSS)objdump))

# Inlining at link time would change the library's frames after they were measured.
# Long calls would hide who calls whom; the linker's veneers serve as well.
LIBRARY_FLAGS := -fno-lto $(if $(MEASURED),-fstack-usage -DNTRU_M4_MEASURED) \
	$(if $(filter -mlong-calls,$(GIVEN_FLAGS)),-mno-long-calls)

# Compilers may move integers through the FPU, which only the implementations that need it may touch.
ifneq ($(filter fpu,$(HAS)),)
INTEGER_ONLY := $(if $(CLANG),-mno-implicit-float,-mgeneral-regs-only) -DNTRU_M4_INTEGER_ONLY
endif
