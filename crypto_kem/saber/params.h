/* SPDX-License-Identifier: MIT */
/* Saber, round 3. */
#define SCHEME saber
#define SABER_RANK 3
#define SABER_MU 8
#define SABER_TAU 4
