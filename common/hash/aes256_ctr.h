/* SPDX-License-Identifier: MIT */
/* The key stream of AES-256 (FIPS 197) in counter mode (SP 800-38A). */
#ifndef NTRU_M4_AES256_CTR_H
#define NTRU_M4_AES256_CTR_H

#include <stddef.h>
#include <stdint.h>

/* Writes 4 * blocks words, each the little-endian reading of four bytes of the stream.
 * Needs: blocks is even and not 0. Only the counter's last byte counts up, so
 *        counter[15] + blocks <= 256. key and counter have any alignment, and do not overlap out.
 */
typedef void ntru_m4_aes256_ctr(uint32_t *out, size_t blocks, const uint8_t key[32],
                                const uint8_t counter[16]);

/* No branch or address depends on the key. The counter is public. */
ntru_m4_aes256_ctr ntru_m4_aes256_ctr_portable;
ntru_m4_aes256_ctr ntru_m4_aes256_ctr_thumb;
ntru_m4_aes256_ctr ntru_m4_aes256_ctr_neon;
ntru_m4_aes256_ctr ntru_m4_aes256_ctr_x86_64; /* needs AVX2 */

/* For PUBLIC keys only: it indexes a table by the state. */
ntru_m4_aes256_ctr ntru_m4_aes256_ctr_public;

#endif
