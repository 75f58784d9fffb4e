/* The demo's input and drawing, with events that no tool can send to a window. */
#include "live/scenes/armies/armies.h"
#include "live/scenes/fleet/fleet.h"
#include "live/scenes/journey/journey.h"
#include "live/scenes/match/match.h"
#include "live/scenes/vacuum/picture.h"
#include "live/ui/draw.h"
#include "live/ui/events.h"
#include "support/testing.h"

#include <string.h>

static void start(app *it, point size) {
    problem why;
    assert_true(app_init(it, (world_def){&traffic_scene, nullptr, 1, {RP_DSTAR_LITE, false}, NAN},
                         size, &why));
}

static void drop(app *it, const char *path) {
    SDL_Event event = {.type = SDL_DROPFILE};
    event.drop.file = SDL_strdup(path);
    handle_event(it, &event, 1);
}

static void drop_map(app *it, const char *text) {
    const char *const path = "dropped.map";
    FILE *const file = fopen(path, "w");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0 && fclose(file) == 0);
    drop(it, path);
    assert_int_equal(remove(path), 0);
}

static void use_mouse(app *it, uint32_t type, point pixel, double density) {
    SDL_Event event = {.button = {.type = type,
                                  .button = SDL_BUTTON_LEFT,
                                  .x = (int32_t)(pixel.x / density),
                                  .y = (int32_t)(pixel.y / density)}};
    handle_event(it, &event, density);
}

static void a_bad_file_gets_a_message_and_the_scene_goes_on(void **) {
    app it;
    start(&it, (point){LAYOUT_WIDTH, LAYOUT_HEIGHT});
    drop_map(&it, "height 2\nwidth 2\nmap\n..\n.\n");
    assert_non_null(strstr(it.notice, "dropped.map:5: the row has 1 cells"));
    drop(&it, "holiday.jpg");
    assert_non_null(strstr(it.notice, "holiday.jpg is not a .map"));
    app_advance(&it, 1);
    assert_ptr_equal(it.stage->scene, &traffic_scene);
    assert_int_equal(it.world->tick, 1);

    drop_map(&it, "height 2\nwidth 3\nmap\n...\n...\n");
    assert_string_equal(it.notice, "");
    assert_int_equal(it.world->width, 3);
    app_destroy(&it);
}

static void on_a_dense_screen_the_mouse_lands_on_what_is_drawn(void **) {
    app it;
    start(&it, (point){2 * LAYOUT_WIDTH, 2 * LAYOUT_HEIGHT});
    assert_true(it.unit == 2);
    obstacle *const target = &it.world->obstacles[0];
    use_mouse(&it, SDL_MOUSEBUTTONDOWN, to_pixel(it.view, shape_centre(target->shape)), 2);
    assert_ptr_equal(it.held_obstacle, target);

    const point goal = to_pixel(it.view, it.world->goal);
    const SDL_Event motion = {.motion = {.type = SDL_MOUSEMOTION,
                                         .x = (int32_t)(goal.x / 2),
                                         .y = (int32_t)(goal.y / 2)}};
    handle_event(&it, &motion, 2);
    app_advance(&it, 1);
    assert_status(it.world->driver.status, RP_GOAL_BLOCKED);
    app_destroy(&it);
}

/* On the map, so that the legend does not count. */
static size_t count_pixels(const app *it, const painter *brush, colour ink) {
    const rp_rect area = box_pixels(app_map_area(it));
    size_t count = 0;
    for (rp_cell at = {.y = area.y}; at.y < area.y + area.height; at.y++)
        for (at.x = 0; at.x < area.width; at.x++)
            count += (brush->page.pixels[cell_index(at, brush->page.width)] & 0xffffff) == ink;
    return count;
}

