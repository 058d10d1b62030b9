/* SPDX-License-Identifier: MIT */
/* What the timing rules and the fault checks need to know about a Thumb-2 instruction. */
#ifndef INSTRUCTION_H
#define INSTRUCTION_H

#include <capstone/capstone.h>
#include <stdbool.h>
#include <stdint.h>

enum access {
    ACCESS_NONE,
    ACCESS_LOAD,  /* of one core register */
    ACCESS_STORE, /* of one core register */
    ACCESS_WORDS, /* LDRD, LDM, VLDR and their kin: never pipelined, and always word-aligned */
};

/* A set of core registers: bit n stands for rn. */
typedef uint16_t register_set;

struct instruction {
    uint8_t size;     /* in bytes; 0 until decoded */
    uint8_t cycles;   /* before its neighbours and its address are taken into account */
    uint8_t access;   /* an enum access */
    uint8_t it_slots; /* how many instructions it makes conditional */
    bool direct;      /* a branch whose target is in the encoding */
    bool names_sp;    /* so the stack pointer may move */
    bool uses_fpu;
    register_set address_inputs;
    register_set late_outputs; /* not yet ready when the next instruction forms its address */
};

static inline uint8_t instruction_size(const uint8_t *code) {
    return code[1] >> 3 > 0x1c ? 4 : 2;
}

struct instruction instruction_decode(csh capstone, const uint8_t *code);

#endif
