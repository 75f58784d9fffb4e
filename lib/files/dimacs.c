/* DIMACS .gr and .co files: "c" comments, one "p" line, and a line for each arc or node. */
#include <replan/dimacs.h>

#include "files/text.h"

#include <inttypes.h>
#include <math.h>

/* A node takes memory but no line, so without this a few bytes could ask for gigabytes. */
enum { MOST_SPARE_NODES = 1 << 20 };

typedef struct placed_node {
    rp_position position;
    size_t line;
    rp_node_id node;
} placed_node;

/* The lists grow line by line, since a header may lie. */
typedef struct network {
    rp_memory memory;
    int64_t node_count, total_cost;
    RP_ARRAY(rp_graph_arc) arcs;
    RP_ARRAY(placed_node) placed;
    RP_ARRAY(rp_position) positions;
} network;

/* The letter that begins the next line that is not a comment; empty at the end of the file. */
static rp_span next_letter(rp_text *text) {
    while (rp_text_next_line(text) && rp_lower_case(*text->line.begin) == 'c') continue;
    return rp_text_word(text);
}

static rp_status expect(rp_text *text, const char *keyword, const char *header) {
    const rp_span word = rp_text_word(text);
    return rp_span_is(word, keyword) ? RP_OK : rp_text_expected(text, header, word);
}

static rp_status expect_p(rp_text *text, const char *item_letter, const char *header) {
    const rp_span letter = next_letter(text);
    if (rp_span_is(letter, item_letter))
        return RP_TEXT_MALFORMED(text, "the line %s must come first, and is missing", header);
    return rp_span_is(letter, "p") ? RP_OK : rp_text_expected(text, header, letter);
}

static rp_status read_count(rp_text *text, const char *what, int64_t limit, int64_t *count) {
    RP_TRY(rp_text_integer(text, what, 0, INT64_MAX, count));
    if (*count <= limit) return RP_OK;
    return RP_TEXT_REFUSE(text, RP_TOO_LARGE, "%s is past the limit of %" PRId64, what, limit);
}

static rp_status read_node(rp_text *text, const network *read, rp_node_id *node) {
    int64_t id;
    RP_TRY(rp_text_integer(text, "a node", 0, INT64_MAX, &id));
    if (id == 0) return RP_TEXT_MALFORMED(text, "there is no node 0: ids start at 1");
    if (id > read->node_count)
        return RP_TEXT_MALFORMED(text, "there is no node %" PRId64 ": the last is %" PRId64, id,
                                 read->node_count);
    *node = (rp_node_id)(id - 1);
    return RP_OK;
}

static rp_status read_arc(rp_text *text, network *read) {
    rp_graph_arc arc;
    RP_TRY(read_node(text, read, &arc.from));
    RP_TRY(read_node(text, read, &arc.to));
    RP_TRY(rp_text_integer(text, "the cost", -INT64_MAX, INT64_MAX, &arc.cost));
    const int64_t size = arc.cost < 0 ? -arc.cost : arc.cost;
    if (size > RP_MAX_TOTAL_COST - read->total_cost)
        return RP_TEXT_REFUSE(text, RP_COST_OVERFLOW,
                              "the costs add up to more than %" PRId64 ", and could overflow",
                              RP_MAX_TOTAL_COST);
    read->total_cost += size;
    return RP_ARRAY_PUSH(&read->memory, read->arcs, arc) ? RP_OK : RP_OUT_OF_MEMORY;
}

static rp_status read_position(rp_text *text, network *read) {
    placed_node placed = {.line = text->line_number};
    RP_TRY(read_node(text, read, &placed.node));
    RP_TRY(rp_text_decimal(text, "x", &placed.position.x, nullptr));
    RP_TRY(rp_text_decimal(text, "y", &placed.position.y, nullptr));
    if (fmax(fabs(placed.position.x), fabs(placed.position.y)) > RP_GRAPH_MAX_COORDINATE)
        return RP_TEXT_REFUSE(text, RP_TOO_LARGE, "a coordinate is past the limit of 1e100");
    return RP_ARRAY_PUSH(&read->memory, read->placed, placed) ? RP_OK : RP_OUT_OF_MEMORY;
}

typedef struct item_format {
    const char *letter, *line, *plural;
    rp_status (*read)(rp_text *text, network *read);
} item_format;

/* Reads the rest of the file, which must be `count` items. */
static rp_status read_items(rp_text *text, network *read, item_format format, int64_t count) {
    RP_TRY(rp_text_end_of_line(text));
    for (int64_t i = 0;; i++) {
        const rp_span letter = next_letter(text);
        if (letter.begin == letter.end && i == count) return text->failure;
        if (letter.begin == letter.end)
            return RP_TEXT_MALFORMED(text, "the file ends after %" PRId64 " of %" PRId64 " %s", i,
                                     count, format.plural);
        if (rp_span_is(letter, "p")) return RP_TEXT_MALFORMED(text, "there is a second \"p\" line");
        if (!rp_span_is(letter, format.letter)) return rp_text_expected(text, format.line, letter);
        if (i == count)
            return RP_TEXT_MALFORMED(text, "there are more %s than the %" PRId64 " declared",
                                     format.plural, count);
        RP_TRY(format.read(text, read));
        RP_TRY(rp_text_end_of_line(text));
    }
}

