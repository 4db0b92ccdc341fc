/* SPDX-License-Identifier: LGPL-2.1-or-later */
#include "model/profiles.h"

const GlassProfileRow glass_profiles[GLASS_N_PROFILES] = {
    [GLASS_PROFILE_REFINED] = {"refined", "iOS 27, by Apple's own steps", &glass_in_app_ios27,
                               glass_ios27_steps, .press_glow_fraction = 1},
    [GLASS_PROFILE_MEASURED] = {"measured", "The calibration study's equations as published",
                                &glass_in_app_study, glass_ios27_steps, .study_formulas = TRUE,
                                .press_glow_fraction = 1},
    /* The clear gain is a third party's reading, the dim is Apple's advice, and the glow is
     * authored. */
    [GLASS_PROFILE_LEGACY] = {"legacy", "The analytic model that came before the study",
                              &glass_in_app_analytic, glass_ios27_steps, .analytic_optics = TRUE,
                              .study_formulas = TRUE, .clear_gain = 1.62f, .clear_dim = 0.35f,
                              .press_gain = 0.06f, .press_glow_fraction = 0.2f},
    [GLASS_PROFILE_IOS26] = {"ios26", "iOS 26: the earlier release", &glass_in_app_ios26,
                             glass_ios26_steps, .press_glow_fraction = 1},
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
