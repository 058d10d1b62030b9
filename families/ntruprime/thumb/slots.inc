/* SPDX-License-Identifier: MIT */
@ Slots hold the words for which a kernel has no register. They are numbered from 0 to 31, and are
@ the FPU's registers if impl.h sets IMPL_USES_FPU, and otherwise words of the stack.
@
@ open_slots count                 makes room, and sets .Lslot_bytes to the stack that this takes
@ close_slots count                undoes that
@ get_slot register, n             register = slot n
@ put_slot register, n             slot n = register
@ get_slots, put_slots a, b, n, m  the same for slots n and m = n + 1
@ copy_slot to, from, spare        may spoil the spare register
@ fill_slots pointer, count        loads the first slots from memory, and may spoil r3-r7 and the
@                                  pointer. With step=!, the pointer ends after what was read.
@
@ None of these changes the flags. Slots on the stack begin at sp, so nothing may be pushed on them.

#include "common/base/names.h"

#if IMPL_USES_FPU
#include "common/arith/thumb/fpu.inc"

.macro callers_fpu_up_to instruction, last
    \instruction {s16-\last}
.endm

.macro open_slots count
    .set .Lslot_bytes, 0
    .if \count > 16
    .set .Lslot_bytes, 4 * (\count - 16)
    with_fpu_register (\count-1), callers_fpu_up_to, vpush
    .endif
.endm

.macro close_slots count
    .if \count > 16
    with_fpu_register (\count-1), callers_fpu_up_to, vpop
    .endif
.endm

.macro to_fpu from, to
    vmov    \to, \from
.endm

.macro get_slot register, n
    with_fpu_register \n, vmov, \register
.endm

.macro put_slot register, n
    with_fpu_register \n, to_fpu, \register
.endm

.macro get_slots a, b, n, m
    vmov    \a, \b, s\n, s\m
.endm

.macro put_slots a, b, n, m
    vmov    s\n, s\m, \a, \b
.endm

.macro copy_slot to, from, spare
    vmov.f32 s\to, s\from
.endm

.macro fill_fpu_up_to pointer, last
    vldm    \pointer, {s0-\last}
.endm

.macro fill_slots pointer, count, step=
    with_fpu_register (\count-1), fill_fpu_up_to, \pointer\step
.endm

#else

.macro open_slots count
    .set .Lslot_bytes, 4 * \count
    sub     sp, #4 * \count
.endm

.macro close_slots count
    add     sp, #4 * \count
.endm

.macro get_slot register, n
    ldr.w   \register, [sp, #4 * (\n)]
.endm

.macro put_slot register, n
    str.w   \register, [sp, #4 * (\n)]
.endm

.macro get_slots a, b, n, m
    ldrd    \a, \b, [sp, #4 * \n]
.endm

.macro put_slots a, b, n, m
    strd    \a, \b, [sp, #4 * \n]
.endm

.macro copy_slot to, from, spare
    get_slot \spare, \from
    put_slot \spare, \to
.endm

.macro fill_slots pointer, count, step=
    add     r3, sp, #0
    .rept \count / 4
    ldmia   \pointer!, {r4-r7}
    stmia   r3!, {r4-r7}
    .endr
    .rept \count % 4
    ldmia   \pointer!, {r4}
    stmia   r3!, {r4}
    .endr
.endm

#endif
