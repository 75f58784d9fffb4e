#define SIMDE_ENABLE_NATIVE_ALIASES
#define SIMDE_NO_NATIVE
#include <simde/arm/neon.h>

#define KERNEL_NAME emulated_neon
#define KERNEL_FUNCTION static
#define KERNEL_INLINE static
#define KERNEL_UNROLL

#include "field/kernel_neon.c"
