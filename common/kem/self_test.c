/* SPDX-License-Identifier: MIT */
/* A test for power-on: one exchange and one rejection, against the digest that the model gives. */
#include "common/base/bytes.h"
#include "common/base/wipe.h"
#include "common/hash/shake256.h"
#include "ntru_m4.h"
#include "self_test_digest.h"
#include "sizes.h"

/* All that the calls give. gen_table/self_test.py hashes the same bytes in the same order. */
typedef struct {
    uint8_t pk[KEM_PUBLIC_BYTES], sk[KEM_SECRET_BYTES], ct[KEM_CIPHERTEXT_BYTES];
    uint8_t sent[KEM_SHARED_BYTES], received[KEM_SHARED_BYTES], rejected[KEM_SHARED_BYTES];
    uint8_t failed[4];
} transcript;

static OWN_FRAME int has_another_digest(const transcript *seen) {
    ntru_m4_shake256 shake;
    uint8_t digest[sizeof self_test_digest];

    ntru_m4_shake256_start(&IMPL_KECCAK, &shake, (const uint8_t *)seen, sizeof *seen);
    ntru_m4_shake256_read(&IMPL_KECCAK, &shake, digest, sizeof digest);
    return mask_if_different(digest, self_test_digest, sizeof digest) != 0;
}

static OWN_FRAME int run_test(void) {
    static const uint8_t seed[NTRU_M4_SEEDBYTES] = {0};
    transcript seen;

    seen.failed[0] = PUBLIC(keypair_seed)(seen.pk, seen.sk, seed) != 0;
    seen.failed[1] = PUBLIC(enc_seed)(seen.ct, seen.sent, seen.pk, seed) != 0;
    seen.failed[2] = PUBLIC(dec)(seen.received, seen.ct, seen.sk) != 0;
    seen.ct[0] ^= 1;
    seen.failed[3] = PUBLIC(dec)(seen.rejected, seen.ct, seen.sk) != 0;
    return has_another_digest(&seen) ? -1 : 0;
}

/* Nothing here is secret. The wipe keeps this run's answers from passing for those of the next. */
int PUBLIC(self_test)(void) {
    const int failed = run_test();
    zero_stack(sizeof(transcript) + NTRU_M4_STREAM_BYTES + NTRU_M4_CONTEXT_BYTES);
    return failed;
}
