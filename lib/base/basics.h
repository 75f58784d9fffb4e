/* Small things that every part of the library uses. */
#ifndef RP_BASE_BASICS_H
#define RP_BASE_BASICS_H

#include <replan/core.h>

/* The cost of a closed arc, and of a path that is not known. */
constexpr int64_t RP_INFINITE = INT64_MAX;
#define RP_COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define RP_MIN(a, b) ((a) < (b) ? (a) : (b))
#define RP_MAX(a, b) ((a) > (b) ? (a) : (b))

/* A hint that this memory will soon be read. It changes no result. GCC drops a function that does
 * nothing else, so write it in place. */
#define RP_PREFETCH(address) __builtin_prefetch(address)

/* Checks an invariant, never an argument. CMake's Debug builds define RP_ASSERTIONS. */
#if defined(RP_ASSERTIONS)
#include <assert.h>
#define RP_ASSERT(condition) assert(condition)
#else
#define RP_ASSERT(condition) ((void)sizeof(condition))
#endif

/* Passes on any status but RP_OK. */
#define RP_TRY(call)                                                                               \
    do {                                                                                           \
        const rp_status tried_ = (call);                                                           \
        if (tried_ != RP_OK) return tried_;                                                        \
    } while (0)

#endif
