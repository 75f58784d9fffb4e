/* Making a game from saved bytes. It goes through the public calls, which check every value. */
#include "game/game.h"
#include "game/saved.h"

enum { GOAL_SIZE = 20 }; /* in a save */

/* Null if there are not so many. */
static const uint8_t *take(rp_reader *in, uint64_t size) {
    in->failed |= size > in->left;
    if (in->failed) return nullptr;
    const uint8_t *const taken = in->next;
    in->next += size;
    in->left -= (size_t)size;
    return taken;
}

uint32_t rp_get(rp_reader *in) {
    const uint8_t *const b = take(in, sizeof(uint32_t));
    return b ? b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24 : 0;
}

static int32_t get_signed(rp_reader *in) { return (int32_t)rp_get(in); }

int32_t rp_get_between(rp_reader *in, int32_t least, int32_t most) {
    const int32_t value = get_signed(in);
    in->failed |= value < least || value > most;
    return in->failed ? 0 : value;
}

static rp_cell get_cell(rp_reader *in) {
    const int32_t x = get_signed(in);
    return (rp_cell){x, get_signed(in)};
}

static rp_rect get_rect(rp_reader *in) {
    const rp_cell corner = get_cell(in), size = get_cell(in);
    return (rp_rect){corner.x, corner.y, size.x, size.y};
}

bool rp_get_number(rp_reader *in, uint32_t *least, uint32_t *number) {
    *number = rp_get(in);
    in->failed |= *number < *least;
    *least = *number + 1;
    return !in->failed && *number != RP_NOBODY;
}

static void get_settings(rp_reader *in, rp_game_def *def) {
    def->width = rp_get_between(in, 1, RP_GRID_MAX_SIDE);
    def->height = rp_get_between(in, 1, RP_GRID_MAX_SIDE);
    def->moves = (rp_moves)rp_get_between(in, RP_MOVES_8, RP_MOVES_4);
    def->algorithm = rp_get_between(in, 0, 1) ? RP_HIERARCHICAL : RP_AUTO;
    def->players = rp_get(in);
    def->memory_limit = rp_get(in);
    def->memory_limit |= (uint64_t)rp_get(in) << 32;
    const uint8_t *const see_over = take(in, RP_TERRAIN_KINDS);
    for (size_t kind = 0; see_over && kind < RP_TERRAIN_KINDS; kind++) {
        in->failed |= see_over[kind] > 1;
        def->see_over[kind] = see_over[kind];
    }
    in->failed |= def->memory_limit == 0;
}

static rp_status get_map(rp_reader *in, rp_game_def def, rp_game **game) {
    get_settings(in, &def);
    def.class_count = (size_t)rp_get_between(in, 1, RP_GAME_MAX_CLASSES);
    rp_unit_class *const classes = rp_allocate(&in->memory, def.class_count, sizeof *classes);
    if (!classes) return RP_OUT_OF_MEMORY;
    for (size_t i = 0; i < def.class_count; i++) {
        classes[i].size = get_signed(in);
        const uint8_t *const weights = take(in, RP_TERRAIN_KINDS);
        if (weights) memcpy(classes[i].weights, weights, RP_TERRAIN_KINDS);
    }
    def.classes = classes;
    def.terrain = take(in, (uint64_t)def.width * (uint64_t)def.height);
    const rp_status status = in->failed ? RP_MALFORMED_FILE : rp_game_create(&def, game);
    rp_release(&in->memory, classes, def.class_count, sizeof *classes);
    return status;
}

static rp_status get_buildings(rp_reader *in, rp_game *game) {
    const uint32_t count = rp_get(in);
    for (uint32_t i = 0; i < count && !in->failed; i++) {
        const rp_rect rect = get_rect(in);
        const bool is_gate = rp_get_between(in, 0, 1);
        const uint32_t open_to = rp_get(in);
        RP_TRY(is_gate ? rp_game_set_gate(game, rect, open_to)
                       : rp_game_place_building(game, rect));
        in->failed |= game->land.buildings.count != i + 1 || (!is_gate && open_to != 0);
    }
    return RP_OK;
}

