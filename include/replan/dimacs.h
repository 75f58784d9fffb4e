/** @file
 * Reads graphs in the format of the 9th DIMACS challenge. The notes in files.h apply here too.
 */
#ifndef REPLAN_DIMACS_H
#define REPLAN_DIMACS_H

#include <replan/files.h>
#include <replan/graph.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Makes a graph from a `.gr` file. The caller owns it.
 *
 * The file's node 1 is the graph's node 0. Arcs keep the file's order.
 * @param path The file's name.
 * @param co_path The name of a `.co` file with every node's position, or null. A message about an
 * error in it begins with "coordinates: ".
 * @param allocator Null for malloc and free.
 * @param graph Receives the graph; null on failure.
 * @param error Receives the cause of a failure.
 * @return What rp_graph_create() does, ::RP_UNREADABLE_FILE or ::RP_MALFORMED_FILE.
 */
RP_API rp_status rp_graph_load(const char *path, const char *co_path, const rp_allocator *allocator,
                               rp_graph **graph, rp_file_error *error);

/** As rp_graph_load(), from files that are already in memory. `co_bytes` may be null. */
RP_API rp_status rp_graph_parse(const char *bytes, size_t size, const char *co_bytes,
                                size_t co_size, const rp_allocator *allocator, rp_graph **graph,
                                rp_file_error *error);

#ifdef __cplusplus
}
#endif
#endif
