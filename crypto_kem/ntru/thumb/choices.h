/* What the tuned implementations' impl.h have in common. */
#define IMPL_KECCAK ntru_m4_keccak_thumb
#define IMPL_WIPE_STACK ntru_m4_wipe_stack_thumb
#define IMPL_STACK_MARGIN 256
