/* The outlines of regions, found by following the cracks between their cells and the rest. */
#include "lanes/draft.h"

/* In cells of a contour. Splitting takes up to the square of this, and a longer wall gets a corner
 * that it does not need. */
constexpr uint32_t LONGEST_CHORD = 4096;

typedef struct region {
    const uint8_t *cells;
    uint8_t mask, value;
} region;

static bool holds(const region *it, ptrdiff_t index) {
    return (it->cells[index] & it->mask) == it->value;
}

static bool follow_cracks(rp_draft *draft, const region *it, rp_cell first) {
    enum { SOUTH, EAST, NORTH, WEST, SIDES }; /* each a left turn from the one before */
    static const rp_cell ways[SIDES] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    const ptrdiff_t stride = draft->cells.stride, steps[SIDES] = {-stride, 1, stride, -1};
    const ptrdiff_t start = rp_raster_index(&draft->cells, first);
    rp_polyline *const contour = &draft->contour;
    rp_cell cell = first;
    ptrdiff_t at = start;
    unsigned heading = SOUTH;
    if (!RP_ARRAY_PUSH(draft->memory, *contour, rp_middle_of(cell))) return false;
    for (bool outside_at_right = true;;) {
        const unsigned right = (heading + SIDES - 1) % SIDES;
        if (!outside_at_right) {
            heading = right;
        } else {
            if (heading == SOUTH && at == start && draft->cells.cells[at] & RP_CELL_TRACED)
                return true;
            if (heading == SOUTH) draft->cells.cells[at] |= RP_CELL_TRACED;
            if (!holds(it, at + steps[heading])) {
                heading = (heading + 1) % SIDES;
                continue;
            }
        }
        at += steps[heading];
        cell = (rp_cell){cell.x + ways[heading].x, cell.y + ways[heading].y};
        if (!RP_ARRAY_PUSH(draft->memory, *contour, rp_middle_of(cell))) return false;
        outside_at_right = !holds(it, at + steps[(heading + SIDES - 1) % SIDES]);
    }
}

/* A 1 for each cell of a strip at which a contour begins. */
static rp_strip beginnings(const region *it, const uint8_t *marks, ptrdiff_t first) {
    return rp_strip_where(rp_load_strip(it->cells + first), it->mask, it->value) &
           ~rp_strip_where(rp_load_strip(it->cells + first - 1), it->mask, it->value) &
           rp_strip_where(rp_load_strip(marks + first), RP_CELL_TRACED, 0) & 1;
}

rp_status rp_trace_contour(rp_draft *draft, rp_region which) {
    const region it = which == RP_ROOM ? (region){draft->cells.cells, RP_CELL_ROOM, RP_CELL_ROOM}
                                       : (region){draft->passes.cells, UINT8_MAX, 0};
    uint8_t *const marks = draft->cells.cells;
    const ptrdiff_t end = draft->cells.height * draft->cells.stride;
    if (draft->cursor == 0)
        for (ptrdiff_t i = 0; i < end; i++) marks[i] &= (uint8_t)~RP_CELL_TRACED;

    ptrdiff_t at = (ptrdiff_t)draft->cursor;
    while (at < end && rp_strip_sum(beginnings(&it, marks, at)) == 0) at += RP_RASTER_STRIP;
    rp_meter_charge(draft->meter, ((size_t)at - draft->cursor) / 32);
    draft->contour.count = 0;
    if (at >= end) return RP_OK;
    while (!beginnings(&it, marks, at)[0]) at++;
    draft->cursor = (size_t)at + 1;
    if (!follow_cracks(draft, &it, rp_raster_cell(&draft->cells, at))) return RP_OUT_OF_MEMORY;
    rp_meter_charge(draft->meter, 3 * draft->contour.count);
    return RP_PENDING;
}

rp_bulges rp_bulges_of(const rp_draft *draft, rp_chord chord) {
    const rp_vector *const points = draft->contour.items;
    const rp_vector from = points[chord.first], to = points[chord.last];
    const rp_vector along = rp_offset(from, to);
    const double square = rp_dot(along, along), length = sqrt(square);
    rp_bulges found = {chord.first, chord.first, 0, 0};
    double beyond = 0;
    uint32_t tip = chord.first;
    for (uint32_t i = chord.first + 1; i < chord.last; i++) {
        const rp_vector off = rp_offset(from, points[i]);
        const double aside = rp_cross(along, off), ahead = rp_dot(along, off);
        const double past = square > 0 ? rp_greater(-ahead, ahead - square) : rp_length(off);
        if (aside > found.inward) found = (rp_bulges){i, found.outer, aside, found.outward};
        if (-aside > found.outward) found = (rp_bulges){found.inner, i, found.inward, -aside};
        if (past <= beyond) continue;
        beyond = past;
        tip = i;
    }
    /* A contour that runs past an end of the chord, and back, bulges out there. */
    if (beyond > found.outward) found = (rp_bulges){found.inner, tip, found.inward, beyond};
    if (length == 0) return found;
    return (rp_bulges){found.inner, found.outer, found.inward / length, found.outward / length};
}

bool rp_begin_chords(rp_draft *draft) {
    draft->chords.count = 0;
    for (uint32_t last = (uint32_t)draft->contour.count - 1;; last -= LONGEST_CHORD) {
        const rp_chord chord = {last > LONGEST_CHORD ? last - LONGEST_CHORD : 0, last};
        if (!RP_ARRAY_PUSH(draft->memory, draft->chords, chord)) return false;
        if (chord.first == 0) return true;
    }
}

bool rp_split_chord(rp_draft *draft, rp_chord chord, uint32_t at) {
    RP_ASSERT(chord.first < at && at < chord.last);
    return RP_ARRAY_PUSH(draft->memory, draft->chords, ((rp_chord){at, chord.last})) &&
           RP_ARRAY_PUSH(draft->memory, draft->chords, ((rp_chord){chord.first, at}));
}
