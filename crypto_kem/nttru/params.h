/* SPDX-License-Identifier: MIT */
/* NTTRU, by Lyubashevsky and Seiler. */
#define SCHEME nttru
#define NTTRU_N 768
#define NTTRU_Q 7681
