/* Where lanes begin: flush with the straight edges of the floor that is left. So each area's lanes
 * take the direction of its own walls, and the map need not be cut into rooms. */
#include "lanes/draft.h"

/* An edge counts as straight while it strays by no more than this many cells and this share of the
 * tool's width. More finds the line of a rougher wall, and lays lanes further into swept ground. */
constexpr double ROUGH_CELLS = 1.2;
constexpr double ROUGH_SHARE = 0.15;

/* An edge takes a direction that a longer one has if that moves its end by less than this many
 * cells and this share of the tool's width. More makes lanes more alike, and leaves wider wedges
 * between them and the walls. */
constexpr double SNAP_CELLS = 2.0;
constexpr double SNAP_SHARE = 0.6;

/* From the outermost centres of an edge back to the swept ones, in cells: all but a whole one along
 * an axis, and at a slant about this. */
constexpr double SQUARE_GAP = 0.999;
constexpr double SLANTED_GAP = 0.3;

/* Shorter edges, in tool widths, begin no lane. Less leaves fewer nooks to be visited as spots. */
constexpr double LEAST_EDGE = 0.5;

static double roughness(const rp_draft *draft) {
    return ROUGH_CELLS + ROUGH_SHARE * rp_tool_width(draft);
}

/* An edge that runs straight along an axis for this share of its cells has that direction, and its
 * steps are furniture. Less takes a wall at a slight slant for square too. */
constexpr double SQUARE_SHARE = 0.4;

/* Finds such a run. */
static bool runs_square(const rp_draft *draft, rp_chord chord, rp_vector *along) {
    const rp_vector *const points = draft->contour.items;
    const double needed = rp_greater(SQUARE_SHARE * (chord.last - chord.first), 3);
    for (uint32_t first = chord.first, i = first + 1; i <= chord.last; i++) {
        if (points[i].x != points[first].x && points[i].y != points[first].y) first = i - 1;
        *along = rp_offset(points[i - 1], points[i]);
        if (i - first >= needed) return true;
    }
    return false;
}

/* That axis; or else the line of least squares, which is truer than the one between the ends. */
static rp_vector direction_of(const rp_draft *draft, rp_chord chord) {
    const rp_vector *const points = draft->contour.items;
    const rp_vector from = points[chord.first], along = rp_offset(from, points[chord.last]);
    rp_vector axis;
    if (runs_square(draft, chord, &axis) && rp_dot(axis, along) > 0.9 * rp_length(along))
        return axis;
    const double count = chord.last - chord.first + 1;
    double sum_u = 0, sum_v = 0, sum_uu = 0, sum_uv = 0;
    for (uint32_t i = chord.first; i <= chord.last; i++) {
        const rp_vector off = rp_rotated_back(rp_offset(from, points[i]), along);
        sum_u += off.x;
        sum_v += off.y;
        sum_uu += off.x * off.x;
        sum_uv += off.x * off.y;
    }
    const rp_vector fitted = rp_rotated(
        (rp_vector){count * sum_uu - sum_u * sum_u, count * sum_uv - sum_u * sum_v}, along);
    return rp_moved((rp_vector){}, fitted, 1 / rp_length(fitted));
}

static bool add_edge(rp_draft *draft, rp_chord chord) {
    const rp_vector *const points = draft->contour.items;
    const double length = rp_apart(points[chord.first], points[chord.last]);
    if (length < LEAST_EDGE * rp_tool_width(draft)) return true;
    /* Those of about one length are taken up the map, which spares the cache. */
    const rp_heap_entry entry = {-(int64_t)(length / draft->reach), (uint32_t)points[chord.first].y,
                                 (uint32_t)draft->lanes.edges.count};
    const rp_edge edge = {direction_of(draft, chord), length, (uint32_t)draft->lanes.outlines.count,
                          chord.last - chord.first + 1};
    for (uint32_t i = chord.first; i <= chord.last; i++)
        if (!RP_ARRAY_PUSH(draft->memory, draft->lanes.outlines, rp_cell_under(points[i])))
            return false;
    return RP_ARRAY_PUSH(draft->memory, draft->lanes.edges, edge) &&
           rp_heap_push(&draft->lanes.longest, draft->memory, entry);
}

/* About how many cells a contour encloses; fewer than none round a hole. */
static double area_of(const rp_polyline *contour) {
    double twice = (double)contour->count + 1;
    for (size_t i = 1; i < contour->count; i++)
        twice += rp_cross(contour->items[i - 1], contour->items[i]);
    return twice / 2;
}

