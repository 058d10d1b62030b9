/* Products with ternary operands, through the set's chain of splits (chain.S). */
#include "ring.h"
#include "thumb/ternary.h"

void mul_ternary(poly *r, const poly *a, const digits *t) {
    from_ternary(r, t);
    mul_q(r, a);
}
