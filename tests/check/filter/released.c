/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What each release offered keeps working. tests/data/released records them. */
#include "csv.h"
#include "show.h"

static const char *const releases[] = {"fabf855", "d11898c"};

static GPtrArray *
read_table (int release, const char *name)
{
  g_autofree char *path = g_strdup_printf ("released/%s/%s.csv", releases[release], name);

  return csv_read (path);
}

static GParamSpec *
find_spec (const GPtrArray *table, guint row)
{
  g_autoptr (GstElement) element =
      gst_object_ref_sink (gst_element_factory_make (csv_text (table, row, 0), NULL));
  GParamSpec *spec =
      g_object_class_find_property (G_OBJECT_GET_CLASS (element), csv_text (table, row, 1));

  ck_assert_msg (spec, "%s has lost %s", csv_text (table, row, 0), csv_text (table, row, 1));
  return spec;
}

static gboolean
accepts (GParamSpec *spec, const char *text)
{
  g_auto (GValue) value = G_VALUE_INIT;

  return gst_value_deserialize (g_value_init (&value, spec->value_type), text) &&
         !g_param_value_validate (spec, &value);
}

GST_START_TEST (each_property_keeps_its_type_flags_range_and_default)
{
  /* In the first release these read 0 where they were not set, which could not be written back. */
  static const char *const corrected[] = {"x", "y", "width", "height", NULL};
  g_autoptr (GPtrArray) table = read_table (__i__, "properties");

  ck_assert_uint_gt (table->len, 45);
  for (guint i = 0; i < table->len; i++) {
    GParamSpec *spec = find_spec (table, i);
    guint flags = csv_number (table, i, 3);
    g_auto (GValue) initial = G_VALUE_INIT;

    ck_assert_str_eq (g_type_name (spec->value_type), csv_text (table, i, 2));
    ck_assert_msg ((spec->flags & flags) == flags, "%s has lost a flag", spec->name);
    for (int column = 4; column <= 5 && *csv_text (table, i, column); column++)
      ck_assert_msg (accepts (spec, csv_text (table, i, column)), "%s has a smaller range",
                     spec->name);
    if (!*csv_text (table, i, 6) || (__i__ == 0 && g_strv_contains (corrected, spec->name)))
      continue;
    /* The changelog has this: a caption's dim of 0.5 fell short of 4.5 to 1 over white. */
    if (g_str_equal (csv_text (table, i, 0), "glasstextoverlay") &&
        g_str_equal (spec->name, "dim")) {
      ck_assert (G_PARAM_SPEC_DOUBLE (spec)->default_value == -1);
      continue;
    }
    ck_assert (
        gst_value_deserialize (g_value_init (&initial, spec->value_type), csv_text (table, i, 6)));
    ck_assert_msg (g_param_value_defaults (spec, &initial), "%s has another default", spec->name);
  }
}
GST_END_TEST

GST_START_TEST (each_enum_value_keeps_its_nick_and_number)
{
  g_autoptr (GPtrArray) table = read_table (__i__, "enums");

  ck_assert_uint_gt (table->len, 30);
  for (guint i = 0; i < table->len; i++) {
    const GEnumValue *value = g_enum_get_value_by_nick (
        G_PARAM_SPEC_ENUM (find_spec (table, i))->enum_class, csv_text (table, i, 2));

    ck_assert_msg (value && value->value == csv_number (table, i, 3), "%s", csv_text (table, i, 2));
  }
}
GST_END_TEST

GST_START_TEST (the_signals_keep_their_signatures)
{
  static const GType parameters[] = {G_TYPE_STRING, G_TYPE_DOUBLE, G_TYPE_DOUBLE, G_TYPE_UINT};
  g_autoptr (Rig) rig = rig_new ("%s", "");
  GSignalQuery query;

  g_signal_query (g_signal_lookup ("touch", G_OBJECT_TYPE (rig->filter)), &query);
  ck_assert (query.signal_flags & G_SIGNAL_ACTION && query.return_type == G_TYPE_BOOLEAN);
  ck_assert_uint_eq (query.n_params, G_N_ELEMENTS (parameters));
  ck_assert (memcmp (query.param_types, parameters, sizeof parameters) == 0);
  g_signal_query (g_signal_lookup ("apply", G_OBJECT_TYPE (rig->filter)), &query);
  ck_assert (query.signal_flags & G_SIGNAL_ACTION && query.return_type == G_TYPE_BOOLEAN);
  ck_assert (query.n_params == 1 && query.param_types[0] == G_TYPE_STRING);
}
GST_END_TEST

