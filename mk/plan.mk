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
include $(wildcard $(FAMILIES:%=families/%/sources.mk))

code_in = $(filter %.c %.S %.s %.h %.inc,$(wildcard $(addsuffix /*,$1)))

# The others take a scheme and an implementation.
base_of = $(firstword $(subst _, ,$2))
is_variant = $(filter-out $(base_of),$2)
own_folder = crypto_kem/$1/$2
own_files = $(sort $(call code_in,$(own_folder)))

needs_of = $(or $($(family_of).$(base_of).needs),$($(base_of).needs),fpu)
flags_of = $($(base_of).flags)
defines_of = $(if $(is_variant),-DNTRU_M4_VARIANT=$2)

listed = $(subst %,$1,$(subst @,$2,$(if $(served_by),,$(kem.$3)) \
	$($(family_of).$3) $($(family_of).$(base_of).$3)))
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
wanted_files = $(sources_of) $(shared_of) $(call listed,$1,$2,tables)
missing_files = $(filter-out $(wildcard $(wanted_files)),$(wanted_files))
lacks = $(if $(wildcard $1),,$1)

# The implementations that gen_table has written out for today's parameters. Without awk, or with a
# header that records none, this is empty and nothing is held against it.
written := $(shell awk -f mk/written.awk include/ntru_m4_sets.h \
	$(wildcard $(ALL_SCHEMES:%=crypto_kem/%/params.h)) 2> /dev/null)
stale_of = $(if $(served_by),,$(if $(written),$(filter-out $(written),$1_$2)))

# The first step that the author has left out. gen_table refuses to begin while there is one.
mistake_of = $(strip $(or \
	$(if $(call lacks,families/$(family_of)/sources.mk), \
		mk/manifest.mk gives $1 the unknown family $(family_of): \
		correct it or write families/$(family_of)/sources.mk), \
	$(if $(call lacks,$(set_folder)/params.h),$1 has no parameters: write $(set_folder)/params.h), \
	$(if $($(family_of).$(base_of).sources),, \
		mk/manifest.mk gives $1 the unknown implementation $(base_of): \
		correct it or list $(family_of).$(base_of).sources in families/$(family_of)/sources.mk), \
	$(if $(wildcard $(own_folder)/impl.h families/$(family_of)/$(base_of)/impl.h),, \
		$1/$2 has no header: write families/$(family_of)/$(base_of)/impl.h), \
	$(if $(unused_files),$1/$2 would not be built from $(unused_files): see mk/manifest.mk), \
	$(if $(is_variant),$(if $(own_files)$(filter $(own_folder)/%,$(sources_of)),, \
		$1/$2 would only be $(base_of): $(own_folder) has no code. Put what differs there))))

# That, or else what gen_table has yet to do. No build begins while there is one.
problem_of = $(strip $(or $(mistake_of), \
	$(if $(filter-out crypto_kem/%,$(missing_files)), \
		$1/$2 lacks $(filter-out crypto_kem/%,$(missing_files)): \
		write that or correct families/$(family_of)/sources.mk), \
	$(if $(missing_files),$1/$2 lacks $(missing_files): run `python -m gen_table write $1`), \
	$(if $(stale_of),$1/$2 is new or its params.h has changed: run `python -m gen_table write $1`)))

# Folders with code that the manifest leads no build to.
folders_of = $(sort $(patsubst %/,%,$(dir $1)))
reached := $(foreach scheme,$(ALL_SCHEMES),crypto_kem/$(scheme) \
	$(foreach impl,$(call listed_impls,$(scheme)),crypto_kem/$(scheme)/$(impl) \
		$(call includes_of,$(scheme),$(impl)) $(call folders_of,$(call sources_of,$(scheme),$(impl)))))
unlisted := $(filter-out $(sort $(reached)),$(call folders_of,$(call code_in,crypto_kem/* \
	$(ALL_SCHEMES:%=crypto_kem/%/*)) $(wildcard families/*/*/impl.h)))
reminder := $(if $(unlisted),nothing builds $(unlisted): list each in mk/manifest.mk)

say = $(if $(strip $2),$(info $1 $(strip $2)))
say_impl = $(foreach fact,needs flags defines includes sources shared mistake problem, \
	$(call say,$1/$2.$(fact),$(call $(fact)_of,$1,$2))) $(call say,$1/$2.own_files,$(own_files))
say_scheme = $(call say,$1.family,$(family_of)) $(call say,$1.serves,$(served_by)) \
	$(call say,$1.implementations,$(listed_impls)) \
	$(foreach impl,$(listed_impls),$(call say_impl,$1,$(impl)))

.PHONY: plan
plan:
	$(foreach name,includes library bars_assembly bars_fpu reminder,$(call say,$(name),$($(name))))
	$(call say,schemes,$(ALL_SCHEMES)) $(foreach scheme,$(ALL_SCHEMES),$(call say_scheme,$(scheme)))
	@:
