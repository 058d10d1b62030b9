/* SPDX-License-Identifier: MIT */
/* Decodes by the tables of the ARMv7-M Architecture Reference Manual, A5 and A6: Capstone's lists
 * of the registers that an instruction reads and writes have gaps. `a` and `b` are the halfwords.
 * Encodings that are undefined may get any flow, since Unicorn faults on them. */
#include "flow.h"

#include "instruction.h"

#define SP PLACE(PLACE_SP)
#define LR PLACE(PLACE_LR)
#define PC PLACE(PLACE_PC)
#define NZ PLACE(PLACE_NZ)
#define C PLACE(PLACE_C)
#define V PLACE(PLACE_V)
#define Q PLACE(PLACE_Q)
#define GE PLACE(PLACE_GE)
#define NZCV (NZ | C | V)

static const struct flow unknown = {.kind = FLOW_UNKNOWN};

static unsigned bits(unsigned halfword, unsigned lowest, unsigned count) {
    return halfword >> lowest & ((1U << count) - 1);
}

static places low(unsigned halfword, unsigned lowest) {
    return PLACE(bits(halfword, lowest, 3));
}

static places any(unsigned halfword, unsigned lowest) {
    return PLACE(bits(halfword, lowest, 4));
}

/* Register 15 stands for none in most fields, and the pc as an operand is no secret. */
static places named(unsigned halfword, unsigned lowest) {
    return any(halfword, lowest) & ~PC;
}

static struct flow compute(places to, places from) {
    return (struct flow){.kind = FLOW_COMPUTE, .main = {to, from}};
}

static struct flow compute_narrow(places to, places from, places flags) {
    return (struct flow){.kind = FLOW_COMPUTE, .main = {to, from}, .outside_it = flags};
}

static struct flow with_sticky(struct flow flow, places flags) {
    flow.sticky = flags;
    return flow;
}

static struct flow branch(places from, places link) {
    return (struct flow){.kind = FLOW_BRANCH, .main = {link, from}};
}

static struct flow transfer(bool load, places moved, places address) {
    return (struct flow){.kind = load ? FLOW_LOAD : FLOW_STORE, .moved = moved, .address = address};
}

static struct flow popping(struct flow flow, bool writes_back) {
    flow.pops = writes_back && flow.kind == FLOW_LOAD && flow.address == SP;
    return flow;
}

places flow_condition(unsigned condition) {
    static const places tested[] = {NZ, C, NZ, V, NZ | C, NZ | V, NZ | V, 0};
    return tested[condition / 2];
}

static struct flow narrow_arithmetic(unsigned a) {
    places d = low(a, 0), m = low(a, 3);
    /* clang-format off */
    switch (bits(a, 6, 4)) {
    case 2: case 3: case 4: case 7: /* shifts, which keep C if the amount is 0 */
        return with_sticky(compute_narrow(d, d | m, NZ), C);
    case 1: return compute_narrow(d, d ^ m, NZ);           /* EOR: of a register with itself, 0 */
    case 5: return compute_narrow(d, d | m | C, NZCV);     /* ADC */
    case 6: return compute_narrow(d, (d ^ m) | C, NZCV);   /* SBC */
    case 8: return compute(NZ, d | m);                     /* TST */
    case 9: return compute_narrow(d, m, NZCV);             /* RSB */
    case 10: case 11: return compute(NZCV, d | m);         /* CMP, CMN */
    case 15: return compute_narrow(d, m, NZ);              /* MVN */
    default: return compute_narrow(d, d | m, NZ);          /* AND, ORR, MUL, BIC */
    }
    /* clang-format on */
}

static struct flow narrow_high_registers(unsigned a) {
    places d = PLACE(bits(a, 7, 1) << 3 | bits(a, 0, 3)), m = named(a, 3);
    switch (bits(a, 8, 2)) {
    case 0: /* ADD */
        return d == PC ? branch(m, 0) : compute(d, d | m);
    case 1: /* CMP */
        return compute(NZCV, d | m);
    case 2: /* MOV */
        return d == PC ? branch(m, 0) : compute(d, m);
    default: /* BX, BLX */
        return branch(m, a & 0x80 ? LR : 0);
    }
}

static struct flow narrow_miscellaneous(unsigned a) {
    /* clang-format off */
    switch (bits(a, 8, 4)) {
    case 0: return compute(SP, SP);
    case 1: case 3: case 9: case 11: return branch(low(a, 0), 0); /* CBZ, CBNZ */
    case 2: case 10: return compute(low(a, 0), low(a, 3));        /* extensions, REV */
    case 4: case 5: return transfer(false, (a & 0xff) | (a & 0x100 ? LR : 0), SP);
    case 12: case 13: return popping(transfer(true, (a & 0xff) | (a & 0x100 ? PC : 0), SP), true);
    case 15: /* IT, or a hint */
        return (struct flow){.kind = FLOW_COMPUTE, .it_state = (uint8_t)(a & 15 ? a : 0)};
    default: return unknown;
    }
    /* clang-format on */
}

