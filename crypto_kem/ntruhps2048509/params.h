/* SPDX-License-Identifier: MIT */
#define SCHEME ntruhps2048509
#define NTRU_N 509
#define NTRU_LOG_Q 11
#define NTRU_HRSS 0
