/* The open list of a jump search: buckets of nearly equal keys, each taken last in, first out.
 *
 * It has no comparisons to mispredict, which is most of a heap's time. In return it gives only a
 * bound on its least key, so a search must see out the bucket in which it finds the target. */
#ifndef RP_JPS_QUEUE_H
#define RP_JPS_QUEUE_H

#include "base/bits.h"
#include "jps/jumps.h"

/* Wider buckets expand more points twice, and reach further before they must be dealt anew. */
enum { RP_BUCKET_WIDTH = 512, RP_BUCKETS = 64, RP_LAST_BUCKET = RP_BUCKETS - 1 };

typedef struct rp_jump_entry {
    rp_jump_point *point; /* its key is g + h; it may have been closed since */
    size_t next;          /* in its bucket, plus one; 0 for none */
} rp_jump_entry;

typedef struct rp_jump_queue {
    RP_ARRAY(rp_jump_entry) entries;
    int64_t base; /* where the first bucket begins. It also takes lower keys, and the last higher */
    uint64_t filled;            /* a bit for each bucket */
    uint32_t heads[RP_BUCKETS]; /* like `next` */
} rp_jump_queue;

static inline void rp_jump_queue_clear(rp_jump_queue *queue, int64_t base) {
    queue->base = base;
    for (; queue->filled != 0; queue->filled &= queue->filled - 1)
        queue->heads[rp_lowest_bit(queue->filled)] = 0;
}

static inline void rp_jump_queue_link(rp_jump_queue *queue, rp_jump_entry *entry, size_t link,
                                      int64_t key) {
    const uint64_t bucket =
        RP_MIN((uint64_t)RP_MAX(key - queue->base, 0) / RP_BUCKET_WIDTH, RP_LAST_BUCKET);
    entry->next = queue->heads[bucket];
    queue->heads[bucket] = (uint32_t)link;
    queue->filled |= UINT64_C(1) << bucket;
}

/* `entries` must have room. */
static inline void rp_jump_queue_push(rp_jump_queue *queue, rp_jump_point *point, int64_t key) {
    const size_t link = ++queue->entries.count;
    queue->entries.items[link - 1].point = point;
    rp_jump_queue_link(queue, &queue->entries.items[link - 1], link, key);
}

/* Once only the last bucket is filled, deals its open points out among them all. */
static inline void rp_jump_queue_deal(rp_jump_queue *queue, rp_meter *meter) {
    if (queue->filled != UINT64_C(1) << RP_LAST_BUCKET) return;
    rp_jump_entry *const entries = queue->entries.items;
    const size_t head = queue->heads[RP_LAST_BUCKET];
    int64_t least = RP_INFINITE;
    for (size_t link = head; link != 0; link = entries[link - 1].next) {
        const rp_jump_point *const point = entries[link - 1].point;
        least = RP_MIN(least, point->closed ? RP_INFINITE : point->g + point->h);
        rp_meter_charge(meter, 1);
    }
    rp_jump_queue_clear(queue, least);
    for (size_t link = head, next; link != 0; link = next) {
        rp_jump_entry *const entry = &entries[link - 1];
        next = entry->next;
        if (!entry->point->closed)
            rp_jump_queue_link(queue, entry, link, entry->point->g + entry->point->h);
    }
}

/* No path through a point of the queue costs less. */
static inline int64_t rp_jump_queue_floor(const rp_jump_queue *queue) {
    return queue->filled == 0
               ? RP_INFINITE
               : queue->base + (int64_t)rp_lowest_bit(queue->filled) * RP_BUCKET_WIDTH;
}

static inline rp_jump_point *rp_jump_queue_pop(rp_jump_queue *queue) {
    const int32_t bucket = rp_lowest_bit(queue->filled);
    const rp_jump_entry entry = queue->entries.items[queue->heads[bucket] - 1];
    queue->heads[bucket] = (uint32_t)entry.next;
    queue->filled &= queue->filled - (entry.next == 0);
    return entry.point;
}

#endif
