/* The part common to the schedulers in which each worker's forks wait in its own deque. */
#ifndef HEIST_SCHED_DEQUES_H
#define HEIST_SCHED_DEQUES_H

#include "sched/sched.h"

heist_record *heist_deques_pop(heist_worker *self, uint64_t since, const heist_scope *parent);
heist_record *heist_deques_steal(heist_worker *self, heist_worker *victim,
                                 const heist_scope *within, bool patient);

/* One's own forks, then submitted jobs. */
bool heist_deques_look_near(heist_worker *self, heist_work *work);

/* Those, and then other workers' forks. */
bool heist_deques_look(heist_worker *self, heist_work *work, bool patient);

#endif
