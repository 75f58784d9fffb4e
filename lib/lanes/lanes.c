/* Lays lanes over the floor that is left, the best first. Each lane offers the next one beside it,
 * so that they spread over an area from its longest edge. */
#include "lanes/draft.h"

/* What a lane's two turns cost, in tool widths of driving. More favours long lanes over full ones.
 * A lane beside another pays less, so that an area keeps to one direction. */
constexpr double TURNS = 3.0;
constexpr double FOLLOWING_TURNS = 1.0;

/* A lane runs on over swept ground for up to this many tool widths, and is cut in two by more. */
constexpr double LONGEST_GAP = 1.5;

/* A lane may run this many tool widths past the swept ground that it lies against. With more it
 * goes through doors, and sets the direction of rooms that it does not suit. */
constexpr double OVERHANG = 2.0;

/* The tool's round front sweeps ahead, so a lane stops short by this share of its reach. More saves
 * driving, and leaves larger corners between two lanes. */
constexpr double STOP_SHORT = 0.4;

/* An offer is looked at again if other lanes have left it less than this share of its gain. */
constexpr double STILL_GOOD = 0.9;

constexpr double LEAST_FILL = 0.1;
constexpr double STATION = 0.3;

enum { MOST_SAMPLES = 8 }; /* across a lane. More notice thinner slivers */

/* Looks at a line from stations along it. */
typedef struct probe {
    const rp_draft *draft;
    const rp_lane *line;
    double step;
    int32_t samples;
    rp_vector first_sample, next_sample, behind; /* from a station */
} probe;

static probe probe_on(const rp_draft *draft, const rp_lane *line) {
    const double width = rp_tool_width(draft);
    const int32_t samples = (int32_t)rp_clamped(width, 1, (double)MOST_SAMPLES);
    const rp_vector across = rp_across(line), none = {};
    return (probe){draft,
                   line,
                   rp_greater(STATION * draft->job.reach, 1),
                   samples,
                   rp_moved(none, across, (width / samples - width) / 2),
                   rp_moved(none, across, width / samples),
                   rp_moved(none, across, -draft->job.reach - 1)};
}

static rp_vector point_on(const rp_lane *line, double at) {
    return rp_moved(line->origin, line->along, at);
}

static bool is_unpassed(const rp_draft *draft, rp_vector point) {
    return *rp_raster_at(&draft->passes, rp_cell_under(point)) == 0;
}

/* The body is clear at a point if it is at the four centres round that. */
static bool has_room(const rp_draft *draft, rp_vector point) {
    const rp_raster *const cells = &draft->cells;
    if (!(point.x > 0 && point.y > 0 && point.x < cells->width && point.y < cells->height))
        return false;
    const uint8_t *const cell =
        rp_raster_at(cells, rp_cell_under(rp_offset((rp_vector){0.5, 0.5}, point)));
    return cell[0] & cell[1] & cell[cells->stride] & cell[cells->stride + 1] & RP_CELL_ROOM;
}

/* The share of the tool's width that would sweep something new; or -1 where the body may not fit.
 */
static double fill_at(const probe *it, double at) {
    const rp_vector station = point_on(it->line, at);
    if (!has_room(it->draft, station)) return -1;
    int32_t count = 0;
    rp_vector sample = rp_moved(station, it->first_sample, 1);
    for (int32_t i = 0; i < it->samples; i++, sample = rp_moved(sample, it->next_sample, 1))
        count += is_unpassed(it->draft, sample);
    return (double)count / it->samples;
}

/* The station to which it pays best to run on from one that pays. `way` is 1 or -1. */
static double run_on(const probe *it, double from, double way) {
    const double width = rp_tool_width(it->draft),
                 fill_needed = rp_lesser(LEAST_FILL, it->draft->price);
    double best = from, owed = 0, overhang = 0;
    for (int32_t i = 1; owed <= fill_needed * LONGEST_GAP * width; i++) {
        const double at = from + way * i * it->step, fill = fill_at(it, at);
        if (fill < 0) break;
        const bool overhangs =
            is_unpassed(it->draft, rp_moved(point_on(it->line, at), it->behind, 1));
        const bool offered = at >= it->line->from && at <= it->line->to;
        overhang = overhangs && !offered ? overhang + it->step : 0;
        if (overhang > OVERHANG * width)
            return way > 0 ? rp_lesser(best, at - overhang) : rp_greater(best, at + overhang);
        owed += (fill_needed - fill) * it->step;
        if (owed >= 0) continue;
        owed = 0;
        best = at;
    }
    return best;
}