/* `sample` is a structure with the fields and types that are wanted. */
static void
assert_has_fields (const GstStructure *structure, const char *sample)
{
  g_autoptr (GstStructure) wanted = gst_structure_from_string (sample, NULL);

  ck_assert_str_eq (gst_structure_get_name (structure), gst_structure_get_name (wanted));
  for (int i = 0; i < gst_structure_n_fields (wanted); i++) {
    const char *key = gst_structure_nth_field_name (wanted, i);

    ck_assert_msg (
        gst_structure_has_field_typed (structure, key, gst_structure_get_field_type (wanted, key)),
        "%s: %s", sample, key);
  }
}

#define OF_A_TOUCH ", stream-time=(guint64)0, name=a, live=true"

GST_START_TEST (each_message_keeps_its_fields)
{
  static const char *const samples[] = {
      "glass-press" OF_A_TOUCH ", x=0.0, y=0.0",
      "glass-release" OF_A_TOUCH ", x=0.0, y=0.0, inside=true",
      "glass-tab-changed" OF_A_TOUCH ", selected=0",
      "glass-press",
      "glass-release",
      "glass-pulled" OF_A_TOUCH ", open=true",
  };
  g_autoptr (Show) show =
      show_new (400, 400,
                "glass, name=bar, role=tab-bar, tabs=<a,b>, rectangle=<0,300,200,60>\n"
                "glass, name=center, role=control-center, presence=0\n",
                "scale=1");
  g_autoptr (GstStructure) stats = NULL;
  const GValue *glasses;

  show_at (show, 0);
  assert_has_fields (
      show->report,
      "glass-frame, stream-time=(guint64)0, render-time=(guint64)0, backend=cpu, glasses=<1>");
  glasses = gst_structure_get_value (show->report, "glasses");
  assert_has_fields (gst_value_get_structure (gst_value_array_get_value (glasses, 0)),
                     "glass, name=a, x=0.0, y=0.0, width=0.0, height=0.0, presence=0.0");
  ck_assert_str_eq (gst_structure_get_string (
                        gst_value_get_structure (gst_value_array_get_value (glasses, 1)), "name"),
                    "bar.lens");
  g_object_get (show->rig->filter, "stats", &stats, NULL);
  assert_has_fields (
      stats,
      "glass-stats, frames=(guint64)0, dropped-frames=(guint64)0, late-frames=(guint64)0, "
      "render-time-median=(guint64)0, render-time-p99=(guint64)0, render-time-max=(guint64)0");

  static const double touches[][2] = {{150, 330}, {150, 330}, {390, 5}, {390, 300}};

  for (guint i = 0; i < G_N_ELEMENTS (touches); i++) {
    gboolean taken;

    g_signal_emit_by_name (show->rig->filter, "touch", i % 2 ? "up" : "down", touches[i][0],
                           touches[i][1], 0, &taken);
  }
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++) {
    g_autoptr (GstMessage) message = gst_bus_pop_filtered (show->rig->bus, GST_MESSAGE_ELEMENT);

    assert_has_fields (gst_message_get_structure (message), samples[i]);
  }
}
GST_END_TEST

GST_START_TEST (the_messages_of_controls_and_commands_keep_their_fields)
{
  static const char *const samples[] = {
      "glass-press", "glass-release", "glass-value-changed" OF_A_TOUCH ", value=0.0",
      "glass-press", "glass-release", "glass-item-chosen" OF_A_TOUCH ", index=0",
  };
  g_autoptr (Show) show =
      show_new (400, 400,
                "glass, role=switch, rectangle=<0,0,63,28>\n"
                "glass, role=toolbar, icons=<symbol:play>, rectangle=<0,100,63,28>\n",
                "scale=1");
  g_autoptr (GstMessage) settled = NULL;
  gboolean is_taken;

  show_at (show, 0);
  for (guint i = 0; i < 4; i++)
    g_signal_emit_by_name (show->rig->filter, "touch", i % 2 ? "up" : "down", 30.0,
                           i < 2 ? 14.0 : 114.0, 0, &is_taken);
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++) {
    g_autoptr (GstMessage) message = gst_bus_pop_filtered (show->rig->bus, GST_MESSAGE_ELEMENT);

    assert_has_fields (gst_message_get_structure (message), samples[i]);
  }
  g_object_set (show->rig->filter, "post-messages", FALSE, NULL);

  g_autoptr (Picture) black = picture_new (400, 400);

  for (int time_s = 1; !settled && time_s < 20; time_s++) {
    g_autoptr (Picture) drawn G_GNUC_UNUSED = rig_draw (show->rig, black, time_s);

    settled = gst_bus_pop_filtered (show->rig->bus, GST_MESSAGE_ELEMENT);
  }
  assert_has_fields (gst_message_get_structure (settled), "glass-settled, stream-time=(guint64)0");
}
GST_END_TEST

