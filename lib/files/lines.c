/* The half of text.h that turns a file into lines. It holds only a little of the file at once. */
#include "files/text.h"

#include <errno.h>
#include <string.h>

enum { CHUNK_SIZE = 1 << 16, LONGEST_LINE = 2 * RP_GRID_MAX_SIDE };

static rp_status refuse_as_unreadable(rp_text *text) {
    return RP_FILE_FAIL(text->error, RP_UNREADABLE_FILE, 0, "%s", strerror(errno));
}

static void close_file(rp_text *text) {
    if (text->file) (void)fclose(text->file); /* it was only read, so nothing can be lost */
    text->file = nullptr;
}

/* Moves what is unread to the front of the buffer, and fills the rest from the file. */
static rp_status read_more(rp_text *text) {
    const size_t kept = rp_span_size(text->unread);
    if (kept > LONGEST_LINE)
        return RP_FILE_FAIL(text->error, RP_TOO_LARGE, text->line_number + 1,
                            "the line is longer than %d bytes", LONGEST_LINE);
    if (kept > 0) memmove(text->buffer.items, text->unread.begin, kept);
    if (!RP_ARRAY_RESERVE(&text->memory, text->buffer, kept + CHUNK_SIZE / 2))
        return RP_OUT_OF_MEMORY;

    char *const front = text->buffer.items;
    const size_t room = text->buffer.capacity - kept;
    const size_t got = fread(front + kept, 1, room, text->file);
    if (ferror(text->file)) return refuse_as_unreadable(text);
    if (got < room) close_file(text);
    text->unread = (rp_span){front, front + kept + got};
    return RP_OK;
}

static const char *find(rp_span span, char wanted) {
    return memchr(span.begin, wanted, rp_span_size(span));
}

static bool skip_prefix(rp_span *span, const char *prefix) {
    const size_t size = strlen(prefix);
    if (rp_span_size(*span) < size || memcmp(span->begin, prefix, size) != 0) return false;
    span->begin += size;
    return true;
}

static rp_status begin_reading(rp_text *text) {
    if (skip_prefix(&text->unread, "\xff\xfe") || skip_prefix(&text->unread, "\xfe\xff"))
        return RP_TEXT_MALFORMED(text, "the file is in UTF-16; save it as UTF-8");
    skip_prefix(&text->unread, RP_BYTE_ORDER_MARK);
    text->newline = !find(text->unread, '\n') && find(text->unread, '\r') ? '\r' : '\n';
    return RP_OK;
}

rp_status rp_text_open(rp_text *text, rp_text_source source, rp_allocator allocator,
                       rp_file_error *error) {
    *text = (rp_text){.error = error};
    rp_file_error_clear(error);
    RP_TRY(rp_memory_init(&text->memory, allocator));
    if (!source.path && !source.bytes) return RP_INVALID_ARGUMENT;

    const char *const bytes = source.bytes ? source.bytes : "";
    text->unread = (rp_span){bytes, bytes + source.size};
    if (source.path) {
        text->file = fopen(source.path, "rb");
        if (!text->file) return refuse_as_unreadable(text);
        if (!RP_ARRAY_RESERVE(&text->memory, text->buffer, CHUNK_SIZE)) return RP_OUT_OF_MEMORY;
        RP_TRY(read_more(text));
    }
    return begin_reading(text);
}

rp_status rp_text_close(rp_text *text, rp_status status) {
    close_file(text);
    RP_ARRAY_RELEASE(&text->memory, text->buffer);
    return rp_file_error_finish(text->error, text->failure != RP_OK ? text->failure : status);
}

/* What a reader then finds missing is not the cause, so its message must go nowhere. */
static void end_early(rp_text *text, rp_status cause) {
    text->failure = rp_file_error_finish(text->error, cause);
    text->error = nullptr;
}

static bool take_line(rp_text *text) {
    const char *newline = find(text->unread, text->newline);
    while (!newline && text->file) {
        const rp_status status = read_more(text);
        if (status != RP_OK) {
            end_early(text, status);
            return false;
        }
        newline = find(text->unread, text->newline);
    }
    if (text->unread.begin == text->unread.end) return false;
    text->line = (rp_span){text->unread.begin, newline ? newline : text->unread.end};
    text->unread.begin = newline ? newline + 1 : text->unread.end;
    text->line_number++;
    return true;
}

bool rp_text_next_line(rp_text *text) {
    while (text->failure == RP_OK && take_line(text)) {
        text->line = rp_span_trim(text->line);
        if (text->line.begin < text->line.end && *text->line.begin != '#') return true;
    }
    text->line = (rp_span){nullptr, nullptr};
    return false;
}
