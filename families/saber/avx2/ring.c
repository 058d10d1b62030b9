/* SPDX-License-Identifier: MIT */
/* The ring by NTTs mod 7681 and 10753. A transform has two blocks of ntt.h for each prime, and so
 * fills a poly. gen_table/saber/avx2.py checks every range, for any nibbles in the secrets. */
#include "families/saber/rows.h"

#include "plans.h"

/* These loops are unrolled. For the primes, that makes each plan a constant. */
#define FOR_EACH_PRIME(k) NTT_UNROLLED for (size_t k = 0; k < PRIMES; k++)
#define FOR_EACH_BLOCK(b) NTT_UNROLLED for (size_t b = 0; b < BLOCKS; b++)
#define FOR_EACH_REGISTER(i) NTT_UNROLLED for (unsigned i = 0; i < NTT_BLOCK; i++)

NTT_INLINE size_t offset(size_t k, size_t b, size_t i) {
    return ((k * BLOCKS + b) * NTT_BLOCK + i) * sizeof(__m256i);
}

NTT_INLINE __m256i get(const poly *a, size_t k, size_t b, size_t i) {
    return ntt_load(a->bytes + offset(k, b, i));
}

NTT_INLINE void put(poly *a, size_t k, size_t b, size_t i, __m256i x) {
    ntt_store(a->bytes + offset(k, b, i), x);
}

/* Separates sixteen signed fields from words that have two each in their top bits. */
NTT_INLINE __m256i separate(__m256i pairs, int width) {
    const __m256i tops = _mm256_blend_epi16(_mm256_srli_epi32(pairs, 16 - width), pairs, 0xAA);
    return _mm256_srai_epi16(tops, 16 - width);
}

/* Unpacks 16 fields of `width` bits, which is 10 or 13. Two fields then always lie within four
 * bytes. */
NTT_INLINE __m256i unpack(const uint8_t *in, int width) {
    const int late = 16 - width; /* the second load ends with the input, so it starts early */
#define BYTES(pair, skip) (0x03020100 + 0x01010101 * ((pair)*width / 4 + (skip)))
#define SHIFT(pair) (32 - 2 * width - 2 * (pair)*width % 8)
    const __m256i bytes =
        _mm256_setr_epi32(BYTES(0, 0), BYTES(1, 0), BYTES(2, 0), BYTES(3, 0), BYTES(0, late),
                          BYTES(1, late), BYTES(2, late), BYTES(3, late));
    const __m256i shifts = _mm256_setr_epi32(SHIFT(0), SHIFT(1), SHIFT(2), SHIFT(3), SHIFT(0),
                                             SHIFT(1), SHIFT(2), SHIFT(3));
    const __m256i halves =
        _mm256_loadu2_m128i((const __m128i *)(in + width - late), (const __m128i *)in);
    return separate(_mm256_sllv_epi32(_mm256_shuffle_epi8(halves, bytes), shifts), width);
}

NTT_INLINE __m256i unpack_nibbles(const uint8_t *in) {
    const __m256i pairs = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)in));
    return separate(_mm256_slli_epi32(pairs, 24), 4);
}

/* The first layer, on register i of each half of the coefficients. */
NTT_INLINE void split(poly *r, size_t i, __m256i low, __m256i high) {
    FOR_EACH_PRIME(k) {
        __m256i v[BLOCKS] = {low, high};
        ntt_split(v, 1, &saber_twiddles[k].split, plans[k].prime, plans[k].split);
        put(r, k, 0, i, v[0]);
        put(r, k, 1, i, v[1]);
    }
}

NTT_INLINE void get_block(__m256i v[NTT_BLOCK], const poly *a, size_t k, size_t b) {
    FOR_EACH_REGISTER(i) {
        v[i] = get(a, k, b, i);
    }
}

NTT_INLINE void put_block(poly *a, size_t k, size_t b, const __m256i v[NTT_BLOCK]) {
    FOR_EACH_REGISTER(i) {
        put(a, k, b, i, v[i]);
    }
}

static OWN_FRAME void forward_blocks(poly *a) {
    __m256i v[NTT_BLOCK];

    FOR_EACH_BLOCK(b) {
        FOR_EACH_PRIME(k) {
            get_block(v, a, k, b);
            ntt_forward_upper(v, &saber_twiddles[k].forward[b], plans[k].prime, plans[k].forward);
            put_block(a, k, b, v);
        }
    }
    FOR_EACH_BLOCK(b) {
        FOR_EACH_PRIME(k) {
            get_block(v, a, k, b);
            ntt_forward_lower(v, &saber_twiddles[k].forward[b], plans[k].prime, plans[k].forward);
            put_block(a, k, b, v);
        }
    }
}

NTT_INLINE void transform_packed(poly *a, const uint8_t *packed, int width) {
    const size_t step = 2 * (size_t)width;
    for (size_t i = 0; i < NTT_BLOCK; i++, packed += step) {
        split(a, i, unpack(packed, width), unpack(packed + NTT_BLOCK * step, width));
    }
    forward_blocks(a);
}

OWN_FRAME void transform_stored(poly *a, const uint8_t packed[SABER_Q_BYTES]) {
    transform_packed(a, packed, SABER_LOG_Q);
}

OWN_FRAME void transform_p(poly *a, const uint8_t packed[SABER_P_BYTES]) {
    transform_packed(a, packed, SABER_LOG_P);
}

