/* The pass along the walls: the outline of the room, in straight lines. It is cut into short
 * strokes, so that the tour may leave it anywhere, and skip what would sweep nothing new. */
#include "lanes/draft.h"

/* How far a line may stay from the outline, in cells. More has fewer corners, and misses floor that
 * is costly to come back for. */
constexpr double MOST_SHORTFALL = 0.45;

/* The steps of a slanting wall lie up to this far inside its line, in cells. */
constexpr double STEP_DEPTH = 1.45;

/* Where a line grazes those steps, it is bent through a cell about this far inside. */
constexpr double BEND = 0.3;

/* Of strokes, in tool widths. Shorter ones let the tour leave nearer to a lane, and take longer to
 * order. */
constexpr double STROKE_LENGTH = 3.0;

/* A cell in the middle of a chord that grazes a wall, through which it may pass clear. */
static uint32_t bend_of(const rp_draft *draft, rp_chord chord) {
    const rp_vector *const points = draft->contour.items;
    const rp_vector from = points[chord.first], along = rp_offset(from, points[chord.last]);
    const double wanted = BEND * rp_length(along);
    const uint32_t margin = RP_MAX((chord.last - chord.first) / 4, 1);
    uint32_t best = chord.first + margin;
    double least = INFINITY;
    for (uint32_t i = best; i <= chord.last - margin; i++) {
        const double error = fabs(rp_cross(along, rp_offset(from, points[i])) - wanted);
        if (error >= least) continue;
        least = error;
        best = i;
    }
    return best;
}

/* Where a chord must be split; or its first point, if it will do. */
static uint32_t split_of(const rp_draft *draft, rp_chord chord) {
    if (chord.last - chord.first < 2) return chord.first;
    const rp_bulges bulges = rp_bulges_of(draft, chord);
    if (bulges.inward > rp_greater(bulges.outward, STEP_DEPTH)) return bulges.inner;
    if (bulges.outward > MOST_SHORTFALL) return bulges.outer;
    const rp_vector *const points = draft->contour.items;
    return rp_is_clear(draft, points[chord.first], points[chord.last]) ? chord.first
                                                                       : bend_of(draft, chord);
}

/* Makes a stroke of the corners so far if it is worth driving, and begins the next at its end. */
static bool close_stroke(rp_draft *draft) {
    rp_polyline *const corners = &draft->corners;
    const int64_t gain = rp_add_passes(draft, corners->items, corners->count, 1);
    if ((double)gain <= rp_worth(draft, rp_polyline_length(corners, 0)))
        rp_add_passes(draft, corners->items, corners->count, -1);
    else if (!rp_add_stroke(draft, corners->items, corners->count))
        return false;
    corners->items[0] = rp_polyline_end(corners);
    corners->count = 1;
    return true;
}

static bool follow_chord(rp_draft *draft, rp_vector from, rp_vector to) {
    const double stroke_length = STROKE_LENGTH * rp_tool_width(draft);
    const int32_t pieces = (int32_t)rp_greater(rp_apart(from, to) / stroke_length, 1);
    for (int32_t i = 1; i <= pieces; i++) {
        const rp_vector point = i < pieces ? rp_between(from, to, (double)i / pieces) : to;
        rp_cell foothold;
        if (!rp_room_beside(draft, point, &foothold)) continue;
        if (!RP_ARRAY_PUSH(draft->memory, draft->corners, point)) return false;
        if (rp_polyline_length(&draft->corners, 0) >= stroke_length && !close_stroke(draft))
            return false;
    }
    return true;
}

static rp_status begin_wall(rp_draft *draft) {
    const rp_status status = rp_trace_contour(draft, RP_ROOM);
    if (status != RP_PENDING) return status;
    rp_pave_contour(draft);
    return rp_begin_chords(draft) &&
                   RP_ARRAY_ASSIGN(draft->memory, draft->corners, draft->contour.items, 1)
               ? RP_PENDING
               : RP_OUT_OF_MEMORY;
}

rp_status rp_trace_walls(rp_draft *draft) {
    if (draft->chords.count == 0) return begin_wall(draft);
    const rp_chord chord = draft->chords.items[--draft->chords.count];
    const uint32_t split = split_of(draft, chord);
    rp_meter_charge(draft->meter, (chord.last - chord.first) / 4);
    if (split != chord.first)
        return rp_split_chord(draft, chord, split) ? RP_PENDING : RP_OUT_OF_MEMORY;

    const rp_vector *const points = draft->contour.items;
    if (!follow_chord(draft, points[chord.first], points[chord.last])) return RP_OUT_OF_MEMORY;
    return draft->chords.count > 0 || close_stroke(draft) ? RP_PENDING : RP_OUT_OF_MEMORY;
}
