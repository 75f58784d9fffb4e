/* Part of kernel.inc: lowering a tile of corridors that are one cell wide. Sweeps would turn one
 * corner at a time, so the corridors are followed cell by cell, to the same fixed point. */

/* A ring of the cells from which a fall in g has yet to spread. Each is in it at most once. */
typedef struct fallen_cells {
    uint8_t places[RP_TILE_CELLS];
    bool waits[RP_TILE_CELLS];
} fallen_cells;

/* These two return the ring's new end. */
KERNEL_INLINE uint32_t note_fall(fallen_cells *fallen, uint32_t end, uint32_t place) {
    if (fallen->waits[place]) return end;
    fallen->waits[place] = true;
    fallen->places[end % RP_TILE_CELLS] = (uint8_t)place;
    return end + 1;
}

/* Goes straight on from a cell for as long as g falls. Each opening to a side is left for later. */
KERNEL_INLINE uint32_t run_corridor(rp_tile *restrict tile, fallen_cells *restrict fallen,
                                    uint32_t end, uint32_t place, unsigned direction) {
    const int32_t dx = RP_DX[direction], dy = RP_DY[direction];
    const ptrdiff_t ahead = dy * RP_WINDOW_SIDE + dx, aside = dx != 0 ? RP_WINDOW_SIDE : 1;
    const uint32_t along = dx != 0 ? place % SIDE : place / SIDE;
    const uint8_t *weight = rp_believed_at(tile, place % SIDE, place / SIDE);
    uint32_t g = tile->g[place];
    for (uint32_t room = dx + dy > 0 ? LAST - along : along; room > 0; room--) {
        place += (uint32_t)(dy * SIDE + dx);
        g += RP_STRAIGHT * (uint32_t)(weight[0] + weight[ahead]);
        weight += ahead;
        if ((*weight == RP_BLOCKED ? RP_FAR : g) >= tile->g[place]) break;
        tile->g[place] = g;
        if ((weight[-aside] | weight[aside]) != RP_BLOCKED) end = note_fall(fallen, end, place);
    }
    return end;
}

KERNEL_INLINE uint32_t take_offer(rp_tile *tile, fallen_cells *fallen, uint32_t end, uint32_t slot,
                                  uint32_t rhs) {
    const uint32_t place = rp_place_of_slot(slot);
    if (rhs >= tile->g[place]) return end;
    tile->g[place] = rhs;
    return *rp_believed_at(tile, place % SIDE, place / SIDE) == RP_BLOCKED
               ? end
               : note_fall(fallen, end, place);
}

KERNEL_INLINE void follow_corridors(rp_tile *restrict tile) {
    fallen_cells fallen;
    memset(fallen.waits, 0, sizeof fallen.waits);
    uint32_t end = 0;
    KERNEL_UNROLL
    for (uint32_t side = 0; side < RP_SIDES; side++) {
        end = take_offer(tile, &fallen, end, rp_slot_of_corner(side), tile->corner_rhs[side]);
        if (!lanes_any_less(lanes_load(tile->rhs[side]), lanes_load(tile->border[side]))) continue;
        for (uint32_t i = 0; i < SIDE; i++)
            end = take_offer(tile, &fallen, end, side * SIDE + i, tile->rhs[side][i]);
    }
    for (uint32_t next = 0; next != end; next++) {
        const uint32_t place = fallen.places[next % RP_TILE_CELLS];
        fallen.waits[place] = false;
        KERNEL_UNROLL
        for (unsigned direction = RP_EAST; direction < RP_DIRECTIONS; direction += 2)
            end = run_corridor(tile, &fallen, end, place, direction);
    }
}

/* Sweeps take any number of offers at once, where this goes over the same cells for each. */
KERNEL_INLINE bool suits_corridors(const rp_tile *tile, uint32_t sides_needed) {
    enum { MOST_OFFERS = 2 }; /* more suits mazes that have no loops, and slows those that do */
    if (!tile->narrow || sides_needed < rp_sides_needed(RP_MOVES_8) || tile->unsettled ||
        tile->has_goal)
        return false;
    uint32_t offers = 0;
    for (uint32_t side = 0; side < RP_SIDES; side++)
        for (uint32_t i = 0; i < SIDE; i++) offers += tile->rhs[side][i] < tile->border[side][i];
    return offers <= MOST_OFFERS;
}

KERNEL_FUNCTION void lower_corridors(rp_tile *tile, rp_offers *offers) {
    follow_corridors(tile);
    uint8_t own[RP_SIDES][SIDE], rim[RP_SIDES][SIDE];
    KERNEL_UNROLL
    for (uint32_t side = 0; side < RP_SIDES; side++) {
        KERNEL_UNROLL
        for (uint32_t i = 0; i < SIDE; i++) {
            const uint32_t place = rp_place_of_slot(side * SIDE + i), direction = 2 * side;
            const uint8_t *const weight = rp_believed_at(tile, place % SIDE, place / SIDE);
            tile->border[side][i] = tile->g[place];
            own[side][i] = weight[0];
            rim[side][i] = weight[RP_DY[direction] * RP_WINDOW_SIDE + RP_DX[direction]];
        }
    }
    lanes sides[RP_SIDES];
    KERNEL_UNROLL
    for (uint32_t side = 0; side < RP_SIDES; side++) {
        const lanes here = lanes_widen(own[side]), there = lanes_widen(rim[side]);
        const lanes step = lanes_cost(lanes_add(here, there), RP_STRAIGHT, lanes_min(here, there));
        sides[side] = lanes_min(lanes_add(lanes_load(tile->border[side]), step), lanes_all(RP_FAR));
    }
    offer_sides(tile, sides, rp_sides_needed(RP_MOVES_4), offers);
}
