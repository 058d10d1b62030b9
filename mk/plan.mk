# SPDX-License-Identifier: MIT
# The one interpreter of manifest.mk. The rest of Make calls these functions. The scripts and CMake
# read what `make -f mk/plan.mk` prints: lines of a name and its words.

include mk/manifest.mk

ALL_SCHEMES := $(foreach set,$(sets),$(firstword $(subst :, ,$(set))))

# These take a scheme.
fields = $(subst :, ,$(filter $1:%,$(sets)))
family_of = $(word 2,$(fields))
listed_impls = $(wordlist 3,99,$(fields))
served_by = $($(family_of).serves)
set_folder = $(if $(served_by),families/$(family_of),crypto_kem/$1)

FAMILIES := $(sort $(foreach scheme,$(ALL_SCHEMES),$(call family_of,$(scheme))))
include $(FAMILIES:%=families/%/sources.mk)

code_in = $(filter %.c %.S %.s %.h %.inc,$(wildcard $(addsuffix /*,$1)))

# The others take a scheme and an implementation.
base_of = $(firstword $(subst _, ,$2))
is_variant = $(filter-out $(base_of),$2)
own_folder = crypto_kem/$1/$2
own_files = $(sort $(call code_in,$(own_folder)))

needs_of = $(or $($(family_of).$(base_of).needs),$($(base_of).needs),fpu)
flags_of = $($(base_of).flags)
defines_of = $(if $(is_variant),-DNTRU_M4_VARIANT=$2)

listed = $(subst %,$1,$(subst @,$2,$($(family_of).$3) $($(family_of).$(base_of).$3)))
shared_of = $(call listed,$1,$2,shared)
sources_of = $(foreach file,$(call listed,$1,$2,sources), \
	$(or $(filter $(own_folder)/$(notdir $(file)),$(own_files)),$(file)))

# A source names every header by its path from the root, but for those that depend on what is being
# built: params.h, impl.h, sizes.h and the set's tables. No name stands in two of these folders.
includes_of = $(if $(own_files),$(own_folder)) $(set_folder) families/$(family_of) \
	$(if $(filter %/impl.h,$(own_files)),,families/$(family_of)/$(base_of))

# A file in the set's folder that the build would pass over is refused.
taken_names = $(filter-out impl.h,$(notdir $(call code_in,$(set_folder) families/$(family_of) \
	families/$(family_of)/* common/* common/*/* include)))
unused_files = $(strip $(if $(own_files),$(filter-out %.h %.inc $(sources_of),$(own_files)) \
	$(filter $(addprefix %/,$(filter %.h %.inc,$(taken_names))),$(own_files))) \
	$(if $(is_variant),$(call code_in,families/$(family_of)/$2)))
missing_files = $(filter-out $(wildcard $(sources_of)),$(sources_of))
problem_of = $(strip $(or \
	$(if $(unused_files),$1/$2 would not be built from $(unused_files): see mk/manifest.mk), \
	$(if $(is_variant),$(if $(own_files),,$1/$2 would only be $(base_of): $(own_folder) has no code)), \
	$(if $(missing_files),$1/$2 lacks $(missing_files): `python -m gen_table write $1` drafts it)))

say = $(if $(strip $2),$(info $1 $(strip $2)))
say_impl = $(foreach fact,needs flags defines includes sources shared problem, \
	$(call say,$1/$2.$(fact),$(call $(fact)_of,$1,$2))) $(call say,$1/$2.own_files,$(own_files))
say_scheme = $(call say,$1.family,$(family_of)) $(call say,$1.serves,$(served_by)) \
	$(call say,$1.implementations,$(listed_impls)) \
	$(foreach impl,$(listed_impls),$(call say_impl,$1,$(impl)))

.PHONY: plan
plan:
	$(foreach name,includes library bars_assembly bars_fpu,$(call say,$(name),$($(name))))
	$(call say,schemes,$(ALL_SCHEMES)) $(foreach scheme,$(ALL_SCHEMES),$(call say_scheme,$(scheme)))
	@:
