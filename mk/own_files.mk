# The files in crypto_kem/SCHEME/IMPL, by the rule in manifest.mk. All of these but code_in take a
# scheme and an implementation.

code_in = $(filter %.c %.S %.s %.h %.inc,$(wildcard $(addsuffix /*,$1)))
own_files = $(sort $(call code_in,crypto_kem/$1/$2))
with_own_files = $(foreach file,$(in_manifest), \
	$(or $(wildcard crypto_kem/$1/$2/$(notdir $(file))),$(file)))

# A file that comes or goes changes what is built, whatever its age.
own_folder_stamp = $(BUILD)/$1/$2/own_files

is_variant = $(filter-out $(base_of),$2)

# A compiler cache would miss a new header that hides an old one, unless the command changes too.
own_flags = $(if $(is_variant),-DNTRU_M4_OWN_FILES=$(words $(own_files)))

taken_names = $(notdir $(filter-out $(own_files), \
	$(call code_in,crypto_kem/$(family_of) crypto_kem/$(family_of)/* $(includes) common/*)))
unused_files = $(strip $(if $(filter-out $(family_of)/$(base_of),$1/$2), \
	$(filter-out %.h %.inc $(call listed,$1,$2,sources),$(own_files)) \
	$(filter $(addprefix %/,$(filter %.h %.inc,$(taken_names))),$(own_files)) \
	$(if $(is_variant),$(filter-out $(own_files),$(call code_in,crypto_kem/$(family_of)/$2)))))

require_all_used = $(strip \
	$(if $(unused_files),$(error $1/$2 would not be built from $(unused_files); see mk/manifest.mk)) \
	$(if $(is_variant),$(if $(own_files),, \
		$(error $1/$2 would only be $(base_of): crypto_kem/$1/$2 has no code))))
