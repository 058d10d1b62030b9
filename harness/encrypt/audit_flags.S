; read_flags: returns SREG, as the last call left it.

#include "common/base/avr.inc"

function read_flags
    in      r24, SREG
    ret
end_function read_flags
