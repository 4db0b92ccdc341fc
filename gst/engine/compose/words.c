/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "compose/words.h"

/* Authored: this many matching words in a row are taken as the same text. */
#define SURE_RUN 3
/* Authored: a word begins to grow once this much of it is on a lens. */
#define GROWS_FROM 0.5f

static gboolean
begins_line (const GlassWordList *list, int index)
{
  return index == 0 || index == list->n_words ||
         list->words[index].rect.y != list->words[index - 1].rect.y;
}

gboolean
glass_words_match (GlassWordList *old, const GlassContentRequest *from, GlassWordList *new,
                   const GlassContentRequest *to)
{
  int n = old->n_words = glass_label_list_words (from, old->words);
  int m = new->n_words = glass_label_list_words (to, new->words);
  /* The length of the longest common subsequence, from each pair of words on. */
  guint8 common[GLASS_MAX_WORDS + 1][GLASS_MAX_WORDS + 1] = {{0}};
  gboolean is_sure = FALSE;

  for (int i = n - 1; i >= 0; i--)
    for (int j = m - 1; j >= 0; j--)
      common[i][j] = old->words[i].hash == new->words[j].hash
                         ? common[i + 1][j + 1] + 1
                         : MAX (common[i + 1][j], common[i][j + 1]);
  memset (old->partners, -1, sizeof old->partners);
  memset (new->partners, -1, sizeof new->partners);
  for (int i = 0, j = 0, run = 0; i < n && j < m;) {
    run = old->words[i].hash == new->words[j].hash ? run + 1 : 0;
    if (run > 0) {
      old->partners[i] = j;
      new->partners[j++] = i++;
      is_sure |= run >= SURE_RUN || (begins_line (old, i) && begins_line (old, i - run));
    } else if (common[i + 1][j] >= common[i][j + 1]) {
      i++;
    } else {
      j++;
    }
  }
  return common[0][0] > 0 && (is_sure || 2 * common[0][0] >= MIN (n, m));
}

/* From the label's px to its image's. */
static GlassRect
in_image (const GlassWordList *list, int index)
{
  GlassRect rect = list->words[index].rect;

  return (GlassRect){
      list->sprite.image->width / 2.0f + (rect.x - list->size.width / 2) * list->density,
      list->sprite.image->height / 2.0f + (rect.y - list->size.height / 2) * list->density,
      rect.width * list->density, rect.height * list->density};
}

static GlassRect
in_frame (const GlassSprite *sprite, GlassRect pixels)
{
  float zoom = sprite->rect.width / sprite->image->width;

  return (GlassRect){sprite->rect.x + pixels.x * zoom, sprite->rect.y + pixels.y * zoom,
                     pixels.width * zoom, pixels.height * zoom};
}

/* The image is cut halfway between words, so that its pieces together are the whole of it. */
static GlassBox
piece_of (const GlassWordList *list, int index)
{
  GlassBox box = {0, 0, list->sprite.image->width, list->sprite.image->height};
  GlassRect own = in_image (list, index);

  for (int i = 0; i < list->n_words; i++) {
    GlassRect other = in_image (list, i);

    if (other.y < own.y)
      box.y0 = MAX (box.y0, lrintf (own.y));
    else if (other.y > own.y)
      box.y1 = MIN (box.y1, lrintf (other.y));
    else if (other.x < own.x)
      box.x0 = MAX (box.x0, lrintf ((other.x + other.width + own.x) / 2));
    else if (other.x > own.x)
      box.x1 = MIN (box.x1, lrintf ((own.x + own.width + other.x) / 2));
  }
  return box;
}

/* The word with those that touch it, as Han characters and the halves of "well-known" do. */
static GlassRect
with_touching (const GlassWordList *list, int index)
{
  GlassRect run = in_image (list, index);

  for (int step = -1; step <= 1; step += 2)
    for (int i = index + step; i >= 0 && i < list->n_words; i += step) {
      GlassRect other = in_image (list, i), both = glass_rect_union (run, other);

      if (other.y != in_image (list, index).y || both.width > run.width + other.width + 0.5f)
        break;
      run = both;
    }
  return run;
}

/* `whole` is where the label would lie to put the word in its place. */
static void
add_word (GlassComposer *composer, const GlassWordList *list, int index, const GlassSprite *whole,
          float opacity)
{
  GlassBox box = piece_of (list, index);
  GlassRect rect = in_frame (whole, (GlassRect){box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0});

  if (opacity <= 0 || glass_box_is_empty (box))
    return;
  if (list->lens) {
    GlassRect word = in_frame (whole, with_touching (list, index));
    float growth =
        (glass_material_zoom (&list->lens->settings) - 1) *
        glass_smoothstep (GROWS_FROM, 1, glass_rect_fraction_within (word, list->lens->outline));

    rect = (GlassRect){rect.x + growth * (rect.x - word.x - word.width / 2),
                       rect.y + growth * (rect.y - word.y - word.height / 2),
                       (1 + growth) * rect.width, (1 + growth) * rect.height};
  }

  GlassContentRequest crop = {GLASS_CONTENT_CROP, "", .whole = whole->image,
                              .whole_id = whole->image->id, .crop = box};

  glass_composer_add_sprite (composer, (GlassSprite){glass_composer_fetch (composer, &crop), rect,
                                                     whole->opacity * opacity, whole->clips});
}

void
glass_words_add_in_place (GlassComposer *composer, const GlassWordList *list)
{
  for (int i = 0; i < list->n_words; i++)
    add_word (composer, list, i, &list->sprite, 1);
}

/* Adds a label's words, each moved by the fraction `away` towards its partner. A word with no
 * partner moves with the last one before it that has one. */
static void
add_words (GlassComposer *composer, const GlassWordList *list, const GlassWordList *other,
           float away, gboolean adds_shared, gboolean is_rtl, GlassRect body)
{
  int leader = 0;

  while (list->partners[leader] < 0)
    leader++;
  for (int i = 0; i < list->n_words; i++) {
    gboolean is_shared = list->partners[i] >= 0;

    leader = is_shared ? i : leader;

    GlassRect here = in_frame (&list->sprite, in_image (list, leader));
    GlassRect there = in_frame (&other->sprite, in_image (other, list->partners[leader]));
    GlassSprite moved = list->sprite;

    moved.rect.x += away * (there.x - here.x + (is_rtl ? there.width - here.width : 0));
    moved.rect.y += away * (there.y - here.y + (there.height - here.height) / 2);

    float inside = glass_rect_fraction_within (in_frame (&moved, in_image (list, i)), body);

    add_word (composer, list, i, &moved,
              is_shared ? adds_shared : list->opacity * glass_smoothstep (0.8f, 1, inside));
  }
}

void
glass_words_add (GlassComposer *composer, const GlassWordList *old, const GlassWordList *new,
                 float progress, gboolean is_rtl, GlassRect body)
{
  add_words (composer, old, new, progress, FALSE, is_rtl, body);
  add_words (composer, new, old, 1 - progress, TRUE, is_rtl, body);
}
