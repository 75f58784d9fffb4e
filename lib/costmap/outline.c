#include "costmap/outline.h"

#include "costmap/motion.h"

/* A disc is swept as a polygon of so many sides, which reaches 0.5% further at its corners. */
constexpr int32_t DISC_SIDES = 32;
static_assert(DISC_SIDES <= RP_MOST_SIDES);

constexpr double LEAST_SIZE = 1e-3; /* in metres: a smaller body is a mistake of units */

static rp_vector corner_of(const rp_outline *outline, uint32_t index) {
    return outline->corners[index % outline->count];
}

static double side_of(rp_vector a, rp_vector b, rp_vector point) {
    return rp_cross(rp_offset(a, b), rp_offset(a, point));
}

static double area_of(const rp_outline *outline) {
    double twice = 0;
    for (uint32_t i = 0; i < outline->count; i++)
        twice += rp_cross(outline->corners[i], corner_of(outline, i + 1));
    return twice / 2;
}

/* A corner that is given twice running, as when a ring is closed by its first, counts once. */
static void take_corners(rp_outline *outline, rp_footprint footprint) {
    *outline = (rp_outline){.radius = footprint.radius};
    for (size_t i = 0; i < footprint.count; i++) {
        const rp_vertex own = footprint.vertices[i];
        const rp_vertex next = footprint.vertices[(i + 1) % footprint.count];
        if (hypot(next.x - own.x, next.y - own.y) > 1e-9)
            outline->corners[outline->count++] = (rp_vector){own.x, own.y};
    }
    outline->count = RP_MAX(outline->count, 1);
    if (area_of(outline) >= 0) return;
    for (uint32_t low = 0, high = outline->count - 1; low < high; low++, high--) {
        const rp_vector corner = outline->corners[low];
        outline->corners[low] = outline->corners[high];
        outline->corners[high] = corner;
    }
}

static double squared_gap(rp_vector a, rp_vector b, rp_vector point) {
    return rp_squared_distance(rp_nearest_point(a, b, point), point);
}

/* Sides that only touch count too, since they may pass through each other at a corner. */
static bool sides_cross(const rp_outline *outline) {
    for (uint32_t i = 0; i < outline->count; i++) {
        const rp_vector a = outline->corners[i], b = corner_of(outline, i + 1);
        for (uint32_t ahead = 2; ahead < outline->count; ahead++) {
            const rp_vector c = corner_of(outline, i + ahead),
                            d = corner_of(outline, i + ahead + 1);
            if (squared_gap(a, b, c) < 1e-20 || (side_of(a, b, c) * side_of(a, b, d) < -1e-20 &&
                                                 side_of(c, d, a) * side_of(c, d, b) < -1e-20))
                return true;
        }
    }
    return false;
}

const char *rp_footprint_error(rp_footprint footprint) {
    if (!rp_is_amount(footprint.radius)) return "the footprint's radius is negative or not finite";
    if (footprint.count == 0 && footprint.radius < LEAST_SIZE)
        return "state the footprint: its corners, or a radius of at least 1 mm";
    if (footprint.count > RP_MAX_VERTICES) return "the footprint has over 32 corners";
    if (footprint.count > 0 && !footprint.vertices) return "the footprint's corners are null";
    double lever = 0;
    for (size_t i = 0; i < footprint.count; i++) {
        const rp_vertex corner = footprint.vertices[i];
        if (!isfinite(corner.x) || !isfinite(corner.y))
            return "a corner of the footprint is NaN or infinite";
        lever = fmax(lever, hypot(corner.x, corner.y));
    }
    if (lever + footprint.radius > (double)RP_MAX_FOOTPRINT_REACH)
        return "the footprint reaches over 100 m from the axle";
    if (footprint.count == 0) return nullptr;
    rp_outline outline;
    take_corners(&outline, footprint);
    if (outline.count < 3) return "the footprint has under 3 corners";
    if (sides_cross(&outline)) return "the footprint's sides cross: list its corners in order";
    return area_of(&outline) < LEAST_SIZE * LEAST_SIZE ? "the footprint has no area" : nullptr;
}

double rp_gap_to_body(const rp_outline *outline, rp_vector point) {
    double least = INFINITY;
    bool inside = false;
    rp_vector a = outline->corners[outline->count - 1];
    for (uint32_t i = 0; i < outline->count; a = outline->corners[i++]) {
        const rp_vector b = outline->corners[i];
        least = rp_lesser(least, squared_gap(a, b, point));
        inside ^= (a.y > point.y) != (b.y > point.y) && (side_of(a, b, point) > 0) == (b.y > a.y);
    }
    return (inside ? -sqrt(least) : sqrt(least)) - outline->radius;
}

/* Measuring */

/* Of the equal discs along a long body, it favours the nearest to the axle. */
static double merit_of_centre(const rp_outline *outline, rp_vector point) {
    return -rp_gap_to_body(outline, point) - 1e-3 * rp_length(point);
}

