/* SPDX-License-Identifier: MIT */
/* The hardware random number generator, with the checks of RM0090, section 24.3. */
#include <stdbool.h>
#include <string.h>

#include "common/hal/backend.h"
#include "common/hal/hal.h"
#include "registers.h"

void rng_start(void) {
    enable_clock(&RCC_AHB2ENR, RCC_AHB2ENR_RNGEN);
    RNG_CR = RNG_CR_RNGEN;
}

static bool read_word(uint32_t *word) {
    for (int polls = 0; polls < MAX_POLLS; polls++) {
        uint32_t status = RNG_SR;
        if (status & (RNG_SR_SEIS | RNG_SR_CEIS)) {
            return false;
        }
        if (status & RNG_SR_DRDY) {
            *word = RNG_DR;
            return true;
        }
    }
    return false;
}

/* Replaces word by its successor, which must differ from it. */
static bool next_word(uint32_t *word) {
    uint32_t previous = *word;
    return read_word(word) && *word != previous;
}

/* Clears the error flags and reseeds, so that the next call can succeed. */
static int fail(void) {
    RNG_SR = 0;
    RNG_CR = 0;
    RNG_CR = RNG_CR_RNGEN;
    return -1;
}

int hal_random(uint8_t *out, size_t len) {
    /* The first word after a start may serve only for comparison. Treating every call as a start
     * costs one word, and no word that was handed out has to be kept. */
    uint32_t word;
    if (!read_word(&word)) {
        return fail();
    }
    for (; len >= sizeof word; len -= sizeof word, out += sizeof word) {
        if (!next_word(&word)) {
            return fail();
        }
        memcpy(out, &word, sizeof word);
    }
    if (len > 0 && !next_word(&word)) {
        return fail();
    }
    for (; len > 0; len--, word >>= 8) {
        *out++ = (uint8_t)word;
    }
    return 0;
}
