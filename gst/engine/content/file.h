/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Reads an image's bytes. */
#pragma once

#include <glib.h>

/* Whether the location is written as a URI. A file's name may hold a colon and still be a path. */
gboolean glass_file_is_uri (const char *location);

/* From a path, or a file: or resource: URI. A gzip file, such as an .svgz, is unpacked. */
GBytes *glass_file_read (const char *location, GError **error);

/* The path of the file at this location, or NULL if it is not in the file system. */
char *glass_file_dup_path (const char *location);
