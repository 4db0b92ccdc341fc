/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include <json-glib/json-glib.h>

#include "report/report.h"

#define FORMAT_VERSION 1

/* Sets a member for each of `names`, which spaces part, to the number in that place. */
#define NUMBERS(object, names, ...)                                                                \
  set_numbers (object, names, (const double[]){__VA_ARGS__},                                       \
               G_N_ELEMENTS (((const double[]){__VA_ARGS__})))

/* JSON has neither NAN nor infinity. */
static JsonObject *
set_numbers (JsonObject *object, const char *names, const double *values, gsize n_values)
{
  g_auto (GStrv) list = g_strsplit (names, " ", 0);

  for (gsize i = 0; i < n_values && list[i]; i++)
    if (!isfinite (values[i]))
      json_object_set_null_member (object, list[i]);
    else if (values[i] == floor (values[i]))
      json_object_set_int_member (object, list[i], values[i]);
    else
      json_object_set_double_member (object, list[i], round (values[i] * 1e6) / 1e6);
  return object;
}

static JsonObject *
add_object (JsonObject *parent, const char *name)
{
  json_object_set_object_member (parent, name, json_object_new ());
  return json_object_get_object_member (parent, name);
}

static JsonArray *
add_array (JsonObject *parent, const char *name)
{
  json_object_set_array_member (parent, name, json_array_new ());
  return json_object_get_array_member (parent, name);
}

/* Appends an object, with a first member of text if `name` is given. */
static JsonObject *
append_object (JsonArray *array, const char *name, const char *text)
{
  JsonObject *object = json_object_new ();

  json_array_add_object_element (array, object);
  if (name)
    json_object_set_string_member (object, name, text);
  return object;
}

static JsonObject *
add_source (JsonObject *parent, const char *name, const Source *source)
{
  JsonObject *object = add_object (parent, name);

  json_object_set_string_member (object, "file", source->name);
  json_object_set_boolean_member (object, "still", source->is_still);
  return NUMBERS (object, "width height", source->width, source->height);
}

static void
add_spread (JsonObject *parent, const char *name, Spread spread)
{
  NUMBERS (add_object (parent, name), "count minimum median p99 maximum", spread.count, spread.min,
           spread.median, spread.p99, spread.max);
}

static void
add_error (JsonObject *parent, const Tally *tallies, const Report *report)
{
  JsonObject *error = add_object (parent, "error");

  for (int zone = 0; zone < report_count_zones (report); zone++)
    NUMBERS (add_object (error, zone_names[zone]), "rms maximum psnr pixels",
             tally_rms (&tallies[zone]), tallies[zone].maximum, tally_psnr (&tallies[zone]),
             tallies[zone].n_pixels);
}

static JsonObject *
set_outline (JsonObject *object, Outline at)
{
  return NUMBERS (object, "x y width height radius", at.x, at.y, at.width, at.height, at.radius);
}

static void
add_time (JsonObject *parent, const Recording *recording, const Report *report)
{
  JsonObject *timing = NUMBERS (
      add_object (parent, "timing"), "frames nominal_interval_ms dropped dropped_at_rest repeated",
      recording->moments->len, recording->nominal_ms, recording->n_dropped,
      recording->n_left_out_at_rest, recording->n_repeated);
  JsonArray *moves = add_array (parent, "moves");

  add_spread (timing, "interval_ms", recording->intervals_ms);
  for (EACH (Move, move, recording->moves)) {
    Box box = move->region;
    JsonObject *object =
        NUMBERS (append_object (moves, NULL, NULL),
                 "start_s duration_s dropped lag_ms motion_error", move->start_s,
                 move->end_s - move->start_s, move->n_missed, 1000 * move->lag_s, move->error);

    if (recording == report->capture)
      json_object_set_string_member (object, "reason", report_move_flaw (report, move));
    NUMBERS (add_object (object, "region"), "x y width height", box.x0, box.y0, box.x1 - box.x0,
             box.y1 - box.y0);
  }
}

static void
add_glass (JsonArray *glasses, const FittedGlass *fitted, const Report *report)
{
  const Glass *glass = &fitted->glass;
  const GlassResult *result = comparison_glass (report->comparison, fitted->name);
  JsonObject *object = set_outline (append_object (glasses, "name", fitted->name), glass->outline);
  gboolean has_look = !isnan (fitted->explained);

  json_object_set_string_member (object, "role", glass->role);
  json_object_set_boolean_member (object, "dark", glass->dark);
  for (int i = 0; i < GLASS_N_NUMBERS; i++) {
    g_autofree char *name = g_strdup (glass_properties[glass_numbers[i].property].name);

    NUMBERS (object, g_strdelimit (name, "-", '_'), has_look ? glass->numbers[i] : NAN);
  }
  NUMBERS (object, "from_s until_s explained tint_color tabs selected",
           track_at (&fitted->track, 0)->time_s, fitted->track.lost_s, fitted->explained,
           has_look ? (double) glass->tint_color : NAN, glass->n_tabs ? glass->n_tabs : NAN,
           glass->n_tabs ? glass->selected : NAN);
  json_object_set_string_member (object, "reason", comparison_flaw (result));
  add_error (object, result->tallies, report);
}

