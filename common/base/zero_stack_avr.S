/* SPDX-License-Identifier: MIT */
; ntru_m4_wipe_stack_avr: zeroes the stack below the caller, and the scratch registers.
;
; In:     r25:r24 = bytes. It zeroes up to 16 more.
; Uses:   r0, r18-r27, Z and the flags. None of them ends up with anything that it held.

#include "avr.inc"

#define RUN 16

function ntru_m4_wipe_stack_avr
    in      ZL, SPL
    in      ZH, SPH
1:  .rept RUN
    push    ZERO
    .endr
    sbiw    r24, RUN
    brpl    1b
    .irp register, r18, r19, r20, r21, r22, r23, r24, r25, XL, XH
    sub     \register, \register
    .endr
    clt
    set_sp  ZL, ZH
    ret
end_function ntru_m4_wipe_stack_avr
