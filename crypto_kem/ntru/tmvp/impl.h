/* tmvp: every product mod q by Toeplitz splits over SIMD leaves. */
#define IMPL tmvp
#define IMPL_KECCAK ntru_m4_keccak_thumb
#define IMPL_WIPE_STACK ntru_m4_wipe_stack_thumb
#define IMPL_STACK_MARGIN 256
