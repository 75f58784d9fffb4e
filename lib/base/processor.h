/* Which kernels this build has, and which of them this processor can run. */
#ifndef RP_BASE_PROCESSOR_H
#define RP_BASE_PROCESSOR_H

#include <replan/grid.h>

#if defined(__MINGW32__) && !defined(__clang__) && !defined(RP_UNALIGNED_VECTOR_MOVES)
/* gcc for Windows spills AVX registers by aligned moves to a stack that it does not align (its bug
 * 54412). The build defines this name once it has told the assembler to use unaligned ones. */
#elif defined(__x86_64__) && !defined(_M_ARM64EC)
#define RP_HAS_X86_KERNELS 1
#elif defined(__aarch64__) && defined(__GNUC__)
#define RP_HAS_NEON_KERNEL 1
#endif

/* For portable code that is compiled a second time, for AVX2. Where there is none, the second copy
 * is never called, and the compiler drops it. */
#if defined(RP_HAS_X86_KERNELS)
#define RP_WITH_AVX2 [[gnu::target("avx2"), gnu::flatten]]
static inline bool rp_has_avx2(rp_kernel kernel) { return kernel >= RP_KERNEL_AVX2; }
#else
#define RP_WITH_AVX2
static inline bool rp_has_avx2(rp_kernel) { return false; }
#endif

/* Turns RP_KERNEL_AUTO into the fastest kernel, and refuses one that cannot run here. */
rp_status rp_choose_kernel(rp_kernel *kernel);

#endif