rp_status rp_find_edges(rp_draft *draft) {
    rp_lanes *const lanes = &draft->lanes;
    if (draft->cursor == 0) {
        lanes->outlines.count = lanes->edges.count = lanes->longest.count = 0;
        lanes->offers.count = lanes->best.count = 0;
    }
    const rp_status status = rp_trace_contour(draft, RP_UNPASSED);
    if (status != RP_PENDING) return status;
    if (fabs(area_of(&draft->contour)) < rp_worth(draft, rp_tool_width(draft))) return RP_PENDING;

    if (!rp_begin_chords(draft)) return RP_OUT_OF_MEMORY;
    while (draft->chords.count > 0) {
        const rp_chord chord = draft->chords.items[--draft->chords.count];
        const rp_bulges bulges = rp_bulges_of(draft, chord);
        const bool straight = rp_greater(bulges.inward, bulges.outward) <= roughness(draft);
        const uint32_t split = bulges.inward > bulges.outward ? bulges.inner : bulges.outer;
        if (!(straight ? add_edge(draft, chord) : rp_split_chord(draft, chord, split)))
            return RP_OUT_OF_MEMORY;
    }
    return RP_PENDING;
}

/* Turns a direction by right angles, until it is nearest to another. */
static rp_vector squared_to(rp_vector direction, rp_vector other) {
    const rp_vector turn = rp_rotated_back(other, direction);
    return rp_rotated(direction, fabs(turn.x) > fabs(turn.y) ? (rp_vector){copysign(1, turn.x), 0}
                                                             : (rp_vector){0, copysign(1, turn.y)});
}

static bool suits(const rp_draft *draft, const rp_edge *edge, rp_vector direction) {
    const double sine = fabs(rp_cross(squared_to(direction, edge->along), edge->along));
    return sine * edge->length <= SNAP_CELLS + SNAP_SHARE * rp_tool_width(draft);
}

/* The mean direction of the edges that agree with one, in which long ones count for much more; or
 * an axis of the map, if that is all but the same. */
static rp_vector agreed_direction(const rp_draft *draft, const rp_edge *edge) {
    rp_vector sum = {};
    for (size_t i = 0; i < draft->lanes.edges.count; i++) {
        const rp_edge *const other = &draft->lanes.edges.items[i];
        const rp_vector along = squared_to(other->along, edge->along);
        if (suits(draft, edge, along))
            sum = rp_moved(sum, along, other->length * other->length * other->length);
    }
    rp_meter_charge(draft->meter, draft->lanes.edges.count);
    const rp_vector mean = rp_moved((rp_vector){}, sum, 1 / rp_length(sum));
    const rp_vector axis = squared_to((rp_vector){1, 0}, mean);
    return fabs(rp_cross(axis, mean)) * edge->length < SNAP_CELLS ? axis : mean;
}

/* The first of the longer edges' directions that suits an edge; or else one of its own, which
 * shorter edges may then take. */
static rp_vector snapped(rp_draft *draft, const rp_edge *edge) {
    rp_lanes *const lanes = &draft->lanes;
    for (size_t i = 0; i < lanes->direction_count; i++)
        if (suits(draft, edge, lanes->directions[i]))
            return squared_to(lanes->directions[i], edge->along);
    if (lanes->direction_count == RP_MOST_DIRECTIONS) return edge->along;
    return lanes->directions[lanes->direction_count++] = agreed_direction(draft, edge);
}

rp_lane rp_take_seed(rp_draft *draft) {
    rp_lanes *const lanes = &draft->lanes;

    const rp_edge *const edge = &lanes->edges.items[lanes->longest.items[0].item];
    rp_heap_pop(&lanes->longest);

    const rp_cell *const cells = lanes->outlines.items + edge->first;
    rp_lane line = {.origin = rp_middle_of(cells[0]), .along = snapped(draft, edge), .side = 1};
    double outermost = 0;
    for (uint32_t i = 0; i < edge->count; i++) {
        const rp_vector off =
            rp_rotated_back(rp_offset(line.origin, rp_middle_of(cells[i])), line.along);
        line.from = rp_lesser(line.from, off.x);
        line.to = rp_greater(line.to, off.x);
        outermost = rp_lesser(outermost, off.y);
    }
    /* The tool's edge goes back to the centres of the swept cells beyond, so that no real floor is
     * left between two passes.  */
    const double back = line.along.x == 0 || line.along.y == 0 ? SQUARE_GAP : SLANTED_GAP;
    line.origin = rp_moved(line.origin, rp_across(&line), outermost - back + draft->reach);
    return line;
}
