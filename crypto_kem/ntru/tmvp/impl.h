#define IMPL tmvp
