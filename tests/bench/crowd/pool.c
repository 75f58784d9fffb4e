#include "pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "need.h"
#include "support/stopwatch.h"

/* Long enough to bridge the referee's work between two ticks. An engine's own jobs would keep its
 * workers awake, and waking one takes as long as a tick of a thousand units. */
constexpr double SPIN_US = 2000;
constexpr uint64_t CLOSED = 0;
constexpr uint64_t STOP = UINT64_MAX;

typedef struct member {
    alignas(128) atomic_size_t next_task; /* on cache lines of its own */
    size_t end_task;
    pool *team;
    pthread_t thread;
} member;

struct pool {
    member members[MOST_THREADS];
    size_t count;
    rp_task *task;
    void *tasks;
    uint64_t batches;
    _Atomic uint64_t open_batch; /* its number, or CLOSED or STOP */
    atomic_size_t at_work, asleep;
    pthread_mutex_t lock;
    pthread_cond_t alarm;
};

/* Each begins with the same run of tasks every time, which its cache holds. Then it helps out. */
static void take_tasks(pool *it, size_t self) {
    for (size_t turn = 0; turn < it->count; turn++) {
        member *const owner = &it->members[(self + turn) % it->count];
        for (size_t i; (i = atomic_fetch_add(&owner->next_task, 1)) < owner->end_task;)
            it->task(it->tasks, i);
    }
}

static void await_batch_after(pool *it, uint64_t done) {
    const double until = now_us() + SPIN_US;
    while (now_us() < until)
        if (atomic_load(&it->open_batch) > done) return;
    pthread_mutex_lock(&it->lock);
    atomic_fetch_add(&it->asleep, 1);
    /* Just once: one who wakes too late for a batch should spin for the next. */
    if (atomic_load(&it->open_batch) <= done) pthread_cond_wait(&it->alarm, &it->lock);
    atomic_fetch_sub(&it->asleep, 1);
    pthread_mutex_unlock(&it->lock);
}

static void *help(void *context) {
    const member *const self = context;
    pool *const it = self->team;
    for (uint64_t done = 0; done != STOP;) {
        await_batch_after(it, done);
        /* It signs in before it looks, so that a batch that it sees open cannot be replaced. */
        atomic_fetch_add(&it->at_work, 1);
        const uint64_t batch = atomic_load(&it->open_batch);
        if (batch > done) {
            done = batch;
            if (batch != STOP) take_tasks(it, (size_t)(self - it->members));
        }
        atomic_fetch_sub(&it->at_work, 1);
    }
    return nullptr;
}

static void announce(pool *it, uint64_t batch) {
    atomic_store(&it->open_batch, batch);
    if (atomic_load(&it->asleep) == 0) return;
    /* A helper that holds the lock has yet to wait, and would miss the alarm. */
    pthread_mutex_lock(&it->lock);
    pthread_mutex_unlock(&it->lock);
    pthread_cond_broadcast(&it->alarm);
}

pool *start_pool(size_t threads) {
    pool *const it = aligned_alloc(alignof(pool), sizeof *it);
    need(it, "out of memory");
    *it = (pool){.count = threads};
    need(pthread_mutex_init(&it->lock, nullptr) == 0 && pthread_cond_init(&it->alarm, nullptr) == 0,
         "cannot make a lock");
    for (member *helper = it->members + 1; helper < it->members + threads; helper++) {
        helper->team = it;
        need(pthread_create(&helper->thread, nullptr, help, helper) == 0, "cannot start a thread");
    }
    return it;
}

void stop_pool(pool *it) {
    announce(it, STOP);
    for (size_t i = 1; i < it->count; i++) pthread_join(it->members[i].thread, nullptr);
    pthread_cond_destroy(&it->alarm);
    pthread_mutex_destroy(&it->lock);
    free(it);
}

void run_on_pool(void *context, rp_task *task, void *tasks, size_t count) {
    pool *const it = context;
    it->task = task;
    it->tasks = tasks;
    for (size_t i = 0; i < it->count; i++) {
        atomic_store(&it->members[i].next_task, count * i / it->count);
        it->members[i].end_task = count * (i + 1) / it->count;
    }
    announce(it, ++it->batches);
    take_tasks(it, 0);
    atomic_store(&it->open_batch, CLOSED);
    while (atomic_load(&it->at_work) > 0) sched_yield();
}
