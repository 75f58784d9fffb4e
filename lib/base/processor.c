#include "base/processor.h"

#include "base/basics.h"

#if defined(RP_HAS_X86_KERNELS) && defined(_MSC_VER)
#include <intrin.h>
#endif

const char *rp_kernel_name(rp_kernel kernel) {
    static const char *const names[] = {[RP_KERNEL_AUTO] = "auto",
                                        [RP_KERNEL_PLAIN] = "plain",
                                        [RP_KERNEL_NEON] = "neon",
                                        [RP_KERNEL_AVX2] = "avx2",
                                        [RP_KERNEL_AVX512] = "avx512"};
    return (size_t)kernel < RP_COUNT_OF(names) ? names[kernel] : nullptr;
}

/* Each version returns the fastest kernel that can run here. */
#if defined(RP_HAS_X86_KERNELS) && defined(_MSC_VER)
static bool has_all(uint64_t bits, uint64_t wanted) { return (bits & wanted) == wanted; }

[[gnu::target("xsave")]] static rp_kernel fastest_kernel() {
    enum { EAX, EBX, ECX, EDX, REGISTERS };
    const uint32_t osxsave_avx = 0x18000000, saves_ymm = 0x06, saves_zmm = 0xe6;
    /* Under /arch the compiler may use any instruction of a level, and not only a kernel's. */
    const uint32_t avx2_bmi1_bmi2 = 0x00000128, avx512_f_dq_cd_bw_vl = 0xd0030000;

    int leaf[REGISTERS];
    __cpuid(leaf, 0);
    if (leaf[EAX] < 7) return RP_KERNEL_PLAIN;
    __cpuid(leaf, 1);
    if (!has_all((uint32_t)leaf[ECX], osxsave_avx)) return RP_KERNEL_PLAIN;
    const uint64_t saved = (uint64_t)_xgetbv(0);
    __cpuidex(leaf, 7, 0);
    const uint32_t features = (uint32_t)leaf[EBX];
    if (!has_all(saved, saves_ymm) || !has_all(features, avx2_bmi1_bmi2)) return RP_KERNEL_PLAIN;
    return has_all(saved, saves_zmm) && has_all(features, avx512_f_dq_cd_bw_vl) ? RP_KERNEL_AVX512
                                                                                : RP_KERNEL_AVX2;
}
#elif defined(RP_HAS_X86_KERNELS)
static rp_kernel fastest_kernel() {
    __builtin_cpu_init(); /* in case this runs before the constructor that does so */
    if (!__builtin_cpu_supports("avx2")) return RP_KERNEL_PLAIN;
    return __builtin_cpu_supports("avx512f") ? RP_KERNEL_AVX512 : RP_KERNEL_AVX2;
}
#elif defined(RP_HAS_NEON_KERNEL)
static rp_kernel fastest_kernel() { return RP_KERNEL_NEON; }
#else
static rp_kernel fastest_kernel() { return RP_KERNEL_PLAIN; }
#endif

rp_status rp_choose_kernel(rp_kernel *kernel) {
    if (!rp_kernel_name(*kernel)) return RP_INVALID_ARGUMENT;
    if (*kernel == RP_KERNEL_PLAIN) return RP_OK;
    const rp_kernel fastest = fastest_kernel();
    if (*kernel == RP_KERNEL_AUTO) *kernel = fastest;
    const bool can_run =
        *kernel == fastest || (*kernel == RP_KERNEL_AVX2 && fastest == RP_KERNEL_AVX512);
    return can_run ? RP_OK : RP_UNSUPPORTED;
}
