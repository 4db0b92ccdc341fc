/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* docs/properties.md against the elements themselves. */
#include "rig.h"

/* The rows of the element's tables of properties, each as its cells. */
static GPtrArray *
documented_rows (const char *element)
{
  g_autofree char *path = g_strconcat (g_getenv ("GLASS_SOURCE_DIR"), "/docs/properties.md", NULL);
  g_autofree char *text = NULL;
  GPtrArray *rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  gboolean in_section = FALSE, in_table = FALSE;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));

  g_auto (GStrv) lines = g_strsplit (text, "\n", 0);

  for (char **line = lines; *line; line++) {
    if (g_str_has_prefix (*line, "## "))
      in_section = g_str_equal (*line + 3, element);
    in_table = g_str_has_prefix (*line, "| Property |") || (in_table && **line == '|');
    if (in_section && in_table && g_str_has_prefix (*line, "| `"))
      g_ptr_array_add (rows, g_strsplit (*line + 2, " | ", 0));
  }
  return rows;
}

static void
check_row (GParamSpec *spec, char **cells)
{
  const GValue *usual = g_param_spec_get_default_value (spec);
  gboolean is_scalar = G_TYPE_FUNDAMENTAL (spec->value_type) < G_TYPE_STRING;
  g_autofree char *expected = is_scalar ? gst_value_serialize (usual) : g_strdup ("none");

  if (G_IS_PARAM_SPEC_ENUM (spec)) {
    GEnumClass *values = G_PARAM_SPEC_ENUM (spec)->enum_class;

    g_free (expected);
    expected = g_strdup (g_enum_get_value (values, g_value_get_enum (usual))->value_nick);
    for (guint i = 0; i < values->n_values && spec->flags & G_PARAM_WRITABLE; i++)
      ck_assert_msg (strstr (cells[3], values->values[i].value_nick), "%s lacks %s", spec->name,
                     values->values[i].value_nick);
  }
  ck_assert_msg (g_str_equal (cells[2], expected), "%s is %s by default", spec->name, expected);
  ck_assert_int_eq (!(spec->flags & G_PARAM_WRITABLE), strstr (cells[1], "read-only") != NULL);
}

static void
check_element (const char *name)
{
  g_autoptr (GstElement) element = gst_object_ref_sink (gst_element_factory_make (name, NULL));
  g_autoptr (GPtrArray) rows = documented_rows (name);
  guint n_specs, n_own = 0;
  g_autofree GParamSpec **specs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (element), &n_specs);

  for (guint i = 0; i < n_specs; i++) {
    g_autofree char *quoted = g_strdup_printf ("`%s`", specs[i]->name);
    guint row = 0;

    if (!g_str_has_prefix (g_type_name (specs[i]->owner_type), "GstGlass"))
      continue;
    while (row < rows->len && !g_str_equal (*(char **) rows->pdata[row], quoted))
      row++;
    ck_assert_msg (row < rows->len, "%s has no row for %s", name, quoted);
    check_row (specs[i], rows->pdata[row]);
    n_own++;
  }
  ck_assert_uint_eq (rows->len, n_own);
}

GST_START_TEST (the_manual_has_each_property_with_its_default_and_no_other)
{
  check_element ("glassfilter");
  check_element ("glasscompare");
  check_element ("glasstestsrc");
}
GST_END_TEST

static Suite *
interface_suite (void)
{
  Suite *suite = suite_create ("interface");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, the_manual_has_each_property_with_its_default_and_no_other);
  return suite;
}

GST_CHECK_MAIN (interface)
