// SPDX-License-Identifier: LGPL-2.1-or-later
// The shaders are written in GLSL ES 1.00. This goes before each, for the versions that renamed
// its keywords.
//
// Each asks for highp: mediump has 11 bits, too few to tell one column of a frame from the next.
// For the same reason none uses gl_FragCoord, which is mediump in GLSL ES 1.00.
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
