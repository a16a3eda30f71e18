#include "base/parallel.h"

#include "base/limits.h"
#include "base/platform.h"
#include "base/thread.h"

#include <stdatomic.h>

typedef struct Loop {
    void (*body)(void *context, size_t index);
    void *context;
    size_t count;
    atomic_size_t next;
    size_t helpers;
    size_t depth;
    struct Loop *later;
} Loop;

static struct {
    Monitor *monitor;
    Thread *threads[MAX_JOBS];
    size_t thread_count;
    size_t serving;
    Loop *loops; // oldest first, so that helpers take the coarsest work
    bool stopping;
} pool;

static _Thread_local size_t current_depth;
static _Thread_local size_t own_index;

static void run_remaining(Loop *loop) {
    size_t outer_depth = current_depth;
    current_depth = loop->depth;
    for (size_t index; (index = atomic_fetch_add(&loop->next, 1)) < loop->count;)
        loop->body(loop->context, index);
    current_depth = outer_depth;
}

// With the monitor held: works on a loop nested deeper than `depth`, or sleeps until news.
static void help_or_wait(size_t depth) {
    Loop *loop = pool.loops;
    while (loop && (loop->depth <= depth || atomic_load(&loop->next) >= loop->count))
        loop = loop->later;
    if (!loop) {
        monitor_wait(pool.monitor);
        return;
    }
    loop->helpers++;
    monitor_unlock(pool.monitor);
    run_remaining(loop);
    monitor_lock(pool.monitor);
    loop->helpers--;
    monitor_wake_all(pool.monitor);
}

static void *serve(void *unused) {
    monitor_lock(pool.monitor);
    own_index = ++pool.serving;
    while (!pool.stopping)
        help_or_wait(0);
    monitor_unlock(pool.monitor);
    return unused;
}

size_t parallel_default_jobs(void) {
    // Each thread keeps a heap of its own, and more of them would gain little.
    enum { MOST = 8 };
    size_t cores = processor_count();
    return cores < MOST ? cores : MOST;
}

void parallel_start(size_t jobs) {
    if (pool.monitor)
        return;
    pool.monitor = monitor_new();
    while (pool.thread_count + 1 < jobs && pool.thread_count < MAX_JOBS) {
        Thread *thread = thread_start(serve, NULL);
        if (!thread)
            break;
        pool.threads[pool.thread_count++] = thread;
    }
}

void parallel_stop(void) {
    if (!pool.monitor)
        return;
    monitor_lock(pool.monitor);
    pool.stopping = true;
    monitor_wake_all(pool.monitor);
    monitor_unlock(pool.monitor);
    for (size_t i = 0; i < pool.thread_count; i++)
        thread_join(pool.threads[i]);
    monitor_free(pool.monitor);
    memset(&pool, 0, sizeof pool);
}

size_t parallel_thread_count(void) {
    return pool.thread_count + 1;
}

size_t parallel_thread_index(void) {
    return own_index;
}

static Loop **link_to(const Loop *loop) {
    Loop **link = &pool.loops;
    while (*link != loop)
        link = &(*link)->later;
    return link;
}

void parallel_for(size_t count, void (*body)(void *context, size_t index), void *context) {
    Loop loop = {.body = body, .context = context, .count = count, .depth = current_depth + 1};
    if (pool.thread_count == 0 || count < 2) {
        run_remaining(&loop);
        return;
    }
    monitor_lock(pool.monitor);
    *link_to(NULL) = &loop;
    monitor_wake_all(pool.monitor);
    monitor_unlock(pool.monitor);

    run_remaining(&loop);

    monitor_lock(pool.monitor);
    *link_to(&loop) = loop.later;
    while (loop.helpers > 0)
        help_or_wait(loop.depth);
    monitor_unlock(pool.monitor);
}
