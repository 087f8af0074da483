/*
 * Preloaded, this shows libdrm's callers one render node. The node is a memfd, which is also the
 * memory of all buffers. So open() and mmap() need no help, and no real device is ever touched.
 */
#include "device.h"

#include <errno.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <xf86drm.h>

#include "util/macros.h"

enum { STATUS_BAD_SETTING = 2 };

static const struct chip chips[] = {
   {.name = "r300", .driver = &radeon_driver, .pci_id = 0x4150},  /* Radeon 9600 */
   {.name = "r400", .driver = &radeon_driver, .pci_id = 0x4a49},  /* Radeon X800 */
   {.name = "r500", .driver = &radeon_driver, .pci_id = 0x71c2},  /* Radeon X1600 */
   {.name = "rs480", .driver = &radeon_driver, .pci_id = 0x5954}, /* Xpress 200 */
   {.name = "i915", .driver = &i915_driver, .pci_id = 0x2772},    /* 945G */
   /* GeForce FX 5200 and GeForce 6600 */
   {.name = "nv30", .driver = &nouveau_driver, .pci_id = 0x0322, .nouveau_chipset = 0x34},
   {.name = "nv40", .driver = &nouveau_driver, .pci_id = 0x0141, .nouveau_chipset = 0x43},
};

static const struct chip *chip;
static int memory;
static struct stat node;

__attribute__((constructor)) static void create_node(void)
{
   const char *name = getenv("FAKEGPU_CHIP");
   for (size_t i = 0; name && i < COUNT_OF(chips); i++)
      if (!strcmp(name, chips[i].name))
         chip = &chips[i];
   if (!chip) {
      fputs("fakegpu: the chip is r300, r400, r500, rs480, i915, nv30 or nv40\n", stderr);
      _exit(STATUS_BAD_SETTING);
   }
   memory = memfd_create("fakegpu", MFD_CLOEXEC);
   if (memory < 0 || ftruncate(memory, (off_t)1 << 40) || fstat(memory, &node)) {
      perror("fakegpu");
      _exit(EXIT_FAILURE);
   }
}

static bool is_node(int descriptor)
{
   struct stat file;
   return chip && !fstat(descriptor, &file) && file.st_dev == node.st_dev &&
          file.st_ino == node.st_ino;
}

/* The caller asks for the length first. It adds the NUL itself. */
static void answer_string(char *to, __kernel_size_t *length, const char *text)
{
   size_t size = strlen(text);
   if (to)
      memcpy(to, text, MIN2(size, *length));
   *length = size;
}

static int run_command(unsigned number, void *data)
{
   const struct kernel_driver *driver = chip->driver;
   if (number >= DRM_COMMAND_BASE && number < DRM_COMMAND_END)
      return driver->run(chip, number - DRM_COMMAND_BASE, data);
   if (number != _IOC_NR(DRM_IOCTL_VERSION))
      return number == _IOC_NR(DRM_IOCTL_GEM_CLOSE) ? 0 : EINVAL;
   struct drm_version *version = data;
   version->version_major = driver->major;
   version->version_minor = driver->minor;
   version->version_patchlevel = driver->patch;
   answer_string(version->name, &version->name_len, driver->name);
   answer_string(version->date, &version->date_len, "0");
   answer_string(version->desc, &version->desc_len, "fakegpu");
   return 0;
}

/* In one block, as drmFreeDevice expects. */
static drmDevicePtr describe_device(void)
{
   struct {
      drmDevice device;
      drmPciBusInfo bus;
      drmPciDeviceInfo pci;
      char *nodes[DRM_NODE_MAX], path[32];
   } *all = calloc(1, sizeof *all);
   if (!all)
      abort();
   snprintf(all->path, sizeof all->path, "/proc/self/fd/%d", memory);
   all->nodes[DRM_NODE_PRIMARY] = all->nodes[DRM_NODE_RENDER] = all->path;
   all->pci = (drmPciDeviceInfo){.vendor_id = chip->driver->pci_vendor, .device_id = chip->pci_id};
   all->device = (drmDevice){
      .nodes = all->nodes,
      .available_nodes = 1 << DRM_NODE_RENDER,
      .bustype = DRM_BUS_PCI,
      .businfo.pci = &all->bus,
      .deviceinfo.pci = &all->pci,
   };
   return &all->device;
}

/* ---- What is interposed ---- */

int ioctl(int fd, unsigned long request, ...)
{
   va_list arguments;
   va_start(arguments, request);
   void *data = va_arg(arguments, void *);
   va_end(arguments);
   if (!is_node(fd))
      return (int)syscall(SYS_ioctl, fd, request, data);
   int error = run_command(_IOC_NR(request), data);
   if (error)
      errno = error;
   return error ? -1 : 0;
}

int drmGetDevices2(uint32_t flags, drmDevicePtr devices[], int max_devices)
{
   (void)flags;
   if (devices && max_devices > 0)
      devices[0] = describe_device();
   return 1;
}

int drmGetDevice2(int fd, uint32_t flags, drmDevicePtr *device)
{
   (void)flags;
   if (!is_node(fd))
      return -ENODEV;
   *device = describe_device();
   return 0;
}

/* libdrm_intel would ask the PCI bus. */
int drm_intel_get_aperture_sizes(int fd, size_t *mappable, size_t *total);
int drm_intel_get_aperture_sizes(int fd, size_t *mappable, size_t *total)
{
   (void)fd;
   *mappable = *total = VIDEO_MEMORY;
   return 0;
}
