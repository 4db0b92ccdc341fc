/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "content/typesetter.h"

#include <pango/pangocairo.h>

#include "content/debug.h"
#include "content/font.h"
#include "content/fonts.h"
#include "model/legibility.h"

/* Authored. The cache has two generations, each for this many bytes of text. */
#define GENERATION_BYTES (48 << 10)
#define ENTRY_OVERHEAD_BYTES 16
#define MAX_FONT_PX 2048.0f
#define MAX_MARKUP_ZOOM 4
/* Each number with tabular digits is a run of its own, and Pango is slow with many runs. */
#define MAX_SEPARATE_NUMBERS 16

typedef struct {
  char *text, *font_desc;
  PangoLanguage *language; /* May be NULL. */
  int weight;
  gboolean caps_weight, is_markup;
  float width, height; /* The room in units, or 0. */
  GlassTypeset typeset;
} Entry;

static struct {
  GMutex lock;
  guint n_holders;
  PangoContext *context; /* Made for the first label: finding the fonts takes a while. */
  GHashTable *young, *old;
  gsize young_bytes;
} typesetter;

static guint
hash_entry (gconstpointer key)
{
  const Entry *entry = key;

  return g_str_hash (entry->text) + 31 * g_str_hash (entry->font_desc ?: "") +
         g_double_hash (&(double){entry->width + entry->height});
}

static gboolean
entries_are_equal (gconstpointer first, gconstpointer second)
{
  const Entry *a = first, *b = second;

  return a->language == b->language && a->weight == b->weight && a->caps_weight == b->caps_weight &&
         a->is_markup == b->is_markup && a->width == b->width && a->height == b->height &&
         g_str_equal (a->text, b->text) && g_strcmp0 (a->font_desc, b->font_desc) == 0;
}

static void
free_entry (gpointer data)
{
  Entry *entry = data;

  glass_lines_clear (&entry->typeset.lines);
  g_free (entry->typeset.unknown_family);
  g_free (entry->text);
  g_free (entry->font_desc);
  g_free (entry);
}

static void
start_generation (void)
{
  g_clear_pointer (&typesetter.old, g_hash_table_unref);
  typesetter.old = typesetter.young;
  typesetter.young = g_hash_table_new_full (hash_entry, entries_are_equal, free_entry, NULL);
  typesetter.young_bytes = 0;
}

static void
open_fonts (void)
{
  /* The default map belongs to one thread, and streaming threads come and go. */
  g_autoptr (PangoFontMap) fonts = pango_cairo_font_map_new ();
  cairo_font_options_t *options = cairo_font_options_create ();

  /* Video has no subpixel order, and hinting would not scale. */
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  typesetter.context = pango_font_map_create_context (fonts);
  pango_cairo_context_set_font_options (typesetter.context, options);
  pango_cairo_context_set_resolution (typesetter.context, 72); /* A point in markup is a unit. */
  pango_context_set_round_glyph_positions (typesetter.context, FALSE);
  cairo_font_options_destroy (options);
  start_generation ();
  start_generation ();
}

void
glass_fonts_hold (void)
{
  g_mutex_lock (&typesetter.lock);
  typesetter.n_holders++;
  g_mutex_unlock (&typesetter.lock);
}

void
glass_fonts_release (void)
{
  g_mutex_lock (&typesetter.lock);
  if (--typesetter.n_holders == 0) {
    g_clear_pointer (&typesetter.young, g_hash_table_unref);
    g_clear_pointer (&typesetter.old, g_hash_table_unref);
    g_clear_object (&typesetter.context);
  }
  g_mutex_unlock (&typesetter.lock);
}

/* Without the spaces around each line, or blank lines at either end. */
static char *
trim (const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  for (char **line = lines; *line; line++)
    g_strstrip (*line);
  return g_strstrip (g_strjoinv ("\n", lines));
}

