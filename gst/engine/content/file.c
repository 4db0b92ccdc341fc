/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/file.h"

#include <gio/gio.h>

#include "model/bounds.h"

#define BLOCK_BYTES (64 << 10)

gboolean
glass_file_is_uri (const char *location)
{
  const char *scheme = g_uri_peek_scheme (location);

  return scheme && location[strlen (scheme) + 1] == '/';
}

/* GIO's local files and resources only: setting a property must not wait for a network. */
static GFile *
find_file (const char *location, GError **error)
{
  if (!glass_file_is_uri (location))
    return g_vfs_get_file_for_path (g_vfs_get_local (), location);

  g_autoptr (GFile) file = g_vfs_get_file_for_uri (g_vfs_get_local (), location);

  if (g_file_is_native (file) || g_file_has_uri_scheme (file, "resource"))
    return g_steal_pointer (&file);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
               "it is not on this computer; expected a path, file:///PATH, resource:///PATH or "
               "symbol:NAME");
  return NULL;
}

char *
glass_file_dup_path (const char *location)
{
  g_autoptr (GFile) file = find_file (location, NULL);

  return file ? g_file_get_path (file) : NULL;
}

static GBytes *
refuse_size (GError **error)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "it is larger than the limit of %d MiB",
               GLASS_MAX_IMAGE_BYTES >> 20);
  return NULL;
}

static GBytes *
unpack (GBytes *packed, GError **error)
{
  g_autoptr (GInputStream) source = g_memory_input_stream_new_from_bytes (packed);
  g_autoptr (GZlibDecompressor) gzip = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autoptr (GInputStream) stream = g_converter_input_stream_new (source, G_CONVERTER (gzip));
  g_autoptr (GByteArray) bytes = g_byte_array_new ();

  for (gssize n_read = 1; n_read > 0;) {
    guint length = bytes->len;

    if (length > GLASS_MAX_IMAGE_BYTES)
      return refuse_size (error);
    g_byte_array_set_size (bytes, length + BLOCK_BYTES);
    n_read = g_input_stream_read (stream, bytes->data + length, BLOCK_BYTES, NULL, error);
    if (n_read < 0)
      return NULL;
    g_byte_array_set_size (bytes, length + n_read);
  }
  return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
}

GBytes *
glass_file_read (const char *location, GError **error)
{
  g_autoptr (GFile) file = find_file (location, error);
  g_autoptr (GFileInfo) info =
      file ? g_file_query_info (file, "standard::type,standard::size", 0, NULL, error) : NULL;

  if (!info)
    return NULL;
  /* Reading a pipe or a device might never end. */
  if (g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE, "it is not a plain file");
    return NULL;
  }
  if (g_file_info_get_size (info) > GLASS_MAX_IMAGE_BYTES)
    return refuse_size (error);

  g_autoptr (GBytes) bytes = g_file_load_bytes (file, NULL, NULL, error);

  if (bytes && g_bytes_get_size (bytes) > 2 &&
      memcmp (g_bytes_get_data (bytes, NULL), "\x1f\x8b", 2) == 0)
    return unpack (bytes, error);
  return g_steal_pointer (&bytes);
}
