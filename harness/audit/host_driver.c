/* Calls library functions for host.py, which is at the other end of standard input and output.
 * Each argument is a heap block of its exact size, and to Valgrind a secret one is undefined. */
#include "host_driver.h"

#include "common/base/secret.h"
#include "ntru_m4.h"

/* The sanitizers and the property tests do without Valgrind's headers. */
#ifdef UNDER_VALGRIND
#include <valgrind/memcheck.h>
#define CLASSIFY(data, size) (void)VALGRIND_MAKE_MEM_UNDEFINED(data, size)
#define DECLASSIFY(data, size) (void)VALGRIND_MAKE_MEM_DEFINED(data, size)
#define REQUIRE_PUBLIC(value) (void)VALGRIND_CHECK_VALUE_IS_DEFINED(value)
#else
#define CLASSIFY(data, size) (void)0
#define DECLASSIFY(data, size) (void)0
#define REQUIRE_PUBLIC(value) (void)0
#endif

/* Runs repeat: the source is a linear congruential generator. */
int randombytes(uint8_t *out, size_t len) {
    static uint32_t state;
    for (size_t i = 0; i < len; i++) {
        state = state * 1664525 + 1013904223;
        out[i] = (uint8_t)(state >> 24);
    }
    CLASSIFY(out, len);
    return 0;
}

void ntru_m4_declassify(const void *bytes, size_t len) {
    (void)bytes, (void)len;
    DECLASSIFY(bytes, len);
}

static void serve(const request *call) {
    void *blocks[MAX_ARGUMENTS] = {0};
    require(call->count <= MAX_ARGUMENTS);
    for (size_t i = 0; i < call->count; i++) {
        const size_t size = call->arguments[i].size, secret = call->arguments[i].secret;
        blocks[i] = malloc(size);
        require(blocks[i] && (i < call->outputs || fread(blocks[i], size, 1, stdin) == 1));
        if (secret > 0) {
            CLASSIFY((uint8_t *)blocks[i] + size - secret, secret);
        }
    }

    int32_t returned = call->shows_residue ? dispatch_showing_residue(call, blocks)
                                           : dispatch(call->function, blocks);
    if (!call->reveals_result) {
        REQUIRE_PUBLIC(returned);
    }

    DECLASSIFY(&returned, sizeof returned);
    require(fwrite(&returned, sizeof returned, 1, stdout) == 1);
    for (size_t i = 0; i < call->count; i++) {
        const size_t size = call->arguments[i].size;
        DECLASSIFY(blocks[i], size);
        require(i >= call->outputs || fwrite(blocks[i], size, 1, stdout) == 1);
        free(blocks[i]);
    }
    require(fflush(stdout) == 0);
}

int main(void) {
    request call;
    while (fread(&call, sizeof call, 1, stdin) == 1)
        serve(&call);
    return 0;
}
