/* SPDX-License-Identifier: MIT */
; ntru_m4_sha256_avr: the SHA-256 core of sha256.h (FIPS 180-4, 6.2.2).
;
; In:     r25:r24 = state[8]; r23:r22 = blocks; r21:r20 = count > 0. Any alignment.
; Method: four passes of 16 rounds. Between them, the 16 words of the schedule are renewed in place.
;         a and e to h live in registers. Each round stores its a one slot further up the frame,
;         where the next three find it as b, c and d. Rotations by whole bytes are only renamings.
; Frame:  slots of two words, the first for a working variable and the second for the schedule:
;         d, W0; c, W1; b, W2; a, W3; and so on. Every use is then within reach of Y + 63.
; Uses:   r0, r18-r27, r30, r31, flags. Saves r2-r17, r28, r29. 170 bytes of stack, with the return
;         address. The constants must lie in the first 64 KiB of flash, as .progmem does.
; Timing: no branch or address depends on the data.

#include "common/base/avr.inc"

#define WORD 4
#define SLOT (2 * WORD)
#define PASS (16 * SLOT)

; Offsets in the frame. Y moves up a slot with each round, so it ends a pass at PASS.
#define AT_D (0 * SLOT)
#define AT_C (1 * SLOT)
#define AT_B (2 * SLOT)
#define AT_A (3 * SLOT)
#define AT_E (4 * SLOT) /* e to h are here only between passes */
#define AT_W(t) ((t) * SLOT + WORD)

; Offsets from PASS, in the gaps after the schedule. Its word 16 takes the first gap.
#define STATE AT_W(1)
#define BLOCKS (STATE + 2)
#define COUNT AT_W(2)
#define FRAME (PASS + COUNT + 2)

; A word is named by the number of the lowest of its four registers.
#define BYTE(word, i) ((word) + (i) % WORD)
#define A 2
#define E 6
#define F 10
#define G 14
#define H 18
#define SUM 22
#define TIMES_8 r26
#define TIMES_32 r27

; The same registers, while the schedule is renewed.
#define W_EVEN 2
#define W_ODD 6
#define W_OLD 10
#define SHIFTED 14
#define NEXT_CONSTANT r18
#define NOUGHT r20
#define PASS_END r21 /* its low byte */
#define WRAP_0 r26
#define WRAP_1 r27

.macro load word, pointer, offset
  .irp i, 0, 1, 2, 3
    ldd     \word + \i, \pointer + \offset + \i
  .endr
.endm

.macro store word, pointer, offset
  .irp i, 0, 1, 2, 3
    std     \pointer + \offset + \i, \word + \i
  .endr
.endm

.macro copy to, from
    movw    \to, \from
    movw    \to + 2, \from + 2
.endm

; Adds byte i of a word, with the carry of those before it.
.macro add_byte i, to, from
  .if \i == 0
    add     \to, \from
  .else
    adc     \to, \from
  .endif
.endm

; to += ROTR^(8 * bytes)(from).
.macro add_word to, from, bytes=0
  .irp i, 0, 1, 2, 3
    add_byte \i, (\to + \i), BYTE(\from, \i + \bytes)
  .endr
.endm

; to += a word in memory. Uses r0.
.macro add_loaded to, pointer, offset
  .irp i, 0, 1, 2, 3
    ldd     r0, \pointer + \offset + \i
    add_byte \i, (\to + \i), r0
  .endr
.endm

; to = to OP ROTR^(8 * bytes)(from).
.macro bitwise op, to, from, bytes=0
  .irp i, 0, 1, 2, 3
    \op     \to + \i, BYTE(\from, \i + \bytes)
  .endr
.endm

; Shifts left by one bit, into the carry.
.macro shift_left word
    lsl     \word
    rol     \word + 1
    rol     \word + 2
    rol     \word + 3
.endm

; Shifts right by one bit, into the carry. With first=ror, the old carry enters at the top.
.macro shift_right word, first=lsr
    \first  \word + 3
    ror     \word + 2
    ror     \word + 1
    ror     \word
.endm

.macro rotate_left word, zero
    shift_left \word
    adc     \word, \zero
.endm

; Rotates SUM right by one bit. The lowest bit of r1 must be that of SUM; r1 is shifted along.
.macro rotate_sum_right
    lsr     r1
    shift_right SUM, ror
.endm

; SUM = ROTR^(8 - k)(x) ^ ROTR^(8 * bytes)(x), where factor = 2^k. Leaves its lowest k bits in r1.
.macro begin_big_sigma x, factor, bytes
    mul     \x + 1, \factor
    movw    SUM, r0
    mul     \x + 3, \factor
    movw    SUM + 2, r0
    mul     \x + 2, \factor
    eor     SUM + 1, r0
    eor     SUM + 2, r1
    mul     \x, \factor
    eor     SUM + 3, r0
    eor     r1, \x + \bytes
    eor     SUM, r1
  .irp i, 1, 2, 3
    eor     SUM + \i, BYTE(\x, \i + \bytes)
  .endr
