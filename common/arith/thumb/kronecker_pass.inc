/* SPDX-License-Identifier: MIT */
@ The loops of kronecker.inc. A *pass* is a local function that may use every register.
@ Inside the loops every instruction is wide, or one of a narrow pair, so none straddles a word.

kron_link   .req s26
kron_stop   .req s31                    @ the value of r0 at which a loop ends

@ A longer loop would save less in branches than its first round waits for the flash.
.set KRON_LOOP_BYTES, 704

.macro begin_pass name
local_function \name
    vmov    kron_link, lr
.endm

.macro end_pass name
    vmov    lr, kron_link
    bx      lr
end_function \name
.endm

.macro table_address register, table
    movw    \register, #:lower16:\table
    movt    \register, #:upper16:\table
.endm

@ These load or store a word by a wide instruction. Clang refuses `.w` on a negative offset, which
@ has no narrow form anyway.
.macro ldr_at register, base, offset
    wide_access ldr, \register, \base, \offset
.endm

.macro str_at register, base, offset
    wide_access str, \register, \base, \offset
.endm

.macro wide_access operation, register, base, offset
  .if \offset < 0
    \operation \register, [\base, #\offset]
  .else
    \operation\().w \register, [\base, #\offset]
  .endif
.endm

.macro set_each value, registers:vararg
  .irp register, \registers
    mov.w   \register, #\value
  .endr
.endm

.macro add_signed result, base, offset
  .if (\offset) < 0
    subw    \result, \base, #-(\offset)
  .else
    addw    \result, \base, #\offset
  .endif
.endm

@ Moves each listed pointer by `times` its listed stride.
.macro step_pointers times, pointer, stride, rest:vararg
    add_signed \pointer, \pointer, ((\times)*(\stride))
  .ifnb \rest
    step_pointers \times, \rest
  .endif
.endm

@ Runs the macros NAME_load, NAME_work and NAME_store for `count` words from `first` on, each of
@ about `bytes` of code. They find their word in .Lj, which counts from the pointers and is right
@ mod `period`. r0 moves by `stride` in a period, and other pointers follow with their strides.
@
@ A store is free straight after a load, so each waits for the next word's load. The first round
@ enters part of the way down. The carry flag survives, and r1 is scratch between words.
@ Afterwards the pointers have moved by .Lmoved words, and .Lj is the next word.
.macro sweep name, first, count, bytes, period, stride, pointers:vararg
    .set .Lrounds, ((\count) * \bytes + KRON_LOOP_BYTES - 1) / KRON_LOOP_BYTES
    .set .Lunroll, \count
    .set .Lmoved, 0
    .set .Lskip, 0
    .set .Lj, \first
  .if .Lrounds > 1
    .set .Lperiods, ((\count) + .Lrounds * (\period) - 1) / (.Lrounds * (\period))
    .set .Lunroll, .Lperiods * (\period)
    .set .Lrounds, ((\count) + .Lunroll - 1) / .Lunroll
    .set .Lskip, .Lrounds * .Lunroll - (\count)
    add_signed r1, r0, (.Lrounds*.Lperiods*(\stride))
    vmov    kron_stop, r1
    \name\()_load
    b.w     .Lenter\@
    .balign 4
.Lround\@:
  .endif
    .set .Lj, (\first) - .Lskip
  .rept .Lunroll
    \name\()_load
    .if .Lrounds > 1 || .Lj > \first
    sweep_store \name
    .endif
    .if .Lj == \first
.Lenter\@:
    .endif
    \name\()_work
    .set .Lj, .Lj + 1
  .endr
  .if .Lrounds > 1
    .ifnb \pointers
    step_pointers .Lperiods, \pointers
    .endif
    step_pointers .Lperiods, r0, \stride
    vmov    r1, kron_stop
    teq     r0, r1
    bne.w   .Lround\@
    .set .Lj, .Lj - .Lunroll
    .set .Lmoved, .Lrounds * .Lunroll
  .endif
    sweep_store \name
.endm

.macro sweep_store name
    .set .Lj, .Lj - 1
    \name\()_store
    .set .Lj, .Lj + 1
.endm

@ Runs word .Lj by itself, and goes on to the next.
.macro one_word name, arguments:vararg
    \name\()_load \arguments
    \name\()_work \arguments
    \name\()_store
    .set .Lj, .Lj + 1
.endm

@ Calls `action` on the registers, turned left by .Lj places. There are `count` of them.
.macro turned action, count, registers:vararg
    .set .Lturns, (.Lj + 16 * (\count)) % (\count)
    turn    \action, \registers
.endm

.macro turn action, head, rest:vararg
  .if .Lturns
    .set .Lturns, .Lturns - 1
    turn    \action, \rest, \head
  .else
    \action \head, \rest
  .endif
.endm
