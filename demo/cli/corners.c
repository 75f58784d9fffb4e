#include "cli/corners.h"

#include "cli/places.h"

#include <ctype.h>
#include <string.h>

/* Returns how many brackets it closes. */
static int skip_to_number(corner_reader *reader) {
    int closed = 0;
    for (; *reader->rest && strchr(" \t\r\n,;[]()\"'", *reader->rest); reader->rest++) {
        const bool closes = *reader->rest == ']' || *reader->rest == ')';
        closed += closes;
        reader->depth += (*reader->rest == '[' || *reader->rest == '(') - closes;
        reader->malformed |= reader->depth < 0;
    }
    /* Otherwise the list was cut short, and what is left is a smaller polygon. */
    reader->malformed |= !*reader->rest && reader->depth != 0;
    return closed;
}

bool next_corner(corner_reader *reader) {
    skip_to_number(reader);
    if (reader->malformed || !*reader->rest) return false;
    double pair[2] = {};
    /* A comma alone does not part two pairs, since it may be a decimal one. */
    reader->malformed =
        take_numbers(&reader->rest, pair, 2) != 2 ||
        !(strchr("]);\"'", *reader->rest) || isspace((unsigned char)reader->rest[-1]));
    reader->corner = (point){pair[0], pair[1]};
    reader->ends_polygon = skip_to_number(reader) >= 2 || !*reader->rest;
    return !reader->malformed;
}
