/* Pulls the path tight wherever that saves more driving than the floor that it misses is worth.
 * A corner is dropped, or slides along one of its two lines, so that lanes stay straight. */
#include "lanes/draft.h"

/* In tool widths. No line that is longer is turned. */
constexpr double LONGEST_TURNED = 3.0;

/* What a corner costs, in tool widths of driving. */
constexpr double CORNER = 0.1;

/* How far a corner slides at once, in tool widths. */
constexpr double SLIDE = 0.25;
constexpr double LEAST_SAVING = 0.04;
constexpr int MOST_SLIDES = 4;

/* Puts one short line in place of another, if that is clear and pays. */
static bool replace(rp_draft *draft, const rp_vector *old, const rp_vector *new, size_t count,
                    double saving) {
    const rp_vector from = new[count - 2], to = new[count - 1];
    rp_cell cell;
    if (!rp_room_beside(draft, rp_between(from, to, 0.5), &cell)) return false;
    const int64_t before = draft->left;
    rp_add_passes(draft, new, count, 1);
    rp_add_passes(draft, old, 3, -1);
    const int64_t loss = draft->left - before;
    if ((loss <= 0 || (draft->left <= draft->job.allowance &&
                       (double)loss <= rp_worth(draft, rp_lesser(saving, rp_tool_width(draft))))) &&
        rp_is_clear(draft, from, to))
        return true;
    rp_add_passes(draft, old, 3, 1);
    rp_add_passes(draft, new, count, -1);
    return false;
}

static bool drop(rp_draft *draft, rp_vector before, rp_vector corner, rp_vector after) {
    const double width = rp_tool_width(draft), in = rp_apart(before, corner),
                 out = rp_apart(corner, after);
    const double straight = rp_apart(before, after);
    const double aside = fabs(rp_cross(rp_offset(before, corner), rp_offset(before, after)));
    if (rp_greater(in, out) > LONGEST_TURNED * width && aside > straight) return false;
    return replace(draft, (rp_vector[]){before, corner, after}, (rp_vector[]){before, after}, 2,
                   in + out - straight + CORNER * width);
}

/* Slides a corner towards one of its neighbours, which turns its line to the other. */
static bool slide(rp_draft *draft, rp_vector towards, rp_vector *corner, rp_vector other) {
    const double width = rp_tool_width(draft), step = SLIDE * width;
    const double length = rp_apart(*corner, towards), turned = rp_apart(*corner, other);
    if (length < 1.5 * step || turned > LONGEST_TURNED * width) return false;
    const rp_vector moved = rp_between(*corner, towards, step / length);
    const double saving = step + turned - rp_apart(moved, other);
    if (saving < LEAST_SAVING * width || !replace(draft, (rp_vector[]){moved, *corner, other},
                                                  (rp_vector[]){moved, moved, other}, 3, saving))
        return false;
    *corner = moved;
    return true;
}

rp_status rp_tighten_path(rp_draft *draft) {
    rp_vector *const points = draft->path.items;
    if (draft->cursor == 0) draft->kept = 1;
    if (++draft->cursor + 1 >= draft->path.count) {
        if (draft->path.count > 1) points[draft->kept++] = rp_polyline_end(&draft->path);
        draft->path.count = draft->kept;
        return RP_OK;
    }
    const rp_vector before = points[draft->kept - 1], after = points[draft->cursor + 1];
    rp_vector corner = points[draft->cursor];
    if (drop(draft, before, corner, after)) return RP_PENDING;
    for (int i = 0; i < MOST_SLIDES && slide(draft, before, &corner, after);) i++;
    for (int i = 0; i < MOST_SLIDES && slide(draft, after, &corner, before);) i++;
    points[draft->kept++] = corner;
    return RP_PENDING;
}
