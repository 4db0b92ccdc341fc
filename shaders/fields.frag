// Copies one field of interlaced video. The rows between are made from their neighbours or, to
// weave the field back into its frame, left alone.
#ifdef GL_ES
precision highp float;
precision highp sampler2D;
#endif

varying vec2 position;
uniform sampler2D source;
uniform vec2 source_size;
uniform vec2 field_rows; // The first and the last.
uniform bool weave;

vec4 pixel_at (float row)
{
  vec2 pixel = vec2 (floor (position.x), clamp (row, field_rows.x, field_rows.y));

  return texture2D (source, (pixel + 0.5) / source_size);
}

void main ()
{
  float row = floor (position.y), away = mod (row + field_rows.x, 2.0);

  if (weave && away > 0.5)
    discard;
  gl_FragColor = (pixel_at (row - away) + pixel_at (row + away)) / 2.0;
}
