/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "report/json.h"

#include <json-glib/json-glib.h>

#include "report/limits.h"
#include "report/text.h"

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
set_count (JsonObject *object, const char *name, gboolean is_known, gint64 count)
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
    gboolean has_look = !isnan (fitted->explained);

    json_object_set_string_member (object, "name", fitted->name);
    json_object_set_string_member (object, "role", fitted->glass.role);
    json_object_set_boolean_member (object, "dark", fitted->glass.dark);
    for (int number = 0; number < GLASS_N_NUMBERS; number++) {
      g_autofree char *name =
          g_strdelimit (g_strdup (glass_properties[glass_numbers[number].property].name), "-", '_');

      set_number (object, name,
                  has_look || ONLY (number) & GLASS_OUTLINE ? fitted->glass.numbers[number] : NAN);
    }
    set_number (object, "from_s", fitted_from_s (fitted));
    set_number (object, "until_s", fitted->track->lost_s);
    set_number (object, "explained", fitted->explained);
    set_count (object, "tint_color", has_look, fitted->glass.tint_color);
    json_object_set_string_member (object, "reason", report_flaw (report, fitted->name));
    set_count (object, "tabs", fitted->glass.n_tabs > 0, fitted->glass.n_tabs);
    set_count (object, "selected", fitted->glass.n_tabs > 0, fitted->glass.selected);
    describe_error (add_object (object, "error"), report_tallies (report, fitted->name), report);
  }
}

static void
describe_motions (JsonArray *array, const Fit *fit)
{
  for (guint i = 0; fit && i < fit->glasses->len; i++) {
    const FittedGlass *fitted = &g_array_index (fit->glasses, FittedGlass, i);

    for (guint j = 0; j < fitted->springs->len; j++) {
      const Spring *spring = &g_array_index (fitted->springs, Spring, j);
      JsonObject *object = append_object (array);

      json_object_set_string_member (object, "name", fitted->name);
      set_number (object, "start_s", spring->start_s);
      set_number (object, "stiffness", spring->stiffness);
      set_number (object, "damping", spring->damping);
      set_number (object, "rms_px", spring->rms_px);
      describe_outline (add_object (object, "from"), spring->from);
      describe_outline (add_object (object, "to"), spring->to);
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
describe_timing (JsonObject *object, const Recording *recording)
{
  const Cadence *cadence = &recording->cadence;

  json_object_set_int_member (object, "frames", recording->timeline->moments->len);
  set_number (object, "nominal_interval_ms", cadence->nominal_ms);
  describe_spread (add_object (object, "interval_ms"), cadence->intervals_ms);
  json_object_set_int_member (object, "dropped", cadence->n_dropped);
  json_object_set_int_member (object, "dropped_at_rest", cadence->n_left_out_at_rest);
  json_object_set_int_member (object, "repeated", cadence->n_repeated);
}

static void
describe_time (JsonObject *parent, const Recording *recording)
{
  describe_timing (add_object (parent, "timing"), recording);

  JsonArray *moves = add_array (parent, "moves");

  for (guint i = 0; i < recording->moves->len; i++) {
    const Move *move = &g_array_index (recording->moves, Move, i);
    JsonObject *object = append_object (moves);
    Box box = move->course.region;

    set_number (object, "start_s", move->start_s);
    set_number (object, "duration_s", move->end_s - move->start_s);

    JsonObject *region = add_object (object, "region");

    json_object_set_int_member (region, "x", box.x0);
    json_object_set_int_member (region, "y", box.y0);
    json_object_set_int_member (region, "width", box.x1 - box.x0);
    json_object_set_int_member (region, "height", box.y1 - box.y0);
    json_object_set_int_member (object, "dropped", move->n_missed);
    set_number (object, "lag_ms", 1000 * move->lag_s);
    set_number (object, "motion_error", move->error);
  }
}

static void
describe_worst (JsonObject *object, const FramePair *frame, const Report *report)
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
  g_autoptr (GPtrArray) warnings = text_warnings (report);
  g_autofree char *why_no_look = limits_why_no_look (report);
  JsonObject *root = json_object_new ();

  json_object_set_int_member (root, "version", FORMAT_VERSION);
  describe_backdrop (add_object (root, "backdrop"), report->footage);
  describe_source (add_object (root, "capture"), report->footage->capture);
  if (report->footage->against) {
    JsonObject *against = add_object (root, "against");

    describe_source (against, report->footage->against);
    if (report->other)
      describe_time (against, report->other);
  }
  set_path (root, "scene_file", options->fits ? options->fit : options->scene_file);
  json_object_set_string_member (root, "profile", report->profile);
  set_number (root, "scale", report->scale);
  set_number (root, "offset_ms", 1000 * report->footage->offset_s);
  json_object_set_string_member (root, "offset_source", report->offset_source);
  set_number (root, "rms", comparison ? comparison_score (comparison) : NAN);
  json_object_set_string_member (root, "reason", why_no_look);
  set_number (root, "max_rms", options->limits[LIMIT_RMS]);
  set_number (root, "max_lag_ms", options->limits[LIMIT_LAG]);
  set_number (root, "max_motion_error", options->limits[LIMIT_MOTION_ERROR]);
  set_number (root, "max_dropped", options->limits[LIMIT_DROPPED]);
  json_object_set_boolean_member (root, "passed", limits_are_met (report));
  describe_error (add_object (root, "error"), report_tallies (report, NULL), report);
  set_number (root, "ink_share", options->ignores_ink ? report_ink_share (report) : NAN);
  describe_time (root, report->capture);
  describe_spread (add_object (root, "lag_ms"), report_lag_ms (report));
  describe_spread (add_object (root, "render_ms"), report_render_ms (report));
  if (report->fit) {
    describe_glasses (add_array (root, "glasses"), report);
    describe_unexplained (add_array (root, "unexplained"), report->fit);
  }
  describe_motions (add_array (root, "motions"), report->fit);

  JsonArray *said = add_array (root, "warnings"), *worst = add_array (root, "worst");

  for (guint i = 0; i < warnings->len; i++)
    json_array_add_string_element (said, warnings->pdata[i]);
  for (guint i = 0; comparison && i < comparison->worst->len; i++)
    describe_worst (append_object (worst), &g_array_index (comparison->worst, FramePair, i),
                    report);
  return root;
}

static JsonObject *
describe_frame (const Report *report, guint frame)
{
  const Moment *timing = timeline_at (report->capture->timeline, frame);
  FrameResult result = report_frame (report, frame);
  JsonObject *object = json_object_new ();

  set_number (object, "time_s", timing->time_s);
  json_object_set_int_member (object, "dropped_before", timing->n_dropped);
  json_object_set_boolean_member (object, "repeated", timing->is_repeat);

  JsonObject *rms = add_object (object, "rms");

  for (int zone = 0; zone < report_count_zones (report); zone++)
    set_number (rms, zone_names[zone], result.rms[zone]);
  set_number (object, "maximum", result.maximum);
  set_number (object, "lag_ms", 1000 * recording_lag_s (report->capture, frame));
  set_number (object, "render_ms", result.render_ms);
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
json_write_report (const Report *report, FILE *file)
{
  g_autofree char *root = to_text (describe_report (report), TRUE);

  *strrchr (root, '}') = '\0';
  fprintf (file, "%s,\n  \"frames\" : [", g_strchomp (root));
  for (guint i = 0; i < report->capture->timeline->moments->len; i++) {
    g_autofree char *frame = to_text (describe_frame (report, i), FALSE);

    fprintf (file, "%s\n    %s", i ? "," : "", frame);
  }
  fprintf (file, "\n  ]\n}\n");
}
