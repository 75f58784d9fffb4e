/* How each compiler is told that a kernel's functions use the instructions of KERNEL_TARGET. */
#ifndef RP_FIELD_KERNEL_X86_H
#define RP_FIELD_KERNEL_X86_H

#include <immintrin.h>

#if defined(_MSC_VER) && defined(__clang__)
/* In MSVC's mode, immintrin.h leaves out what the command line has not turned on. */
/* clang-format off */
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <avx512fintrin.h>
/* clang-format on */
#endif

#if defined(__GNUC__) || defined(__clang__)
#define KERNEL_FUNCTION static __attribute__((target(KERNEL_TARGET), noinline))
#define KERNEL_INLINE static inline __attribute__((target(KERNEL_TARGET), always_inline))
#define KERNEL_UNROLL _Pragma("GCC unroll 18")
#else
#define KERNEL_FUNCTION static __declspec(noinline)
#define KERNEL_INLINE static __forceinline
#define KERNEL_UNROLL
#endif

#endif
