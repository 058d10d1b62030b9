# SPDX-License-Identifier: MIT
# System packages and the pinned Python environment.

VENV := .venv
NEED := mk/need.sh
CROSS_PACKAGES := gcc-arm-none-eabi libnewlib-arm-none-eabi
AARCH64_PACKAGES := gcc-aarch64-linux-gnu libc6-dev-arm64-cross
AVR_PACKAGES := gcc-avr avr-libc
RENODE_VERSION := 1.16.1
BOUNCY_CASTLE_VERSION := 1.87
BOUNCY_CASTLE_SHA256 := 12d2d3dd82a9ec15e92ec7c7943ee64f6097c6dc12c07e984f1693b77565b9aa
BOUNCY_CASTLE := .tools/bcprov-jdk18on-$(BOUNCY_CASTLE_VERSION).jar

ifeq ($(OS),Windows_NT)
ifneq ($(filter setup venv test% speed lint% format,$(MAKECMDGOALS)),)
$(error these scripts do not run on Windows itself: use WSL (wsl --install))
endif
endif

# The marker that requirements/$1.txt is installed.
python_tools = $(VENV)/$1.installed

.PHONY: setup system-packages sim-packages host-packages board-packages openocd-packages
.PHONY: qemu-user-packages avr-packages
.PHONY: qemu-packages renode-packages packaging-packages java-packages test-interop
.PHONY: audit-packages openssh-packages aarch64-packages aarch64-speed-packages venv toolchain
setup: system-packages venv
venv: $(call python_tools,run)

# All at once, so that the user is asked once.
system-packages:
	@$(NEED) $(CROSS_PACKAGES) gcc python3-venv

# What each of the targets of test.py and speed.py needs.
sim-packages:
	@$(NEED) $(CROSS_PACKAGES) gcc

host-packages:
	@$(NEED) gcc

board-packages:
	@$(NEED) $(CROSS_PACKAGES) stlink-tools

openocd-packages:
	@$(NEED) $(CROSS_PACKAGES) openocd

qemu-packages:
	@$(NEED) $(CROSS_PACKAGES) qemu-system-arm

aarch64-packages:
	@$(NEED) $(AARCH64_PACKAGES) qemu-user

aarch64-speed-packages:
	@$(NEED) $(AARCH64_PACKAGES) qemu-user llvm

avr-packages:
	@$(NEED) $(AVR_PACKAGES) gcc libsimavr-dev

qemu-user-packages:
	@$(NEED) qemu-user

audit-packages:
	@$(NEED) $(CROSS_PACKAGES) gcc binutils valgrind

# Outside build/, so that `make clean` does not cost another download.
renode-packages:
	@$(NEED) $(CROSS_PACKAGES)
	@mk/renode.sh .tools/renode $(RENODE_VERSION)

# What the tests of CMake, Clang and the release archive need.
packaging-packages:
	@$(NEED) $(CROSS_PACKAGES) gcc g++ clang lld cmake pkg-config git

# The server for tests/examples/test_openssh.py.
openssh-packages:
	@mk/sshd.sh .tools/openssh

java-packages:
	@$(NEED) default-jdk-headless maven

# A jar with another hash is deleted, like any target whose recipe fails.
$(BOUNCY_CASTLE): | java-packages
	mvn --batch-mode --quiet org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy \
		-Dartifact=org.bouncycastle:bcprov-jdk18on:$(BOUNCY_CASTLE_VERSION) -DoutputDirectory=$(@D)
	echo '$(BOUNCY_CASTLE_SHA256)  $@' | sha256sum --check --quiet

# Apart from `make test`, which should not cost a newcomer a JDK.
test-interop: setup $(call python_tools,test) $(BOUNCY_CASTLE)
	CLASSPATH=$(BOUNCY_CASTLE) $(VENV)/bin/pytest -q -n auto tests/interop/bouncy_castle.py

# Objects wait for this. A compiler of the user's own choosing is left to the user.
TOOLCHAIN := toolchain
toolchain:
	@$(if $(filter arm-none-eabi-gcc,$(TARGET_CC)),$(NEED) $(CROSS_PACKAGES))
	@$(if $(filter avr-gcc,$(TARGET_CC)),$(NEED) $(AVR_PACKAGES))

# An environment that a new system Python has broken has no interpreter, and is made afresh.
$(VENV)/bin/python: | $(if $(filter setup test speed lint,$(MAKECMDGOALS)),system-packages)
	@$(NEED) python3-venv
	python3 -m venv --clear $(VENV)

PIP_INSTALL := $(VENV)/bin/python -m pip install --quiet --disable-pip-version-check

$(call python_tools,run): requirements/run.txt $(VENV)/bin/python
	$(PIP_INSTALL) -r $<
	@touch $@

$(call python_tools,%): requirements/%.txt $(call python_tools,run)
	$(PIP_INSTALL) -r $<
	@touch $@
