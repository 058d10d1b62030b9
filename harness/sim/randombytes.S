/* SPDX-License-Identifier: MIT */
@ For images without firmware. Kernels stops here, fills the buffer and sets the result.

#define OUTSIDE_THE_LIBRARY
#include "common/base/thumb.inc"

function randombytes
    bx      lr
end_function randombytes
