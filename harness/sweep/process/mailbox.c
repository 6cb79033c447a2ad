#include "sweep/process/mailbox.h"

bool mailbox_put(mailbox *box, GVariant *value)
{
    /* Boxed, a value carries its type. */
    g_autoptr(GVariant) boxed = g_variant_ref_sink(g_variant_new_variant(value));
    size_t length = g_variant_get_size(boxed);
    if (length > MAILBOX_BYTES)
        return false;
    g_variant_store(boxed, box->data);
    box->length = length;
    return true;
}

GVariant *mailbox_take(mailbox *box)
{
    size_t length = box->length;
    box->length = 0;
    if (length == 0 || length > MAILBOX_BYTES)
        return NULL;
    g_autoptr(GBytes) bytes = g_bytes_new(box->data, length);
    /* Not trusted: a plug-in's stray write can land here. */
    g_autoptr(GVariant) boxed =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE_VARIANT, bytes, FALSE));
    return g_variant_get_variant(boxed);
}
