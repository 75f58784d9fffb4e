/* Lets clang in MSVC's mode use MinGW's C library. Its headers are read first, as if by gcc; what
 * follows them sees a compiler that is not gcc. */
#pragma push_macro("_MSC_VER")
#undef _MSC_VER
#define __GNUC__ 4
#define __GNUC_MINOR__ 2

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <malloc.h>
#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#undef __GNUC__
#undef __GNUC_MINOR__
#undef __forceinline
#pragma pop_macro("_MSC_VER")

/* Clang's intrin.h declares this otherwise than MinGW does. The library never calls it. */
#define _setjmp msvc_setjmp
