/* SPDX-License-Identifier: MIT */
#define SCHEME ntruhps4096821
#define NTRU_N 821
#define NTRU_LOG_Q 12
#define NTRU_HRSS 0
