/* SPDX-License-Identifier: MIT */
/* Unrolls the next loop as far as the implementation allows. */
#ifndef NTRUPRIME_UNROLL_H
#define NTRUPRIME_UNROLL_H

#include "common/base/names.h"

#define UNROLL(times) _Pragma(STRING(GCC unroll IMPL_UNROLL(times)))

#endif