/* Notes colours, and keeps sizes within what Pango's 32 bits can count. Never removes anything. */
static gboolean
inspect_attribute (PangoAttribute *attribute, gpointer data)
{
  const int largest = MAX_MARKUP_ZOOM * GLASS_UNITS_PER_EM * PANGO_SCALE;
  GlassTypeset *typeset = data;
  PangoAttrType type = attribute->klass->type;

  if (type == PANGO_ATTR_SIZE || type == PANGO_ATTR_ABSOLUTE_SIZE) {
    ((PangoAttrSize *) attribute)->size = MIN (((PangoAttrSize *) attribute)->size, largest);
  } else if (type == PANGO_ATTR_RISE || type == PANGO_ATTR_LETTER_SPACING) {
    ((PangoAttrInt *) attribute)->value =
        CLAMP (((PangoAttrInt *) attribute)->value, -largest, largest);
  } else if (type == PANGO_ATTR_SCALE) {
    ((PangoAttrFloat *) attribute)->value =
        MIN (((PangoAttrFloat *) attribute)->value, MAX_MARKUP_ZOOM);
  } else if (type == PANGO_ATTR_FOREGROUND) {
    PangoColor color = ((PangoAttrColor *) attribute)->color;

    typeset->shortfall = fmaxf (
        typeset->shortfall, 1 - glass_color_luminance ((color.red >> 8) << 16 |
                                                       (color.green & 0xff00) | color.blue >> 8));
  } else if (type == PANGO_ATTR_FONT_DESC) {
    PangoFontDescription *font = ((PangoAttrFontDesc *) attribute)->desc;

    if (pango_font_description_get_size (font) > largest)
      pango_font_description_set_size (font, largest);
  }
  typeset->has_colors |= pango_attribute_as_color (attribute) != NULL;
  return FALSE;
}

/* Digits of one width keep a time or a score still as it changes. Only numbers get the feature,
 * because in some fonts it also widens hyphens and spaces. */
static void
make_digits_tabular (PangoAttrList *attributes, const char *text)
{
  int n_numbers = 0;

  for (const char *c = text; *c && n_numbers < MAX_SEPARATE_NUMBERS; c = g_utf8_next_char (c)) {
    if (!g_unichar_isdigit (g_utf8_get_char (c)))
      continue;

    PangoAttribute *tabular = pango_attr_font_features_new ("tnum");

    tabular->start_index = c - text;
    while (g_unichar_isdigit (g_utf8_get_char (g_utf8_next_char (c))) ||
           (c[1] == ':' && g_ascii_isdigit (c[2])))
      c = g_utf8_next_char (c);
    if (++n_numbers < MAX_SEPARATE_NUMBERS)
      tabular->end_index = g_utf8_next_char (c) - text;
    pango_attr_list_insert_before (attributes, tabular);
  }
}

static void
set_text (PangoLayout *layout, Entry *entry)
{
  g_autofree char *trimmed = trim (entry->text), *plain = NULL;
  g_autoptr (PangoAttrList) attributes = NULL;

  if (!entry->is_markup || !pango_parse_markup (trimmed, -1, 0, &attributes, &plain, NULL, NULL))
    attributes = pango_attr_list_new ();
  pango_attr_list_filter (attributes, inspect_attribute, &entry->typeset);
  if (entry->language)
    pango_attr_list_insert_before (attributes, pango_attr_language_new (entry->language));
  make_digits_tabular (attributes, plain ? plain : trimmed);
  pango_layout_set_text (layout, plain ? plain : trimmed, -1);
  pango_layout_set_attributes (layout, attributes);
}

