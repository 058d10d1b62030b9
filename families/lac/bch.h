/* SPDX-License-Identifier: MIT */
/* The set's BCH code. A codeword is the message, then its parity; each byte has its highest degree
 * in its top bit. No branch or address depends on the bytes, which have any alignment. */
#ifndef LAC_BCH_H
#define LAC_BCH_H

#include <stdint.h>

#include "sizes.h"

#define bch_encode PRIVATE(bch_encode)
#define bch_decode PRIVATE(bch_decode)

void bch_encode(uint8_t codeword[LAC_CODE_BYTES], const uint8_t message[LAC_MESSAGE_BYTES]);

/* Gives the message of the codeword that lies within LAC_ERRORS bits, or any bytes if there is
 * none. Bits that only pad the parity do not count. The arguments do not overlap. */
void bch_decode(uint8_t message[LAC_MESSAGE_BYTES], const uint8_t received[LAC_CODE_BYTES]);

#endif
