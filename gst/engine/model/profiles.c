/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "model/profiles.h"

/* Fitted to a simulator's tinted glass over greys. */
#define IOS27_TINT .tint_gain = 0.805f, .tint_levels = -11

const GlassProfileRow glass_profiles[GLASS_N_PROFILES] = {
    [GLASS_PROFILE_REFINED] = {"refined", "iOS 27: the best fit to all the device evidence",
                               &glass_in_app_ios27, glass_ios27_outline, IOS27_TINT,
                               .press_glow_fraction = 1},
    [GLASS_PROFILE_MEASURED] = {"measured", "The calibration study's equations as published",
                                &glass_in_app_study, glass_ios27_outline, .study_formulas = TRUE,
                                IOS27_TINT, .press_glow_fraction = 1},
    /* The clear gain is a third party's reading, the dim is Apple's advice, and the glow is
     * authored. */
    [GLASS_PROFILE_LEGACY] = {"legacy", "The analytic model that came before the study",
                              &glass_in_app_analytic, glass_ios27_outline, .analytic_optics = TRUE,
                              .study_formulas = TRUE, .clear_gain = 1.62f, .clear_dim = 0.35f,
                              IOS27_TINT, .press_gain = 0.06f, .press_glow_fraction = 0.2f},
    /* The clear tone and the tint are fitted to simulator screenshots. */
    [GLASS_PROFILE_IOS26] = {"ios26", "iOS 26: the earlier release", &glass_in_app_ios26,
                             glass_ios26_outline, .clear_black = 18.6f, .clear_gain = 1.042f,
                             .tint_gain = 0.92f, .tint_levels = -13, .press_glow_fraction = 1},
};

GType
glass_profile_get_type (void)
{
  static GEnumValue values[GLASS_N_PROFILES + 1];
  static gsize type;

  if (g_once_init_enter (&type)) {
    for (int i = 0; i < GLASS_N_PROFILES; i++)
      values[i] = (GEnumValue){i, glass_profiles[i].description, glass_profiles[i].name};
    g_once_init_leave (&type, g_enum_register_static ("GstGlassProfile", values));
  }
  return type;
}
