/* SPDX-License-Identifier: MIT */
/* Lets host.py supply the library's randombytes. */
#include <stddef.h>
#include <stdint.h>

int (*generator)(uint8_t *out, size_t len);

int randombytes(uint8_t *out, size_t len) {
    return generator(out, len);
}