static struct flow narrow(unsigned a) {
    places d = low(a, 0), n = low(a, 3), m = low(a, 6), upper = low(a, 8);
    bool load = a & 0x800;
    /* clang-format off */
    switch (a >> 11) {
    case 0: case 1: case 2: return compute_narrow(d, n, a >> 6 ? NZ | C : NZ); /* shifts, MOVS */
    case 3: return compute_narrow(d, a & 0x400 ? n : n | m, NZCV);             /* ADD, SUB */
    case 4: return compute_narrow(upper, 0, NZ);                               /* MOV */
    case 5: return compute(NZCV, upper);                                       /* CMP */
    case 6: case 7: return compute_narrow(upper, upper, NZCV);                 /* ADD, SUB */
    case 8: return a & 0x400 ? narrow_high_registers(a) : narrow_arithmetic(a);
    case 9: return transfer(true, upper, 0);                                   /* a literal */
    case 10: case 11: return transfer(bits(a, 9, 3) >= 3, d, n | m);
    case 12: case 13: case 14: case 15: case 16: case 17: return transfer(load, d, n);
    case 18: case 19: return transfer(load, upper, SP);
    case 20: return compute(upper, 0);                                         /* ADR */
    case 21: return compute(upper, SP);
    case 22: case 23: return narrow_miscellaneous(a);
    case 24: case 25: return transfer(load, a & 0xff, upper);                  /* STM, LDM */
    case 26: case 27: return bits(a, 9, 3) == 7 ? unknown : branch(flow_condition(bits(a, 8, 4)), 0);
    default: return branch(0, 0);
    }
    /* clang-format on */
}

static struct flow multiple_or_dual(unsigned a, unsigned b) {
    bool load = a & 0x10;
    if (!(a & 0x40)) {
        return popping(transfer(load, b, named(a, 0)), a & 0x20);
    }
    if (a & 0x120) {
        struct flow flow = transfer(load, any(b, 12), named(a, 0));
        flow.moved_next = any(b, 8);
        return flow;
    }
    bool table_branch = (a & 0xfff0) == 0xe8d0 && (b & 0xffe0) == 0xf000;
    return table_branch ? transfer(true, PC, named(a, 0) | named(b, 0)) : unknown;
}

/* The operations that take a shifted register or a modified immediate as `operand`. */
static struct flow data_processing(unsigned a, unsigned b, places operand, bool shifts) {
    enum { EOR = 4, ADD = 8, ADC = 10, SBC = 11, SUB = 13 };
    unsigned operation = bits(a, 5, 4);
    bool cancels = !shifts && (operation == EOR || operation == SBC || operation == SUB);
    places from = cancels ? named(a, 0) ^ operand : named(a, 0) | operand;
    places flags = operation >= ADD ? NZCV : NZ | (shifts ? C : 0);
    return compute(named(b, 8) | (a & 0x10 ? flags : 0),
                   from | (operation == ADC || operation == SBC ? C : 0));
}

static struct flow shifted_register(unsigned a, unsigned b) {
    bool rrx = (b & 0x70f0) == 0x30;
    return data_processing(a, b, named(b, 0) | (rrx ? C : 0), b & 0x70f0);
}

static struct flow plain_immediate(unsigned a, unsigned b) {
    places d = named(b, 8), n = named(a, 0);
    /* clang-format off */
    switch (bits(a, 4, 5)) {
    case 0: case 10: case 20: case 28: return compute(d, n); /* ADDW, SUBW, SBFX, UBFX */
    case 4: return compute(d, 0);                            /* MOVW */
    case 12: return compute(d, d);                           /* MOVT */
    case 22: return compute(d, d | n);                       /* BFI, BFC */
    case 16: case 18: case 24: case 26: return with_sticky(compute(d, n), Q); /* saturation */
    default: return unknown;
    }
    /* clang-format on */
}

static struct flow control(unsigned a, unsigned b) {
    if (b & 0x1000) {
        return branch(0, b & 0x4000 ? LR : 0);
    }
    if (bits(a, 7, 3) != 7) {
        return branch(flow_condition(bits(a, 6, 4)), 0);
    }
    bool apsr = bits(b, 0, 8) == 0;
    if ((a & 0xfff0) == 0xf380 && apsr) { /* MSR */
        return compute((b & 0x800 ? NZCV | Q : 0) | (b & 0x400 ? GE : 0), named(a, 0));
    }
    if (a == 0xf3ef && apsr) { /* MRS */
        return compute(named(b, 8), NZCV | Q | GE);
    }
    return a == 0xf3af || a == 0xf3bf ? compute(0, 0) : unknown; /* hints, barriers */
}

