#include "sweep/plan/subject.h"

#include "sweep/plan/compile.h"
#include "sweep/plan/identity.h"
#include "workloads/catalog.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define PARAM_FORMAT "(&su&s&sdd&s)"
enum {
    EXIT_NOT_LOADED = 2
};

static _Noreturn void G_GNUC_PRINTF(1, 2) refuse_to_load(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fputs(message, stderr);
    _exit(EXIT_NOT_LOADED);
}

const heist_workload *subject_load(const char *locator)
{
    if (!g_path_is_absolute(locator))
        return catalog_find(locator);
    void *library = dlopen(locator, RTLD_NOW);
    if (!library) {
        const char *why = dlerror();
        refuse_to_load("%s", g_str_has_prefix(why, locator) ? why + strlen(locator) + 1 : why);
    }
    const heist_workload *workload = dlsym(library, "heist_plugin");
    if (!workload)
        refuse_to_load("the symbol heist_plugin is missing; define it with HEIST_PLUGIN = {...};");
    if (workload->version != HEIST_WORKLOAD_VERSION)
        refuse_to_load("it has interface version %u, and this heist has version %d; set .version = "
                       "HEIST_WORKLOAD_VERSION and compile it again",
                       workload->version, HEIST_WORKLOAD_VERSION);
    if (!workload->run && !workload->drive)
        refuse_to_load("its heist_plugin has neither .run nor .drive");
    if (workload->size < 0 || workload->threshold < 0)
        refuse_to_load("its heist_plugin has a negative .size or .threshold");
    return workload;
}

static GVariant *any_text(const char *text)
{
    return g_variant_new_take_string(g_utf8_make_valid(text ? text : "", -1));
}

static GVariant *describe(GVariant *argument, struct hwloc_topology *topology G_GNUC_UNUSED)
{
    const heist_workload *workload = subject_load(g_variant_get_bytestring(argument));
    GVariantBuilder params;
    g_variant_builder_init(&params, G_VARIANT_TYPE("a(sussdds)"));
    for (const heist_param *param = workload->params; param && param->name; param++)
        g_variant_builder_add(&params, "(@su@s@sdd@s)", any_text(param->name), param->kind,
                              any_text(param->preset), any_text(param->help), param->min,
                              param->max, any_text(param->choices));
    return g_variant_new("(@s@sxxxubbba(sussdds))", any_text(workload->name),
                         any_text(workload->summary), workload->size, workload->max_size,
                         workload->threshold, workload->traits, workload->plain != NULL,
                         workload->validate != NULL, workload->expect || workload->plain, &params);
}

static void take_description(subject *self, GVariant *description)
{
    heist_workload *declared = &self->declared;
    g_autoptr(GVariantIter) params = NULL;
    gboolean plain = FALSE, validate = FALSE, reference = FALSE;
    self->description = g_variant_ref(description);
    g_variant_get(description, "(&s&sxxxubbba(sussdds))", &declared->name, &declared->summary,
                  &declared->size, &declared->max_size, &declared->threshold, &declared->traits,
                  &plain, &validate, &reference, &params);
    self->has_plain = plain;
    self->has_validate = validate;
    self->has_reference = reference;
    declared->params = self->params = g_new0(heist_param, g_variant_iter_n_children(params) + 1);
    for (heist_param *param = self->params;
         g_variant_iter_next(params, PARAM_FORMAT, &param->name, &param->kind, &param->preset,
                             &param->help, &param->min, &param->max, &param->choices);)
        param++;
}

static bool ask_plugin(subject *self, const char *path, launcher *processes, double timeout,
                       GError **error)
{
    child_outcome outcome;
    if (!launcher_call(processes, describe, g_variant_new_bytestring(self->locator), timeout,
                       &outcome, error))
        return false;
    if (outcome.reply) {
        take_description(self, outcome.reply);
        return true;
    }
    if (outcome.ending == CHILD_EXITED && outcome.code == EXIT_NOT_LOADED && outcome.complaint[0])
        return fail_input(error, "cannot load the plug-in %s: %s", path, outcome.complaint);
    g_autofree char *fault = NULL;
    run_status status = child_fault(&outcome, timeout, &fault);
    return fail_input(error, "the plug-in %s %s while loading: %s", path,
                      status == RUN_CRASHED ? "crashed" : "failed", fault);
}

static bool locate_plugin(subject *self, const char *path, GError **error)
{
    if (access(path, R_OK) != 0)
        return fail_input(error, "cannot read the plug-in %s: %s", path, g_strerror(errno));
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return fail_input(error, "the plug-in %s is not a file", path);
    if (!is_source_file(path)) {
        self->locator = g_canonicalize_filename(path, NULL);
        self->identity = identity_of_files(path, NULL);
        return true;
    }
    self->object_fd = compile_plugin(path, &self->compiled_with, error);
    g_autofree char *own_pid = self->object_fd < 0 ? NULL : g_file_read_link("/proc/self", error);
    if (!own_pid)
        return false;
    self->locator = g_strdup_printf("/proc/%s/fd/%d", own_pid, self->object_fd);
    /* The object stands for the headers, the compiler and its flags. */
    self->identity = identity_of_files(path, self->locator);
    return true;
}

static bool find_built_in(subject *self, const char *name, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    const heist_workload *workload = catalog_find(lower);
    if (!workload && g_file_test(name, G_FILE_TEST_IS_REGULAR) &&
        g_file_test(name, G_FILE_TEST_IS_EXECUTABLE))
        return fail_input(error, "unknown workload '%.80s'; to measure a program, give --command",
                          name);
    if (!workload) {
        g_autoptr(GString) names = g_string_new(NULL);
        for (const heist_workload *const *known = catalog; *known; known++)
            g_string_append_printf(names, "%s, ", (*known)->name);
        return fail_input(error,
                          "unknown workload '%.80s'; the workloads are %sor a .c, .cpp or .so file",
                          name, names->str);
    }
    self->declared = *workload;
    self->has_plain = workload->plain != NULL;
    self->has_validate = workload->validate != NULL;
    self->has_reference = workload->expect || workload->plain;
    self->locator = g_strdup(workload->name);
    self->identity = g_strconcat("built-in ", workload->name, NULL);
    return true;
}

bool subject_is_file(const char *word)
{
    return is_source_file(word) || g_str_has_suffix(word, ".so") || strstr(word, ".so.");
}

static subject *subject_new(subject_kind kind)
{
    subject *self = g_new(subject, 1);
    *self = (subject){.kind = kind, .object_fd = -1};
    return self;
}

subject *subject_open(const char *word, launcher *processes, double timeout, GError **error)
{
    subject *self = subject_new(subject_is_file(word) ? SUBJECT_PLUGIN : SUBJECT_BUILT_IN);
    bool opened =
        self->kind == SUBJECT_BUILT_IN
            ? find_built_in(self, word, error)
            : locate_plugin(self, word, error) && ask_plugin(self, word, processes, timeout, error);
    if (!opened)
        g_clear_pointer(&self, subject_free);
    return self;
}

subject *subject_for_commands(void)
{
    subject *self = subject_new(SUBJECT_COMMANDS);
    self->declared.name = "";
    self->identity = g_strdup("commands");
    return self;
}

void subject_free(subject *self)
{
    if (self->object_fd >= 0)
        close(self->object_fd);
    g_clear_pointer(&self->description, g_variant_unref);
    g_free(self->params);
    g_free(self->locator);
    g_free(self->identity);
    g_free(self->compiled_with);
    g_free(self);
}
