/** @file
 * Reads maps in the format of ROS's map_server: a YAML file and a PGM, PPM, PNG or BMP image.
 *
 * This is a separate library, which needs libyaml and libpng: `replan::map_server` in CMake, and
 * `replan-map-server` in pkg-config. replan.h does not include it.
 */
#ifndef REPLAN_MAP_SERVER_H
#define REPLAN_MAP_SERVER_H

#include <replan/files.h>
#include <replan/robot.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Reads a map as Nav2 does, in the ::RP_OCCUPANCY format. The caller owns it.
 *
 * It reads the keys `image`, `resolution`, `origin`, `negate`, `occupied_thresh`, `free_thresh` and
 * optionally `mode`, and ignores others. A yaw of `nan` is read as 0. The mode may be `trinary`,
 * `scale` or `raw`. Except in `raw` mode, any transparency means unknown, and `free_thresh` may not
 * exceed `occupied_thresh`. Thresholds are inclusive, and compared as `float`, as in ROS 2 Jazzy.
 *
 * The image may be a text or binary PGM or PPM, any PNG, or an uncompressed BMP, whatever its name.
 * Colour is converted to grey. BMP needs a library that was built with stb_image.
 *
 * The image's path is relative to the YAML file. If an absolute path does not exist, the image is
 * looked for beside the YAML file. That file may be up to 64 kB, nested 16 deep, with no aliases.
 * The image may have up to 2^27 pixels.
 * @param path The YAML file's name.
 * @param allocator Null for malloc and free. libyaml and libpng use malloc while the call lasts,
 * and a BMP's pixels pass through malloc, a strip of rows at a time.
 * @param map Receives the map; null on failure.
 * @param error Receives the cause of a failure.
 * @return ::RP_OK, ::RP_UNREADABLE_FILE, ::RP_MALFORMED_FILE, ::RP_UNSUPPORTED for another type of
 * image, ::RP_TOO_LARGE, ::RP_INVALID_ARGUMENT or ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_map_server_load(const char *path, const rp_allocator *allocator,
                                    rp_costmap **map, rp_file_error *error);

/** Frees a map that rp_map_server_load() made. Null is ignored. */
RP_API void rp_map_server_destroy(rp_costmap *map);

#ifdef __cplusplus
}
#endif
#endif
