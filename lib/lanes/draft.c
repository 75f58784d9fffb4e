#include "lanes/draft.h"

rp_status rp_draft_init(rp_draft *draft, rp_linker *linker, const rp_raster *cells,
                        const rp_draft_job *job) {
    rp_memory *const memory = linker->map->memory;
    *draft = (rp_draft){.linker = linker,
                        .memory = memory,
                        .job = *job,
                        .reach = rp_greater(job->reach - job->overlap / 2, 0.5 + RP_HAIR)};
    if (!rp_raster_init(&draft->cells, memory, cells->width, cells->height, cells->rim) ||
        !rp_raster_init(&draft->passes, memory, cells->width, cells->height, cells->rim) ||
        !rp_add_stroke(draft, (rp_vector[]){job->end, job->start}, 2))
        return RP_OUT_OF_MEMORY;
    uint8_t *restrict const copy = draft->cells.block;
    const uint8_t *restrict const given = cells->block;
    const size_t size = rp_raster_size(cells);
    for (size_t i = 0; i < size; i++)
        copy[i] = given[i] & (RP_CELL_ROOM | RP_CELL_FLOOR | RP_CELL_SWEPT);
    return RP_OK;
}

void rp_draft_destroy(rp_draft *draft) {
    rp_memory *const memory = draft->memory;
    if (!memory) return;
    rp_roadmap_destroy(draft);
    rp_raster_destroy(&draft->cells, memory);
    rp_raster_destroy(&draft->passes, memory);
    RP_ARRAY_RELEASE(memory, draft->contour);
    RP_ARRAY_RELEASE(memory, draft->chords);
    RP_ARRAY_RELEASE(memory, draft->corners);
    RP_ARRAY_RELEASE(memory, draft->lanes.edges);
    RP_ARRAY_RELEASE(memory, draft->lanes.outlines);
    RP_ARRAY_RELEASE(memory, draft->lanes.longest);
    RP_ARRAY_RELEASE(memory, draft->lanes.best);
    RP_ARRAY_RELEASE(memory, draft->lanes.offers);
    RP_ARRAY_RELEASE(memory, draft->queue);
    RP_ARRAY_RELEASE(memory, draft->points);
    RP_ARRAY_RELEASE(memory, draft->strokes);
    RP_ARRAY_RELEASE(memory, draft->ends);
    RP_ARRAY_RELEASE(memory, draft->tour);
    RP_ARRAY_RELEASE(memory, draft->waiting);
    RP_ARRAY_RELEASE(memory, draft->scratch);
    RP_ARRAY_RELEASE(memory, draft->path);
    *draft = (rp_draft){};
}

int64_t rp_add_passes(rp_draft *draft, const rp_vector *points, size_t count, int32_t change) {
    const rp_kernel kernel = draft->linker->map->weights.grid->kernel;
    int64_t gain = 0;
    for (size_t i = 1; i < count; i++) {
        const rp_swath swath = rp_swath_of(points[i - 1], points[i], draft->reach);
        gain += rp_add_to_swath(&draft->passes, &swath, change, kernel);
        rp_meter_charge(draft->meter, 4 + (uint64_t)(swath.last_row + 1 - swath.first_row));
    }
    if (change != 0) draft->left -= gain;
    return gain;
}

bool rp_add_stroke(rp_draft *draft, const rp_vector *points, size_t count) {
    const size_t first = draft->points.count;
    if (!RP_ARRAY_RESERVE(draft->memory, draft->points, first + count)) return false;
    for (size_t i = 0; i < count; i++) draft->points.items[draft->points.count++] = points[i];
    const rp_stroke stroke = {(uint32_t)first, (uint32_t)(first + count - 1)};
    return RP_ARRAY_PUSH(draft->memory, draft->strokes, stroke);
}

bool rp_room_beside(const rp_draft *draft, rp_vector point, rp_cell *cell) {
    const rp_inflated_map *const map = draft->linker->map;
    for (int32_t i = 0; i < RP_CELLS_BESIDE; i++) {
        *cell = rp_shown_cell(map, rp_cell_beside(map, point, i));
        if (rp_is_room(draft, *cell)) return true;
    }
    return false;
}

static rp_status clear_passes(rp_draft *draft) {
    uint8_t *restrict const passes = draft->passes.block;
    const uint8_t *restrict const cells = draft->cells.block;
    const size_t size = rp_raster_size(&draft->cells);
    for (size_t i = 0; i < size; i++) passes[i] = !rp_is_left(cells[i]);
    rp_meter_charge(draft->meter, size / 64);
    draft->left = draft->job.left;
    return RP_OK;
}

