/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The part of vector.h that is particular to x86, at any width. */
#pragma once

#include <immintrin.h>

#if GLASS_VECTOR_BITS == 128
#include "cpu/simd/vector-sse4.h"
#elif GLASS_VECTOR_BITS == 512
#include "cpu/simd/vector-avx512.h"
#else
#include "cpu/simd/vector-avx2.h"
#endif

#define add OP (add_epi16)
#define sub OP (sub_epi16)
#define times_low OP (mullo_epi16)
#define add_clamped OP (adds_epi16)
#define sub_clamped OP (subs_epi16)
#define sub_floored OP (subs_epu16)
#define times OP (mulhi_epu16)
#define times_signed OP (mulhi_epi16)
#define scale OP (mulhrs_epi16)
#define mean OP (avg_epu16)
#define min OP (min_epi16)
#define max OP (max_epi16)
#define shift_up OP (slli_epi16)
#define shift_down OP (srli_epi16)
#define splat(value) OP (set1_epi16) ((short) (value))
#define min_pairs(a, b) ((Pairs) OP (min_epi32) ((Vector) (a), (Vector) (b)))
#define max_pairs(a, b) ((Pairs) OP (max_epi32) ((Vector) (a), (Vector) (b)))
/* These three work within each 16 bytes. An index of 128 or more gives 0. */
#define zip_low OP (unpacklo_epi16)
#define zip_high OP (unpackhi_epi16)
#define pick_bytes OP (shuffle_epi8)
