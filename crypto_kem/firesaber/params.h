/* SPDX-License-Identifier: MIT */
/* FireSaber, round 3. */
#define SCHEME firesaber
#define SABER_RANK 4
#define SABER_MU 6
#define SABER_TAU 6
