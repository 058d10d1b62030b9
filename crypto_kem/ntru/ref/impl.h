/* ref: portable constant-time C, and the twin against which the kernels are tested. */
#define IMPL ref
#define IMPL_KECCAK ntru_m4_keccak_portable
#define IMPL_WIPE_STACK wipe_stack_portable
#define IMPL_STACK_MARGIN 2048 /* generous, since the CPU and the compiler are unknown */
#define IMPL_UNROLL(times) times
#define IMPL_KEEPS_MESSAGE_PACKED 0
