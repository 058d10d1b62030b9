/* SPDX-License-Identifier: MIT */
/* What tells one image from another: test.c and speed.c each define these. */
#ifndef FIRMWARE_IMAGE_H
#define FIRMWARE_IMAGE_H

#include <stdbool.h>

extern const char image_name[];

/* Prints the body of the plain-text report. Returns whether all went well. */
bool image_report(void);

#endif
