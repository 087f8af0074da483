/* As much of the kernel's drivers as Mesa needs. */
#include <errno.h>
#include <stdatomic.h>
#include <stdint.h>
#include <xf86drm.h>

#include <i915_drm.h>
#include <nouveau_drm.h>
#include <radeon_drm.h>

#include "device.h"

enum { PAGE = 4096, I915_FENCES = 16 };

/* A buffer's handle is the number of its first page in the node. Memory is never used again. */
static uint32_t allocate(uint64_t size)
{
   static atomic_uint next = 1;
   return atomic_fetch_add(&next, size / PAGE + 1);
}

static uint64_t offset_of(uint32_t handle)
{
   return (uint64_t)handle * PAGE;
}

static int run_radeon(const struct chip *chip, unsigned command, void *data)
{
   struct drm_radeon_info *info = data;
   struct drm_radeon_gem_create *create = data;
   struct drm_radeon_gem_mmap *map = data;
   switch (command) {
   case DRM_RADEON_INFO:
      *(uint32_t *)(uintptr_t)info->value =
         info->request == RADEON_INFO_DEVICE_ID ? chip->pci_id : 1;
      return 0;
   case DRM_RADEON_GEM_INFO:
      *(struct drm_radeon_gem_info *)data = (struct drm_radeon_gem_info){
         .gart_size = VIDEO_MEMORY, .vram_size = VIDEO_MEMORY, .vram_visible = VIDEO_MEMORY};
      return 0;
   case DRM_RADEON_GEM_CREATE:
      create->handle = allocate(create->size);
      return 0;
   case DRM_RADEON_GEM_MMAP:
      map->addr_ptr = offset_of(map->handle);
      return 0;
   default:
      return command == DRM_RADEON_GEM_USERPTR ? EINVAL : 0;
   }
}

static int i915_parameter(const struct chip *chip, int name)
{
   if (name == I915_PARAM_CHIPSET_ID)
      return chip->pci_id;
   return name == I915_PARAM_NUM_FENCES_AVAIL ? I915_FENCES : name == I915_PARAM_HAS_EXECBUF2;
}

static int run_i915(const struct chip *chip, unsigned command, void *data)
{
   struct drm_i915_getparam *query = data;
   struct drm_i915_gem_create *create = data;
   struct drm_i915_gem_mmap_gtt *map = data;
   switch (command) {
   case DRM_I915_GETPARAM:
      *query->value = i915_parameter(chip, query->param);
      return 0;
   case DRM_I915_GEM_GET_APERTURE:
      *(struct drm_i915_gem_get_aperture *)data = (struct drm_i915_gem_get_aperture){
         .aper_size = VIDEO_MEMORY, .aper_available_size = VIDEO_MEMORY};
      return 0;
   case DRM_I915_GEM_CREATE:
      create->handle = allocate(create->size);
      return 0;
   case DRM_I915_GEM_MMAP_GTT:
      map->offset = offset_of(map->handle);
      return 0;
   case DRM_I915_GEM_MADVISE:
      ((struct drm_i915_gem_madvise *)data)->retained = 1;
      return 0;
   default:
      return 0;
   }
}

static uint64_t nouveau_parameter(const struct chip *chip, uint64_t name)
{
   if (name == NOUVEAU_GETPARAM_CHIPSET_ID)
      return chip->nouveau_chipset;
   return name == NOUVEAU_GETPARAM_FB_SIZE || name == NOUVEAU_GETPARAM_AGP_SIZE ? VIDEO_MEMORY : 1;
}

static int run_nouveau(const struct chip *chip, unsigned command, void *data)
{
   struct drm_nouveau_getparam *query = data;
   struct drm_nouveau_channel_alloc *channel = data;
   struct drm_nouveau_gem_pushbuf *push = data;
   struct drm_nouveau_gem_info *buffer = data; /* with which drm_nouveau_gem_new starts */
   switch (command) {
   case DRM_NOUVEAU_GETPARAM:
      query->value = nouveau_parameter(chip, query->param);
      return 0;
   case DRM_NOUVEAU_CHANNEL_ALLOC:
      channel->pushbuf_domains = NOUVEAU_GEM_DOMAIN_GART;
      channel->notifier_handle = allocate(PAGE);
      return 0;
   case DRM_NOUVEAU_GEM_NEW:
      buffer->handle = allocate(buffer->size);
      buffer->map_handle = buffer->offset = offset_of(buffer->handle);
      return 0;
   case DRM_NOUVEAU_GEM_INFO: /* which is asked only of the notifier */
      buffer->size = PAGE;
      buffer->map_handle = buffer->offset = offset_of(buffer->handle);
      return 0;
   case DRM_NOUVEAU_GEM_PUSHBUF:
      push->vram_available = push->gart_available = VIDEO_MEMORY;
      return 0;
   default:
      return 0;
   }
}

const struct kernel_driver radeon_driver = {
   .name = "radeon", .pci_vendor = 0x1002, .major = 2, .minor = 50, .run = run_radeon};
const struct kernel_driver i915_driver = {
   .name = "i915", .pci_vendor = 0x8086, .major = 1, .minor = 6, .run = run_i915};
const struct kernel_driver nouveau_driver = {
   .name = "nouveau", .pci_vendor = 0x10de, .major = 1, .patch = 1, .run = run_nouveau};
