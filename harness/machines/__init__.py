"""One way to call a C function with buffers: on the simulator, this machine, AArch64 and AVR."""
