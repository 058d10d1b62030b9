/* SPDX-License-Identifier: MIT */
/* What the public headers tell the compiler. Include ntru_m4.h instead. */
#ifndef NTRU_M4_ATTRIBUTES_H
#define NTRU_M4_ATTRIBUTES_H

/* The result can mean failure, so a caller that ignores it draws a warning. */
#if defined(__GNUC__) || defined(__clang__)
#define NTRU_M4_MUST_CHECK __attribute__((warn_unused_result))
#else
#define NTRU_M4_MUST_CHECK
#endif

#endif
