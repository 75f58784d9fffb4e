#include "common/basics.h"

#include <stdlib.h>

bool resize_points(points *list, size_t count) {
    if (count > list->capacity) {
        const size_t capacity = MAX(count, 2 * list->capacity);
        if (capacity > SIZE_MAX / sizeof(point)) return false;
        point *const moved = realloc(list->items, capacity * sizeof(point));
        if (!moved) return false;
        list->items = moved;
        list->capacity = capacity;
    }
    list->count = count;
    return true;
}
