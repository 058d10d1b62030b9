# SPDX-License-Identifier: MIT
# Takes the name of a variable, and the values that it may have.
one_of = $(if $(and $(filter 1,$(words $($1))),$(filter $2,$($1))),, \
	$(error $1 is "$($1)", but must be one of: $2))
