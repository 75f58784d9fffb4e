#include "grid/derived.h"

#include <string.h>

static int32_t patches_in(int32_t cells) { return (cells + RP_PATCH_SIDE - 1) / RP_PATCH_SIDE; }

static size_t patch_count(rp_rect bounds) {
    return (size_t)patches_in(bounds.width) * (size_t)patches_in(bounds.height);
}

rp_status rp_derived_reserve(rp_derived *derived, rp_rect bounds) {
    const size_t count = patch_count(bounds);
    const bool reserved = RP_ARRAY_RESERVE(derived->memory, derived->stale, count) &&
                          RP_ARRAY_RESERVE(derived->memory, derived->boxes, count);
    return reserved ? rp_grid_reserve(derived->grid, bounds) : RP_OUT_OF_MEMORY;
}

static void lay_out_patches(rp_derived *derived, bool all_stale) {
    const rp_rect bounds = derived->grid->bounds;
    memset(derived->boxes.items, 0, patch_count(bounds) * sizeof *derived->boxes.items);
    derived->stale.count = 0;
    if (all_stale) rp_derived_touch(derived, bounds, 0);
}

rp_status rp_derived_init(rp_derived *derived, rp_memory *memory, const rp_grid_def *def) {
    *derived = (rp_derived){.memory = memory};
    RP_TRY(rp_grid_create(def, &derived->grid));
    RP_TRY(rp_derived_reserve(derived, derived->grid->bounds));
    lay_out_patches(derived, true);
    return RP_OK;
}

void rp_derived_copy(rp_derived *derived, const rp_derived *twin) {
    rp_grid *const grid = derived->grid;
    const rp_grid *const model = twin->grid;
    RP_ASSERT(grid->block.size == model->block.size && twin->stale.count == 0);
    memcpy(grid->block.bytes, model->block.bytes, model->block.size);
    memcpy(grid->census, model->census, sizeof grid->census);
    grid->lightest = model->lightest;
    grid->version = model->version;
    grid->lightened_at = model->lightened_at;
    while (derived->stale.count > 0)
        derived->boxes.items[derived->stale.items[--derived->stale.count]] = (rp_stale_box){};
}

void rp_derived_destroy(rp_derived *derived) {
    rp_grid_destroy(derived->grid);
    RP_ARRAY_RELEASE(derived->memory, derived->boxes);
    RP_ARRAY_RELEASE(derived->memory, derived->stale);
}

/* `rect` counts from the patch's corner. */
static void touch_patch(rp_derived *derived, int32_t patch, rp_rect rect) {
    rp_stale_box *const box = &derived->boxes.items[patch];
    if (box->right == 0) {
        derived->stale.items[derived->stale.count++] = (uint32_t)patch;
        *box = (rp_stale_box){.left = RP_PATCH_SIDE, .top = RP_PATCH_SIDE};
    }
    const int32_t left = RP_MAX(rect.x, 0), right = RP_MIN(rect.x + rect.width, RP_PATCH_SIDE);
    const int32_t top = RP_MAX(rect.y, 0), bottom = RP_MIN(rect.y + rect.height, RP_PATCH_SIDE);
    *box = (rp_stale_box){(uint8_t)RP_MIN(box->left, left), (uint8_t)RP_MIN(box->top, top),
                          (uint8_t)RP_MAX(box->right, right), (uint8_t)RP_MAX(box->bottom, bottom)};
}

void rp_derived_touch(rp_derived *derived, rp_rect changed, int32_t reach) {
    const rp_rect bounds = derived->grid->bounds, rect = rp_rect_clip(changed, reach, bounds);
    if (rp_rect_is_empty(changed) || rp_rect_is_empty(rect)) return;
    const int32_t x = rect.x - bounds.x, y = rect.y - bounds.y;
    for (int32_t row = y / RP_PATCH_SIDE; row < patches_in(y + rect.height); row++)
        for (int32_t column = x / RP_PATCH_SIDE; column < patches_in(x + rect.width); column++)
            touch_patch(derived, row * patches_in(bounds.width) + column,
                        (rp_rect){x - column * RP_PATCH_SIDE, y - row * RP_PATCH_SIDE, rect.width,
                                  rect.height});
}

static void touch_difference(rp_derived *derived, rp_rect whole, rp_rect other, int32_t reach) {
    const rp_strips strips = rp_rect_difference(whole, other);
    for (size_t i = 0; i < RP_COUNT_OF(strips.items); i++)
        rp_derived_touch(derived, strips.items[i], reach);
}

rp_status rp_derived_set_bounds(rp_derived *derived, rp_rect bounds, int32_t reach) {
    const rp_rect before = derived->grid->bounds;
    RP_TRY(rp_derived_reserve(derived, bounds));
    RP_TRY(rp_grid_set_bounds(derived->grid, bounds, RP_BLOCKED));
    lay_out_patches(derived, derived->stale.count > 0);
    touch_difference(derived, bounds, before, reach);
    touch_difference(derived, before, bounds, reach);
    return RP_OK;
}

void rp_derived_refresh_within(rp_derived *derived, rp_rect cells, rp_derive *derive,
                               const void *context) {
    const rp_rect bounds = derived->grid->bounds;
    const int32_t across = patches_in(bounds.width);
    size_t left = 0;
    for (size_t i = 0; i < derived->stale.count; i++) {
        const int32_t patch = (int32_t)derived->stale.items[i];
        rp_stale_box *const box = &derived->boxes.items[patch];
        const rp_rect rect = {bounds.x + patch % across * RP_PATCH_SIDE + box->left,
                              bounds.y + patch / across * RP_PATCH_SIDE + box->top,
                              box->right - box->left, box->bottom - box->top};
        if (!rp_rects_overlap(rect, cells)) {
            derived->stale.items[left++] = (uint32_t)patch;
            continue;
        }
        uint8_t weights[RP_PATCH_SIDE * RP_PATCH_SIDE];
        derive(context, rect, weights);
        (void)rp_grid_write(derived->grid, rect, weights, RP_PATCH_SIDE); /* it is on the map */
        *box = (rp_stale_box){};
    }
    derived->stale.count = left;
}

void rp_derived_refresh(rp_derived *derived, rp_derive *derive, const void *context) {
    rp_derived_refresh_within(derived, derived->grid->bounds, derive, context);
}