typedef struct segment {
    rp_vector ends[2];
} segment;

static segment segment_of(const rp_draft *draft, const rp_lane *lane) {
    const double spared = rp_lesser(STOP_SHORT * draft->job.reach, (lane->to - lane->from) / 2);
    return (segment){{point_on(lane, lane->from + spared), point_on(lane, lane->to - spared)}};
}

static bool offer(rp_draft *draft, rp_lane lane) {
    const segment line = segment_of(draft, &lane);
    const double width = rp_tool_width(draft), length = rp_apart(line.ends[0], line.ends[1]);
    lane.gain = rp_add_passes(draft, line.ends, 2, 0);
    if ((double)lane.gain <= rp_worth(draft, length + width)) return true;
    const double turns = lane.follows ? FOLLOWING_TURNS : TURNS;
    const double merit = (double)lane.gain / (length + (1 + turns) * width);
    const rp_heap_entry entry = {-rp_key_of(merit), 0, (uint32_t)draft->lanes.offers.count};
    return RP_ARRAY_PUSH(draft->memory, draft->lanes.offers, lane) &&
           rp_heap_push(&draft->lanes.best, draft->memory, entry);
}

bool rp_offer_lanes(rp_draft *draft, rp_lane line) {
    const probe it = probe_on(draft, &line);
    rp_meter_charge(draft->meter, 8 + (uint64_t)(2 * (line.to - line.from) / it.step));
    bool first = true;
    for (double at = line.from; at <= line.to;) {
        if (fill_at(&it, at) > rp_lesser(LEAST_FILL, draft->price)) {
            rp_lane lane = line;
            lane.from = first ? run_on(&it, at, -1) : at;
            lane.to = at = run_on(&it, at, 1);
            first = false;
            if (!offer(draft, lane)) return false;
        }
        at += it.step;
    }
    return true;
}

/* The same stretch of the next line to one side. */
static rp_lane beside(const rp_draft *draft, rp_lane lane, double side) {
    lane.side = side;
    lane.origin = rp_moved(lane.origin, rp_across(&lane),
                           rp_tool_width(draft) - 2 * RP_HAIR - draft->job.overlap);
    lane.follows = true;
    return lane;
}

static bool lay(rp_draft *draft, rp_lane lane) {
    const segment line = segment_of(draft, &lane);
    const int64_t gain = rp_add_passes(draft, line.ends, 2, 0);
    if ((double)gain <= rp_worth(draft, rp_tool_width(draft))) return true;
    if ((double)gain < STILL_GOOD * (double)lane.gain) return rp_offer_lanes(draft, lane);
    /* The stations may have missed the tip of a corner. */
    rp_cell foothold;
    if (!rp_is_clear(draft, line.ends[0], line.ends[1]) ||
        !rp_room_beside(draft, line.ends[0], &foothold) ||
        !rp_room_beside(draft, line.ends[1], &foothold))
        return true;
    rp_add_passes(draft, line.ends, 2, 1);
    return rp_add_stroke(draft, line.ends, 2) && rp_offer_lanes(draft, beside(draft, lane, 1)) &&
           rp_offer_lanes(draft, beside(draft, lane, -1));
}

rp_status rp_lay_lanes(rp_draft *draft) {
    rp_heap *const best = &draft->lanes.best;
    if (best->count == 0) return RP_OK;
    const rp_lane lane = draft->lanes.offers.items[best->items[0].item];
    rp_heap_pop(best);
    return lay(draft, lane) ? RP_PENDING : RP_OUT_OF_MEMORY;
}
