/* SPDX-License-Identifier: MIT */
/* LAC, version v3a. */
#define SCHEME lac192
#define LAC_N 1024
#define LAC_W 128
#define LAC_DRAWS 495
#define LAC_MESSAGE_BYTES 32
#define LAC_PARITY_BYTES 9

/* The BCH code corrects this many errors. Bit i of its field's modulus stands for x^i. */
#define LAC_ERRORS 8
#define LAC_FIELD_MODULUS 529 /* x^9 + x^4 + 1 */
