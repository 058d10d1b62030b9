/* SPDX-License-Identifier: MIT */
/* NTRU LPRime, round 3. */
#define SCHEME ntrulpr653
#define PRIME_P 653
#define PRIME_Q 4621
#define PRIME_W 252
#define PRIME_LPR 1
#define PRIME_TAU0 2175
#define PRIME_TAU1 113
#define PRIME_TAU2 2031
#define PRIME_TAU3 290

/* The lengths of the mixed-radix code. They follow from p and q, but by no closed formula. */
#define PRIME_FULL_BYTES 994
#define PRIME_ROUNDED_BYTES 865
