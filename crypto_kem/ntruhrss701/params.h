/* SPDX-License-Identifier: MIT */
#define SCHEME ntruhrss701
#define NTRU_N 701
#define NTRU_LOG_Q 13
#define NTRU_HRSS 1
