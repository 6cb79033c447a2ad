/* Sleeping on a word. Neither call changes errno. */
#ifndef HEIST_OS_FUTEX_H
#define HEIST_OS_FUTEX_H

#include <heist/base.h>

#include <stdatomic.h>

/* Sleeps while `*word` is `expected`, at most until `deadline`. May return for no reason. */
void heist_futex_wait(_Atomic(uint32_t) *word, uint32_t expected, heist_time deadline);

/* Wakes one sleeper. `word` is only an address here, so it may have been freed. */
void heist_futex_wake(_Atomic(uint32_t) *word);

#endif