.endm

; SUM + carry = Sigma0(x) = ROTL^2(ROTL^1(ROTR^5(x) ^ ROTR^16(x)) ^ ROTR^24(x)).
.macro big_sigma0 x
    begin_big_sigma \x, TIMES_8, 2
    clr     r1
    rotate_left SUM, r1
    bitwise eor, SUM, \x, 3
    rotate_left SUM, r1
    shift_left SUM
.endm

; SUM = Sigma1(x) = ROTR^1(ROTR^2(ROTR^3(x) ^ ROTR^8(x)) ^ ROTR^24(x)).
.macro big_sigma1 x
    begin_big_sigma \x, TIMES_32, 1
    rotate_sum_right
    rotate_sum_right
    bitwise eor, SUM, \x, 3
    eor     r1, \x + 3
    rotate_sum_right
.endm

; Does round t, counting from Y. The registers of e and f swap roles, and so do those of g and h.
.macro round t, e, f, g, h
    store   A, Y, (\t * SLOT + AT_A)
    big_sigma0 A
  .irp i, 0, 1, 2, 3                    ; Maj = b ^ ((a ^ b) & (c ^ b)), and A = T2
    ldd     r0, Y + \t * SLOT + AT_B + \i
    ldd     r1, Y + \t * SLOT + AT_C + \i
    eor     A + \i, r0
    eor     r1, r0
    and     A + \i, r1
    eor     A + \i, r0
    adc     A + \i, SUM + \i
  .endr

    big_sigma1 \e
    add_word SUM, \h
    copy    \h, \f
    bitwise eor, \f, \g                 ; Ch = g ^ (e & (f ^ g))
    bitwise and, \f, \e
    bitwise eor, \f, \g
    add_word SUM, \f
    add_loaded SUM, Y, AT_W(\t)
  .irp i, 0, 1, 2, 3                    ; SUM = T1
    lpm     r0, Z+
    add_byte \i, (SUM + \i), r0
  .endr

    add_word A, SUM
    load    \f, Y, (\t * SLOT + AT_D)
    add_word \f, SUM
.endm

; The small sigmas shift where they should rotate. One product restores the bits that fell out.

; SUM = ROTL^8(sigma0(x)) = ROTL^1(x) ^ ROTR^10(x) ^ ROTL^8(SHR^3(x)).
.macro small_sigma0 x
    copy    SUM, \x
    rotate_left SUM, NOUGHT
    copy    SHIFTED, \x
    shift_right SHIFTED
    shift_right SHIFTED
    bitwise eor, SUM, SHIFTED, 1
    mul     \x, WRAP_0
    eor     SUM + 2, r0
    shift_right SHIFTED
    bitwise eor, SUM, SHIFTED, 3
.endm

; SUM = sigma1(x) = ROTR^17(x) ^ SHR^10(x) ^ ROTR^19(x). Destroys x. The two terms of the product
; meet only in the top bit of its low byte, where a sum is an exclusive or.
.macro small_sigma1 x
    mul     \x, WRAP_1
    shift_right \x
    movw    SUM, \x + 2
    movw    SUM + 2, \x
    eor     SUM + 1, r0
    shift_right \x
  .irp i, 0, 1, 2
    eor     SUM + \i, \x + \i + 1
  .endr
    shift_right \x
    bitwise eor, SUM, \x, 2
.endm

; Renews word t, counting from Y, whose old value is in W_OLD. `w` goes from the word two before
; the new one to the new one. The word seven before is at Z + at_w7.
.macro expand t, w, at_w7
    small_sigma1 \w
    load    \w, Z, \at_w7
    add_word \w, SUM
    add_word \w, W_OLD
    load    W_OLD, Y, AT_W(\t + 1)
    small_sigma0 W_OLD
    add_word \w, SUM, 1
    store   \w, Y, AT_W(\t)
.endm

; The register pair low, high += bytes.
.macro advance low, high, bytes
    subi    \low, lo8(-(\bytes))
    sbci    \high, hi8(-(\bytes))
.endm

; Runs `action word, index in the state, offset in the frame` on each variable in registers.
.macro each_in_registers action
    \action A, 0, AT_A
    \action E, 4, AT_E
    \action F, 5, (AT_E + SLOT)
    \action G, 6, (AT_E + 2 * SLOT)
    \action H, 7, (AT_E + 3 * SLOT)
.endm

; Runs an action on each variable in the frame. These pass through SUM.
.macro each_in_frame action
    \action SUM, 1, AT_B
    \action SUM, 2, AT_C
    \action SUM, 3, AT_D
.endm

; These four actions expect Z to point at the state.
.macro state_to_register word, index, offset
    load    \word, Z, (WORD * \index)
.endm

