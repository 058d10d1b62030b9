/* SPDX-License-Identifier: MIT */
/* Which code a build can run, by the compiler's macros. Make, CMake and the assembly all ask here.
 *
 * - NTRU_M4_HAS_word is defined if the CPU and the flags meet a need that mk/manifest.mk names: c,
 *   int32 (an int has 32 bits), dsp (the Thumb-2 assembly runs), fpu (the assembly may also keep
 *   data in the FPU), avr, x86_64 or aarch64.
 * - NTRU_M4_ELF is defined if objects are ELF files, whose stack frames the build can measure.
 * - NTRU_M4_OBSTACLE is the flag, as a string, that the assembly cannot honour.
 * - NTRU_M4_HELD_BACK is the flag, as a string, without which faster code would run.
 * - NTRU_M4_CORTEX_M is defined on any Cortex-M. NTRU_M4_SHORTFALL then says, as a string, why it
 *   lacks dsp or fpu, if it does.
 *
 * Some flags show in no macro. The build looks for those that mk/manifest.mk lists, and passes one
 * that it finds as NTRU_M4_BARS_ASSEMBLY or NTRU_M4_BARS_FPU. */
#ifndef NTRU_M4_ARCHITECTURE_H
#define NTRU_M4_ARCHITECTURE_H

#define NTRU_M4_HAS_c 1
#if __SIZEOF_INT__ >= 4
#define NTRU_M4_HAS_int32 1
#endif

#if defined(__x86_64__) && defined(__LP64__) && defined(__SSE2__) && !defined(__CYGWIN__)
#define NTRU_M4_HAS_x86_64 1
#elif defined(__AARCH64EL__) && defined(__LP64__) && defined(__ARM_NEON)
#define NTRU_M4_HAS_aarch64 1
#endif

#ifdef __ELF__
#define NTRU_M4_ELF 1
#endif

/* The Thumb assembly is little-endian, loads words from any address, holds absolute addresses, uses
 * every register, and neither signs return addresses nor marks the targets of branches. */
#if defined(NTRU_M4_BARS_ASSEMBLY)
#define NTRU_M4_OBSTACLE NTRU_M4_BARS_ASSEMBLY
#elif !defined(__thumb2__)
/* The flags below matter to the Thumb assembly alone. */
#elif defined(__ARM_BIG_ENDIAN)
#define NTRU_M4_OBSTACLE "-mbig-endian"
/* Before version 19, Clang leaves this macro out on bare metal even if no flag asks it to. */
#elif !defined(__ARM_FEATURE_UNALIGNED) && !(defined(__clang__) && __clang_major__ < 19)
#define NTRU_M4_OBSTACLE "-mno-unaligned-access"
#elif defined(__FDPIC__)
#define NTRU_M4_OBSTACLE "-mfdpic"
#elif defined(__PIE__)
#define NTRU_M4_OBSTACLE "-fPIE or -fpie"
#elif defined(__PIC__)
#define NTRU_M4_OBSTACLE "-fPIC or -fpic"
#elif defined(__ARM_ROPI)
#define NTRU_M4_OBSTACLE "-fropi"
#elif defined(__ARM_RWPI)
#define NTRU_M4_OBSTACLE "-frwpi"
#elif defined(__ARM_FEATURE_BTI_DEFAULT) || defined(__ARM_FEATURE_PAC_DEFAULT)
#define NTRU_M4_OBSTACLE "-mbranch-protection"
#elif !defined(__ARM_EABI__)
#define NTRU_M4_OBSTACLE "an -mabi other than aapcs"
#endif

#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#define NTRU_M4_CORTEX_M 1
#endif

#if !defined(__AVR__) && !(defined(NTRU_M4_CORTEX_M) && defined(__ARM_FEATURE_DSP))
/* This CPU has no assembly. */
#elif defined(NTRU_M4_OBSTACLE)
#define NTRU_M4_HELD_BACK NTRU_M4_OBSTACLE
#elif defined(__AVR__)
#define NTRU_M4_HAS_avr 1
#else
#define NTRU_M4_HAS_dsp 1
#if defined(__ARM_FP) && defined(NTRU_M4_BARS_FPU)
#define NTRU_M4_HELD_BACK NTRU_M4_BARS_FPU
#elif defined(__ARM_FP)
#define NTRU_M4_HAS_fpu 1
#endif
#endif

#if !defined(NTRU_M4_CORTEX_M) || defined(NTRU_M4_HAS_fpu)
/* There is nothing to explain. */
#elif !defined(__ARM_FEATURE_DSP)
#define NTRU_M4_SHORTFALL "this CPU lacks the DSP instructions"
#elif defined(NTRU_M4_HELD_BACK)
#define NTRU_M4_SHORTFALL "a flag rules out the tuned code"
#else
#define NTRU_M4_SHORTFALL "the tuned code needs an FPU, with the float ABI softfp or hard"
#endif

/* Even the portable C passes pointers to members, which must therefore be aligned. */
#ifndef __ASSEMBLER__
struct ntru_m4_alignment_probe {
    long long member;
};
__extension__ _Static_assert(__alignof__(struct ntru_m4_alignment_probe) >= __alignof__(long),
                             "ntru-m4 cannot be built with -fpack-struct");
#endif

#endif
