#pragma once

typedef int* va_list;

#define va_start(list, last) ((void)((list) = __va_start))
#define va_arg(list, type) (*(type*)(((list) += sizeof(type)) - sizeof(type)))
#define va_copy(to, from) ((void)((to) = (from)))
#define va_end(list) ((void)(list))