static void a_blocked_end_is_shown_in_red_and_buttons_work(void **) {
    app it;
    painter brush = {};
    problem why;
    start(&it, (point){LAYOUT_WIDTH, LAYOUT_HEIGHT});
    assert_true(painter_prepare(&brush, it.size, it.unit, &why) && draw_app(&it, &brush));
    assert_in_range(count_pixels(&it, &brush, INK_ALARM), 0, 10);
    world_paint(it.world, it.world->goal, it.world->goal, 2, WALL);
    app_advance(&it, 0);
    assert_true(draw_app(&it, &brush));
    assert_in_range(count_pixels(&it, &brush, INK_ALARM), 5000, 20000);

    const box second_tab = it.buttons[1].area;
    use_mouse(&it, SDL_MOUSEBUTTONDOWN, (point){second_tab.x + 5, second_tab.y + 5}, 1);
    assert_ptr_equal(it.stage, stages[1]);
    painter_destroy(&brush);
    app_destroy(&it);
}

static void click(app *it, char key) {
    size_t found = 0;
    while (found < it->button_count && (it->buttons[found].request.amount != key ||
                                        it->buttons[found].request.action != SCENE_KEY))
        found++;
    assert_true(found < it->button_count);
    const box area = it->buttons[found].area;
    use_mouse(it, SDL_MOUSEBUTTONDOWN, (point){area.x + 5, area.y + 5}, 1);
    do app_advance(it, 0);
    while (it->world->driver.status == RP_PENDING);
}

static void show(app *it, const scene *which) {
    int place = 0;
    while (stages[place]->scene != which) place++;
    app_obey(it, (request){SHOW_SCENE, place});
    assert_ptr_equal(it->stage->scene, which);
}

static size_t lit_tiles(const app *it) {
    size_t count = 0;
    for (rp_cell tile = {}; tile.y < it->search.down; tile.y++)
        for (tile.x = 0; tile.x < it->search.across; tile.x++)
            count += freshness(&it->search, tile) == 1;
    return count;
}

static void buttons_bring_out_landmarks_portals_and_the_corridor(void **) {
    app it;
    painter brush = {};
    problem why;
    start(&it, (point){LAYOUT_WIDTH, LAYOUT_HEIGHT});
    show(&it, &terrain_scene);
    assert_true(painter_prepare(&brush, it.size, it.unit, &why) && draw_app(&it, &brush));
    assert_int_equal(count_pixels(&it, &brush, INK_INDEX), 0);
    const size_t unguided = lit_tiles(&it);

    click(&it, 'L');
    assert_true(draw_app(&it, &brush));
    assert_in_range(lit_tiles(&it), 1, unguided / 2);
    assert_true(count_pixels(&it, &brush, INK_INDEX) > 300);

    click(&it, 'L');
    click(&it, 'A');
    it.pointer = to_pixel(it.view, it.world->goal);
    app_zoom(&it, 4);
    assert_true(draw_app(&it, &brush));
    assert_true(count_pixels(&it, &brush, INK_INDEX) > 100); /* the portals */
    assert_true(count_pixels(&it, &brush, INK_CORRIDOR) > 100);
    painter_destroy(&brush);
    app_destroy(&it);
}

static void a_robot_does_without_an_index_and_says_so(void **) {
    app it;
    start(&it, (point){LAYOUT_WIDTH, LAYOUT_HEIGHT});
    app_obey(&it, (request){SCENE_KEY, 'L'});
    app_obey(&it, (request){SCENE_KEY, 'A'});
    show(&it, &maze_scene);
    assert_true(it.def.method.algorithm == RP_HIERARCHICAL && it.def.method.landmarks);

    show(&it, &robot_scene);
    assert_non_null(strstr(it.notice, "neither landmarks nor a hierarchy"));
    assert_int_equal(it.def.method.algorithm, RP_DSTAR_LITE);
    app_obey(&it, (request){SCENE_KEY, 'L'});
    assert_string_equal(it.notice, "This scene has no landmarks");
    assert_false(it.def.method.landmarks);
    app_obey(&it, (request){SCENE_KEY, 'A'});
    assert_int_equal(it.def.method.algorithm, RP_AUTO);
    app_destroy(&it);
}

