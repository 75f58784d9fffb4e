/* Words a fleet's errors. snprintf() would bring all of stdio into a firmware. */
#include <stdarg.h>

#include "fleet/fleet.h"

/* What does not fit is left out. */
static void put_letter(rp_fleet *fleet, size_t *length, char letter) {
    if (*length + 1 < sizeof fleet->error) fleet->error[(*length)++] = letter;
}

static void put_text(rp_fleet *fleet, size_t *length, const char *text) {
    while (*text) put_letter(fleet, length, *text++);
}

static void put_number(rp_fleet *fleet, size_t *length, unsigned number) {
    unsigned power = 1;
    while (number / power >= 10) power *= 10;
    for (; power > 0; power /= 10) put_letter(fleet, length, (char)('0' + number / power % 10));
}

/* NOLINTBEGIN(*VAList): the analyser does not know the va_start() of C23 */
rp_status rp_fleet_fail_because(rp_fleet *fleet, rp_status status, const char *format, ...) {
    va_list values;
    va_start(values, format);
    size_t length = 0;
    for (; *format; format++) {
        if (*format != '%')
            put_letter(fleet, &length, *format);
        else if (*++format == 'u')
            put_number(fleet, &length, va_arg(values, unsigned));
        else
            put_text(fleet, &length, va_arg(values, const char *));
    }
    va_end(values);
    fleet->error[length] = '\0';
    return status;
}
/* NOLINTEND(*VAList) */

rp_status rp_fleet_fail(rp_fleet *fleet, rp_status status) {
    return fleet ? rp_fleet_fail_because(fleet, status, "%s", rp_status_text(status)) : status;
}

const char *rp_fleet_error(const rp_fleet *fleet) {
    return fleet ? fleet->error : rp_status_text(RP_INVALID_ARGUMENT);
}
