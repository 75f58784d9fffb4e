/* Asking for memory a little before it is needed, where the compiler has a way to. */
#ifndef RP_BASE_PREFETCH_H
#define RP_BASE_PREFETCH_H

#if defined(__GNUC__)
static inline void rp_prefetch(const void *address) { __builtin_prefetch(address); }
#else
static inline void rp_prefetch(const void *address) { (void)address; }
#endif

#endif
