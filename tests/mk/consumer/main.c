/* SPDX-License-Identifier: MIT */
#include <ntru_m4.h>
#include <stdio.h>

#include "agree.h"

int randombytes(uint8_t *out, size_t len) {
    FILE *source = fopen("/dev/urandom", "rb");
    if (!source) {
        return -1;
    }
    const size_t count = fread(out, 1, len, source);
    return fclose(source) || count != len;
}

int main(void) {
    const char *first = agree(0), *second = agree(1);
    return !first || !second || printf("%s %s %s\n", ntru_m4_version(), first, second) < 0;
}
