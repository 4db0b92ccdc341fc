/* Working memory that only grows, so that a steady stream of frames allocates nothing. */
#pragma once

#include <glib.h>

/* Zero-initialise it. */
typedef struct {
  gpointer memory;
  gsize size;
} GlassRoom;

static inline void
glass_room_clear (GlassRoom *room)
{
  g_aligned_free (room->memory);
  *room = (GlassRoom){0};
}

/* What the room held is lost if it has to grow. */
static inline gpointer
glass_room_reserve (GlassRoom *room, gsize size)
{
  if (size > room->size) {
    glass_room_clear (room);
    room->size = size + size / 4;
    room->memory = g_aligned_alloc0 (1, room->size, 64);
  }
  return room->memory;
}
