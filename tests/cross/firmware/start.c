/* Starts QEMU's mps2-an386 board, and hands over to the C library. */
#include <stdint.h>

void start_c_library(void) __asm__("_start");

static void reset() {
    volatile uint32_t *const coprocessor_access = (volatile uint32_t *)0xe000ed88;
    /* NOLINTNEXTLINE(*FixedAddressDereference): it is a register */
    *coprocessor_access |= UINT32_C(0xf) << 20; /* the floating-point unit */
    __asm__ volatile("dsb\n isb");
    start_c_library();
}

[[gnu::section(".vectors")]] const struct {
    uintptr_t stack;
    void (*reset)(void);
} vectors = {0x20010000, reset};