static void in_the_match_clicks_select_and_send_and_a_small_budget_shows(void **) {
    app it;
    painter brush = {};
    problem why;
    start(&it, (point){LAYOUT_WIDTH, LAYOUT_HEIGHT});
    show(&it, &match_scene);
    const match *const game = it.world->state;
    app_obey(&it, (request){SCENE_KEY, 'B'});
    assert_true(painter_prepare(&brush, it.size, it.unit, &why) && draw_app(&it, &brush));
    click(&it, 'B');
    assert_int_equal(game->field.budget, 25);
    const size_t pending = count_pixels(&it, &brush, INK_STANDING_BY);
    click(&it, 'B');
    app_advance(&it, 1);
    assert_true(draw_app(&it, &brush));
    assert_true(10 * count_pixels(&it, &brush, INK_STANDING_BY) < pending);

    const point spot = game->pawns[1].at;
    use_mouse(&it, SDL_MOUSEBUTTONDOWN, to_pixel(it.view, spot), 1);
    assert_true(distance(game->pawns[game->selected].at, spot) < 1);
    it.stage->mouse->handle(&it, (gesture){PRESS, true, spot, spot});
    rp_order_info given;
    assert_ok(rp_game_read_order(game->field.game, game->selected, &given));
    assert_int_equal(given.units, GUARDS);
    assert_true(rect_holds(given.goals->area, cell_at(spot)));
    painter_destroy(&brush);
    app_destroy(&it);
}

static void the_armies_buttons_turn_on_formation_and_hold_ground(void **) {
    app it;
    painter brush = {};
    problem why;
    start(&it, (point){LAYOUT_WIDTH, LAYOUT_HEIGHT});
    app_obey(&it, (request){SCENE_KEY, 'G'}); /* which other scenes ignore */
    app_obey(&it, (request){SCENE_KEY, 'M'});
    show(&it, &armies_scene);
    armies *const war = it.world->state;
    select_soldiers(war, box_round(war->camps[0], 4));
    assert_true(painter_prepare(&brush, it.size, it.unit, &why) && draw_app(&it, &brush));
    click(&it, 'M');
    assert_true(war->in_formation);
    click(&it, 'G');
    assert_int_equal(rp_crowd_state(war->field.crowd, 0), RP_UNIT_HOLDING);
    painter_destroy(&brush);
    app_destroy(&it);
}

static void click_map(app *it, point on_map) {
    use_mouse(it, SDL_MOUSEBUTTONDOWN, to_pixel(it->view, on_map), 1);
    use_mouse(it, SDL_MOUSEBUTTONUP, to_pixel(it->view, on_map), 1);
}

static void in_the_fleet_a_click_flips_a_vehicle_or_else_an_aisle(void **) {
    app it;
    start(&it, (point){LAYOUT_WIDTH, LAYOUT_HEIGHT});
    show(&it, &fleet_scene);
    const cart_fleet *const all = it.world->state;
    const aisle *const way = all->floor.aisles;
    const point between_cells = {way->area.x + 1, way->area.y + 1};
    for (int round = 0; round < 2; round++) {
        click_map(&it, all->carts[0].at);
        assert_int_equal(all->carts[0].broken, round == 0);
        click_map(&it, between_cells);
        assert_int_equal(way->shut, round == 0);
    }
    app_destroy(&it);
}

static void in_the_flat_a_drag_moves_furniture_and_the_floor_is_drawn(void **) {
    app it;
    painter brush = {};
    problem why;
    start(&it, (point){LAYOUT_WIDTH, LAYOUT_HEIGHT});
    show(&it, &vacuum_scene);
    const cleaning *const job = it.world->state;
    const furniture *const sofa = job->rooms.pieces;
    const rp_rect before = sofa->area;
    const point from = shape_centre((shape){box_over(before), 0});
    const point to = to_pixel(it.view, (point){from.x + 5, from.y});
    use_mouse(&it, SDL_MOUSEBUTTONDOWN, to_pixel(it.view, from), 1);
    const SDL_Event motion = {
        .motion = {.type = SDL_MOUSEMOTION, .x = (int32_t)to.x, .y = (int32_t)to.y}};
    handle_event(&it, &motion, 1);
    use_mouse(&it, SDL_MOUSEBUTTONUP, to, 1);
    assert_int_equal(sofa->area.x, before.x + 5);
    assert_int_equal(sofa->area.y, before.y);
    assert_null(job->held);

    for (int tick = 0; tick < 30; tick++) app_advance(&it, 1);
    assert_true(painter_prepare(&brush, it.size, it.unit, &why) && draw_app(&it, &brush));
    assert_true(count_pixels(&it, &brush, INK_SWEPT) > 1000);
    assert_true(count_pixels(&it, &brush, INK_OUT_OF_REACH) > 5000);
    painter_destroy(&brush);
    app_destroy(&it);
}

