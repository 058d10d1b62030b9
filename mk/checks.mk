# SPDX-License-Identifier: MIT
# Checks of the user's variables. Each takes the name of one.

# This also takes the values that it may have.
one_of = $(if $(and $(filter 1,$(words $($1))),$(filter $2,$($1))),, \
	$(error $1 is "$($1)", but must be one of: $2))

# Make splits a path at a space, and it or the shell gives these signs a meaning.
SIGNS := : ; % = * ? [ \# $$ & | < > ' " ` \ ( )
plain_path = $(if $(strip $(filter-out 1,$(words $($1)) $(words x$($1)x)) \
	$(foreach sign,$(SIGNS),$(findstring $(sign),$($1)))), \
	$(error $1 is "$($1)", but must be a path with no space and none of $(SIGNS)))
