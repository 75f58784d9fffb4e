/* Writes a file whole, or not at all. */
#ifndef DEMO_COMMON_SAVE_FILE_H
#define DEMO_COMMON_SAVE_FILE_H

#include <stddef.h>

/* On failure errno has the cause, an older file is as it was, and no new one is left. A link is
 * followed, and a device or pipe is only written to. */
bool save_file(const char *path, const void *bytes, size_t size);

#endif
