/* SPDX-License-Identifier: MIT */
/* The test image's own report: key exchanges on the hardware generator, at every alignment. */
#include <string.h>

#include "image.h"
#include "kem.h"
#include "print.h"
#include "sizes.h"

const char image_name[] = "test";

#ifndef KEM_REJECTED
#define KEM_REJECTED 0
#endif

static bool runs_cleanly(const operation *op, int expected) {
    const outcome result = operation_run(op);
    if (result.returned != expected)
        print("%s returned %s error\n", op->name, expected ? "no" : "an");
    if (result.overrun || result.modified)
        print("%s wrote outside its outputs\n", op->name);
    return result.returned == expected && !result.overrun && !result.modified;
}

static bool decapsulates(const uint8_t *sent, bool should_agree) {
    const int rejected = KEM_REJECTED;
    if (!runs_cleanly(&kem_dec, should_agree ? 0 : rejected))
        return false;
    const bool agrees = memcmp(buffer_data(&shared_secret), sent, KEM_SHARED_BYTES) == 0;
    if (agrees != should_agree)
        print("%s\n", agrees ? "a changed ciphertext was accepted" : "the secrets differ");
    return agrees == should_agree;
}

static bool exchanges_a_key(void) {
    uint8_t sent[KEM_SHARED_BYTES];
    if (!runs_cleanly(&kem_keypair, 0) || !runs_cleanly(&kem_enc, 0))
        return false;
    memcpy(sent, buffer_data(&shared_secret), sizeof sent);
    if (!decapsulates(sent, true))
        return false;
    buffer_data(&ciphertext)[0] ^= 0xFF;
    return decapsulates(sent, false);
}

bool image_report(void) {
    for (size_t offset = 0; offset <= MAX_MISALIGNMENT; offset++) {
        buffers_misalign(offset);
        if (!exchanges_a_key())
            return false;
        print("key exchange, rejection and guard bytes at offset %llu: ok\n", (decimal)offset);
    }
    return true;
}
