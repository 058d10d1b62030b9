/* SPDX-License-Identifier: MIT */
/* Runs every set on a fixed stream of bytes, and prints a digest of its outputs by semihosting.
 * It needs no C library, since the toolchain has no big-endian one. With ON_BOARD it starts from
 * reset and traps unaligned accesses; without, it is a process under QEMU. */
#include <ntru_m4.h>

#ifdef ON_BOARD
#define SEMIHOST "bkpt 0xab"
#else
#define SEMIHOST "svc 0xab"
#endif

enum { WRITE_STRING = 0x04, EXIT = 0x18, FAILURE = 0x20023, SUCCESS = 0x20026 };

static uint32_t stream, digest;
static uint8_t buffers[4][4096] __attribute__((aligned(4)));
static uint8_t *const pk = buffers[0] + 1, *const sk = buffers[1] + 2;
static uint8_t *const ct = buffers[2] + 3, *const ss = buffers[3] + 1;

static void semihost(uint32_t service, uintptr_t argument) {
    register uint32_t r0 __asm__("r0") = service;
    register uintptr_t r1 __asm__("r1") = argument;
    __asm__ volatile(SEMIHOST : "+r"(r0) : "r"(r1) : "memory");
}

void *memmove(void *to, const void *from, size_t len) {
    for (size_t i = 0; i < len; i++) {
        const size_t at = (uintptr_t)to < (uintptr_t)from ? i : len - 1 - i;
        ((volatile uint8_t *)to)[at] = ((const uint8_t *)from)[at];
    }
    return to;
}

void *memcpy(void *to, const void *from, size_t len) {
    return memmove(to, from, len);
}

void *memset(void *to, int value, size_t len) {
    while (len--) {
        ((volatile uint8_t *)to)[len] = (uint8_t)value;
    }
    return to;
}

int randombytes(uint8_t *out, size_t len) {
    while (len--) {
        stream = stream * 1664525 + 1013904223;
        *out++ = (uint8_t)(stream >> 24);
    }
    return 0;
}

static void fail(void) {
    semihost(EXIT, FAILURE);
}

static void note(const uint8_t *bytes, size_t len) {
    while (len--) {
        digest = (digest ^ *bytes++) * 16777619;
    }
}

static void report(const char *name) {
    static char text[] = " 00000000\n";
    for (unsigned i = 0; i < 8; i++) {
        text[1 + i] = "0123456789abcdef"[digest >> 4 * i & 15];
    }
    semihost(WRITE_STRING, (uintptr_t)name);
    semihost(WRITE_STRING, (uintptr_t)text);
    stream = digest = 0;
}

static void run_kem(const ntru_m4_kem *kem) {
    if (kem->keypair(pk, sk) || kem->enc(ct, ss, pk)) {
        fail();
    }
    note(pk, kem->public_key_bytes);
    note(sk, kem->secret_key_bytes);
    note(ct, kem->ciphertext_bytes);
    note(ss, kem->shared_secret_bytes);
    for (unsigned spoilt = 0; spoilt < 2; spoilt++) {
        digest += (uint32_t)kem->dec(ss, ct, sk);
        note(ss, kem->shared_secret_bytes);
        ct[0] ^= 1;
    }
    report(kem->name);
}

static void run_encrypt(const ntru_m4_ees_set *set) {
    size_t len = 0;
    if (ntru_m4_ees_keypair(set, pk, sk) ||
        ntru_m4_ees_encrypt(set, ct, sk, set->max_message_bytes, pk, set->public_key_bytes) ||
        ntru_m4_ees_decrypt(set, ss, &len, ct, set->ciphertext_bytes, sk, set->secret_key_bytes)) {
        fail();
    }
    note(pk, set->public_key_bytes);
    note(sk, set->secret_key_bytes);
    note(ct, set->ciphertext_bytes);
    note(ss, len);
    report(set->name);
}

void start(void) {
#ifdef ON_BOARD
    *(volatile uint32_t *)0xe000ed88 |= 15 << 20; /* CPACR: the FPU is on */
    *(volatile uint32_t *)0xe000ed14 |= 8;        /* CCR.UNALIGN_TRP */
    __asm__ volatile("dsb; isb");
#endif
    for (size_t i = 0; ntru_m4_kems[i]; i++) {
        run_kem(ntru_m4_kems[i]);
    }
    for (size_t i = 0; ntru_m4_ees_sets[i]; i++) {
        run_encrypt(ntru_m4_ees_sets[i]);
    }
    semihost(EXIT, SUCCESS);
}

__attribute__((section(".vectors"), used)) static void (*const vectors[])(void) = {
    (void (*)(void))0x20400000, start, fail, fail};
