#include "profile/measure/session.h"

#include <stdlib.h>

static void check(session *self)
{
    if (self->trial && trial_status_of(self->trial) == TRIAL_OK)
        return;
    g_printerr("%s", self->trial ? trial_message(self->trial) : "out of memory");
    if (self->pool)
        heist_pool_shutdown(self->pool, HEIST_CANCEL, HEIST_NEVER);
    trial_free(self->trial);
    _Exit(EXIT_FAILURE);
}

session session_open(const loaded_cell *cell, const heist_tracer *tracer)
{
    session self = {trial_new(cell->workload, &cell->settings), NULL};
    check(&self);
    trial_setup(self.trial);
    check(&self);
    heist_pool_options options = cell->pool;
    options.tracer = tracer;
    heist_succeeded(self.trial, heist_pool_create(&self.pool, &options), "starting the pool");
    check(&self);
    return self;
}

void session_reset(session *self)
{
    trial_reset(self->trial, self->pool);
    check(self);
}

void session_close(session *self)
{
    trial_finish(self->trial);
    check(self);
    heist_succeeded(self->trial, heist_pool_destroy(self->pool), "stopping the pool");
    self->pool = NULL;
    check(self);
    trial_free(self->trial);
}

GVariant *session_reply(const child_outcome *outcome, double timeout, const char *type,
                        GError **error)
{
    if (outcome->reply && g_variant_is_of_type(outcome->reply, G_VARIANT_TYPE(type)))
        return outcome->reply;
    g_autofree char *message = NULL;
    child_fault(outcome, timeout, &message);
    fail_run(error, "%s", message);
    return NULL;
}

GVariant *session_call(launcher *processes, const plan_cell *cell, cell_function *function,
                       unsigned runs, const char *type, GError **error)
{
    plan_cell patient = *cell;
    patient.options.timeout *= runs;
    child_outcome outcome;
    if (!cell_call(processes, &patient, function, NULL, &outcome, error))
        return NULL;
    return session_reply(&outcome, patient.options.timeout, type, error);
}

GVariant *array_pack(GArray *array)
{
    size_t size = (size_t)array->len * g_array_get_element_size(array);
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_array_free(array, FALSE), size);
    return g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, TRUE);
}

GArray *array_unpack(GVariant *bytes, unsigned element_size)
{
    size_t size = 0;
    const char *data = g_variant_get_fixed_array(bytes, &size, 1);
    return g_array_append_vals(g_array_new(FALSE, FALSE, element_size), data,
                               (unsigned)(size / element_size));
}
