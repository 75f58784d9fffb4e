#include "reach/components.h"

#include <string.h>

enum {
    MOST_PIECES = RP_TILE_CELLS / 2, /* in a tile like a chessboard */
    MOST_CONTACTS = 4 * RP_TILE_SIDE * 3,
    UNLABELLED = UINT8_MAX,
    ANY_LABEL = 0,
    FEW_TILES = 16,
    /* The first numbers mark the pieces that each side of a race has reached. */
    ONE_SIDE = 1,
    OTHER_SIDE = 2
};

#define NO_PIECE UINT32_MAX
/* Twice this leaves more numbers than any one update can use. */
#define NUMBERS_AT_A_TIME (UINT32_MAX / 4)

/* Pieces */

/* Under any other rule, two straight steps can stand in for a diagonal. */
static bool needs_diagonals(const rp_regions *regions) {
    return regions->grid->moves == RP_MOVES_8_SQUEEZE;
}

static rp_cell corner_of(const rp_regions *regions, uint32_t tile) {
    return (rp_cell){(int32_t)(tile % regions->columns * RP_TILE_SIDE),
                     (int32_t)(tile / regions->columns * RP_TILE_SIDE)};
}

/* One tile's labels, with a blocked rim. */
typedef struct cutting {
    uint8_t labels[RP_WINDOW_SIDE * RP_WINDOW_SIDE];
    uint8_t count;
} cutting;

static uint8_t *row_of(cutting *cut, int32_t y) {
    return &cut->labels[(y + 1) * RP_WINDOW_SIDE + 1];
}

static void label_piece(cutting *cut, int32_t seed, bool diagonals) {
    int16_t stack[RP_TILE_CELLS] = {(int16_t)seed};
    cut->labels[seed] = ++cut->count;
    for (size_t height = 1; height > 0;) {
        const int32_t at = stack[--height];
        for (unsigned way = 0; way < RP_DIRECTIONS; way += diagonals ? 1 : 2) {
            const int32_t next = at + RP_DY[way] * RP_WINDOW_SIDE + RP_DX[way];
            if (cut->labels[next] != UNLABELLED) continue;
            cut->labels[next] = cut->count;
            stack[height++] = (int16_t)next;
        }
    }
}

static void cut_tile(const rp_regions *regions, rp_cell corner, cutting *cut) {
    memset(cut, 0, sizeof *cut);
    uint8_t all_open = UNLABELLED;
    for (int32_t y = 0; y < RP_TILE_SIDE; y++) {
        const uint8_t *weights = rp_weight_at(regions->grid, (rp_cell){corner.x, corner.y + y});
        for (int32_t x = 0; x < RP_TILE_SIDE; x++)
            all_open &= row_of(cut, y)[x] = weights[x] == RP_BLOCKED ? 0 : UNLABELLED;
    }
    if (all_open) {
        cut->count = 1;
        for (int32_t y = 0; y < RP_TILE_SIDE; y++) memset(row_of(cut, y), 1, RP_TILE_SIDE);
    }
    for (const uint8_t *seed; (seed = memchr(cut->labels, UNLABELLED, sizeof cut->labels));)
        label_piece(cut, (int32_t)(seed - cut->labels), needs_diagonals(regions));
}

static bool is_cut_so(const rp_regions *regions, rp_cell corner, cutting *cut) {
    for (int32_t y = 0; y < RP_TILE_SIDE; y++) {
        const uint8_t *const row = rp_label_at(regions, (rp_cell){corner.x, corner.y + y});
        if (memcmp(row, row_of(cut, y), RP_TILE_SIDE) != 0) return false;
    }
    return true;
}

/* Leaves the new pieces without a region. */
static void store_cutting(rp_regions *regions, uint32_t tile, cutting *cut) {
    const rp_cell corner = corner_of(regions, tile);
    for (int32_t y = 0; y < RP_TILE_SIDE; y++)
        memcpy(rp_label_at(regions, (rp_cell){corner.x, corner.y + y}), row_of(cut, y),
               RP_TILE_SIDE);
    regions->piece_counts[tile] = cut->count;
    for (uint32_t label = 1; label <= cut->count; label++)
        regions->pieces[rp_piece_index(regions, tile, label)].region = RP_NO_REGION;
}

/* Pieces of other tiles. One may come up more than once. */
typedef struct contacts {
    uint32_t pieces[MOST_CONTACTS];
    size_t count;
} contacts;

static void add_contact(const rp_regions *regions, rp_cell cell, contacts *found) {
    const uint32_t label = *rp_label_at(regions, cell);
    if (label == 0) return;
    const uint32_t piece = rp_piece_index(regions, rp_regions_tile(regions, cell), label);
    if (found->count == 0 || found->pieces[found->count - 1] != piece)
        found->pieces[found->count++] = piece;
}

