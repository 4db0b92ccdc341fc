/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "cues/captions.h"

#include "content/arrange.h"
#include "content/label.h"
#include "controls/controls.h"
#include "model/legibility.h"
#include "model/material.h"
#include "model/place.h"

/* All authored. The glass forms and leaves in this time, and stays through a gap this short. */
#define FORM_S 0.2
#define LONGEST_HOLD (GST_SECOND / 4)
/* A caption that was shown for less than this is left out of the animation, to bound a frame's
 * work. */
#define SHORTEST_STATE (20 * GST_MSECOND)
/* Automatic captions join their cues with ones as short as this. They are not cut into pages. */
#define SHORTEST_PAGED (50 * GST_MSECOND)
#define ACCENT_ON_DARK 0xffd60a
#define ACCENT_ON_LIGHT 0x0040c0
/* A speaker's colour is brought to at least this luminance on dark glass, and at most this on
 * light. */
#define LEAST_ON_DARK 0.4f
#define MOST_ON_LIGHT 0.08f
#define SPEAKER "foreground=\"#"
/* In ems. The lens reaches LENS_REACH beside its word, and the spaces widen to make room. On a
 * single line it stands out of the glass, as on a tab bar. It widens the word by up to LENS_GROWTH.
 */
#define LENS_REACH 0.6f
#define LENS_HEIGHT 3.1f
#define LENS_NARROWEST 0.7f /* Of its height. */
#define LENS_HEIGHT_AMONG_LINES 1.5f
#define LENS_GROWTH 0.45f
#define LENS_MAX_ZOOM 1.15f
#define LENS_GAP "letter_spacing=\"7000\""
#define LENS_TINT 0x18ffffff /* A dark face gives the lens little to bend. */
/* The lens starts to move this early, so that it is on a word while that is said. */
#define LENS_LEAD (80 * (GstClockTimeDiff) GST_MSECOND)
#define LENS_BITS (GLASS_RECTANGLE_BITS | GLASS_BIT (ZOOM))

/* Edits at this time, long before any frame, set the state that the recent cues start from. */
#define LONG_AGO_S (-1e12)
/* An edit of a label with the default duration makes the glass spring to its new size. */
#define DEFAULT_DURATION (-1)

/* The usual place of captions, or the one at the top, with its cues of the last moments. */
typedef struct {
  const char *name, *lens_name;
  GlassSettings glass;
  GPtrArray *cues;
  const GlassCaptionStyle *style;
  GlassScene *scene;
  gboolean is_crowded;
} Place;

/* What a place shows from one change to the next. */
typedef struct {
  GstClockTimeDiff since;
  GlassCueLabel label;
  gboolean is_held; /* It is a short gap, so the state before it stays. */
} State;

static gboolean
is_repeated (const GlassCue **shown, guint n_shown, const GlassCue *cue)
{
  for (guint i = 0; i < n_shown; i++)
    if (g_string_equal (shown[i]->text, cue->text))
      return TRUE;
  return FALSE;
}

static gboolean
has_white_ink (const GlassSettings *glass)
{
  return glass_material_ink (
             &(GlassMaterialParams){glass, .darkness = glass->dark != 0, .has_ink = TRUE}) > 0;
}

/* Makes the speakers' colours legible on the glass, in place. Only they match SPEAKER: text has its
 * quotes escaped, and the accent is written with single ones. */
static void
adapt_colors (char *markup, gboolean is_on_dark)
{
  while ((markup = strstr (markup, SPEAKER))) {
    char *end, *digits = markup += strlen (SPEAKER);
    guint32 color = 0xff000000 | g_ascii_strtoull (digits, &end, 16);

    if (end != digits + 6 || *end != '"')
      continue;
    while (is_on_dark ? glass_color_luminance (color) < LEAST_ON_DARK
                      : glass_color_luminance (color) > MOST_ON_LIGHT)
      color = glass_color_lerp (color, is_on_dark ? 0xffffffff : 0xff000000, 0.05);
    g_snprintf (digits, 7, "%06x", color & 0xffffff);
    *end = '"';
  }
}

