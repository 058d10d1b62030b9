/* SPDX-License-Identifier: MIT */
/* AES-256 in counter mode for AArch64 cores that lack the AES instructions. The S-box fills 16
 * vector registers, where TBL and TBX look it up without touching memory. */
#include <arm_neon.h>

#include "aes_table.h"
#include "common/base/secret.h"
#include "common/hash/aes256_ctr.h"

#define ROUNDS 14
#define INLINE static inline __attribute__((always_inline))

typedef struct {
    uint8x16x4_t a, b, c, d;
} sbox;

/* Byte 4c + r of a block is row r of column c. */
static const uint8x16_t shift_rows = {0, 5, 10, 15, 4, 9, 14, 3, 8, 13, 2, 7, 12, 1, 6, 11};
static const uint8x16_t next_row = {5, 10, 15, 0, 9, 14, 3, 4, 13, 2, 7, 8, 1, 6, 11, 12};

/* These copy the last column to all four, the first of them with its rows rotated. */
static const uint8x16_t rot_word = {13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12};
static const uint8x16_t last_word = {12, 13, 14, 15, 12, 13, 14, 15,
                                     12, 13, 14, 15, 12, 13, 14, 15};

/* Each look-up covers a quarter of the table, and skips the bytes whose index lies in another. */
INLINE uint8x16_t sub_bytes(uint8x16_t x, const sbox *s) {
    uint8x16_t y = vqtbl4q_u8(s->a, x);
    y = vqtbx4q_u8(y, s->b, x - 64);
    y = vqtbx4q_u8(y, s->c, x - 128);
    return vqtbx4q_u8(y, s->d, x - 192);
}

INLINE uint8x16_t times_x(uint8x16_t a) {
    return (a + a) ^ (vcltzq_s8((int8x16_t)a) & 0x1b);
}

/* Row r becomes x (a[r] + a[r+1]) + a[r+1] + (a[r+2] + a[r+3]). */
INLINE uint8x16_t shift_and_mix(uint8x16_t a) {
    const uint8x16_t next = vqtbl1q_u8(a, next_row);
    const uint8x16_t sums = vqtbl1q_u8(a, shift_rows) ^ next;
    return times_x(sums) ^ next ^ (uint8x16_t)vrev32q_u16((uint16x8_t)sums);
}

/* Adds to each column all those before it. */
INLINE uint8x16_t running_sums(uint8x16_t a) {
    a ^= vextq_u8(vdupq_n_u8(0), a, 12);
    return a ^ vextq_u8(vdupq_n_u8(0), a, 8);
}

INLINE void expand_key(uint8x16_t keys[ROUNDS + 1], const uint8_t key[32], const sbox *s) {
    keys[0] = vld1q_u8(key);
    keys[1] = vld1q_u8(key + 16);
    for (unsigned i = 2; i <= ROUNDS; i++) {
        const uint8x16_t word = sub_bytes(vqtbl1q_u8(keys[i - 1], i & 1 ? last_word : rot_word), s);
        const uint32_t constant = i & 1 ? 0 : 1U << (i / 2 - 1);
        keys[i] = running_sums(keys[i - 2]) ^ word ^ (uint8x16_t)vdupq_n_u32(constant);
    }
}

OWN_FRAME void ntru_m4_aes256_ctr_neon(uint32_t *out, size_t blocks, const uint8_t key[32],
                                       const uint8_t counter[16]) {
    const sbox s = {vld1q_u8_x4(aes_table), vld1q_u8_x4(aes_table + 64),
                    vld1q_u8_x4(aes_table + 128), vld1q_u8_x4(aes_table + 192)};
    uint8x16_t keys[ROUNDS + 1];
    expand_key(keys, key, &s);

    const uint8x16_t one = vsetq_lane_u8(1, vdupq_n_u8(0), 15);
    uint8x16_t count = vld1q_u8(counter);
    for (; blocks > 0; blocks -= 2, out += 8, count += one + one) {
        uint8x16_t a = sub_bytes(count ^ keys[0], &s);
        uint8x16_t b = sub_bytes((count + one) ^ keys[0], &s);
        for (unsigned round = 1; round < ROUNDS; round++) {
            a = sub_bytes(shift_and_mix(a) ^ keys[round], &s);
            b = sub_bytes(shift_and_mix(b) ^ keys[round], &s);
        }
        vst1q_u32(out, (uint32x4_t)(vqtbl1q_u8(a, shift_rows) ^ keys[ROUNDS]));
        vst1q_u32(out + 4, (uint32x4_t)(vqtbl1q_u8(b, shift_rows) ^ keys[ROUNDS]));
    }
}
