/* Keeping the landmarks current: what they believe of the grid, and the stages of a refresh. */
#include "index/landmarks.h"

enum {
    WORK_PER_SURVEY = RP_WORK_PER_TILE / 2,

    SPARE_COSTS = RP_TILE_SIDE /* the kernel reads a whole vector from the last cell too */
};

rp_landmarks rp_landmarks_make(const rp_grid *grid, rp_memory *memory, uint32_t count) {
    return (rp_landmarks){.grid = grid, .memory = memory, .count = count};
}

void rp_landmarks_destroy(rp_landmarks *landmarks) {
    rp_release(landmarks->memory, landmarks->borders, landmarks->block_size, 1);
    RP_ARRAY_RELEASE(landmarks->memory, landmarks->cells);
    RP_ARRAY_RELEASE(landmarks->memory, landmarks->queue);
    RP_ARRAY_RELEASE(landmarks->memory, landmarks->in_hand);
    RP_ARRAY_RELEASE(landmarks->memory, landmarks->lightened);
    RP_ARRAY_RELEASE(landmarks->memory, landmarks->regions);
}

/* Building */

/* One block holds the borders, the costs, the outlines and the weights, in that order. */
static bool make_room(rp_landmarks *landmarks) {
    const size_t tiles = landmarks->tiling.count;
    const uint64_t costs = (uint64_t)tiles * RP_BORDER_SLOTS * landmarks->count + SPARE_COSTS;
    const size_t weights =
        (size_t)rp_believed_stride(landmarks) * (size_t)(landmarks->tiling.frame.height + 2);
    const uint64_t size =
        tiles * (sizeof(rp_border) + sizeof(rp_outline)) + costs * sizeof(uint32_t) + weights;
    if (size != landmarks->block_size) {
        rp_release(landmarks->memory, landmarks->borders, landmarks->block_size, 1);
        landmarks->borders =
            size == (size_t)size ? rp_allocate(landmarks->memory, (size_t)size, 1) : nullptr;
        landmarks->block_size = landmarks->borders ? (size_t)size : 0;
        if (!landmarks->borders) return false;
    }
    landmarks->costs = (uint32_t *)(landmarks->borders + tiles);
    landmarks->outlines = (rp_outline *)(landmarks->costs + costs);
    landmarks->believed = memset(landmarks->outlines + tiles, RP_BLOCKED, weights);
    memset(landmarks->costs + costs - SPARE_COSTS, 0, SPARE_COSTS * sizeof(uint32_t));
    return RP_ARRAY_RESERVE(landmarks->memory, landmarks->in_hand, tiles) &&
           RP_ARRAY_RESERVE(landmarks->memory, landmarks->lightened, tiles);
}

static void begin_anew(rp_landmarks *landmarks) {
    landmarks->stage = RP_TO_LAY_OUT;
    landmarks->built = landmarks->may_rebuild = false;
    landmarks->field = landmarks->heavier = 0;
    landmarks->next = landmarks->cells.count = landmarks->regions.count = 0;
    landmarks->queue.count = landmarks->in_hand.count = landmarks->lightened.count = 0;
}

static rp_outcome lay_out(rp_landmarks *landmarks) {
    const rp_grid *const grid = landmarks->grid;
    landmarks->tiling = rp_tiling_of(grid);
    if (!make_room(landmarks)) return RP_NO_MEMORY;
    landmarks->builds++;
    landmarks->changes = rp_changes_from_now(grid);
    landmarks->featureless = grid->census[grid->lightest] ==
                             (uint32_t)grid->bounds.width * (uint32_t)grid->bounds.height;
    return RP_DONE;
}

static rp_outline outline_of(const uint8_t *weights, ptrdiff_t stride) {
    rp_outline outline = {};
    for (int y = 0; y < RP_TILE_SIDE; y++, weights += stride) {
        for (int x = 0; x < RP_TILE_SIDE; x++) {
            outline.heaviest = RP_MAX(outline.heaviest, weights[x]);
            outline.blocked[y] |= (uint16_t)((weights[x] == RP_BLOCKED) << x);
        }
        outline.has_blocked |= outline.blocked[y] != 0;
    }
    return outline;
}

static rp_outcome survey_weights(rp_landmarks *landmarks, rp_meter *meter) {
    for (; landmarks->next < landmarks->tiling.count; landmarks->next++) {
        if (!rp_meter_pay(meter, WORK_PER_SURVEY)) return RP_PAUSED;
        rp_cell row = rp_corner_of(&landmarks->tiling, (uint32_t)landmarks->next);
        landmarks->outlines[landmarks->next] =
            outline_of(rp_weight_at(landmarks->grid, row), landmarks->grid->stride);
        for (int y = 0; y < RP_TILE_SIDE; y++, row.y++)
            memcpy(rp_believed_weight(landmarks, row), rp_weight_at(landmarks->grid, row),
                   RP_TILE_SIDE);
        landmarks->borders[landmarks->next] = (rp_border){.key = RP_NO_KEY};
    }
    landmarks->next = 0;
    return RP_DONE;
}

/* Watching */

