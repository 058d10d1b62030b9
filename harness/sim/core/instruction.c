/* SPDX-License-Identifier: MIT */
/* Decoding, by Capstone, and the cost of each instruction taken alone. */
#include "instruction.h"

enum { SP = 1 << 13, LR = 1 << 14, PC = 1 << 15 };

static register_set core_register(int reg) {
    switch (reg) {
    case ARM_REG_SP:
        return SP;
    case ARM_REG_LR:
        return LR;
    case ARM_REG_PC:
        return PC;
    default:
        return reg >= ARM_REG_R0 && reg <= ARM_REG_R12 ? (register_set)(1 << (reg - ARM_REG_R0))
                                                       : 0;
    }
}

static register_set first_register(const cs_arm *arm) {
    const cs_arm_op *first = &arm->operands[0];
    return arm->op_count > 0 && first->type == ARM_OP_REG ? core_register(first->reg) : 0;
}

static arm_op_mem memory_operand(const cs_arm *arm) {
    for (int i = 0; i < arm->op_count; i++) {
        if (arm->operands[i].type == ARM_OP_MEM) {
            return arm->operands[i].mem;
        }
    }
    return (arm_op_mem){.base = ARM_REG_INVALID, .index = ARM_REG_INVALID};
}

/* A cycle for the address, then one for each word of the register operands from `first` on. */
static void transfer_words(struct instruction *insn, const cs_arm *arm, int first) {
    insn->access = ACCESS_WORDS;
    insn->late_outputs = 0;
    for (const cs_arm_op *op = arm->operands + first; op < arm->operands + arm->op_count; op++) {
        if (op->type == ARM_OP_REG) {
            bool is_double = op->reg >= ARM_REG_D0 && op->reg <= ARM_REG_D15;
            insn->cycles = (uint8_t)(insn->cycles + (is_double ? 2 : 1));
        }
    }
}

/* Starts from a one-cycle instruction that writes its first operand, and amends that. */
static struct instruction describe(unsigned id, const cs_arm *arm, const uint8_t *code) {
    arm_op_mem memory = memory_operand(arm);
    register_set base = core_register((int)memory.base);
    register_set index = core_register((int)memory.index);
    register_set written_back = arm->writeback ? base : 0;
    struct instruction insn = {
        .cycles = 1,
        .names_sp = (first_register(arm) | written_back) & SP,
        .address_inputs = base | index,
        .late_outputs = first_register(arm) | written_back,
    };

    /* clang-format off */
    switch (id) {
    case ARM_INS_LDR: case ARM_INS_LDRH: case ARM_INS_LDRB: case ARM_INS_LDRSH: case ARM_INS_LDRSB:
    case ARM_INS_LDRT: case ARM_INS_LDRHT: case ARM_INS_LDRBT: case ARM_INS_LDRSHT:
    case ARM_INS_LDRSBT: case ARM_INS_LDREX: case ARM_INS_LDREXH: case ARM_INS_LDREXB:
        insn.access = ACCESS_LOAD;
        insn.cycles = 2;
        break;
    case ARM_INS_STR: case ARM_INS_STRH: case ARM_INS_STRB:
    case ARM_INS_STRT: case ARM_INS_STRHT: case ARM_INS_STRBT:
    case ARM_INS_STREX: case ARM_INS_STREXH: case ARM_INS_STREXB:
        insn.access = ACCESS_STORE;
        insn.cycles = index ? 2 : 1;
        insn.late_outputs = written_back;
        break;
    case ARM_INS_LDRD: case ARM_INS_STRD: case ARM_INS_VLDR: case ARM_INS_VSTR:
        transfer_words(&insn, arm, 0);
        break;
    case ARM_INS_PUSH: case ARM_INS_POP: case ARM_INS_VPUSH: case ARM_INS_VPOP:
        transfer_words(&insn, arm, 0);
        insn.names_sp = true;
        break;
    case ARM_INS_LDM: case ARM_INS_LDMDB: case ARM_INS_VLDMIA: case ARM_INS_VLDMDB:
    case ARM_INS_STM: case ARM_INS_STMDB: case ARM_INS_VSTMIA: case ARM_INS_VSTMDB:
        transfer_words(&insn, arm, 1);
        insn.address_inputs = first_register(arm);
        break;
    case ARM_INS_B: case ARM_INS_BL: case ARM_INS_CBZ: case ARM_INS_CBNZ:
        insn.direct = true;
        insn.late_outputs = 0;
        break;
    case ARM_INS_CMP: case ARM_INS_CMN: case ARM_INS_TST: case ARM_INS_TEQ:
        insn.late_outputs = 0;
        break;
    case ARM_INS_IT: /* the lowest set bit of the mask ends the block */
        insn.it_slots = (uint8_t)(4 - __builtin_ctz(code[0]));
        break;
    case ARM_INS_VMOV:
        insn.cycles = arm->op_count > 2 ? 2 : 1;
        break;
    case ARM_INS_TBB: case ARM_INS_TBH:
    case ARM_INS_VADD: case ARM_INS_VSUB: case ARM_INS_VMUL:
    case ARM_INS_VCVT: case ARM_INS_VCVTR: case ARM_INS_VCVTB: case ARM_INS_VCVTT:
        insn.cycles = 2;
        break;
    case ARM_INS_VMLA: case ARM_INS_VMLS: case ARM_INS_VNMLA: case ARM_INS_VNMLS:
    case ARM_INS_VFMA: case ARM_INS_VFMS: case ARM_INS_VFNMA: case ARM_INS_VFNMS:
        insn.cycles = 3;
        break;
    case ARM_INS_UDIV: case ARM_INS_SDIV:
        insn.cycles = 7;
        break;
    case ARM_INS_VDIV: case ARM_INS_VSQRT:
        insn.cycles = 14;
        break;
    default:
        break;
    }
    /* clang-format on */
    return insn;
}

/* The FPU's instructions are those of coprocessors 10 and 11. */
static bool uses_fpu(const uint8_t *code) {
    return (code[1] & 0xec) == 0xec && (code[3] & 0x0e) == 0x0a;
}

struct instruction instruction_decode(csh capstone, const uint8_t *code) {
    struct instruction insn = {.cycles = 1}; /* if it is undefined, Unicorn will fault on it */
    uint8_t size = instruction_size(code);
    cs_insn *decoded = NULL;
    if (cs_disasm(capstone, code, size, 0, 1, &decoded)) {
        insn = describe(decoded->id, &decoded->detail->arm, code);
        cs_free(decoded, 1);
    }
    insn.size = size;
    insn.uses_fpu = uses_fpu(code);
    return insn;
}
