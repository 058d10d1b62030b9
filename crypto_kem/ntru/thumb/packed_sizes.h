/* The sizes of the packed products, in words. Assembly includes this too. */
#ifndef NTRU_PACKED_SIZES_H
#define NTRU_PACKED_SIZES_H

#include "sizes.h"

/* Bytes take two splits and nibbles one, which ends both in leaves of this size. */
#define LEAF_WORDS ((NTRU_N + 15) / 16)

#endif