static void
set_font (PangoLayout *layout, Entry *entry)
{
  PangoFontMap *fonts = pango_context_get_font_map (typesetter.context);
  g_autoptr (PangoFontDescription) font = glass_font_parse (fonts, entry->font_desc);
  GlassTypeset *typeset = &entry->typeset;

  typeset->font_size = pango_units_to_double (pango_font_description_get_size (font));
  typeset->is_sized_in_px = pango_font_description_get_size_is_absolute (font);
  if (!glass_font_is_installed (fonts, font))
    typeset->unknown_family = g_strdup (pango_font_description_get_family (font));
  if (entry->weight &&
      (!entry->font_desc ||
       (entry->caps_weight && entry->weight < (int) pango_font_description_get_weight (font))))
    pango_font_description_set_weight (font, entry->weight);
  pango_font_description_set_size (font, GLASS_UNITS_PER_EM * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
}

static void
inspect_glyphs (GlassTypeset *typeset)
{
  for (guint i = 0; i < typeset->lines.lines->len; i++)
    for (GSList *run = glass_lines_at (&typeset->lines, i)->line->runs; run; run = run->next) {
      const PangoGlyphString *glyphs = ((PangoLayoutRun *) run->data)->glyphs;

      for (const PangoGlyphInfo *info = glyphs->glyphs; info < glyphs->glyphs + glyphs->num_glyphs;
           info++) {
        typeset->has_colors |= info->attr.is_color;
        if (info->glyph & PANGO_GLYPH_UNKNOWN_FLAG && !typeset->missing)
          typeset->missing = info->glyph & ~PANGO_GLYPH_UNKNOWN_FLAG;
      }
    }
  typeset->is_rtl = glass_lines_at (&typeset->lines, 0)->line->resolved_dir == PANGO_DIRECTION_RTL;
}

static Entry *
new_entry (const Entry *key)
{
  Entry *entry = g_memdup2 (key, sizeof *key);
  PangoLayout *layout = pango_layout_new (typesetter.context);

  entry->text = g_strdup (key->text);
  entry->font_desc = g_strdup (key->font_desc);
  set_text (layout, entry);
  set_font (layout, entry);
  glass_lines_init (&entry->typeset.lines, layout, key->width, key->height);
  inspect_glyphs (&entry->typeset);
  GST_DEBUG ("Typeset \"%s\" in %u lines at %.0f %%", key->text, entry->typeset.lines.lines->len,
             100 * entry->typeset.lines.shrink);
  return entry;
}

static const GlassTypeset *
look_up (const Entry *key)
{
  Entry *entry = g_hash_table_lookup (typesetter.young, key);

  if (entry)
    return &entry->typeset;
  if (!g_hash_table_steal_extended (typesetter.old, key, (gpointer *) &entry, NULL))
    entry = new_entry (key);
  if (typesetter.young_bytes > GENERATION_BYTES)
    start_generation ();
  typesetter.young_bytes += strlen (key->text) + ENTRY_OVERHEAD_BYTES;
  g_hash_table_add (typesetter.young, entry);
  return &entry->typeset;
}

const GlassTypeset *
glass_typesetter_lock (const GlassContentRequest *request, float *px_per_unit)
{
  Entry key = {
      (char *) request->source,
      (char *) request->font_desc,
      pango_language_from_string (glass_has_text (request->language) ? request->language : NULL),
      request->weight,
      request->caps_weight,
      request->is_markup};

  g_mutex_lock (&typesetter.lock);
  if (!typesetter.context)
    open_fonts ();

  const GlassTypeset *typeset = look_up (&key);
  float font_px = typeset->font_size <= 0   ? request->font_pt * request->scale
                  : typeset->is_sized_in_px ? typeset->font_size
                                            : typeset->font_size * request->scale;

  *px_per_unit = CLAMP (font_px * (request->shrink ?: 1), 1, MAX_FONT_PX) / GLASS_UNITS_PER_EM;

  GlassSize room = request->kind == GLASS_CONTENT_LABEL
                       ? (GlassSize){request->width, request->height}
                       : request->wrap;

  if (room.width == 0)
    return typeset;
  key.width = room.width / *px_per_unit;
  key.height = room.height / *px_per_unit;
  typeset = look_up (&key);
  *px_per_unit *= typeset->lines.shrink;
  return typeset;
}

void
glass_typesetter_unlock (void)
{
  g_mutex_unlock (&typesetter.lock);
}
