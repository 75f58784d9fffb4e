#include "cli/input.h"

#include <math.h>
#include <stdlib.h>

bool open_input(const settings *asked, input *file, problem *why) {
    const format *const formats[] = {
        [GRID_FILE] = &grid_format, [ROBOT_FILE] = &robot_format, [GRAPH_FILE] = &graph_format};
    *file = (input){.format = formats[asked->kind], .asked = asked, .unknown = asked->unknown};
    return file->format->open(file, why);
}

void close_input(input *file) {
    free(file->cells);
    rp_grid_index_destroy(file->grid_index);
    rp_graph_index_destroy(file->graph_index);
    rp_grid_destroy(file->grid);
    rp_graph_destroy(file->graph);
    *file = (input){};
}

bool build_index(input *file, problem *why) {
    if (!file->format->create_index) return true;
    deadline clock = {"indexing", NAN, now()};
    const rp_status status = file->format->create_index(file, budget_until(&clock));
    file->index_seconds = seconds_since(clock.began);
    return status == RP_OK || fail_with(why, status);
}

bool relax_after(input *file, rp_status status) {
    return !found_path(status) && status != RP_PENDING && file->format->relax &&
           file->format->relax(file);
}

void report_index_time(const input *file, report *out) {
    if (has_index(file)) report_milliseconds(out, "index_ms", file->index_seconds);
}
