/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "csv.h"

GPtrArray *
csv_read (const char *name)
{
  g_autofree char *path =
      g_build_filename (g_getenv ("GLASS_SOURCE_DIR"), "tests/data", name, NULL);
  g_autofree char *text = NULL;
  GPtrArray *rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));

  g_auto (GStrv) lines = g_strsplit (g_strstrip (text), "\n", 0);

  for (char **line = lines + 1; *line; line++)
    g_ptr_array_add (rows, g_strsplit (*line, ",", 0));
  return rows;
}

const char *
csv_text (const GPtrArray *table, guint row, int column)
{
  return ((char **) table->pdata[row])[column];
}

double
csv_number (const GPtrArray *table, guint row, int column)
{
  return g_ascii_strtod (csv_text (table, row, column), NULL);
}
