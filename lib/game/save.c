/* Writing a game as bytes. */
#include "game/game.h"
#include "game/saved.h"

uint32_t rp_save_check(const uint8_t *bytes, size_t size) {
    constexpr uint32_t polynomial = 0xedb88320;
    uint32_t table[UINT8_MAX + 1];
    for (uint32_t byte = 0; byte <= UINT8_MAX; byte++) {
        uint32_t remainder = byte;
        for (int bit = 0; bit < 8; bit++) remainder = remainder >> 1 ^ (remainder & 1) * polynomial;
        table[byte] = remainder;
    }
    uint32_t check = UINT32_MAX;
    for (size_t i = 0; i < size; i++) check = check >> 8 ^ table[(uint8_t)check ^ bytes[i]];
    return ~check;
}

static void put_bytes(rp_writer *out, const void *bytes, size_t size) {
    if (out->bytes) memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

void rp_put(rp_writer *out, uint32_t word) {
    const uint8_t bytes[] = {(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16),
                             (uint8_t)(word >> 24)};
    put_bytes(out, bytes, sizeof bytes);
}

void rp_put_pair(rp_writer *out, int32_t one, int32_t other) {
    rp_put(out, (uint32_t)one);
    rp_put(out, (uint32_t)other);
}

static void put_rect(rp_writer *out, rp_rect rect) {
    rp_put_pair(out, rect.x, rect.y);
    rp_put_pair(out, rect.width, rect.height);
}

static void put_map(rp_writer *out, const rp_land *land) {
    const rp_game_def *const def = &land->def;
    rp_put_pair(out, def->width, def->height);
    rp_put_pair(out, (int32_t)def->moves, def->algorithm == RP_HIERARCHICAL);
    rp_put(out, def->players);
    rp_put(out, (uint32_t)def->memory_limit);
    rp_put(out, (uint32_t)(def->memory_limit >> 32));
    for (size_t kind = 0; kind < RP_TERRAIN_KINDS; kind++)
        put_bytes(out, &(uint8_t){def->see_over[kind]}, 1);
    rp_put(out, (uint32_t)def->class_count);
    for (size_t i = 0; i < def->class_count; i++) {
        rp_put(out, (uint32_t)def->classes[i].size);
        put_bytes(out, def->classes[i].weights, RP_TERRAIN_KINDS);
    }
    put_bytes(out, def->terrain, rp_land_cells(land));
}

static void put_buildings(rp_writer *out, const rp_buildings *buildings) {
    rp_put(out, buildings->count);
    for (size_t i = 0; i < buildings->slots.count; i++) {
        const rp_building building = buildings->slots.items[i].building;
        if (rp_rect_is_empty(building.rect)) continue;
        put_rect(out, building.rect);
        rp_put(out, building.is_gate);
        rp_put(out, building.open_to);
    }
}

static void put_orders(rp_writer *out, const rp_game *game) {
    for (uint32_t number = 0; number < game->roster.orders.count; number++) {
        rp_order_info order;
        if (rp_game_read_order(game, number, &order) != RP_OK) continue;
        rp_put(out, number);
        rp_put(out, order.unit_class);
        rp_put_pair(out, order.options.priority, order.options.needs_sight);
        rp_put_pair(out, order.options.least_range, order.options.most_detour);
        rp_put(out, (uint32_t)order.options.steering_range);
        rp_put(out, (uint32_t)order.goal_count);
        for (size_t i = 0; i < order.goal_count; i++) {
            put_rect(out, order.goals[i].area);
            rp_put(out, (uint32_t)order.goals[i].range);
        }
    }
    rp_put(out, RP_NOBODY);
}

static void put_units(rp_writer *out, const rp_game *game) {
    for (uint32_t number = 0; number < game->roster.units.count; number++) {
        const rp_unit *const unit = rp_unit_numbered(game, number);
        if (!unit) continue;
        rp_put(out, number);
        rp_put(out, unit->order);
        rp_put_pair(out, unit->cell.x, unit->cell.y);
    }
    rp_put(out, RP_NOBODY);
}

static void put_game(rp_writer *out, const rp_game *game) {
    put_bytes(out, RP_SAVE_MAGIC, RP_SAVE_MAGIC_SIZE);
    rp_put(out, game->hooks ? RP_SAVE_WITH_CROWD : RP_SAVE_OF_GAME);
    put_map(out, &game->land);
    put_buildings(out, &game->land.buildings);
    put_orders(out, game);
    put_units(out, game);
    if (game->hooks) game->hooks->save(game->crowd, out);
    rp_put(out, out->bytes ? rp_save_check(out->bytes, out->size) : 0);
}

rp_status rp_game_save(const rp_game *game, void *bytes, size_t room, size_t *size) {
    if (size) *size = 0;
    if (!game || !size || (!bytes && room > 0)) return RP_INVALID_ARGUMENT;
    rp_writer counter = {};
    put_game(&counter, game);
    *size = counter.size;
    if (counter.size > room) return RP_TOO_LARGE;
    put_game(&(rp_writer){.bytes = bytes}, game);
    return RP_OK;
}
