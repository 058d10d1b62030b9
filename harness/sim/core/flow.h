/* SPDX-License-Identifier: MIT */
/* Where a Thumb-2 instruction takes its values from, and where it puts them. */
#ifndef FLOW_H
#define FLOW_H

#include <stdbool.h>
#include <stdint.h>

/* Bit numbers in a set of places. r0 to r12 come first. harness/sim/shadow.py mirrors them. */
enum { PLACE_SP = 13, PLACE_LR, PLACE_PC, PLACE_S0 };
enum { PLACE_NZ = PLACE_S0 + 32, PLACE_C, PLACE_V, PLACE_Q, PLACE_GE };

typedef uint64_t places;
#define PLACE(number) ((places)1 << (number))

enum flow_kind {
    FLOW_UNDECODED,
    FLOW_UNKNOWN,
    FLOW_COMPUTE,
    FLOW_DIVIDE,
    FLOW_BRANCH, /* its inputs decide whether, and where to */
    FLOW_LOAD,
    FLOW_STORE,
};

struct assignment {
    places to, from;
};

struct flow {
    struct assignment main;
    struct assignment second; /* a VMOV of two registers keeps them apart */
    places outside_it;        /* flags that `main` also sets, but not in an IT block */
    places sticky;            /* flags that `main` may set, or may leave as they were */
    places address;           /* write-back adds a constant, so the base needs no assignment */
    places moved;             /* to or from memory, a word each, lowest first */
    places moved_next;        /* the second register of LDRD or STRD, which may be any */
    bool pops;
    uint8_t it_state; /* the condition and mask of an IT */
    uint8_t kind;     /* an enum flow_kind */
};

struct flow flow_decode(const uint8_t *code);

/* The flags that a four-bit condition tests. */
places flow_condition(unsigned condition);

#endif
