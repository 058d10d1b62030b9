/* SPDX-License-Identifier: MIT */
/* NTRU LPRime, round 3. */
#define SCHEME ntrulpr857
#define PRIME_P 857
#define PRIME_Q 5167
#define PRIME_W 281
#define PRIME_LPR 1
#define PRIME_TAU0 2433
#define PRIME_TAU1 101
#define PRIME_TAU2 2265
#define PRIME_TAU3 324

/* The lengths of the mixed-radix code. They follow from p and q, but by no closed formula. */
#define PRIME_FULL_BYTES 1322
#define PRIME_ROUNDED_BYTES 1152
