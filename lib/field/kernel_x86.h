/* How the compiler is told that a kernel's functions use the instructions of KERNEL_TARGET. */
#ifndef RP_FIELD_KERNEL_X86_H
#define RP_FIELD_KERNEL_X86_H

#include <immintrin.h>

#if defined(_MSC_VER)
/* In MSVC's mode, immintrin.h leaves out what the command line has not turned on. */
/* clang-format off */
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <avx512fintrin.h>
/* clang-format on */
#endif

#define KERNEL_FUNCTION [[gnu::target(KERNEL_TARGET), gnu::noinline]] static
#define KERNEL_INLINE [[gnu::target(KERNEL_TARGET), gnu::always_inline]] static inline
#define KERNEL_UNROLL _Pragma("GCC unroll 18")

#endif
