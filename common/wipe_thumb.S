@ ntru_m4_wipe_stack_thumb and _fpu: zero the stack below the caller, and the scratch registers.
@
@ In:     r0 = bytes, which is rounded up to a multiple of 24, or of 48 with the FPU.
@ Uses:   r0-r3, r12, flags; and s0-s15 in the second. All but r12 end up zero.

#include "thumb.inc"

.macro begin_wipe name
function \name
    mov     r12, sp
    movs    r1, #0
    movs    r2, #0
    movs    r3, #0
    msr     APSR_nzcvqg, r1         @ nothing below would overwrite Q and GE
.endm

.macro end_wipe name
    movs    r0, #0
    mov     sp, r12
    bx      lr
end_function \name
.endm

begin_wipe ntru_m4_wipe_stack_thumb
1:  push    {r1-r3}
    push    {r1-r3}
    subs    r0, #24
    bgt     1b
end_wipe ntru_m4_wipe_stack_thumb

#ifdef __ARM_FP
#define BLOCK 48
#define RUN (8 * BLOCK)

begin_wipe ntru_m4_wipe_stack_fpu
    .irp double, d0, d1, d2, d3, d4, d5, d6, d7
    vmov    \double, r1, r1
    .endr
    @ Long runs spare the loop its overhead, and single blocks keep it from going too deep.
    b       2f
    .balign 4
1:  .rept RUN / BLOCK
    vpush   {s0-s11}
    .endr
2:  subs    r0, #RUN
    bgt.w   1b
    addw    r0, r0, #RUN
3:  vpush   {s0-s11}
    subs    r0, #BLOCK
    bgt     3b
end_wipe ntru_m4_wipe_stack_fpu
#endif
