/* SPDX-License-Identifier: MIT */
/* Formatted text, without the flash and stack that printf takes. */
#ifndef FIRMWARE_PRINT_H
#define FIRMWARE_PRINT_H

/* These know two conversions: %s, and %llu for a `decimal`. */
typedef unsigned long long decimal;
#define PRINTF_LIKE __attribute__((format(printf, 1, 2)))

/* Plain text for a terminal: a line ends with CR LF. */
void print(const char *format, ...) PRINTF_LIKE;

/* Text for the payload of the frame being sent. */
void print_in_frame(const char *format, ...) PRINTF_LIKE;

#endif
