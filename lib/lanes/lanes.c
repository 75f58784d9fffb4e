/* Lays lanes over the floor that is left, the best first. Each lane offers the next one beside it,
 * so that they spread over an area from its longest edge. */
#include "lanes/draft.h"

/* What a lane's two turns cost, in tool widths of driving. More favours long lanes over full ones.
 * A lane beside another pays less, so that an area keeps to one direction. */
constexpr double TURNS = 3.0;
constexpr double FOLLOWING_TURNS = 1.5;

/* A lane runs on over swept ground for up to this many tool widths, and is cut in two by more. */
constexpr double LONGEST_GAP = 0.8;

/* A lane may run this many tool widths past the swept ground that it lies against. With more it
 * goes through doors, and sets the direction of rooms that it does not suit. */
constexpr double OVERHANG = 2.0;

/* The tool's round front sweeps ahead, so a lane stops short by this share of its reach. More saves
 * driving, and leaves larger corners between two lanes. */
constexpr double STOP_SHORT = 0.4;

/* An offer is looked at again if other lanes have left it less than this share of its gain. */
constexpr double STILL_GOOD = 0.9;

/* A lane runs on while this share of the tool is on new floor, or the price if that is less. More
 * leaves longer wedges. */
constexpr double LEAST_FILL = 0.2;

/* A line is looked at from stations this share of the tool's reach apart, at so many points across.
 * Closer and more notice smaller slivers, and take longer. */
constexpr double STATION = 0.6;
constexpr double SAMPLES = 5;

/* An edge's turn comes as though its lane would be this many tool widths longer than itself. More
 * finds long lanes sooner, and looks at more that come to nothing. */
constexpr double SEED_BONUS = 2.0;

/* Offers fall into so many ranks, within which they are taken up the map. Fewer spare the cache on
 * a large one, and tell long lanes from short less well. */
constexpr double RANKS = 32;

/* Looks at a line from stations along it. */
typedef struct probe {
    const rp_draft *draft;
    const rp_lane *line;
    double step, least_fill;
    int32_t samples;
    rp_vector first_sample, next_sample, behind; /* from a station */
} probe;

static probe probe_on(const rp_draft *draft, const rp_lane *line) {
    const double width = rp_tool_width(draft);
    const int32_t samples = (int32_t)rp_clamped(width, 1, SAMPLES);
    const rp_vector across = rp_across(line), none = {};
    return (probe){draft,
                   line,
                   rp_greater(STATION * draft->reach, 1),
                   rp_lesser(LEAST_FILL, draft->price),
                   samples,
                   rp_moved(none, across, (width / samples - width) / 2),
                   rp_moved(none, across, width / samples),
                   rp_moved(none, across, -draft->reach - 1)};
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
    const double width = rp_tool_width(it->draft);
    double best = 0, owed = 0, overhang = 0;
    for (int32_t i = 1; owed <= it->least_fill * LONGEST_GAP * width; i++) {
        const double gone = i * it->step, at = from + way * gone, fill = fill_at(it, at);
        if (fill < 0) break;
        const bool overhangs =
            (at < it->line->from || at > it->line->to) &&
            is_unpassed(it->draft, rp_moved(point_on(it->line, at), it->behind, 1));
        overhang = overhangs ? overhang + it->step : 0;
        if (overhang > OVERHANG * width) return from + way * rp_lesser(best, gone - overhang);
        owed += (it->least_fill - fill) * it->step;
        if (owed >= 0) continue;
        owed = 0;
        best = gone;
    }
    return from + way * best;
}

typedef struct segment {
    rp_vector ends[2];
} segment;

static segment segment_of(const rp_draft *draft, const rp_lane *lane) {
    const double spared = rp_lesser(STOP_SHORT * draft->reach, (lane->to - lane->from) / 2);
    return (segment){{point_on(lane, lane->from + spared), point_on(lane, lane->to - spared)}};
}

