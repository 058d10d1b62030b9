# SPDX-License-Identifier: MIT
# The library, for the configuration that config.mk describes.

include mk/plan.mk
include mk/config.mk

LIBRARY := $(BUILD)/libntru-m4.a
MANIFESTS := $(filter %/manifest.mk %/sources.mk,$(MAKEFILE_LIST))

# Takes a scheme, and gives the implementations that this configuration can run.
impls_of = $(foreach impl,$(listed_impls),$(if $(filter $(call needs_of,$1,$(impl)),$(HAS)),$(impl)))

# Calls $1 with each of the schemes in $2 and each of its implementations.
for_each_impl = $(foreach scheme,$2,$(foreach impl,$(call impls_of,$(scheme)), \
	$(eval $(call $1,$(scheme),$(impl)))))
KEM_SCHEMES := $(foreach scheme,$(ALL_SCHEMES),$(if $(call served_by,$(scheme)),,$(scheme)))

# These take a scheme and an implementation.
compile_flags = $(addprefix -I,$(includes_of) $(includes)) $(defines_of)
own_objects = $(patsubst %,$(BUILD)/$1/$2/%.o,$(sources_of))
shared_objects = $(patsubst %,$(BUILD)/shared/%.o,$(shared_of))
objects_of = $(own_objects) $(shared_objects) $(if $(MEASURED),$(BUILD)/$1/$2/frames.o)
PLAIN_NAMES := common/kem/plain_names.c

# Takes some text, and touches the target only if that text has changed.
define remember
@mkdir -p $(@D)
@echo '$1' | cmp -s - $@ || echo '$1' > $@
endef

# Everything is rebuilt when the compiler or its flags change.
OWN_FLAGS := $(foreach impl,$(flagged),$(if $(filter $($(impl).needs),$(HAS)), \
	$(addprefix $(impl):,$($(impl).flags))))
FLAGS_STAMP := $(BUILD)/flags $(BUILD)/compiler
$(BUILD)/compiler: FORCE | $(TOOLCHAIN)
	$(call remember,$(shell $(TARGET_CC) --version 2> /dev/null | sed "s/'//g; q"))
$(BUILD)/flags: FORCE
	$(call remember,$(strip $(TARGET_CC) $(TARGET_FLAGS) $(LIBRARY_FLAGS) $(OWN_FLAGS)))

# Takes extra flags. Our folders come first, since the user's may hold headers of the same names.
is_library_c = $(filter-out common/firmware/% common/hal/% %/operations.c,$(filter %.c,$<))
define compile
@mkdir -p $(@D)
$(QUIET)$(TARGET_CC) $(filter -I%,$1) $(TARGET_FLAGS) $(filter-out -I%,$1) \
	$(if $(is_library_c),$(LIBRARY_FLAGS)) -MMD -MP -c $< -o $@
endef

integer_only = $(if $(filter %.c,$<),$(INTEGER_ONLY))

$(BUILD)/shared/%.o: % $(FLAGS_STAMP) | $(TOOLCHAIN)
	$(call compile,$(addprefix -I,$(includes)) $(integer_only) $($(notdir $(<D)).flags))

# How deep each wipe must go, from an implementation's machine code; see common/base/wipe.h.
$(BUILD)/%/frames.c: mk/frames.awk
	@printf '"%s"\n' $(filter %.o,$^) > $(@D)/objects
	$(QUIET)awk -f $< '$(TARGET_OBJDUMP)' $(@D)/objects $@
$(BUILD)/%/frames.o: $(BUILD)/%/frames.c
	$(call compile)

# The stamp own_files is there because a file that comes or goes changes the build, whatever its age.
define implementation_rules
$(BUILD)/$1/$2/own_files: FORCE
	$$(if $$(call problem_of,$1,$2),$$(error $$(call problem_of,$1,$2)))
	$$(call remember,$(own_files))
$(BUILD)/$1/$2/%.o: % $(FLAGS_STAMP) $(BUILD)/$1/$2/own_files | $(TOOLCHAIN)
	$$(call compile,$(compile_flags) $(flags_of) $(if $(filter-out fpu,$(needs_of)),$$(integer_only)))
