/* tmvp: every product mod q by Toeplitz splits over SIMD leaves. */
#define IMPL tmvp
#include "thumb/choices.h"
