@ ntru_m4_wipe_stack_thumb: zeroes the stack below the caller, and the scratch registers.
@
@ In:     r0 = bytes, which it rounds up to a multiple of 96.
@ Uses:   r0-r3, r12, flags, and s0-s15 if the build has an FPU. All but r12 end up zero.

#include "thumb.inc"

function ntru_m4_wipe_stack_thumb
    mov     r12, sp
    movs    r1, #0
    movs    r2, #0
    movs    r3, #0
#ifdef __ARM_FP
    .irp double, d0, d1, d2, d3, d4, d5, d6, d7
    vmov    \double, r1, r1
    .endr
1:  vpush   {s0-s11}
    vpush   {s0-s11}
#else
1:  .rept 8
    push    {r1-r3}
    .endr
#endif
    subs    r0, #96
    bgt     1b
    movs    r0, #0
    mov     sp, r12
    bx      lr
end_function ntru_m4_wipe_stack_thumb
