#include <replan/map_server.h>

int main(void) {
    rp_costmap *map = NULL;
    return rp_map_server_load("absent.yaml", NULL, &map, NULL) == RP_UNREADABLE_FILE ? 0 : 1;
}
