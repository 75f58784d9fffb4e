#include "search/kept_path.h"

bool rp_kept_path_resume(rp_kept_path *path, const rp_path_ops *ops, void *planner,
                         rp_map_version version) {
    if (path->count == 0) return false;
    /* Starts that were asked about in a pause may have moved `first` past where the caller is. */
    const size_t at = ops->find_start(planner, path->buffer, RP_MIN(path->first, path->given_from));
    if (at == RP_NOT_ON_PATH || !path->ends_at_goal) return at != RP_NOT_ON_PATH;

    const int64_t behind =
        at < path->first ? RP_INFINITE : ops->price(planner, path->buffer, path->first, at);
    const bool comparable = behind != RP_INFINITE && path->cost != RP_INFINITE;
    if (comparable && path->priced_at == version.now) {
        path->cost -= behind;
    } else {
        const int64_t ahead = ops->price(planner, path->buffer, at, path->count - 1);
        /* If nothing has grown cheaper and the path no costlier, nothing has overtaken it. */
        path->cheapest &=
            comparable && version.cheaper <= path->priced_at && ahead == path->cost - behind;
        path->cost = ahead;
        path->priced_at = version.now;
    }
    path->first = at;
    return true;
}

void rp_kept_path_replace(rp_kept_path *path, unsigned buffer, size_t first, size_t count) {
    *path = (rp_kept_path){.buffer = buffer,
                           .count = count,
                           .first = first,
                           .given_from = RP_NOT_ON_PATH,
                           .cost = RP_INFINITE,
                           .ends_at_goal = true,
                           .gave_path = path->gave_path};
}

bool rp_kept_path_hand_over(rp_kept_path *path, bool has_path) {
    const bool changed =
        has_path != path->gave_path || (has_path && path->given_from == RP_NOT_ON_PATH);
    path->gave_path = has_path;
    if (has_path) path->given_from = path->first;
    return changed;
}
