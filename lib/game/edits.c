/* Editing a land, and the news of that. */
#include "game/land.h"

bool rp_news_touches(const rp_news *news, rp_rect rect) {
    for (size_t i = 0; i < news->count; i++)
        if (rp_rects_overlap(news->edits[i].rect, rect)) return true;
    return false;
}

static void report(rp_news *news, rp_edit edit) {
    if (news->count == RP_MOST_EDITS) {
        const rp_edit last = news->edits[--news->count];
        edit = (rp_edit){rp_rect_union(last.rect, edit.rect),
                         RP_MIN(last.lighter_than, edit.lighter_than),
                         last.of_terrain || edit.of_terrain};
    }
    news->edits[news->count++] = edit;
}

static uint64_t count_joins(const rp_layer *layer) {
    return layer->own_components.joins + layer->own_components.numberings;
}

/* An edit that makes no position lighter may be hidden by buildings on it, or within a unit's width
 * of it. Their removal then opens more than their placing closed. */
static void pass_to_buildings(rp_land *land, rp_edit edit) {
    int32_t widest = 1;
    for (size_t i = 0; i < land->def.class_count; i++)
        widest = RP_MAX(widest, land->classes[i].size);
    rp_buildings_backdate(&land->buildings, rp_rect_clip(edit.rect, widest - 1, land->bounds),
                          edit.lighter_than);
}

/* `edit` says whether it could make any position lighter. */
static void finish_edit(rp_land *land, rp_edit edit) {
    bool lighter = false;
    for (size_t i = 0; i < land->layers.count; i++) {
        rp_layer *const layer = &land->layers.items[i];
        if (!edit.of_terrain && !layer->planes.buildings) continue;
        const rp_grid *const grid = layer->derived.grid;
        const uint64_t lightened_at = grid->lightened_at, joins = count_joins(layer);
        const uint8_t lightest = grid->lightest;
        rp_layer_refresh(layer, edit.rect);
        lighter |= grid->lightened_at != lightened_at;
        land->news.joined |= count_joins(layer) != joins;
        land->news.lightened |= grid->lightest < lightest;
    }
    land->edits++;
    land->terrain_edits += edit.of_terrain;
    if (!lighter && edit.lighter_than != RP_NO_LIGHTER) pass_to_buildings(land, edit);
    if (!lighter) edit.lighter_than = RP_NO_LIGHTER;
    report(&land->news, edit);
}

static rp_status check_rect(const rp_land *land, rp_rect rect) {
    return rp_grid_check_rect(land->layers.items[0].derived.grid, rect);
}

static size_t row_start(const rp_land *land, rp_rect rect, int32_t row) {
    return rp_plane_index(&land->layers.items[0].planes, (rp_cell){rect.x, rect.y + row});
}

static bool is_lighter_for_some(const rp_land *land, uint8_t kind, uint8_t old) {
    for (size_t i = 0; kind != old && i < land->def.class_count; i++)
        if (rp_rank_of(land->classes[i].weights[kind]) < rp_rank_of(land->classes[i].weights[old]))
            return true;
    return false;
}

rp_status rp_land_write(rp_land *land, rp_rect rect, const uint8_t *kinds, size_t stride) {
    RP_TRY(check_rect(land, rect));
    if (rp_rect_is_empty(rect)) return RP_OK;
    if (!kinds || stride < (size_t)rect.width) return RP_INVALID_ARGUMENT;
    uint8_t *const plane = rp_land_plane(land, RP_KIND_PLANE);
    bool lightens = false;
    for (int32_t y = 0; y < rect.height; y++)
        for (size_t x = 0, at = row_start(land, rect, y); x < (size_t)rect.width; x++, at++) {
            const uint8_t kind = kinds[(size_t)y * stride + x];
            lightens = lightens || is_lighter_for_some(land, kind, plane[at]);
            land->hash -= rp_hash_kind(at, plane[at]);
            plane[at] = kind;
            land->hash += rp_hash_kind(at, plane[at]);
        }
    finish_edit(land, (rp_edit){rect, lightens ? 0 : RP_NO_LIGHTER, true});
    return RP_OK;
}

