#include "cli/places.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

size_t take_numbers(const char **text, double *values, size_t most) {
    size_t count = 0;
    for (; count < most && (count == 0 || **text == ','); count++) {
        const char *const first = *text + (count > 0);
        char *end = nullptr;
        values[count] = strtod(first, &end);
        if (end == first || !isfinite(values[count])) break;
        *text = end + strspn(end, " \t\r\n");
    }
    return count;
}

size_t read_numbers(const char *text, double *values, size_t most) {
    text += strspn(text, " ([");
    const size_t count = take_numbers(&text, values, most);
    return text[strspn(text, " )]")] ? 0 : count;
}

static bool read_place(notation written, const char *name, const char *text, point *place,
                       problem *why) {
    static const char *const forms[] = {[IN_CELLS] = "X,Y in whole cells, such as 12,40",
                                        [IN_METRES] = "X,Y in metres, such as 1.5,-2",
                                        [AS_NODE_IDS] = "a node id, such as 12"};
    const size_t count = written == AS_NODE_IDS ? 1 : 2;
    double values[2] = {};
    bool sound = read_numbers(text, values, count) == count;
    for (size_t i = 0; i < count && written != IN_METRES; i++) {
        sound &= values[i] == floor(values[i]);
        values[i] = clamp(values[i], -1e9, 1e9); /* as far outside as any, and it fits an integer */
    }
    *place = (point){values[0], values[1]};
    if (sound) return true;
    if (written == IN_METRES && read_numbers(text, (double[3]){}, 3) == 3)
        return FAIL_USAGE(why,
                          "--%s must be X,Y in metres; a yaw is for a vehicle, which has "
                          "--footprint or --turning-radius",
                          name);
    return FAIL_USAGE(why, "--%s must be %s, not \"%s\"", name, forms[written], text);
}

bool read_ends(const input *file, point *from, point *to, problem *why) {
    return read_place(file->format->notation, "from", file->asked->from, from, why) &&
           read_place(file->format->notation, "to", file->asked->to, to, why);
}

bool refuse_place(const input *file, rp_status status, problem *why) {
    const char *const name = status == RP_START_OUTSIDE ? "from" : "to";
    const char *const text = status == RP_START_OUTSIDE ? file->asked->from : file->asked->to;
    if (file->format->notation == AS_NODE_IDS)
        return FAIL(why, status, "--%s %s is not a node; ids run from 1 to %zu", name, text,
                    rp_graph_node_count(file->graph));
    if (file->format->notation == IN_CELLS)
        return FAIL(why, status, "--%s %s is outside the map, which runs from 0,0 to %d,%d", name,
                    text, file->width - 1, file->height - 1);
    const rp_pose corner = file->costmap.origin;
    return FAIL(why, status, "--%s %s is outside the map, which is %g by %g m from %g,%g%s", name,
                text, file->width * file->cell_size, file->height * file->cell_size, corner.x,
                corner.y, corner.yaw != 0 ? ", turned by its yaw" : "");
}

void report_blocker(const input *file, rp_status status, rp_cell cell, report *out) {
    if (file->format->notation != IN_METRES || !is_blocked_end(status)) return;
    const rp_pose centre = rp_costmap_centre(&file->costmap, cell);
    report_place(out, "blocked_by", IN_METRES, (point){centre.x, centre.y});
}

double length_of(const points *path) {
    double sum = 0;
    for (const point *at = path->items; at && at + 1 < path->items + path->count; at++)
        sum += distance(at[0], at[1]);
    return sum;
}
