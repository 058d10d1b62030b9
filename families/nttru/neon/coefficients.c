/* SPDX-License-Identifier: MIT */
/* The steps that treat each coefficient alone. */
#include "families/nttru/ring.h"
#include "lanes.h"

void add_transformed(poly *a, const poly *b) {
    UNROLLED for (size_t i = 0; i < NTTRU_N; i += LANES) {
        vst1q_s16(a->c + i, vaddq_s16(vld1q_s16(a->c + i), vld1q_s16(b->c + i)));
    }
}

void triple(poly *a) {
    UNROLLED for (size_t i = 0; i < NTTRU_N; i += LANES) {
        vst1q_s16(a->c + i, vmulq_n_s16(vld1q_s16(a->c + i), 3));
    }
}

/* Both quotients are rounded exactly. */
void centre_mod3(poly *a) {
    const int16_t reciprocal = ((1 << 27) + NTTRU_Q / 2) / NTTRU_Q, third = ((1 << 15) + 1) / 3;

    UNROLLED for (size_t i = 0; i < NTTRU_N; i += LANES) {
        lanes x = vld1q_s16(a->c + i);
        x = less_multiple(x, vrshrq_n_s16(vqdmulhq_n_s16(x, reciprocal), 12), modulus());
        vst1q_s16(a->c + i, less_multiple(x, vqrdmulhq_n_s16(x, third), vdupq_n_s16(3)));
    }
}
