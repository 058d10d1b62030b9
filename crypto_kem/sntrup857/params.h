/* SPDX-License-Identifier: MIT */
/* Streamlined NTRU Prime, round 3. */
#define SCHEME sntrup857
#define PRIME_P 857
#define PRIME_Q 5167
#define PRIME_W 322
#define PRIME_LPR 0

/* The lengths of the mixed-radix code. They follow from p and q, but by no closed formula. */
#define PRIME_FULL_BYTES 1322
#define PRIME_ROUNDED_BYTES 1152
