# NTRUEncrypt's part of the library. Naming one of its sets in SETS brings all three.

ENCRYPT_IMPLS := $(strip $(if $(filter $(or $(SETS),%),$(encrypt.sets)), \
	$(filter $(or $(IMPLEMENTATIONS),%),$(filter $(if $(AVR),$(RUNNABLE),$(portable)),$(encrypt.implementations)))))

# These take an implementation.
encrypt_includes = $(addprefix -I,crypto_encrypt/$1 crypto_encrypt $(includes))
encrypt_sources = $(encrypt.sources) $(encrypt.$1.sources)
encrypt_objects = $(patsubst %,$(BUILD)/encrypt/$1/%.o,$(encrypt_sources)) \
	$(patsubst %,$(BUILD)/shared/%.o,$(encrypt.shared) $(encrypt.$1.shared))

ENCRYPT_IMPL := $(firstword $(ENCRYPT_IMPLS))
ENCRYPT_OBJECTS := $(if $(ENCRYPT_IMPL),$(call encrypt_objects,$(ENCRYPT_IMPL)))
$(BUILD)/encrypt/$(ENCRYPT_IMPL)/frames.c: $(ENCRYPT_OBJECTS)
ENCRYPT_OBJECTS += $(if $(ENCRYPT_IMPL),$(call frames_object,encrypt/$(ENCRYPT_IMPL)))

$(BUILD)/encrypt/$(ENCRYPT_IMPL)/%.o: % $(FLAGS_STAMP) | $(TOOLCHAIN)
	$(call compile,$(call encrypt_includes,$(ENCRYPT_IMPL)) $(integer_only))
