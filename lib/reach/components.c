#include "reach/components.h"

#include <string.h>

#include "reach/fill.h"

enum {
    MOST_PIECES = RP_TILE_CELLS / 2, /* in a tile like a chessboard */
    MOST_CONTACTS = 4 * RP_TILE_SIDE * 3,

    ANY_LABEL = 0,
    /* Taking in a changed tile costs about four times as much as labelling it, so past a quarter of
     * the tiles and this many more, all are labelled afresh. */
    FEW_TILES = 16,
    /* The first numbers mark the pieces that each side of a race has reached. */
    ONE_SIDE = 1,
    OTHER_SIDE = 2
};

constexpr uint32_t NO_PIECE = UINT32_MAX;
/* Twice this leaves more numbers than any one update can use. */
constexpr uint32_t NUMBERS_AT_A_TIME = UINT32_MAX / 4;

/* Pieces */

static rp_cell corner_of(const rp_components *components, uint32_t tile) {
    return (rp_cell){components->frame.x + (int32_t)(tile % components->columns * RP_TILE_SIDE),
                     components->frame.y + (int32_t)(tile / components->columns * RP_TILE_SIDE)};
}

/* One tile's labels. */
typedef struct cutting {
    uint8_t labels[RP_TILE_SIDE][RP_TILE_SIDE];
    uint8_t count;
} cutting;

