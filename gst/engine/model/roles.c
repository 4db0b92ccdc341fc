/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Blur and tone are measured on an iPhone 13 (docs/material.md names the sources), the middle of a
 * range standing for it, unless a comment says authored. Default sizes and places are authored
 * after the phone's. */
#include "model/roles.h"

/* Each is defined in gst/engine/controls. */
extern const GlassControl glass_button_control, glass_surface_control, glass_tab_bar_control,
    glass_sheet_control, glass_center_control, glass_text_control, glass_toolbar_control,
    glass_menu_control, glass_switch_control, glass_slider_control, glass_segmented_control,
    glass_alert_control;

#define CAPSULE (-1)
#define NEAR_BOTTOM 0.88f
/* The profile gives it its face, its lens and its lines. */
#define IN_APP(kind)                                                                               \
  .face = GLASS_FACE_##kind, .lens = GLASS_LENS_IN_APP, .lines = GLASS_LINES_IN_APP

const GlassRoleRow glass_roles[GLASS_N_ROLES] = {
    [GLASS_ROLE_PILL] = {"pill", "A navigation pill or a caption", GLASS_LAYER_GLASS,
                         &glass_button_control, .width_pt = 160, .height_pt = 44,
                         .radius_pt = CAPSULE, IN_APP (CONTROL)},
    [GLASS_ROLE_BUTTON] = {"button", "A round button", GLASS_LAYER_GLASS, &glass_button_control,
                           .width_pt = 44, .height_pt = 44, .radius_pt = CAPSULE, IN_APP (CONTROL)},
    [GLASS_ROLE_TOOLBAR] = {"toolbar", "A bar of buttons", GLASS_LAYER_GLASS,
                            &glass_toolbar_control, .width_pt = 240, .height_pt = 48,
                            .place_y = NEAR_BOTTOM, .radius_pt = CAPSULE, IN_APP (BAR)},
    [GLASS_ROLE_TAB_BAR] = {"tab-bar", "A bar of tabs with an indicator", GLASS_LAYER_GLASS,
                            &glass_tab_bar_control, .width_pt = 348, .height_pt = 62,
                            .place_y = NEAR_BOTTOM, .radius_pt = CAPSULE, IN_APP (BAR)},
    [GLASS_ROLE_CLEAR] = {"clear", "Clear glass, for use over media", GLASS_LAYER_GLASS,
                          &glass_button_control, .width_pt = 300, .height_pt = 64,
                          .radius_pt = CAPSULE, .continuous_corners = TRUE,
                          .face = GLASS_FACE_CLEAR, .sigma_pt = 1 / 3.0f, .black = 32,
                          .white = 32 + 0.95f * 255, .lens = GLASS_LENS_CLEAR,
                          .lines = GLASS_LINES_CLEAR, .ink = GLASS_INK_WHITE},
    /* The line through 14 -> 67 and 197 -> 165. */
    [GLASS_ROLE_ICON] = {"icon", "A clear Home Screen icon", GLASS_LAYER_GLASS,
                         &glass_button_control, .width_pt = 64, .height_pt = 64, .radius_pt = 15,
                         .sigma_pt = 2.2f, .black = 59.5f, .white = 196.1f,
                         .lens = GLASS_LENS_BEVEL, .lines = GLASS_LINES_ICON,
                         .ink = GLASS_INK_WHITE},
    /* Authored: the icon's tone under a heavy blur. */
    [GLASS_ROLE_FOLDER] = {"folder", "A Home Screen folder", GLASS_LAYER_GLASS,
                           &glass_button_control, .width_pt = 150, .height_pt = 150,
                           .radius_pt = 31.7f, .sigma_pt = 8, .black = 59.5f, .white = 196.1f,
                           .lens = GLASS_LENS_BEVEL, .lines = GLASS_LINES_ICON,
                           .ink = GLASS_INK_WHITE},
    /* The line through 4 -> 17 and 254 -> 230. */
    [GLASS_ROLE_DOCK] = {"dock", "The Home Screen's dock", GLASS_LAYER_GLASS,
                         &glass_surface_control, .width_pt = 366, .height_pt = 96, .place_y = 0.95f,
                         .radius_pt = 43, .sigma_pt = 1.05f, .black = 13.6f, .white = 230.9f,
                         .lens = GLASS_LENS_BEVEL, .lines = GLASS_LINES_ICON,
                         .ink = GLASS_INK_WHITE},
    /* The blur is authored: on the phone, the layer under a tile is blurred already. */
    [GLASS_ROLE_TILE] = {"tile", "A Control Center tile", GLASS_LAYER_GLASS, &glass_button_control,
                         .needs_host = TRUE, .width_pt = 150, .height_pt = 150, .radius_pt = 35,
                         .sigma_pt = 1, .black = 51.1f, .white = 51.1f + 0.903f * 255,
                         .chroma = 1.58f, .lens = GLASS_LENS_BEVEL, .lines = GLASS_LINES_TILE,
                         .ink = GLASS_INK_WHITE},
    [GLASS_ROLE_TILE_ACTIVE] = {"tile-active", "A Control Center tile that is switched on",
                                GLASS_LAYER_GLASS, &glass_button_control, .needs_host = TRUE,
                                .width_pt = 70, .height_pt = 70, .radius_pt = 35, .sigma_pt = 1,
                                .black = 250, .white = 250, .chroma = 0.5f, .ink = GLASS_INK_DARK},
    /* Only 168 -> 197 is measured: the slope, the blur and the lines are authored. */
    [GLASS_ROLE_NOTIFICATION] = {"notification", "A notification card", GLASS_LAYER_GLASS,
                                 &glass_button_control, .is_card = TRUE, .width_pt = 366,
                                 .height_pt = 76, .place_y = -0.8f, .radius_pt = 20, .sigma_pt = 4,
                                 .black = 29, .white = 284, .lines = GLASS_LINES_CLEAR,
                                 .ink = GLASS_INK_WHITE},
    /* The blur is authored. */
    [GLASS_ROLE_LIVE_ACTIVITY] = {"live-activity", "A Live Activity card", GLASS_LAYER_GLASS,
                                  &glass_button_control, .is_card = TRUE, .width_pt = 366,
                                  .height_pt = 96, .place_y = 0.6f, .radius_pt = 20, .sigma_pt = 4,
                                  .black = 5, .white = 19, .ink = GLASS_INK_WHITE},
    /* The blur is authored. */
    [GLASS_ROLE_CLOCK] = {"clock", "Lock Screen digits: glass in the shape of its label",
                          GLASS_LAYER_GLASS, &glass_button_control, .shaped_by_label = TRUE,
                          .width_pt = 300, .height_pt = 110, .place_y = -0.6f, .radius_pt = 20,
                          .sigma_pt = 10, .black = 210, .white = 211, .glint = 0.05f,
                          .lines = GLASS_LINES_CLOCK},
    /* The lens and the lines are authored. */
    [GLASS_ROLE_MENU] = {"menu", "A context menu, which dims the frame around it",
                         GLASS_LAYER_GLASS, &glass_menu_control, .width_pt = 250, .height_pt = 220,
                         .radius_pt = 23.3f, .sigma_pt = 9.5f, .black = 48, .white = 110,
                         .lens = GLASS_LENS_BEVEL, .lines = GLASS_LINES_ICON,
                         .ink = GLASS_INK_WHITE, .dims_around = TRUE, .dim = 0.48f},
    /* Black, the lens and the lines are authored, as the menu's. */
    [GLASS_ROLE_PANEL] = {"panel", "The Customize sheet", GLASS_LAYER_GLASS, &glass_surface_control,
                          .width_pt = 366, .height_pt = 200, .place_y = 0.9f, .radius_pt = 23.3f,
                          .sigma_pt = 11.7f, .black = 48, .white = 180, .lens = GLASS_LENS_BEVEL,
                          .lines = GLASS_LINES_ICON, .ink = GLASS_INK_WHITE},
    [GLASS_ROLE_CONTROL_CENTER] = {"control-center", "Control Center's blurred backdrop",
                                   GLASS_LAYER_BACKDROP, &glass_center_control, .is_host = TRUE,
                                   .face = GLASS_FACE_BACKDROP, .sigma_pt = 23.2f / 3,
                                   .ink = GLASS_INK_WHITE},
    /* The next two have Control Center's tone, which is authored. */
    [GLASS_ROLE_APP_LIBRARY] = {"app-library", "The App Library's blurred backdrop",
                                GLASS_LAYER_BACKDROP, &glass_surface_control,
                                .face = GLASS_FACE_BACKDROP, .sigma_pt = 6.8f,
                                .ink = GLASS_INK_WHITE},
    [GLASS_ROLE_TODAY] = {"today", "The Today view's blurred backdrop", GLASS_LAYER_BACKDROP,
                          &glass_surface_control, .face = GLASS_FACE_BACKDROP, .sigma_pt = 9,
                          .ink = GLASS_INK_WHITE},
    [GLASS_ROLE_SPOTLIGHT] = {"spotlight", "Spotlight's heavily blurred backdrop",
                              GLASS_LAYER_BACKDROP, &glass_surface_control,
                              .face = GLASS_FACE_BACKDROP, .sigma_pt = 23.7f, .light_lift = 17,
                              .ink = GLASS_INK_WHITE},
    [GLASS_ROLE_COVER_SHEET] = {"cover-sheet", "The sheet that is pulled down from the top",
                                GLASS_LAYER_BACKDROP, &glass_sheet_control, .overhang_pt = 200,
                                .darkens_behind_cards = TRUE, .height_pt = 200, .place_y = -1,
                                .radius_pt = 142 / 3.0f, .white = 0.97f * 255,
                                .lens = GLASS_LENS_SHEET, .lines = GLASS_LINES_SHEET,
                                .ink = GLASS_INK_WHITE, .dims_around = TRUE},
    /* 1 % white. The composer adds a share of the raw frame. */
    [GLASS_ROLE_LENS] = {"lens", "The lens that a finger raises", GLASS_LAYER_LENS,
                         &glass_button_control, .width_pt = 116, .height_pt = 72,
                         .radius_pt = CAPSULE, .black = 2.55f, .white = 255,
                         .lens = GLASS_LENS_HELD, .lines = GLASS_LINES_HELD},
    [GLASS_ROLE_TEXT] = {"text", "Content with no glass", GLASS_LAYER_GLASS, &glass_text_control,
                         .is_bare = TRUE, .white = 255, .ink = GLASS_INK_WHITE},
    [GLASS_ROLE_POPUP_MENU] = {"popup-menu", "An app's menu, which grows out of its source",
                               GLASS_LAYER_GLASS, &glass_menu_control, .width_pt = 250,
                               .height_pt = 208, .radius_pt = 32, .never_adapts = TRUE,
                               IN_APP (CONTROL)},
    [GLASS_ROLE_SWITCH] = {"switch", "A switch", GLASS_LAYER_GLASS, &glass_switch_control,
                           .width_pt = 63, .height_pt = 28, .radius_pt = CAPSULE},
    [GLASS_ROLE_SLIDER] = {"slider", "A slider", GLASS_LAYER_GLASS, &glass_slider_control,
                           .width_pt = 300, .height_pt = 34},
    /* Apple's strip is as tall as its bar and 40 pt more. This one is for a bar of 44 pt. */
    [GLASS_ROLE_SCROLL_EDGE] = {"scroll-edge", "A blur and a veil that fade in from an edge",
                                GLASS_LAYER_BACKDROP, &glass_surface_control, .is_strip = TRUE,
                                .height_pt = 84, .place_y = -1, .face = GLASS_FACE_SCROLL_EDGE},
    [GLASS_ROLE_SEGMENTED] = {"segmented", "A segmented control", GLASS_LAYER_GLASS,
                              &glass_segmented_control, .width_pt = 300, .height_pt = 32,
                              .radius_pt = CAPSULE},
    [GLASS_ROLE_ALERT] = {"alert", "An alert, which dims the frame and takes every touch",
                          GLASS_LAYER_GLASS, &glass_alert_control, .width_pt = 320,
                          .height_pt = 160, .radius_pt = 34, .never_adapts = TRUE, IN_APP (CONTROL),
                          .dims_around = TRUE, .dim = 0.2f},
};
