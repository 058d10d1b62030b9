/* SPDX-License-Identifier: MIT */
/* STM32F407VG. Only SRAM1 (112 KiB) is used, since SRAM2 and CCM are timed differently.
 * The stack comes first: when it overflows it leaves RAM and faults, and no data is harmed. */

MEMORY
{
    FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 1024K
    STACK (rw) : ORIGIN = 0x20000000, LENGTH = 64K
    DATA (rw)  : ORIGIN = ORIGIN(STACK) + LENGTH(STACK), LENGTH = 112K - LENGTH(STACK)
}

ENTRY(reset_handler)

stack_bottom = ORIGIN(STACK);
stack_top = ORIGIN(STACK) + LENGTH(STACK);

SECTIONS
{
    .text : {
        KEEP(*(.vectors))
        *(.text .text.*)
    } > FLASH

    .rodata : { *(.rodata .rodata.*) } > FLASH
    .ARM.exidx : { *(.ARM.exidx*) } > FLASH

    .data : ALIGN(4) {
        data_start = .;
        *(.data .data.*)
        data_end = .;
    } > DATA AT > FLASH
    data_image = LOADADDR(.data);

    .bss (NOLOAD) : ALIGN(4) {
        bss_start = .;
        *(.bss .bss.* COMMON)
        bss_end = .;
    } > DATA AT > DATA
}
