/* The demo's input and drawing, with events that no tool can send to a window. */
#include "live/scenes/armies/stage.h"
#include "live/ui/draw.h"
#include "live/ui/events.h"
#include "live/scenes/fleet/picture.h"
#include "live/scenes/match/stage.h"
#include "live/scenes/journey/journey.h"
#include "live/scenes/vacuum/picture.h"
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

static size_t count_pixels(const canvas *page, colour ink) {
    size_t count = 0;
    for (int32_t i = 0; i < page->width * page->height; i++) count += page->pixels[i] == ink;
    return count;
}

static void a_blocked_end_is_shown_in_red_and_buttons_work(void **) {
    app it;
    painter brush = {};
    problem why;
    start(&it, (point){LAYOUT_WIDTH, LAYOUT_HEIGHT});
    assert_true(painter_prepare(&brush, it.size, it.unit, &why) && draw_app(&it, &brush));
    assert_in_range(count_pixels(&brush.page, INK_ALARM), 0, 10);
    world_paint(it.world, it.world->goal, it.world->goal, 2, WALL);
    app_advance(&it, 0);
    assert_true(draw_app(&it, &brush));
    assert_in_range(count_pixels(&brush.page, INK_ALARM), 5000, 20000);

    const box second_tab = it.buttons[1].area;
    use_mouse(&it, SDL_MOUSEBUTTONDOWN, (point){second_tab.x + 5, second_tab.y + 5}, 1);
    assert_ptr_equal(it.stage, &stages[1]);
    painter_destroy(&brush);
    app_destroy(&it);
}

static void click(app *it, action wanted) {
    size_t found = 0;
    while (found < it->button_count && it->buttons[found].order.action != wanted) found++;
    assert_true(found < it->button_count);
    const box area = it->buttons[found].area;
    use_mouse(it, SDL_MOUSEBUTTONDOWN, (point){area.x + 5, area.y + 5}, 1);
    do app_advance(it, 0);
    while (it->world->driver.status == RP_PENDING);
}

static void show(app *it, const scene *which) {
    int place = 0;
    while (stages[place].scene != which) place++;
    app_obey(it, (order){SHOW_SCENE, place});
    assert_ptr_equal(it->stage->scene, which);
}

static size_t glowing_tiles(const app *it) {
    size_t count = 0;
    for (int32_t i = 0; i < tiles_in(it->world->width) * tiles_in(it->world->height); i++)
        count += it->glow[i] > 0;
    return count;
}

static void buttons_bring_out_landmarks_portals_and_the_corridor(void **) {
    enum { IN_LEGEND = 100 }; /* pixels of any one ink, at most */
    app it;
    painter brush = {};
    problem why;
    start(&it, (point){LAYOUT_WIDTH, LAYOUT_HEIGHT});
    show(&it, &terrain_scene);
    assert_true(painter_prepare(&brush, it.size, it.unit, &why) && draw_app(&it, &brush));
    assert_int_equal(count_pixels(&brush.page, INK_LANDMARK), 0);
    const size_t unguided = glowing_tiles(&it);

    click(&it, TOGGLE_LANDMARKS);
    assert_true(draw_app(&it, &brush));
    assert_in_range(glowing_tiles(&it), 1, unguided / 2);
    assert_true(count_pixels(&brush.page, INK_LANDMARK) > 3 * (size_t)IN_LEGEND);
    assert_true(count_pixels(&brush.page, INK_CORRIDOR) < IN_LEGEND);

    click(&it, NEXT_ALGORITHM);
    it.pointer = to_pixel(it.view, it.world->goal);
    app_zoom(&it, 4);
    assert_true(draw_app(&it, &brush));
    assert_true(count_pixels(&brush.page, INK_CORRIDOR) > IN_LEGEND);
    assert_true(count_pixels(&brush.page, INK_PORTAL) > IN_LEGEND);
    painter_destroy(&brush);
    app_destroy(&it);
}

