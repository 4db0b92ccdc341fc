/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What LeakSanitizer overlooks. */
#include <dlfcn.h>
#include <sanitizer/lsan_interface.h>

/* Fontconfig holds its patterns by offsets, which do not look like pointers. Mesa's software
 * driver keeps some of what it compiles, and x265 its copies of options. */
const char *
__lsan_default_suppressions (void)
{
  return "leak:libfontconfig.so\nleak:swrast_dri.so\nleak:libgallium\nleak:libx265\n";
}

/* The tests read the programs' standard error. */
const char *
__lsan_default_options (void)
{
  return "print_suppressions=0";
}

/* GLib leaks its first table of quarks on purpose. A suppression would need the slow unwinder to
 * tell that from our own g_malloc (), so this leaves out whatever libraries allocate while they
 * are loaded before main (). */
static void (*const before_the_libraries) (void)
    __attribute__ ((used, section (".preinit_array"))) = __lsan_disable;

static __attribute__ ((constructor)) void
after_the_libraries (void)
{
  __lsan_enable ();
}

/* GstGL unloads the driver with its last context, and what the driver's globals held would then
 * look lost. */
int
dlclose (void *library)
{
  return 0;
}
