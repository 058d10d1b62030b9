/* SPDX-License-Identifier: MIT */
@ small_from_draws: the signs that the shuffle's exchanges give, without finding any position.
@
@ Mark the places 0 to w - 1, and undo the exchanges from last to first: the marks end at the first
@ w positions. So step i is plane[i] = plane[x], plane[x] = 1, where x = draws[i] >= i. Steps 2w - 1
@ to w do that to a plane of -1s. The others do it to a plane of 1s, and only copy in the first
@ plane, since a 1 hides what lies under it.
@
@ The 32 steps of a batch have their i in one word, the batch's own. Every higher word goes through
@ all of them in a register, and reports what each step found. The own word follows.
@
@ In:     r1 = a list of draws.
@ Out:    r0 = a small, word-aligned.
@ Uses:   r0-r3, r12, flags. Saves r4-r11. No FPU.
@ Timing: no branch or address depends on the data.

#include "draws.h"
#include "common/arith/thumb/loop.inc"

@ The planes lie where the result will. The bits of each word are in reverse order, so that a
@ rotation by x gives the bit of x.
#define PLANE (LAC_N / 8)
#define MINUSES 0
#define PLUSES PLANE

@ A step's record. x lies in one of the two words of pair x / 64.
#define PAIR 0 /* BIT, rotated right by the number of the pair */
#define BIT 4 /* of x, in its word */
#define ODD 8 /* all ones if x lies in the second word */
#define FRESH 12 /* the low byte is not 0 if x was unmarked; bits 15 and 31 say that ODD changed */
#define FOUND 16 /* has BIT if x is marked in the plane that is only copied */
#define RECORD 20

@ The frame. A loop stores each step's result during the next step, and at first below the records.
#define WORDS 0 /* where the words in registers belong */
#define OWN 4 /* the own word, in bytes from the start of a plane */
#define MARKED 8 /* the plane that the batch marks */
#define RECORDS 20
#define SMALL (RECORDS + 32 * RECORD)
#define DRAWS (SMALL + 4) /* points past the batch's draws */

@ Writes the records of the 32 draws below r1, from the last to the first.
.macro make_records
    add     r0, sp, #RECORDS
    mov     r12, #1 << 31
    movs    r6, #0
    movs    r7, #0
    sub     lr, r1, #64
    .balign 4
