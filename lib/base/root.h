/* Square roots of integers, which are the same on every machine. */
#ifndef RP_BASE_ROOT_H
#define RP_BASE_ROOT_H

#include <math.h>
#include <stdint.h>

/* Rounded down. The loops make it exact, however the machine rounds the first guess. */
static inline int64_t rp_square_root(int64_t square) {
    int64_t root = (int64_t)sqrt((double)square);
    while (root * root > square) root--;
    while ((root + 1) * (root + 1) <= square) root++;
    return root;
}

#endif
