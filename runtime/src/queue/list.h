/* An intrusive doubly linked list. All zero is empty. The user does the locking. */
#ifndef HEIST_QUEUE_LIST_H
#define HEIST_QUEUE_LIST_H

#include <stddef.h>

typedef struct heist_link {
    struct heist_link *previous, *next;
} heist_link;

typedef struct heist_list {
    heist_link *first, *last;
} heist_list;

/* The `type` whose `member` is at `pointer`. */
#define HEIST_OWNER(type, member, pointer) \
    ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

static inline void heist_list_append(heist_list *list, heist_link *link)
{
    link->previous = list->last;
    link->next = NULL;
    *(list->last ? &list->last->next : &list->first) = link;
    list->last = link;
}

static inline void heist_list_remove(heist_list *list, heist_link *link)
{
    *(link->previous ? &link->previous->next : &list->first) = link->next;
    *(link->next ? &link->next->previous : &list->last) = link->previous;
}

/* Removes the first link, or returns NULL. */
static inline heist_link *heist_list_take(heist_list *list)
{
    heist_link *link = list->first;
    if (link)
        heist_list_remove(list, link);
    return link;
}

#endif
