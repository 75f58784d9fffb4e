#include "common/save_file.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_and_close(FILE *file, const void *bytes, size_t size) {
    if (!file) return false;
    const bool written = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

/* Removes what a failed write made, even behind a link. False, with errno as it was. */
static bool discard(const char *path) {
    const int cause = errno;
    char target[PATH_MAX];
    if (realpath(path, target)) (void)unlink(target);
    errno = cause;
    return false;
}

static bool create(const char *path, const void *bytes, size_t size) {
    FILE *const file = fopen(path, "wb");
    return file && (write_and_close(file, bytes, size) || discard(path));
}

/* The draft lies beside the old file, since a rename cannot leave its file system. */
static bool replace(const char *path, mode_t mode, const void *bytes, size_t size) {
    static const char draft_name[] = ".replan-XXXXXX";
    char target[PATH_MAX], draft[PATH_MAX + sizeof draft_name];
    /* A rename would replace even a file that is read-only. */
    if (!realpath(path, target) || access(target, W_OK) != 0) return false;
    const int folder_size = (int)(strrchr(target, '/') + 1 - target);
    (void)snprintf(draft, sizeof draft, "%.*s%s", folder_size, target, draft_name);
    const int descriptor = mkstemp(draft);
    if (descriptor < 0) return false;
    (void)fchmod(descriptor, mode & 0777); /* some file systems have no modes */
    (void)close(descriptor);
    return (write_and_close(fopen(draft, "wb"), bytes, size) && rename(draft, target) == 0) ||
           discard(draft);
}

bool save_file(const char *path, const void *bytes, size_t size) {
    /* Or a limit on the size of files would end the program before it could tidy up. */
    (void)signal(SIGXFSZ, SIG_IGN);
    struct stat old;
    if (stat(path, &old) != 0) return errno == ENOENT && create(path, bytes, size);
    if (S_ISREG(old.st_mode)) return replace(path, old.st_mode, bytes, size);
    return write_and_close(fopen(path, "wb"), bytes, size);
}
