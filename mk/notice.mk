# SPDX-License-Identifier: MIT
# One line for the sets that have Thumb code, yet get only ref on a Cortex-M. So has cmake/notice.cmake.

# These take a scheme.
thumb_impls = $(strip $(foreach impl,$(listed_impls), \
	$(if $(filter dsp fpu,$(call needs_of,$1,$(impl))),$(impl))))
chosen_thumb_impls = $(filter $(or $(IMPLEMENTATIONS),%),$(thumb_impls))

left_with_ref = $(foreach scheme,$(CHOSEN_SCHEMES),$(if $(call thumb_impls,$(scheme)), \
	$(if $(filter $(call thumb_impls,$(scheme)),$(call wanted_impls,$(scheme))),,$(scheme))))
held_to_ref = $(foreach scheme,$(left_with_ref),$(if $(call chosen_thumb_impls,$(scheme)),$(scheme)))

# Takes schemes and a reason.
clause = $(if $(strip $1),for $1 ($2))
clauses = $(strip $(call clause,$(held_to_ref),$(call text_of,NTRU_M4_SHORTFALL)) \
	$(call clause,$(filter-out $(held_to_ref),$(left_with_ref)),no tuned code was chosen))

.PHONY: ref-notice
$(LIBRARY): | $(if $(call answer,NTRU_M4_CORTEX_M),ref-notice)
ref-notice:
	$(if $(clauses),$(warning ntru-m4: only the slow ref is built $(clauses)))