static rp_status read_gr(rp_text *text, network *read) {
    const char *const header = "\"p sp NODES ARCS\"";
    int64_t arc_count;
    RP_TRY(expect_p(text, "a", header));
    RP_TRY(expect(text, "sp", header));
    RP_TRY(read_count(text, "the number of nodes", RP_GRAPH_MAX_NODES, &read->node_count));
    RP_TRY(read_count(text, "the number of arcs", RP_GRAPH_MAX_ARCS, &arc_count));
    if (read->node_count - 2 * arc_count > MOST_SPARE_NODES)
        return RP_TEXT_REFUSE(text, RP_TOO_LARGE,
                              "at least %" PRId64
                              " nodes have no arc, which is past the limit of %d",
                              read->node_count - 2 * arc_count, MOST_SPARE_NODES);
    return read_items(text, read, (item_format){"a", "\"a FROM TO COST\"", "arcs", read_arc},
                      arc_count);
}

/* There are as many lines as nodes, so if none is placed twice then each is placed. */
static rp_status sort_positions(rp_text *text, network *read) {
    const size_t count = read->placed.count;
    if (!RP_ARRAY_RESERVE(&read->memory, read->positions, count)) return RP_OUT_OF_MEMORY;
    for (size_t i = 0; i < count; i++) read->positions.items[i].x = NAN;
    for (size_t i = 0; i < count; i++) {
        const placed_node *const placed = &read->placed.items[i];
        if (!isnan(read->positions.items[placed->node].x))
            return RP_FILE_FAIL(text->error, RP_MALFORMED_FILE, placed->line,
                                "node %" PRIu32 " is given twice", placed->node + 1);
        read->positions.items[placed->node] = placed->position;
    }
    return RP_OK;
}

static rp_status read_co(rp_text *text, network *read) {
    const char *const header = "\"p aux sp co NODES\"";
    int64_t count;
    RP_TRY(expect_p(text, "v", header));
    RP_TRY(expect(text, "aux", header));
    RP_TRY(expect(text, "sp", header));
    RP_TRY(expect(text, "co", header));
    RP_TRY(read_count(text, "the number of nodes", RP_GRAPH_MAX_NODES, &count));
    if (count != read->node_count)
        return RP_TEXT_MALFORMED(text, "there are %" PRId64 " nodes, but the graph has %" PRId64,
                                 count, read->node_count);
    RP_TRY(
        read_items(text, read, (item_format){"v", "\"v ID X Y\"", "nodes", read_position}, count));
    return sort_positions(text, read);
}

static rp_status read_file(rp_text_source source, rp_status (*read_format)(rp_text *, network *),
                           network *read, rp_file_error *error) {
    rp_text text;
    rp_status status = rp_text_open(&text, source, read->memory.allocator, error);
    if (status == RP_OK) status = read_format(&text, read);
    return rp_text_close(&text, status);
}

static rp_status read_coordinates(rp_text_source source, network *read, rp_file_error *error) {
    rp_file_error cause;
    const rp_status status = read_file(source, read_co, read, &cause);
    if (status == RP_OK) return RP_OK;
    return RP_FILE_FAIL(error, status, cause.line, "coordinates: %.240s", cause.message);
}

static rp_status read_graph(rp_text_source gr, rp_text_source co, const rp_allocator *allocator,
                            rp_graph **graph, rp_file_error *error) {
    rp_graph_def def = rp_graph_defaults();
    network read = {};
    rp_file_error_clear(error);
    if (graph) *graph = nullptr;
    if (allocator) def.allocator = *allocator;
    rp_status status = graph ? rp_memory_init(&read.memory, def.allocator) : RP_INVALID_ARGUMENT;
    if (status == RP_OK) status = read_file(gr, read_gr, &read, error);
    if (status == RP_OK && (co.path || co.bytes)) status = read_coordinates(co, &read, error);
    RP_ARRAY_RELEASE(&read.memory, read.placed);
    if (status == RP_OK) {
        def.node_count = (size_t)read.node_count;
        def.positions = read.positions.items;
        def.arcs = read.arcs.items;
        def.arc_count = read.arcs.count;
        status = rp_graph_create(&def, graph);
    }
    RP_ARRAY_RELEASE(&read.memory, read.arcs);
    RP_ARRAY_RELEASE(&read.memory, read.positions);
    return rp_file_error_finish(error, status);
}

rp_status rp_graph_load(const char *path, const char *co_path, const rp_allocator *allocator,
                        rp_graph **graph, rp_file_error *error) {
    return read_graph(rp_text_file(path), rp_text_file(co_path), allocator, graph, error);
}

rp_status rp_graph_parse(const char *bytes, size_t size, const char *co_bytes, size_t co_size,
                         const rp_allocator *allocator, rp_graph **graph, rp_file_error *error) {
    const rp_text_source co = co_bytes ? rp_text_bytes(co_bytes, co_size) : rp_text_file(nullptr);
    return read_graph(rp_text_bytes(bytes, size), co, allocator, graph, error);
}
