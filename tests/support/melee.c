/* No expression here draws two numbers, since compilers may evaluate its parts in any order. */
#include "support/melee.h"

#include "support/testing.h"

/* Bogs are light enough for a unit to cross them within a test. */
static const rp_unit_class classes[] = {{1, {[LAND] = 1, [BOG] = 3}},
                                        {2, {[LAND] = 2, [BOG] = 3}},
                                        {3, {[LAND] = 1}},
                                        {1, {[LAND] = 1, [LAKE] = 2, [BOG] = 1}}};
enum { CLASSES = sizeof classes / sizeof *classes, PLAYERS = 2 };

static int32_t roll(melee *fight, int32_t low, int32_t high) {
    return low + roll_below(&fight->dice, high - low + 1);
}

static uint32_t pick(melee *fight, uint32_t count) {
    return (uint32_t)roll_below(&fight->dice, (int32_t)count);
}

static bool rarely(melee *fight, int32_t odds) { return chance(&fight->dice, odds); }

static rp_point random_point(melee *fight) {
    const int32_t x = roll(fight, 0, fight->def.width * CELL - 1);
    return (rp_point){x, roll(fight, 0, fight->def.height * CELL - 1)};
}

static rp_point random_offset(melee *fight, int32_t most) {
    const int32_t x = roll(fight, -most, most);
    return (rp_point){x, roll(fight, -most, most)};
}

static rp_rect random_rect(melee *fight, int32_t most_width, int32_t most_height) {
    rp_rect rect = {.width = roll(fight, 1, most_width)};
    rect.height = roll(fight, 1, most_height);
    rect.x = roll(fight, 0, fight->def.width - rect.width);
    rect.y = roll(fight, 0, fight->def.height - rect.height);
    return rect;
}

static uint32_t random_class(melee *fight) {
    const uint32_t index = rarely(fight, 2) ? pick(fight, CLASSES) : 0;
    return RP_PLAYER_CLASS(index, pick(fight, PLAYERS));
}

static int32_t widest_radius(uint32_t unit_class) {
    return classes[unit_class % RP_PLAYER_CLASS(0, 1)].size * CELL / 2;
}

static rp_body random_body(melee *fight, uint32_t unit_class) {
    const int32_t widest = widest_radius(unit_class);
    rp_body body = {.position = random_point(fight), .unit_class = unit_class};
    body.radius = roll(fight, widest - CELL / 4, widest - CELL / 16);
    body.speed = roll(fight, 100, 300);
    body.facing = random_offset(fight, 3);
    body.team = rarely(fight, 4);
    body.mass = (uint8_t)roll(fight, 0, 2);
    if (fight->def.plain) return body;
    if (rarely(fight, 4)) body.acceleration = roll(fight, 8, 80);
    if (rarely(fight, 4)) body.turn_rate = RP_CROWD_TURN / roll(fight, 2, 50);
    if (rarely(fight, 8)) body.radius = roll(fight, RP_CROWD_MIN_RADIUS, widest);
    if (rarely(fight, 12)) body.radius = widest;
    if (rarely(fight, 12)) body.speed = roll(fight, 300, RP_CROWD_MAX_SPEED);
    if (rarely(fight, 30)) body.speed = 0;
    return body;
}

static void open_order(melee *fight, uint32_t order, uint32_t unit_class) {
    rp_goal goals[2];
    for (size_t i = 0; i < 2; i++) {
        goals[i].area = random_rect(fight, 3, 3);
        goals[i].range = rarely(fight, 3) ? roll(fight, 1, 5) : 0;
    }
    const size_t count = rarely(fight, 5) ? 2 : 1;
    assert_ok(rp_game_set_order(fight->field.game, order, unit_class, goals, count));
}

/* As when a target is chased. */
static void shift_goal(melee *fight, uint32_t order) {
    const rp_order_info info = order_info(fight->field.game, order);
    rp_goal goal = info.goals[0];
    goal.area.x += goal.area.x + goal.area.width < fight->def.width ? 1 : -1;
    assert_ok(rp_game_set_order(fight->field.game, order, info.unit_class, &goal, 1));
}

static void give_order(melee *fight, uint32_t unit, uint32_t order) {
    const arena *const field = &fight->field;
    const bool fits = body_info(field, unit).body.radius <=
                      widest_radius(order_info(field->game, order).unit_class);
    assert_status(rp_crowd_set_order(field->crowd, unit, order), fits ? RP_OK : RP_TOO_LARGE);
    if (fits && order % 3 == 2)
        assert_ok(rp_crowd_set_slot(field->crowd, unit, random_offset(fight, 4 * CELL)));
}

static void recruit(melee *fight, uint32_t unit) {
    const uint32_t order = pick(fight, fight->def.orders);
    const rp_body body = random_body(fight, order_info(fight->field.game, order).unit_class);
    assert_ok(rp_crowd_add(fight->field.crowd, unit, &body));
    if (rarely(fight, 4))
        assert_ok(rp_crowd_stop(fight->field.crowd, unit, rarely(fight, 3)));
    else
        give_order(fight, unit, order);
}