/* Tries a mesh over the body, and then ever finer ones. Any disc within it would be sound. */
static void find_widest_disc(rp_outline *outline) {
    constexpr int32_t ROUNDS = 6;
    constexpr int32_t MESH = 8;
    rp_vector middle = rp_between(outline->least, outline->most, 0.5);
    rp_vector span = rp_offset(middle, outline->most);
    double best = merit_of_centre(outline, outline->centre);
    for (int32_t round = 0; round < ROUNDS; round++) {
        for (int32_t y = -MESH; y <= MESH; y++)
            for (int32_t x = -MESH; x <= MESH; x++) {
                const rp_vector point = {middle.x + span.x * x / MESH,
                                         middle.y + span.y * y / MESH};
                const double merit = merit_of_centre(outline, point);
                if (merit <= best) continue;
                best = merit;
                outline->centre = point;
            }
        middle = outline->centre;
        span = (rp_vector){span.x / 4, span.y / 4};
    }
    outline->inscribed_radius = fmax(-rp_gap_to_body(outline, outline->centre), 0);
}

static void measure(rp_outline *outline) {
    outline->least = outline->most = outline->corners[0];
    for (uint32_t i = 0; i < outline->count; i++) {
        const rp_vector corner = outline->corners[i], least = outline->least, most = outline->most;
        outline->least = (rp_vector){fmin(least.x, corner.x), fmin(least.y, corner.y)};
        outline->most = (rp_vector){fmax(most.x, corner.x), fmax(most.y, corner.y)};
        outline->lever = fmax(outline->lever, rp_length(corner));
    }
    find_widest_disc(outline);
}

/* Cutting into parts */

static void add_side(rp_convex_part *part, rp_vector normal) {
    for (uint32_t i = 0; i < part->side_count; i++)
        if (rp_squared_distance(part->normals[i], normal) < 1e-18) return;
    part->normals[part->side_count++] = normal;
}

/* The flanks bound what it sweeps on a straight line, whatever its shape. */
static rp_convex_part part_of(const rp_vector *corners, uint32_t count) {
    rp_convex_part part = {.corner_count = count};
    memcpy(part.corners, corners, count * sizeof *corners);
    add_side(&part, (rp_vector){0, -1});
    add_side(&part, (rp_vector){0, 1});
    for (uint32_t i = 0; i < count; i++) {
        const rp_vector along = rp_offset(corners[i], corners[(i + 1) % count]);
        const double length = rp_length(along);
        if (length > 1e-9) add_side(&part, (rp_vector){along.y / length, -along.x / length});
    }
    for (int32_t i = 0; count == 1 && i < DISC_SIDES; i++) {
        const double angle = 2 * RP_PI * i / DISC_SIDES;
        add_side(&part, (rp_vector){cos(angle), sin(angle)});
    }
    return part;
}

static bool is_convex(const rp_outline *outline) {
    for (uint32_t i = 0; i < outline->count; i++)
        if (side_of(outline->corners[i], corner_of(outline, i + 1), corner_of(outline, i + 2)) <
            -1e-12)
            return false;
    return true;
}

/* Where a side crosses the two edges of a slab. */
typedef struct crossing {
    double low, high;
} crossing;

/* Adds the trapezoids between two values of y that have no corner between them. */
static bool add_slab(rp_outline *outline, double low, double high, rp_memory *memory) {
    crossing sides[RP_MAX_VERTICES]; /* from the back to the front */
    uint32_t count = 0;
    for (uint32_t i = 0; i < outline->count; i++) {
        const rp_vector a = outline->corners[i], b = corner_of(outline, i + 1);
        if (fmin(a.y, b.y) > low || fmax(a.y, b.y) < high) continue;
        const crossing side = {rp_between(a, b, (low - a.y) / (b.y - a.y)).x,
                               rp_between(a, b, (high - a.y) / (b.y - a.y)).x};
        uint32_t at = count++;
        for (; at > 0 && sides[at - 1].low + sides[at - 1].high > side.low + side.high; at--)
            sides[at] = sides[at - 1];
        sides[at] = side;
    }
    for (uint32_t i = 0; i + 1 < count; i += 2) {
        const rp_vector corners[] = {{sides[i].low, low},
                                     {sides[i + 1].low, low},
                                     {sides[i + 1].high, high},
                                     {sides[i].high, high}};
        if (!RP_ARRAY_PUSH(memory, outline->parts, part_of(corners, 4))) return false;
    }
    return true;
}

/* A concave body is cut lengthwise, through each of its corners. */
static bool cut_into_parts(rp_outline *outline, rp_memory *memory) {
    if (is_convex(outline))
        return RP_ARRAY_RESERVE_TIGHTLY(memory, outline->parts, 1) &&
               RP_ARRAY_PUSH(memory, outline->parts, part_of(outline->corners, outline->count));
    double low = outline->least.y;
    while (low < outline->most.y) {
        double high = outline->most.y;
        for (uint32_t i = 0; i < outline->count; i++)
            if (outline->corners[i].y > low) high = fmin(high, outline->corners[i].y);
        if (!add_slab(outline, low, high, memory)) return false;
        low = high;
    }
    return true;
}

rp_status rp_outline_init(rp_outline *outline, rp_footprint footprint, rp_memory *memory) {
    take_corners(outline, footprint);
    measure(outline);
    return cut_into_parts(outline, memory) ? RP_OK : RP_OUT_OF_MEMORY;
}

void rp_outline_destroy(rp_outline *outline, rp_memory *memory) {
    RP_ARRAY_RELEASE(memory, outline->parts);
}
