/* All of libheist. */
#ifndef HEIST_H
#define HEIST_H

#include <heist/base.h>
#include <heist/consumers.h>
#include <heist/delay_queue.h>
#include <heist/deque.h>
#include <heist/future.h>
#include <heist/io.h>
#include <heist/latch.h>
#include <heist/mutex.h>
#include <heist/parallel.h>
#include <heist/pool.h>
#include <heist/queue.h>
#include <heist/rate_queue.h>
#include <heist/sleep.h>
#include <heist/task.h>
#include <heist/trace.h>

#endif
