#include "workloads/leaves/wide.h"

wide_text wide_format(wide value)
{
    wide_text out = {""};
    size_t length = 1;
    for (wide rest = value / 10; rest; rest /= 10)
        length++;
    for (; length; value /= 10)
        out.text[--length] = (char)('0' + value % 10);
    return out;
}