1:  ldrh    r9, [r1, #-2]
    ldrh    r8, [r1, #-4]!
  .irp x, r9, r8
    ror     r3, r12, \x
    lsr     r2, \x, #6
    ror     r2, r3, r2
    sbfx    r4, \x, #5, #1
    eor     r5, r7, r4, lsl #15
    lsls    r7, r4, #15
    stm     r0!, {r2-r6}
  .endr
    cmp     r1, lr
    bne     1b
.endm

@ The words r4-r11 go through a step in pairs, and r2 is its PAIR as the first of them sees it.
@ Rotated left by a pair's index it is BIT for the pair of x, and some other bit for the rest.

@ Marks x in one pair of words, if it lies there.
@ Of each pair, `near` is the word that x would lie in. The two change places when ODD changes.
@ r1 is BIT. USADA8 adds to FRESH if the mark is new.
.macro mark_pair near, far, index, spare, sum
    sel     \spare, \far, \near
    sel     \far, \near, \far
  .if \index
    and     \near, r1, r2, ror #32 - \index
  .else
    and.w   \near, r1, r2
  .endif
    orr.w   \near, \near, \spare
    usada8  r3, \near, \spare, \sum
.endm

.macro mark_step pairs
    ldr.w   r1, [r0, #BIT]
    ldr     r12, [r0, #FRESH]
    ldr     r2, [r0], #RECORD
    str     r3, [r0, #FRESH - 2 * RECORD]
    ror     r2, r2, lr
    uadd16  r3, r12, r12
    mark_pair r4, r5, 0, r3, r12
    mark_pair r6, r7, 1, r12, r3
  .if \pairs == 4
    mark_pair r8, r9, 2, r12, r3
    mark_pair r10, r11, 3, r12, r3
  .endif
.endm

@ Returns the words of a pair to their own registers, if the last step left them exchanged.
.macro put_back near, far
    sel     r3, \far, \near
    sel     \far, \near, \far
    mov     \near, r3
.endm

.macro mark_finish pairs
    ldr     r1, [r0, #ODD - RECORD]
    str     r3, [r0, #FRESH - RECORD]
    uadd16  r1, r1, r1
    put_back r4, r5
    put_back r6, r7
  .if \pairs == 4
    put_back r8, r9
    put_back r10, r11
  .endif
    ldr     r0, [sp, #WORDS]
  .if \pairs == 4
    stm     r0!, {r4-r11}
  .else
    stm     r0!, {r4-r7}
  .endif
.endm

@ Looks x up in one pair of words of the plane that is only copied, and gathers the answer in r3.
@ The bits of r3 outside BIT are never read.
.macro look_pair even, odd, index
    sel     r1, \odd, \even
  .if \index
    and     r1, r1, r2, ror #32 - \index
    orr.w   r3, r3, r1
  .else
    and.w   r1, r1, r2
    orr     r3, r12, r1
  .endif
.endm

.macro look_step pairs
    ldr.w   r1, [r0, #ODD]
    ldr     r12, [r0, #FOUND]
    ldr     r2, [r0], #RECORD
    str     r3, [r0, #FOUND - 2 * RECORD]
    ror     r2, r2, lr
    uadd16  r1, r1, r1
    look_pair r4, r5, 0
    look_pair r6, r7, 1
  .if \pairs == 4
    look_pair r8, r9, 2
    look_pair r10, r11, 3
  .endif
.endm

.macro look_finish pairs
    str     r3, [r0, #FOUND - RECORD]
.endm

@ Takes the pairs of words below r1 through the batch. r2 is their plane. The low byte of lr brings
@ PAIR round to the first of them, and the rest of it counts.
.macro through_batch action, pairs, unroll
  .if \pairs == 4
    ldmdb   r1!, {r4-r11}
  .else
    ldmdb   r1!, {r4-r7}
  .endif
    str     r1, [sp, #WORDS]
    subs    r2, r2, r1
    movw    lr, #(32 / \unroll - 1) * 256 + 32
    add     lr, lr, r2, asr #3
    add     r0, sp, #RECORDS
    .balign 4
1:
  .rept \unroll
    \action\()_step \pairs
  .endr
    subs    lr, lr, #256
    bpl.w   1b
    \action\()_finish \pairs
.endm

@ Does `action` on all words above the own one, in the plane whose address is at `plane`. It may
@ take in the own word and lower ones too: no x lies lower, and own_word overrides the rest.
.macro higher_words action, plane
    ldr     r1, [sp, #\plane]
    adds    r1, #PLANE
2:  ldr     r2, [sp, #\plane]
    ldr     r0, [sp, #OWN]
    add     r0, r0, r2
    subs    r0, r1, r0
    cmp     r0, #4 + 16
    ble     3f
    through_batch \action, 4, 2
    ldr     r1, [sp, #WORDS]
    b       2b
3:  cmp     r0, #4
    ble     4f
    through_batch \action, 2, 1
4:
.endm

@ Takes the own word through one step.
@ r4 has the unmarked places of the own word, and r5 that word of the plane that is only copied.
@ r6 is the bit of i, r7 the first place above the word, and r1 points past the step's draw.
.macro own_step copying, index
    ldrh    r12, [r1, #-2 - 2 * \index]
    ldr     r2, [r0, #RECORD * \index + BIT]
    ldrb    r3, [r0, #RECORD * \index + FRESH]
  .if \copying
    ldr     lr, [r0, #RECORD * \index + FOUND]
    cmp     r12, r7
    ittt    lo
    movlo   lr, r5
  .else
    cmp     r12, r7
    itt     lo
  .endif
    andlo   r3, r4, r2
    biclo   r4, r2
    cmp     r3, #0
    it      ne
    orrne   r4, r4, r6, lsl #\index
  .if \copying
    tst     lr, r2
    it      ne
    orrne   r5, r5, r6, lsl #\index
  .endif
.endm

@ Takes the own word of the marked plane through the batch, and stores it at r9. It leaves OWN in
@ r8 and, if `copying`, the own word of the other plane in r5.
.macro own_word copying
    ldr     r8, [sp, #OWN]
    ldr     r1, [sp, #DRAWS]
    ldr     r9, [sp, #MARKED]
    add     r0, sp, #RECORDS
    movs    r4, #0
    movs    r5, #0
    movs    r6, #1
    lsl     r7, r8, #3
    adds    r7, #32
    .balign 4
1:
    own_step \copying, 0
    own_step \copying, 1
    adds    r0, #2 * RECORD
    subs    r1, #4
    lsls    r6, r6, #2
    bne     1b
    str     r1, [sp, #DRAWS]
    mvns    r4, r4
    add     r9, r9, r8
    str     r4, [r9]
.endm

function PRIVATE(small_from_draws)
    add     r1, r1, #2 * WEIGHT
    push    {r0, r1, r4-r11, lr}
    sub     sp, sp, #SMALL
    movs    r2, #0
    movs    r3, #0
    add     r1, r0, #2 * PLANE
1:  strd    r2, r3, [r1, #-8]!
    cmp     r1, r0
    bne     1b
    str     r0, [sp, #MARKED]
    mov     r8, #WEIGHT / 8 - 4

.Lbatch:
    str     r8, [sp, #OWN]
    ldr     r1, [sp, #DRAWS]
    make_records
    higher_words mark, MARKED
    ldr     r0, [sp, #OWN]
    cmp     r0, #LAC_W / 8
    blo     .Lpluses
    own_word copying=0
    cmp     r8, #LAC_W / 8
    bne     .Lnext
    ldr     r0, [sp, #SMALL]
    adds    r0, #PLUSES
    str     r0, [sp, #MARKED]
    b       .Lnext
.Lpluses:
    higher_words look, SMALL
    own_word copying=1
    str     r5, [r9, #MINUSES - PLUSES]
.Lnext:
    subs    r8, r8, #4
    bpl     .Lbatch

    @ The two planes become nonzero and minus.
    ldr     r0, [sp, #SMALL]
    add     r1, r0, #PLANE
1:  ldr     r2, [r0, #MINUSES]
    ldr     r3, [r0, #PLUSES]
    rbit    r2, r2
    rbit    r3, r3
    bics    r2, r3
    orrs    r3, r2
    str     r2, [r0, #PLANE]
    stm     r0!, {r3}
    cmp     r0, r1
    bne     1b
    add     sp, sp, #DRAWS + 4
    pop     {r4-r11, pc}
end_function PRIVATE(small_from_draws), stack=(DRAWS+4+36)
