// One pool of threads for loops, nested ones included: many small factories and one large factory
// both keep every core busy.
#pragma once

#include <stddef.h>

size_t parallel_default_jobs(void);

// Until this is called, and with one job, loops run on the calling thread. A pool that is
// already started stays as it is.
void parallel_start(size_t jobs);
void parallel_stop(void);

// For what is kept once a thread. The one that started the pool counts, and has the index 0.
size_t parallel_thread_count(void);
size_t parallel_thread_index(void);

// Calls `body` for each index below `count`, in any order, and returns when all are done.
void parallel_for(size_t count, void (*body)(void *context, size_t index), void *context);