/* For the heap: what it sweeps for each cell of driving, its turns included, and negated. */
static int64_t rank_of(const rp_draft *draft, double gain, double length, double turns) {
    const double width = rp_tool_width(draft);
    return -(int64_t)(RANKS * gain / (width * (length + (1 + turns) * width)));
}

static bool offer(rp_draft *draft, rp_lane lane) {
    const segment line = segment_of(draft, &lane);
    const double width = rp_tool_width(draft), length = rp_apart(line.ends[0], line.ends[1]);
    lane.gain = rp_add_passes(draft, line.ends, 2, 0);
    if ((double)lane.gain <= rp_worth(draft, length + width)) return true;
    const double turns = lane.follows ? FOLLOWING_TURNS : TURNS;
    const rp_heap_entry entry = {rank_of(draft, (double)lane.gain, length, turns),
                                 (uint32_t)line.ends[0].y, (uint32_t)draft->lanes.offers.count};
    return RP_ARRAY_PUSH(draft->memory, draft->lanes.offers, lane) &&
           rp_heap_push(&draft->lanes.best, draft->memory, entry);
}

/* Queues the stretches of a line, in or near this one, that are worth a lane. */
static bool offer_lanes(rp_draft *draft, rp_lane line) {
    const probe it = probe_on(draft, &line);
    rp_meter_charge(draft->meter, 8 + (uint64_t)(2 * (line.to - line.from) / it.step));
    bool first = true;
    for (double at = line.from; at <= line.to;) {
        if (fill_at(&it, at) > it.least_fill) {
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
    lane.origin = rp_moved(lane.origin, rp_across(&lane), rp_tool_width(draft) - 2 * RP_HAIR);
    lane.follows = true;
    return lane;
}

/* The stations may have missed the tip of a corner. */
static bool is_drivable(const rp_draft *draft, segment line) {
    rp_cell foothold;
    return rp_room_beside(draft, line.ends[0], &foothold) &&
           rp_room_beside(draft, line.ends[1], &foothold) &&
           rp_is_clear(draft, line.ends[0], line.ends[1]);
}

static bool lay(rp_draft *draft, rp_lane lane) {
    const segment line = segment_of(draft, &lane);
    const int64_t gain = rp_add_passes(draft, line.ends, 2, 0);
    if ((double)gain <= rp_worth(draft, rp_tool_width(draft))) return true;
    if ((double)gain < STILL_GOOD * (double)lane.gain) return offer_lanes(draft, lane);
    if (!is_drivable(draft, line)) return true;
    rp_add_passes(draft, line.ends, 2, 1);
    return rp_add_stroke(draft, line.ends, 2) && offer_lanes(draft, beside(draft, lane, 1)) &&
           offer_lanes(draft, beside(draft, lane, -1));
}

/* Edges wait their turn, since most are swept away before it comes. */
static bool is_turn_of_an_edge(const rp_draft *draft) {
    const rp_lanes *const lanes = &draft->lanes;
    if (lanes->longest.count == 0 || lanes->best.count == 0) return lanes->longest.count > 0;
    const double width = rp_tool_width(draft);
    const double length =
        lanes->edges.items[lanes->longest.items[0].item].length + SEED_BONUS * width;
    return rank_of(draft, length * width, length, TURNS) <= lanes->best.items[0].key;
}

rp_status rp_lay_lanes(rp_draft *draft) {
    if (is_turn_of_an_edge(draft))
        return offer_lanes(draft, rp_take_seed(draft)) ? RP_PENDING : RP_OUT_OF_MEMORY;
    rp_heap *const best = &draft->lanes.best;
    if (best->count == 0) return RP_OK;
    const rp_lane lane = draft->lanes.offers.items[best->items[0].item];
    rp_heap_pop(best);
    return lay(draft, lane) ? RP_PENDING : RP_OUT_OF_MEMORY;
}
