// SPDX-License-Identifier: LGPL-2.1-or-later
// This goes before each shader. They are written in GLSL ES 1.00, and later versions renamed its
// keywords.
#if __VERSION__ >= 130
#define texture2D texture
#ifdef VERTEX
#define attribute in
#define varying out
#else
#define varying in
#define gl_FragColor colour_out
out highp vec4 colour_out;
#endif
#endif

// mediump has 11 bits, too few to tell one column of a frame from the next.
#ifdef GL_ES
precision highp float;
precision highp sampler2D;
#endif

// The fragment's place in px. gl_FragCoord will not do, since it is mediump in GLSL ES 1.00.
varying vec2 position;
