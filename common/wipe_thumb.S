@ ntru_m4_wipe_stack_thumb: zeroes the stack below the caller, and the scratch registers.
@
@ In:     r0 = bytes, which it rounds up to a multiple of 48.
@ Uses:   r0-r3, r12, flags, and s0-s15 if the build has an FPU. All but r12 end up zero.

#include "thumb.inc"

#define BLOCK 48
#define RUN (8 * BLOCK)

.macro push_block
#ifdef __ARM_FP
    vpush   {s0-s11}
#else
    .rept BLOCK / 12
    push    {r1-r3}
    .endr
#endif
.endm

function ntru_m4_wipe_stack_thumb
    mov     r12, sp
    movs    r1, #0
    movs    r2, #0
    movs    r3, #0
#ifdef __ARM_FP
    .irp double, d0, d1, d2, d3, d4, d5, d6, d7
    vmov    \double, r1, r1
    .endr
#endif
    @ Long runs spare the loop its overhead, and single blocks keep it from going too deep.
    b       2f
    .balign 4
1:  .rept RUN / BLOCK
    push_block
    .endr
2:  subs    r0, #RUN
    bgt.w   1b
    addw    r0, r0, #RUN
3:  push_block
    subs    r0, #BLOCK
    bgt     3b
    movs    r0, #0
    mov     sp, r12
    bx      lr
end_function ntru_m4_wipe_stack_thumb
