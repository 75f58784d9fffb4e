/* Which kernels this build has, and which of them this processor can run. */
#ifndef RP_GRID_PROCESSOR_H
#define RP_GRID_PROCESSOR_H

#include <replan/grid.h>

#if defined(__x86_64__) && defined(__GNUC__)
#define RP_HAS_X86_KERNELS 1
#elif defined(__aarch64__) && defined(__GNUC__)
#define RP_HAS_NEON_KERNEL 1
#endif

/* Turns RP_KERNEL_AUTO into the fastest kernel, and refuses one that cannot run here. */
rp_status rp_choose_kernel(rp_kernel *kernel);

#endif
