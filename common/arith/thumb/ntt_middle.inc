/* SPDX-License-Identifier: MIT */
@ The passes between the edges: two or three merged layers, in place.
@
@ In:     r0 = the data, r1 = the twiddles of each block in turn, r12 = P.
@ Out:    r1 past those twiddles.
@ Uses:   a pass of radix 4 keeps its twiddles in r2, r3 and r8-r11; one of radix 8 in s0-s13.
@         s28 walks through the table, s29 marks the end, and s31 holds the return address.

.macro forward_4
    forward_butterfly r4, r6, r2, r3
    forward_butterfly r5, r7, r2, r3
    forward_butterfly r4, r5, r8, r9
    forward_butterfly r6, r7, r10, r11
.endm

.macro inverse_4
    inverse_butterfly r4, r5, r8, r9
    inverse_butterfly r6, r7, r10, r11
    inverse_butterfly r4, r6, r2, r3
    inverse_butterfly r5, r7, r2, r3
.endm

.macro forward_8
    forward_tree forward_node
.endm

.macro inverse_8
    inverse_tree inverse_node
    inverse_node 1, r4, r8, r5, r9, r6, r10, r7, r11
.endm

@ In a negacyclic transform, a node's inverse twiddle is minus that of its mirror image in the tree.
@ So a `mirrored` pass is an inverse one that reads a forward table, from its last block down.
.macro mirrored_butterfly a, b, w, quotient
    sub.w   \b, \b, \a
    add.w   \a, \b, \a, lsl #1
    barrett \b, \b, \w, \quotient
.endm

.macro mirrored_node k, pairs:vararg
    .if \k == 1
    fetch_twiddle 0
    .elseif \k < 4
    fetch_twiddle (4-\k)
    .else
    fetch_twiddle (10-\k)
    .endif
    each_pair mirrored_butterfly, \pairs
.endm

.macro mirrored_4
    mirrored_butterfly r4, r5, r10, r11
    mirrored_butterfly r6, r7, r8, r9
    each_pair mirrored_butterfly, r4, r6, r5, r7
.endm

.macro mirrored_8
    inverse_tree mirrored_node
    mirrored_node 1, r4, r8, r5, r9, r6, r10, r7, r11
.endm

@ Loads the twiddles of the next block. `way` is ia to go up the table, and db to go down.
.macro block_twiddles way, radix
    .if \radix == 4
    ldm\way r1!, {r2, r3, r8-r11}
    .else
    vldm\way r1!, {s0-s13}
    .endif
.endm

@ Takes one column through the macro `layers`. The first value of an inverse column is the plain
@ sum of all its inputs, and `reduce` keeps that from growing.
.macro middle_column layers, stride, reduce, registers:vararg
    column  ldr, r0, \stride, 0, \registers
    \layers
    .if \reduce
    vmov    lr, s27
    smmulr  lr, r4, lr
    mls     r4, lr, r12, r4
    .endif
    column  str, r0, \stride, 4, \registers
.endm

@ Defines a pass over `words` words, in blocks that have `radix` rows of `width` words. `direction`
@ is forward, inverse or mirrored.
.macro ntt_middle name, direction, radix, width, words, reduce=0
    local_function \name
    vmov    s31, lr
    vmov    s28, r1
    add_offset r1, r0, (4*\words)
    vmov    s29, r1
    .if \reduce
    load_constant r1, ((1<<32)/NTT_PRIME)
    vmov    s27, r1
    .endif
1:  vmov    r1, s28
    .ifc \direction, mirrored
    block_twiddles db, \radix
    .else
    block_twiddles ia, \radix
    .endif
    vmov    s28, r1
    add_offset r1, r0, (4*\width)
    .if \radix == 4                     @ short columns go two to an iteration
    .if \width % 2
    b.w     3f
    .endif
2:  middle_column \direction\()_4, (4*\width), \reduce, r4, r5, r6, r7
3:  middle_column \direction\()_4, (4*\width), \reduce, r4, r5, r6, r7
    .else
2:  middle_column \direction\()_8, (4*\width), \reduce, r4, r5, r6, r7, r8, r9, r10, r11
    .endif
    cmp.w   r0, r1
    bne.w   2b
    add_offset r0, r0, (4*\width*(\radix-1))
    vmov    r1, s29
    cmp.w   r0, r1
    bne.w   1b
    vmov    r1, s28
    vmov    lr, s31
    bx      lr
    end_function \name
.endm
