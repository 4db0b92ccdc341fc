/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The rectangles, radii and backdrops were measured by a model. docs/fidelity.md credits the
 * screenshots. */
#include "captures.h"

#include "gauge.h"

const char *const zone_names[N_ZONES] = {"Face", "Band", "Rim", "Indicator"};

static const Release ios27 = {"ios27", "refined", {0.8, 0.8, 1.2, 3}};
/* One of its bars sizes its indicator by the labels, so the `looks` suite holds the tone alone. */
static const Release ios26 = {"ios26", "ios26", {1, 1, 3, INFINITY}};

#define TAB "\\\"\\\""
#define TABS_2 TAB "," TAB
#define TABS_3 TABS_2 "," TAB
#define BAR(tabs, selected) "role=tab-bar tabs=<" tabs "> selected=" #selected
#define DARK " dark=true"
/* The dark phone's tint setting is not known. This is the one value that was chosen. */
#define PHONE_DARK DARK " tint=55"
#define COLOURED_RIM .limits[ZONE_RIM] = 6
#define SCROLLED " " GAUGE_SCROLLED

/* clang-format off */
const Capture captures[] = {
    {&ios27, "iphone-light-tabbar", "bar", {174, 2283, 822, 186}, BAR (TABS_3, 2),
     {241.6f, 241.6f, 246.5f}, .indicator = {702, 2295, 282, 162}},
    {&ios27, "iphone-light-tabbar", "button", {48, 141, 132, 132}, "role=button",
     {241.6f, 241.6f, 246.5f}},
    {&ios27, "iphone-dark-tabbar", "bar", {174, 2283, 822, 186}, BAR (TABS_3, 2) PHONE_DARK,
     .indicator = {702, 2295, 282, 162}},
    {&ios27, "iphone-dark-tabbar", "button", {48, 141, 132, 132}, "role=button" PHONE_DARK},
    {&ios27, "iphone-dark-tabbar-cards", "bar", {174, 2283, 822, 186}, BAR (TABS_3, 2) PHONE_DARK,
     .has_bare = TRUE, .indicator = {702, 2295, 282, 162}, .unknown = {0, 0, 620, 2532},
     .limits = {1, 1}},
    {&ios27, "iphone-dark-notes-toolbars", "top", {472, 141, 482, 132}, "role=toolbar" PHONE_DARK},
    {&ios27, "iphone-dark-notes-toolbars", "middle", {24, 1365, 1122, 144}, "role=toolbar" PHONE_DARK},
    {&ios27, "iphone-dark-notes-toolbars", "back", {48, 141, 132, 132}, "role=button" PHONE_DARK},
    {&ios27, "iphone-dark-notes-toolbars", "yellow", {990, 141, 132, 132},
     "role=button tint-color=0xffe3ae09" PHONE_DARK, .limits = {1.5, 1.5}},
    {&ios27, "sim-light-tabbar", "bar", {249, 2619, 822, 186}, BAR (TABS_3, 0), {242, 242, 247},
     .indicator = {261, 2631, 282, 162}},
    {&ios27, "sim-light-tabbar", "button", {1128, 186, 132, 132}, "role=button", {242, 242, 247}},
    {&ios27, "sim-light-buttons-white", "pill", {60, 186, 184, 132}, "role=pill", {255, 255, 255}},
    {&ios27, "sim-light-buttons-white", "button", {1128, 186, 132, 132}, "role=button",
     {255, 255, 255}},
    {&ios27, "ipad-dark-toolbar", "toolbar", {699, 1588, 1400, 128}, "role=toolbar" DARK,
     {28, 28, 30}, .scale = 2, .unknown = {730, 1580, 1040, 1598}, .limits = {0, 1.5, 5}},

    {&ios26, "iphone-dark-tabbar-photo", "bar", {63, 2283, 728, 186}, BAR (TABS_3, 0) DARK,
     .has_bare = TRUE, .indicator = {75, 2295, 250, 162}},
    {&ios26, "iphone-dark-tabbar-photo", "single", {941, 2283, 166, 186}, BAR (TAB, 0) DARK,
     .has_bare = TRUE, .indicator = {953, 2295, 142, 162}},
    {&ios26, "iphone-buttons-flat-colours", "white", {96, 669.67f, 528, 132}, "role=pill",
     .has_bare = TRUE},
    {&ios26, "iphone-buttons-flat-colours", "black", {96, 1020.67f, 528, 132}, "role=pill" DARK,
     .has_bare = TRUE},
    {&ios26, "iphone-buttons-flat-colours", "blue", {96, 1350.67f, 132, 132}, "role=button",
     .has_bare = TRUE, COLOURED_RIM},
    {&ios26, "iphone-buttons-flat-colours", "green", {466, 1350.67f, 132, 132}, "role=button",
     .has_bare = TRUE, COLOURED_RIM},
    {&ios26, "iphone-buttons-flat-colours", "red", {836, 1350.67f, 132, 132}, "role=button",
     .has_bare = TRUE, COLOURED_RIM},
    {&ios26, "iphone-buttons-flat-colours", "gradient", {96, 1701.67f, 515, 132}, "role=pill",
     .has_bare = TRUE, COLOURED_RIM},
    {&ios26, "iphone-button-styles", "prominent", {559, 753, 432, 132},
     "role=pill tint-color=0xff007aff", {255, 255, 255}, .limits = {1.5, 1.5, 5}},
    {&ios26, "sim-light-tabbar-tinted-buttons", "bar", {294, 2373, 616, 186}, BAR (TABS_2, 1) SCROLLED,
     {245, 245, 245}, .indicator = {590, 2385, 308, 162}},
    {&ios26, "sim-light-tabbar-tinted-buttons", "plain", {106, 1859, 281, 121}, "role=pill",
     .rows = {1745, 2100}, .radius_px = 36, .limits = {1.5, 2.5}},
    {&ios26, "sim-light-tabbar-tinted-buttons", "blue", {423, 1859, 283, 122},
     "role=pill tint-color=0xff0088ff", .rows = {1745, 2100}, .radius_px = 36,
     .limits = {0, 2, 3.5}},
    {&ios26, "sim-light-tabbar-tinted-buttons", "orange", {742, 1858, 359, 124},
     "role=pill tint-color=0xffff8d28", .rows = {1745, 2100}, .radius_px = 36},
    {&ios26, "sim-regular-on-gradients", "pink", {463, 441, 281, 211}, "role=pill",
     .rows = {340, 790}, .radius_px = 72},
    {&ios26, "sim-regular-on-gradients", "blue", {477, 1113, 253, 211}, "role=pill",
     .rows = {1012, 1462}, .radius_px = 48},
    {&ios26, "sim-regular-on-gradients", "orange", {450, 1785, 306, 211}, "role=pill",
     .rows = {1684, 2134}, .radius_px = 36},
    {&ios26, "sim-dark-tabbar-black", "bar", {63, 2619, 1194, 186}, BAR (TABS_3 "," TABS_2, 2) DARK SCROLLED,
     .indicator = {519, 2631, 281, 162}},
    {&ios26, "sim-light-button-grey", "button", {48, 234.33f, 132, 132}, "role=button" SCROLLED,
     {242, 242, 247}},
    {&ios26, "sim-dark-button-grey", "button", {48, 233.67f, 132, 132}, "role=button" DARK SCROLLED,
     {28, 28, 30}},
};
/* clang-format on */
const int n_captures = G_N_ELEMENTS (captures);
