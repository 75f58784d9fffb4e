/* What the YAML file of a map says. */
#ifndef RP_FILES_MAP_SERVER_SETTINGS_H
#define RP_FILES_MAP_SERVER_SETTINGS_H

#include <replan/robot.h>

#include "base/memory.h"
#include "files/error.h"

typedef enum rp_map_mode { RP_MODE_TRINARY, RP_MODE_SCALE, RP_MODE_RAW } rp_map_mode;

typedef struct rp_map_settings {
    char image[FILENAME_MAX];
    double resolution;
    rp_pose origin;
    double occupied_threshold, free_threshold;
    bool negate;
    rp_map_mode mode;
} rp_map_settings;

rp_status rp_map_settings_load(const char *path, rp_memory *memory, rp_map_settings *settings,
                               rp_file_error *error);

#endif
