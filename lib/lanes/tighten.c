/* Pulls the path tight wherever that saves more driving than the floor that it misses is worth.
 * A corner is dropped, or slides along one of its two lines, so that lanes stay straight. */
#include "lanes/draft.h"

/* All these are in tool widths. No line that is longer than the first is turned. */
constexpr double LONGEST_TURNED = 3.0;

/* What a corner costs in driving. More straightens the path along rough walls, and misses more. */
constexpr double CORNER = 0.1;

/* How far a corner slides at once, and the least that is worth trying for. Less of either gives a
 * slightly shorter path, in more tries. */
constexpr double SLIDE = 0.3;
constexpr double LEAST_SAVING = 0.07;

/* In one direction. More only nibbles at a patch that lies at the end of a long link. */
constexpr int MOST_SLIDES = 4;

/* A line with less room than this about its middle is seldom clear, and is not tried. More saves
 * time, and leaves more corners. */
constexpr double LEAST_ROOM = 0.35;

/* From 0 to 1, between the four centres round a point. */
static double room_about(const rp_draft *draft, rp_vector point) {
    const rp_vector from_centres = rp_offset((rp_vector){0.5, 0.5}, point);
    const rp_cell cell = rp_cell_under(from_centres);
    const double x = from_centres.x - cell.x, y = from_centres.y - cell.y;
    const uint8_t *const low = rp_raster_at(&draft->cells, cell), *const high =
                                                                      low + draft->cells.stride;
    return (1 - y) * ((1 - x) * (low[0] & RP_CELL_ROOM) + x * (low[1] & RP_CELL_ROOM)) +
           y * ((1 - x) * (high[0] & RP_CELL_ROOM) + x * (high[1] & RP_CELL_ROOM));
}

/* Whether to miss so many more cells for a saving. What may be missed is shared out evenly along
 * the path. */
static bool pays(const rp_draft *draft, int64_t left_before, int64_t loss, double saving) {
    const double to_come = 1 - (double)draft->cursor / (double)draft->path.count;
    const double allowed = (double)draft->job.allowance - (double)draft->slack * to_come;
    return loss <= 0 || ((double)(left_before + loss) <= allowed &&
                         (double)loss <= rp_worth(draft, rp_lesser(saving, rp_tool_width(draft))));
}

/* Takes the passes off a corner, and puts them on the line from its first point to its last, if
 * that is clear and pays. */
static bool cut_corner(rp_draft *draft, rp_vector from, rp_vector corner, rp_vector to,
                       double saving) {
    if (room_about(draft, rp_between(from, to, 0.5)) < LEAST_ROOM) return false;
    const rp_vector bent[] = {from, corner, to}, straight[] = {from, to};
    const int64_t before = draft->left;
    rp_add_passes(draft, bent, 3, -1);
    const int64_t loss = draft->left - before - rp_add_passes(draft, straight, 2, 0);
    const bool cuts = pays(draft, before, loss, saving) && rp_is_clear(draft, from, to);
    rp_add_passes(draft, cuts ? straight : bent, cuts ? 2 : 3, 1);
    return cuts;
}

static bool drop(rp_draft *draft, rp_vector before, rp_vector corner, rp_vector after) {
    const double width = rp_tool_width(draft), straight = rp_apart(before, after);
    const double in = rp_apart(before, corner), out = rp_apart(corner, after);
    const bool off_by_a_cell =
        fabs(rp_cross(rp_offset(before, corner), rp_offset(before, after))) > straight;
    if (rp_greater(in, out) > LONGEST_TURNED * width && off_by_a_cell) return false;
    return cut_corner(draft, before, corner, after, in + out - straight + CORNER * width);
}

/* Slides a corner towards one of its neighbours, which turns its line to the other. */
static bool slide(rp_draft *draft, rp_vector towards, rp_vector *corner, rp_vector other) {
    const double width = rp_tool_width(draft), step = SLIDE * width;
    const double length = rp_apart(*corner, towards), turned = rp_apart(*corner, other);
    if (length < 1.5 * step || turned > LONGEST_TURNED * width) return false;
    const rp_vector moved = rp_between(*corner, towards, step / length);
    const double saving = step + turned - rp_apart(moved, other);
    if (saving < LEAST_SAVING * width || !cut_corner(draft, moved, *corner, other, saving))
        return false;
    /* The cut took a pass off the round end of the shortened line, which it keeps. */
    rp_add_passes(draft, (rp_vector[]){moved, moved}, 2, 1);
    *corner = moved;
    return true;
}

rp_status rp_tighten_path(rp_draft *draft) {
    rp_vector *const points = draft->path.items;
    if (draft->cursor == 0) {
        draft->kept = 1;
        draft->slack = draft->job.allowance - draft->left;
    }
    if (++draft->cursor + 1 >= draft->path.count) {
        if (draft->path.count > 1) points[draft->kept++] = rp_polyline_end(&draft->path);
        draft->path.count = draft->kept;
        return RP_OK;
    }
    const rp_vector before = points[draft->kept - 1], after = points[draft->cursor + 1];
    rp_vector corner = points[draft->cursor];
    if (drop(draft, before, corner, after)) {
        while (draft->kept > 1 &&
               drop(draft, points[draft->kept - 2], points[draft->kept - 1], after))
            draft->kept--;
        return RP_PENDING;
    }
    for (int i = 0; i < MOST_SLIDES && slide(draft, before, &corner, after);) i++;
    for (int i = 0; i < MOST_SLIDES && slide(draft, after, &corner, before);) i++;
    points[draft->kept++] = corner;
    return RP_PENDING;
}
