/* Moving AI maps. */
#include "cli/picture.h"

static bool open_grid(input *file, problem *why) {
    const settings *const asked = file->asked;
    rp_grid_def def = rp_grid_defaults();
    def.moves = asked->moves;
    def.kernel = asked->kernel;
    file->cells = load_grid_file(asked->file, def, &file->grid, why);
    file->width = rp_grid_bounds(file->grid).width;
    file->height = rp_grid_bounds(file->grid).height;
    file->cell_size = 1;
    if (file->cells || why->status != RP_UNSUPPORTED) return file->cells;
    return FAIL(why, RP_UNSUPPORTED, "this processor cannot run the %s kernel",
                rp_kernel_name(def.kernel));
}

static bool describe_grid(input *file, report *out, problem *) {
    const int64_t count = (int64_t)file->width * file->height;
    int64_t blocked = 0;
    for (int64_t i = 0; i < count; i++) blocked += file->cells[i] == RP_BLOCKED;
    report_status(out, RP_OK);
    report_integer(out, "width", file->width);
    report_integer(out, "height", file->height);
    report_integer(out, "free", count - blocked);
    report_integer(out, "occupied", blocked);
    report_integer(out, "unknown", 0);
    report_text(out, "kernel", rp_kernel_name(rp_grid_kernel(file->grid)));
    return true;
}

static rp_status create_grid_index(input *file, rp_budget budget) {
    const settings *const asked = file->asked;
    rp_grid_index_def def = rp_grid_index_defaults();
    def.hierarchy = asked->algorithm == RP_HIERARCHICAL || asked->command == COMPARE;
    def.budget = budget;
    if (!def.hierarchy && asked->landmarks <= 0) return RP_OK;
    if (asked->landmarks != LANDMARKS_NOT_GIVEN) def.landmarks = (uint32_t)asked->landmarks;
    return rp_grid_index_create(file->grid, &def, &file->grid_index);
}

static rp_status create_grid_planner(search *it, rp_algorithm algorithm, rp_budget budget) {
    rp_grid_planner_def how = grid_planner_def(it->on->asked, algorithm);
    /* In `compare`, the others get no landmarks that were built only for the hierarchy. */
    if (algorithm == RP_HIERARCHICAL || it->on->asked->landmarks > 0)
        how.index = it->on->grid_index;
    rp_grid_planner *planner = nullptr;
    const rp_status status = rp_grid_planner_create(it->on->grid, &how, &planner);
    if (status == RP_OK) rp_grid_planner_set_budget(planner, budget);
    it->planner = planner;
    return status;
}

static void destroy_grid_planner(void *planner) { rp_grid_planner_destroy(planner); }

static rp_cell cell_named(point place) { return (rp_cell){(int32_t)place.x, (int32_t)place.y}; }

static answer plan_on_grid(search *it, point from, point to) {
    rp_grid_path path;
    const rp_status status = rp_grid_plan(it->planner, cell_named(from), cell_named(to), &path);
    const answer found = {.status = status,
                          .cost = path.cost,
                          .exact_cost = path.exact_cost,
                          .stats = path.stats,
                          .seconds = seconds_since(it->clock.began)};
    if (!resize_points(&it->path, path.count)) return (answer){.status = RP_OUT_OF_MEMORY};
    for (size_t i = 0; i < path.count; i++)
        it->path.items[i] = (point){path.cells[i].x, path.cells[i].y};
    return found;
}

static bool draw_grid(const scenery *shown, canvas *page, viewport *view, problem *why) {
    const input *const file = shown->search->on;
    const map_picture map = {.grid = file->grid,
                             .planner = shown->cost > 0 ? shown->search->planner : nullptr,
                             .marks = shown->marks,
                             .lightest = 1,
                             .heaviest = UINT8_MAX,
                             .farthest = shown->cost};
    return frame_picture(file->width, file->height, false, page, view, why) &&
           (draw_map(page, *view, &map) || fail_with(why, RP_OUT_OF_MEMORY));
}

static point locate_cell(const input *, point place) { return centre_of(cell_named(place)); }

static rp_status refresh_grid(search *it, rp_rect window) {
    input *const file = it->on;
    const size_t first = cell_index((rp_cell){window.x, window.y}, file->width);
    const rp_status written =
        rp_grid_write(file->grid, window, &file->cells[first], (size_t)file->width);
    if (written != RP_OK || !file->grid_index) return written;
    const instant began = now();
    const rp_status status = rp_grid_index_refresh(file->grid_index, (rp_budget){});
    file->index_seconds += seconds_since(began);
    return status;
}

const format grid_format = {
    .notation = IN_CELLS,
    .open = open_grid,
    .describe = describe_grid,
    .create_index = create_grid_index,
    .create_planner = create_grid_planner,
    .destroy_planner = destroy_grid_planner,
    .plan = plan_on_grid,
    .draw = draw_grid,
    .locate = locate_cell,
    .open_cell = 1,
    .wall_cell = RP_BLOCKED,
    .default_range = 20,
    .refresh = refresh_grid,
};
