/* SPDX-License-Identifier: MIT */
#include "common/base/avr.inc"

function main
    sei
    jmp     idle
end_function main

; The machine stops at these two, and does their work itself.
function idle
    rjmp    idle
end_function idle

function randombytes
    ret
end_function randombytes