static void the_last_repair_stays_lit_through_a_pause(void **) {
    app it;
    painter brush = {};
    problem why;
    start(&it, (point){LAYOUT_WIDTH, LAYOUT_HEIGHT});
    assert_true(painter_prepare(&brush, it.size, it.unit, &why) && draw_app(&it, &brush));
    assert_int_equal(count_pixels(&it, &brush, INK_REPAIR), 0);

    /* The tick makes two planning calls, of which the first takes in the wall. */
    const point ahead = it.world->driver.path.items[it.world->driver.path.count / 4];
    world_paint(it.world, ahead, ahead, 8, WALL);
    app_obey(&it, (request){STEP, 0});
    const rp_cell cell = cell_at(ahead);
    assert_true(freshness(&it.search, (rp_cell){cell.x / RP_TILE_SIDE, cell.y / RP_TILE_SIDE}) > 0);
    assert_true(draw_app(&it, &brush));
    const size_t lit = count_pixels(&it, &brush, INK_REPAIR);
    assert_true(lit > 200);
    for (int frame = 0; frame < 300; frame++) {
        it.world->stale = true; /* as an edit that changes nothing leaves it */
        app_advance(&it, 1);
    }
    assert_true(draw_app(&it, &brush));
    assert_int_equal(count_pixels(&it, &brush, INK_REPAIR), lit);
    painter_destroy(&brush);
    app_destroy(&it);
}

static void a_building_on_an_armys_path_is_repaired_for_while_nobody_moves(void **) {
    app it;
    problem why;
    assert_true(
        app_init(&it, (world_def){&armies_scene, nullptr, 2, {}, NAN}, (point){800, 500}, &why));
    const armies *const war = it.world->state;
    for (int tick = 0; tick < 20; tick++) app_obey(&it, (request){STEP, 0});
    forget_work(&it.search, it.world);
    assert_int_equal(lit_tiles(&it), 0);

    rp_cell path[60];
    size_t count = 0;
    assert_ok(rp_game_path(war->field.game, 0, path, COUNT_OF(path), &count));
    const point before = soldier_centre(war, 0);
    place_building(it.world, rect_round(path[count - 1], 6), USERS_SIDE);
    app_advance(&it, 1);
    assert_true(lit_tiles(&it) > 0 && !it.search.from_scratch);
    assert_true(distance(soldier_centre(war, 0), before) == 0);
    app_destroy(&it);
}

/* What a painter has written. */
static struct {
    char text[128];
    box area;
} lines[128];
static size_t line_count;

static void note_line(const char *text, box area) {
    if (line_count >= COUNT_OF(lines)) {
        fail_msg("the window has too many lines of text");
        return;
    }
    (void)snprintf(lines[line_count].text, sizeof lines->text, "%s", text);
    lines[line_count++].area = area;
}

static bool was_written(const char *words) {
    for (size_t i = 0; i < line_count; i++)
        if (strstr(lines[i].text, words)) return true;
    return false;
}

static void read_window(app *it, painter *brush) {
    problem why;
    brush->wrote = note_line;
    line_count = 0;
    assert_true(painter_prepare(brush, it->size, it->unit, &why) && draw_app(it, brush));
}

