/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The process keeps one font map, for as long as something holds it. */
#pragma once

/* The fonts are looked for again once nothing holds them. */
void glass_fonts_hold (void);
void glass_fonts_release (void);