static bool has_count(const rp_land *land, uint32_t plane, rp_rect rect, uint8_t count) {
    for (int32_t y = 0; y < rect.height; y++)
        if (memchr(rp_land_plane(land, plane) + row_start(land, rect, y), count,
                   (size_t)rect.width))
            return true;
    return false;
}

static void add_to_counts(rp_land *land, uint32_t plane, rp_rect rect, int change) {
    for (int32_t y = 0; y < rect.height; y++) {
        uint8_t *const row = rp_land_plane(land, plane) + row_start(land, rect, y);
        for (int32_t x = 0; x < rect.width; x++) row[x] = (uint8_t)(row[x] + change);
    }
}

rp_status rp_land_build(rp_land *land, rp_rect rect) {
    RP_TRY(check_rect(land, rect));
    if (rp_rect_is_empty(rect)) return RP_OK;
    if (has_count(land, RP_BUILDING_PLANE, rect, UINT8_MAX)) return RP_TOO_LARGE;
    if (!rp_buildings_add(&land->buildings, (rp_building){.rect = rect}, land->edits + 1))
        return RP_OUT_OF_MEMORY;
    add_to_counts(land, RP_BUILDING_PLANE, rect, 1);
    finish_edit(land, (rp_edit){rect, RP_NO_LIGHTER, false});
    return RP_OK;
}

rp_status rp_land_raze(rp_land *land, rp_rect rect) {
    RP_TRY(check_rect(land, rect));
    if (rp_rect_is_empty(rect)) return RP_OK;
    if (has_count(land, RP_BUILDING_PLANE, rect, 0)) return RP_INVALID_ARGUMENT;
    const rp_building_slot *const slot = rp_buildings_find(&land->buildings, rect, false);
    const rp_edit edit = {.rect = rect, .lighter_than = slot ? slot->placed_at : 0};
    if (slot)
        rp_buildings_remove(&land->buildings, slot);
    else if (!rp_buildings_cut(&land->buildings, rect))
        return RP_OUT_OF_MEMORY;
    add_to_counts(land, RP_BUILDING_PLANE, rect, -1);
    finish_edit(land, edit);
    return RP_OK;
}

/* No gate at all is one that is open to everybody. */
static void turn_gate(rp_land *land, rp_rect rect, uint32_t was_open_to, uint32_t open_to) {
    for (uint32_t player = 0; player < land->def.players; player++)
        add_to_counts(land, RP_FIRST_GATE_PLANE + player, rect,
                      (int)(was_open_to >> player & 1) - (int)(open_to >> player & 1));
    finish_edit(land, (rp_edit){rect, open_to & ~was_open_to ? 0 : RP_NO_LIGHTER, false});
}

rp_status rp_land_set_gate(rp_land *land, rp_rect rect, uint32_t open_to) {
    RP_TRY(check_rect(land, rect));
    if (land->def.players == 0) return RP_INVALID_ARGUMENT;
    if (rp_rect_is_empty(rect)) return RP_OK;
    const rp_building_slot *const old = rp_buildings_find(&land->buildings, rect, true);
    const uint32_t was_open_to = old ? old->building.open_to : UINT32_MAX;
    if (old && open_to == was_open_to) return RP_OK;
    for (uint32_t player = 0; player < land->def.players; player++)
        if ((was_open_to & ~open_to) >> player & 1 &&
            has_count(land, RP_FIRST_GATE_PLANE + player, rect, UINT8_MAX))
            return RP_TOO_LARGE;
    if (old) rp_buildings_remove(&land->buildings, old);
    if (!rp_buildings_add(&land->buildings, (rp_building){rect, true, open_to}, 0))
        return RP_OUT_OF_MEMORY;
    turn_gate(land, rect, was_open_to, open_to);
    return RP_OK;
}

rp_status rp_land_remove_gate(rp_land *land, rp_rect rect) {
    if (check_rect(land, rect) != RP_OK || rp_rect_is_empty(rect)) return RP_INVALID_ARGUMENT;
    const rp_building_slot *const gate = rp_buildings_find(&land->buildings, rect, true);
    if (!gate) return RP_INVALID_ARGUMENT;
    const uint32_t was_open_to = gate->building.open_to;
    rp_buildings_remove(&land->buildings, gate);
    turn_gate(land, rect, was_open_to, UINT32_MAX);
    return RP_OK;
}