$(BUILD)/$1/$2/preferring/%.o: $(PLAIN_NAMES) $(FLAGS_STAMP) | $(TOOLCHAIN)
	$$(call compile,$(compile_flags) -DPREFERRED=$$*)
$(BUILD)/$1/$2/frames.c: $(BUILD)/$1/$2/own_files $(own_objects) $(shared_objects)
$(missing_files): $(BUILD)/$1/$2/own_files
OBJECTS += $(objects_of)
endef
$(call for_each_impl,implementation_rules,$(ALL_SCHEMES))

$(if $(reminder),$(warning $(reminder)))
$(subst /,_,$(patsubst crypto_kem/%,%,$(filter crypto_kem/%,$(unlisted)))): FORCE
	$(error $@ is not in mk/manifest.mk)

# SETS and IMPLEMENTATIONS narrow the archive. The plain names call the first implementation that is
# left. If that has flags, they fall back on the second at run time. A family whose sets share one
# copy of the code has no names for its implementations, so the archive holds only the first.
wanted_impls = $(filter $(or $(IMPLEMENTATIONS),%),$(impls_of))
first_impl = $(firstword $(wanted_impls))
chosen_impls = $(if $(served_by),$(first_impl),$(wanted_impls))
fallback = $(if $($(first_impl).flags),$(word 2,$(wanted_impls)))
plain_object = $(if $(fallback),$(BUILD)/$1/$(fallback)/preferring/$(first_impl).o, \
	$(first_impl:%=$(BUILD)/$1/%/$(PLAIN_NAMES).o))
members_of = $(foreach impl,$(chosen_impls),$(call objects_of,$1,$(impl))) \
	$(if $(served_by),,$(plain_object))

names_of = $(or $(served_by),$1)
CHOSEN_SCHEMES := $(foreach scheme,$(ALL_SCHEMES),$(if $(call wanted_impls,$(scheme)), \
	$(if $(filter $(or $(SETS),%),$(call names_of,$(scheme))),$(scheme))))
UNMET := $(strip \
	$(filter-out $(foreach scheme,$(CHOSEN_SCHEMES),$(call wanted_impls,$(scheme))),$(IMPLEMENTATIONS)) \
	$(filter-out $(foreach scheme,$(CHOSEN_SCHEMES),$(call names_of,$(scheme))),$(SETS)))
ifneq ($(MAKECMDGOALS),bundle) # A bundle is for every CPU, and checks its own choice.
$(if $(UNMET),$(error this configuration has nothing for $(UNMET); see mk/manifest.mk))
endif

LIBRARY_OBJECTS := $(sort $(library:%=$(BUILD)/shared/%.o) \
	$(foreach scheme,$(CHOSEN_SCHEMES),$(call members_of,$(scheme))))

$(BUILD)/choice: FORCE
	$(call remember,$(SETS) $(IMPLEMENTATIONS))

# An archive keeps only a file's name, and a build that unpacks it would lose namesakes. So each
# member is a copy of an object, named for its whole path.
member = $(BUILD)/members/$(subst /,-,$(1:$(BUILD)/%=%))
define member_rule
$(member): $1 | $(BUILD)/members
	@cp $$< $$@
endef
$(foreach object,$(LIBRARY_OBJECTS),$(eval $(call member_rule,$(object))))

$(BUILD)/members:
	@mkdir -p $@

# Apple's archiver lacks D, which leaves out the time.
$(LIBRARY): $(foreach object,$(LIBRARY_OBJECTS),$(call member,$(object))) $(MANIFESTS) $(BUILD)/choice
	@rm -f $@
	$(QUIET)$(TARGET_AR) qcs$(if $(MEASURED),D) $@ $(filter %.o,$^)

.PHONY: lib FORCE
lib: $(LIBRARY)

-include $(patsubst %.o,%.d,$(sort $(OBJECTS) $(LIBRARY_OBJECTS)))
