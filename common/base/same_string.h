/* SPDX-License-Identifier: MIT */
/* A comparison of names. It stands in for strcmp, since the library may call only libc's mem*. */
#ifndef NTRU_M4_SAME_STRING_H
#define NTRU_M4_SAME_STRING_H

static inline int same_string(const char *a, const char *b) {
    for (; *a && *a == *b; a++) {
        b++;
    }
    return *a == *b;
}

#endif
