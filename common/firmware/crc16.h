/* SPDX-License-Identifier: MIT */
/* CRC-16 with the polynomial x^16 + x^12 + x^5 + 1, most significant bit first. */
#ifndef FIRMWARE_CRC16_H
#define FIRMWARE_CRC16_H

#include <stddef.h>
#include <stdint.h>

enum { CRC16_START = 0xFFFF };

static inline uint16_t crc16(uint16_t crc, const uint8_t *bytes, size_t len) {
    for (size_t i = 0; i < len; i++) {
        /* The next eight bits of the quotient. Only the x^12 term feeds back into them. */
        unsigned quotient = (unsigned)(crc >> 8) ^ bytes[i];
        quotient ^= quotient >> 4;
        crc = (uint16_t)((unsigned)crc << 8 ^ quotient << 12 ^ quotient << 5 ^ quotient);
    }
    return crc;
}

#endif
