/* SPDX-License-Identifier: MIT */
/* avr: assembly for an 8-bit AVR with a multiplier. */
#define IMPL avr
#define IMPL_SHA256 ntru_m4_sha256_avr
#define IMPL_ZERO_STACK ntru_m4_wipe_stack_avr