/* Cues that overlap share the glass, with the earliest at the top. If they are too many or too long
 * for one label, the earliest give way. */
static State
state_at (Place *place, GstClockTimeDiff time)
{
  const GlassCaptionStyle *style = place->style;
  gboolean is_on_dark = has_white_ink (&place->glass);
  g_autofree char *accent =
      g_strdup_printf ("foreground='#%06x'", (place->glass.accent_color
                                                  ?: is_on_dark ? ACCENT_ON_DARK
                                                                : ACCENT_ON_LIGHT) &
                                                 0xffffff);
  const GlassCue *shown[GLASS_MAX_CUES_SHOWN];
  State state = {G_MININT64 / 2, {g_string_new (NULL)}};
  GstClockTimeDiff next = GLASS_CUE_OPEN;
  guint n_shown = 0, length = 0;

  for (guint i = place->cues->len; i-- > 0;) {
    const GlassCue *cue = place->cues->pdata[i];

    if (cue->start > time) {
      next = cue->start;
    } else if (cue->end <= time) {
      state.since = MAX (state.since, cue->end);
    } else if (n_shown == GLASS_MAX_CUES_SHOWN) {
      place->is_crowded = TRUE;
    } else if (!is_repeated (shown, n_shown, cue) &&
               (length += cue->text->len) <= GLASS_MAX_LABEL_BYTES) {
      shown[n_shown++] = cue;
    }
  }
  state.is_held = n_shown == 0 && next <= state.since + LONGEST_HOLD;
  while (n_shown-- > 0) {
    GlassCuePage page = glass_cue_page_at (shown[n_shown], time, style->max_words,
                                           style->highlight != GLASS_HIGHLIGHT_NONE);

    state.since = MAX (state.since, page.since);
    glass_cue_print (shown[n_shown], page, accent,
                     style->highlight == GLASS_HIGHLIGHT_LENS ? LENS_GAP : NULL, &state.label);
  }
  adapt_colors (state.label.markup->str, is_on_dark);
  return state;
}

static void
add_edits (GlassScene *scene, const char *glass, double time_s, GlassEasing easing,
           GlassPropertySet properties, const GlassSettings *values)
{
  glass_scene_add_edits (scene,
                         (GlassEdit){glass, GLASS_SOURCE_SCENE, .time_s = time_s, .easing = easing},
                         properties, values);
}

static void
add_presence (GlassScene *scene, const char *glass, double time_s, double presence)
{
  add_edits (scene, glass, time_s, (GlassEasing){GLASS_EASE_SMOOTH, .duration_s = FORM_S},
             GLASS_BIT (PRESENCE), &(GlassSettings){.presence = presence});
}

/* `start` and `end` are on the cues' clock. */
static void
add_lifetime (GlassScene *scene, const char *glass, GlassSettings values)
{
  values.start += values.start < 0 ? 0 : (double) GLASS_CUE_SCENE_OFFSET / GST_SECOND;
  values.end += values.end < 0 ? 0 : (double) GLASS_CUE_SCENE_OFFSET / GST_SECOND;
  add_edits (scene, glass, LONG_AGO_S, (GlassEasing){0}, GLASS_LIFETIME_BITS, &values);
}