static struct flow single_transfer(unsigned a, unsigned b) {
    places base = named(a, 0);
    bool indexed = base && !(a & 0x80) && bits(b, 6, 6) == 0;
    return transfer(a & 0x10, any(b, 12), base | (indexed ? named(b, 0) : 0));
}

static struct flow register_operation(unsigned a, unsigned b) {
    places d = named(b, 8), from = named(a, 0) | named(b, 0);
    if (!(a & 0x80)) { /* shifts, extensions */
        bool sets_flags = !(b & 0x80) && a & 0x10;
        return sets_flags ? with_sticky(compute(d | NZ, from), C) : compute(d, from);
    }
    if (!(b & 0x80)) { /* parallel sums set GE, unless they saturate or halve */
        return compute(d | (b & 0x30 ? 0 : GE), from);
    }
    enum { QADD = 0, SEL = 2 }; /* the others are REV and CLZ */
    unsigned group = bits(a, 4, 2);
    return with_sticky(compute(d, from | (group == SEL ? GE : 0)), group == QADD ? Q : 0);
}

static struct flow multiply(unsigned a, unsigned b) {
    places d = named(b, 8), other = named(b, 12), from = named(a, 0) | named(b, 0);
    unsigned operation = bits(a, 4, 3);
    if (!(a & 0x80)) {
        enum { SMLAXY = 1, SMLAD = 2, SMLSD = 4 };
        bool overflows = operation == SMLAD || (other && operation >= SMLAXY && operation <= SMLSD);
        return with_sticky(compute(d, from | other), overflows ? Q : 0);
    }
    if (operation == 1 || operation == 3) {
        return (struct flow){.kind = FLOW_DIVIDE, .main = {d, from}};
    }
    bool accumulates = operation >= 4;
    return compute(d | other, from | (accumulates ? d | other : 0));
}

/* The first s register of an operand that is encoded as a field and a further bit. */
static places fpu_register(bool is_double, unsigned field, unsigned bit) {
    return PLACE(PLACE_S0 + 2 * field + (is_double ? 0 : bit));
}

static struct assignment fpu_move(bool to_core, places core, places fpu) {
    return to_core ? (struct assignment){core, fpu} : (struct assignment){fpu, core};
}

/* Only moves, loads and stores: the FPU serves as storage, and its arithmetic is left unknown. */
static struct flow fpu(unsigned a, unsigned b) {
    bool is_double = b & 0x100, to_core = a & 0x10;
    places d = fpu_register(is_double, bits(b, 12, 4), bits(a, 6, 1));
    places m = fpu_register(is_double, bits(b, 0, 4), bits(b, 5, 1));
    if ((a & 0xffe0) == 0xec40) {
        return (struct flow){.kind = FLOW_COMPUTE,
                             .main = fpu_move(to_core, named(b, 12), m),
                             .second = fpu_move(to_core, named(a, 0), m << 1)};
    }
    if ((a & 0xfe00) == 0xec00) {
        unsigned words = (a & 0x120) == 0x100 ? 1U + is_double : bits(b, 0, 6);
        return popping(transfer(to_core, d * (PLACE(words) - 1), named(a, 0)), a & 0x20);
    }
    if ((a & 0xffc0) == 0xee00 && b & 0x10) {
        places n = fpu_register(false, bits(a, 0, 4), is_double ? bits(a, 5, 1) : bits(b, 7, 1));
        return (struct flow){.kind = FLOW_COMPUTE, .main = fpu_move(to_core, named(b, 12), n)};
    }
    bool copies = (b & 0x1d0) == 0x40, constant = (b & 0x1f0) == 0;
    return (a & 0xffbf) == 0xeeb0 && (copies || constant) ? compute(d, copies ? m : 0) : unknown;
}

static struct flow immediate(unsigned a, unsigned b) {
    bool rotated = a & 0x400 || b & 0x4000;
    return a & 0x200 ? plain_immediate(a, b) : data_processing(a, b, 0, rotated);
}

static struct flow wide(unsigned a, unsigned b) {
    /* clang-format off */
    switch (a >> 9) {
    case 0x74: return multiple_or_dual(a, b);
    case 0x75: return shifted_register(a, b);
    case 0x76: case 0x77: return bits(b, 9, 3) == 5 ? fpu(a, b) : unknown;
    case 0x78: case 0x79: case 0x7a: case 0x7b: return b & 0x8000 ? control(a, b) : immediate(a, b);
    case 0x7c: return single_transfer(a, b);
    case 0x7d: return a & 0x100 ? multiply(a, b) : register_operation(a, b);
    default: return unknown;
    }
    /* clang-format on */
}

static unsigned halfword(const uint8_t *code) {
    return code[0] | (unsigned)code[1] << 8;
}

struct flow flow_decode(const uint8_t *code) {
    unsigned a = halfword(code);
    return instruction_size(code) == 2 ? narrow(a) : wide(a, halfword(code + 2));
}
