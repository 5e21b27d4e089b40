// Stands in for the kernel's force feedback, which umockdev lacks. Preload it before umockdev.
// Each effect that is played becomes a line of the file `rumble`: unix_ms, strength and milliseconds.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <linux/input.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const short EFFECT_ID = 7;
static struct ff_effect effect;
static int motor = -1;

int ioctl(int descriptor, unsigned long request, ...) {
    va_list arguments;
    va_start(arguments, request);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    if (request == EVIOCGEFFECTS) {
        *(int *)argument = 16;
        return 0;
    }
    if (request == EVIOCSFF) {
        struct ff_effect *given = argument;
        if (given->type != FF_RUMBLE || (given->id != -1 && given->id != EFFECT_ID)) {
            errno = EINVAL;
            return -1;
        }
        given->id = EFFECT_ID;
        effect = *given;
        motor = descriptor;
        return 0;
    }
    return ((int (*)(int, unsigned long, ...))dlsym(RTLD_NEXT, "ioctl"))(descriptor, request, argument);
}

ssize_t write(int descriptor, const void *data, size_t size) {
    const struct input_event *event = data;
    if (descriptor != motor || size != sizeof *event || event->type != EV_FF) {
        return ((ssize_t (*)(int, const void *, size_t))dlsym(RTLD_NEXT, "write"))(descriptor, data, size);
    }
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    FILE *log = event->code == EFFECT_ID && event->value > 0 ? fopen("rumble", "a") : NULL;
    if (log) {
        double unix_ms = now.tv_sec * 1e3 + now.tv_nsec / 1e6;
        fprintf(log, "%.3f %d %d\n", unix_ms, effect.u.rumble.strong_magnitude, effect.replay.length);
        fclose(log);
    }
    return size;
}