/* From here on, all that the tool passes over counts. */
static rp_status count_in_full(rp_draft *draft) {
    if (draft->job.overlap == 0) return RP_OK;
    draft->reach = draft->job.reach;
    if (draft->cursor == 0) clear_passes(draft);
    if (++draft->cursor == draft->strokes.count) return RP_OK;
    const rp_stroke stroke = draft->strokes.items[draft->cursor];
    rp_add_passes(draft, &draft->points.items[stroke.first], stroke.last - stroke.first + 1, 1);
    return RP_PENDING;
}

/* Adds the tour's next link, and the stroke that it leads to. A link that a change to the map has
 * cut is left as a straight line, for whoever follows the path to find blocked. */
static rp_status drive_tour(rp_draft *draft) {
    rp_polyline *const path = &draft->path;
    if (!path->count && !rp_polyline_add(path, draft->memory, draft->job.start))
        return RP_OUT_OF_MEMORY;
    const uint32_t end = draft->tour.items[2 * draft->cursor++ + 1];
    if (end == 0) return RP_OK;

    const rp_vector entry = draft->ends.items[end].point;
    draft->linker->work = 1;
    if (rp_squared_distance(rp_polyline_end(path), entry) > 0 &&
        rp_link_to(draft->linker, path, entry) == RP_OUT_OF_MEMORY)
        return RP_OUT_OF_MEMORY;
    rp_meter_charge(draft->meter, draft->linker->work * RP_WORK_PER_UNIT);

    const rp_stroke stroke = draft->strokes.items[end / 2];
    for (uint32_t i = 0; i <= stroke.last - stroke.first; i++) {
        const rp_vector point = draft->points.items[end % 2 ? stroke.last - i : stroke.first + i];
        if (!rp_polyline_add(path, draft->memory, point)) return RP_OUT_OF_MEMORY;
    }
    return RP_PENDING;
}

static rp_status count_passes(rp_draft *draft) {
    if (++draft->cursor >= draft->path.count) return RP_OK;
    rp_add_passes(draft, &draft->path.items[draft->cursor - 1], 2, 1);
    return RP_PENDING;
}

typedef struct stage {
    rp_status (*step)(rp_draft *draft);
    double price;
    bool last_resort; /* it is taken only while more is left than is allowed */
} stage;

/* Falling prices take the best strokes first. Higher ones drive less, and use up the allowance. */
static const stage stages[] = {
    {clear_passes, 0, false},      {rp_trace_walls, 0.15, false}, {rp_find_edges, 0.3, false},
    {rp_lay_lanes, 0.3, false},    {rp_find_edges, 0.2, false},   {rp_lay_lanes, 0.2, false},
    {count_in_full, 0, false},     {rp_find_edges, 0.1, true},    {rp_lay_lanes, 0.1, true},
    {rp_find_edges, 0.05, true},   {rp_lay_lanes, 0.05, true},    {rp_visit_spots, 0.04, true},
    {rp_visit_spots, 0.015, true}, {rp_visit_spots, 0, true},

    {rp_sort_strokes, 0, false},   {rp_place_sites, 0, false},    {rp_spread_sites, 0, false},
    {rp_pair_ends, 0, false},      {rp_merge_cycles, 0, false},   {rp_exchange_links, 0, false},

    {drive_tour, 0, false},        {clear_passes, 0, false},      {count_passes, 0, false},
    {rp_tighten_path, 0.2, false},
};

/* Where so few allowances are left, they are mostly the slivers that an earlier path passed over on
 * purpose. Then only a stroke that fetches this price is taken before the last resorts. */
constexpr int64_t MOSTLY_SLIVERS = 3;
constexpr double PATCH_PRICE = 0.3;

static double price_at(const rp_draft *draft, const stage *now) {
    const bool lays_strokes = now->step != rp_tighten_path && !now->last_resort;
    return lays_strokes && draft->job.left <= MOSTLY_SLIVERS * draft->job.allowance ? PATCH_PRICE
                                                                                    : now->price;
}

rp_status rp_draft_run(rp_draft *draft, rp_meter *meter) {
    draft->meter = meter;
    while (draft->stage < RP_COUNT_OF(stages)) {
        const stage *const now = &stages[draft->stage];
        if (!rp_meter_pay(meter, RP_WORK_PER_STEP)) return RP_PENDING;
        draft->price = price_at(draft, now);
        const bool needless = now->last_resort && draft->left <= draft->job.allowance;
        const rp_status status = needless ? RP_OK : now->step(draft);
        if (status == RP_PENDING) continue;
        RP_TRY(status);
        draft->stage++;
        draft->cursor = draft->queue.count = 0;
    }
    return RP_OK;
}