static void a_search_from_scratch_is_never_called_a_repair(void **) {
    const rp_algorithm algorithms[] = {RP_ASTAR, RP_DIJKSTRA, RP_JPS, RP_GREEDY, RP_DSTAR_LITE};
    app it;
    painter brush = {};
    start(&it, (point){800, 500});
    drop_map(&it, "height 3\nwidth 6\nmap\n......\n......\n......\n");
    it.pointer = to_pixel(it.view, (point){2.5, 0.5});
    for (size_t i = 0; i < COUNT_OF(algorithms); i++) {
        const bool repairs = algorithms[i] == RP_DSTAR_LITE;
        world_move_end(it.world, &it.world->unit, (point){0, 1});
        world_move_end(it.world, &it.world->goal, (point){5, 1});
        assert_ok(world_set_method(it.world, (method){algorithms[i], false}));
        const material edits[] = {GROUND, WALL, WALL}; /* the last changes nothing */
        for (size_t edit = 0; edit < COUNT_OF(edits); edit++) {
            world_paint(it.world, (point){3.5, 1.5}, (point){3.5, 1.5}, 0.5, edits[edit]);
            it.world->stale = true;
            app_advance(&it, 0);
        }
        read_window(&it, &brush);
        assert_int_equal(was_written("repair"), repairs);
        assert_int_equal(count_pixels(&it, &brush, INK_REPAIR) > 0, repairs);
    }
    painter_destroy(&brush);
    app_destroy(&it);
}

static void the_fog_is_drawn_in_the_colours_of_its_legend(void **) {
    app it;
    painter brush = {};
    start(&it, (point){LAYOUT_WIDTH, LAYOUT_HEIGHT});
    show(&it, &fog_scene);
    read_window(&it, &brush);
    report told = {.map = app_picture(&it)};
    it.stage->describe(&it, &told);
    double named = 0;
    for (size_t i = 0; i < told.symbol_count; i++) {
        const char *const name = told.symbols[i].name;
        if (!strstr(name, "unseen") && strcmp(name, "not searched") != 0) continue;
        const size_t pixels = count_pixels(&it, &brush, told.symbols[i].ink);
        assert_true(pixels > 500);
        named += (double)pixels;
    }
    /* The rest is mostly the colour ramp. */
    assert_true(named > 0.7 * (double)world_area(it.world) * it.view.scale * it.view.scale);
    painter_destroy(&brush);
    app_destroy(&it);
}

static void the_card_explains_g_and_rhs_and_keeps_off_the_path(void **) {
    app it;
    painter brush = {};
    start(&it, (point){800, 500});
    app_obey(&it, (request){PICK_TOOL, PAN_TOOL}); /* which draws nothing at the pointer */
    read_window(&it, &brush);
    const size_t whole_path = count_pixels(&it, &brush, INK_PATH);
    const points *const path = &it.world->driver.path;
    for (size_t i = 0; i < path->count; i += path->count / 6) {
        it.pointer = to_pixel(it.view, path->items[i]);
        read_window(&it, &brush);
        assert_true(was_written("cost to the goal") && was_written("best neighbour"));
        assert_int_equal(count_pixels(&it, &brush, INK_PATH), whole_path);
    }
    painter_destroy(&brush);
    app_destroy(&it);
}

static bool overlap(box a, box b) {
    return !rect_is_empty(rect_overlap(box_pixels(a), box_pixels(b)));
}

/* Text lies wholly on one side of the panel's edge, and wholly on or off each button. */
static void assert_line_is_clear(const app *it, size_t index) {
    const box line = lines[index].area,
              letters = {line.x + 1, line.y + 2, line.width - 2, line.height - 4};
    const double edge = app_map_area(it).width, right = line.x < edge ? edge : it->size.x;
    bool clear = line.x >= 0 && line.x + line.width <= right && line.y + line.height <= it->size.y;
    for (size_t other = 0; other < index; other++) clear &= !overlap(letters, lines[other].area);
    for (size_t i = 0; i < it->button_count; i++) {
        const box face = it->buttons[i].area;
        clear &= !overlap(letters, face) ||
                 (line.x >= face.x && line.x + line.width <= face.x + face.width);
    }
    if (!clear)
        fail_msg("\"%s\" is clipped or overlaps, at a width of %g", lines[index].text, it->size.x);
}

