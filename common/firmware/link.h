/* SPDX-License-Identifier: MIT */
/* Checked frames over the UART. docs/firmware.md describes the wire format. */
#ifndef FIRMWARE_LINK_H
#define FIRMWARE_LINK_H

#include <stddef.h>
#include <stdint.h>

enum frame_kind {
    /* From the host. */
    FRAME_HELLO = 'H',
    FRAME_CALL = 'C',
    FRAME_RANDOM = 'R',
    /* From the firmware. */
    FRAME_IDENTITY = 'i',
    FRAME_RESULT = 'c',
    FRAME_NEED_RANDOM = 'r',
    FRAME_ERROR = 'e',
    /* These are never on the wire. link_receive returns them when it finds no good frame. */
    FRAME_DAMAGED = 0x100,
    FRAME_TOO_LONG = 0x101,
    FRAME_REPORT_KEY = 0x102
};

typedef struct {
    enum frame_kind kind;
    const uint8_t *payload; /* valid until the next link_receive */
    size_t len;
} frame;

frame link_receive(void);

/* A reply is link_begin, any number of link_put*, and link_end. It bears the tag of the last frame
 * received. */
void link_begin(enum frame_kind kind);
void link_put(const uint8_t *bytes, size_t len);
void link_put_integer(uint64_t value, size_t len); /* little-endian */
void link_end(void);

#endif
