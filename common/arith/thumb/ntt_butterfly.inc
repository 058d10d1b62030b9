/* SPDX-License-Identifier: MIT */
@ Butterflies mod a prime P, on signed words that are only ever partly reduced.
@
@ A twiddle is a pair: w in (-P/2, P/2), and its quotient round(2^32 w / P). Then
@ x w - P round(x quotient / 2^32) is congruent to x w, and at most P/2 + |x| P / 2^33 in size
@ (Barrett). That fits a word, so only the low words of its two products are computed.
@ r12 holds P, and lr is scratch.

@ x = y w
.macro barrett x, y, w, quotient
    smmulr  lr, \y, \quotient
    mul     \x, \y, \w
    mls     \x, lr, r12, \x
.endm

@ (a, b) = (a + b, a - b)
.macro plain_butterfly a, b
    sub.w   \b, \a, \b
    rsb     \a, \b, \a, lsl #1
.endm

@ (a, b) = (a + b w, a - b w), after Cooley and Tukey. A `small` b needs no reduction.
.macro forward_butterfly a, b, w, quotient, small=0
    .if \small
    mls     \b, \b, \w, \a
    .else
    smmulr  lr, \b, \quotient
    mls     \b, \b, \w, \a
    mla     \b, lr, r12, \b
    .endif
    rsb     \a, \b, \a, lsl #1
.endm

@ (a, b) = (a + b, (a - b) w), after Gentleman and Sande.
.macro inverse_butterfly a, b, w, quotient
    plain_butterfly \a, \b
    barrett \b, \b, \w, \quotient
.endm

@ With w a cube root of 1: (a, c, b) = a + b u + c u^2 at u = 1, w and w^2.
@ If `plus` and `minus` are swapped, it takes -c for c.
.macro triple_butterfly a, b, c, w, quotient, plus=add, minus=sub, small=0
    \minus\().w lr, \b, \c
    \plus\().w \b, \b, \c
    \minus\().w \c, \a, \c
    mla     \c, lr, \w, \c              @ w^2 = -1 - w
    .if !\small
    smmulr  lr, lr, \quotient
    mls     \c, lr, r12, \c
    .endif
    rsb     lr, \b, \a, lsl #1          @ the three results add up to 3a
    add.w   \a, \a, \b
    sub.w   \b, lr, \c
.endm

@ Does three merged layers on r4-r11, as a tree of seven nodes: node k splits into 2k and 2k + 1.
@ `node` is a macro, perhaps with its first arguments. It is given a node's number and its pairs of
@ registers.
.macro forward_tree node
    \node   1, r4, r8, r5, r9, r6, r10, r7, r11
    \node   2, r4, r6, r5, r7
    \node   3, r8, r10, r9, r11
    tree_leaves "\node"
.endm

@ Walks that tree from the leaves up, and leaves out the root.
.macro inverse_tree node
    tree_leaves "\node"
    \node   2, r4, r6, r5, r7
    \node   3, r8, r10, r9, r11
.endm

.macro tree_leaves node
    \node   4, r4, r5
    \node   5, r6, r7
    \node   6, r8, r9
    \node   7, r10, r11
.endm

@ Applies a butterfly to each pair of registers, with the twiddle in r2 and r3.
.macro each_pair butterfly, a, b, rest:vararg
    \butterfly \a, \b, r2, r3
    .ifnb \rest
    each_pair \butterfly, \rest
    .endif
.endm

@ Copies a twiddle to r2 and r3. `place` counts the twiddles that wait in the FPU, from s0.
.macro fetch_twiddle place
    with_fpu_register (2*\place), vmov, r2
    with_fpu_register (2*\place+1), vmov, r3
.endm

.macro forward_node k, pairs:vararg
    fetch_twiddle (\k-1)
    each_pair forward_butterfly, \pairs
.endm

.macro inverse_node k, pairs:vararg
    fetch_twiddle (\k-1)
    each_pair inverse_butterfly, \pairs
.endm