static void change_body(melee *fight, uint32_t unit) {
    const arena *const field = &fight->field;
    const rp_body old = body_info(field, unit).body;
    rp_unit_info ordered;
    rp_body body = random_body(fight, rp_game_read_unit(field->game, unit, &ordered) == RP_OK
                                          ? order_info(field->game, ordered.order).unit_class
                                          : random_class(fight));
    if (!rarely(fight, 4)) body.position = old.position;
    assert_ok(rp_crowd_change(field->crowd, unit, &body));
}

static void stir_unit(melee *fight, uint32_t unit) {
    rp_crowd *const crowd = fight->field.crowd;
    if (rp_crowd_state(crowd, unit) == RP_UNIT_ABSENT) {
        recruit(fight, unit);
        return;
    }
    switch (pick(fight, 7)) {
    case 0: assert_ok(rp_crowd_remove(crowd, unit)); break;
    case 1: assert_ok(rp_crowd_place(crowd, unit, random_point(fight))); break;
    case 2: assert_ok(rp_crowd_stop(crowd, unit, rarely(fight, 2))); break;
    case 3: change_body(fight, unit); break;
    default: give_order(fight, unit, pick(fight, fight->def.orders));
    }
}

static void stir_order(melee *fight, uint32_t order) {
    const uint32_t unit_class = order_info(fight->field.game, order).unit_class;
    switch (pick(fight, 8)) {
    case 0:
        assert_ok(rp_game_close_order(fight->field.game, order));
        open_order(fight, order, random_class(fight));
        break;
    case 1: open_order(fight, order, fight->def.plain ? unit_class : random_class(fight)); break;
    case 2: open_order(fight, order, unit_class); break;
    default: shift_goal(fight, order);
    }
}

/* Some are long and thin, to make corridors and pockets. */
static void raise_or_raze(melee *fight, rp_rect *building) {
    if (building->width > 0) {
        assert_ok(rp_game_remove_building(fight->field.game, *building));
        *building = (rp_rect){};
        return;
    }
    switch (pick(fight, 4)) {
    case 0: *building = random_rect(fight, 1, fight->def.height * 2 / 3); break;
    case 1: *building = random_rect(fight, fight->def.width / 2, 1); break;
    default: *building = random_rect(fight, 4, 4);
    }
    build(&fight->field, *building);
}

static void repaint(melee *fight) {
    const rp_rect rect = random_rect(fight, 5, 5);
    paint(fight->field.game, rect, (uint8_t)roll(fight, LAND, BOG));
}

static void swing_gate(melee *fight) {
    assert_ok(rp_game_set_gate(fight->field.game, fight->gate, pick(fight, 1 << PLAYERS)));
}

melee begin_melee(melee_def def) {
    static const rp_moves moves[] = {RP_MOVES_8, RP_MOVES_8, RP_MOVES_8_CUT_CORNERS, RP_MOVES_4};
    melee fight = {.def = def, .dice.seed = def.seed};
    rp_game_def game = game_def(def.width, def.height);
    game.classes = classes;
    game.class_count = CLASSES;
    game.players = PLAYERS;
    game.kernel = def.kernel;
    game.allocator = def.allocator;
    game.moves = moves[pick(&fight, sizeof moves / sizeof *moves)];
    game.algorithm = rarely(&fight, 5) ? RP_HIERARCHICAL : RP_AUTO;
    rp_crowd_def crowd = rp_crowd_defaults();
    crowd.terrain_slows = !rarely(&fight, 4);
    if (rarely(&fight, 3)) crowd.patience = roll(&fight, 20, 120);
    fight.field = arena_from(game, crowd);
    fight.field.unit_end = def.units;

    fight.gate = random_rect(&fight, 2, 6);
    swing_gate(&fight);
    for (size_t i = 0; i < MELEE_BUILDINGS / 2; i++) {
        raise_or_raze(&fight, &fight.buildings[i]);
        repaint(&fight);
    }
    for (uint32_t order = 0; order < def.orders; order++)
        open_order(&fight, order, random_class(&fight));
    for (uint32_t unit = 0; unit < def.units; unit++) recruit(&fight, unit);
    return fight;
}

void stir_melee(melee *fight) {
    if (rarely(fight, 10)) raise_or_raze(fight, &fight->buildings[pick(fight, MELEE_BUILDINGS)]);
    if (rarely(fight, 25)) repaint(fight);
    if (rarely(fight, 40)) swing_gate(fight);
    if (rarely(fight, 8)) stir_order(fight, pick(fight, fight->def.orders));
    while (rarely(fight, 3)) stir_unit(fight, pick(fight, fight->def.units));
}
