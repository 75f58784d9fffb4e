/* Keeping the landmarks current: what they believe of the grid, and the stages of a refresh. */
#include "index/landmarks.h"

enum {
    WORK_PER_SURVEY = RP_WORK_PER_TILE / 2,
    WORDS_PER_WORK = 16,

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

static size_t words_of_bits(const rp_landmarks *landmarks) {
    const size_t columns =
        ((size_t)landmarks->tiling.frame.width + RP_BITS_AT_ONCE - 1) / RP_BITS_AT_ONCE;
    return columns * (size_t)landmarks->grid->rows.stride;
}

/* One block holds the borders and then the other arrays, from the widest type to the narrowest. */
static bool make_room(rp_landmarks *landmarks) {
    const size_t tiles = landmarks->tiling.count;
    const uint64_t costs = (uint64_t)tiles * RP_BORDER_SLOTS * landmarks->count + SPARE_COSTS;
    const size_t weights =
        (size_t)rp_believed_stride(landmarks) * (size_t)(landmarks->tiling.frame.height + 2);
    const size_t words = words_of_bits(landmarks);
    const uint64_t size = tiles * (sizeof(rp_border) + 1) + words * sizeof(uint64_t) +
                          costs * sizeof(uint32_t) + weights;
    if (size != landmarks->block_size) {
        rp_release(landmarks->memory, landmarks->borders, landmarks->block_size, 1);
        landmarks->borders =
            size == (size_t)size ? rp_allocate(landmarks->memory, (size_t)size, 1) : nullptr;
        landmarks->block_size = landmarks->borders ? (size_t)size : 0;
        if (!landmarks->borders) return false;
    }

    landmarks->blocked = memset(landmarks->borders + tiles, 0, words * sizeof(uint64_t));
    landmarks->costs = (uint32_t *)(landmarks->blocked + words);
    landmarks->believed = memset(landmarks->costs + costs, RP_BLOCKED, weights);
    landmarks->heaviest_in = landmarks->believed + weights;
    landmarks->heaviest = 0;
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

/* The place in `blocked` of the word with a tile's first row. */
static ptrdiff_t first_word_of(const rp_grid *grid, rp_cell corner) {
    return rp_word_with(&grid->rows, corner.y - grid->frame.y, corner.x - grid->frame.x) -
           grid->rows.first;
}

static void summarise_tile(rp_landmarks *landmarks, rp_cell corner) {
    const uint8_t *weights = rp_believed_weight(landmarks, corner);
    uint64_t *const words = landmarks->blocked + first_word_of(landmarks->grid, corner);
    const uint32_t place = rp_place_in_word(corner.x - landmarks->tiling.frame.x);
    uint8_t heaviest = 0;
    for (int y = 0; y < RP_TILE_SIDE; y++, weights += rp_believed_stride(landmarks)) {
        for (int x = 0; x < RP_TILE_SIDE; x++) heaviest = RP_MAX(heaviest, weights[x]);
        const uint64_t open = rp_pack_flags(rp_open_flags(rp_load_word(weights))) |
                              (uint64_t)rp_pack_flags(rp_open_flags(rp_load_word(weights + 8)))
                                  << 8;
        words[y] = (words[y] | (uint64_t)UINT16_MAX << place) ^ open << place;
    }
    landmarks->heaviest_in[rp_tile_number(&landmarks->tiling, corner)] = heaviest;
    landmarks->heaviest = RP_MAX(landmarks->heaviest, heaviest);
}

static rp_outcome survey_weights(rp_landmarks *landmarks, rp_meter *meter) {
    for (; landmarks->next < landmarks->tiling.count; landmarks->next++) {
        if (!rp_meter_pay(meter, WORK_PER_SURVEY)) return RP_PAUSED;
        const rp_cell corner = rp_corner_of(&landmarks->tiling, (uint32_t)landmarks->next);
        for (rp_cell row = corner; row.y < corner.y + RP_TILE_SIDE; row.y++)
            memcpy(rp_believed_weight(landmarks, row), rp_weight_at(landmarks->grid, row),
                   RP_TILE_SIDE);
        summarise_tile(landmarks, corner);
        landmarks->borders[landmarks->next] = (rp_border){.key = RP_NO_KEY};
    }
    landmarks->next = 0;
    return RP_DONE;
}

/* Watching */

static inline uint64_t opened_among(const rp_landmarks *landmarks, ptrdiff_t first, size_t count) {
    const uint64_t *const open = landmarks->grid->rows.first + first;
    const uint64_t *const blocked = landmarks->blocked + first;
    uint64_t opened = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) opened |= open[i] & blocked[i];
    return opened;
}

RP_WITH_AVX2 static uint64_t opened_with_avx2(const rp_landmarks *landmarks, size_t count) {
    return opened_among(landmarks, 0, count);
}

/* Where all open cells are as light as any, only a blocked one can grow lighter. */
static bool may_be_lighter(const rp_landmarks *landmarks, rp_cell corner) {
    const rp_grid *const grid = landmarks->grid;
    return landmarks->heaviest_in[rp_tile_number(&landmarks->tiling, corner)] > grid->lightest ||
           opened_among(landmarks, first_word_of(grid, corner), RP_TILE_SIDE) != 0;
}

/* The same for the whole map in one pass, if that is quicker than reading the log. */
static bool none_is_lighter(const rp_landmarks *landmarks, rp_meter *meter) {
    const uint64_t news = landmarks->grid->version - landmarks->changes.read;
    const size_t words = words_of_bits(landmarks), work = words / WORDS_PER_WORK;
    return landmarks->heaviest <= landmarks->grid->lightest &&
           work < news * RP_WORK_PER_COMPARISON && rp_meter_charge_if_affordable(meter, work) &&
           (rp_has_avx2(landmarks->grid->kernel) ? opened_with_avx2(landmarks, words)
                                                 : opened_among(landmarks, 0, words)) == 0;
}

rp_difference rp_compare_with_believed(const rp_landmarks *landmarks, const rp_grid *grid,
                                       rp_cell corner) {
    const uint8_t *const believed = rp_believed_weight(landmarks, corner);
    const uint8_t *const weights = rp_weight_at(grid, corner);
    const ptrdiff_t stride = grid->stride;
    typedef uint8_t row [[gnu::vector_size(RP_TILE_SIDE)]];
    row no_fall = ~(row){}, no_rise = no_fall;
    for (ptrdiff_t y = 0; y < RP_TILE_SIDE; y++) {
        row was, is;
        memcpy(&was, believed + y * stride, sizeof was);
        memcpy(&is, weights + y * stride, sizeof is);
        no_fall &= (row)(was - 1 <= is - 1); /* as rp_rank_of */
        no_rise &= (row)(is - 1 <= was - 1);
    }
    uint64_t falls[2], rises[2];
    memcpy(falls, &no_fall, sizeof falls);
    memcpy(rises, &no_rise, sizeof rises);
    return (rp_difference){(falls[0] & falls[1]) != UINT64_MAX,
                           (rises[0] & rises[1]) != UINT64_MAX};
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
    const rp_difference found = rp_compare_with_believed(landmarks, grid, corner);
    landmarks->heavier += found.heavier;
    if (!found.lighter) return;
    believe_lighter(believed, rp_weight_at(grid, corner), grid->stride);
    summarise_tile(landmarks, corner);
    note_lightened(landmarks, corner);
}

/* RP_START_OVER where most of the map is heavier, as when another has been loaded. A swarm of
 * obstacles looks like that in every refresh, so it takes a calm one in between. */
static rp_outcome take_in_changes(rp_landmarks *landmarks, rp_meter *meter) {
    const rp_grid *const grid = landmarks->grid;
    const uint32_t half = landmarks->tiling.count / 2;
    const bool many = grid->version - landmarks->changes.caught_up > half;
    if (!many) rp_skip_heavier_changes(&landmarks->changes, grid);
    if (!many && none_is_lighter(landmarks, meter)) landmarks->changes = rp_changes_from_now(grid);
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
