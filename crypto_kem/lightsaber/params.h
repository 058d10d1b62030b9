/* SPDX-License-Identifier: MIT */
/* LightSaber, round 3. */
#define SCHEME lightsaber
#define SABER_RANK 2
#define SABER_MU 10
#define SABER_TAU 3
