/* SPDX-License-Identifier: MIT */
@ PendSV for threads.c. It saves what FreeRTOS's Cortex-M4F port saves, on the thread's own stack:
@ below the core's frame, s16-s31 if the thread has used the FPU, and then r4-r11 and EXC_RETURN.
@ FORGETS_FPU and GAP break it on purpose.

#ifndef GAP
#define GAP 0
#endif

    .syntax unified
    .thumb
    .fpu fpv4-sp-d16
    .text

    .equ FROM_THREAD, 4 @ bits of EXC_RETURN
    .equ WITHOUT_FPU, 16

.macro move_fpu instruction, skip
    tst     lr, #WITHOUT_FPU
    bne     9f
#ifdef FORGETS_FPU
    \skip   r0, #64
#else
    \instruction r0!, {s16-s31}
#endif
9:
.endm

    .global switch_threads
    .thumb_func
switch_threads:
    tst     lr, #FROM_THREAD
    bne     1f
    push    {r3-r11, lr} @ The main program waits on the main stack until both threads are done.
    movs    r0, #0
    b       2f
1:  mrs     r0, psp
    sub     r0, #GAP
    move_fpu vstmdb, sub
    stmdb   r0!, {r4-r11, lr}
2:  bl      next_thread
    cbz     r0, 3f
    ldmia   r0!, {r4-r11, lr}
    move_fpu vldmia, add
    add     r0, #GAP
    msr     psp, r0
    isb
    bx      lr
3:  pop     {r3-r11, pc}

@ A thread's function returns here, so that the thread has no frame of its own.
    .global parked
    .thumb_func
parked:
    b       .