GST_START_TEST (glasscompare_keeps_its_pads_and_its_message)
{
  g_autoptr (GstElement) pipeline =
      gst_parse_launch ("glasscompare name=c ! fakesink glasstestsrc num-buffers=1 ! "
                        "video/x-raw,width=32,height=32 ! c.capture "
                        "glasstestsrc num-buffers=1 ! video/x-raw,width=32,height=32 ! c.render",
                        NULL);
  g_autoptr (GstBus) bus = gst_element_get_bus (pipeline);

  gst_element_set_state (pipeline, GST_STATE_PLAYING);

  g_autoptr (GstMessage) message =
      gst_bus_timed_pop_filtered (bus, 60 * GST_SECOND, GST_MESSAGE_ELEMENT);

  gst_element_set_state (pipeline, GST_STATE_NULL);
  assert_has_fields (gst_message_get_structure (message),
                     "glass-compare, stream-time=(guint64)0, running-time=(guint64)0, "
                     "render-running-time=(guint64)0, "
                     "rms=0.0, maximum=0.0, psnr=0.0, pixels=(guint64)0, regions=<1>");
}
GST_END_TEST

GST_START_TEST (its_scenes_open_and_put_their_glass_where_they_did)
{
  static const char *const fields[] = {"x", "y", "width", "height", "presence"};
  g_autoptr (GPtrArray) table = read_table (__i__, "places");
  g_autoptr (Show) show = show_new (320, 180, NULL, "");
  double bar_width = INFINITY;

  ck_assert_uint_gt (table->len, 30);
  for (guint i = 0; i < table->len; i++) {
    g_autofree char *path =
        g_strdup_printf ("%s/tests/data/released/%s/scenes/%s.scene", g_getenv ("GLASS_SOURCE_DIR"),
                         releases[__i__], csv_text (table, i, 0));

    if (i == 0 || !g_str_equal (csv_text (table, i, 0), csv_text (table, i - 1, 0)))
      g_object_set (show->rig->filter, "scene-file", path, NULL);
    show_at (show, csv_number (table, i, 1));

    /* The release left a held lens out of its bar's swell, and so off its tab: see the changelog.
     * The row before is the bar's, which is at rest the first time. */
    const char *name = csv_text (table, i, 2);
    float carried_px = 0;

    if (g_str_has_suffix (name, ".lens")) {
      bar_width = MIN (bar_width, csv_number (table, i - 1, 5));
      carried_px = rect_centre_x (show_rect (show, name)) -
                   show_unswollen_x (show, name, csv_text (table, i - 1, 2), bar_width);
    }
    for (guint f = 0; f < G_N_ELEMENTS (fields); f++)
      assert_near (show_field (show, name, fields[f]) - (f == 0 ? carried_px : 0),
                   csv_number (table, i, 3 + f), 0.011);
  }
  ck_assert (!rig_pop_complaint (show->rig, GST_MESSAGE_WARNING));
}
GST_END_TEST

static Suite *
released_suite (void)
{
  Suite *suite = suite_create ("released");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, each_property_keeps_its_type_flags_range_and_default, 0,
                       G_N_ELEMENTS (releases));
  tcase_add_loop_test (tests, each_enum_value_keeps_its_nick_and_number, 0,
                       G_N_ELEMENTS (releases));
  tcase_add_test (tests, the_signals_keep_their_signatures);
  tcase_add_test (tests, each_message_keeps_its_fields);
  tcase_add_test (tests, the_messages_of_controls_and_commands_keep_their_fields);
  tcase_add_test (tests, glasscompare_keeps_its_pads_and_its_message);
  tcase_add_loop_test (tests, its_scenes_open_and_put_their_glass_where_they_did, 0,
                       G_N_ELEMENTS (releases));
  return suite;
}

GST_CHECK_MAIN (released)