/* Adds what lies across one side of a tile from its piece. Straight across, a run of cells faces
 * one piece, so only the first need be looked up. */
static inline void add_side(const rp_regions *regions, rp_cell corner, unsigned way, uint32_t label,
                            contacts *found) {
    const ptrdiff_t stride = regions->grid->stride, out = RP_DY[way] * stride + RP_DX[way];
    const unsigned along = RP_DX[way] == 0 ? RP_EAST : RP_SOUTH;
    const bool diagonals = needs_diagonals(regions);
    rp_cell cell = {corner.x + (way == RP_EAST ? RP_TILE_LAST : 0),
                    corner.y + (way == RP_SOUTH ? RP_TILE_LAST : 0)};
    const uint8_t *here = rp_label_at(regions, cell);
    uint8_t faced = 0;
    for (int i = 0; i < RP_TILE_SIDE; i++) {
        const bool belongs = label == ANY_LABEL ? *here != 0 : *here == label;
        if (belongs && here[out] != faced) {
            faced = here[out];
            add_contact(regions, rp_neighbour(cell, way), found);
        }
        if (belongs && diagonals) {
            add_contact(regions, rp_neighbour(cell, way + 1), found);
            add_contact(regions, rp_neighbour(cell, (way + RP_DIRECTIONS - 1) % RP_DIRECTIONS),
                        found);
        }
        cell = rp_neighbour(cell, along);
        here += along == RP_EAST ? 1 : stride;
    }
}

/* Lists what is one step from a tile's piece, or from any of them. It reads labels and never the
 * grid, so the tiles of one edit can be taken in one at a time. */
static void find_contacts(const rp_regions *regions, uint32_t tile, uint32_t label,
                          contacts *found) {
    const rp_cell corner = corner_of(regions, tile);
    found->count = 0;
    for (unsigned way = 0; way < RP_DIRECTIONS; way += 2)
        add_side(regions, corner, way, label, found);
}

/* Searches */

/* Breadth first through one region, with its queue threaded through the pieces. */
typedef struct search {
    uint32_t region, mark;
    uint32_t first, at, last;
} search;

static search begin_search(rp_regions *regions, uint32_t piece, uint32_t mark) {
    const search begun = {regions->pieces[piece].region, mark, piece, piece, piece};
    regions->pieces[piece] = (rp_piece){mark, NO_PIECE};
    return begun;
}

/* Expands one piece. Returns whether it touches one that is marked `rival`. */
static bool advance(rp_regions *regions, search *side, uint32_t rival) {
    contacts found;
    find_contacts(regions, side->at % regions->tiles, side->at / regions->tiles + 1, &found);
    bool met = false;
    for (size_t i = 0; i < found.count; i++) {
        rp_piece *const piece = &regions->pieces[found.pieces[i]];
        met |= piece->region == rival;
        if (piece->region != side->region) continue;
        *piece = (rp_piece){side->mark, NO_PIECE};
        side->last = regions->pieces[side->last].next = found.pieces[i];
    }
    side->at = regions->pieces[side->at].next;
    return met;
}

static void renumber(rp_regions *regions, const search *side, uint32_t region) {
    for (uint32_t piece = side->first; piece != NO_PIECE; piece = regions->pieces[piece].next)
        regions->pieces[piece].region = region;
}

/* Searches from two pieces in step, until they meet within a region or one side runs out. That
 * side takes the other's number if they differ, and else a new one. Returns the piece that the
 * last search began at if it reached no other, and else NO_PIECE. */
static uint32_t race(rp_regions *regions, uint32_t one, uint32_t other) {
    search sides[] = {begin_search(regions, one, ONE_SIDE),
                      begin_search(regions, other, OTHER_SIDE)};
    const bool joining = sides[0].region != sides[1].region;
    for (unsigned turn = 0;; turn ^= 1) {
        search *const side = &sides[turn], *const rival = &sides[turn ^ 1];
        const bool met = advance(regions, side, rival->mark) && !joining;
        if (!met && side->at != NO_PIECE) continue;
        renumber(regions, rival, rival->region);
        renumber(regions, side, met || joining ? rival->region : ++regions->last_region);
        return side->first == side->last ? side->first : NO_PIECE;
    }
}

/* Updating */

static void join_neighbours(rp_regions *regions, uint32_t tile, uint32_t label) {
    const uint32_t piece = rp_piece_index(regions, tile, label);
    contacts found;
    find_contacts(regions, tile, label, &found);
    for (size_t i = 0; i < found.count; i++)
        if (regions->pieces[found.pieces[i]].region != regions->pieces[piece].region &&
            race(regions, piece, found.pieces[i]) != piece)
            regions->joins++;
}

