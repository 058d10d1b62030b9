/* SPDX-License-Identifier: MIT */
/* AES-256 in counter mode without a table: the S-box is computed as FIPS 197 defines it, for all
 * 32 bytes of two blocks at once. */
#include "common/hash/aes256_ctr.h"
#include "common/base/secret.h"

#define ROUNDS 14
#define KEY_WORDS 8

/* Two blocks, held in either of two ways.
 * As columns: byte r of word 2c + b is row r, column c of block b.
 * As planes:  bit 8r + 2c + b of word i is that byte's coefficient of x^i. */
typedef struct {
    uint32_t word[8];
} pair;

static uint32_t rotate_right(uint32_t word, unsigned bits) {
    return word >> bits | word << (32 - bits);
}

static uint32_t little_endian(const uint8_t bytes[4]) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* Turns columns into planes, or planes into columns. */
static void transpose(pair *a) {
    for (unsigned i = 1; i < 8; i++) {
        for (unsigned j = 0; j < i; j++) {
            const uint32_t difference = (a->word[i] >> j ^ a->word[j] >> i) & 0x01010101;
            a->word[i] ^= difference << j;
            a->word[j] ^= difference << i;
        }
    }
}

/* The next functions treat planes as 32 elements of GF(2)[x]/(x^8 + x^4 + x^3 + x + 1). The planes
 * are written out, not looped over, so that compilers keep them in registers. */

/* Adds b to a, but only in the bytes whose bit of the mask is set. */
static inline void add_where(pair *a, const pair *b, uint32_t mask) {
    const uint32_t *v = a->word;
    const uint32_t *w = b->word;
    *a = (pair){{v[0] ^ (w[0] & mask), v[1] ^ (w[1] & mask), v[2] ^ (w[2] & mask),
                 v[3] ^ (w[3] & mask), v[4] ^ (w[4] & mask), v[5] ^ (w[5] & mask),
                 v[6] ^ (w[6] & mask), v[7] ^ (w[7] & mask)}};
}

static inline void add(pair *a, const pair *b) {
    add_where(a, b, UINT32_MAX);
}

static inline void times_x(pair *a) {
    const uint32_t *w = a->word;
    *a = (pair){{w[7], w[0] ^ w[7], w[1], w[2] ^ w[7], w[3] ^ w[7], w[4], w[5], w[6]}};
}

OWN_FRAME static void multiply(pair *a, const pair *b) {
    pair product = {{0}};
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++) {
        times_x(&product);
        add_where(&product, a, b->word[7 - i]);
    }
    *a = product;
}

/* Squaring is linear: x^4, x^5, x^6 and x^7 go to 0x1b, 0x6c, 0xab and 0x9a. */
static void square(pair *a, unsigned times) {
    const uint32_t *w = a->word;
    while (times-- > 0) {
        *a = (pair){{w[0] ^ w[4] ^ w[6], w[4] ^ w[6] ^ w[7], w[1] ^ w[5], w[4] ^ w[5] ^ w[6] ^ w[7],
                     w[2] ^ w[4] ^ w[7], w[5] ^ w[6], w[3] ^ w[5], w[6] ^ w[7]}};
    }
}

/* The S-box takes each byte's inverse, which is a^254, and then applies the affine map. */
OWN_FRAME static void sub_bytes(pair *a) {
    pair b = *a;
    square(&b, 1);   /* a^2 */
    multiply(a, &b); /* a^3 */
    pair c = *a;
    square(&c, 2);    /* a^12 */
    multiply(&b, &c); /* a^14 */
    multiply(&c, a);  /* a^15 */
    square(&c, 4);    /* a^240 */
    multiply(&c, &b);

    uint32_t window = c.word[3] ^ c.word[4] ^ c.word[5] ^ c.word[6] ^ c.word[7];
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++) {
        window ^= c.word[i] ^ c.word[(i + 3) & 7]; /* the sum of planes i - 4 to i */
        a->word[i] = window ^ (0 - (0x63U >> i & 1));
    }
}

/* Rows 1 and 3 move by one column, and then rows 2 and 3 by two. */
static void shift_rows(pair *a) {
    for (unsigned i = 0; i < 8; i++) {
        uint32_t w = a->word[i];
        w = (w & 0x00ff00ff) | (w >> 2 & 0x3f003f00) | (w << 6 & 0xc000c000);
        a->word[i] = (w & 0x0000ffff) | (w >> 4 & 0x0f0f0000) | (w << 4 & 0xf0f00000);
    }
}

/* Row r becomes x (a[r] + a[r+1]) + a[r+1] + (a[r+2] + a[r+3]). */
OWN_FRAME static void mix_columns(pair *a) {
    pair sums;
    for (unsigned i = 0; i < 8; i++) {
        const uint32_t next = rotate_right(a->word[i], 8);
        sums.word[i] = a->word[i] ^ next;
        a->word[i] = next ^ rotate_right(sums.word[i], 16);
    }
    times_x(&sums);
    add(a, &sums);
}

OWN_FRAME static uint32_t sub_word(uint32_t word) {
    pair a = {{word}};
    transpose(&a);
    sub_bytes(&a);
    transpose(&a);
    return a.word[0];
}

/* The round keys as planes. w holds the latest eight words of the schedule. */
OWN_FRAME static void expand_key(pair round_keys[ROUNDS + 1], const uint8_t key[32]) {
    uint32_t w[KEY_WORDS];
    for (size_t i = 0; i < 4 * (size_t)(ROUNDS + 1); i++) {
        const size_t slot = i % KEY_WORDS;
        if (i < KEY_WORDS) {
            w[slot] = little_endian(key + 4 * i);
        } else if (slot == 0) {
            w[slot] ^= rotate_right(sub_word(w[7]), 8) ^ (uint32_t)1 << (i / KEY_WORDS - 1);
        } else {
            w[slot] ^= slot == 4 ? sub_word(w[3]) : w[slot - 1];
        }
        if (i % 4 == 3) {
            const uint32_t *c = &w[slot - 3];
            round_keys[i / 4] = (pair){{c[0], c[0], c[1], c[1], c[2], c[2], c[3], c[3]}};
            transpose(&round_keys[i / 4]);
        }
    }
}

/* Encrypts two blocks, which come and go as columns. */
OWN_FRAME static void encrypt(pair *state, const pair round_keys[ROUNDS + 1]) {
    transpose(state);
    add(state, &round_keys[0]);
    for (unsigned round = 1; round <= ROUNDS; round++) {
        sub_bytes(state);
        shift_rows(state);
        if (round < ROUNDS) {
            mix_columns(state);
        }
        add(state, &round_keys[round]);
    }
    transpose(state);
}

OWN_FRAME void ntru_m4_aes256_ctr_portable(uint32_t *out, size_t blocks, const uint8_t key[32],
                                           const uint8_t counter[16]) {
    pair round_keys[ROUNDS + 1];
    expand_key(round_keys, key);
    for (size_t block = 0; block < blocks; block += 2) {
        pair state;
        for (size_t i = 0; i < 8; i++) {
            state.word[i] = little_endian(counter + 4 * (i / 2));
        }
        state.word[6] += (uint32_t)block << 24;
        state.word[7] += (uint32_t)(block + 1) << 24;
        encrypt(&state, round_keys);
        for (size_t i = 0; i < 8; i++) {
            out[4 * (block + i % 2) + i / 2] = state.word[i];
        }
    }
}
