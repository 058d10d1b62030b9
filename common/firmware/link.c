/* SPDX-License-Identifier: MIT */
#include "link.h"

#include <stdbool.h>

#include "common/hal/hal.h"
#include "crc16.h"

/* These bytes never stand for data, so either side finds the next frame whatever came before. */
enum { START = 0x02, END = 0x03, ESCAPE = 0x10, REPORT_KEY = '?' };
enum { ESCAPE_FLIP = 0x20, HEADER_BYTES = 2, CRC_BYTES = 2, MAX_PAYLOAD_BYTES = 8192 };

static uint8_t received[HEADER_BYTES + MAX_PAYLOAD_BYTES + CRC_BYTES];
static uint16_t sent_crc;

static frame bare(enum frame_kind kind) {
    return (frame){kind, NULL, 0};
}

static frame parse(size_t len) {
    if (len > sizeof received)
        return bare(FRAME_TOO_LONG);
    /* A message followed by its own CRC has a CRC of zero. */
    if (len < HEADER_BYTES + CRC_BYTES || crc16(CRC16_START, received, len) != 0)
        return bare(FRAME_DAMAGED);
    return (frame){received[1], received + HEADER_BYTES, len - HEADER_BYTES - CRC_BYTES};
}

frame link_receive(void) {
    bool inside = false, escaped = false;
    size_t len = 0;
    for (;;) {
        uint8_t byte = hal_read();
        if (byte == REPORT_KEY)
            return bare(FRAME_REPORT_KEY);
        if (byte == END)
            return parse(len);
        if (byte == START) {
            inside = true;
            len = 0;
        } else if (inside && byte != ESCAPE) {
            if (len < sizeof received)
                received[len] = escaped ? byte ^ ESCAPE_FLIP : byte;
            len++;
        }
        escaped = byte == ESCAPE;
    }
}

static void send(uint8_t byte) {
    hal_write(&byte, 1);
}

void link_begin(enum frame_kind kind) {
    const uint8_t header[HEADER_BYTES] = {received[0], (uint8_t)kind};
    send(START);
    sent_crc = CRC16_START;
    link_put(header, sizeof header);
}

void link_put(const uint8_t *bytes, size_t len) {
    sent_crc = crc16(sent_crc, bytes, len);
    for (size_t i = 0; i < len; i++) {
        uint8_t byte = bytes[i];
        if (byte == START || byte == END || byte == ESCAPE || byte == REPORT_KEY) {
            send(ESCAPE);
            byte ^= ESCAPE_FLIP;
        }
        send(byte);
    }
}

void link_put_integer(uint64_t value, size_t len) {
    for (; len > 0; len--, value >>= 8)
        link_put(&(uint8_t){(uint8_t)value}, 1);
}

void link_end(void) {
    const uint8_t crc[CRC_BYTES] = {(uint8_t)(sent_crc >> 8), (uint8_t)sent_crc};
    link_put(crc, sizeof crc);
    send(END);
}
