#include "planner/choice.h"

enum {
    /* What a field is expected to take. Higher figures keep a planner jumping for longer. */
    WORK_PER_NEW_TILE = 3 * RP_WORK_PER_TILE / 2, /* many are expanded twice */
    WORK_PER_EASY_REPAIR = 14 * RP_WORK_PER_TILE,
    WORK_PER_EASY_ANSWER = 8 * RP_WORK_PER_TILE,
    /* Jumping is given up past both. Lower figures waste less in clutter, and give up on maps that
     * are cluttered only round the start. */
    LEAST_POINTS_TO_JUDGE = 128,
    MOST_POINTS_PER_TILE = 20,
    SQUAD_WEIGHT = 4,  /* more gets a squad its field sooner, even if few units will ask */
    LONGEST_REST = 64, /* more wastes fewer jumps in clutter, and notices later that it has gone */
    /* Doublings of the wait for a field, either way. More learns more from a long run, and takes
     * longer to unlearn it. */
    MOST_DISTRUST = 6,
    MOST_TRUST = 3
};

void rp_choice_new_goal(rp_choice *choice) { choice->balance = choice->most_tiles = 0; }

bool rp_choose_jumps(rp_choice *choice, bool has_field, bool map_changed) {
    if (has_field) {
        if (choice->jump_cost == 0 || choice->balance >= 0 || !map_changed) return false;
        choice->trust = RP_MAX(RP_MIN(choice->trust, 0) - 1, -MOST_DISTRUST);
        rp_choice_new_goal(choice);
        return true;
    }
    if (choice->rest > 0) {
        choice->rest--;
        return false;
    }
    const int64_t price = choice->field_cost << (MOST_TRUST - choice->trust) >> MOST_TRUST;
    if (choice->balance <= price) return true;
    choice->balance = 2 * choice->field_cost; /* its first repairs are its costliest */
    return false;
}

bool rp_choice_gives_up_jumps(rp_choice *choice, const rp_jps *jps) {
    if (jps->expanded < RP_MAX(LEAST_POINTS_TO_JUDGE, MOST_POINTS_PER_TILE * jps->tiles))
        return false;
    /* In a maze of narrow corridors there is little to choose at each point, and tiles are slow. */
    if (jps->jumps < jps->expanded + jps->expanded / 2) return false;
    choice->jump_cost = 0;
    choice->rest = choice->next_rest;
    choice->next_rest = RP_MIN(2 * choice->next_rest + 1, LONGEST_REST);
    return true;
}

void rp_choice_jumped(rp_choice *choice, const rp_jps *jps, uint64_t work, size_t path_length,
                      rp_damage damage) {
    const int64_t cost = (int64_t)work;
    choice->jump_cost = choice->jump_cost == 0 ? cost : (3 * choice->jump_cost + cost) / 4;
    choice->next_rest /= 2;
    /* The field also covers tiles that hold no jump point, in a band along the path at least. */
    choice->field_cost = (jps->tiles + (int64_t)(path_length / 4) + 1) * WORK_PER_NEW_TILE;
    /* A repair wipes, and fills again, about half of what lies between the start and the break. */
    const int64_t repair = (damage.map_changed ? WORK_PER_EASY_REPAIR : WORK_PER_EASY_ANSWER) +
                           choice->field_cost * damage.share / RP_WHOLE_PATH / 2;
    /* Queries with no change between them come from a squad, which has many more to ask. */
    const int64_t weight = damage.map_changed ? 1 : SQUAD_WEIGHT;
    choice->balance = RP_MAX(choice->balance + weight * (cost - repair), 0);
}

void rp_choice_repaired(rp_choice *choice, uint64_t work, uint32_t tiles_held) {
    /* Ground that is covered for the first time is part of the price, and not a repair. */
    const uint32_t added = tiles_held - RP_MIN(tiles_held, choice->most_tiles);
    choice->most_tiles += added;
    const int64_t repair = RP_MAX((int64_t)work - (int64_t)added * WORK_PER_NEW_TILE, 0);
    const int64_t most = 4 * RP_MAX(choice->field_cost, (int64_t)tiles_held * WORK_PER_NEW_TILE);
    choice->balance = RP_MIN(choice->balance + choice->jump_cost - repair, most);
    if (choice->balance == most) choice->trust = MOST_TRUST;
}

enum {
    RAISE_REACH = 48, /* cells; the shadow of a nearer wall is cheaper to raise than to get round */
    /* An old wall is got round only after a run of new ones. A higher price gives up sooner on a
     * run that has paused. */
    OLD_WALL_PRICE = 2,
    LONGEST_STREAK = 2 * OLD_WALL_PRICE
};

int32_t rp_choose_raise_reach(rp_detour_choice *choice, bool closed) {
    if (closed && choice->was_closed) choice->rest = choice->next_rest = 0;
    choice->was_closed = closed;
    if (choice->streak >= (closed ? 1 : OLD_WALL_PRICE)) return 0;
    if (choice->streak > 0) {
        choice->streak = 0;
        choice->rest = choice->next_rest = RP_MIN(2 * choice->next_rest + 1, LONGEST_REST);
    }
    if (!closed) return INT32_MAX;
    if (choice->rest == 0) return RAISE_REACH;
    choice->rest--;
    return INT32_MAX;
}

void rp_choice_detoured(rp_detour_choice *choice) {
    choice->streak = choice->was_closed ? RP_MIN(choice->streak + 1, LONGEST_STREAK)
                                        : choice->streak - OLD_WALL_PRICE;
}
