// Relacy without its main header, whose macros would rename much of the C library.
#ifndef MODEL_RELACY_HPP
#define MODEL_RELACY_HPP

#include "checker/checker.h"

#include <relacy/context.hpp>

#include <relacy/context_base_impl.hpp>

#include <relacy/atomic.hpp>
#include <relacy/atomic_fence.hpp>
#include <relacy/stdlib/condition_variable.hpp>
#include <relacy/stdlib/event.hpp>
#include <relacy/stdlib/mutex.hpp>
#include <relacy/stdlib/semaphore.hpp>
#include <relacy/var.hpp>

#endif
