/* SPDX-License-Identifier: MIT */
/* LAC, version v3a. */
#define SCHEME lac128
#define LAC_N 512
#define LAC_W 128
#define LAC_DRAWS 590
#define LAC_MESSAGE_BYTES 16
#define LAC_PARITY_BYTES 8

/* The BCH code corrects this many errors. Bit i of its field's modulus stands for x^i. */
#define LAC_ERRORS 8
#define LAC_FIELD_MODULUS 285 /* x^8 + x^4 + x^3 + x^2 + 1 */