static void assert_all_is_clear(app *it, painter *brush, double width) {
    problem why;
    app_resize(it, (point){width, width * LAYOUT_HEIGHT / LAYOUT_WIDTH});
    assert_true(painter_prepare(brush, it->size, it->unit, &why));
    it->button_count = line_count = 0;
    draw_bar(it, brush);
    draw_panel(it, brush);
    assert_in_range(it->button_count, stage_count, MOST_BUTTONS - 1);
    for (size_t a = 0; a < it->button_count; a++)
        for (size_t b = 0; b < a; b++)
            assert_false(overlap(it->buttons[a].area, it->buttons[b].area));
    assert_true(was_written(it->stage->shows) && was_written(it->stage->to_try));
    for (size_t i = 0; i < line_count; i++) assert_line_is_clear(it, i);
}

static void in_every_scene_texts_and_buttons_keep_clear_of_each_other(void **) {
    /* The least size, and two at which fonts are rounded up. */
    const double widths[] = {800, 896, 960, LAYOUT_WIDTH};
    app it;
    painter brush = {.wrote = note_line};
    start(&it, (point){LAYOUT_WIDTH, LAYOUT_HEIGHT});
    drop_map(&it, "height 1\nwidth 2\nmap\n..\n"); /* which adds a tab */
    for (size_t place = 0; place < stage_count; place++) {
        for (size_t i = 0; i < COUNT_OF(widths); i++) assert_all_is_clear(&it, &brush, widths[i]);
        if (place + 1 < stage_count) show(&it, stages[place]->scene);
    }
    painter_destroy(&brush);
    app_destroy(&it);
}

static void any_map_can_be_drawn_at_any_zoom_and_pan(void **) {
    app it;
    painter brush = {};
    problem why;
    start(&it, (point){400, 300});
    assert_true(painter_prepare(&brush, it.size, it.unit, &why));
    for (int round = 0; round < 40; round++) {
        if (round == 30) drop_map(&it, "height 1\nwidth 1\nmap\n@\n");
        it.pointer = (point){7.0 * round, 290 - 6.0 * round};
        app_zoom(&it, round % 10 < 6 ? 2.3 : 0.2);
        app_pan(&it, (point){round % 3 * 170 - 170, round % 4 * 100 - 150});
        app_advance(&it, 1);
        assert_true(draw_app(&it, &brush));
    }
    assert_status(it.world->driver.status, RP_START_BLOCKED);
    painter_destroy(&brush);
    app_destroy(&it);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_file_gets_a_message_and_the_scene_goes_on),
        cmocka_unit_test(on_a_dense_screen_the_mouse_lands_on_what_is_drawn),
        cmocka_unit_test(a_blocked_end_is_shown_in_red_and_buttons_work),
        cmocka_unit_test(buttons_bring_out_landmarks_portals_and_the_corridor),
        cmocka_unit_test(a_robot_does_without_an_index_and_says_so),
        cmocka_unit_test(in_the_match_clicks_select_and_send_and_a_small_budget_shows),
        cmocka_unit_test(the_armies_buttons_turn_on_formation_and_hold_ground),
        cmocka_unit_test(in_the_fleet_a_click_flips_a_vehicle_or_else_an_aisle),
        cmocka_unit_test(in_the_flat_a_drag_moves_furniture_and_the_floor_is_drawn),
        cmocka_unit_test(the_last_repair_stays_lit_through_a_pause),
        cmocka_unit_test(a_building_on_an_armys_path_is_repaired_for_while_nobody_moves),
        cmocka_unit_test(a_search_from_scratch_is_never_called_a_repair),
        cmocka_unit_test(the_fog_is_drawn_in_the_colours_of_its_legend),
        cmocka_unit_test(the_card_explains_g_and_rhs_and_keeps_off_the_path),
        cmocka_unit_test(in_every_scene_texts_and_buttons_keep_clear_of_each_other),
        cmocka_unit_test(any_map_can_be_drawn_at_any_zoom_and_pan),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
