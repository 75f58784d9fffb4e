/* Lays out a formation. Each soldier gets a slot like its place in the group, so few paths cross.
 */
#include "live/scenes/armies/armies.h"

#include <stdlib.h>

static const double spacings[ARM_COUNT] = {[INFANTRY] = 2.8, [TANKS] = 5.5, [BOATS] = 7};
/* The block's width over its depth. Boats go in a column, to fit the river. */
static const double shapes[ARM_COUNT] = {[INFANTRY] = 2, [TANKS] = 3, [BOATS] = 0.3};

typedef struct recruit {
    uint32_t index;
    double key;
} recruit;

static int compare_recruits(const void *first, const void *second) {
    const recruit *const a = first, *const b = second;
    if (a->key != b->key) return a->key < b->key ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static void sort_along(const armies *war, recruit *list, uint32_t count, point axis) {
    for (uint32_t i = 0; i < count; i++) {
        const point at = soldier_centre(war, list[i].index);
        list[i].key = at.x * axis.x + at.y * axis.y;
    }
    qsort(list, count, sizeof *list, compare_recruits);
}

static uint32_t count_abreast(arm kind, uint32_t count) {
    return (uint32_t)MAX(ceil(sqrt(count * shapes[kind])), 1);
}

double depth_of_ranks(arm kind, uint32_t count) {
    return spacings[kind] * ceil((double)count / count_abreast(kind, count));
}

void form_ranks(armies *war, uint32_t number, point ahead) {
    recruit list[MOST_SOLDIERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < war->soldier_count; i++)
        if (war->soldiers[i].command == number) list[count++] = (recruit){.index = i};

    const arm kind = war->commands[number].arm;
    const uint32_t abreast = count_abreast(kind, count);
    const point right = {-ahead.y, ahead.x};
    sort_along(war, list, count, (point){-ahead.x, -ahead.y});
    double forward = (depth_of_ranks(kind, count) - spacings[kind]) / 2;
    for (uint32_t first = 0; first < count; first += abreast) {
        const uint32_t width = MIN(abreast, count - first);
        sort_along(war, list + first, width, right);
        for (uint32_t file = 0; file < width; file++) {
            const double aside = (file - (width - 1) / 2.0) * spacings[kind];
            const point slot = {forward * ahead.x + aside * right.x,
                                forward * ahead.y + aside * right.y};
            rp_crowd_set_slot(war->field.crowd, list[first + file].index, in_parts(slot));
        }
        forward -= spacings[kind];
    }
}
