# The library, for the configuration that config.mk describes.

include mk/manifest.mk
include mk/config.mk
include mk/own_files.mk

LIBRARY := $(BUILD)/libntru-m4.a

fields = $(subst :, ,$(filter $1:%,$(sets)))
family_of = $(word 2,$(fields))
listed_impls = $(wordlist 3,99,$(fields))
# The KEMs need an int of 32 bits.
impls_of = $(if $(AVR),,$(filter-out $(FOREIGN),$(filter $(RUNNABLE),$(listed_impls))))
ALL_SCHEMES := $(foreach set,$(sets),$(firstword $(subst :, ,$(set))))

# These take a scheme and an implementation.
base_of = $(firstword $(subst _, ,$2))
in_manifest = $(subst %,$1,$(subst @,$2,$($(family_of).$3) $($(family_of).$(base_of).$3)))
listed = $(if $(filter sources,$3),$(with_own_files),$(in_manifest))
includes_of = $(addprefix -Icrypto_kem/,$1/$2 $1 $(family_of)/$(base_of) $(family_of)) \
	$(addprefix -I,$(includes))
own_objects = $(patsubst %,$(BUILD)/$1/$2/%.o,$(call listed,$1,$2,sources))
shared_objects = $(patsubst %,$(BUILD)/shared/%.o,$(call listed,$1,$2,shared))
objects_of = $(own_objects) $(shared_objects) $(call frames_object,$1/$2)
fastest_object = $(BUILD)/$1/$2/crypto_kem/fastest.c.o

# Takes some text, and touches the target only if that text has changed.
define remember
@mkdir -p $(@D)
@echo '$1' | cmp -s - $@ || echo '$1' > $@
endef

# Everything is rebuilt when the compiler or its flags change.
OWN_FLAGS := $(foreach impl,$($(ARCHITECTURE)),$(addprefix $(impl):,$($(impl).flags)))
FLAGS_STAMP := $(BUILD)/flags $(BUILD)/compiler
$(BUILD)/compiler: FORCE | $(TOOLCHAIN)
	$(call remember,$(shell $(TARGET_CC) --version 2> /dev/null | sed "s/'//g; q"))
$(BUILD)/flags: FORCE
	$(call remember,$(TARGET_CC) $(TARGET_FLAGS) $(LIBRARY_FLAGS)$(if $(OWN_FLAGS), $(OWN_FLAGS)))

# Takes extra flags. Our folders come first, since the user's may hold headers of the same names.
define compile
@mkdir -p $(@D)
$(QUIET)$(TARGET_CC) $(filter -I%,$1) $(TARGET_FLAGS) $(filter-out -I%,$1) \
	$(if $(filter-out common/firmware/% common/hal/%,$(filter %.c,$<)),$(LIBRARY_FLAGS)) -MMD -MP -c $< -o $@
endef

integer_only = $(if $(filter %.c,$<),$(INTEGER_ONLY))

# How deep each wipe must go, from the machine code of an implementation; see common/wipe.h.
frames_object = $(if $(MEASURED),$(BUILD)/$1/frames.o)
$(BUILD)/%/frames.c: mk/frames.awk
	@printf '"%s"\n' $(filter %.o,$^) > $(@D)/objects
	$(QUIET)awk -f $< '$(TARGET_OBJDUMP)' $(@D)/objects $@
$(BUILD)/%/frames.o: $(BUILD)/%/frames.c
	$(call compile)

define implementation_rules
$(BUILD)/$1/$2/frames.c: $(own_objects) $(shared_objects)
$(own_folder_stamp): FORCE
	$$(call require_all_used,$1,$2)$$(call remember,$(own_files))
$(BUILD)/$1/$2/%.o: % $(FLAGS_STAMP) $(own_folder_stamp) | $(TOOLCHAIN)
	$$(call compile,$(includes_of) $(own_flags) $($2.flags) $(if $(filter $2,$(soft_float) $(portable)),$$(integer_only)))
$(BUILD)/$1/$2/fastest/%.o: crypto_kem/fastest.c $(FLAGS_STAMP) | $(TOOLCHAIN)
	$$(call compile,$(includes_of) -DPREFERRED=$$*)
OBJECTS += $(objects_of) $(fastest_object)
endef

# Calls $1 with each scheme and implementation.
for_each_impl = $(foreach scheme,$(ALL_SCHEMES),$(foreach impl,$(call impls_of,$(scheme)), \
	$(eval $(call $1,$(scheme),$(impl)))))

$(call for_each_impl,implementation_rules)

folder_flags = $($(notdir $(<D)).flags)

$(BUILD)/shared/%.o: % $(FLAGS_STAMP) | $(TOOLCHAIN)
	$(call compile,$(addprefix -I,$(includes)) $(integer_only) $(folder_flags))

# SETS and IMPLEMENTATIONS narrow the archive. SCHEME_keypair and its siblings call the first
# implementation that is left. If that has flags, they fall back on the second at run time.
chosen_impls = $(filter $(or $(IMPLEMENTATIONS),%),$(impls_of))
first_impl = $(firstword $(chosen_impls))
fallback = $(if $($(first_impl).flags),$(word 2,$(chosen_impls)))
entry_object = $(if $(fallback),$(BUILD)/$1/$(fallback)/fastest/$(first_impl).o, \
	$(foreach impl,$(first_impl),$(call fastest_object,$1,$(impl))))
members_of = $(foreach impl,$(chosen_impls),$(call objects_of,$1,$(impl))) $(entry_object)
CHOSEN_SETS := $(or $(SETS),$(ALL_SCHEMES))
CHOSEN_IMPLS := $(foreach scheme,$(CHOSEN_SETS),$(call chosen_impls,$(scheme)))

include mk/encrypt.mk

UNMET := $(strip $(filter-out $(CHOSEN_IMPLS) $(ENCRYPT_IMPLS),$(IMPLEMENTATIONS)) \
	$(foreach scheme,$(filter-out $(if $(ENCRYPT_IMPLS),$(encrypt.sets)),$(SETS)), \
		$(if $(call chosen_impls,$(scheme)),,$(scheme))))
$(if $(UNMET),$(error this configuration has nothing for $(UNMET); see mk/manifest.mk))

LIBRARY_OBJECTS := $(sort $(library:%=$(BUILD)/shared/%.o) $(ENCRYPT_OBJECTS) \
	$(foreach scheme,$(CHOSEN_SETS),$(call members_of,$(scheme))))

$(BUILD)/choice: FORCE
	$(call remember,$(SETS) $(IMPLEMENTATIONS))

# An archive keeps only a file's name, and a build that unpacks it would lose namesakes. So each
# member is a copy of an object, named for its whole path.
member = $(BUILD)/members/$(subst /,-,$(subst /crypto_kem/,/,$(1:$(BUILD)/%=%)))
define member_rule
$(member): $1 | $(BUILD)/members
	@cp $$< $$@
endef
$(foreach object,$(LIBRARY_OBJECTS),$(eval $(call member_rule,$(object))))

$(BUILD)/members:
	@mkdir -p $@

$(LIBRARY): $(foreach object,$(LIBRARY_OBJECTS),$(call member,$(object))) mk/manifest.mk $(BUILD)/choice
	@rm -f $@
	$(QUIET)$(TARGET_AR) qcsD $@ $(filter %.o,$^)

.PHONY: lib FORCE
lib: $(LIBRARY)

-include $(patsubst %.o,%.d,$(sort $(OBJECTS) $(LIBRARY_OBJECTS)))