/* Where all open cells are as light as any, only a blocked one can grow lighter. */
static bool may_be_lighter(const rp_landmarks *landmarks, rp_cell corner) {
    const rp_grid *const grid = landmarks->grid;
    const rp_outline *const outline =
        &landmarks->outlines[rp_tile_number(&landmarks->tiling, corner)];
    if (outline->heaviest > grid->lightest) return true;
    if (!outline->has_blocked) return false;
    const uint32_t left = (uint32_t)(corner.x - grid->frame.x);
    const uint8_t *open =
        grid->rows.first + (corner.y - grid->frame.y) * grid->rows.stride + left / 8;
    uint32_t opened = 0;
    for (int y = 0; y < RP_TILE_SIDE; y++, open += grid->rows.stride)
        opened |= outline->blocked[y] & (open[0] | (uint32_t)open[1] << 8);
    return opened != 0;
}

static void believe_lighter(uint8_t *believed, const uint8_t *weights, ptrdiff_t stride) {
    for (ptrdiff_t y = 0; y < RP_TILE_SIDE; y++)
        for (ptrdiff_t at = y * stride; at < y * stride + RP_TILE_SIDE; at++)
            if (rp_rank_of(weights[at]) < rp_rank_of(believed[at])) believed[at] = weights[at];
}

/* Its cells price steps out of the tiles round it too. */
static void note_lightened(rp_landmarks *landmarks, rp_cell corner) {
    const rp_rect round = rp_rect_clip(rp_tile_rect(corner), RP_TILE_SIDE, landmarks->tiling.frame);
    for (int32_t y = round.y; y < round.y + round.height; y += RP_TILE_SIDE)
        for (int32_t x = round.x; x < round.x + round.width; x += RP_TILE_SIDE) {
            const uint32_t tile = rp_tile_number(&landmarks->tiling, (rp_cell){x, y});
            if (landmarks->borders[tile].lightened) continue;
            landmarks->borders[tile].lightened = true;
            landmarks->lightened.items[landmarks->lightened.count++] = tile;
        }
    landmarks->featureless = false;
}

static void notice_change(rp_landmarks *landmarks, rp_cell corner) {
    const rp_grid *const grid = landmarks->grid;
    uint8_t *const believed = rp_believed_weight(landmarks, corner);
    const rp_difference found =
        rp_kernel_of(grid)->compare_weights(believed, rp_weight_at(grid, corner), grid->stride);
    landmarks->heavier += found.heavier;
    if (!found.lighter) return;
    believe_lighter(believed, rp_weight_at(grid, corner), grid->stride);
    landmarks->outlines[rp_tile_number(&landmarks->tiling, corner)] =
        outline_of(believed, grid->stride);
    note_lightened(landmarks, corner);
}

/* RP_START_OVER where most of the map is heavier, as when another has been loaded. A swarm of
 * obstacles looks like that in every refresh, so it takes a calm one in between. */
static rp_outcome take_in_changes(rp_landmarks *landmarks, rp_meter *meter) {
    const rp_grid *const grid = landmarks->grid;
    const uint32_t half = landmarks->tiling.count / 2;
    const bool many = grid->version - landmarks->changes.caught_up > half;
    if (!many) rp_skip_heavier_changes(&landmarks->changes, grid);
    rp_outcome next;
    for (rp_cell corner;
         (next = rp_next_changed_corner(&landmarks->changes, grid, &landmarks->tiling, meter,
                                        RP_WORK_PER_COMPARISON, &corner)) == RP_FOUND;)
        if (many || may_be_lighter(landmarks, corner)) notice_change(landmarks, corner);
    RP_DO(next);
    const bool mostly_heavier = landmarks->heavier > half;
    if (mostly_heavier && landmarks->may_rebuild) return RP_START_OVER;
    landmarks->may_rebuild = !mostly_heavier;
    landmarks->heavier = 0;
    return RP_DONE;
}

/* The stages */

static rp_landmark_stage finish_field(rp_landmarks *landmarks) {
    landmarks->edition++;
    if (++landmarks->field < landmarks->count) return RP_TO_SEED_FIELD;
    landmarks->field = 0;
    landmarks->lightened.count = 0;
    landmarks->built = true;
    return RP_TO_WATCH;
}

static rp_outcome run_stage(rp_landmarks *landmarks, rp_meter *meter) {
    switch (landmarks->stage) {
    case RP_TO_LAY_OUT: return lay_out(landmarks);
    case RP_TO_SURVEY_WEIGHTS: return survey_weights(landmarks, meter);
    case RP_TO_FIND_REGIONS: return rp_find_regions(landmarks, meter);
    case RP_TO_SEED_FIELD: return rp_seed_landmark_field(landmarks, meter);
    case RP_TO_LOWER_FIELD: return rp_lower_landmark_field(landmarks, meter);
    case RP_TO_STORE_FIELD: return rp_store_landmark_field(landmarks, meter);
    default: return take_in_changes(landmarks, meter);
    }
}

rp_outcome rp_landmarks_refresh(rp_landmarks *landmarks, rp_meter *meter) {
    if (landmarks->count == 0) return RP_DONE;
    if (!rp_same_rect(landmarks->tiling.frame, landmarks->grid->frame)) begin_anew(landmarks);
    for (;;) {
        const rp_outcome outcome = run_stage(landmarks, meter);
        if (outcome == RP_START_OVER || outcome == RP_NO_MEMORY) begin_anew(landmarks);
        if (outcome == RP_START_OVER) continue;
        RP_DO(outcome);
        if (landmarks->stage == RP_TO_STORE_FIELD)
            landmarks->stage = finish_field(landmarks);
        else if (landmarks->stage != RP_TO_WATCH)
            landmarks->stage++;
        else if (landmarks->lightened.count > 0)
            landmarks->stage = RP_TO_SEED_FIELD;
        else
            return RP_DONE;
    }
}