/* Gives the lens the rectangle around the spoken word, where its caption comes to rest. */
static gboolean
place_lens (const Place *place, const GlassSettings *caption, const GlassCueLabel *label,
            GlassSettings *lens)
{
  const GlassFrameParams *frame = &place->style->frame;
  GlassPose pose = {.settings = *caption};
  GlassArrangement arrangement;
  GlassRect slots[GLASS_N_SLOTS];

  if (label->spoken_from == label->spoken_to || place->style->highlight != GLASS_HIGHLIGHT_LENS)
    return FALSE;
  glass_arrangement_fit (&arrangement, caption, frame, glass_fitting_limit (caption, NULL, frame));
  pose.fitting.size = arrangement.size;
  glass_pose_place (&pose, NULL, frame);

  GlassSize size = {pose.rect.width * frame->pixel_aspect, pose.rect.height};

  if (!glass_settings_fit_content (caption))
    glass_arrangement_init (&arrangement, caption, frame, size, size);
  if (!arrangement.slots[GLASS_SLOT_LABEL].is_filled)
    return FALSE;
  glass_arrangement_place (&arrangement, size, slots);

  const GlassContentRequest *request = &arrangement.slots[GLASS_SLOT_LABEL].request;
  GlassRect word = glass_label_locate (request, label->spoken_from, label->spoken_to);
  float em_px = glass_label_measure (request).font_px;
  float height_px =
      em_px *
      (slots[GLASS_SLOT_LABEL].height < 1.5f * word.height ? LENS_HEIGHT : LENS_HEIGHT_AMONG_LINES);
  GlassRect rect = glass_rect_grow (
      word, MAX (LENS_REACH * em_px, (LENS_NARROWEST * height_px - word.width) / 2),
      MAX (height_px - word.height, 0) / 2);

  lens->x = pose.rect.x + (slots[GLASS_SLOT_LABEL].x + rect.x) / frame->pixel_aspect;
  lens->y = pose.rect.y + slots[GLASS_SLOT_LABEL].y + rect.y;
  lens->width = rect.width / frame->pixel_aspect;
  lens->height = rect.height;
  lens->zoom = MIN (1 + LENS_GROWTH * em_px / MAX (word.width, 1), LENS_MAX_ZOOM);
  return word.width > 0;
}

static void
add_place (Place *place, GstClockTimeDiff now)
{
  g_autoptr (GArray) states = g_array_new (FALSE, FALSE, sizeof (State));
  g_autoptr (GRefString) name = g_ref_string_new (place->name);
  double lens_gone_s = LONG_AGO_S; /* When the lens was last out of sight, or INFINITY. */

  for (GstClockTimeDiff time = now + LENS_LEAD;;) {
    State state = state_at (place, time);

    g_array_append_val (states, state);
    if (state.since <= now - GLASS_CUE_MEMORY)
      break;
    time = state.since - SHORTEST_STATE;
  }
  for (guint i = states->len; i-- > 0;) {
    const State *state = &g_array_index (states, State, i);
    g_autoptr (GString) markup = state->label.markup;
    g_autoptr (GRefString) text = g_ref_string_new (markup->str);
    double time_s = i == states->len - 1
                        ? LONG_AGO_S
                        : (double) (state->since + GLASS_CUE_SCENE_OFFSET) / GST_SECOND;
    GlassSettings caption = place->glass, lens;
    gboolean has_begun = state->since <= now;

    if ((state->is_held && time_s != LONG_AGO_S) || (!has_begun && !isinf (lens_gone_s)))
      continue;
    caption.label = text;
    caption.use_markup = TRUE;
    if (*text && has_begun)
      add_edits (place->scene, place->name, time_s,
                 (GlassEasing){GLASS_EASE_SMOOTH, .duration_s = DEFAULT_DURATION},
                 GLASS_BIT (LABEL) | GLASS_BIT (USE_MARKUP) | GLASS_BIT (LANGUAGE), &caption);
    if (has_begun)
      add_presence (place->scene, place->name, time_s, *text ? caption.presence : 0);

    if (place_lens (place, &caption, &state->label, &lens)) {
      GlassSceneGlass *record = glass_scene_mention (place->scene, place->lens_name, 0);
      double moves_s = MAX (time_s - (double) LENS_LEAD / GST_SECOND, LONG_AGO_S);
      GlassEasing easing = {lens_gone_s <= moves_s ? GLASS_EASE_STEP : GLASS_EASE_SPRING,
                            glass_tab_lens_init (&record->settings)};

      glass_settings_assign (
          &record->settings,
          &(GlassSettings){.source = name, .dark = caption.dark, .tint_color = LENS_TINT},
          GLASS_BIT (SOURCE) | GLASS_BIT (DARK) | GLASS_BIT (TINT_COLOR) | GLASS_BIT (PRESENCE));
      add_edits (place->scene, place->lens_name, MIN (lens_gone_s, moves_s), easing, LENS_BITS,
                 &lens);
      add_presence (place->scene, place->lens_name, time_s, caption.presence);
      lens_gone_s = INFINITY;
    } else if (isinf (lens_gone_s) && has_begun) {
      add_presence (place->scene, place->lens_name, time_s, 0);
      lens_gone_s = time_s + FORM_S;
    }
  }
  add_lifetime (place->scene, place->name, place->glass);
  if (lens_gone_s != LONG_AGO_S)
    add_lifetime (place->scene, place->lens_name, place->glass);
}

