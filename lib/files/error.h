/* How a reader says why it refuses a file. Each of these accepts a null `error`. */
#ifndef RP_FILES_ERROR_H
#define RP_FILES_ERROR_H

#include <replan/files.h>

#include <stdio.h>

#include "base/basics.h"

/* Records a message, given as for printf, and has `status` as its value. */
#define RP_FILE_FAIL(error, status, at_line, ...)                                                  \
    ((error) ? ((error)->line = (at_line),                                                         \
                (void)snprintf((error)->message, sizeof(error)->message, __VA_ARGS__), (status))   \
             : (status))

static inline void rp_file_error_clear(rp_file_error *error) {
    if (error) *error = (rp_file_error){};
}

/* Returns `status`, after putting it into words if it is a failure that has no message yet. */
static inline rp_status rp_file_error_finish(rp_file_error *error, rp_status status) {
    if (status == RP_OK || !error || error->message[0]) return status;
    return RP_FILE_FAIL(error, status, 0, "%s", rp_status_text(status));
}

#endif
