#include "grid/processor.h"

#include "base/basics.h"

const char *rp_kernel_name(rp_kernel kernel) {
    static const char *const names[] = {[RP_KERNEL_AUTO] = "auto",
                                        [RP_KERNEL_PLAIN] = "plain",
                                        [RP_KERNEL_NEON] = "neon",
                                        [RP_KERNEL_AVX2] = "avx2",
                                        [RP_KERNEL_AVX512] = "avx512"};
    return (size_t)kernel < RP_COUNT_OF(names) ? names[kernel] : NULL;
}

static bool can_run(rp_kernel kernel) {
#if defined(RP_HAS_X86_KERNELS)
    __builtin_cpu_init(); /* in case this runs before the constructor that does so */
    if (kernel == RP_KERNEL_AVX2) return __builtin_cpu_supports("avx2");
    if (kernel == RP_KERNEL_AVX512) return __builtin_cpu_supports("avx512f");
#elif defined(RP_HAS_NEON_KERNEL)
    if (kernel == RP_KERNEL_NEON) return true;
#endif
    return kernel == RP_KERNEL_PLAIN;
}

rp_status rp_choose_kernel(rp_kernel *kernel) {
    if (!rp_kernel_name(*kernel)) return RP_INVALID_ARGUMENT;
    if (*kernel != RP_KERNEL_AUTO) return can_run(*kernel) ? RP_OK : RP_UNSUPPORTED;
    *kernel = RP_KERNEL_AVX512;
    while (!can_run(*kernel)) *kernel = (rp_kernel)(*kernel - 1);
    return RP_OK;
}
