/* Polygons as they are typed: pairs in brackets, as Nav2 writes a footprint, with its quotes or
 * without; or bare pairs. */
#ifndef DEMO_CLI_CORNERS_H
#define DEMO_CLI_CORNERS_H

#include "common/basics.h"

typedef struct corner_reader {
    const char *rest; /* set this to the text */
    point corner;
    bool ends_polygon; /* two closing brackets follow that corner, or nothing does */
    bool malformed;
    ptrdiff_t depth; /* of brackets */
} corner_reader;

/* False at the end of the text, and at a mistake. */
bool next_corner(corner_reader *reader);

#endif
