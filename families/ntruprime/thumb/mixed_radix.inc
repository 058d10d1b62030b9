/* SPDX-License-Identifier: MIT */
@ The plan of the mixed-radix code, worked out at assembly time. No figure here exceeds 31 bits.
@
@ The first four macros emit no code. Each yields values in symbols, which its caller must read or
@ pass on before it calls another.

#include "stream.inc"

#define RADIX_LIMIT (1 << 14)
#define PASSES 10

#if PRIME_P <= 1 << (PASSES - 1) || PRIME_P > 1 << PASSES
#error "p needs another number of passes"
#endif

@ Sheds bytes from a radix for as long as it reaches the limit.
@ Yields: .Lshed, the number of bytes, and .Lrest, the radix that they leave.
.macro shed radix, limit=RADIX_LIMIT
    .set .Lrest, \radix
    .set .Lshed, 0
  .rept 2
    .if .Lrest >= \limit
    .set .Lrest, (.Lrest + 255) / 256
    .set .Lshed, .Lshed + 1
    .endif
  .endr
  .if .Lrest >= \limit
    .error "a radix sheds more than two bytes"
  .endif
.endm

@ Describes the list that so many passes leave of p values.
@ Yields: .Lcount values of radix .Lradix, but for the last, whose radix is .Llast; and .Lbytes,
@         the number of bytes that those passes have shed.
.macro list_after passes, radix
    .set .Lcount, PRIME_P
    .set .Lradix, \radix
    .set .Llast, \radix
    .set .Lbytes, 0
  .rept \passes
    .if .Lcount % 2 == 0
    shed    (.Lradix * .Llast)
    .set .Llast, .Lrest
    .set .Lbytes, .Lbytes + .Lshed
    .endif
    shed    (.Lradix * .Lradix)
    .set .Lradix, .Lrest
    .set .Lcount, (.Lcount + 1) / 2
    .set .Lbytes, .Lbytes + (.Lcount - 1) * .Lshed
  .endr
.endm

@ Describes the one value that all the passes leave, and checks that it ends the string.
@ Yields: .Llast, its radix; .Lbytes, its place in the string; and .Lshed, its number of bytes.
.macro final_value radix, length
    list_after PASSES, \radix
    shed    .Llast, 2
  .if .Lbytes + .Lshed != \length
    .error "params.h gives another length for the mixed-radix code"
  .endif
.endm

@ Finds the least shift for which z / radix = (z reciprocal) >> (32 + shift), for all z < bound.
@ The reciprocal is rounded up, which adds z excess / radix to the product. The quotient is exact
@ if that is less than one step of z, so if z excess < 2^(32 + shift).
@ Yields: .Lreciprocal and .Lshift.
.macro reciprocal radix, bound
    .set .Lquotient, (1 << 30) / \radix
    .set .Lremainder, (1 << 30) % \radix
    .set .Lshift, -2
    .set .Lexact, 0
  .rept 16
    .if !.Lexact && .Lquotient < (1 << 30) - 1
    .set .Lquotient, 2 * .Lquotient + 2 * .Lremainder / \radix
    .set .Lremainder, 2 * .Lremainder % \radix
    .set .Lshift, .Lshift + 1
      .if .Lshift >= 0
    .set .Lexact, (\radix - .Lremainder) * (\bound / 65536 + 1) <= (65536 << .Lshift)
      .endif
    .endif
  .endr
  .if !.Lexact
    .error "no reciprocal of 31 bits is exact"
  .endif
    .set .Lreciprocal, .Lquotient + 1
.endm

@ Loads or stores `count` bytes, which may be 0, 1 or 2. `access` is ldr or str.
.macro shed_bytes access, count, operands:vararg
  .if \count == 1
    \access\()b \operands
  .elseif \count == 2
    \access\()h \operands
  .endif
.endm

@ Calls the one of name_0, name_1 and name_2 that is for so many bytes.
.macro call_for_shed name, shed
  .irp count, 0, 1, 2
    .if \shed == \count
    bl      \name\()_\count
    .endif
  .endr
.endm