static void
add_fit (JsonObject *root, JsonArray *motions, const Report *report)
{
  JsonArray *glasses = add_array (root, "glasses"), *unexplained = add_array (root, "unexplained");

  for (EACH (FittedGlass, fitted, report->fit->glasses)) {
    add_glass (glasses, fitted, report);
    for (EACH (Spring, spring, fitted->springs)) {
      JsonObject *object = NUMBERS (append_object (motions, "name", fitted->name),
                                    "start_s stiffness damping rms_px", spring->start_s,
                                    spring->stiffness, spring->damping, spring->rms_px);

      set_outline (add_object (object, "from"), spring->from);
      set_outline (add_object (object, "to"), spring->to);
    }
  }
  for (EACH (Unexplained, at, report->fit->unexplained))
    set_outline (append_object (unexplained, "kind", at->kind), at->outline);
}

static void
add_worst (JsonArray *worst, const Report *report)
{
  for (guint i = 0; i < report->comparison->worst->len; i++) {
    const Pair *pair = report->comparison->worst->pdata[i];
    JsonObject *object = NUMBERS (append_object (worst, NULL, NULL), "time_s", pair->time_s);
    JsonArray *regions = add_array (object, "regions");

    add_error (object, pair->tallies, report);
    for (EACH (Region, region, pair->regions))
      NUMBERS (set_outline (append_object (regions, "name", region->name), region->outline),
               "rim_from_px lens_from_px face_from_px", region->rim_from_px, region->lens_from_px,
               region->face_from_px);
  }
}

static JsonObject *
describe_report (const Report *report)
{
  static const char *const kinds[] = {
      [BACKDROP_FILE] = "file", [BACKDROP_FRAME] = "frame", [BACKDROP_REBUILT] = "rebuilt"};
  const Options *options = report->options;
  const Footage *footage = report->footage;
  JsonObject *root = NUMBERS (json_object_new (), "version", FORMAT_VERSION);
  JsonObject *backdrop = add_source (root, "backdrop", footage->backdrop);
  JsonObject *against = footage->against ? add_source (root, "against", footage->against) : NULL;

  json_object_set_string_member (backdrop, "source", kinds[footage->backdrop_kind]);
  NUMBERS (backdrop, "time_s",
           footage->backdrop_kind == BACKDROP_FRAME ? footage->backdrop->time_s : NAN);
  add_source (root, "capture", footage->capture);
  if (against && report->other)
    add_time (against, report->other, report);
  json_object_set_string_member (root, "scene_file", options->scene_name);
  json_object_set_string_member (root, "profile", report->footage->settings.profile->value_nick);
  json_object_set_string_member (root, "offset_source", report->footage->offset_source);
  NUMBERS (root, "offset_ms scale rms ink_share", 1000 * footage->offset_s, report->scale,
           comparison_score (report->comparison), report->ink_share);
  json_object_set_string_member (root, "reason", report->why_no_look);
  set_numbers (root, "max_rms max_lag_ms max_motion_error max_dropped", options->limits,
               G_N_ELEMENTS (options->limits));
  json_object_set_boolean_member (root, "passed", report->failures->len == 0);
  add_error (root, report->comparison->tallies, report);
  add_time (root, report->capture, report);
  add_spread (root, "lag_ms", report->lag_ms);
  add_spread (root, "render_ms", report->render_ms);

  JsonArray *motions = add_array (root, "motions"), *warnings = add_array (root, "warnings");

  if (report->fit)
    add_fit (root, motions, report);
  for (guint i = 0; i < report->warnings->len; i++)
    json_array_add_string_element (warnings, report->warnings->pdata[i]);
  add_worst (add_array (root, "worst"), report);
  return root;
}

static JsonObject *
describe_frame (const Report *report, guint frame)
{
  const Moment *moment = recording_at (report->capture, frame);
  const FrameResult *result = &report->comparison->frames[frame];
  JsonObject *object =
      NUMBERS (json_object_new (), "time_s dropped_before maximum lag_ms render_ms", moment->time_s,
               moment->n_dropped, result->maximum, moment->lag_ms, result->render_ms);
  JsonObject *rms = add_object (object, "rms");

  json_object_set_boolean_member (object, "repeated", moment->is_repeat);
  for (int zone = 0; zone < report_count_zones (report); zone++)
    NUMBERS (rms, zone_names[zone], result->rms[zone]);
  return object;
}

/* Takes `object`. */
static GString *
append_json (GString *text, JsonObject *object, gboolean pretty)
{
  g_autoptr (JsonNode) node = json_node_new (JSON_NODE_OBJECT);

  json_node_take_object (node, object);

  g_autofree char *json = json_to_string (node, pretty);

  return g_string_append (text, json);
}

/* As nodes, a long recording's frames would fill the memory, so they are written one by one in
 * place of the root's closing brace. */
GString *
report_as_json (const Report *report)
{
  GString *text = append_json (g_string_new (NULL), describe_report (report), TRUE);

  g_string_append (g_string_truncate (text, text->len - strlen ("\n}")), ",\n  \"frames\" : [");
  for (guint i = 0; i < report->capture->moments->len; i++)
    append_json (g_string_append (text, i ? ",\n    " : "\n    "), describe_frame (report, i),
                 FALSE);
  return g_string_append (text, "\n  ]\n}\n");
}
