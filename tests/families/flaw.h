/* SPDX-License-Identifier: MIT */
/* The linker puts FLAWED routines in place of ref's, and the variable FLAW names the one that is to
 * go wrong. */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define PREFIXED(prefix, name) prefix##name
#define REAL(name) PREFIXED(__real_, name)
#define FLAWED(name) PREFIXED(__wrap_, name)
#define WRAP(name) __typeof__(name) REAL(name), FLAWED(name)

static inline bool chosen(const char *name) {
    const char *flaw = getenv("FLAW");
    return flaw && strcmp(flaw, name) == 0;
}
