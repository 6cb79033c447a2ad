#include "base/file.h"

#include <errno.h>
#include <unistd.h>

bool file_make_folder(const char *path, GError **error)
{
    if (g_mkdir_with_parents(path, 0777) == 0)
        return true;
    bool full = errno == ENOSPC || errno == EDQUOT;
    return (full ? fail_run : fail_input)(error, "cannot make the folder %s: %s", path,
                                          g_strerror(errno));
}

bool file_replace(const char *path, const GString *content, GError **error)
{
    g_autoptr(GError) cause = NULL;
    return g_file_set_contents(path, content->str, (gssize)content->len, &cause) ||
           fail_run(error, "cannot write %s: %s", path, cause->message);
}

bool file_write(int fd, const char *name, const GString *content, GError **error)
{
    for (size_t done = 0; done < content->len;) {
        ssize_t written = write(fd, content->str + done, content->len - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            return fail_run(error, "cannot write %s: %s", name, g_strerror(errno));
    }
    return true;
}
