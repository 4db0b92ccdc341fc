/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The report for programs. docs/comparing.md lists its fields. */
#include <json-glib/json-glib.h>

#include "report/report.h"

#define FORMAT_VERSION 1

/* JSON has neither NAN nor infinity. */
static void
set_number (JsonObject *object, const char *name, double value)
{
  if (isfinite (value))
    json_object_set_double_member (object, name, round (value * 1e6) / 1e6);
  else
    json_object_set_null_member (object, name);
}

static void
set_count (JsonObject *object, const char *name, gboolean is_known, int count)
{
  if (is_known)
    json_object_set_int_member (object, name, count);
  else
    json_object_set_null_member (object, name);
}

static JsonObject *
add_object (JsonObject *parent, const char *name)
{
  JsonObject *object = json_object_new ();

  json_object_set_object_member (parent, name, object);
  return object;
}

static JsonArray *
add_array (JsonObject *parent, const char *name)
{
  JsonArray *array = json_array_new ();

  json_object_set_array_member (parent, name, array);
  return array;
}

static JsonObject *
append_object (JsonArray *array)
{
  JsonObject *object = json_object_new ();

  json_array_add_object_element (array, object);
  return object;
}

static void
set_path (JsonObject *object, const char *name, const char *path)
{
  g_autofree char *text = path ? g_filename_display_name (path) : NULL;

  json_object_set_string_member (object, name, text);
}

static void
describe_source (JsonObject *object, const Source *source)
{
  set_path (object, "file", source->path);
  json_object_set_int_member (object, "width", source->width);
  json_object_set_int_member (object, "height", source->height);
  json_object_set_boolean_member (object, "still", source->is_still);
}

static void
describe_spread (JsonObject *object, Spread spread)
{
  json_object_set_int_member (object, "count", spread.count);
  set_number (object, "minimum", spread.min);
  set_number (object, "median", spread.median);
  set_number (object, "p99", spread.p99);
  set_number (object, "maximum", spread.max);
}

static void
describe_error (JsonObject *object, const Tally tallies[N_ZONES], const Report *report)
{
  for (int zone = 0; zone < report_count_zones (report); zone++) {
    JsonObject *error = add_object (object, zone_names[zone]);

    set_number (error, "rms", tally_rms (&tallies[zone]));
    json_object_set_int_member (error, "maximum", tallies[zone].maximum);
    set_number (error, "psnr", tally_psnr (&tallies[zone]));
    json_object_set_int_member (error, "pixels", tallies[zone].n_pixels);
  }
}

static void
describe_outline (JsonObject *object, Outline outline)
{
  set_number (object, "x", outline.x);
  set_number (object, "y", outline.y);
  set_number (object, "width", outline.width);
  set_number (object, "height", outline.height);
  set_number (object, "radius", outline.radius);
}

static void
describe_glasses (JsonArray *array, const Report *report)
{
  const Fit *fit = report->fit;

  for (guint i = 0; i < fit->glasses->len; i++) {
    const FittedGlass *fitted = &g_array_index (fit->glasses, FittedGlass, i);
    JsonObject *object = append_object (array);

    json_object_set_string_member (object, "name", fitted->name);
    json_object_set_string_member (object, "role", fitted->glass.role);
    json_object_set_boolean_member (object, "dark", fitted->glass.dark);
    for (int number = 0; number < GLASS_N_NUMBERS; number++) {
      g_autofree char *name =
          g_strdelimit (g_strdup (glass_properties[glass_numbers[number].property].name), "-", '_');

      set_number (object, name, fitted->glass.numbers[number]);
    }
    set_number (object, "from_s", fitted->from_s);
    set_number (object, "until_s", fitted->until_s);
    set_number (object, "explained", fitted->explained);
    json_object_set_int_member (object, "tint_color", fitted->glass.tint_color);
    set_count (object, "tabs", fitted->glass.n_tabs > 0, fitted->glass.n_tabs);
    set_count (object, "selected", fitted->glass.n_tabs > 0, fitted->glass.selected);
    describe_error (add_object (object, "error"), report_glass_tallies (report, fitted->name),
                    report);
  }
}

static void
describe_motions (JsonArray *array, const Fit *fit)
{
  for (guint i = 0; fit && i < fit->glasses->len; i++) {
    const FittedGlass *fitted = &g_array_index (fit->glasses, FittedGlass, i);

    for (guint j = 0; j < fitted->motions->len; j++) {
      const Motion *motion = &g_array_index (fitted->motions, Motion, j);
      JsonObject *object = append_object (array);

      json_object_set_string_member (object, "name", fitted->name);
      set_number (object, "start_s", motion->start_s);
      set_number (object, "stiffness", motion->stiffness);
      set_number (object, "damping", motion->damping);
      set_number (object, "rms_px", motion->rms_px);
      describe_outline (add_object (object, "from"), motion->from);
      describe_outline (add_object (object, "to"), motion->to);
    }
  }
}

static void
describe_unexplained (JsonArray *array, const Fit *fit)
{
  static const char *const kinds[] = {[UNEXPLAINED_CHANGE] = "change",
                                      [UNEXPLAINED_BACKDROP] = "no-backdrop",
                                      [UNEXPLAINED_HINT] = "no-edge"};

  for (guint i = 0; i < fit->unexplained->len; i++) {
    const Unexplained *unexplained = &g_array_index (fit->unexplained, Unexplained, i);
    JsonObject *object = append_object (array);

    json_object_set_string_member (object, "kind", kinds[unexplained->kind]);
    describe_outline (object, unexplained->outline);
  }
}

