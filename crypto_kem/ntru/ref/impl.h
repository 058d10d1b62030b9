#define IMPL ref
