// A Vulkan driver that is lavapipe, until a file asks it to lose its device or its surface, or to build no pipelines.
#include <dlfcn.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

enum { OUT_OF_MEMORY = -2, DEVICE_LOST = -4, SURFACE_LOST = -1000000000 };

typedef void *Find(void *, const char *);
static Find *find_on_device;
static int (*submit)(void *, uint32_t, void *, void *);
static int (*acquire)(void *, void *, uint64_t, void *, void *, void *);
static int (*present)(void *, void *);
static int (*wait_for)(void *, void *, uint64_t);

static void *lavapipe(const char *name) { return dlsym(dlopen("libvulkan_lvp.so", RTLD_NOW), name); }

static int mock_submit(void *queue, uint32_t count, void *work, void *fence) {
    return unlink("lose-device") ? submit(queue, count, work, fence) : DEVICE_LOST;
}

static int mock_wait_for(void *device, void *work, uint64_t patience) {
    return unlink("lose-device-in-wait") ? wait_for(device, work, patience) : DEVICE_LOST;
}

static int mock_acquire(void *device, void *chain, uint64_t wait, void *semaphore, void *fence, void *index) {
    return unlink("lose-surface") ? acquire(device, chain, wait, semaphore, fence, index) : SURFACE_LOST;
}

static int mock_present(void *queue, void *frames) {
    unlink("await-frame");
    return present(queue, frames);
}

static int refuse(void) { return OUT_OF_MEMORY; }

static void *mock_find_on_device(void *device, const char *name) {
    void *found = find_on_device(device, name);
    if (!strcmp(name, "vkCreateGraphicsPipelines") && !access("no-pipelines", F_OK)) return refuse;
    if (!strcmp(name, "vkQueueSubmit")) return submit = found, mock_submit;
    if (strstr(name, "vkWaitSemaphores") && found) return wait_for = found, mock_wait_for;
    if (!strcmp(name, "vkAcquireNextImageKHR")) return acquire = found, mock_acquire;
    if (!strcmp(name, "vkQueuePresentKHR")) return present = found, mock_present;
    return found;
}

void *vk_icdGetInstanceProcAddr(void *instance, const char *name) {
    void *found = ((Find *)lavapipe("vk_icdGetInstanceProcAddr"))(instance, name);
    if (!strcmp(name, "vkGetDeviceProcAddr")) return find_on_device = found, mock_find_on_device;
    return found;
}

int vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    return ((int (*)(uint32_t *))lavapipe("vk_icdNegotiateLoaderICDInterfaceVersion"))(version);
}
