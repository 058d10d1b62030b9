/* SPDX-License-Identifier: MIT */
#define SCHEME ntruhrss1373
#define NTRU_N 1373
#define NTRU_LOG_Q 14
#define NTRU_HRSS 1
