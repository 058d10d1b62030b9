/* SPDX-License-Identifier: MIT */
#define SCHEME ntruhps40961229
#define NTRU_N 1229
#define NTRU_LOG_Q 12
#define NTRU_HRSS 0