static void a_robot_does_without_an_index_and_says_so(void **) {
    app it;
    start(&it, (point){LAYOUT_WIDTH, LAYOUT_HEIGHT});
    app_obey(&it, (order){TOGGLE_LANDMARKS, 0});
    app_obey(&it, (order){NEXT_ALGORITHM, 0});
    show(&it, &maze_scene);
    assert_true(it.def.method.algorithm == RP_HIERARCHICAL && it.def.method.landmarks);

    show(&it, &robot_scene);
    assert_non_null(strstr(it.notice, "neither landmarks nor a hierarchy"));
    assert_int_equal(it.def.method.algorithm, RP_DSTAR_LITE);
    app_obey(&it, (order){TOGGLE_LANDMARKS, 0});
    assert_string_equal(it.notice, "This scene has no landmarks");
    assert_false(it.def.method.landmarks);
    app_obey(&it, (order){NEXT_ALGORITHM, 0});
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
    app_obey(&it, (order){NEXT_BUDGET, 0});
    assert_true(painter_prepare(&brush, it.size, it.unit, &why) && draw_app(&it, &brush));
    click(&it, NEXT_BUDGET);
    assert_int_equal(game->field.budget, 25);
    const size_t pending = count_pixels(&brush.page, INK_PENDING);
    click(&it, NEXT_BUDGET);
    app_advance(&it, 1);
    assert_true(draw_app(&it, &brush));
    assert_true(10 * count_pixels(&brush.page, INK_PENDING) < pending);

    const point spot = game->pawns[1].at;
    use_mouse(&it, SDL_MOUSEBUTTONDOWN, to_pixel(it.view, spot), 1);
    assert_true(distance(game->pawns[game->selected].at, spot) < 1);
    it.stage->handle(&it, (gesture){PRESS, true, spot, spot});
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
    app_obey(&it, (order){HOLD_GROUND, 0}); /* which other scenes ignore */
    app_obey(&it, (order){TOGGLE_FORMATION, 0});
    show(&it, &armies_scene);
    armies *const war = it.world->state;
    select_soldiers(war, box_round(war->camps[0], 4));
    assert_true(painter_prepare(&brush, it.size, it.unit, &why) && draw_app(&it, &brush));
    click(&it, TOGGLE_FORMATION);
    assert_true(war->in_formation);
    click(&it, HOLD_GROUND);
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
    assert_true(count_pixels(&brush.page, INK_SWEPT) > 1000);
    assert_true(count_pixels(&brush.page, INK_OUT_OF_REACH) > 5000);
    painter_destroy(&brush);
    app_destroy(&it);
}

static void at_any_size_of_window_each_tab_holds_its_title(void **) {
    app it;
    painter brush = {};
    problem why;
    start(&it, (point){LAYOUT_WIDTH, LAYOUT_HEIGHT});
    drop_map(&it, "height 1\nwidth 2\nmap\n..\n"); /* which adds a tab */
    for (int width = 800; width <= LAYOUT_WIDTH; width += 32) {
        app_resize(&it, (point){width, width * 0.625});
        assert_true(painter_prepare(&brush, it.size, it.unit, &why));
        it.button_count = 0;
        draw_bar(&it, &brush);
        for (size_t i = 0; i < stage_count; i++) {
            const box tab = it.buttons[i].area;
            assert_true(tab.width >= text_width(&brush, BODY, stages[i].scene->name) + 2);
            assert_true(tab.x + tab.width < it.buttons[i + 1].area.x);
        }
    }
    painter_destroy(&brush);
    app_destroy(&it);
}

static void in_every_scene_the_buttons_keep_clear_of_each_other(void **) {
    app it;
    painter brush = {};
    problem why;
    start(&it, (point){LAYOUT_WIDTH, LAYOUT_HEIGHT});
    drop_map(&it, "height 1\nwidth 2\nmap\n..\n"); /* which adds a tab */
    assert_true(painter_prepare(&brush, it.size, it.unit, &why));
    for (size_t place = 0; place + 1 < stage_count; place++) {
        show(&it, stages[place].scene);
        assert_true(draw_app(&it, &brush));
        assert_in_range(it.button_count, stage_count, MOST_BUTTONS - 1);
        for (size_t a = 0; a < it.button_count; a++)
            for (size_t b = 0; b < a; b++)
                assert_true(rect_is_empty(
                    rect_overlap(box_pixels(it.buttons[a].area), box_pixels(it.buttons[b].area))));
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
        cmocka_unit_test(at_any_size_of_window_each_tab_holds_its_title),
        cmocka_unit_test(in_every_scene_the_buttons_keep_clear_of_each_other),
        cmocka_unit_test(any_map_can_be_drawn_at_any_zoom_and_pan),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
