/*
 * The fake device lets Mesa's r300, i915 and nouveau drivers start without their hardware, so that
 * their limits and their shader compilers can be asked. Nothing is drawn.
 */
#ifndef FAKEGPU_DEVICE_H
#define FAKEGPU_DEVICE_H

enum { VIDEO_MEMORY = 256 << 20 };

struct chip {
   const char *name;
   const struct kernel_driver *driver;
   int pci_id, nouveau_chipset;
};

struct kernel_driver {
   const char *name;
   int pci_vendor;
   int major, minor, patch;
   /* Returns an errno. A command that it does not know succeeds, and does nothing. */
   int (*run)(const struct chip *chip, unsigned command, void *data);
};

/* kernel.c */
extern const struct kernel_driver radeon_driver, i915_driver, nouveau_driver;

#endif
