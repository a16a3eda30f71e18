#include "base/once.h"

#include <pthread.h>

// Waits are rare and short, so all values share one condition.
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t value_was_set = PTHREAD_COND_INITIALIZER;
static atomic_int waiting;

bool once_claim_unset(Once *once) {
    if (!atomic_exchange(&once->is_claimed, true))
        return true;
    pthread_mutex_lock(&mutex);
    waiting++;
    while (!once->value)
        pthread_cond_wait(&value_was_set, &mutex);
    waiting--;
    pthread_mutex_unlock(&mutex);
    return false;
}

void once_set(Once *once, const void *value) {
    once->value = value;
    if (!waiting)
        return;
    pthread_mutex_lock(&mutex);
    pthread_cond_broadcast(&value_was_set);
    pthread_mutex_unlock(&mutex);
}