.macro state_to_frame word, index, offset
    load    \word, Z, (WORD * \index)
    store   \word, Y, \offset
.endm

.macro register_into_state word, index, offset
    add_loaded \word, Z, (WORD * \index)
    store   \word, Z, (WORD * \index)
.endm

.macro frame_into_state word, index, offset
    load    \word, Y, \offset
    register_into_state \word, \index, \offset
.endm

; These three actions expect Z to point at the start of the frame.
.macro spill word, index, offset
    store   \word, Z, \offset
.endm

.macro move_down word, index, offset
    load    \word, Y, \offset
    store   \word, Z, \offset
.endm

.macro reload word, index, offset
    load    \word, Y, \offset
.endm

    .section .progmem.ntru_m4_sha256_avr, "a", @progbits
    .type   round_constants, @object
round_constants:
#define ROW(...) .long __VA_ARGS__
#include "common/hash/sha256_constants.inc"
    .size   round_constants, . - round_constants

function ntru_m4_sha256_avr
    save    2, 17
    save    28, 29
    in      YL, SPL
    in      YH, SPH
    advance YL, YH, -FRAME
    set_sp  YL, YH
    adiw    YL, 1
    movw    ZL, r24
    movw    XL, r22

.Lblock:                                ; Y = the frame, Z = state, X = blocks, r21:r20 = count
    ldi     r22, 16 / 4
1:
  .irp t, 0, 1, 2, 3
    .irp i, 3, 2, 1, 0
    ld      r0, X+
    std     Y + AT_W(\t) + \i, r0
    .endr
  .endr
    adiw    YL, 4 * SLOT
    dec     r22
    brne    1b
    std     Y + STATE, ZL
    std     Y + STATE + 1, ZH
    std     Y + BLOCKS, XL
    std     Y + BLOCKS + 1, XH
    std     Y + COUNT, r20
    std     Y + COUNT + 1, r21
    advance YL, YH, -PASS
    each_in_registers state_to_register
    each_in_frame state_to_frame
    ldi     ZL, lo8(round_constants)
    ldi     ZH, hi8(round_constants)

.Lpass:                                 ; Y = the frame, Z = the next constant
    ldi     TIMES_8, 8
    ldi     TIMES_32, 32
.Lrounds:
    round   0, E, F, G, H
    round   1, F, E, H, G
    adiw    YL, 2 * SLOT
    ldi     SUM, lo8(round_constants)
    sub     SUM, ZL
    andi    SUM, 16 * WORD - 1
    breq    1f
    rjmp    .Lrounds
1:  cpi     ZL, lo8(round_constants + 64 * WORD)
    brne    1f
    rjmp    .Lblock_end

1:  movw    XL, ZL
    movw    ZL, YL
    advance ZL, ZH, -PASS
    each_in_registers spill
    each_in_frame move_down
    movw    NEXT_CONSTANT, XL
    mov     PASS_END, YL
    clr     NOUGHT
    ldi     WRAP_0, 1 << (8 - 2)
    ldi     WRAP_1, (1 << (8 - 1)) + (1 << (8 - 3))
    movw    YL, ZL
    advance ZL, ZH, (8 * SLOT)
    load    W_OLD, Y, AT_W(0)
    load    W_EVEN, Z, AT_W(14 - 8)
    load    W_ODD, Z, AT_W(15 - 8)
.Lschedule:                             ; Z is 8 slots ahead of Y, modulo 16
    expand  0, W_EVEN, AT_W(1)
    adiw    ZL, 2 * SLOT
    cp      ZL, PASS_END
    brne    1f
    advance ZL, ZH, -PASS               ; Z wraps. Y cannot, so it gets the new word 0 as word 16.
    load    SUM, Z, AT_W(0)
    advance ZL, ZH, PASS
    store   SUM, Z, AT_W(0)
    advance ZL, ZH, -PASS
1:  expand  1, W_ODD, AT_W(0)
    adiw    YL, 2 * SLOT
    cpse    YL, PASS_END
    rjmp    .Lschedule
    advance YL, YH, -PASS
    movw    ZL, NEXT_CONSTANT
    each_in_registers reload
    rjmp    .Lpass

.Lblock_end:                            ; Y = the frame + PASS
    ldd     ZL, Y + STATE
    ldd     ZH, Y + STATE + 1
    each_in_registers register_into_state
    each_in_frame frame_into_state
    ldd     XL, Y + BLOCKS
    ldd     XH, Y + BLOCKS + 1
    ldd     r20, Y + COUNT
    ldd     r21, Y + COUNT + 1
    advance r20, r21, -1
    breq    1f
    advance YL, YH, -PASS
    rjmp    .Lblock

1:  adiw    YL, FRAME - PASS - 1
    set_sp  YL, YH
    restore 28, 29
    restore 2, 17
    clr     ZERO
    ret
end_function ntru_m4_sha256_avr, stack=170