static rp_status get_order(rp_reader *in, rp_game *game, uint32_t number) {
    const uint32_t unit_class = rp_get(in);
    rp_order_options options = {.priority = (int8_t)rp_get_between(in, INT8_MIN, INT8_MAX)};
    options.needs_sight = rp_get_between(in, 0, 1);
    options.least_range = get_signed(in);
    options.most_detour = get_signed(in);
    options.steering_range = get_signed(in);
    const uint32_t count = rp_get(in);
    if (in->failed || count > in->left / GOAL_SIZE) return RP_MALFORMED_FILE;
    rp_goal *const goals = rp_allocate(&in->memory, count, sizeof *goals);
    if (!goals) return RP_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        goals[i].area = get_rect(in);
        goals[i].range = get_signed(in);
    }
    const rp_status status = rp_game_set_order(game, number, unit_class, goals, count);
    rp_release(&in->memory, goals, count, sizeof *goals);
    return status == RP_OK ? rp_game_set_options(game, number, &options) : status;
}

static rp_status get_contents(rp_reader *in, rp_game *game) {
    RP_TRY(get_buildings(in, game));
    for (uint32_t least = 0, number; rp_get_number(in, &least, &number);)
        RP_TRY(get_order(in, game, number));
    for (uint32_t least = 0, number; rp_get_number(in, &least, &number);) {
        const uint32_t order = rp_get(in);
        RP_TRY(rp_game_set_unit(game, number, order, get_cell(in)));
    }
    in->failed |= in->version == RP_SAVE_OF_GAME && in->left > 0;
    return RP_OK;
}

/* Every version begins and ends alike, so damage is never taken for a later one. */
static rp_status open_envelope(rp_reader *in) {
    if (in->left < RP_SAVE_MAGIC_SIZE + RP_SAVE_CHECK_SIZE ||
        memcmp(in->next, RP_SAVE_MAGIC, RP_SAVE_MAGIC_SIZE) != 0)
        return RP_MALFORMED_FILE;
    in->left -= RP_SAVE_CHECK_SIZE;
    rp_reader end = {.next = in->next + in->left, .left = RP_SAVE_CHECK_SIZE};
    if (rp_get(&end) != rp_save_check(in->next, in->left)) return RP_MALFORMED_FILE;
    take(in, RP_SAVE_MAGIC_SIZE);
    in->version = rp_get(in);
    if (in->version > RP_SAVE_WITH_CROWD) return RP_UNSUPPORTED;
    return in->version == 0 ? RP_MALFORMED_FILE : RP_OK;
}

rp_status rp_load(const void *bytes, size_t size, const rp_game_def *machine, rp_reader *in,
                  rp_game **game) {
    if (!game) return RP_INVALID_ARGUMENT;
    *game = nullptr;
    rp_game_def def = rp_game_defaults();
    if (machine) def = (rp_game_def){.kernel = machine->kernel, .allocator = machine->allocator};
    if (!bytes || !rp_kernel_name(def.kernel)) return RP_INVALID_ARGUMENT;
    *in = (rp_reader){.next = bytes, .left = size};
    RP_TRY(rp_memory_init(&in->memory, def.allocator));
    RP_TRY(open_envelope(in));

    rp_game *made = nullptr;
    rp_status status = get_map(in, def, &made);
    if (status == RP_OK) status = get_contents(in, made);
    status = rp_verdict_on_save(in, status);
    if (status == RP_OK)
        *game = made;
    else
        rp_game_destroy(made);
    return status;
}

rp_status rp_game_load(const void *bytes, size_t size, const rp_game_def *machine, rp_game **game) {
    rp_reader in;
    RP_TRY(rp_load(bytes, size, machine, &in, game));
    if (in.version == RP_SAVE_OF_GAME) return RP_OK;
    rp_game_destroy(*game); /* rather than lose the crowd unnoticed */
    *game = nullptr;
    return RP_UNSUPPORTED;
}
