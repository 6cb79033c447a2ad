/* Which sanitizer, if any, must be told about fibers. */
#ifndef HEIST_OS_SANITIZERS_H
#define HEIST_OS_SANITIZERS_H

#ifdef __has_feature
#define HEIST_HAS_FEATURE(name) __has_feature(name)
#else
#define HEIST_HAS_FEATURE(name) 0
#endif

#if defined(__SANITIZE_ADDRESS__) || HEIST_HAS_FEATURE(address_sanitizer)
#define HEIST_ASAN 1
#else
#define HEIST_ASAN 0
#endif

#if defined(__SANITIZE_THREAD__) || HEIST_HAS_FEATURE(thread_sanitizer)
#define HEIST_TSAN 1
#else
#define HEIST_TSAN 0
#endif

#endif