static void
describe_backdrop (JsonObject *object, const Footage *footage)
{
  static const char *const kinds[] = {
      [BACKDROP_FILE] = "file", [BACKDROP_FRAME] = "frame", [BACKDROP_REBUILT] = "rebuilt"};

  describe_source (object, footage->backdrop);
  json_object_set_string_member (object, "source", kinds[footage->backdrop_kind]);
  set_number (object, "time_s",
              footage->backdrop_kind == BACKDROP_FRAME ? footage->backdrop->time_s : NAN);
}

static void
describe_timing (JsonObject *object, const Cadence *cadence)
{
  json_object_set_int_member (object, "frames", cadence->timings->len);
  set_number (object, "nominal_interval_ms", cadence->nominal_ms);
  describe_spread (add_object (object, "interval_ms"), cadence->intervals_ms);
  json_object_set_int_member (object, "dropped", cadence->n_dropped);
  json_object_set_int_member (object, "dropped_at_rest", cadence->n_left_out_at_rest);
  json_object_set_int_member (object, "repeated", cadence->n_repeated);
}

static void
describe_worst (JsonObject *object, const KeptFrame *frame, const Report *report)
{
  set_number (object, "time_s", frame->time_s);
  describe_error (add_object (object, "error"), frame->tallies, report);

  JsonArray *regions = add_array (object, "regions");

  for (guint i = 0; i < frame->regions->len; i++) {
    const Region *region = &g_array_index (frame->regions, Region, i);
    JsonObject *described = append_object (regions);

    json_object_set_string_member (described, "name", region->name);
    describe_outline (described, region->outline);
    set_number (described, "rim_from_px", region->rim_from_px);
    set_number (described, "lens_from_px", region->lens_from_px);
    set_number (described, "face_from_px", region->face_from_px);
  }
}

static JsonObject *
describe_report (const Report *report)
{
  const Options *options = report->options;
  const Comparison *comparison = report->comparison;
  g_autoptr (GPtrArray) warnings = report_warnings (report);
  JsonObject *root = json_object_new ();

  json_object_set_int_member (root, "version", FORMAT_VERSION);
  describe_backdrop (add_object (root, "backdrop"), report->footage);
  describe_source (add_object (root, "capture"), report->footage->capture);
  set_path (root, "scene_file", options->fits ? options->fit : options->scene_file);
  json_object_set_string_member (root, "profile", comparison->profile);
  set_number (root, "scale", report->scale);
  set_number (root, "offset_ms", 1000 * report->footage->offset_s);
  json_object_set_string_member (root, "offset_source", report->offset_source);
  set_number (root, "rms", comparison_score (comparison->tallies));
  set_number (root, "max_rms", options->max_rms);
  json_object_set_boolean_member (root, "passed", report_passes (report));
  describe_error (add_object (root, "error"), comparison->tallies, report);
  set_number (root, "ink_share", options->ignores_ink ? report_ink_share (report) : NAN);
  describe_timing (add_object (root, "timing"), &comparison->cadence);
  describe_spread (add_object (root, "lag_ms"), comparison->lag_ms);
  describe_spread (add_object (root, "render_ms"), comparison->render_ms);
  if (report->fit) {
    describe_glasses (add_array (root, "glasses"), report);
    describe_unexplained (add_array (root, "unexplained"), report->fit);
  }
  describe_motions (add_array (root, "motions"), report->fit);

  JsonArray *said = add_array (root, "warnings"), *worst = add_array (root, "worst");

  for (guint i = 0; i < warnings->len; i++)
    json_array_add_string_element (said, warnings->pdata[i]);
  for (guint i = 0; i < comparison->worst->len; i++)
    describe_worst (append_object (worst), &g_array_index (comparison->worst, KeptFrame, i),
                    report);
  return root;
}

static JsonObject *
describe_frame (const FrameTiming *timing, const FrameResult *result, const Report *report)
{
  JsonObject *object = json_object_new ();

  set_number (object, "time_s", timing->time_s);
  json_object_set_int_member (object, "dropped_before", timing->n_dropped);
  json_object_set_boolean_member (object, "repeated", timing->is_repeat);

  JsonObject *rms = add_object (object, "rms");

  for (int zone = 0; zone < report_count_zones (report); zone++)
    set_number (rms, zone_names[zone], result->rms[zone]);
  set_number (object, "maximum", result->maximum);
  set_number (object, "lag_ms", result->lag_ms);
  set_number (object, "render_ms", result->render_ms);
  return object;
}

/* Takes `object`. */
static char *
to_text (JsonObject *object, gboolean pretty)
{
  g_autoptr (JsonNode) node = json_node_new (JSON_NODE_OBJECT);

  json_node_take_object (node, object);
  return json_to_string (node, pretty);
}

/* As nodes, a long recording's frames would fill the memory, so they are written one by one in
 * place of the root's closing brace. */
void
report_write_json (const Report *report, FILE *file)
{
  const Comparison *comparison = report->comparison;
  g_autofree char *root = to_text (describe_report (report), TRUE);

  *strrchr (root, '}') = '\0';
  fprintf (file, "%s,\n  \"frames\" : [", g_strchomp (root));
  for (guint i = 0; i < comparison->frames->len; i++) {
    g_autofree char *frame =
        to_text (describe_frame (&g_array_index (comparison->cadence.timings, FrameTiming, i),
                                 &g_array_index (comparison->frames, FrameResult, i), report),
                 FALSE);

    fprintf (file, "%s\n    %s", i ? "," : "", frame);
  }
  fprintf (file, "\n  ]\n}\n");
}
