/* SPDX-License-Identifier: MIT */
/* LAC, version v3a. */
#define SCHEME lac256
#define LAC_N 1024
#define LAC_W 192
#define LAC_DRAWS 815
#define LAC_MESSAGE_BYTES 32
#define LAC_PARITY_BYTES 23

/* The BCH code corrects this many errors. Bit i of its field's modulus stands for x^i. */
#define LAC_ERRORS 20
#define LAC_FIELD_MODULUS 529 /* x^9 + x^4 + 1 */
