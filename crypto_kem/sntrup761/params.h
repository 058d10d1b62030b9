/* SPDX-License-Identifier: MIT */
/* Streamlined NTRU Prime, round 3. */
#define SCHEME sntrup761
#define PRIME_P 761
#define PRIME_Q 4591
#define PRIME_W 286
#define PRIME_LPR 0

/* The lengths of the mixed-radix code. They follow from p and q, but by no closed formula. */
#define PRIME_FULL_BYTES 1158
#define PRIME_ROUNDED_BYTES 1007
