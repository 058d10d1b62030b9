/* SPDX-License-Identifier: MIT */
/* Streamlined NTRU Prime, round 3. */
#define SCHEME sntrup653
#define PRIME_P 653
#define PRIME_Q 4621
#define PRIME_W 288
#define PRIME_LPR 0

/* The lengths of the mixed-radix code. They follow from p and q, but by no closed formula. */
#define PRIME_FULL_BYTES 994
#define PRIME_ROUNDED_BYTES 865
