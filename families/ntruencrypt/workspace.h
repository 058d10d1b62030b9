/* SPDX-License-Identifier: MIT */
/* The stack of one operation. Its size follows the set, so a small set needs little RAM. */
#ifndef NTRU_M4_EES_WORKSPACE_H
#define NTRU_M4_EES_WORKSPACE_H

#include "expand.h"

typedef struct {
    const ees_set *set;
    uint16_t *result, *operand; /* of a product; between products, they are scratch */
    uint16_t *indices;          /* of F or of r */
    uint8_t *padded;            /* the message */
    uint8_t *low_bits;          /* of r * h */
} workspace;

static inline size_t workspace_words(const ees_set *set) {
    const size_t bytes = padded_bytes(set) + low_bits_bytes(set);
    return 2 * ((size_t)set->n + PAD) + index_count(set) + 1 + (bytes + 1) / 2;
}

static inline void lay_out(workspace *w, const ees_set *set, uint16_t *words) {
    w->set = set;
    w->result = words;
    w->operand = w->result + set->n + PAD;
    w->indices = w->operand + set->n + PAD;
    w->padded = (uint8_t *)(w->indices + index_count(set) + 1);
    w->low_bits = w->padded + padded_bytes(set);
}

/* Call this after the last use of a workspace. For ARMv6-M, GCC 12 would otherwise move a read past
 * the instruction that frees the array, where an interrupt may overwrite it first. */
static inline __attribute__((always_inline)) void finish(const workspace *w) {
    __asm__ volatile("" : : "r"(w->result) : "memory");
}

/* As scratch, `operand` is a seed's area and then a table of n bytes and more. */
static inline uint8_t *seed_area(const workspace *w) {
    return (uint8_t *)w->operand;
}

static inline uint8_t *byte_table(const workspace *w) {
    return seed_area(w) + SEED_AREA;
}

#endif