GlassScene *
glass_captions_at (const GlassCues *cues, GstClockTimeDiff now, const GlassCaptionStyle *style,
                   gboolean *is_crowded)
{
  GlassScene *scene = glass_scene_new ();
  g_autoptr (GPtrArray) own = g_ptr_array_new (), upper = g_ptr_array_new ();
  const char *tag = glass_has_text (style->glass.language) ? style->glass.language
                                                           : cues->language ?: cues->implied;
  g_autoptr (GRefString) language = tag ? g_ref_string_new (tag) : NULL;
  Place usual = {"glass0", "glass2", style->glass, own, style, scene};
  gboolean is_at_top = isnan (style->glass.y) ? glass_anchor_point (style->glass.anchor).y == 0
                                              : style->glass.y < style->frame.height / 3.0;

  for (guint i = 0; i < cues->array->len; i++) {
    GlassCue *cue = glass_cues_at (cues, i);

    if (cue->start > now + LONGEST_HOLD)
      break;
    if (cue->end > now - GLASS_CUE_MEMORY &&
        (style->max_words == 0 || cue->words->len <= style->max_words ||
         cue->end > cue->start + SHORTEST_PAGED))
      g_ptr_array_add (cue->is_at_top && !is_at_top ? upper : own, cue);
  }
  usual.glass.language = language;
  add_place (&usual, now);

  Place top = {"glass1", "glass3", usual.glass, upper, style, scene};

  if (upper->len > 0) {
    top.glass.anchor %= 3; /* The same column, in the first row. */
    top.glass.y = NAN;
    top.glass.margin = top.glass.margin < 0 ? GLASS_DEFAULT_MARGIN_PT : top.glass.margin;
    glass_settings_assign (&glass_scene_mention (scene, top.name, 0)->settings, &top.glass,
                           GLASS_STORED_BITS);
    add_place (&top, now);
  }
  *is_crowded |= usual.is_crowded || top.is_crowded;
  glass_scene_sort (scene);
  return scene;
}

GlassScene *
glass_captions_plain (const GlassSettings *glass)
{
  GlassScene *scene = glass_scene_new ();

  add_presence (scene, "glass0", LONG_AGO_S,
                glass_has_text (glass->label) || glass_has_text (glass->sublabel) ? glass->presence
                                                                                  : 0);
  add_lifetime (scene, "glass0", *glass);
  return scene;
}

gboolean
glass_captions_equal (const GlassScene *a, const GlassScene *b)
{
  gboolean are_equal = a->glasses->len == b->glasses->len && glass_edits_equal (a->edits, b->edits);

  for (guint i = 0; are_equal && i < a->glasses->len; i++)
    are_equal = !glass_settings_compare (&glass_scene_glass (a, i)->settings,
                                         &glass_scene_glass (b, i)->settings);
  return are_equal;
}