static void label_row(uint8_t *row, uint32_t cells, uint8_t label) {
    static const uint16_t bits[RP_TILE_SIDE] = {1,   2,   4,    8,    16,   32,   64,    128,
                                                256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    for (int x = 0; x < RP_TILE_SIDE; x++) row[x] |= cells & bits[x] ? label : 0;
}

static void cut_tile(const rp_components *components, rp_cell corner, cutting *cut) {
    const rp_grid *const grid = components->grid;
    uint32_t open[RP_TILE_SIDE];
    for (int32_t y = 0; y < RP_TILE_SIDE; y++)
        open[y] = rp_tile_bits(&grid->rows, corner.y - grid->frame.y + y, corner.x - grid->frame.x);
    *cut = (cutting){};
    for (int first = 0; first < RP_TILE_SIDE; first++)
        while (open[first] != 0) {
            uint32_t piece[RP_TILE_SIDE] = {};
            piece[first] = open[first] & (~open[first] + 1);
            rp_fill_rows(piece, open, RP_TILE_SIDE, rp_needs_diagonals(grid));
            cut->count++;
            for (int y = first; y < RP_TILE_SIDE; y++) {
                label_row(cut->labels[y], piece[y], cut->count);
                open[y] &= ~piece[y];
            }
        }
}

static bool is_cut_so(const rp_components *components, rp_cell corner, const cutting *cut) {
    for (int32_t y = 0; y < RP_TILE_SIDE; y++) {
        const uint8_t *const row = rp_label_at(components, (rp_cell){corner.x, corner.y + y});
        if (memcmp(row, cut->labels[y], RP_TILE_SIDE) != 0) return false;
    }
    return true;
}

/* Leaves the new pieces without a component. */
static void store_cutting(rp_components *components, uint32_t tile, const cutting *cut) {
    const rp_cell corner = corner_of(components, tile);
    for (int32_t y = 0; y < RP_TILE_SIDE; y++)
        memcpy(rp_label_at(components, (rp_cell){corner.x, corner.y + y}), cut->labels[y],
               RP_TILE_SIDE);
    components->piece_counts[tile] = cut->count;
    for (uint32_t label = 1; label <= cut->count; label++)
        components->numbers[rp_piece_index(components, tile, label)] = RP_NO_COMPONENT;
}

/* Pieces of other tiles. One may come up more than once. */
typedef struct contacts {
    uint32_t pieces[MOST_CONTACTS];
    size_t count;
} contacts;

static void add_contact(const rp_components *components, rp_cell cell, contacts *found) {
    const uint32_t label = *rp_label_at(components, cell);
    if (label == 0) return;
    const uint32_t piece = rp_piece_index(components, rp_components_tile(components, cell), label);
    if (found->count == 0 || found->pieces[found->count - 1] != piece)
        found->pieces[found->count++] = piece;
}

/* Adds what lies across one side of a tile from its piece. Straight across, a run of cells faces
 * one piece, so only the first need be looked up. */
static inline void add_side(const rp_components *components, rp_cell corner, unsigned direction,
                            uint32_t label, contacts *found) {
    const ptrdiff_t stride = components->stride, out = RP_DY[direction] * stride + RP_DX[direction];
    const unsigned along = RP_DX[direction] == 0 ? RP_EAST : RP_SOUTH;
    const bool diagonals = rp_needs_diagonals(components->grid);
    rp_cell cell = {corner.x + (direction == RP_EAST ? RP_TILE_LAST : 0),
                    corner.y + (direction == RP_SOUTH ? RP_TILE_LAST : 0)};
    const uint8_t *here = rp_label_at(components, cell);
    uint8_t faced = 0;
    for (int i = 0; i < RP_TILE_SIDE; i++) {
        const bool belongs = label == ANY_LABEL ? *here != 0 : *here == label;
        if (belongs && here[out] != faced) {
            faced = here[out];
            add_contact(components, rp_neighbour(cell, direction), found);
        }
        if (belongs && diagonals) {
            add_contact(components, rp_neighbour(cell, direction + 1), found);
            add_contact(components,
                        rp_neighbour(cell, (direction + RP_DIRECTIONS - 1) % RP_DIRECTIONS), found);
        }
        cell = rp_neighbour(cell, along);
        here += along == RP_EAST ? 1 : stride;
    }
}

/* Lists what is one step from a tile's piece, or from any of them. It reads labels and never the
 * grid, so the tiles of one edit can be taken in one at a time. */
static void find_contacts(const rp_components *components, uint32_t tile, uint32_t label,
                          contacts *found) {
    const rp_cell corner = corner_of(components, tile);
    found->count = 0;
    for (unsigned direction = 0; direction < RP_DIRECTIONS; direction += 2)
        add_side(components, corner, direction, label, found);
}

/* Searches */

/* Breadth first through one component, with its queue threaded through the pieces. */
typedef struct search {
    uint32_t component, mark;
    uint32_t first, at, last;
} search;

static search begin_search(rp_components *components, uint32_t piece, uint32_t mark) {
    const search begun = {components->numbers[piece], mark, piece, piece, piece};
    components->numbers[piece] = mark;
    components->links[piece] = NO_PIECE;
    return begun;
}

/* Expands one piece. Returns whether it touches one that is marked `rival`. */
static bool advance(rp_components *components, search *side, uint32_t rival) {
    contacts found;
    find_contacts(components, side->at % components->tiles, side->at / components->tiles + 1,
                  &found);
    bool met = false;
    for (size_t i = 0; i < found.count; i++) {
        const uint32_t piece = found.pieces[i];
        met |= components->numbers[piece] == rival;
        if (components->numbers[piece] != side->component) continue;
        components->numbers[piece] = side->mark;
        components->links[piece] = NO_PIECE;
        side->last = components->links[side->last] = piece;
    }
    side->at = components->links[side->at];
    return met;
}

static void renumber(rp_components *components, const search *side, uint32_t component) {
    for (uint32_t piece = side->first; piece != NO_PIECE; piece = components->links[piece])
        components->numbers[piece] = component;
}

/* Searches from two pieces in step, until they meet within a component or one side runs out. That
 * side takes the other's number if they differ, and else a new one. Returns the piece that the
 * last search began at if it reached no other, and else NO_PIECE. */
static uint32_t race(rp_components *components, uint32_t one, uint32_t other) {
    search sides[] = {begin_search(components, one, ONE_SIDE),
                      begin_search(components, other, OTHER_SIDE)};
    const bool joining = sides[0].component != sides[1].component;
    for (unsigned turn = 0;; turn ^= 1) {
        search *const side = &sides[turn], *const rival = &sides[turn ^ 1];
        const bool met = advance(components, side, rival->mark) && !joining;
        if (!met && side->at != NO_PIECE) continue;
        renumber(components, rival, rival->component);
        renumber(components, side,
                 met || joining ? rival->component : ++components->last_component);
        return side->first == side->last ? side->first : NO_PIECE;
    }
}

/* Updating */

static void join_neighbours(rp_components *components, uint32_t tile, uint32_t label) {
    const uint32_t piece = rp_piece_index(components, tile, label);
    contacts found;
    find_contacts(components, tile, label, &found);
    for (size_t i = 0; i < found.count; i++)
        if (components->numbers[found.pieces[i]] != components->numbers[piece] &&
            race(components, piece, found.pieces[i]) != piece)
            components->joins++;
}

/* Holds each piece to the first one before it that has the same number. */
static void part_if_cut(rp_components *components, const contacts *doubtful) {
    for (size_t i = 1; i < doubtful->count; i++) {
        const uint32_t piece = doubtful->pieces[i], *first = doubtful->pieces;
        while (components->numbers[*first] != components->numbers[piece]) first++;
        if (*first != piece) race(components, *first, piece);
    }
}

static bool has_contacts(const rp_components *components, uint32_t tile, const contacts *these) {
    contacts now;
    find_contacts(components, tile, ANY_LABEL, &now);
    return now.count > 0 && now.count == these->count &&
           memcmp(now.pieces, these->pieces, now.count * sizeof *now.pieces) == 0;
}

/* Joining comes first, so that a bridge that still stands is never cut and joined again. */
static void update_tile(rp_components *components, rp_cell corner) {
    cutting cut;
    cut_tile(components, corner, &cut);
    if (is_cut_so(components, corner, &cut)) return;
    const uint32_t tile = rp_components_tile(components, corner);
    contacts before;
    find_contacts(components, tile, ANY_LABEL, &before);
    const bool stays_whole = components->piece_counts[tile] == 1 && cut.count == 1;
    const uint32_t number = stays_whole ? components->numbers[tile] : RP_NO_COMPONENT;
    store_cutting(components, tile, &cut);
    if (stays_whole && has_contacts(components, tile, &before)) { /* as after most buildings */
        components->numbers[tile] = number;
        return;
    }
    for (uint32_t label = 1; label <= cut.count; label++)
        components->numbers[rp_piece_index(components, tile, label)] = ++components->last_component;
    for (uint32_t label = 1; label <= cut.count; label++) join_neighbours(components, tile, label);
    part_if_cut(components, &before);
}

static void rebuild(rp_components *components) {
    for (uint32_t tile = 0; tile < components->tiles; tile++) {
        cutting cut;
        cut_tile(components, corner_of(components, tile), &cut);
        store_cutting(components, tile, &cut);
    }
    components->last_component = OTHER_SIDE;
    for (uint32_t tile = 0; tile < components->tiles; tile++)
        for (uint32_t label = 1; label <= components->piece_counts[tile]; label++) {
            const uint32_t piece = rp_piece_index(components, tile, label);
            if (components->numbers[piece] != RP_NO_COMPONENT) continue;
            search whole = begin_search(components, piece, ++components->last_component);
            while (whole.at != NO_PIECE) advance(components, &whole, ONE_SIDE);
        }
    components->changes = rp_changes_from_now(components->grid);
    components->last_allowed = components->last_component + NUMBERS_AT_A_TIME;
    components->numberings++;
}

void rp_components_forget(rp_components *components) {
    if (components->last_component > NUMBERS_AT_A_TIME) rebuild(components);
    components->last_allowed = components->last_component + NUMBERS_AT_A_TIME;
}

static size_t label_count(const rp_components *components) {
    return (size_t)components->stride * (size_t)(components->frame.height + 2);
}

void rp_components_destroy(rp_components *components) {
    if (!components->grid) return;
    rp_memory *const memory = components->memory;
    rp_release(memory, components->numbers, components->tiles, MOST_PIECES * sizeof(uint32_t));
    if (!components->lender)
        rp_release(memory, components->links, components->tiles, MOST_PIECES * sizeof(uint32_t));
    rp_release(memory, components->piece_counts, components->tiles, 1);
    rp_release(memory, components->label_block, label_count(components), 1);
}

rp_status rp_components_init(rp_components *components, const rp_grid *grid, rp_memory *memory,
                             const rp_components *lender) {
    const uint32_t columns = (uint32_t)grid->frame.width / RP_TILE_SIDE;
    const uint32_t tiles = columns * ((uint32_t)grid->frame.height / RP_TILE_SIDE);
    *components = (rp_components){.grid = grid,
                                  .frame = grid->frame,
                                  .memory = memory,
                                  .columns = columns,
                                  .tiles = tiles,
                                  .stride = grid->stride,
                                  .lender = lender};
    components->label_block = rp_allocate_zeroed(memory, label_count(components), 1);
    components->piece_counts = rp_allocate(memory, tiles, 1);
    components->numbers = rp_allocate(memory, tiles, MOST_PIECES * sizeof(uint32_t));
    components->links =
        lender ? lender->links : rp_allocate(memory, tiles, MOST_PIECES * sizeof(uint32_t));
    if (!components->label_block || !components->piece_counts || !components->numbers ||
        !components->links)
        return RP_OUT_OF_MEMORY;
    components->labels = components->label_block + components->stride + 1;
    rebuild(components);
    return RP_OK;
}

void rp_components_update(rp_components *components) {
    const rp_grid *const grid = components->grid;
    rp_change_cursor *const changes = &components->changes;
    RP_ASSERT(rp_same_rect(components->frame, grid->frame));
    if (grid->version - changes->read > FEW_TILES + components->tiles / 4 ||
        !rp_log_holds(grid, changes->read) || components->last_component > components->last_allowed)
        rebuild(components);
    for (rp_cell corner; rp_has_changes(changes, grid);)
        if (rp_next_changed_tile(changes, grid, &corner) && rp_rect_holds(grid->frame, corner))
            update_tile(components, corner);
}

/* Reading */

static void keep_component(const void *context, uint32_t component, rp_tile_mask *mask) {
    const rp_components *const components = context;
    const uint32_t tile = rp_components_tile(components, mask->corner);
    uint32_t inside = 0;
    for (uint32_t label = 1; label <= components->piece_counts[tile]; label++)
        inside += components->numbers[rp_piece_index(components, tile, label)] == component;
    if (inside == components->piece_counts[tile]) return;
    rp_tile_mask left = *mask;
    memset(mask->rows, 0, sizeof mask->rows);
    for (rp_cell cell; inside > 0 && rp_mask_take(&left, &cell);)
        if (rp_component_at(components, cell) == component)
            mask->rows[cell.y - mask->corner.y] |= (uint16_t)(1U << (cell.x - mask->corner.x));
}

rp_reach rp_component_reach(const rp_components *components, uint32_t component) {
    RP_ASSERT(!rp_has_changes(&components->changes, components->grid));
    return (rp_reach){keep_component, components, component, .joins = components->joins};
}

static uint32_t cells_in_piece(const rp_components *components, uint32_t piece) {
    const uint32_t label = piece / components->tiles + 1;
    const uint8_t *row = rp_label_at(components, corner_of(components, piece % components->tiles));
    uint32_t cells = 0;
    for (int y = 0; y < RP_TILE_SIDE; y++, row += components->stride)
        for (int x = 0; x < RP_TILE_SIDE; x++) cells += row[x] == label;
    return cells;
}

rp_rect rp_small_component(const rp_components *components, rp_cell cell, uint32_t cells) {
    enum { MOST_VISITS = 32 }; /* more also finds the small ones that wind through many tiles */
    uint32_t queue[MOST_VISITS] = {rp_piece_index(components, rp_components_tile(components, cell),
                                                  *rp_label_at(components, cell))};
    uint32_t counted = 0;
    rp_rect tiles = {};
    for (size_t at = 0, length = 1; at < length; at++) {
        counted += cells_in_piece(components, queue[at]);
        if (counted >= cells) return (rp_rect){};
        tiles = rp_rect_union(tiles,
                              rp_tile_rect(corner_of(components, queue[at] % components->tiles)));
        contacts found;
        find_contacts(components, queue[at] % components->tiles, queue[at] / components->tiles + 1,
                      &found);
        for (size_t i = 0; i < found.count; i++) {
            size_t place = 0;
            while (place < length && queue[place] != found.pieces[i]) place++;
            if (place == MOST_VISITS) return (rp_rect){};
            queue[place] = found.pieces[i];
            length += place == length;
        }
    }
    return tiles;
}

bool rp_component_holds_goal(const rp_components *components, uint32_t component, rp_goals goals,
                             rp_meter *meter) {
    const rp_cell first = rp_goal_corner(goals.items[0]);
    if (rp_goals_are_one_cell(goals))
        return rp_rect_holds(components->frame, first) &&
               rp_component_at(components, first) == component;
    const rp_nearest_request request = {.grid = components->grid,
                                        .goals = goals,
                                        .reach = rp_component_reach(components, component)};
    rp_nearest nearest = {.begun = false};
    rp_meter unlimited = rp_meter_with_limit(RP_NO_LIMIT, 0);
    const rp_outcome outcome = rp_nearest_update(&nearest, &request, &unlimited);
    rp_meter_charge(meter, unlimited.spent);
    return outcome == RP_DONE;
}