/* Holds each piece to the first one before it that has the same number. */
static void part_if_cut(rp_regions *regions, const contacts *doubtful) {
    for (size_t i = 1; i < doubtful->count; i++) {
        const uint32_t piece = doubtful->pieces[i], *first = doubtful->pieces;
        while (regions->pieces[*first].region != regions->pieces[piece].region) first++;
        if (*first != piece) race(regions, *first, piece);
    }
}

/* Joining comes first, so that a bridge that still stands is never cut and joined again. */
static void update_tile(rp_regions *regions, rp_cell corner) {
    cutting cut;
    cut_tile(regions, corner, &cut);
    if (is_cut_so(regions, corner, &cut)) return;
    const uint32_t tile = rp_regions_tile(regions, corner);
    contacts before;
    find_contacts(regions, tile, ANY_LABEL, &before);
    store_cutting(regions, tile, &cut);
    for (uint32_t label = 1; label <= cut.count; label++)
        regions->pieces[rp_piece_index(regions, tile, label)].region = ++regions->last_region;
    for (uint32_t label = 1; label <= cut.count; label++) join_neighbours(regions, tile, label);
    part_if_cut(regions, &before);
}

static void rebuild(rp_regions *regions) {
    for (uint32_t tile = 0; tile < regions->tiles; tile++) {
        cutting cut;
        cut_tile(regions, corner_of(regions, tile), &cut);
        store_cutting(regions, tile, &cut);
    }
    regions->last_region = OTHER_SIDE;
    for (uint32_t tile = 0; tile < regions->tiles; tile++)
        for (uint32_t label = 1; label <= regions->piece_counts[tile]; label++) {
            const uint32_t piece = rp_piece_index(regions, tile, label);
            if (regions->pieces[piece].region != RP_NO_REGION) continue;
            search whole = begin_search(regions, piece, ++regions->last_region);
            while (whole.at != NO_PIECE) advance(regions, &whole, ONE_SIDE);
        }
    regions->clock = regions->grid->clock;
    regions->last_allowed = regions->last_region + NUMBERS_AT_A_TIME;
    regions->numberings++;
}

void rp_regions_forget(rp_regions *regions) {
    if (regions->last_region > NUMBERS_AT_A_TIME) rebuild(regions);
    regions->last_allowed = regions->last_region + NUMBERS_AT_A_TIME;
}

void rp_regions_update(rp_regions *regions) {
    const rp_grid *const grid = regions->grid;
    if (grid->clock - regions->clock > FEW_TILES + regions->tiles / 4 ||
        regions->last_region > regions->last_allowed)
        rebuild(regions);
    while (regions->clock != grid->clock) {
        const uint32_t stamp = grid->log[++regions->clock & (grid->log_size - 1)];
        const rp_cell corner = {((int32_t)(stamp % grid->stamp_stride) - 1) * RP_TILE_SIDE,
                                ((int32_t)(stamp / grid->stamp_stride) - 1) * RP_TILE_SIDE};
        if (rp_rect_holds(grid->frame, corner)) update_tile(regions, corner);
    }
}

static size_t label_count(const rp_grid *grid) {
    return (size_t)grid->stride * (size_t)(grid->frame.height + 2);
}

rp_status rp_regions_init(rp_regions *regions, const rp_grid *grid, rp_memory *memory) {
    const uint32_t columns = (uint32_t)grid->frame.width / RP_TILE_SIDE;
    const uint32_t tiles = columns * ((uint32_t)grid->frame.height / RP_TILE_SIDE);
    *regions = (rp_regions){.grid = grid, .memory = memory, .columns = columns, .tiles = tiles};
    regions->label_block = rp_allocate_zeroed(memory, label_count(grid), 1);
    regions->piece_counts = rp_allocate(memory, tiles, 1);
    regions->pieces = rp_allocate(memory, tiles, MOST_PIECES * sizeof(rp_piece));
    if (!regions->label_block || !regions->piece_counts || !regions->pieces)
        return RP_OUT_OF_MEMORY;
    regions->labels = regions->label_block + grid->stride + 1;
    rebuild(regions);
    return RP_OK;
}

void rp_regions_destroy(rp_regions *regions) {
    if (!regions->grid) return;
    rp_release(regions->memory, regions->pieces, regions->tiles, MOST_PIECES * sizeof(rp_piece));
    rp_release(regions->memory, regions->piece_counts, regions->tiles, 1);
    rp_release(regions->memory, regions->label_block, label_count(regions->grid), 1);
}
