# make         firmware images in bin/
# make lib     build/cortex-m4/libntru-m4.a
# V=1 shows each command.

QUIET := $(if $(V),,@)
.DELETE_ON_ERROR:
.SUFFIXES:

include mk/library.mk

.PHONY: clean
clean:
	rm -rf build bin
