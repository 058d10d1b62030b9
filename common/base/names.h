/* SPDX-License-Identifier: MIT */
/* Symbol names of the scheme (params.h) and implementation (impl.h) being compiled. */
#ifndef NTRU_M4_NAMES_H
#define NTRU_M4_NAMES_H

#include "impl.h"
#include "params.h"

/* The build gives a variant, such as ntt_1536, its name. */
#ifdef NTRU_M4_VARIANT
#undef IMPL
#define IMPL NTRU_M4_VARIANT
#endif

#define PASTE(a, b) a##_##b
#define JOIN(a, b) PASTE(a, b)
#define QUOTE(a) #a
#define STRING(a) QUOTE(a)

#define PUBLIC(name) JOIN(JOIN(SCHEME, IMPL), name)
#define PRIVATE(name) JOIN(ntru_m4, PUBLIC(name))

#endif
