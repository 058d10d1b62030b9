/* SPDX-License-Identifier: MIT */
/* NTRU LPRime, round 3. */
#define SCHEME ntrulpr761
#define PRIME_P 761
#define PRIME_Q 4591
#define PRIME_W 250
#define PRIME_LPR 1
#define PRIME_TAU0 2156
#define PRIME_TAU1 114
#define PRIME_TAU2 2007
#define PRIME_TAU3 287

/* The lengths of the mixed-radix code. They follow from p and q, but by no closed formula. */
#define PRIME_FULL_BYTES 1158
#define PRIME_ROUNDED_BYTES 1007
