# SPDX-License-Identifier: MIT
# For frames.py: how deep an implementation's workers go, with no limit, from the library's objects.

include Makefile

define depths_rule
$(BUILD)/$1/$2/depths.c: mk/frames.awk $(own_objects) $(shared_objects)
	@echo 'measuring the frames of $1/$2' >&2
	@printf '"%s"\n' $$(filter %.o,$$^) > $$(@D)/objects
	@awk -v lift_limits=1 -f $$< '$(TARGET_OBJDUMP)' $$(@D)/objects $$@
endef
$(call for_each_impl,depths_rule,$(ALL_SCHEMES))