OWN_FRAME void transform_q(poly *a) {
    uint8_t packed[4][SABER_QUARTER_BYTES];

    NTT_UNROLLED for (size_t k = 0; k < 4; k++) {
        __builtin_memcpy(packed[k], a->bytes + SABER_QUARTER_AT(k), sizeof packed[k]);
    }
    transform_stored(a, (const uint8_t *)packed);
}

OWN_FRAME void transform_small(poly *r, const small *s) {
    for (size_t i = 0; i < NTT_BLOCK; i++) {
        const uint8_t *const in = s->nibbles + 8 * i;
        split(r, i, unpack_nibbles(in), unpack_nibbles(in + sizeof *s / 2));
    }
    forward_blocks(r);
}

NTT_INLINE ntt_multiplier prepare(const poly *s, size_t k, size_t b, unsigned i) {
    const ntt_prime prime = plans[k].prime;
    return ntt_prepare(ntt_reduce(get(s, k, b, i), prime), &saber_twiddles[k].forward[b], i, prime);
}

typedef enum { FIRST_TERM, LATER_TERM } term;

NTT_INLINE void multiply_term(poly *sum, const poly *a, const poly *s, term which) {
    FOR_EACH_BLOCK(b) {
        FOR_EACH_PRIME(k) {
            FOR_EACH_REGISTER(i) {
                const ntt_prime prime = plans[k].prime;
                __m256i x = ntt_narrow(ntt_multiply(get(a, k, b, i), prepare(s, k, b, i)), prime);
                if (which == LATER_TERM) {
                    x = ntt_reduce(_mm256_add_epi16(x, get(sum, k, b, i)), prime);
                }
                put(sum, k, b, i, x);
            }
        }
    }
}

OWN_FRAME void multiply(poly *sum, const poly *a, const poly *s) {
    multiply_term(sum, a, s, FIRST_TERM);
}

OWN_FRAME void multiply_add(poly *sum, const poly *a, const poly *s) {
    multiply_term(sum, a, s, LATER_TERM);
}

/* Recovers sixteen coefficients from their residues mod the two primes. */
NTT_INLINE void recombine(int32_t *out, __m256i first, __m256i second) {
    const __m256i digit = ntt_crt_digit(first, second, &saber_over_first_prime, plans[1].prime);
    const __m256i weights = _mm256_set1_epi32(plans[0].prime.p << 16 | 1);
    const __m256i low = _mm256_madd_epi16(_mm256_unpacklo_epi16(first, digit), weights);
    const __m256i high = _mm256_madd_epi16(_mm256_unpackhi_epi16(first, digit), weights);
    ntt_store(out, _mm256_permute2x128_si256(low, high, 0x20));
    ntt_store(out + 8, _mm256_permute2x128_si256(low, high, 0x31));
}

/* Sets r to the coefficients of the transform a, which may be r. */
static OWN_FRAME void inverse(poly *r, const poly *a) {
    __m256i blocks[PRIMES][BLOCKS][NTT_BLOCK];

    FOR_EACH_BLOCK(b) {
        FOR_EACH_PRIME(k) {
            __m256i v[NTT_BLOCK];
            get_block(v, a, k, b);
            ntt_inverse_lower(v, &saber_twiddles[k].inverse[b], plans[k].prime, plans[k].inverse);
            ntt_copy_block(blocks[k][b], v);
        }
    }
    FOR_EACH_BLOCK(b) {
        FOR_EACH_PRIME(k) {
            __m256i v[NTT_BLOCK];
            ntt_copy_block(v, blocks[k][b]);
            ntt_inverse_upper(v, &saber_twiddles[k].inverse[b], plans[k].prime, plans[k].inverse);
            ntt_copy_block(blocks[k][b], v);
        }
    }
    for (size_t i = 0; i < NTT_BLOCK; i++) {
        __m256i v[PRIMES][BLOCKS];
        FOR_EACH_PRIME(k) {
            const prime_twiddles *const w = &saber_twiddles[k];
            v[k][0] = blocks[k][0][i];
            v[k][1] = blocks[k][1][i];
            ntt_finish(v[k], 1, &w->finish, &w->scale, plans[k].prime, plans[k].finish);
        }
        recombine(r->words + 16 * i, v[0][0], v[1][0]);
        recombine(r->words + 16 * i + SABER_N / 2, v[0][1], v[1][1]);
    }
}

void untransform(poly *sum) {
    inverse(sum, sum);
}

OWN_FRAME void prepare_secret(multiplier *by, size_t j, const small *s) {
    poly *const work = by->polys;

    transform_small(work, s);
    FOR_EACH_BLOCK(b) {
        FOR_EACH_PRIME(k) {
            FOR_EACH_REGISTER(i) {
                by->secrets[j][k][b][i] = prepare(work, k, b, i);
            }
        }
    }
}

OWN_FRAME void sum_row(poly *sum, multiplier *by) {
    FOR_EACH_PRIME(k) {
        FOR_EACH_BLOCK(b) {
            FOR_EACH_REGISTER(i) {
                ntt_sum x = ntt_multiply(get(by->polys, k, b, i), by->secrets[0][k][b][i]);
                NTT_UNROLLED for (size_t j = 1; j < SABER_RANK; j++) {
                    const __m256i entry = get(&by->polys[j], k, b, i);
                    x = ntt_add(x, ntt_multiply(entry, by->secrets[j][k][b][i]));
                }
                put(by->polys, k, b, i, ntt_narrow(x, plans[k].prime));
            }
        }
    }
    inverse(sum, by->polys);
}
