// Qt starts a QProcess with a clone that shares the parent's memory, on which ThreadSanitizer aborts. Under
// that sanitizer alone, this takes the place of the C library's clone. Threads are not started through it.

#include <cstdarg>
#include <sys/syscall.h>
#include <unistd.h>

/// After `argument` comes the place for a descriptor of the new process, which Qt always asks for.
extern "C" int cloneByFork(int (*run)(void*), void* /*stack*/, int /*flags*/, void* argument,
                           ...) __asm__("clone");

extern "C" int cloneByFork(int (*run)(void*), void* /*stack*/, int /*flags*/, void* argument, ...)
{
    va_list rest;
    va_start(rest, argument);
    int* descriptor = va_arg(rest, int*);
    va_end(rest);

    const pid_t child = fork();
    if (child == 0)
        _exit(run(argument));
    if (child > 0)
        *descriptor = static_cast<int>(syscall(SYS_pidfd_open, child, 0));
    return child;
}
