/* SPDX-License-Identifier: MIT */
/* The partial shuffle, without its table. As in ref, the draws that count are moved to the front of
 * a list, and then each is traced back through the exchanges before it. */
#include "families/lac/shuffle.h"

#include "common/arith/avx2/ntt_arith.h"
#include "common/hash/aes256_ctr.h"

#define WEIGHT (2 * LAC_W)
#define PADDED_DRAWS ((LAC_DRAWS + 15) / 16 * 16)
#define TRACED 8 /* registers at a time */

#if WEIGHT % (16 * TRACED) || LAC_DRAWS > 1024
#error "the kernels need whole registers of positions, and ten bits to count the draws"
#endif

typedef union {
    uint32_t words[PADDED_DRAWS / 2];
    uint16_t numbers[PADDED_DRAWS];
} stream;

static inline __m256i all(uint32_t x) {
    return _mm256_set1_epi16((int16_t)x);
}

static inline __m256i counting_from(uint32_t first) {
    return _mm256_add_epi16(
        all(first), _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
}

/* Keeps those of eight entries that have the bit set, and makes the others 0. */
static inline __m256i moving(__m256i entries, int bit) {
    const __m256i mask = _mm256_set1_epi32(1 << bit);
    return _mm256_and_si256(entries, _mm256_cmpeq_epi32(_mm256_and_si256(entries, mask), mask));
}

/* Runs the first pass. Returns how many of its numbers count as draws, which may be more than are
 * wanted. */
static OWN_FRAME uint32_t sift(uint16_t draws[WEIGHT], const stream *from) {
    uint32_t list[PADDED_DRAWS + 8], cursor = 0;

    for (size_t i = LAC_DRAWS; i < PADDED_DRAWS + 8; i++) {
        list[i] = 0;
    }
    for (uint32_t i = 0; i < LAC_DRAWS; i++) { /* an entry's high half is how far it moves */
        const uint32_t x = from->numbers[i] & (LAC_N - 1), skipped = mask_if_below(x, cursor);
        list[i] = (x | (i - cursor) << 16) & ~skipped;
        cursor += 1 + skipped; /* a mask that is set counts as -1 */
    }
    /* Entries keep their order, so they never meet. The last eight stand for all beyond the end. */
    for (int bit = 0; bit < 10; bit++) {
        for (size_t i = 0, above = (size_t)1 << bit; i < PADDED_DRAWS; i += 8, above += 8) {
            const __m256i here = ntt_load(&list[i]);
            const __m256i there = ntt_load(&list[above < PADDED_DRAWS ? above : PADDED_DRAWS]);
            const __m256i staying = _mm256_xor_si256(here, moving(here, 16 + bit));
            ntt_store(&list[i], _mm256_or_si256(staying, moving(there, 16 + bit)));
        }
    }
    for (size_t i = 0; i < WEIGHT; i += 16) {
        const __m256i low = _mm256_set1_epi32(0xffff);
        const __m256i mixed = _mm256_packus_epi32(_mm256_and_si256(ntt_load(&list[i]), low),
                                                  _mm256_and_si256(ntt_load(&list[i + 8]), low));
        ntt_store(&draws[i], _mm256_permute4x64_epi64(mixed, 0xD8));
    }
    return cursor;
}

/* Runs a later pass, which is too rare for its speed to matter. Each number goes to the cursor's
 * place, where the next overwrites it unless it counts. */
static uint32_t append(uint16_t draws[WEIGHT], uint32_t cursor, const stream *from) {
    for (size_t i = 0; i < LAC_DRAWS; i++) {
        const uint32_t x = from->numbers[i] & (LAC_N - 1);
        for (uint32_t j = 0; j < WEIGHT; j += 16) {
            const __m256i here = _mm256_cmpeq_epi16(counting_from(j), all(cursor));
            ntt_store(&draws[j], _mm256_blendv_epi8(ntt_load(&draws[j]), all(x), here));
        }
        cursor += 1 + mask_if_below(x, cursor);
    }
    return cursor;
}

static void expand_pass(stream *out, const uint8_t *seed) {
    static const uint8_t first_counter[16] = {0};
    uint8_t key[LAC_SEED_BYTES]; /* a copy, since `seed` may point into `out` */

    ntt_store(key, ntt_load(seed));
    IMPL_AES(out->words, sizeof *out / 16, key, first_counter);
}

static uint32_t needs_another_pass(uint32_t cursor) {
    uint32_t unfinished = mask_if_below(cursor, WEIGHT);
    ntru_m4_declassify(&unfinished, sizeof unfinished);
    return unfinished;
}

/* Undoes an exchange in the places of registers `from` and up. */
NTT_INLINE void undo(__m256i places[TRACED], uint32_t from, __m256i draw, __m256i difference) {
    NTT_UNROLLED for (uint32_t k = from; k < TRACED; k++) {
        const __m256i same = _mm256_cmpeq_epi16(places[k], draw);
        places[k] = _mm256_xor_si256(places[k], _mm256_and_si256(same, difference));
    }
}

/* Replaces the draws by the positions. Exchange i put what was at i in place draws[i]. Working from
 * the last draw down overwrites only those that are no longer needed. */
static void trace(uint16_t draws[WEIGHT]) {
    for (uint32_t end = WEIGHT; end > 0; end -= 16 * TRACED) {
        const uint32_t first = end - 16 * TRACED;
        __m256i places[TRACED], exchange = all(end);

        NTT_UNROLLED for (uint32_t done = 0; done < TRACED; done++) {
            const uint32_t k = TRACED - 1 - done, start = first + 16 * k;
            const __m256i own = counting_from(start);
            places[k] = ntt_load(&draws[start]);
            for (uint32_t i = start + 16; i-- > start;) {
                exchange = _mm256_sub_epi16(exchange, all(1));
                const __m256i draw = all(draws[i]), difference = _mm256_xor_si256(draw, exchange);
                /* In register k, only the lanes after i meet exchange i. */
                const __m256i hit = _mm256_and_si256(
                    _mm256_cmpeq_epi16(places[k], draw),
                    _mm256_and_si256(_mm256_cmpgt_epi16(own, exchange), difference));
                places[k] = _mm256_xor_si256(places[k], hit);
                undo(places, k + 1, draw, difference);
            }
        }
        for (uint32_t i = first; i-- > 0;) {
            exchange = _mm256_sub_epi16(exchange, all(1));
            undo(places, 0, all(draws[i]), _mm256_xor_si256(all(draws[i]), exchange));
        }
        NTT_UNROLLED for (uint32_t k = 0; k < TRACED; k++) {
            ntt_store(&draws[first + 16 * k], places[k]);
        }
    }
}

OWN_FRAME void draw_positions(uint16_t positions[2 * LAC_W], const uint8_t seed[32]) {
    stream pass;

    expand_pass(&pass, seed);
    for (uint32_t cursor = sift(positions, &pass); needs_another_pass(cursor);) {
        expand_pass(&pass, (const uint8_t *)&pass);
        cursor = append(positions, cursor, &pass);
    }
    trace(positions);
}

/* Adds w positions to a set. A shift by a count that is not within its word gives 0. */
static inline void mark(__m256i set[LAC_N / 256], const uint8_t *positions) {
    const __m256i starts = _mm256_setr_epi32(0, 32, 64, 96, 128, 160, 192, 224);
    for (size_t i = 0; i < LAC_W; i++) {
        uint16_t position;
        __builtin_memcpy(&position, positions + 2 * i, sizeof position);
        const __m256i x = _mm256_and_si256(all(position), _mm256_set1_epi32(LAC_N - 1));
        __m256i count = _mm256_sub_epi32(x, starts);
        NTT_UNROLLED for (size_t k = 0; k < LAC_N / 256; k++) {
            set[k] = _mm256_or_si256(set[k], _mm256_sllv_epi32(_mm256_set1_epi32(1), count));
            count = _mm256_sub_epi32(count, _mm256_set1_epi32(256));
        }
    }
}

OWN_FRAME void small_from_positions(small *s, const uint8_t *positions) {
    __m256i set[LAC_N / 256] = {{0}};

    mark(set, positions + LAC_POSITION_BYTES / 2);
    NTT_UNROLLED for (size_t k = 0; k < LAC_N / 256; k++) {
        ntt_store(&s->minus[8 * k], set[k]);
    }
    mark(set, positions);
    NTT_UNROLLED for (size_t k = 0; k < LAC_N / 256; k++) {
        ntt_store(&s->nonzero[8 * k], set[k]);
    }
}

OWN_FRAME void draw_small(small *s, const uint8_t seed[32]) {
    uint16_t positions[WEIGHT];

    draw_positions(positions, seed);
    small_from_positions(s, (const uint8_t *)positions);
}
