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

/* Turns RP_KERNEL_AUTO into the fastest kernel, and refuses one that cannot run here. */
rp_status rp_choose_kernel(rp_kernel *kernel);

#endif
