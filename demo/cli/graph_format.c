/* DIMACS graphs, whose ids are 1 more than the library's. */
#include "cli/picture.h"
#include "cli/search.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The name of the .co file beside a .gr file, to be freed; or null if there is none. */
static char *find_coordinates(const char *path) {
    const size_t size = strlen(path);
    char *const name = malloc(size + 1);
    if (!name) return nullptr;
    (void)snprintf(name, size + 1, "%.*s%s", (int)size - 2, path,
                   path[size - 1] == 'R' ? "CO" : "co");
    FILE *const file = fopen(name, "rb");
    if (file && fclose(file) == 0) return name;
    free(name);
    return nullptr;
}

static bool open_graph(input *file, problem *why) {
    const settings *const asked = file->asked;
    char *const beside = asked->coordinates ? nullptr : find_coordinates(asked->file);
    const char *const coordinates = beside ? beside : asked->coordinates;
    rp_file_error error;
    const rp_status status = rp_graph_load(asked->file, coordinates, nullptr, &file->graph, &error);
    if (status != RP_OK) {
        const bool in_coordinates =
            coordinates && strstr(error.message, "coordinates: ") == error.message;
        fail_in_file(why, status, in_coordinates ? coordinates : asked->file, &error);
    }
    free(beside);
    return status == RP_OK;
}

static bool copy_nodes(const rp_graph_path *path, points *list) {
    if (!resize_points(list, path->count)) return false;
    for (size_t i = 0; i < path->count; i++) list->items[i] = (point){path->nodes[i] + 1.0, 0};
    return true;
}

static bool describe_graph(input *file, report *out, problem *why) {
    search it;
    bool done = begin_search(file, RP_AUTO, &it, why);
    if (done) {
        rp_graph_path cycle;
        it.clock.began = now();
        done = check_answer(&it, rp_graph_find_negative_cycle(it.planner, &cycle), why) &&
               (copy_nodes(&cycle, &it.path) || fail_with(why, RP_OUT_OF_MEMORY));
    }
    if (done) {
        const size_t nodes = rp_graph_node_count(file->graph);
        report_status(out, RP_OK);
        report_integer(out, "nodes", (int64_t)nodes);
        report_integer(out, "arcs", (int64_t)rp_graph_arc_count(file->graph));
        report_integer(out, "negative_arcs", (int64_t)rp_graph_negative_arc_count(file->graph));
        report_integer(out, "coordinates", rp_graph_positions(file->graph) ? (int64_t)nodes : 0);
        report_places(out, "cycle", AS_NODE_IDS, it.path.items, it.path.count);
    }
    end_search(&it);
    return done;
}

static rp_status create_graph_index(input *file, rp_budget budget) {
    if (file->asked->landmarks <= 0) return RP_OK;
    rp_graph_index_def def = rp_graph_index_defaults();
    def.landmarks = (uint32_t)file->asked->landmarks;
    def.budget = budget;
    return rp_graph_index_create(file->graph, &def, &file->graph_index);
}

static rp_status create_graph_planner(search *it, rp_algorithm algorithm, rp_budget budget) {
    rp_graph_planner_def def = rp_graph_planner_defaults();
    def.algorithm = algorithm;
    def.guidance = it->on->asked->guidance;
    def.index = it->on->graph_index;
    rp_graph_planner *planner = nullptr;
    const rp_status status = rp_graph_planner_create(it->on->graph, &def, &planner);
    if (status == RP_OK) rp_graph_planner_set_budget(planner, budget);
    it->planner = planner;
    return status;
}

static void destroy_graph_planner(void *planner) { rp_graph_planner_destroy(planner); }

static rp_node_id node_named(point place) {
    return place.x < 1 ? UINT32_MAX : (rp_node_id)(place.x - 1);
}

static answer plan_on_graph(search *it, point from, point to) {
    rp_graph_path path;
    const rp_status status = rp_graph_plan(it->planner, node_named(from), node_named(to), &path);
    const answer found = {.status = status,
                          .cost = status == RP_OK ? (double)path.cost : INFINITY,
                          .exact_cost = path.cost,
                          .stats = path.stats,
                          .seconds = seconds_since(it->clock.began)};
    return copy_nodes(&path, &it->path) ? found : (answer){.status = RP_OUT_OF_MEMORY};
}

static point locate_node(const input *file, point place) {
    const rp_position at = rp_graph_positions(file->graph)[node_named(place)];
    return (point){at.x, at.y};
}

static box bounds_of(const rp_position *positions, size_t count) {
    rp_position low = positions[0], high = positions[0];
    for (size_t i = 1; i < count; i++) {
        low = (rp_position){MIN(low.x, positions[i].x), MIN(low.y, positions[i].y)};
        high = (rp_position){MAX(high.x, positions[i].x), MAX(high.y, positions[i].y)};
    }
    const box tight = {low.x, low.y, high.x - low.x, high.y - low.y};
    return box_grown(tight, MAX(tight.width + tight.height, 1e-9) / 200);
}

static bool draw_graph(const scenery *shown, canvas *page, viewport *view, problem *why) {
    const input *const file = shown->search->on;
    const rp_position *const positions = rp_graph_positions(file->graph);
    if (!positions) return FAIL_USAGE(why, "a picture of a graph needs --coordinates FILE.co");
    const box bounds = bounds_of(positions, rp_graph_node_count(file->graph));
    const double per_unit = 1500 / MAX(bounds.width, bounds.height);
    if (!frame_picture(bounds.width * per_unit, bounds.height * per_unit, true, page, view, why))
        return false;
    view->scale *= per_unit;
    view->origin = to_pixel(*view, (point){-bounds.x, -bounds.y});

    draw_box(page, (box){0, 0, page->width, page->height}, INK_BACKDROP);
    rp_graph_arc arc;
    for (rp_arc_id id = 0; rp_graph_read_arc(file->graph, id, &arc) == RP_OK; id++) {
        const rp_position a = positions[arc.from], b = positions[arc.to];
        draw_line(page, to_pixel(*view, (point){a.x, a.y}), to_pixel(*view, (point){b.x, b.y}), 0.8,
                  mix(INK_WALL, INK_WALL_EDGE, 100));
    }
    return true;
}

const format graph_format = {
    .notation = AS_NODE_IDS,
    .open = open_graph,
    .describe = describe_graph,
    .create_index = create_graph_index,
    .create_planner = create_graph_planner,
    .destroy_planner = destroy_graph_planner,
    .plan = plan_on_graph,
    .draw = draw_graph,
    .locate = locate_node,
};
